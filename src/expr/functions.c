#include "expr/functions.h"

#include "base/memory.h"
#include "expr/maths.h"
#include "expr/octaves.h"
#include "expr/ramp.h"
#include "expr/shapes.h"
#include "expr/source_functions.h"

// The ends of rows: how many arguments the function takes, and how it is lowered.
#define OP(count, name) .least = (count), .most = (count), .lower = vb_lower_each, .op = (name)
#define FORMULA(count, name) \
    .least = (count), .most = (count), .lower = vb_lower_each, .formula = (name)
#define WHOLE(count, name) .least = (count), .most = (count), .lower = (name)
#define VECTOR(width) .least = 1, .most = (width), .lower = vb_lower_vector

static const vb_function maths[] = {
    {"abs", "x", "x without its sign", OP(1, VB_OP_ABS)},
    {"min", "a, b", "The smaller one", OP(2, VB_OP_MIN)},
    {"max", "a, b", "The larger one", OP(2, VB_OP_MAX)},
    {"smin", "a, b, k", "min, rounded off where a and b are within k", FORMULA(3, vb_formula_smin)},
    {"smax", "a, b, k", "max, rounded off where a and b are within k", FORMULA(3, vb_formula_smax)},
    {"clamp", "x, low, high", "x, kept from low to high", FORMULA(3, vb_formula_clamp)},
    {"saturate", "x", "x, kept from 0 to 1", FORMULA(1, vb_formula_saturate)},
    {"mix", "a, b, t", "a where t is 0, b where it is 1; not clamped", FORMULA(3, vb_formula_mix)},
    {"remap", "x, a, b, c, d", "Takes x from the range a..b to c..d; not clamped",
     FORMULA(5, vb_formula_remap)},
    {"ramp", "x, [stops], [values]", "Linear between rising stops, and constant outside them",
     WHOLE(3, vb_lower_ramp)},
    {"step", "edge, x", "0 below the edge, else 1", OP(2, VB_OP_LESS_EQUAL)},
    {"smoothstep", "from, to, x", "Eases from 0 to 1 between the edges; step if they are equal",
     OP(3, VB_OP_SMOOTHSTEP)},
    {"select", "condition, a, b", "b where the condition is 0, else a", OP(3, VB_OP_SELECT)},
    {"floor", "x", "The whole number at or below x", OP(1, VB_OP_FLOOR)},
    {"fract", "x", "x - floor(x)", FORMULA(1, vb_formula_fract)},
    {"mod", "x, y", "x - y * floor(x / y)", FORMULA(2, vb_formula_mod)},
    {"sqrt", "x", "The square root", OP(1, VB_OP_SQRT)},
    {"pow", "x, y", "x to the power y; a negative x needs a whole y", OP(2, VB_OP_POW)},
    {"exp", "x", "e to the power x", OP(1, VB_OP_EXP)},
    {"log", "x", "The natural logarithm", OP(1, VB_OP_LOG)},
    {"sin", "x", "The sine of x radians", OP(1, VB_OP_SIN)},
    {"cos", "x", "The cosine of x radians", OP(1, VB_OP_COS)},
    {"atan2", "y, x", "The angle of the point (x, y), from -pi to pi",
     FORMULA(2, vb_formula_atan2)},
};

static const vb_function vectors[] = {
    {"vec2", "x, y", "A vector of floats and vectors; one float fills it", VECTOR(2)},
    {"vec3", "x, y, z", "A vector of floats and vectors; one float fills it", VECTOR(3)},
    {"vec4", "x, y, z, w", "A vector of floats and vectors; one float fills it", VECTOR(4)},
    {"length", "v", "The length of a vector", WHOLE(1, vb_lower_length)},
    {"distance", "a, b", "length(a - b)", WHOLE(2, vb_lower_distance)},
    {"dot", "a, b", "The dot product", WHOLE(2, vb_lower_dot)},
    {"cross", "a, b", "The cross product of two vec3", WHOLE(2, vb_lower_cross)},
    {"normalize", "v", "v / length(v)", WHOLE(1, vb_lower_normalize)},
    {"rotate", "q, axis, angle",
     "A vec3 turned by radians, anticlockwise as seen from the axis's tip",
     WHOLE(3, vb_lower_rotate)},
};

