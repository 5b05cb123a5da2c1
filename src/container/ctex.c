// The textures that Godot 4's importer makes, .ctex and .ctex3d, which load with no import step.
#include "container/ctex.h"

#include "base/memory.h"
#include "container/atlas.h"
#include "container/row_writer.h"
#include "container/table.h"

#include <string.h>

enum { VERSION = 1, MODE_3D = 3, HAS_MIPS = 1 << 23, STORED_AS_IS = 0 };

typedef struct {
    char signature[4];
    uint32_t version, width, height, flags, mip_limit, reserved[3];
} ctex_header;

typedef struct {
    char signature[4];
    uint32_t version, depth, mode, flags, mip_limit, mip_slices, reserved[2];
} ctex3d_header;

// Precedes an image with its mips in a .ctex, and each slice of each level in a .ctex3d.
typedef struct {
    uint32_t storage;
    uint16_t width, height;
    uint32_t mips, format;
} image_record;

// The values of Image.Format.
// clang-format off
static const vb_pixel_format_code formats[] = {
    {2, VB_U8, "r"},   {3, VB_U8, "rg"},   {4, VB_U8, "rgb"},   {5, VB_U8, "rgba"},
    {39, VB_U16, "r"}, {40, VB_U16, "rg"}, {41, VB_U16, "rgb"}, {42, VB_U16, "rgba"},
    {12, VB_F16, "r"}, {13, VB_F16, "rg"}, {14, VB_F16, "rgb"}, {15, VB_F16, "rgba"},
    {8, VB_F32, "r"},  {9, VB_F32, "rg"},  {10, VB_F32, "rgb"}, {11, VB_F32, "rgba"},
    {20, VB_BC4, "r"}, {21, VB_BC5, "rg"}, {0, VB_U8, "l"},     {1, VB_U8, "la"},
};
// clang-format on

// Godot counts a volume's levels from its width and height alone, and then finds slices missing.
static unsigned levels_of_slice(vb_size size)
{
    return vb_full_level_count((vb_size){{size.axis[0], size.axis[1], 1}});
}

bool vb_godot_takes_mips(vb_size size)
{
    return vb_full_level_count(size) == levels_of_slice(size);
}

bool vb_godot_check_mips(vb_size size, vb_error *error)
{
    return vb_godot_takes_mips(size) ||
           vb_fail(
               error, VB_BAD_INPUT,
               "Godot takes mips only if floor(log2(depth)) <= floor(log2(max(width, height))), "
               "so %ux%u allows a depth of %u, not %u; use --no-mips, or put the long axis "
               "first with --axes zyx",
               size.axis[0], size.axis[1], (1U << levels_of_slice(size)) - 1, size.axis[2]);
}

bool vb_ctex3d_check(const vb_output *output, vb_error *error)
{
    const vb_volume *volume = &output->volume;
    if (volume->levels == 1)
        return true;
    if (volume->levels < vb_full_level_count(volume->size))
        return vb_fail(error, VB_BAD_INPUT,
                       "cannot write %s: Godot takes all mips or none; use --mips or --no-mips",
                       output->path);
    return vb_godot_check_mips(volume->size, error);
}

bool vb_ctex_check(const vb_output *output, vb_error *error)
{
    const vb_volume *volume = &output->volume;
    if (volume->size.axis[2] == 1)
        return vb_ctex3d_check(output, error);
    if (!volume->flipbook)
        return vb_fail(error, VB_BAD_INPUT, "cannot write %s: a .ctex is a 2D texture; use .ctex3d",
                       output->path);
    if (volume->levels > 1 || volume->format->compressed)
        return vb_fail(error, VB_BAD_INPUT,
                       "cannot write %s: a flipbook in a .ctex has no mips and no BC; use .ctex3d",
                       output->path);
    return vb_atlas_check(output, error);
}

static image_record record_of(const vb_volume *volume, unsigned level, uint32_t mips)
{
    vb_size size = vb_level_size(volume->size, level);
    return (image_record){STORED_AS_IS, (uint16_t)size.axis[0], (uint16_t)size.axis[1], mips,
                          vb_pixel_format_code_of(formats, VB_COUNT(formats), volume->format)};
}

static vb_sink *begin_ctex(const vb_volume *image, char *const texts[VB_ATLAS_TEXTS], vb_file *file,
                           vb_error *error)
{
    (void)texts;
    ctex_header header = {.version = VERSION,
                          .width = image->size.axis[0],
                          .height = image->size.axis[1],
                          .flags = image->levels > 1 ? HAS_MIPS : 0,
                          .mip_limit = UINT32_MAX};
    memcpy(header.signature, VB_CTEX_SIGNATURE, sizeof header.signature);
    image_record record = record_of(image, 0, image->levels - 1);
    vb_text bytes = {0};
    vb_text_append(&bytes, (const char *)&header, sizeof header);
    vb_text_append(&bytes, (const char *)&record, sizeof record);
    return vb_row_writer_open_packed(&bytes, image, file, error);
}

vb_sink *vb_ctex_write(const vb_output *output, vb_file *file, vb_file ***files, vb_error *error)
{
    (void)files;
    return vb_atlas_write(output, begin_ctex, file, error);
}

