#include "bake/quantiles.h"

#include "bake/rank_table.h"
#include "base/memory.h"
#include "codegen/glsl.h"
#include "codegen/interface.h"

#include <math.h>
#include <stdlib.h>

enum { CHUNK_VOXELS = 1 << 16 };

typedef struct {
    uint64_t count;
    uint32_t least; // keys
    uint32_t most;
} bin;

// The first reading puts every value in one bin. The second spreads that bin's range over VB_BINS,
// which gives each value of an 8-bit or half-float channel a bin of its own.
typedef struct {
    bin *bins;
    uint32_t first_key;
    unsigned shift;
    uint32_t last_bin;
} histogram;

static void count_value(const histogram *counts, float value)
{
    if (!isfinite(value))
        return;
    uint32_t key = vb_key_of_bits(vb_float_bits(value));
    // A file can change between the readings.
    bin *own = &counts->bins[VB_MIN((key - counts->first_key) >> counts->shift, counts->last_bin)];
    own->least = own->count ? VB_MIN(own->least, key) : key;
    own->most = VB_MAX(own->most, key);
    own->count++;
}

static bool count_channel(vb_source *source, unsigned channel, const histogram *counts,
                          vb_error *error)
{
    const vb_format *format = source->volume.format;
    const uint32_t *size = source->volume.size.axis;
    uint64_t all_rows = (uint64_t)size[1] * size[2];
    uint64_t step = VB_MAX(CHUNK_VOXELS / size[0], 1);
    void *stored = vb_allocate(step * size[0], format->bytes, error);
    float *decoded = vb_allocate(step * size[0] * format->channels, sizeof(float), error);
    bool ok = stored && decoded;
    for (uint64_t row = 0; ok && row < all_rows; row += step) {
        uint64_t rows = VB_MIN(step, all_rows - row);
        ok = source->read(source, 0, row, rows, stored, error);
        if (ok)
            vb_format_decode(format, stored, rows * size[0], decoded);
        for (uint64_t i = 0; ok && i < rows * size[0]; i++)
            count_value(counts, decoded[i * format->channels + channel]);
    }
    free(stored);
    free(decoded);
    return ok;
}

// Values are taken to lie evenly between the extremes of their bin.
static void fill_table(const bin *bins, uint64_t total, uint32_t *table)
{
    const bin *own = bins;
    uint64_t below = 0;
    for (uint64_t i = 0; i <= VB_QUANTILES; i++) {
        uint64_t rank = VB_MIN(i * total / VB_QUANTILES, total - 1);
        while (rank >= below + own->count && own < bins + VB_BINS - 1)
            below += own++->count;
        uint64_t beyond = (own->most - own->least) * (rank - below) / (VB_MAX(own->count, 2) - 1);
        table[i] = vb_float_bits(vb_float_of_key(own->least + (uint32_t)beyond));
    }
}

uint32_t *vb_quantiles_of(vb_source *source, unsigned channel, const char *name, vb_error *error)
{
    bin whole = {0};
    if (!count_channel(source, channel, &(histogram){.bins = &whole}, error))
        return NULL;
    if (!whole.count) {
        vb_fail(error, VB_BAD_INPUT, "match has no histogram to follow: %s has no finite value",
                name);
        return NULL;
    }
    histogram fine = {.bins = vb_allocate(VB_BINS, sizeof(bin), error),
                      .first_key = whole.least,
                      .last_bin = VB_BINS - 1};
    while ((whole.most - whole.least) >> fine.shift >= VB_BINS)
        fine.shift++;
    uint32_t *table = NULL;
    if (fine.bins && count_channel(source, channel, &fine, error))
        table = vb_allocate(VB_QUANTILES + 1, sizeof *table, error);
    if (table)
        fill_table(fine.bins, whole.count, table);
    free(fine.bins);
    return table;
}
