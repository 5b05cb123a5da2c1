#include "bake/brick_points.h"

#include "base/memory.h"
#include "codegen/glsl.h"
#include "codegen/interface.h"

#include <stb_ds.h>

enum {
    LIST_BYTES = 16,
    DEEPEST_BRICK = 16,
    VOXELS_AHEAD = 1 << 23,
};

bool vb_brick_points_compile(vb_brick_points *points, vb_session *session,
                             const vb_program *program, vb_error *error)
{
    arrfree(points->programs);
    for (size_t i = 0; i < arrlenu(program->brick_lists); i++) {
        GLuint compiled = vb_session_program(session, program->brick_lists[i].glsl.data, error);
        if (!compiled)
            return false;
        arrput(points->programs, compiled);
    }
    return true;
}

static bool contains(vb_box outer, vb_box inner)
{
    bool inside = true;
    for (unsigned axis = 0; axis < 3; axis++)
        inside = inside && outer.origin[axis] <= inner.origin[axis] &&
                 vb_box_end(inner, axis) <= vb_box_end(outer, axis);
    return inside;
}

static bool any_evolves(const vb_program *program)
{
    bool found = false;
    for (size_t i = 0; i < arrlenu(program->brick_lists); i++)
        found |= program->brick_lists[i].layer.evolve > 0;
    return found;
}

// Slabs are thinner than bricks, so the region goes on into the slices that come next.
static vb_box region_for(vb_box box, vb_size volume, size_t layers)
{
    uint64_t slices = VOXELS_AHEAD / VB_MAX(layers / 8, 1) / box.size.axis[0] / box.size.axis[1];
    uint64_t end = box.origin[2] + slices;
    end = slices >= DEEPEST_BRICK ? end / DEEPEST_BRICK * DEEPEST_BRICK : end;
    end = VB_MAX(VB_MIN(end, volume.axis[2]), vb_box_end(box, 2));
    box.size.axis[2] = (uint32_t)end - box.origin[2];
    return box;
}

// As vb_list_row() in shaders/lib/stage.glsl counts them.
static vb_box bricks_of(vb_box region, const uint32_t brick[3])
{
    vb_box bricks;
    for (unsigned axis = 0; axis < 3; axis++) {
        bricks.origin[axis] = region.origin[axis] / brick[axis];
        bricks.size.axis[axis] =
            (vb_box_end(region, axis) - 1) / brick[axis] - bricks.origin[axis] + 1;
    }
    return bricks;
}

// The most that a box of this size can need, wherever it lies among the bricks.
static uint64_t most_bytes(const vb_program *program, vb_size size)
{
    uint64_t bytes = 0;
    for (size_t i = 0; i < arrlenu(program->brick_lists); i++) {
        const uint32_t *brick = program->brick_lists[i].brick;
        vb_box straddling = {{brick[0] - 1, brick[1] - 1, brick[2] - 1}, size};
        bytes += LIST_BYTES * vb_size_voxels(bricks_of(straddling, brick).size);
    }
    return bytes;
}

vb_size vb_brick_points_fit(const vb_session *session, const vb_program *program, vb_size size)
{
    uint64_t limit = session->limits.storage_bytes;
    // Two rows stay together, since the first mip level averages them.
    while (most_bytes(program, size) > limit && (size.axis[1] > 2 || size.axis[2] > 1))
        size = vb_plan_slab(size, vb_size_voxels(size) / 2, VB_MAX_SIZE);
    while (most_bytes(program, size) > limit && size.axis[0] > 1)
        size.axis[0] /= 2;
    return size;
}

static void list_points(vb_brick_points *points, const vb_session *session,
                        const vb_program *program)
{
    vb_moment moment = vb_session_moment(session);
    points->seed = session->seed;
    points->frame = session->frame;
    uint32_t start = 0;
    for (size_t i = 0; i < arrlenu(program->brick_lists); i++) {
        const vb_brick_list_use *use = &program->brick_lists[i];
        const vb_layer *layer = &use->layer;
        vb_box bricks = bricks_of(points->region, use->brick);
        const uint32_t *count = bricks.size.axis;
        glUseProgram(points->programs[i]);
        glUniform3uiv(VB_BRICKS_FIRST_BRICK, 1, bricks.origin);
        glUniform3uiv(VB_BRICKS_BRICK_COUNT, 1, count);
        glUniform3uiv(VB_BRICKS_BRICK_SIZE, 1, use->brick);
        glUniform4ui(VB_BRICKS_CELLS_AND_SEED, layer->cells[0], layer->cells[1], layer->cells[2],
                     layer->seed);
        glUniform3ui(VB_BRICKS_PRESET_SEED_KNOB_AND_START, session->seed,
                     vb_float_bits(layer->knob), start);
        if (layer->evolve > 0)
            glUniform3f(VB_BRICKS_CIRCLE_AND_EVOLVE, moment.circle[0], moment.circle[1],
                        layer->evolve);
        vb_session_dispatch(session, (vb_size){{count[0], 1, count[2]}}, 1, count[1]);
        start += (uint32_t)vb_size_voxels(bricks.size);
    }
    glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
}

void vb_brick_points_cover(vb_brick_points *points, vb_session *session, const vb_program *program,
                           vb_box box)
{
    if (!program->brick_lists)
        return;
    bool covered = contains(points->region, box) && points->seed == session->seed &&
                   (points->frame == session->frame || !any_evolves(program));
    if (!covered) {
        vb_box region =
            region_for(box, session->request.recipe->volume.size, arrlenu(program->brick_lists));
        uint32_t *depth = &region.size.axis[2];
        while (*depth > box.size.axis[2] &&
               most_bytes(program, region.size) > session->limits.storage_bytes)
            *depth = VB_MAX(*depth / 2, box.size.axis[2]);
        points->region = region;
        uint64_t bytes = most_bytes(program, region.size);
        if (bytes > points->capacity) {
            vb_buffer_fill(GL_SHADER_STORAGE_BUFFER, &points->buffer, NULL, bytes);
            points->capacity = bytes;
        }
    }
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, VB_BUFFER_LISTS, points->buffer);
    if (!covered)
        list_points(points, session, program);
}

void vb_brick_points_free(vb_brick_points *points)
{
    glDeleteBuffers(1, &points->buffer);
    arrfree(points->programs);
}
