// What a simulation's file says of a volume: the size of its voxels, and the names of its grids.
#include "volume/grids.h"

#include "base/memory.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

// OpenVDB refuses a transform whose voxel has a volume under 3e-15.
#define LEAST_VOXEL_SIZE 1e-4
#define MOST_VOXEL_SIZE 1e12

bool vb_volume_set_voxel_size(vb_volume *volume, const double size[3], vb_error *error)
{
    vb_space space = {.dimension = 3, .size_only = true};
    for (unsigned i = 0; i < 3; i++) {
        if (!(size[i] >= LEAST_VOXEL_SIZE && size[i] <= MOST_VOXEL_SIZE))
            return vb_fail(error, VB_BAD_INPUT, "a voxel's size must be from %g to %g, not %g",
                           LEAST_VOXEL_SIZE, MOST_VOXEL_SIZE, size[i]);
        space.directions[i][i] = size[i];
        space.frame[i][i] = 1;
    }
    volume->space = space;
    return true;
}

static bool is_grid_name(const char *name)
{
    for (const char *at = name; *at; at++)
        if ((unsigned char)*at < ' ')
            return false;
    return *name && strlen(name) < VB_GRID_NAME_BYTES;
}

bool vb_volume_name_grid(vb_volume *volume, const char *channels, const char *name, vb_error *error)
{
    static const char letters[] = "rgba";
    const char *run = strstr(letters, channels);
    size_t count = strlen(channels);
    if (!run || count < 1 || count > 3)
        return vb_fail(error, VB_BAD_INPUT,
                       "a grid is one channel, or a run of two or three such as rgb; not '%s'",
                       channels);
    size_t first = (size_t)(run - letters);
    if (first + count > volume->format->channels)
        return vb_fail(error, VB_BAD_INPUT,
                       "there is no channel %c to name: the volume has only %.*s",
                       channels[count - 1], (int)volume->format->channels, letters);
    if (!is_grid_name(name))
        return vb_fail(error, VB_BAD_INPUT, "a grid's name is one line of 1 to %d bytes",
                       VB_GRID_NAME_BYTES - 1);
    for (size_t c = 0; c < 4; c++) {
        if (strcmp(volume->grids[c], name) == 0)
            return vb_fail(error, VB_BAD_INPUT, "two grids are named '%s'", name);
        if (volume->grids[c][0] && c >= first && c < first + count)
            return vb_fail(error, VB_BAD_INPUT, "the channel %c is in two grids", letters[c]);
    }
    for (size_t c = first; c < first + count; c++)
        snprintf(volume->grids[c], VB_GRID_NAME_BYTES, "%s", name);
    return true;
}

// The channels from `first` on that share a name, or that are the volume's vectors and have none.
static unsigned run_length(const vb_volume *volume, unsigned first)
{
    const char *name = volume->grids[first];
    unsigned most = volume->vectors.first == first ? volume->vectors.count : 0;
    most = VB_MIN(*name ? 3 : most, volume->format->channels - first);
    unsigned count = 1;
    while (count < most && strcmp(volume->grids[first + count], name) == 0)
        count++;
    return count;
}

static bool has_name(const vb_volume *volume, const char *name)
{
    for (unsigned c = 0; c < volume->format->channels; c++)
        if (strcmp(volume->grids[c], name) == 0)
            return true;
    return false;
}

unsigned vb_volume_grids(const vb_volume *volume, vb_grid grids[4])
{
    static const char *const letters[] = {"r", "g", "b", "a"};
    unsigned count = 0;
    bool has_density = has_name(volume, "density");
    for (unsigned c = 0; c < VB_MIN(volume->format->channels, 4); c += grids[count++].count) {
        vb_grid *grid = &grids[count];
        *grid = (vb_grid){c, run_length(volume, c), 0, volume->grids[c],
                          c == 3 && !volume->grids[c][0]};
        if (c - volume->vectors.first < volume->vectors.count)
            grid->zero = volume->vectors.zero;
        if (*grid->name)
            continue;
        bool is_lone = volume->format->channels - volume->vectors.count == 1 &&
                       c - volume->vectors.first >= volume->vectors.count;
        if (grid->count > 1)
            grid->name = "velocity";
        else
            grid->name = is_lone && !has_density ? "density" : letters[c];
    }
    return count;
}

vb_grid vb_volume_field(const vb_volume *volume)
{
    vb_vectors vectors = volume->vectors;
    return vectors.count ? (vb_grid){vectors.first, vectors.count, .zero = vectors.zero}
                         : (vb_grid){.count = VB_MIN(volume->format->channels, 3)};
}

unsigned vb_grid_floats(vb_grid grid)
{
    return grid.count > 1 ? 3 : 1;
}

void vb_grid_decode(vb_grid grid, const vb_format *format, const uint8_t *voxels, size_t count,
                    float *values)
{
    size_t channels = format->channels;
    if (channels == 1) {
        vb_format_decode(format, voxels, count, values);
        return;
    }
    enum { PIECE = 128 };
    float decoded[4 * PIECE] = {0};
    for (size_t done = 0; done < count; done += PIECE) {
        size_t piece = VB_MIN(PIECE, count - done);
        vb_format_decode(format, voxels + done * format->bytes, piece, decoded);
        const float *from = decoded + grid.first;
        for (size_t i = 0; grid.count == 1 && i < piece; i++)
            values[done + i] = from[i * channels] - grid.zero;
        for (size_t i = 0; grid.count > 1 && i < piece; i++, from += channels) {
            float *vector = values + 3 * (done + i);
            vector[0] = from[0] - grid.zero;
            vector[1] = from[1] - grid.zero;
            vector[2] = grid.count == 3 ? from[2] - grid.zero : 0;
        }
    }
}

double vb_voxel_length(const vb_volume *volume, unsigned axis)
{
    const double *step = volume->space.directions[axis];
    double length = sqrt(step[0] * step[0] + step[1] * step[1] + step[2] * step[2]);
    return length > 0 ? length : 1;
}
