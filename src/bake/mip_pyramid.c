#include "bake/mip_pyramid.h"

#include "base/memory.h"
#include "codegen/glsl.h"
#include "codegen/interface.h"

#include <string.h>

enum {
    STEPS_ALONG_X = 16,    // for each invocation
    SLICES_CARRIED = 2,    // from one slab to the next, for the three taps of an odd depth
    SMALL_LEVEL = 1 << 18, // voxels for which a program of its own would not pay
};

static vb_texel float_texel(const vb_mip_pyramid *pyramid)
{
    return vb_float_texel(pyramid->format->channels);
}

// The texels that hold a box of a level's floats.
static vb_size floats_for(const vb_mip_pyramid *pyramid, unsigned level, vb_size size)
{
    if (level == 0 && pyramid->pairs_rows)
        size.axis[1] = (size.axis[1] + 1) / 2;
    return size;
}

static vb_size window_size(const vb_mip_pyramid *pyramid, unsigned level, vb_size slab)
{
    vb_size size = vb_level_size(pyramid->size, level);
    size.axis[2] = VB_MIN(size.axis[2], slab.axis[2] + SLICES_CARRIED);
    return floats_for(pyramid, level, size);
}

static bool windows_fit(const vb_mip_pyramid *pyramid, vb_size slab)
{
    const vb_session *session = pyramid->stage->session;
    uint64_t voxels = 0;
    for (unsigned level = pyramid->first; level + 1 < pyramid->levels; level++)
        voxels += vb_size_voxels(window_size(pyramid, level, slab));
    return voxels * float_texel(pyramid).bytes <= session->budget.mips;
}

// The size of the boxes in which an unchained level is computed. Wide boxes keep all lanes busy.
static vb_size scratch_step(const vb_mip_pyramid *pyramid, unsigned level)
{
    uint64_t most = pyramid->stage->session->budget.mips / float_texel(pyramid).bytes / 128;
    vb_size step = vb_level_size(pyramid->size, level);
    for (unsigned axis = 0; axis < 3; axis++)
        step.axis[axis] = VB_MIN(step.axis[axis], 512);
    while (vb_size_voxels(step) > VB_MAX(most, 1)) {
        unsigned axis = step.axis[2] >= step.axis[1] / 2 ? 2 : 1;
        if (step.axis[axis] == 1 || step.axis[0] > 8 * step.axis[axis])
            axis = step.axis[0] > 1 ? 0 : step.axis[1] > 1 ? 1 : 2;
        step.axis[axis] = (step.axis[axis] + 1) / 2;
    }
    return step;
}

// The voxels of the level above that a box is made from.
static vb_box box_above(const vb_mip_pyramid *pyramid, unsigned level, vb_box box)
{
    vb_size above = vb_level_size(pyramid->size, level - 1);
    for (unsigned axis = 0; axis < 3; axis++) {
        box.origin[axis] *= 2;
        box.size.axis[axis] =
            VB_MIN(2 * box.size.axis[axis] + above.axis[axis] % 2, above.axis[axis]);
    }
    return box;
}

static bool create_floats(vb_mip_pyramid *pyramid, vb_size slab, vb_error *error)
{
    vb_session *session = pyramid->stage->session;
    unsigned count = pyramid->chained ? pyramid->levels - 1 : pyramid->first;
    for (unsigned level = 0; level < count; level++) {
        vb_size *size = &pyramid->floats_size[level];
        vb_box step = {.size = scratch_step(pyramid, level + 1)};
        *size = level >= pyramid->first
                    ? window_size(pyramid, level, slab)
                    : floats_for(pyramid, level, box_above(pyramid, level + 1, step).size);
        pyramid->floats[level] = vb_session_texture(session, GL_TEXTURE_2D_ARRAY,
                                                    float_texel(pyramid), size->axis, error);
        if (!pyramid->floats[level])
            return false;
    }
    pyramid->discard = vb_session_texture(session, GL_TEXTURE_2D_ARRAY, float_texel(pyramid),
                                          (uint32_t[]){1, 1, 1}, error);
    return pyramid->discard != 0;
}

