// KTX 1, after Khronos's "KTX File Format Specification", version 1.
#include "base/memory.h"
#include "container/ktx.h"
#include "container/row_writer.h"
#include "container/table.h"
#include "container/unsupported.h"

#include <string.h>

enum { BYTE_ORDER_MARK = 0x04030201, ROW_ALIGN = 4 };

typedef struct {
    char signature[12];
    uint32_t byte_order, type, type_size, format, internal_format, base_format;
    vb_ktx_shape shape;
    uint32_t pairs_size;
} ktx1_header;

// OpenGL's numbers. An uncompressed pixel format is a pair: `types` gives its scalar, and `orders`
// its components.
static const vb_pixel_format_code types[] = {
    {0x1401, VB_U8, ""},     {0x1403, VB_U16, ""},     {0x140B, VB_F16, ""}, {0x1406, VB_F32, ""},
    {0x1400, VB_SNORM8, ""}, {0x1402, VB_SNORM16, ""}, {0x8D61, VB_F16, ""},
};
static const vb_pixel_format_code orders[] = {
    {0x1903, VB_U8, "r"},   {0x8227, VB_U8, "rg"},  {0x1908, VB_U8, "rgba"},
    {0x1907, VB_U8, "rgb"}, {0x80E0, VB_U8, "bgr"}, {0x80E1, VB_U8, "bgra"},
    {0x1909, VB_U8, "l"},   {0x190A, VB_U8, "la"},  {0x1906, VB_U8, "a"},
};
static const vb_pixel_format_code internal_formats[] = {
    {0x8229, VB_U8, "r"},     {0x822B, VB_U8, "rg"},    {0x8058, VB_U8, "rgba"},
    {0x822A, VB_U16, "r"},    {0x822C, VB_U16, "rg"},   {0x805B, VB_U16, "rgba"},
    {0x822D, VB_F16, "r"},    {0x822F, VB_F16, "rg"},   {0x881A, VB_F16, "rgba"},
    {0x822E, VB_F32, "r"},    {0x8230, VB_F32, "rg"},   {0x8814, VB_F32, "rgba"},
    {0x8DBB, VB_BC4, "r"},    {0x8DBD, VB_BC5, "rg"},   {0x83F0, VB_BC1, "rgb"},
    {0x83F1, VB_BC1, "rgba"}, {0x83F2, VB_BC2, "rgba"}, {0x83F3, VB_BC3, "rgba"},
};
static const vb_pixel_format_code srgb_formats[] = {
    {0x8C43, VB_U8, "rgba"},  {0x8C41, VB_U8, "rgb"},   {0x8FBD, VB_U8, "r"},
    {0x8FBE, VB_U8, "rg"},    {0x8C47, VB_U8, "l"},     {0x8C45, VB_U8, "la"},
    {0x8C4C, VB_BC1, "rgb"},  {0x8C4D, VB_BC1, "rgba"}, {0x8C4E, VB_BC2, "rgba"},
    {0x8C4F, VB_BC3, "rgba"},
};

bool vb_ktx1_check(const vb_output *output, vb_error *error)
{
    vb_placement top = vb_place_level(&output->volume, 0, 0, ROW_ALIGN, 0);
    return vb_placement_bytes(&top) <= UINT32_MAX ||
           vb_fail(error, VB_BAD_INPUT,
                   "cannot write %s: a level of KTX 1 must stay under 4 GiB, and this one has "
                   "%" PRIu64 " MiB; use .ktx2",
                   output->path, vb_placement_bytes(&top) / VB_MIB);
}

static void append_header(const vb_output *output, vb_text *bytes)
{
    const vb_format *format = output->volume.format;
    vb_text pairs = {0};
    vb_ktx_add_pair(&pairs, "KTXorientation",
                    output->volume.size.axis[2] > 1 ? "S=r,T=d,R=i" : "S=r,T=d");
    vb_ktx_add_metadata(&pairs, output);
    uint32_t order = vb_pixel_format_code_of(orders, VB_COUNT(orders),
                                             vb_format_for(format->channels, VB_UNORM8));
    ktx1_header header = {
        .byte_order = BYTE_ORDER_MARK,
        .type = types[format->component].code,
        .type_size = vb_component_bytes(format->component),
        .format = order,
        .internal_format =
            vb_pixel_format_code_of(internal_formats, VB_COUNT(internal_formats), format),
        .base_format = order,
        .shape = vb_ktx_shape_of(&output->volume),
        .pairs_size = (uint32_t)pairs.length,
    };
    // Core OpenGL has sRGB only for colour in 8 bits.
    if (output->volume.srgb && format == vb_format_for(4, VB_UNORM8))
        header.internal_format =
            vb_pixel_format_code_of(srgb_formats, VB_COUNT(srgb_formats), format);
    memcpy(header.signature, VB_KTX1_SIGNATURE, sizeof header.signature);
    vb_text_append(bytes, (const char *)&header, sizeof header);
    vb_text_append(bytes, pairs.data, pairs.length);
    vb_text_free(&pairs);
}

