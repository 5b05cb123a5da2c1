// The editors of the engines' files of settings, which read whatever is beside an output.
#include "base/memory.h"
#include "container/target.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void edit(const vb_target *target, const char *path, const uint8_t *data, size_t size)
{
    vb_output output = {.path = path,
                        .volume = {.size = {{8, 8, size % 2 ? 1 : 4}},
                                   .format = vb_format_named("rgba8"),
                                   .levels = 1,
                                   .srgb = size % 3 == 0},
                        .target = size % 5 ? target : NULL,
                        .engine_makes_mips = size % 7 == 0};
    vb_text settings = {0};
    vb_text_printf(&settings, "%.*s", (int)size, size ? (const char *)data : "");
    target->edit_settings(&output, &settings);
    vb_text_free(&settings);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const paths[] = {"v.png", "v.asset", "v.ktx2"};
    for (size_t i = 0; i < vb_target_count; i++)
        for (size_t j = 0; j < VB_COUNT(paths); j++)
            if (vb_targets[i]->edit_settings && vb_target_loads(vb_targets[i], paths[j]))
                edit(vb_targets[i], paths[j], data, size);
    return 0;
}
