// Reading: what is the same for all containers.
#include "base/memory.h"
#include "container/slices.h"
#include "container/table.h"
#include "container/unsupported.h"

#include <stdlib.h>

bool vb_looks_like_volume(const void *start, size_t size)
{
    return vb_container_for_start(start, size) || vb_unsupported_file_for(start, size);
}

// The contents decide, since files get renamed and piped. But raw voxels may look like anything, so
// a file that was described as raw, and is as long as that, is taken as raw.
static const vb_container *recognise(vb_file *file, const vb_layout *layout, vb_error *error)
{
    const vb_container *named = vb_container_for_path(vb_file_path(file));
    bool may_be_raw = !named || named == VB_RAW_CONTAINER;
    if (layout->offset || (may_be_raw && !layout->columns && vb_raw_fits(file, layout)))
        return VB_RAW_CONTAINER;
    char start[VB_SIGNATURE_BYTES];
    size_t size = VB_MIN(sizeof start, vb_file_size(file));
    if (!vb_file_read(file, 0, start, size, error))
        return NULL;
    const vb_container *kind = vb_container_for_start(start, size);
    if (kind)
        return kind;
    const vb_unsupported_file *other = vb_unsupported_file_for(start, size);
    if (other) {
        vb_read_fail(file, error, "it is %s, which volbake does not read; %s", other->title,
                     other->advice);
        return NULL;
    }
    if (may_be_raw)
        return VB_RAW_CONTAINER;
    vb_read_fail(file, error, "it %s, so it is no %s file",
                 vb_file_size(file) ? "does not start with the signature" : "is empty",
                 named->title);
    return NULL;
}

static bool layout_applies(const vb_container *kind, const vb_layout *layout,
                           const vb_volume *volume, const char *path, vb_error *error)
{
    const char *wrong = NULL;
    if (layout->size.axis[0] && !vb_size_equal(layout->size, volume->size))
        wrong = "size";
    else if (layout->format && layout->format != volume->format &&
             (layout->format->channels != 3 ||
              vb_format_for(4, layout->format->component) != volume->format))
        wrong = "format";
    else if (layout->columns && !(kind->flags & VB_TAKES_COLUMNS))
        wrong = "number of columns";
    else if ((layout->row_align || layout->slice_align) && !(kind->flags & VB_TAKES_ALIGN))
        wrong = "alignment";
    return !wrong || vb_fail(error, VB_BAD_INPUT,
                             "the %s given for %s does not apply: it is a %s file of %ux%ux%u %s",
                             wrong, path, kind->title, volume->size.axis[0], volume->size.axis[1],
                             volume->size.axis[2], volume->format->name);
}

// Wraps every reader: owns the file, and checks the rows that are asked for.
typedef struct {
    vb_source source;
    vb_source *reader;
    vb_file *file;
} file_source;

static bool file_source_read(vb_source *source, unsigned level, uint64_t first, uint64_t count,
                             void *rows, vb_error *error)
{
    file_source *self = (file_source *)source;
    uint64_t total = level < source->volume.levels ? vb_row_count(&source->volume, level) : 0;
    if (first > total || count > total - first)
        return vb_read_fail(self->file, error, "level %u has only %" PRIu64 " rows", level, total);
    return count == 0 || self->reader->read(self->reader, level, first, count, rows, error);
}

static void file_source_destroy(vb_source *source)
{
    file_source *self = (file_source *)source;
    vb_source_destroy(self->reader);
    vb_file_close(self->file);
    free(self);
}

vb_source *vb_source_open_file(vb_file *file, const vb_layout *layout, vb_error *error)
{
    static const vb_layout nothing_given;
    layout = layout ? layout : &nothing_given;
    file_source *self = file ? vb_allocate(1, sizeof *self, error) : NULL;
    if (!self) {
        vb_file_close(file);
        return NULL;
    }
    self->file = file;
    const vb_container *kind = recognise(file, layout, error);
    self->reader = kind ? kind->read(file, layout, error) : NULL;
    if (!self->reader ||
        !layout_applies(kind, layout, &self->reader->volume, vb_file_path(file), error)) {
        file_source_destroy(&self->source);
        return NULL;
    }
    self->source = *self->reader;
    self->source.read = file_source_read;
    self->source.destroy = file_source_destroy;
    return &self->source;
}

vb_source *vb_source_open(const char *path, const vb_layout *layout, vb_error *error)
{
    if (vb_names_slices(path))
        return vb_slices_read(path, layout, error);
    return vb_source_open_file(vb_file_open(path, error), layout, error);
}
