// What --axes and --flip mean. orient.c moves the voxels.
#include "volume/volume.h"

#include <ctype.h>
#include <string.h>

// Reads distinct axis letters, with optional commas. Returns how many, or 0 for anything else.
static unsigned parse_letters(const char *text, unsigned axes[3])
{
    unsigned count = 0;
    bool seen[3] = {false};
    for (; *text; text++) {
        if (*text == ',' || *text == ' ')
            continue;
        unsigned axis = (unsigned)(tolower((unsigned char)*text) - 'x');
        if (axis > 2 || seen[axis])
            return 0;
        seen[axis] = true;
        axes[count++] = axis;
    }
    return count;
}

bool vb_orientation_parse_axes(const char *text, vb_orientation *orientation, vb_error *error)
{
    unsigned axes[3];
    if (parse_letters(text, axes) != 3)
        return vb_fail(error, VB_BAD_INPUT,
                       "'%s' is not an order of axes: name x, y and z once each, as in xzy", text);
    memcpy(orientation->axes, axes, sizeof axes);
    return true;
}

bool vb_orientation_parse_flip(const char *text, vb_orientation *orientation, vb_error *error)
{
    unsigned axes[3];
    unsigned count = parse_letters(text, axes);
    if (count == 0)
        return vb_fail(error, VB_BAD_INPUT,
                       "cannot flip '%s': name any of x, y and z at most once, as in y or xz",
                       text);
    memset(orientation->flip, 0, sizeof orientation->flip);
    for (unsigned i = 0; i < count; i++)
        orientation->flip[axes[i]] = true;
    return true;
}

vb_size vb_oriented_size(vb_size size, vb_orientation orientation)
{
    vb_size oriented;
    for (unsigned i = 0; i < 3; i++)
        oriented.axis[i] = size.axis[orientation.axes[i]];
    return oriented;
}

bool vb_orientation_is_upright(vb_orientation orientation)
{
    for (unsigned i = 0; i < 3; i++)
        if (orientation.axes[i] != i || orientation.flip[i])
            return false;
    return true;
}

static void copy_direction(const double from[3], bool reverse, double to[3])
{
    for (unsigned i = 0; i < 3; i++)
        to[i] = reverse ? 0 - from[i] : from[i]; // -from[i] would write zeros as -0
}

vb_volume vb_oriented_volume(const vb_volume *volume, vb_orientation orientation)
{
    vb_volume oriented = *volume;
    oriented.size = vb_oriented_size(volume->size, orientation);
    vb_space *space = &oriented.space;
    for (unsigned i = 0; space->dimension && i < 3; i++) {
        unsigned axis = orientation.axes[i];
        if (space->size_only) {
            space->directions[i][i] = volume->space.directions[axis][axis];
            continue;
        }
        copy_direction(volume->space.directions[axis], orientation.flip[i], space->directions[i]);
        if (i < volume->vectors.count)
            copy_direction(volume->space.frame[axis], orientation.flip[i], space->frame[i]);
        for (unsigned j = 0; orientation.flip[i] && j < 3; j++)
            space->origin[j] -= space->directions[i][j] * (oriented.size.axis[i] - 1);
    }
    return oriented;
}
