#include "support/volume_files.h"

#include "volume/filter.h"

#include <stb_ds.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char folder[4096];

int enter_folder(void **state)
{
    (void)state;
    const char *parent = getenv("TMPDIR");
    snprintf(folder, sizeof folder, "%s/volbake-XXXXXX", parent ? parent : "/tmp");
    return mkdtemp(folder) ? chdir(folder) : -1;
}

int leave_folder(void **state)
{
    (void)state;
    remove_folder(folder);
    return 0;
}

void run(const char *format, ...)
{
    char command[8192];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(command, sizeof command, format, arguments);
    va_end(arguments);
    if (system(command) != 0) // NOLINT(cert-env33-c): the tests' own commands
        fail_msg("failed: %s", command);
}

void save_cut(const voxels *volume, vb_output output, uint64_t most_rows)
{
    vb_error error = {0};
    vb_file **files = NULL;
    output.volume = volume->source.volume;
    vb_sink *sink = vb_output_open(&output, &files, &error);
    assert_ok(sink != NULL, &error);
    voxels_send(volume, sink, most_rows);
    assert_ok(vb_file_commit(files, arrlenu(files), &error), &error);
    for (size_t i = 0; i < arrlenu(files); i++)
        vb_file_close(files[i]);
    arrfree(files);
}

void save(const voxels *volume, vb_output output)
{
    save_cut(volume, output, 23);
}

vb_source *open_source(const char *path, const vb_layout *layout)
{
    vb_error error = {0};
    vb_source *source = vb_source_open(path, layout, &error);
    assert_ok(source != NULL, &error);
    return source;
}

void assert_file_holds(const char *path, const vb_layout *layout, const voxels *expected)
{
    voxels *found = voxels_from(open_source(path, layout));
    assert_same_voxels(found, expected);
    voxels_free(found);
}

static bool discard(vb_sink *sink, unsigned level, const void *rows, uint64_t count,
                    vb_error *error)
{
    (void)sink, (void)level, (void)rows, (void)count, (void)error;
    return true;
}

bool is_readable(const char *path, const vb_layout *layout, vb_error *error)
{
    vb_source *source = vb_source_open(path, layout, error);
    bool ok = source &&
              vb_source_copy(source, source->volume.levels, &(vb_sink){.write = discard}, error);
    vb_source_destroy(source);
    return ok;
}

void assert_unreadable(const char *path, const vb_layout *layout, const char *words)
{
    vb_error error = {0};
    if (is_readable(path, layout, &error))
        fail_msg("%s was read, though it should fail with '%s'", path, words);
    assert_contains(error.message, words);
}

void assert_contains(const char *text, const char *words)
{
    if (!text || !strstr(text, words))
        fail_msg("'%s' is not in: %s", words, text ? text : "nothing");
}

vb_text contents_of(const char *path)
{
    vb_error error = {0};
    vb_text text = {0};
    assert_ok(vb_file_read_all(path, SIZE_MAX, &text, &error), &error);
    return text;
}

void write_bytes(const char *path, const void *bytes, size_t size)
{
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
}

void assert_same_file(const char *a, const char *b)
{
    run("cmp '%s' '%s'", a, b);
}
