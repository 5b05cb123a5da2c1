#include "codegen/run_shape.h"

#include "base/memory.h"

enum {
    SMALLEST_LISTED_CELL = 14,
    SMALLEST_LISTED_VOLUME = 200000,
};

uint32_t vb_power_of_two_within(uint32_t limit, uint32_t least, uint32_t most)
{
    uint32_t power = least;
    while (power < most && 2 * power <= limit)
        power *= 2;
    return power;
}

// The half cell that the shaders sample for row `y`, not wrapped: see vb_centre() and vb_locate().
static uint64_t half_cell_of(uint32_t y, uint32_t height, const vb_layer *layer)
{
    uint64_t shift = layer->noise->knob_shifts ? (uint64_t)((double)layer->knob * 0x1p32) : 0;
    return (vb_divide_up((2 * (uint64_t)y + 1) << 31, height) * layer->cells[1] + shift) >> 31;
}

// Lists pay where a brick is well within a cell, and the volume is worth a second program.
static void choose_brick(vb_size size, const vb_layer *layer, vb_run_shape *shape)
{
    uint32_t cell[3];
    for (unsigned axis = 0; axis < 3; axis++)
        cell[axis] = size.axis[axis] / layer->cells[axis];
    if (layer->noise->walk != VB_WALK_POINTS || cell[0] < SMALLEST_LISTED_CELL ||
        cell[1] < VB_MAX(SMALLEST_LISTED_CELL, shape->run - 1) ||
        vb_size_voxels(size) < SMALLEST_LISTED_VOLUME)
        return;
    shape->brick[0] = vb_power_of_two_within(cell[0] / 4, 8, 32);
    shape->brick[1] = shape->run;
    shape->brick[2] = vb_power_of_two_within(cell[2] / 4, 1, 16);
}

bool vb_run_shape_of(vb_size size, const vb_layer *layer, unsigned run, vb_run_shape *shape)
{
    *shape = (vb_run_shape){.run = run};
    if (layer->noise->walk == VB_WALK_VOXELS)
        return true;
    uint32_t height = size.axis[1];
    for (uint32_t first = 0; first < height; first += run) {
        uint64_t start = half_cell_of(first, height, layer) & ~(uint64_t)1;
        for (unsigned j = 0; j < run; j++) {
            unsigned half = (unsigned)(half_cell_of(first + j, height, layer) - start);
            shape->low[j] = first == 0 ? half : VB_MIN(shape->low[j], half);
            shape->high[j] = first == 0 ? half : VB_MAX(shape->high[j], half);
        }
    }
    shape->span = shape->high[run - 1] / 2;
    choose_brick(size, layer, shape);
    return shape->span <= VB_WIDEST_SPAN;
}

bool vb_run_shape_merge(vb_run_shape *shape, const vb_run_shape *other)
{
    if (shape->any_span)
        return true;
    if (!shape->brick[0] != !other->brick[0])
        return false;
    vb_run_shape both = *shape;
    for (unsigned j = 0; j < shape->run; j++) {
        both.low[j] = VB_MIN(shape->low[j], other->low[j]);
        both.high[j] = VB_MAX(shape->high[j], other->high[j]);
        if (both.high[j] / 2 > both.low[j] / 2 + 1)
            return false;
    }
    both.span = VB_MAX(shape->span, other->span);
    for (unsigned axis = 0; axis < 3; axis++)
        both.brick[axis] = VB_MIN(shape->brick[axis], other->brick[axis]);
    *shape = both;
    return true;
}

// What one more cell along y adds to a run of any span. Every voxel takes part in every cell.
static unsigned work_in_cell(const vb_layer *layer, unsigned run)
{
    const vb_noise *noise = layer->noise;
    if (noise->walk == VB_WALK_POINTS)
        return vb_layer_cost(layer) / 3 + noise->cost / 17 * run;
    return vb_layer_cost(layer) / 3 + (3 + noise->voxel_cost) * run;
}

unsigned vb_run_code_size(const vb_layer *layer, const vb_run_shape *shape)
{
    const vb_noise *noise = layer->noise;
    unsigned corner_cost = vb_layer_cost(layer); // evolving adds nothing to a voxel's own work
    if (shape->any_span)
        return 200 + 25 * shape->run +
               (noise->walk == VB_WALK_POINTS ? work_in_cell(layer, shape->run) / 3
                                              : work_in_cell(layer, shape->run) + corner_cost / 3);
    if (shape->brick[0])
        return 200 + 30 * shape->run;
    if (noise->walk == VB_WALK_POINTS)
        return corner_cost / 10 * (shape->span + 3) + noise->cost / 10 * shape->run;
    return corner_cost / 3 * (shape->span + 2) + (10 + noise->voxel_cost) * shape->run;
}

unsigned vb_run_work(vb_size size, const vb_layer *layer, const vb_run_shape *shape)
{
    const vb_noise *noise = layer->noise;
    unsigned corner_cost = vb_layer_cost(layer);
    bool points = noise->walk == VB_WALK_POINTS;
    if (noise->walk == VB_WALK_VOXELS)
        return noise->cost * shape->run / 2;
    if (shape->any_span) {
        double cells = (points ? 3 : 1) + (shape->run - 1.0) * layer->cells[1] / size.axis[1];
        return 250 + 25 * shape->run + (unsigned)(cells * work_in_cell(layer, shape->run));
    }
    if (shape->brick[0])
        return corner_cost / 2 + 35 * shape->run;
    if (points)
        return 200 + corner_cost / 4 * (shape->span + 3) + noise->cost / 6 * shape->run;
    return 60 + corner_cost / 3 * (shape->span + 2) + (2 + noise->voxel_cost) * shape->run;
}