vb_sink *vb_ktx1_write(const vb_output *output, vb_file *file, vb_file ***files, vb_error *error)
{
    (void)files;
    vb_row_writer_plan plan = {.level_count = output->volume.levels};
    append_header(output, &plan.header);
    uint64_t offset = plan.header.length;
    for (unsigned level = 0; level < plan.level_count; level++) {
        uint32_t size;
        plan.levels[level] =
            vb_place_level(&output->volume, level, offset + sizeof size, ROW_ALIGN, 0);
        size = (uint32_t)vb_placement_bytes(&plan.levels[level]);
        memcpy(plan.prefixes[level].bytes, &size, sizeof size);
        plan.prefixes[level].length = sizeof size;
        offset += sizeof size + size;
    }
    return vb_row_writer_open(&plan, file, error);
}

static bool read_header(vb_file_layout *stored, ktx1_header *header, vb_error *error)
{
    uint32_t words[sizeof *header / sizeof(uint32_t)];
    if (!vb_file_read(stored->file, 0, words, sizeof words, error))
        return false;
    stored->encoding.big_endian = words[3] != BYTE_ORDER_MARK;
    for (size_t i = 0; stored->encoding.big_endian && i < VB_COUNT(words); i++)
        words[i] = __builtin_bswap32(words[i]);
    memcpy(header, words, sizeof words);
    return header->byte_order == BYTE_ORDER_MARK ||
           vb_read_fail(stored->file, error, "its byte order mark is damaged");
}

static bool read_pixel_format(vb_file_layout *stored, const ktx1_header *header, vb_error *error)
{
    uint32_t internal = header->internal_format;
    stored->volume.srgb = vb_pixel_format_from_code(srgb_formats, VB_COUNT(srgb_formats), internal,
                                                    &stored->encoding);
    bool is_compressed = header->type == 0;
    if (is_compressed && (stored->volume.srgb ||
                          vb_pixel_format_from_code(internal_formats, VB_COUNT(internal_formats),
                                                    internal, &stored->encoding)))
        return true;
    vb_pixel_format type;
    if (vb_pixel_format_from_code(types, VB_COUNT(types), header->type, &type) &&
        vb_pixel_format_from_code(orders, VB_COUNT(orders), header->format, &stored->encoding)) {
        stored->encoding.scalar = type.scalar;
        return true;
    }
    // Where the internal format is one that we know, the type is what we do not.
    if (vb_pixel_format_from_code(internal_formats, VB_COUNT(internal_formats), internal, &type))
        return vb_read_fail(stored->file, error,
                            "volbake does not read OpenGL format 0x%04X with type 0x%04X",
                            header->format, header->type);
    return vb_unsupported_format_fail(stored->file, VB_OPENGL, internal, error);
}

static bool place_levels(vb_file_layout *stored, uint64_t offset, vb_error *error)
{
    for (unsigned level = 0; level < stored->volume.levels; level++) {
        uint32_t size;
        if (!vb_file_read(stored->file, offset, &size, sizeof size, error))
            return false;
        size = stored->encoding.big_endian ? __builtin_bswap32(size) : size;
        offset += sizeof size;
        // Some writers do not pad their rows. The level's size tells.
        bool padded = size != vb_level_bytes(&stored->volume, level);
        stored->levels[level] =
            vb_place_level(&stored->volume, level, offset, padded ? ROW_ALIGN : 0, 0);
        if (size != vb_placement_bytes(&stored->levels[level]))
            return vb_read_fail(stored->file, error,
                                "level %u claims %u bytes, but its size needs %" PRIu64, level,
                                size, vb_placement_bytes(&stored->levels[level]));
        offset += vb_round_up(size, 4);
    }
    return true;
}

vb_source *vb_ktx1_read(vb_file *file, const vb_layout *layout, vb_error *error)
{
    (void)layout;
    vb_file_layout stored = {.file = file};
    ktx1_header header;
    bool parsed =
        read_header(&stored, &header, error) && read_pixel_format(&stored, &header, error) &&
        vb_ktx_describe(&stored, header.shape, error) &&
        vb_ktx_read_metadata(&stored, (vb_extent){sizeof header, header.pairs_size}, error) &&
        place_levels(&stored, sizeof header + header.pairs_size, error);
    return vb_file_layout_open(&stored, parsed, error);
}
