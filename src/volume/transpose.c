#include "volume/transpose.h"

#include "base/memory.h"
#include "base/thread.h"

#include <stdlib.h>
#include <string.h>

enum { TILE = 16 }; // voxels a side: both ends of a transposition stay in the cache

vb_box vb_box_before_orientation(vb_box box, vb_size size, vb_orientation orientation)
{
    vb_box source = {0};
    for (unsigned i = 0; i < 3; i++) {
        uint32_t mirrored = size.axis[i] - box.origin[i] - box.size.axis[i];
        source.origin[orientation.axes[i]] = orientation.flip[i] ? mirrored : box.origin[i];
        source.size.axis[orientation.axes[i]] = box.size.axis[i];
    }
    return source;
}

// Fills a box from voxels that lie `stride` bytes apart on each of its axes.
typedef struct {
    uint8_t *to;
    size_t to_stride[3];
    vb_size size;
    const uint8_t *from;
    int64_t stride[3];
    size_t voxel_bytes;
} gather;

static inline void copy_voxels(uint8_t *to, const uint8_t *from, int64_t stride, uint32_t count,
                               size_t bytes)
{
    for (uint32_t i = 0; i < count; i++)
        memcpy(to + i * bytes, from + i * stride, bytes);
}

static void gather_run(const gather *g, uint32_t x, uint32_t y, uint32_t z, uint32_t count)
{
    uint8_t *to = g->to + (x * g->to_stride[0] + y * g->to_stride[1] + z * g->to_stride[2]);
    const uint8_t *from = g->from + (x * g->stride[0] + y * g->stride[1] + z * g->stride[2]);
    // Constant sizes let the compiler turn each memcpy into one move.
    if (g->stride[0] == (int64_t)g->voxel_bytes)
        memcpy(to, from, count * g->voxel_bytes);
    else if (g->voxel_bytes == 1)
        copy_voxels(to, from, g->stride[0], count, 1);
    else if (g->voxel_bytes == 2)
        copy_voxels(to, from, g->stride[0], count, 2);
    else if (g->voxel_bytes == 4)
        copy_voxels(to, from, g->stride[0], count, 4);
    else if (g->voxel_bytes == 8)
        copy_voxels(to, from, g->stride[0], count, 8);
    else
        copy_voxels(to, from, g->stride[0], count, 16);
}

static void gather_band(void *argument, size_t band)
{
    const gather *g = argument;
    const uint32_t *size = g->size.axis;
    uint32_t top = (uint32_t)band * TILE;
    uint32_t run = (size_t)llabs(g->stride[0]) == g->voxel_bytes ? size[0] : TILE;
    for (uint32_t front = 0; front < size[2]; front += TILE)
        for (uint32_t x = 0; x < size[0]; x += run)
            for (uint32_t y = top; y < VB_MIN(top + TILE, size[1]); y++)
                for (uint32_t z = front; z < VB_MIN(front + TILE, size[2]); z++)
                    gather_run(g, x, y, z, VB_MIN(run, size[0] - x));
}

void vb_transpose(const uint8_t *from, vb_box from_box, uint8_t *to, vb_box to_box, vb_box part,
                  vb_orientation orientation, size_t voxel_bytes)
{
    gather g = {
        .size = vb_oriented_size(part.size, orientation), .from = from, .voxel_bytes = voxel_bytes};
    g.to = to;
    int64_t row_bytes = (int64_t)voxel_bytes * from_box.size.axis[0];
    int64_t strides[3] = {(int64_t)voxel_bytes, row_bytes, row_bytes * from_box.size.axis[1]};
    size_t to_stride = voxel_bytes;
    for (unsigned i = 0; i < 3; i++) {
        unsigned axis = orientation.axes[i];
        uint32_t length = part.size.axis[axis];
        uint32_t start = part.origin[axis] - from_box.origin[axis];
        g.from += (start + (orientation.flip[i] ? length - 1 : 0)) * strides[axis];
        g.stride[i] = orientation.flip[i] ? -strides[axis] : strides[axis];

        uint32_t place = part.origin[axis] - to_box.origin[axis];
        g.to += (orientation.flip[i] ? to_box.size.axis[axis] - place - length : place) * to_stride;
        g.to_stride[i] = to_stride;
        to_stride *= to_box.size.axis[axis];
    }
    size_t bands = vb_divide_up(g.size.axis[1], TILE);
    if (vb_size_voxels(g.size) * voxel_bytes >= 2 * VB_MIB)
        vb_parallel_for(bands, gather_band, &g);
    else
        for (size_t band = 0; band < bands; band++)
            gather_band(&g, band);
}