bool vb_mip_pyramid_begin(vb_mip_pyramid *pyramid, unsigned first, vb_size whole, vb_size *slab,
                          vb_error *error)
{
    const vb_session *session = pyramid->stage->session;
    uint32_t most_edge = VB_MIN(session->limits.volume_edge, session->limits.array_layers);
    const vb_kernel *kernel = vb_stage_run_kernel(pyramid->stage, true, pyramid->levels > 1);
    // The writer has nothing to do while a slab is baked, so a slab takes at most one dispatch.
    uint64_t dispatched = vb_kernel_dispatch_voxels(kernel);
    uint64_t bytes = session->budget.slab;
    vb_size padded = whole;
    if (session->tuning.stores_words) {
        bytes = VB_MIN(session->budget.transfer, session->limits.storage_bytes);
        padded.axis[0] = vb_slab_row_voxels(whole.axis[0], pyramid->format);
    }
    *slab = vb_plan_slab(padded, VB_MIN(dispatched, bytes / pyramid->format->bytes), most_edge);
    slab->axis[0] = whole.axis[0];
    pyramid->first = first;
    pyramid->chained = false;
    if (pyramid->levels == 1)
        return true;

    pyramid->pairs_rows = kernel->code.program.pairs_rows;
    vb_size thinner = *slab;
    thinner.axis[2] = VB_MIN(thinner.axis[2], most_edge - SLICES_CARRIED);
    while (thinner.axis[2] > 1 && !windows_fit(pyramid, thinner))
        thinner.axis[2] /= 2;
    pyramid->chained = first + 1 < pyramid->levels && windows_fit(pyramid, thinner);
    if (pyramid->chained)
        *slab = thinner;
    return create_floats(pyramid, *slab, error);
}

void vb_mip_pyramid_end(vb_mip_pyramid *pyramid)
{
    memset(pyramid->floats, 0, sizeof pyramid->floats);
    memset(pyramid->programs, 0, sizeof pyramid->programs);
    pyramid->discard = 0;
}

uint32_t vb_mip_pyramid_ready(const vb_mip_pyramid *pyramid, unsigned level, uint32_t done)
{
    uint32_t depth = vb_level_size(pyramid->size, level - 1).axis[2];
    if (done == 0 || depth == 1)
        return done;
    return (done - depth % 2) / 2;
}

static void write_program(const vb_mip_pyramid *pyramid, const unsigned taps[3], bool stores_slab,
                          vb_text *glsl)
{
    vb_tuning tuning = pyramid->stage->session->tuning;
    vb_glsl_begin(glsl, tuning, STEPS_ALONG_X);
    vb_glsl_define(glsl, "VB_WORD_VOXELS", stores_slab && tuning.stores_words);
    vb_text_printf(glsl, "const ivec3 VB_TAPS = ivec3(%u, %u, %u);\n", taps[0], taps[1], taps[2]);
    vb_glsl_define(glsl, "VB_SRGB", pyramid->stage->planned->sweep.srgb);
    vb_glsl_include(glsl, "lib/math.glsl");
    vb_glsl_format(glsl, pyramid->format, stores_slab);
    vb_glsl_include(glsl, "lib/average.glsl");
    vb_glsl_include(glsl, "mip.comp");
}

// A tap of weight 0 changes nothing, so the small levels of any shape share one program.
static GLuint program_for(vb_mip_pyramid *pyramid, unsigned level, vb_error *error)
{
    if (pyramid->programs[level])
        return pyramid->programs[level];
    vb_session *session = pyramid->stage->session;
    vb_size above = vb_level_size(pyramid->size, level - 1);
    unsigned taps[3];
    for (unsigned axis = 0; axis < 3; axis++)
        taps[axis] = above.axis[axis] > 1 && above.axis[axis] % 2 ? 3 : 2;
    if (taps[0] + taps[1] + taps[2] > 6 && vb_size_voxels(above) < SMALL_LEVEL)
        taps[0] = taps[1] = taps[2] = 3;
    if (level == 1 && pyramid->pairs_rows)
        taps[1] = 1;
    vb_text glsl = {0};
    write_program(pyramid, taps, level >= pyramid->first, &glsl);
    pyramid->programs[level] = vb_session_program(session, glsl.data, error);
    vb_text_free(&glsl);
    return pyramid->programs[level];
}

