#include "container/placement.h"

#include "base/memory.h"

vb_placement vb_place_level(const vb_volume *volume, unsigned level, uint64_t offset,
                            uint32_t row_align, uint32_t slice_align)
{
    vb_placement placed = {.offset = offset,
                           .row_bytes = vb_row_bytes(volume, level),
                           .rows = vb_rows_per_slice(volume, level),
                           .slices = vb_level_size(volume->size, level).axis[2],
                           .columns = 1};
    placed.row_pitch = vb_round_up(placed.row_bytes, VB_MAX(row_align, 1));
    placed.slice_stride = vb_round_up(placed.row_pitch * placed.rows, VB_MAX(slice_align, 1));
    return placed;
}

uint64_t vb_place_levels(const vb_volume *volume, uint64_t offset, uint32_t row_align,
                         uint32_t slice_align, vb_placement levels[VB_MAX_LEVELS])
{
    for (unsigned level = 0; level < volume->levels; level++) {
        levels[level] = vb_place_level(volume, level, offset, row_align, slice_align);
        offset += vb_placement_bytes(&levels[level]);
    }
    return offset;
}

uint64_t vb_placement_bytes(const vb_placement *level)
{
    return vb_divide_up(level->slices, level->columns) * level->slice_stride;
}

uint64_t vb_placement_row(const vb_placement *level, uint64_t row)
{
    uint64_t slice = row / level->rows;
    return level->offset + slice / level->columns * level->slice_stride +
           row % level->rows * level->row_pitch + slice % level->columns * level->row_bytes;
}

uint64_t vb_placement_run(const vb_placement *level, uint64_t row, uint64_t count)
{
    if (level->row_pitch != level->row_bytes)
        return 1;
    if (level->slice_stride != level->row_pitch * level->rows)
        return VB_MIN(count, level->rows - row % level->rows);
    return count;
}
