// What src/base does on Windows only.
#include "base/file.h"
#include "base/memory.h"
#include "base/shell.h"
#include "base/startup.h"
#include "base/thread.h"
#include "base/windows/wide.h"
#include "support/volume_files.h"

#include <locale.h>
#include <shellapi.h>
#include <stb_ds.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void assert_string_and_free(char *actual, const char *expected)
{
    assert_string_equal(actual, expected);
    free(actual);
}

static vb_file *with_text(const char *path, const char *text)
{
    vb_error error = {0};
    vb_file *file = vb_file_create(path, &error);
    assert_ok(file && vb_file_write(file, 0, text, strlen(text), &error), &error);
    return file;
}

static void put(const char *path, const char *text)
{
    vb_error error = {0};
    vb_file *file = with_text(path, text);
    assert_ok(vb_file_commit(&file, 1, &error), &error);
    vb_file_close(file);
}

static void assert_holds(const char *path, const char *expected)
{
    vb_error error = {0};
    vb_text text = {0};
    assert_ok(vb_file_read_all(path, VB_MIB, &text, &error), &error);
    assert_string_and_free(text.data, expected);
}

static size_t count_names(const char *folder)
{
    char **names = vb_folder_list(folder, &(vb_error){0});
    size_t count = arrlenu(names);
    vb_strings_free(names);
    return count;
}

static void paths_have_drives_shares_and_backslashes(void **state)
{
    (void)state;
    const char *cases[][3] = {
        {"art\\fog.yaml", "a.png", "art\\a.png"},
        {"C:fog.yaml", "a.png", "C:a.png"},
        {"art/fog.yaml", "D:\\a.png", "D:\\a.png"},
        {"art/fog.yaml", "\\a.png", "\\a.png"},
        {"\\\\host\\art\\fog.yaml", "a.png", "\\\\host\\art\\a.png"},
        {"\\\\?\\C:\\fog.yaml", "a.png", "\\\\?\\C:\\a.png"},
    };
    for (size_t i = 0; i < VB_COUNT(cases); i++)
        assert_string_and_free(vb_path_beside(cases[i][0], cases[i][1]), cases[i][2]);
    assert_string_and_free(vb_path_in_folder("art\\", "a.png"), "art\\a.png");
    assert_string_and_free(vb_path_in_folder("\\\\host\\art", "a.png"), "\\\\host\\art/a.png");
    assert_string_and_free(vb_path_stem("C:\\v1.2\\fog.yaml"), "fog");
    assert_string_and_free(vb_path_absolute("C:\\art\\..\\fog.yaml"), "C:/fog.yaml");
}

static void names_that_differ_in_case_are_one_file(void **state)
{
    (void)state;
    assert_true(vb_path_same("new/Größe.raw", ".\\NEW\\GRÖßE.RAW"));
    assert_true(vb_path_same("new.raw", "new.raw. "));
    assert_false(vb_path_same("new.raw", "new2.raw"));
    assert_false(vb_path_same("Q:\\a.raw", "Q:\\b.raw"));
    put("old.raw", "old");
    assert_true(vb_path_same("old.raw", "OLD.raw"));
}

static void a_long_unicode_path_is_written_and_replaced(void **state)
{
    (void)state;
    vb_text path = {0};
    for (int i = 0; i < 12; i++)
        vb_text_printf(&path, "雲のテクスチャ-облака-0123456789\\");
    vb_error error = {0};
    assert_ok(vb_folder_create(path.data, &error), &error);
    vb_text_printf(&path, "🌫.raw");
    put(path.data, "old");
    put(path.data, "new\n\x1A");
    assert_holds(path.data, "new\n\x1A");
    assert_true(GetFileAttributesW(L"雲のテクスチャ-облака-0123456789") != INVALID_FILE_ATTRIBUTES);
    vb_text_free(&path);
}

// As fopen does it.
static HANDLE hold(const wchar_t *path)
{
    HANDLE held = CreateFileW(path, GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_WRITE, NULL,
                              OPEN_EXISTING, 0, NULL);
    assert_true(held != INVALID_HANDLE_VALUE);
    return held;
}

static void a_file_that_stays_held_keeps_all_the_old_files(void **state)
{
    (void)state;
    vb_error error = {0};
    vb_folder_create("held", &error);
    put("held/a", "old a");
    put("held/c", "old c");
    HANDLE held = hold(L"held/c");
    vb_file *files[] = {with_text("held/a", "new"), with_text("held/b", "new"),
                        with_text("held/c", "new")};
    assert_false(vb_file_commit(files, VB_COUNT(files), &error));
    assert_string_equal(error.message,
                        "cannot replace held/c: another program has it open; close it there");
    for (size_t i = 0; i < VB_COUNT(files); i++)
        vb_file_close(files[i]);
    CloseHandle(held);
    assert_holds("held/a", "old a");
    assert_holds("held/c", "old c");
    assert_int_equal(count_names("held"), 2);
}