static const vb_function shapes[] = {
    {"sphere", "q, radius", "A ball, or for a vec2 a disc", WHOLE(2, vb_lower_sphere)},
    {"box", "q, half_size", "A box; half_size is a float or a vector", WHOLE(2, vb_lower_box)},
    {"torus", "q, major, minor", "A ring around the y axis", WHOLE(3, vb_lower_torus)},
    {"capsule", "q, a, b, radius", "A rod from a to b with round ends", WHOLE(4, vb_lower_capsule)},
};

static const vb_function levelling[] = {
    {"autolevel", "x", "Stretches the minimum and maximum of x to 0 and 1", OP(1, VB_OP_AUTOLEVEL)},
    {"equalize", "x", "Makes x uniform in 0..1, so a threshold t keeps 1 - t of the voxels",
     OP(1, VB_OP_EQUALIZE)},
    {"match", "x, input.r", "x, in the same order, with the histogram of that input's channel",
     WHOLE(2, vb_lower_match)},
};

static const vb_keyword sigma = {"sigma", NULL, "The standard deviation, in voxels", NULL};

static const vb_function sources[] = {
    {"fetch", "source, dx, dy, dz", "The source at a neighbouring voxel", WHOLE(4, vb_lower_fetch)},
    {"sample", "source, position", "The source interpolated at a vec3 in 0..1",
     WHOLE(2, vb_lower_sample)},
    {"blur", "source, sigma=", "A Gaussian blur, which is a source again", WHOLE(1, vb_lower_blur),
     .keyword = &sigma},
    {"gradient", "source.r", "The slope of one channel per voxel, by central differences; vec3",
     WHOLE(1, vb_lower_gradient)},
};

const vb_function_group vb_function_groups[] = {
    {"Over the whole volume", levelling, VB_COUNT(levelling)},
    {"Maths, on floats or each component", maths, VB_COUNT(maths)},
    {"Vectors", vectors, VB_COUNT(vectors)},
    {"Shapes: the distance from q to the surface, negative inside", shapes, VB_COUNT(shapes)},
    {"Sources: an input or, in a pass, prev", sources, VB_COUNT(sources)},
};
const size_t vb_function_group_count = VB_COUNT(vb_function_groups);

static const struct {
    unsigned level;
    vb_function function;
} operators[] = {
    {VB_LEVEL_COMPARISON, {"<", OP(2, VB_OP_LESS)}},
    {VB_LEVEL_COMPARISON, {"<=", OP(2, VB_OP_LESS_EQUAL)}},
    {VB_LEVEL_COMPARISON, {">", FORMULA(2, vb_formula_greater)}},
    {VB_LEVEL_COMPARISON, {">=", FORMULA(2, vb_formula_greater_equal)}},
    {VB_LEVEL_COMPARISON, {"==", OP(2, VB_OP_EQUAL)}},
    {VB_LEVEL_COMPARISON, {"!=", FORMULA(2, vb_formula_unequal)}},
    {VB_LEVEL_SUM, {"+", OP(2, VB_OP_ADD)}},
    {VB_LEVEL_SUM, {"-", OP(2, VB_OP_SUBTRACT)}},
    {VB_LEVEL_PRODUCT, {"*", OP(2, VB_OP_MULTIPLY)}},
    {VB_LEVEL_PRODUCT, {"/", OP(2, VB_OP_DIVIDE)}},
    {VB_LEVEL_PREFIX, {"-", OP(1, VB_OP_NEGATE)}},
};

const vb_variable vb_variables[VB_BUILTIN_NAMES] = {
    [VB_NAME_P] = {"p", "The voxel's centre, in 0..1 on each axis; vec3"},
    [VB_NAME_VOXEL] = {"voxel", "The voxel's index, from 0; vec3"},
    [VB_NAME_SIZE] = {"size", "The volume's size in voxels; vec3"},
    [VB_NAME_PI] = {"pi", "3.14159..."},
    [VB_NAME_TIME] = {"time", "i / N in frame i of a loop of N; 0 without frames"},
    [VB_NAME_PREV] = {"prev", "In a pass, the volume as the step before left it; a source"},
};

