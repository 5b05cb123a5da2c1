#include "codegen/glsl.h"

#include "base/embedded.h"
#include "base/memory.h"
#include "codegen/bounds.h"
#include "codegen/interface.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

static void define_interface(vb_text *glsl)
{
#define DEFINE(name) vb_glsl_define(glsl, #name, name);
    VB_STAGE_UNIFORMS(DEFINE)
    VB_BRICKS_UNIFORMS(DEFINE)
    VB_MIP_UNIFORMS(DEFINE)
    VB_BLUR_UNIFORMS(DEFINE)
    VB_SHRINK_UNIFORMS(DEFINE)
    VB_STORAGE_BUFFERS(DEFINE)
    DEFINE(VB_LOOP_CHECK_PASSES)
    DEFINE(VB_QUANTILES)
    DEFINE(VB_SMALL_ANGLE)
#define DECLARE(field) " uint " #field ";"
    vb_text_printf(glsl, "#define VB_STATUS_FIELDS" VB_STATUS_FIELDS(DECLARE) "\n");
}

void vb_glsl_begin(vb_text *glsl, vb_tuning tuning, unsigned run)
{
    vb_text_printf(glsl, "#version 430 core\n");
    define_interface(glsl);
    vb_glsl_define(glsl, "VB_LANES", tuning.lanes);
    vb_glsl_define(glsl, "VB_RUN", run);
    vb_glsl_define(glsl, "VB_GATHERS", tuning.gathers);
    vb_glsl_define_unrolled(glsl, "VB_FOR_RUN", 'j', run);
    // VB_FOR(count, body) does the same with i, for a count from 1 to 7.
    char macro[] = "VB_FOR_0";
    for (unsigned count = 1; count <= 7; count++) {
        macro[sizeof macro - 2] = (char)('0' + count);
        vb_glsl_define_unrolled(glsl, macro, 'i', count);
    }
    vb_text_printf(glsl, "#define VB_FOR_COUNT(count, body) VB_FOR_##count(body)\n"
                         "#define VB_FOR(count, body) VB_FOR_COUNT(count, body)\n");
}

void vb_glsl_include(vb_text *glsl, const char *name)
{
    char path[128];
    (void)snprintf(path, sizeof path, "shaders/%s", name);
    const char *text = vb_embedded_text(path);
    text = text ? text : "#error this file is not built in\n";
    vb_text_printf(glsl, "\n// %s\n", path);
    vb_text_append(glsl, text, strlen(text));
}

void vb_glsl_define(vb_text *glsl, const char *name, long long value)
{
    vb_text_printf(glsl, "#define %s %lld\n", name, value);
}

void vb_glsl_flag(vb_text *glsl, const char *name, bool value)
{
    vb_text_printf(glsl, "#define %s %s\n", name, value ? "true" : "false");
}

void vb_glsl_define_unrolled(vb_text *glsl, const char *macro, char index, unsigned count)
{
    vb_text_printf(glsl, "#define %s(body)", macro);
    for (unsigned i = 0; i < count; i++)
        vb_text_printf(glsl, " { const int %c = %u; body }", index, i);
    vb_text_printf(glsl, "\n");
}

void vb_glsl_undefine_since(vb_text *glsl, size_t start)
{
    static const char directive[] = "#define ";
    vb_text undefined = {0};
    for (const char *at = strstr(glsl->data + start, directive); at; at = strstr(at, directive)) {
        at += strlen(directive);
        vb_text_printf(&undefined, "#undef %.*s\n", (int)strcspn(at, " (\n"), at);
    }
    vb_text_append(glsl, undefined.data, undefined.length);
    vb_text_free(&undefined);
}

// A macro, since glslang does not take uintBitsToFloat() in the initialiser of a global constant.
static void define_vector(vb_text *glsl, const char *name, const double value[3])
{
    vb_text_printf(glsl, "#define %s uintBitsToFloat(uvec3(0x%xu, 0x%xu, 0x%xu))\n", name,
                   vb_float_bits(value[0]), vb_float_bits(value[1]), vb_float_bits(value[2]));
}

void vb_glsl_volume(vb_text *glsl, vb_size size)
{
    const uint32_t *axis = size.axis;
    vb_text_printf(glsl, "const uvec3 VB_SIZE = uvec3(%uu, %uu, %uu);\n", axis[0], axis[1],
                   axis[2]);
    vb_text_printf(glsl, "const uvec2 VB_STEP[3] = uvec2[](");
    for (unsigned i = 0; i < 3; i++) {
        uint64_t step = ((uint64_t)1 << 63) / axis[i];
        vb_text_printf(glsl, "uvec2(0x%xu, 0x%xu)%s", (uint32_t)step, (uint32_t)(step >> 32),
                       i < 2 ? ", " : ");\n");
    }

    double longest = VB_MAX(axis[0], VB_MAX(axis[1], axis[2]));
    double length[3] = {axis[0], axis[1], axis[2] == 1 ? longest : axis[2]};
    define_vector(glsl, "VB_LENGTHS", length);
    define_vector(glsl, "VB_STRETCH",
                  (double[]){longest / length[0], longest / length[1], longest / length[2]});
    vb_glsl_include(glsl, "lib/hash.glsl");
}

void vb_glsl_format(vb_text *glsl, const vb_format *format, bool stores_slab)
{
    vb_glsl_define(glsl, "VB_VOXEL_BYTES", format->bytes);
    vb_glsl_define(glsl, "VB_COMPONENT", format->component);
    vb_glsl_define(glsl, "VB_CHANNELS", format->channels);
    vb_text_printf(glsl, "#define VB_FLOATS_LAYOUT %.*s32f\n", (int)format->channels, "rgba");
    vb_text_printf(glsl, "#define VB_PACKED_LAYOUT %s%uui\n", format->bytes > 4 ? "rg" : "r",
                   8 * VB_MIN(format->bytes, 4));
    vb_glsl_flag(glsl, "VB_STORES_SLAB", stores_slab);
    vb_glsl_include(glsl, "lib/pack.glsl");
    vb_glsl_include(glsl, "lib/slab.glsl");
}

uint32_t vb_float_bits(double value)
{
    float nearest = (float)value;
    uint32_t bits = 0;
    if (!(fabsf(nearest) < FLT_MIN))
        memcpy(&bits, &nearest, sizeof bits);
    return bits;
}

const char *vb_glsl_float_type(unsigned components)
{
    static const char *const names[] = {"float", "vec2", "vec3", "vec4"};
    return names[components - 1];
}
