// Unreal's vector fields, as text: the size, the least and the greatest corner, then the vectors.
// A comma follows every number.
#include "base/memory.h"
#include "base/thread.h"
#include "container/file_layout.h"
#include "container/scanner.h"
#include "container/table.h"
#include "volume/grids.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"
// Nine digits bring every float back. Unreal warns of anything after the last comma.
#define LINE "\n%.9g,%.9g,%.9g,"

enum { LINE_BYTES = 64, PIECE_VOXELS = 2048, PIECES = 32, HEADER_NUMBERS = 9 };

typedef struct {
    vb_sink sink;
    vb_file *file;
    uint64_t written;
    vb_volume volume;
    // The voxels that the threads are turning into text.
    const uint8_t *voxels;
    size_t count;
    struct {
        char text[PIECE_VOXELS * LINE_BYTES];
        size_t length;
    } pieces[PIECES];
} fga_sink;

bool vb_fga_check(const vb_output *output, vb_error *error)
{
    return output->volume.format->channels > 1 ||
           vb_fail(error, VB_BAD_INPUT,
                   "cannot write %s: FGA holds vectors, and the volume has one channel; use .vf or "
                   ".vdb",
                   output->path);
}

static void print_piece(void *argument, size_t index)
{
    fga_sink *self = argument;
    size_t first = index * PIECE_VOXELS;
    size_t count = VB_MIN(PIECE_VOXELS, self->count - first);
    float vectors[PIECE_VOXELS][3];
    vb_grid_decode(vb_volume_field(&self->volume), self->volume.format,
                   self->voxels + first * self->volume.format->bytes, count, vectors[0]);
    char *at = self->pieces[index].text;
    for (size_t i = 0; i < count; i++)
        at += snprintf(at, LINE_BYTES, LINE, vectors[i][0], vectors[i][1], vectors[i][2]);
    self->pieces[index].length = (size_t)(at - self->pieces[index].text);
}

static bool append(fga_sink *self, const char *text, size_t length, vb_error *error)
{
    self->written += length;
    return vb_file_write(self->file, self->written - length, text, length, error);
}

static bool fga_write(vb_sink *sink, unsigned level, const void *rows, uint64_t count,
                      vb_error *error)
{
    (void)level;
    fga_sink *self = (fga_sink *)sink;
    uint64_t total = count * self->volume.size.axis[0];
    for (uint64_t done = 0; done < total; done += self->count) {
        self->voxels = (const uint8_t *)rows + done * self->volume.format->bytes;
        self->count = VB_MIN(total - done, (uint64_t)PIECES * PIECE_VOXELS);
        size_t pieces = vb_divide_up(self->count, PIECE_VOXELS);
        vb_parallel_for(pieces, print_piece, self);
        for (size_t i = 0; i < pieces; i++)
            if (!append(self, self->pieces[i].text, self->pieces[i].length, error))
                return false;
    }
    return true;
}

static bool fga_finish(vb_sink *sink, vb_error *error)
{
    (void)sink, (void)error;
    return true;
}

static void fga_destroy(vb_sink *sink)
{
    free(sink);
}

// A field with no place of its own lies around the origin, as Unreal's emitters expect.
static void print_header(const vb_volume *volume, vb_text *header)
{
    const uint32_t *size = volume->size.axis;
    double least[3], most[3];
    for (unsigned i = 0; i < 3; i++) {
        double length = vb_voxel_length(volume, i);
        double step = volume->space.directions[i][i];
        double centre =
            volume->space.has_origin ? volume->space.origin[i] + step * (size[i] - 1) / 2 : 0;
        least[i] = centre - length * size[i] / 2;
        most[i] = centre + length * size[i] / 2;
    }
    vb_text_printf(header, "%u,%u,%u," LINE LINE, size[0], size[1], size[2], least[0], least[1],
                   least[2], most[0], most[1], most[2]);
}