// Returns the number of slices in the levels after the first.
static uint32_t place_slices(const vb_volume *volume, vb_placement levels[VB_MAX_LEVELS])
{
    uint64_t offset = sizeof(ctex3d_header) + sizeof(image_record);
    uint64_t slices = 0;
    for (unsigned level = 0; level < volume->levels; level++) {
        levels[level] = vb_place_level(volume, level, offset, 0, 0);
        levels[level].slice_stride += sizeof(image_record);
        offset += vb_placement_bytes(&levels[level]);
        slices += levels[level].slices;
    }
    return (uint32_t)slices - volume->size.axis[2];
}

vb_sink *vb_ctex3d_write(const vb_output *output, vb_file *file, vb_file ***files, vb_error *error)
{
    (void)files;
    const vb_volume *volume = &output->volume;
    vb_row_writer_plan plan = {.level_count = volume->levels, .prefixes_each_slice = true};
    ctex3d_header header = {.version = VERSION,
                            .depth = volume->size.axis[2],
                            .mode = MODE_3D,
                            .mip_slices = place_slices(volume, plan.levels)};
    memcpy(header.signature, VB_CTEX3D_SIGNATURE, sizeof header.signature);
    vb_text_append(&plan.header, (const char *)&header, sizeof header);
    for (unsigned level = 0; level < volume->levels; level++) {
        image_record record = record_of(volume, level, 0);
        memcpy(plan.prefixes[level].bytes, &record, sizeof record);
        plan.prefixes[level].length = sizeof record;
    }
    return vb_row_writer_open(&plan, file, error);
}

// Both headers are as long, and have the version in the same place.
static bool read_start(vb_file_layout *stored, ctex3d_header *header, image_record *record,
                       vb_error *error)
{
    if (!vb_file_read(stored->file, 0, header, sizeof *header, error) ||
        !vb_file_read(stored->file, sizeof *header, record, sizeof *record, error))
        return false;
    if (header->version != VERSION)
        return vb_read_fail(stored->file, error,
                            "volbake does not read version %u of Godot's textures",
                            header->version);
    return (record->storage == STORED_AS_IS &&
            vb_pixel_format_from_code(formats, VB_COUNT(formats), record->format,
                                      &stored->encoding)) ||
           vb_read_fail(stored->file, error,
                        "it is compressed or packed; read the image that it was imported from, or "
                        "set its Compress Mode to VRAM Uncompressed");
}

static bool parse_ctex(vb_file_layout *stored, const vb_layout *layout, vb_error *error)
{
    ctex3d_header header;
    image_record record;
    if (!read_start(stored, &header, &record, error))
        return false;
    uint64_t start = sizeof header + sizeof record;
    if ((layout->size.axis[2] > 1 || layout->columns) && stored->encoding.scalar < VB_BC1) {
        bool ok = vb_atlas_describe(stored, record.width, record.height, NULL, layout, error);
        stored->levels[0].offset = start;
        return ok;
    }
    if (!vb_file_layout_set_size(stored, (uint64_t[]){record.width, record.height, 1},
                                 (uint64_t)record.mips + 1, error))
        return false;
    vb_place_levels(&stored->volume, start, 0, 0, stored->levels);
    return true;
}

vb_source *vb_ctex_read(vb_file *file, const vb_layout *layout, vb_error *error)
{
    vb_file_layout stored = {.file = file};
    return vb_file_layout_open(&stored, parse_ctex(&stored, layout, error), error);
}

// Whether the level starts with the record that it should have.
static bool has_record(vb_file_layout *stored, unsigned level, image_record first)
{
    image_record record;
    vb_size size = vb_level_size(stored->volume.size, level);
    return vb_file_read(stored->file, stored->levels[level].offset - sizeof record, &record,
                        sizeof record, &(vb_error){0}) &&
           record.storage == first.storage && record.format == first.format &&
           record.width == size.axis[0] && record.height == size.axis[1];
}

static bool parse_ctex3d(vb_file_layout *stored, vb_error *error)
{
    ctex3d_header header;
    image_record record;
    if (!read_start(stored, &header, &record, error) ||
        !vb_file_layout_set_size(stored, (uint64_t[]){record.width, record.height, header.depth}, 1,
                                 error))
        return false;
    if (header.mode != MODE_3D || record.mips)
        return vb_read_fail(stored->file, error, "it is an array or a cube map, not a Texture3D");
    if (header.mip_slices)
        stored->volume.levels = vb_full_level_count(stored->volume.size);
    bool ok = place_slices(&stored->volume, stored->levels) == header.mip_slices;
    for (unsigned level = 1; ok && level < stored->volume.levels; level++)
        ok = has_record(stored, level, record);
    return ok ||
           vb_read_fail(stored->file, error, "it is cut short, or its mips do not fit its size");
}

vb_source *vb_ctex3d_read(vb_file *file, const vb_layout *layout, vb_error *error)
{
    (void)layout;
    vb_file_layout stored = {.file = file};
    return vb_file_layout_open(&stored, parse_ctex3d(&stored, error), error);
}