static const vb_function any_noise = {"noise", WHOLE(0, vb_lower_noise)};

static const vb_keyword seed = {"seed", "0", "A whole number, combined with the preset's", NULL};

static const vb_keyword evolve = {
    "evolve", "0", "How far the noise changes in one loop of frames; try 1 to 3", NULL};

static const vb_keyword dims = {
    "dims", "3", "2 puts the points in a plane and ignores z, and is the default at depth 1", NULL};

static const char *const fractals[VB_MAX_WORDS] = {
    [VB_FBM] = "fbm", [VB_RIDGED] = "ridged", [VB_BILLOW] = "billow", [VB_PINGPONG] = "pingpong"};

static const vb_keyword octave_keywords[] = {
    {"cells", "4", "Cells along the longest axis; a vec3 sets each axis, a list each octave", NULL},
    {"octaves", "1", "How many layers to average", NULL},
    {"lacunarity", "2", "Each octave's cells, relative to the one before", NULL},
    {"gain", "0.5", "Each octave's weight, relative to the one before", NULL},
    {"weights", "[...]", "A weight for each octave, instead of gain", NULL},
    {"fractal", NULL, "How each octave is folded", fractals},
    {"at", "p", "Where to sample: any vec3, with period 1", NULL},
};

vb_callee vb_callee_find(vb_token name)
{
    for (size_t i = 0; i < vb_noise_count; i++)
        if (vb_token_is(name, vb_noises[i].name))
            return (vb_callee){vb_noises[i].name, &any_noise, &vb_noises[i]};
    for (size_t group = 0; group < vb_function_group_count; group++)
        for (size_t i = 0; i < vb_function_groups[group].count; i++) {
            const vb_function *function = &vb_function_groups[group].functions[i];
            if (vb_token_is(name, function->name))
                return (vb_callee){function->name, function, NULL};
        }
    return (vb_callee){0};
}

void vb_callee_offer_all(vb_hint *hint)
{
    for (size_t i = 0; i < vb_noise_count; i++)
        vb_hint_offer(hint, vb_noises[i].name);
    for (size_t group = 0; group < vb_function_group_count; group++)
        for (size_t i = 0; i < vb_function_groups[group].count; i++)
            vb_hint_offer(hint, vb_function_groups[group].functions[i].name);
}

size_t vb_callee_keywords(vb_callee callee, vb_keyword keywords[VB_MAX_KEYWORDS])
{
    const vb_noise *noise = callee.noise;
    _Static_assert(VB_COUNT(noise->choices[0].words) == VB_MAX_WORDS, "words are read in full");
    size_t count = 0;
    if (callee.function && callee.function->keyword)
        keywords[count++] = *callee.function->keyword;
    if (!noise)
        return count;
    for (size_t i = 0; noise->walk != VB_WALK_VOXELS && i < VB_COUNT(octave_keywords); i++)
        keywords[count++] = octave_keywords[i];
    keywords[count++] = seed;
    keywords[count++] = evolve;
    for (size_t i = 0; i < VB_NOISE_CHOICES && noise->choices[i].name; i++)
        keywords[count++] = (vb_keyword){noise->choices[i].name, NULL, noise->choices[i].summary,
                                         noise->choices[i].words};
    if (noise->knob)
        keywords[count++] =
            (vb_keyword){noise->knob, noise->knob_default, noise->knob_summary, NULL};
    if (noise->walk == VB_WALK_POINTS)
        keywords[count++] = dims;
    return count;
}

const vb_function *vb_operator_find(vb_token token, unsigned level)
{
    for (size_t i = 0; i < VB_COUNT(operators); i++)
        if (operators[i].level == level && vb_token_is(token, operators[i].function.name))
            return &operators[i].function;
    return NULL;
}

const vb_variable *vb_variable_find(vb_token name)
{
    for (size_t i = 0; i < VB_BUILTIN_NAMES; i++)
        if (vb_token_is(name, vb_variables[i].name))
            return &vb_variables[i];
    return NULL;
}