static bool reduce(vb_mip_pyramid *pyramid, unsigned level, vb_box box, const vb_mip_floats *above,
                   const vb_kernel_targets *targets, vb_box slab, vb_error *error)
{
    vb_session *session = pyramid->stage->session;
    GLuint program = program_for(pyramid, level, error);
    if (!program)
        return false;
    glUseProgram(program);
    vb_set_ivec3(VB_MIP_BOX_FIRST, box.origin);
    vb_set_ivec3(VB_MIP_BOX_END,
                 (uint32_t[]){vb_box_end(box, 0), vb_box_end(box, 1), vb_box_end(box, 2)});
    vb_set_ivec3(VB_MIP_ABOVE_SIZE, vb_level_size(pyramid->size, level - 1).axis);
    vb_set_floats_place(VB_MIP_FLOATS_PLACE, &targets->floats);
    vb_set_floats_place(VB_MIP_ABOVE_PLACE, above);
    if (level >= pyramid->first) {
        uint32_t place[3];
        vb_slab_place(targets->slab, pyramid->format, slab, place);
        vb_set_ivec3(VB_MIP_SLAB_PLACE, place);
        vb_slab_bind(targets->slab, pyramid->format);
    }
    vb_texture_bind_image(1, targets->floats.texture ? targets->floats.texture : pyramid->discard,
                          float_texel(pyramid));
    vb_texture_bind_array(0, above->texture);
    vb_session_begin_work(session);
    vb_session_dispatch(session, box.size, STEPS_ALONG_X, box.size.axis[1]);
    vb_session_end_work(session);
    return true;
}

static vb_mip_floats window_at(const vb_mip_pyramid *pyramid, unsigned level, uint32_t z)
{
    uint32_t depth = pyramid->floats_size[level].axis[2];
    return (vb_mip_floats){pyramid->floats[level], {0, 0, z / depth * depth}, depth};
}

// NOLINTNEXTLINE(misc-no-recursion): at most once for each level
static bool bake_box(vb_mip_pyramid *pyramid, unsigned level, vb_box box,
                     const vb_kernel_targets *targets, vb_error *error)
{
    if (level == 0) {
        vb_kernel *kernel =
            vb_stage_run_kernel(pyramid->stage, pyramid->first == 0, targets->floats.texture);
        return vb_kernel_run(kernel, &pyramid->stage->operands, box, targets, error);
    }
    if (level > pyramid->first) {
        vb_mip_floats above = window_at(pyramid, level - 1, 2 * box.origin[2]);
        return reduce(pyramid, level, box, &above, targets, box, error);
    }
    vb_size step = scratch_step(pyramid, level);
    for (vb_box part = {0}; vb_next_box(box, step, &part);) {
        vb_box needed = box_above(pyramid, level, part);
        vb_kernel_targets scratch = {.floats = {pyramid->floats[level - 1], .depth = VB_MAX_SIZE}};
        memcpy(scratch.floats.origin, needed.origin, sizeof needed.origin);
        if (!bake_box(pyramid, level - 1, needed, &scratch, error) ||
            !reduce(pyramid, level, part, &scratch.floats, targets, box, error))
            return false;
    }
    return true;
}

bool vb_mip_pyramid_bake(vb_mip_pyramid *pyramid, unsigned level, vb_box box, vb_slab slab,
                         vb_error *error)
{
    vb_kernel_targets targets = {.slab = slab};
    if (pyramid->chained && level + 1 < pyramid->levels)
        targets.floats = window_at(pyramid, level, box.origin[2]);
    return bake_box(pyramid, level, box, &targets, error);
}
