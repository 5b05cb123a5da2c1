#include "viewer/voxel_grid.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

vb_size vb_sampled_size(vb_size size, uint32_t step)
{
    for (unsigned axis = 0; axis < 3; axis++)
        size.axis[axis] = (uint32_t)vb_divide_up(size.axis[axis], step);
    return size;
}

bool vb_voxel_grid_create(vb_voxel_grid *grid, const vb_format *format, vb_box box, uint64_t budget,
                          vb_error *error)
{
    uint64_t limit = VB_MAX(budget / format->bytes, 1);
    uint32_t step = 1;
    while (vb_size_voxels(vb_sampled_size(box.size, step)) > limit)
        step++;
    *grid = (vb_voxel_grid){
        .format = format, .box = box, .step = step, .size = vb_sampled_size(box.size, step)};
    grid->voxels = vb_allocate(vb_size_voxels(grid->size), format->bytes, error);
    return grid->voxels != NULL;
}

void vb_voxel_grid_free(vb_voxel_grid *grid)
{
    free(grid->voxels);
    *grid = (vb_voxel_grid){0};
}

static size_t offset_of(const vb_voxel_grid *grid, const uint32_t at[3])
{
    size_t row = at[1] + (size_t)at[2] * grid->size.axis[1];
    return (at[0] + row * grid->size.axis[0]) * grid->format->bytes;
}

const uint8_t *vb_voxel_grid_voxel(const vb_voxel_grid *grid, const uint32_t at[3])
{
    return grid->voxels + offset_of(grid, at);
}

// False if the grid holds nothing at that position of the level.
static bool find_index(const vb_voxel_grid *grid, unsigned axis, uint64_t position, uint32_t *index)
{
    uint32_t origin = grid->box.origin[axis];
    if (position < origin || position - origin >= grid->box.size.axis[axis])
        return false;
    *index = (uint32_t)(position - origin) / grid->step;
    return origin + *index * grid->step == position;
}

static void copy_row(vb_voxel_grid *grid, const uint32_t at[3], const uint8_t *from)
{
    size_t bytes = grid->format->bytes;
    uint8_t *to = grid->voxels + offset_of(grid, at);
    if (grid->step == 1) {
        memcpy(to, from, grid->size.axis[0] * bytes);
        return;
    }
    for (size_t x = 0; x < grid->size.axis[0]; x++)
        memcpy(to + x * bytes, from + x * grid->step * bytes, bytes);
}

void vb_voxel_grid_take(vb_voxel_grid *grid, const vb_box *from, uint64_t first, uint64_t count,
                        const void *rows)
{
    size_t bytes = grid->format->bytes;
    const uint8_t *start = (const uint8_t *)rows + (grid->box.origin[0] - from->origin[0]) * bytes;
    for (uint64_t i = 0; i < count; i++) {
        uint64_t y = from->origin[1] + (first + i) % from->size.axis[1];
        uint64_t z = from->origin[2] + (first + i) / from->size.axis[1];
        uint32_t at[3] = {0};
        if (find_index(grid, 2, z, &at[2]) && find_index(grid, 1, y, &at[1]))
            copy_row(grid, at, start + i * from->size.axis[0] * bytes);
    }
}

float vb_voxel_grid_face_share(const vb_voxel_grid *grid, unsigned face, unsigned channel,
                               float threshold)
{
    enum { SIDE = 16 };
    unsigned normal = face / 2;
    unsigned u = (normal + 1) % 3;
    unsigned v = (normal + 2) % 3;
    unsigned above = 0;
    for (uint32_t i = 0; i < SIDE * SIDE; i++) {
        uint32_t at[3];
        at[normal] = face % 2 ? grid->size.axis[normal] - 1 : 0;
        at[u] = (2 * (i % SIDE) + 1) * grid->size.axis[u] / (2 * SIDE);
        at[v] = (2 * (i / SIDE) + 1) * grid->size.axis[v] / (2 * SIDE);
        float values[4];
        vb_format_decode(grid->format, vb_voxel_grid_voxel(grid, at), 1, values);
        above += values[channel] >= threshold;
    }
    return (float)above / (SIDE * SIDE);
}
