#include "expr/advice.h"

#include "base/memory.h"

static const char *look_up(vb_token token, const char *const advice[][2], size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (vb_token_is(token, advice[i][0]))
            return advice[i][1];
    return "";
}

const char *vb_advice_for_symbol(vb_token token)
{
    static const char power[] = "; for a power, write pow(x, y)";
    static const char comment[] = "; a comment inside an expression starts with # or //, and needs "
                                  "the expression in a | block";
    static const char *const advice[][2] = {
        {"^", power},
        {"**", power},
        {"%", "; for a remainder, write mod(x, y)"},
        {"?", "; write select(condition, a, b)"},
        {"&&", "; comparisons give 1 or 0, so multiply them"},
        {"||", "; comparisons give 1 or 0, so take their max"},
        {"!", "; comparisons give 1 or 0, so subtract from 1"},
        {"=", "; to compare, write =="},
        {";", "; an expression needs no semicolon"},
        {":", "; an argument is named with =, as in cells=4"},
        {"[", "; pick a component with .x, .y, .z or .w"},
        {"#", comment},
        {"//", comment},
        {"/*", comment},
    };
    return look_up(token, advice, VB_COUNT(advice));
}

const char *vb_advice_for_function(vb_token name)
{
    static const char *const advice[][2] = {
        {"lerp", "; did you mean 'mix'?"},
        {"fit", "; did you mean 'remap'?"},
        {"float2", "; did you mean 'vec2'?"},
        {"float3", "; did you mean 'vec3'?"},
        {"float4", "; did you mean 'vec4'?"},
        {"voronoi", "; did you mean 'worley'?"},
        {"cellular", "; did you mean 'worley'?"},
        {"snoise", "; did you mean 'simplex'?"},
        {"random", "; did you mean 'white'?"},
        {"rand", "; did you mean 'white'?"},
        {"texture", "; did you mean 'sample'?"},
        {"noise", "; name its kind, as in perlin(cells=8)"},
        {"fbm", "; every noise takes octaves, as in perlin(octaves=5)"},
        {"float", "; every number is a float already"},
        {"ceil", "; write -floor(-x)"},
        {"round", "; write floor(x + 0.5)"},
        {"sign", "; write (x > 0) - (x < 0)"},
        {"atan", "; write atan2(y, x)"},
        {"tan", "; write sin(x) / cos(x)"},
    };
    return look_up(name, advice, VB_COUNT(advice));
}

const char *vb_advice_for_argument(vb_token name)
{
    static const char *const advice[][2] = {
        {"frequency", "; did you mean 'cells'?"},  {"freq", "; did you mean 'cells'?"},
        {"scale", "; did you mean 'cells'?"},      {"period", "; did you mean 'cells'?"},
        {"persistence", "; did you mean 'gain'?"}, {"roughness", "; did you mean 'gain'?"},
        {"time", "; did you mean 'evolve'?"},      {"speed", "; did you mean 'evolve'?"},
        {"offset", "; write at=p + offset"},
    };
    return look_up(name, advice, VB_COUNT(advice));
}
