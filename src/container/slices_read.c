// Reads numbered files as the slices of a volume, with one of them open at a time.
#include "base/memory.h"
#include "container/slices.h"

#include <stb_ds.h>
#include <stdlib.h>

typedef struct {
    vb_source source; // its data_files are the slices
    vb_layout layout; // of one slice
    char *recipe;
    vb_source *slice;
    uint64_t z; // of `slice`
} slices_source;

static bool open_slice(slices_source *self, uint64_t z, vb_error *error)
{
    if (self->slice && self->z == z)
        return true;
    vb_source_destroy(self->slice);
    const char *path = self->source.data_files[z];
    vb_source *slice = self->slice =
        vb_source_open_file(vb_file_open(path, error), &self->layout, error);
    self->z = z;
    if (!slice)
        return false;
    const uint32_t *size = slice->volume.size.axis;
    const vb_volume *first = self->source.volume.format ? &self->source.volume : &slice->volume;
    if (size[2] > 1)
        vb_fail(error, VB_FAILED, "cannot read %s as a slice: it is a volume of depth %u", path,
                size[2]);
    else if (size[0] != first->size.axis[0] || size[1] != first->size.axis[1] ||
             slice->volume.format != first->format)
        vb_fail(error, VB_FAILED,
                "cannot read %s: it is %ux%u %s, but the first slice, %s, is %ux%u %s", path,
                size[0], size[1], slice->volume.format->name, self->source.data_files[0],
                first->size.axis[0], first->size.axis[1], first->format->name);
    else
        return true;
    vb_source_destroy(slice);
    self->slice = NULL;
    return false;
}

static bool slices_read(vb_source *source, unsigned level, uint64_t first, uint64_t count,
                        void *rows, vb_error *error)
{
    slices_source *self = (slices_source *)source;
    uint64_t total = level == 0 ? vb_row_count(&source->volume, 0) : 0;
    if (first > total || count > total - first)
        return vb_fail(error, VB_FAILED, "the slices have no such rows");
    uint64_t height = vb_rows_per_slice(&source->volume, 0);
    uint64_t row_bytes = vb_row_bytes(&source->volume, 0);
    for (uint64_t row = first, taken; row < first + count; row += taken) {
        taken = VB_MIN(first + count - row, height - row % height);
        if (!open_slice(self, row / height, error) ||
            !self->slice->read(self->slice, 0, row % height, taken,
                               (uint8_t *)rows + (row - first) * row_bytes, error))
            return false;
    }
    return true;
}

static void slices_destroy(vb_source *source)
{
    slices_source *self = (slices_source *)source;
    vb_source_destroy(self->slice);
    vb_strings_free(source->data_files);
    free(self->recipe);
    free(self);
}

// A depth that the user gives picks the first slices. One that the first file states must be met:
// otherwise slices were lost, or are left from a deeper volume.
static bool settle_depth(slices_source *self, const char *path, uint32_t given, vb_error *error)
{
    char **files = self->source.data_files;
    size_t count = arrlenu(files);
    size_t depth = given ? given : self->slice->slice_count;
    if (depth > count)
        return vb_fail(error, VB_FAILED,
                       "cannot read %s: slices are missing: the volume has %zu, but there are only "
                       "the %zu from %s to %s",
                       path, depth, count, files[0], files[count - 1]);
    if (!given && depth && depth < count)
        return vb_fail(error, VB_FAILED,
                       "cannot read %s: the volume has %zu slices, so those from %s on are of "
                       "another; delete them, or give the size with --input-size",
                       path, depth, files[depth]);
    while (given && arrlenu(files) > given)
        free(arrpop(files));
    self->source.volume.size.axis[2] = (uint32_t)arrlenu(files);
    return true;
}

vb_source *vb_slices_read(const char *path, const vb_layout *layout, vb_error *error)
{
    slices_source *self = vb_allocate(1, sizeof *self, error);
    if (!self)
        return NULL;
    self->layout = layout ? *layout : (vb_layout){0};
    uint32_t *depth = &self->layout.size.axis[2];
    uint32_t given = *depth > 1 ? *depth : 0;
    *depth = VB_MIN(*depth, 1);
    self->source = (vb_source){.read = slices_read,
                               .destroy = slices_destroy,
                               .data_files = vb_slices_list(path, given, error)};
    bool ok = self->source.data_files && open_slice(self, 0, error);
    if (ok) {
        self->source.volume = self->slice->volume;
        self->source.volume.levels = 1;
        if (self->slice->recipe)
            self->source.recipe = self->recipe = vb_string_printf("%s", self->slice->recipe);
        ok = settle_depth(self, path, given, error);
    }
    // A slice that does not fit shows now, and not in the middle of the work.
    for (size_t z = 1; ok && z < arrlenu(self->source.data_files); z++)
        ok = open_slice(self, z, error);
    if (ok)
        return &self->source;
    slices_destroy(&self->source);
    return NULL;
}