vb_sink *vb_fga_write(const vb_output *output, vb_file *file, vb_file ***files, vb_error *error)
{
    (void)files;
    fga_sink *self = vb_allocate(1, sizeof *self, error);
    if (!self)
        return NULL;
    self->sink = (vb_sink){fga_write, fga_finish, fga_destroy};
    self->file = file;
    self->volume = output->volume;
    vb_text header = {0};
    print_header(&output->volume, &header);
    bool ok = append(self, header.data, header.length, error);
    vb_text_free(&header);
    if (ok)
        return &self->sink;
    free(self);
    return NULL;
}

// Returns the header's length, or 0 if the bytes do not start with one.
static size_t scan_header(const uint8_t *start, size_t size, double numbers[HEADER_NUMBERS])
{
    char text[VB_SIGNATURE_BYTES + 1] = {0};
    memcpy(text, start, VB_MIN(size, VB_SIGNATURE_BYTES));
    char *at = text + (strncmp(text, BYTE_ORDER_MARK, 3) == 0 ? 3 : 0);
    for (size_t i = 0; i < HEADER_NUMBERS; i++) {
        char *end;
        numbers[i] = strtod(at, &end);
        if (end == at || !isfinite(numbers[i]) ||
            (i < 3 &&
             (numbers[i] < 0 || numbers[i] > UINT32_MAX || numbers[i] != floor(numbers[i]))))
            return 0;
        at = end + strspn(end, " \t");
        if (*at++ != ',')
            return 0;
    }
    return (size_t)(at - text);
}

bool vb_fga_recognise(const uint8_t *start, size_t size)
{
    return scan_header(start, size, (double[HEADER_NUMBERS]){0}) != 0;
}

// Corners that give no box are left out: the vectors are of use without them.
static void take_corners(vb_volume *volume, const double least[3], const double most[3])
{
    double lengths[3];
    for (unsigned i = 0; i < 3; i++)
        lengths[i] = (most[i] - least[i]) / volume->size.axis[i];
    if (!vb_volume_set_voxel_size(volume, lengths, &(vb_error){0}))
        return;
    vb_space *space = &volume->space;
    space->has_origin = least[0] != -most[0] || least[1] != -most[1] || least[2] != -most[2];
    space->size_only = !space->has_origin;
    for (unsigned i = 0; space->has_origin && i < 3; i++)
        space->origin[i] = least[i] + lengths[i] / 2;
}

static bool parse(vb_file_layout *stored, vb_error *error)
{
    uint8_t start[VB_SIGNATURE_BYTES];
    uint64_t file_size = vb_file_size(stored->file);
    size_t size = VB_MIN(sizeof start, file_size);
    double numbers[HEADER_NUMBERS] = {0};
    if (!vb_file_read(stored->file, 0, start, size, error))
        return false;
    size_t length = scan_header(start, size, numbers);
    if (length == 0)
        return vb_read_fail(stored->file, error, "it changed while it was open");
    stored->encoding = vb_pixel_format_rgba(VB_F32, 3);
    stored->volume.vectors.count = 3;
    if (!vb_file_layout_set_size(
            stored, (uint64_t[]){(uint64_t)numbers[0], (uint64_t)numbers[1], (uint64_t)numbers[2]},
            1, error))
        return false;
    // A number and its comma take two bytes at the least.
    if (vb_size_voxels(stored->volume.size) * 3 * 2 > file_size)
        return vb_read_fail(stored->file, error, "it is cut short: numbers are missing");
    take_corners(&stored->volume, numbers + 3, numbers + 6);
    stored->cache.streams[0].size = vb_place_levels(&stored->volume, 0, 0, 0, stored->levels);
    stored->cache.decoder = vb_number_decoder_create(stored->file, length, VB_F32, error);
    return stored->cache.decoder != NULL;
}

vb_source *vb_fga_read(vb_file *file, const vb_layout *layout, vb_error *error)
{
    (void)layout;
    vb_file_layout stored = {.file = file};
    return vb_file_layout_open(&stored, parse(&stored, error), error);
}
