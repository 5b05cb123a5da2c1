// Any bytes as an expression, in a preset that has one of everything for it to name.
#include "fuzz/recipe_fuzz.h"

static const char preset[] = "size: [16, 8, 4]\n"
                             "params: {k: 0.5, n: 3}\n"
                             "inputs: {i: a.png, j: {file: b.raw, size: 16x8x4, format: r8}}\n"
                             "glsl: |\n"
                             "  float f(float x) { return x; }\n"
                             "  vec2 f(vec3 q, int n) { return q.xy; }\n"
                             "  void g(out float x) { x = 1.0; }\n"
                             "let: {v: p * k, s: 'blur(j, sigma=k)', l: '[2, n, 8]'}\n"
                             "channels: {r: 0}\n";

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *expression = vb_string_printf("%.*s", (int)size, size ? (const char *)data : "");
    volbake_named_text channel = {"rgb", expression};
    fuzz_load(preset, strlen(preset), &(vb_overrides){.channels = &channel, .channel_count = 1});
    free(expression);
    return 0;
}
