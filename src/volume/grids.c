// What a simulation's file says of a volume: the size of its voxels, and the names of its grids.
#include "volume/volume.h"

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
