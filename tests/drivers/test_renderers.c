// Renderer strings as drivers report them.
#include "base/memory.h"
#include "gpu/renderer.h"
#include "support/testing.h"

static void assert_all_are(vb_renderer_kind kind, const char *const *renderers, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (vb_renderer_classify(renderers[i]) != kind)
            fail_msg("%s is of kind %d", renderers[i], vb_renderer_classify(renderers[i]));
    }
}

static void software_is_known_under_any_layer(void **state)
{
    (void)state;
    static const char *const renderers[] = {
        "llvmpipe (LLVM 15.0.6, 256 bits)",
        "zink (llvmpipe (LLVM 15.0.6, 256 bits))",
        "D3D12 (Microsoft Basic Render Driver)",
    };
    assert_all_are(VB_RENDERER_SOFTWARE, renderers, VB_COUNT(renderers));
}

static void integrated_and_unknown_gpus_rank_in_the_middle(void **state)
{
    (void)state;
    static const char *const renderers[] = {
        "Mesa Intel(R) UHD Graphics 630 (CFL GT2)",
        "Mesa Intel(R) Arc(tm) Graphics (MTL)",
        "D3D12 (Intel(R) Iris(R) Xe Graphics)",
        "AMD Radeon Graphics (renoir, LLVM 15.0.6, DRM 3.49, 6.1.0)",
        "AMD Radeon RX Vega 10 Graphics (radeonsi, raven, LLVM 19.1.7, DRM 3.61)",
        "AMD Radeon 780M (radeonsi, phoenix, LLVM 19.1.7, DRM 3.61)",
        "Anything",
    };
    assert_all_are(VB_RENDERER_GPU, renderers, VB_COUNT(renderers));
}

static void discrete_gpus_rank_first(void **state)
{
    (void)state;
    static const char *const renderers[] = {
        "NVIDIA H100 80GB HBM3/PCIe/SSE2",
        "GeForce GTX 1060/PCIe/SSE2",
        "D3D12 (NVIDIA GeForce RTX 3060 Laptop GPU)",
        "Mesa Intel(R) Arc(tm) A770M Graphics (DG2)",
        "D3D12 (Intel(R) Arc(TM) B580 Graphics)",
        "D3D12 (AMD Radeon RX 6800M)",
        "AMD Radeon Graphics (radeonsi, navi31, LLVM 19.1.7, DRM 3.61)",
        "AMD Radeon PRO W7900",
    };
    assert_all_are(VB_RENDERER_DISCRETE_GPU, renderers, VB_COUNT(renderers));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(software_is_known_under_any_layer),
        cmocka_unit_test(integrated_and_unknown_gpus_rank_in_the_middle),
        cmocka_unit_test(discrete_gpus_rank_first),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
