#include "bake/blur.h"

#include "codegen/glsl.h"
#include "codegen/interface.h"

#include <math.h>

enum { RUN = 8 }; // voxels along y for each invocation
enum { SIGMAS = 4, TAPS_IN_DISPATCH = 1 << 28 };

static GLuint weights_buffer(double sigma, unsigned radius)
{
    double curve[SIGMAS * VB_MAX_SIGMA + 1];
    double sum = 0;
    for (unsigned tap = 0; tap <= radius; tap++) {
        curve[tap] = exp(-0.5 * (tap / sigma) * (tap / sigma));
        sum += tap ? 2 * curve[tap] : curve[tap];
    }
    uint32_t weights[SIGMAS * VB_MAX_SIGMA + 1];
    for (unsigned tap = 0; tap <= radius; tap++)
        weights[tap] = vb_float_bits(curve[tap] / sum);
    GLuint buffer = 0;
    vb_buffer_fill(GL_SHADER_STORAGE_BUFFER, &buffer, weights, (radius + 1) * sizeof weights[0]);
    return buffer;
}

static bool blur_axis(vb_session *session, vb_size size, unsigned axis, unsigned radius,
                      vb_error *error)
{
    vb_set_ivec3(VB_BLUR_AXIS_DIRECTION, (uint32_t[]){axis == 0, axis == 1, axis == 2});
    return vb_session_filter(session, VB_BLUR_BOX_FIRST, size, TAPS_IN_DISPATCH / (2 * radius + 1),
                             RUN, error);
}

static GLuint blur_program(vb_session *session, bool clamp_edges, vb_error *error)
{
    vb_text glsl = {0};
    vb_glsl_begin(&glsl, session->tuning, RUN);
    vb_glsl_define(&glsl, "VB_CLAMP_EDGES", clamp_edges);
    vb_glsl_include(&glsl, "lib/math.glsl");
    vb_glsl_include(&glsl, "lib/planes.glsl");
    vb_glsl_include(&glsl, "blur.comp");
    GLuint program = vb_session_program(session, glsl.data, error);
    vb_text_free(&glsl);
    return program;
}

bool vb_blur_run(vb_session *session, const vb_blur *blur, vb_error *error)
{
    GLuint program = blur_program(session, blur->clamp_edges, error);
    if (!program)
        return false;

    unsigned radius = (unsigned)ceil(SIGMAS * blur->sigma);
    GLuint weights = weights_buffer(blur->sigma, radius);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, VB_BUFFER_TABLE, weights);
    glUseProgram(program);
    vb_set_ivec3(VB_BLUR_PLANE_SIZE, blur->size.axis);
    glUniform1i(VB_BLUR_RADIUS, (GLint)radius);

    // x always runs, so that even a single voxel arrives. The last axis must end in `blurred`.
    unsigned axes_left = 1U + (blur->size.axis[1] > 1) + (blur->size.axis[2] > 1);
    GLuint from = blur->source;
    bool ok = true;
    for (unsigned axis = 0; ok && axis < 3; axis++) {
        if (axis > 0 && blur->size.axis[axis] == 1)
            continue;
        GLuint to = axes_left-- % 2 ? blur->blurred : blur->spare;
        vb_texture_bind_array(0, from);
        vb_texture_bind_image(0, to, vb_float_texel(1));
        ok = blur_axis(session, blur->size, axis, radius, error);
        from = to;
    }
    glDeleteBuffers(1, &weights);
    return ok;
}
