// Voxels and nothing else. The levels follow each other, largest first.
#include "base/memory.h"
#include "container/file_layout.h"
#include "container/row_writer.h"
#include "container/table.h"

#include <stdio.h>

enum { LIKELY_HEADER_BYTES = 4096 };

// Far above any device's need, and low enough that no size overflows.
#define MAX_ALIGN (1U << 30)

static bool check_alignment(uint32_t row_align, uint32_t slice_align, vb_error *error)
{
    return (row_align <= MAX_ALIGN && slice_align <= MAX_ALIGN) ||
           vb_fail(error, VB_BAD_INPUT, "an alignment can be at most %u bytes", MAX_ALIGN);
}

bool vb_raw_check(const vb_output *output, vb_error *error)
{
    return check_alignment(output->row_align, output->slice_align, error);
}

vb_sink *vb_raw_write(const vb_output *output, vb_file *file, vb_file ***files, vb_error *error)
{
    (void)files;
    vb_row_writer_plan plan = {.level_count = output->volume.levels};
    vb_place_levels(&output->volume, 0, output->row_align, output->slice_align, plan.levels);
    return vb_row_writer_open(&plan, file, error);
}

// The file's length tells how many levels it has. One that fits no count is described wrongly,
// and reading it anyway would give sheared voxels.
static bool count_levels(vb_file_layout *stored, const vb_layout *layout, vb_error *error)
{
    uint64_t size = vb_file_size(stored->file);
    vb_volume *volume = &stored->volume;
    volume->levels = vb_full_level_count(volume->size);
    vb_place_levels(volume, VB_MIN(layout->offset, size), layout->row_align, layout->slice_align,
                    stored->levels);
    for (unsigned level = 0; level < volume->levels; level++) {
        const vb_placement *placed = &stored->levels[level];
        uint64_t last_row = vb_placement_row(placed, placed->rows * placed->slices - 1);
        // Some programs leave out the padding at the very end.
        if (size == placed->offset + vb_placement_bytes(placed) ||
            size == last_row + placed->row_pitch || size == last_row + placed->row_bytes) {
            volume->levels = level + 1;
            return true;
        }
    }
    uint64_t needed = vb_placement_bytes(&stored->levels[0]);
    char advice[96] = "check the size, format and alignment that were given for it";
    if (layout->offset)
        snprintf(advice, sizeof advice, "check the size, the format and the offset of %" PRIu64,
                 layout->offset);
    else if (size > needed && size - needed <= LIKELY_HEADER_BYTES)
        snprintf(advice, sizeof advice, "if the rest is a header, give --input-offset %" PRIu64,
                 size - needed);
    return vb_read_fail(stored->file, error,
                        "it has %" PRIu64 " bytes, but %ux%ux%u %s takes %" PRIu64 "; %s", size,
                        volume->size.axis[0], volume->size.axis[1], volume->size.axis[2],
                        layout->format->name, needed, advice);
}

static bool describe(vb_file_layout *stored, const vb_layout *layout, vb_error *error)
{
    const uint32_t *size = layout->size.axis;
    stored->encoding = vb_pixel_format_of(layout->format);
    return check_alignment(layout->row_align, layout->slice_align, error) &&
           vb_file_layout_set_size(stored, (uint64_t[]){size[0], size[1], size[2]}, 1, error) &&
           count_levels(stored, layout, error);
}

bool vb_raw_fits(vb_file *file, const vb_layout *layout)
{
    return layout->format && describe(&(vb_file_layout){.file = file}, layout, &(vb_error){0});
}

vb_source *vb_raw_read(vb_file *file, const vb_layout *layout, vb_error *error)
{
    if (!layout->format || !layout->size.axis[0]) {
        vb_fail(error, VB_BAD_INPUT,
                "%s has no header that volbake knows. For a raw file, give --input-size and "
                "--input-format (in a preset, the input's size and format)",
                vb_file_path(file));
        return NULL;
    }
    vb_file_layout stored = {.file = file};
    return vb_file_layout_open(&stored, describe(&stored, layout, error), error);
}
