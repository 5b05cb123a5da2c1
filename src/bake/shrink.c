#include "bake/shrink.h"

#include "codegen/glsl.h"
#include "codegen/interface.h"

enum { TAPS_IN_DISPATCH = 1 << 25 };

static GLuint shrink_program(vb_session *session, vb_error *error)
{
    vb_text glsl = {0};
    vb_glsl_begin(&glsl, session->tuning, 1);
    vb_glsl_include(&glsl, "lib/math.glsl");
    vb_glsl_include(&glsl, "shrink.comp");
    GLuint program = vb_session_program(session, glsl.data, error);
    vb_text_free(&glsl);
    return program;
}

static bool shrink_axis(vb_session *session, vb_size size, unsigned axis, uint32_t source_length,
                        vb_error *error)
{
    vb_set_ivec3(VB_SHRINK_SHRUNK_SIZE, size.axis);
    vb_set_ivec3(VB_SHRINK_AXIS_DIRECTION, (uint32_t[]){axis == 0, axis == 1, axis == 2});
    glUniform1i(VB_SHRINK_SOURCE_LENGTH, (GLint)source_length);
    uint32_t taps = source_length / size.axis[axis] + 2;
    return vb_session_filter(session, VB_SHRINK_BOX_FIRST, size, TAPS_IN_DISPATCH / taps, 1, error);
}

bool vb_shrink_run(vb_session *session, const vb_shrink *shrink, vb_error *error)
{
    GLuint program = shrink_program(session, error);
    if (!program)
        return false;
    glUseProgram(program);

    GLuint partly_shrunk[3] = {0}; // after each axis
    GLuint from = shrink->source;
    vb_size size = shrink->source_size;
    bool ok = true;
    for (unsigned axis = 0; ok && axis < 3; axis++) {
        if (size.axis[axis] == shrink->size.axis[axis])
            continue;
        size.axis[axis] = shrink->size.axis[axis];
        bool last = vb_size_equal(size, shrink->size);
        ok = last || vb_plane_ensure(session, &partly_shrunk[axis], size, error);
        GLuint to = last ? shrink->shrunk : partly_shrunk[axis];
        vb_texture_bind_array(0, from);
        vb_texture_bind_image(0, to, vb_float_texel(1));
        ok = ok && shrink_axis(session, size, axis, shrink->source_size.axis[axis], error);
        from = to;
    }
    glDeleteTextures(3, partly_shrunk);
    return ok;
}
