// The vector fields of Unity's Visual Effect Graph: a size, then one or three floats for each
// voxel.
#include "container/file_layout.h"
#include "container/row_writer.h"
#include "container/table.h"
#include "volume/grids.h"

#include <string.h>

typedef struct {
    char signature[4]; // VF_F for floats, VF_V for vectors
    uint16_t size[3];
} vf_header;

static void encode_field(const vb_volume *volume, const uint8_t *rows, size_t size, uint8_t *stored)
{
    vb_grid_decode(vb_volume_field(volume), volume->format, rows, size / volume->format->bytes,
                   (void *)stored);
}

vb_sink *vb_vf_write(const vb_output *output, vb_file *file, vb_file ***files, vb_error *error)
{
    (void)files;
    const uint32_t *size = output->volume.size.axis;
    unsigned floats = vb_grid_floats(vb_volume_field(&output->volume));
    vf_header header = {{'V', 'F', '_', floats == 1 ? 'F' : 'V'},
                        {(uint16_t)size[0], (uint16_t)size[1], (uint16_t)size[2]}};
    bool is_stored_as_is = output->volume.format == vb_format_for(1, VB_FLOAT);
    vb_row_writer_plan plan = {.encode = is_stored_as_is ? NULL : encode_field,
                               .volume = output->volume};
    vb_text_append(&plan.header, (const char *)&header, sizeof header);
    return vb_row_writer_open_encoded(&plan, floats * (unsigned)sizeof(float), file, error);
}

bool vb_vf_recognise(const uint8_t *start, size_t size)
{
    return size >= 4 && (memcmp(start, "VF_F", 4) == 0 || memcmp(start, "VF_V", 4) == 0);
}

static bool parse(vb_file_layout *stored, vb_error *error)
{
    vf_header header;
    if (!vb_file_read(stored->file, 0, &header, sizeof header, error))
        return false;
    bool has_vectors = header.signature[3] == 'V';
    stored->encoding = vb_pixel_format_rgba(VB_F32, has_vectors ? 3 : 1);
    stored->volume.vectors.count = has_vectors ? 3 : 0;
    if (!vb_file_layout_set_size(
            stored, (uint64_t[]){header.size[0], header.size[1], header.size[2]}, 1, error))
        return false;
    vb_place_levels(&stored->volume, sizeof header, 0, 0, stored->levels);
    return true;
}

vb_source *vb_vf_read(vb_file *file, const vb_layout *layout, vb_error *error)
{
    (void)layout;
    vb_file_layout stored = {.file = file};
    return vb_file_layout_open(&stored, parse(&stored, error), error);
}
