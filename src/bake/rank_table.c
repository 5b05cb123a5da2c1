#include "bake/rank_table.h"

#include <string.h>

uint32_t vb_key_of_bits(uint32_t bits)
{
    return bits >> 31 ? ~bits : bits ^ 0x80000000;
}

float vb_float_of_key(uint32_t key)
{
    uint32_t bits = key >> 31 ? key ^ 0x80000000 : ~key;
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static bool is_crowded(const vb_rank_histogram *histogram, uint32_t bin)
{
    return histogram->counts[histogram->first_bin + bin] * 1024 > histogram->total;
}

void vb_rank_histogram_find_crowded(vb_rank_histogram *histogram, uint32_t *starts)
{
    histogram->total = 0;
    histogram->crowded = 0;
    for (uint32_t bin = 0; bin < histogram->bin_count; bin++)
        histogram->total += histogram->counts[histogram->first_bin + bin];
    for (uint32_t bin = 0; bin < histogram->bin_count; bin++)
        starts[bin] =
            is_crowded(histogram, bin) ? VB_BINS + histogram->crowded++ * VB_KEYS_IN_BIN : 0;
}

size_t vb_rank_table_words(const vb_rank_histogram *histogram)
{
    return histogram->bin_count + (size_t)histogram->crowded * VB_KEYS_IN_BIN;
}

// In 2^-20ths.
static uint32_t share_of(uint64_t voxels, uint64_t total)
{
    for (; total >> 43; total >>= 1) // only a long loop of huge frames would overflow
        voxels >>= 1;
    return total ? (uint32_t)((voxels << 20) / total) : 0;
}

void vb_rank_table_fill(const vb_rank_histogram *histogram, uint32_t *table)
{
    const uint64_t *keys = histogram->counts + VB_BINS;
    uint32_t next_table = histogram->bin_count;
    uint64_t below = 0;
    uint32_t share = 0;
    for (uint32_t bin = 0; bin < histogram->bin_count; bin++) {
        uint64_t count = histogram->counts[histogram->first_bin + bin];
        uint32_t next_share = count ? share_of(below + count, histogram->total) : share;
        table[bin] = share << VB_BIN_BITS | (next_share - share);
        if (is_crowded(histogram, bin)) {
            table[bin] = 0x80000000 | next_table;
            for (uint64_t key = 0, lower = below; key < VB_KEYS_IN_BIN; key++) {
                table[next_table++] = share_of(lower, histogram->total) << VB_BIN_BITS;
                lower += *keys++;
            }
        }
        below += count;
        share = next_share;
    }
}
