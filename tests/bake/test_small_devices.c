// Bakes on a device that is made to look smaller, by wrapping glad's function pointers.
#include "gpu/extensions.h"
#include "support/baking.h"

#include <glad/gl.h>

enum { NVX_AVAILABLE_VIDEO_MEMORY = 0x9049 };

static struct {
    PFNGLGETINTEGER64VPROC get_integer;
    PFNGLDISPATCHCOMPUTEPROC dispatch;
    PFNGLTEXSTORAGE3DPROC texture_storage;
    vb_extensions extensions;
    bool software;
} real;

static GLint64 block_limit;
static GLint64 largest_block; // that was bound during a dispatch

static void GLAD_API_PTR get_small_integer(GLenum name, GLint64 *value)
{
    if (name == GL_MAX_SHADER_STORAGE_BLOCK_SIZE)
        *value = block_limit;
    else if (name == NVX_AVAILABLE_VIDEO_MEMORY)
        *value = 1 << 18; // KiB
    else
        real.get_integer(name, value);
}

static void GLAD_API_PTR measure_and_dispatch(GLuint x, GLuint y, GLuint z)
{
    for (GLuint binding = 0; binding < 8; binding++) {
        GLint buffer = 0;
        GLint64 bytes = 0;
        glGetIntegeri_v(GL_SHADER_STORAGE_BUFFER_BINDING, binding, &buffer);
        glGetInteger64i_v(GL_SHADER_STORAGE_BUFFER_SIZE, binding, &bytes);
        if (buffer && bytes <= 0) { // bound whole
            glBindBuffer(GL_COPY_WRITE_BUFFER, (GLuint)buffer);
            glGetBufferParameteri64v(GL_COPY_WRITE_BUFFER, GL_BUFFER_SIZE, &bytes);
        }
        largest_block = VB_MAX(largest_block, buffer ? bytes : 0);
    }
    real.dispatch(x, y, z);
}

static void GLAD_API_PTR refuse_storage(GLenum target, GLsizei levels, GLenum format, GLsizei width,
                                        GLsizei height, GLsizei depth)
{
    (void)target, (void)levels, (void)format, (void)width, (void)height, (void)depth;
}

static vb_device *device(void)
{
    return (vb_device *)(uintptr_t)vb_gpu_device(
        test_device()); // NOLINT(performance-no-int-to-ptr)
}

static int wrap(void **state)
{
    (void)state;
    real.software = device()->software;
    real.extensions = *vb_current_extensions();
    real.get_integer = glad_glGetInteger64v;
    real.dispatch = glad_glDispatchCompute;
    real.texture_storage = glad_glTexStorage3D;
    glad_glGetInteger64v = get_small_integer;
    glad_glDispatchCompute = measure_and_dispatch;
    block_limit = 1 << 24;
    largest_block = 0;
    return 0;
}

static int unwrap(void **state)
{
    (void)state;
    device()->software = real.software;
    *vb_current_extensions() = real.extensions;
    glad_glGetInteger64v = real.get_integer;
    glad_glDispatchCompute = real.dispatch;
    glad_glTexStorage3D = real.texture_storage;
    return 0;
}

static void four_histograms_fit_the_smallest_blocks(void **state)
{
    (void)state;
    voxels_free(
        must_bake("size: 8\nchannels: {rgba: 'equalize(vec4(p, white()))'}", (bake_options){0}));
    assert_int_equal(largest_block, block_limit);
}

static void rank_tables_that_do_not_fit_are_refused(void **state)
{
    (void)state;
    assert_bake_fails("size: 16\nlet:\n  v: equalize((vec3(p.x, p.y, white()) - 0.5) * 1e38)\n"
                      "channels: {rgb: v}",
                      (bake_options){0}, VB_FAILED, "too large for this device");
}

// The limits stand for far larger volumes, and cut boxes along z, then y, then x.
static void brick_points_stay_within_a_block(void **state)
{
    (void)state;
    const char *preset =
        "size: 256x64x64\nformat: r8\nchannels: {r: 'worley(cells=vec3(8, 2, 2))'}";
    const bake_options options = {.mips = true, .tuning = large_volume_tuning()};
    voxels *usual = must_bake(preset, options);
    GLint64 usual_block = largest_block;
    for (block_limit = 1 << 13; block_limit >= 1 << 9; block_limit /= 4) {
        assert_true(usual_block > block_limit);
        largest_block = 0;
        assert_bakes_to(preset, options, usual);
        assert_true(largest_block <= block_limit);
    }
    voxels_free(usual);
}

static void a_gpu_without_room_offers_the_cpu(void **state)
{
    (void)state;
    device()->software = false;
    *vb_current_extensions() = (vb_extensions){.nvx_memory_info = true};
    assert_bake_fails("size: 512\nchannels: {r: p.x}\npasses: [{channels: {r: 2 * prev.r}}]",
                      (bake_options){0}, VB_FAILED, "--device cpu");
    glad_glTexStorage3D = refuse_storage;
    assert_bake_fails("size: 4\nchannels: {r: p.x}", (bake_options){0}, VB_FAILED, "--device cpu");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(four_histograms_fit_the_smallest_blocks, wrap, unwrap),
        cmocka_unit_test_setup_teardown(rank_tables_that_do_not_fit_are_refused, wrap, unwrap),
        cmocka_unit_test_setup_teardown(brick_points_stay_within_a_block, wrap, unwrap),
        cmocka_unit_test_setup_teardown(a_gpu_without_room_offers_the_cpu, wrap, unwrap),
    };
    return cmocka_run_group_tests(tests, NULL, close_test_device);
}
