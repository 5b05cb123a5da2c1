// Several devices in one process. .ci/run also runs this under ThreadSanitizer.
#include "base/thread.h"
#include "gpu/extensions.h"
#include "job/known_answers.h"
#include "support/testing.h"

#include <stdlib.h>

static vb_gpu *open_test_device(vb_error *error)
{
    return vb_gpu_open(getenv("VOLBAKE_TEST_DEVICE"), error);
}

static void check_on_own_device(void *error)
{
    vb_gpu *gpu = open_test_device(error);
    if (gpu)
        vb_known_answers_check(gpu, error);
    vb_gpu_close(gpu);
}

static void two_threads_bake_the_known_answers_at_once(void **state)
{
    (void)state;
    static vb_error errors[3];
    vb_thread *other = vb_thread_start(check_on_own_device, &errors[0], &errors[1]);
    check_on_own_device(&errors[2]);
    vb_thread_join(other);
    for (unsigned i = 0; i < 3; i++)
        assert_string_equal(errors[i].message, "");
}

static void open_and_lose_extensions(void *error)
{
    vb_gpu *gpu = open_test_device(error);
    *vb_current_extensions() = (vb_extensions){0};
    if (gpu)
        vb_known_answers_check(gpu, error);
    vb_gpu_close(gpu);
}

static void a_device_without_extensions_leaves_another_its_own(void **state)
{
    (void)state;
    vb_error error = {0};
    vb_gpu *gpu = open_test_device(&error);
    assert_non_null(gpu);
    vb_current_extensions()->nvx_memory_info = true;
    vb_thread_join(vb_thread_start(open_and_lose_extensions, &error, &error));
    assert_string_equal(error.message, "");
    assert_true(vb_current_extensions()->nvx_memory_info);
    vb_gpu_close(gpu);
}

static void closing_a_device_leaves_another_current(void **state)
{
    (void)state;
    vb_error error = {0};
    vb_gpu *first = open_test_device(&error);
    vb_gpu *second = open_test_device(&error);
    assert_true(first && second);
    vb_gpu_close(first);
    assert_non_null(glGetString(GL_RENDERER));
    vb_gpu_close(second);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_threads_bake_the_known_answers_at_once),
        cmocka_unit_test(a_device_without_extensions_leaves_another_its_own),
        cmocka_unit_test(closing_a_device_leaves_another_current),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
