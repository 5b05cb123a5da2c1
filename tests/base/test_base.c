#include "base/file.h"
#include "base/memory.h"
#include "base/thread.h"
#include "support/testing.h"

#include <stdlib.h>

enum { ITEMS = 1000 };

static void the_first_failure_is_kept(void **state)
{
    (void)state;
    vb_error error = {0};
    assert_false(vb_fail(&error, VB_BAD_INPUT, "first %d", 1));
    vb_fail(&error, VB_FAILED, "second");
    assert_int_equal(error.status, VB_BAD_INPUT);
    assert_string_equal(error.message, "first 1");
}

static void a_size_that_overflows_is_an_error(void **state)
{
    (void)state;
    vb_error error = {0};
    assert_null(vb_allocate(UINT64_MAX / 2 + 2, 2, &error));
    assert_int_equal(error.status, VB_FAILED);
}

static void text_grows_and_stays_terminated(void **state)
{
    (void)state;
    vb_text text = {0};
    for (int i = 0; i < ITEMS; i++)
        vb_text_printf(&text, "%03d", i);
    vb_text_append(&text, "!?", 1);
    assert_int_equal(text.length, 3 * ITEMS + 1);
    assert_string_equal(text.data + text.length - 7, "998999!");
    vb_text_free(&text);
}

static void paths_are_relative_to_a_files_folder(void **state)
{
    (void)state;
    const char *cases[][3] = {
        {"art/fog.yaml", "a.png", "art/a.png"},
        {"fog.yaml", "../a.png", "../a.png"},
        {"art/fog.yaml", "/a.png", "/a.png"},
        {NULL, "a.png", "a.png"},
    };
    for (size_t i = 0; i < VB_COUNT(cases); i++) {
        char *path = vb_path_beside(cases[i][0], cases[i][1]);
        assert_string_equal(path, cases[i][2]);
        free(path);
    }
}

static void reading_past_the_end_is_an_error(void **state)
{
    (void)state;
    vb_error error = {0};
    vb_file *file = vb_file_scratch(NULL, &error);
    assert_true(vb_file_write(file, 2, "cd", 2, &error));
    assert_true(vb_file_write(file, 0, "ab", 2, &error));
    char bytes[5] = {0};
    assert_true(vb_file_read(file, 0, bytes, 4, &error));
    assert_string_equal(bytes, "abcd");
    assert_false(vb_file_read(file, 1, bytes, 4, &error));
    vb_file_close(file);
}

static void an_endless_file_stops_at_the_limit(void **state)
{
    (void)state;
    vb_error error = {0};
    vb_text text = {0};
    assert_false(vb_file_read_all("/dev/zero", VB_MIB, &text, &error));
    assert_true(text.length <= 2 * VB_MIB);
    vb_text_free(&text);
}

static char items[ITEMS];

static void push_items(void *queue)
{
    for (int i = 0; i < ITEMS; i++)
        vb_queue_push(queue, &items[i]);
}

static void a_short_queue_keeps_the_order(void **state)
{
    (void)state;
    vb_error error = {0};
    vb_queue *queue = vb_queue_create(3, &error);
    vb_thread *thread = vb_thread_start(push_items, queue, &error);
    for (int i = 0; i < ITEMS; i++)
        assert_ptr_equal(vb_queue_pop(queue), &items[i]);
    vb_thread_join(thread);
    void *item = NULL;
    assert_false(vb_queue_try_pop(queue, &item));
    vb_queue_destroy(queue);
}

static void count_visit(void *visits, size_t index)
{
    ((int *)visits)[index]++;
}

static void a_parallel_loop_visits_each_index_once(void **state)
{
    (void)state;
    int visits[ITEMS + 1] = {0};
    vb_parallel_for(0, count_visit, visits);
    vb_parallel_for(ITEMS, count_visit, visits);
    for (int i = 0; i <= ITEMS; i++)
        assert_int_equal(visits[i], i < ITEMS);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_first_failure_is_kept),
        cmocka_unit_test(a_size_that_overflows_is_an_error),
        cmocka_unit_test(text_grows_and_stays_terminated),
        cmocka_unit_test(paths_are_relative_to_a_files_folder),
        cmocka_unit_test(reading_past_the_end_is_an_error),
        cmocka_unit_test(an_endless_file_stops_at_the_limit),
        cmocka_unit_test(a_short_queue_keeps_the_order),
        cmocka_unit_test(a_parallel_loop_visits_each_index_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