static void let_go_soon(void *held)
{
    Sleep(300);
    CloseHandle(held);
}

static void a_file_that_is_held_briefly_is_replaced(void **state)
{
    (void)state;
    put("brief", "old");
    vb_thread *holder = vb_thread_start(let_go_soon, hold(L"brief"), &(vb_error){0});
    put("brief", "new");
    vb_thread_join(holder);
    assert_holds("brief", "new");
}

static void a_read_only_file_is_refused_at_once(void **state)
{
    (void)state;
    put("locked", "old");
    SetFileAttributesW(L"locked", FILE_ATTRIBUTE_READONLY);
    // Wine has no read-only files for root.
    bool is_read_only = GetFileAttributesW(L"locked") & FILE_ATTRIBUTE_READONLY;
    vb_file *file = vb_file_create("locked", &(vb_error){0});
    assert_int_equal(file == NULL, is_read_only);
    vb_file_close(file);
    SetFileAttributesW(L"locked", FILE_ATTRIBUTE_NORMAL);
}

static void offsets_reach_past_4_gib(void **state)
{
    (void)state;
    vb_error error = {0};
    vb_file *file = vb_file_create("large", &error);
    const uint64_t offset = 4097 * VB_MIB;
    char bytes[3] = "";
    assert_true(vb_file_write(file, offset, "ab", 2, &error));
    assert_true(vb_file_read(file, offset, bytes, 2, &error));
    assert_string_equal(bytes, "ab");
    assert_int_equal(vb_file_size(file), offset + 2);
    vb_file_close(file);
}

static void wildcards_match_whole_names(void **state)
{
    (void)state;
    vb_folder_create("wild/sub", &(vb_error){0});
    const char *names[] = {"wild/b.ktx", "wild/é.KTX", "wild/c.ktx2", "wild/.d.ktx", "wild/sub/e"};
    for (size_t i = 0; i < VB_COUNT(names); i++)
        put(names[i], "");
    const char *cases[][2] = {
        {"wild\\*.ktx", "wild\\b.ktx wild\\é.KTX "},
        {"wild/?.k*x", "wild/b.ktx wild/é.KTX "},
        {"w*d/*/e", "wild/sub/e "},
        {"wild/*.png", ""},
    };
    for (size_t i = 0; i < VB_COUNT(cases); i++) {
        char **paths = vb_startup_expand(cases[i][0]);
        vb_text found = {0};
        vb_text_append(&found, "", 0);
        for (size_t j = 0; j < arrlenu(paths); j++)
            vb_text_printf(&found, "%s ", paths[j]);
        assert_string_and_free(found.data, cases[i][1]);
        vb_strings_free(paths);
    }
}

static void quoted_words_come_back_whole(void **state)
{
    (void)state;
    const char *words[] = {"volbake", "r=max(a, b) * 2 > 1", "C:\\my art\\", "it's", "", "5%",
                           "雲"};
    vb_text command = {0};
    for (size_t i = 0; i < VB_COUNT(words); i++) {
        vb_shell_append_word(&command, words[i]);
        vb_text_printf(&command, " ");
    }
    wchar_t *wide = vb_widen(command.data);
    int count = 0;
    wchar_t **parsed = CommandLineToArgvW(wide, &count);
    assert_int_equal(count, VB_COUNT(words));
    for (int i = 0; i < count; i++)
        assert_string_and_free(vb_narrow(parsed[i]), words[i]);
    LocalFree(parsed);
    free(wide);
    vb_text_free(&command);

    vb_shell_append_word(&command, "it's $(here)");
    assert_string_and_free(command.data, "'it''s $(here)'");
}

static void print_a_half(void *text)
{
    snprintf(text, 8, "%.1f", 0.5);
}

static void a_thread_has_the_c_locale(void **state)
{
    (void)state;
    assert_non_null(setlocale(LC_ALL, "German"));
    char text[8] = "";
    vb_thread_join(vb_thread_start(print_a_half, text, &(vb_error){0}));
    assert_string_equal(text, "0.5");
    print_a_half(text);
    assert_string_equal(text, "0,5");
    setlocale(LC_ALL, "C");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(paths_have_drives_shares_and_backslashes),
        cmocka_unit_test(names_that_differ_in_case_are_one_file),
        cmocka_unit_test(a_long_unicode_path_is_written_and_replaced),
        cmocka_unit_test(a_file_that_stays_held_keeps_all_the_old_files),
        cmocka_unit_test(a_file_that_is_held_briefly_is_replaced),
        cmocka_unit_test(a_read_only_file_is_refused_at_once),
        cmocka_unit_test(offsets_reach_past_4_gib),
        cmocka_unit_test(wildcards_match_whole_names),
        cmocka_unit_test(quoted_words_come_back_whole),
        cmocka_unit_test(a_thread_has_the_c_locale),
    };
    return cmocka_run_group_tests(tests, enter_folder, leave_folder);
}
