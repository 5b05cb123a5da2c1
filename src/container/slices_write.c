// Writes each slice as an output of its own.
#include "base/memory.h"
#include "container/slices.h"

#include <stb_ds.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    vb_sink sink;
    vb_output output; // with copies of its path and recipe
    char *path;
    char *recipe;
    vb_file ***files;
    vb_sink *slice;              // NULL between two slices
    size_t first_file, end_file; // of that slice in `files`, which other outputs also add to
    uint64_t rows_written;
} slices_sink;

vb_output vb_slice_output(const vb_output *output, const char *path, uint32_t z)
{
    vb_output slice = *output;
    slice.path = path;
    slice.recipe = z == 0 ? output->recipe : NULL;
    slice.slice_count = output->volume.size.axis[2];
    slice.volume.size.axis[2] = 1;
    slice.volume.flipbook = false;
    vb_space *space = &slice.volume.space;
    for (unsigned i = 0; i < 3; i++)
        space->origin[i] += z * space->directions[2][i];
    return slice;
}

bool vb_slices_check(const vb_output *output, vb_error *error)
{
    const char *first = strstr(output->path, VB_SLICE_PLACEHOLDER);
    if (first < vb_path_base_name(output->path) || vb_is_slice_pattern(first + 1))
        return vb_fail(error, VB_BAD_INPUT,
                       "cannot write %s: " VB_SLICE_PLACEHOLDER
                       " can stand once, in the file's name",
                       output->path);
    if (output->volume.levels > 1 || output->columns)
        return vb_fail(error, VB_BAD_INPUT, "cannot write %s: numbered slices have no %s",
                       output->path, output->columns ? "columns" : "mips; use --no-mips");
    char *path = vb_name_with_number(output->path, VB_SLICE_PLACEHOLDER, 0);
    vb_output slice = vb_slice_output(output, path, 0);
    bool ok = vb_output_check(&slice, error);
    free(path);
    return ok;
}

static bool open_slice(slices_sink *self, vb_error *error)
{
    uint32_t z = (uint32_t)(self->rows_written / vb_rows_per_slice(&self->output.volume, 0));
    char *path = vb_name_with_number(self->path, VB_SLICE_PLACEHOLDER, z);
    vb_output slice = vb_slice_output(&self->output, path, z);
    self->first_file = arrlenu(*self->files);
    self->slice = vb_output_open(&slice, self->files, error);
    self->end_file = arrlenu(*self->files);
    free(path);
    return self->slice != NULL;
}

static bool close_slice(slices_sink *self, vb_error *error)
{
    bool ok = self->slice->finish(self->slice, error);
    vb_sink_destroy(self->slice);
    self->slice = NULL;
    for (size_t i = self->first_file; ok && i < self->end_file; i++)
        ok = vb_file_set_aside((*self->files)[i], error);
    return ok;
}

static bool slices_write(vb_sink *sink, unsigned level, const void *rows, uint64_t count,
                         vb_error *error)
{
    slices_sink *self = (slices_sink *)sink;
    uint64_t height = vb_rows_per_slice(&self->output.volume, 0);
    uint64_t row_bytes = vb_row_bytes(&self->output.volume, 0);
    for (uint64_t done = 0, taken; done < count; done += taken) {
        taken = VB_MIN(count - done, height - self->rows_written % height);
        if ((!self->slice && !open_slice(self, error)) ||
            !self->slice->write(self->slice, level, (const uint8_t *)rows + done * row_bytes, taken,
                                error))
            return false;
        self->rows_written += taken;
        if (self->rows_written % height == 0 && !close_slice(self, error))
            return false;
    }
    return true;
}

static bool slices_finish(vb_sink *sink, vb_error *error)
{
    (void)sink, (void)error;
    return true; // the last row ended the last file
}

static void slices_destroy(vb_sink *sink)
{
    slices_sink *self = (slices_sink *)sink;
    vb_sink_destroy(self->slice);
    free(self->path);
    free(self->recipe);
    free(self);
}

vb_sink *vb_slices_write(const vb_output *output, vb_file ***files, vb_error *error)
{
    slices_sink *self = vb_allocate(1, sizeof *self, error);
    if (!self)
        return NULL;
    *self = (slices_sink){{slices_write, slices_finish, slices_destroy}, *output, .files = files};
    self->output.path = self->path = vb_string_printf("%s", output->path);
    self->output.recipe = self->recipe =
        output->recipe ? vb_string_printf("%s", output->recipe) : NULL;
    char *folder = vb_path_beside(output->path, ".");
    // With the first slice open, a folder that cannot be written to shows before the work.
    bool ok = vb_folder_create(folder, error) && open_slice(self, error);
    free(folder);
    if (ok)
        return &self->sink;
    slices_destroy(&self->sink);
    return NULL;
}
