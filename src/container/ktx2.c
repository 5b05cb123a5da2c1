// The header and the reader of KTX 2, after Khronos's "KTX File Format Specification", version 2,
// and its "Data Format Specification" for the descriptor.
#include "container/ktx2.h"

#include "base/memory.h"
#include "container/ktx.h"
#include "container/row_writer.h"
#include "container/unsupported.h"

#include <string.h>

enum { SCHEME_NONE = 0, SCHEME_ZSTD = 2, SCHEME_ZLIB = 3 };
enum { TRANSFER_LINEAR = 1, TRANSFER_SRGB = 2, TRANSFER_OFFSET = 14 }; // in the descriptor

typedef struct {
    char signature[12];
    uint32_t format, type_size;
    vb_ktx_shape shape;
    uint32_t scheme, descriptor_offset, descriptor_size, pairs_offset, pairs_size;
    uint64_t global_offset, global_size;
} ktx2_header;
_Static_assert(sizeof(ktx2_header) == VB_KTX2_INDEX_OFFSET, "the header has no padding");

// Vulkan's numbers. Unsigned integers of 8 and 16 bits are read as UNORM.
// clang-format off
static const vb_pixel_format_code formats[] = {
    {9, VB_U8, "r"},       {16, VB_U8, "rg"},      {23, VB_U8, "rgb"},      {37, VB_U8, "rgba"},
    {70, VB_U16, "r"},     {77, VB_U16, "rg"},     {84, VB_U16, "rgb"},     {91, VB_U16, "rgba"},
    {76, VB_F16, "r"},     {83, VB_F16, "rg"},     {90, VB_F16, "rgb"},     {97, VB_F16, "rgba"},
    {100, VB_F32, "r"},    {103, VB_F32, "rg"},    {106, VB_F32, "rgb"},    {109, VB_F32, "rgba"},
    {139, VB_BC4, "r"},    {141, VB_BC5, "rg"},
    {13, VB_U8, "r"},      {20, VB_U8, "rg"},      {27, VB_U8, "rgb"},      {41, VB_U8, "rgba"},
    {74, VB_U16, "r"},     {81, VB_U16, "rg"},     {88, VB_U16, "rgb"},     {95, VB_U16, "rgba"},
    {30, VB_U8, "bgr"},    {44, VB_U8, "bgra"},
    {10, VB_SNORM8, "r"},  {17, VB_SNORM8, "rg"},  {24, VB_SNORM8, "rgb"},  {38, VB_SNORM8, "rgba"},
    {71, VB_SNORM16, "r"}, {78, VB_SNORM16, "rg"}, {85, VB_SNORM16, "rgb"}, {92, VB_SNORM16, "rgba"},
    {14, VB_I8, "r"},      {21, VB_I8, "rg"},      {28, VB_I8, "rgb"},      {42, VB_I8, "rgba"},
    {75, VB_I16, "r"},     {82, VB_I16, "rg"},     {89, VB_I16, "rgb"},     {96, VB_I16, "rgba"},
    {98, VB_U32, "r"},     {101, VB_U32, "rg"},    {104, VB_U32, "rgb"},    {107, VB_U32, "rgba"},
    {99, VB_I32, "r"},     {102, VB_I32, "rg"},    {105, VB_I32, "rgb"},    {108, VB_I32, "rgba"},
    {131, VB_BC1, "rgb"},  {133, VB_BC1, "rgba"},
    {135, VB_BC2, "rgba"}, {137, VB_BC3, "rgba"},
};
static const vb_pixel_format_code srgb_formats[] = {
    {15, VB_U8, "r"},      {22, VB_U8, "rg"},      {29, VB_U8, "rgb"},      {43, VB_U8, "rgba"},
    {36, VB_U8, "bgr"},    {50, VB_U8, "bgra"},
    {132, VB_BC1, "rgb"},  {134, VB_BC1, "rgba"},  {136, VB_BC2, "rgba"},   {138, VB_BC3, "rgba"},
};
// clang-format on

static void append_sample(const vb_volume *volume, uint32_t channel, vb_text *bytes)
{
    const vb_format *format = volume->format;
    enum { ALPHA = 15, STAYS_LINEAR = 0x10, SIGNED_FLOAT = 0xC0 };
    uint32_t bits = 8 * format->bytes / format->channels;
    uint32_t kind = channel == 3 ? ALPHA : channel;
    if (kind == ALPHA && volume->srgb)
        kind |= STAYS_LINEAR;
    uint32_t zero = 0;
    uint32_t one = bits < 32 ? (1U << bits) - 1 : UINT32_MAX;
    if (vb_component_is_float(format->component)) {
        kind |= SIGNED_FLOAT;
        zero = 0xBF800000; // the bounds of a float are -1.0 and 1.0
        one = 0x3F800000;
    }
    uint32_t sample[] = {channel * bits | (bits - 1) << 16 | kind << 24, 0, zero, one};
    vb_header_words(bytes, sample, VB_COUNT(sample));
}

static void append_descriptor(const vb_volume *volume, vb_text *bytes)
{
    enum { VERSION = 2, MODEL_RGBSDA = 1, MODEL_BC4 = 131, BT709 = 1, BLOCK_4X4 = 0x303 };
    const vb_format *format = volume->format;
    uint32_t transfer = volume->srgb ? TRANSFER_SRGB : TRANSFER_LINEAR;
    uint32_t block_size = 24 + 16 * format->channels;
    uint32_t model = format->compressed ? MODEL_BC4 + format->channels - 1 : MODEL_RGBSDA;
    uint32_t words[] = {4 + block_size,
                        0, // Khronos's basic descriptor
                        VERSION | block_size << 16,
                        model | BT709 << 8 | transfer << 16,
                        format->compressed ? BLOCK_4X4 : 0,
                        format->bytes,
                        0};
    vb_header_words(bytes, words, VB_COUNT(words));
    for (uint32_t channel = 0; channel < format->channels; channel++)
        append_sample(volume, channel, bytes);
}

void vb_ktx2_append_header(const vb_output *output, vb_text *bytes)
{
    static const char zeros[VB_KTX2_INDEX_OFFSET + VB_MAX_LEVELS * sizeof(vb_ktx2_level)];
    const vb_format *format = output->volume.format;
    // Where Vulkan has no sRGB format, the descriptor alone says so.
    uint32_t srgb = vb_pixel_format_code_of(srgb_formats, VB_COUNT(srgb_formats), format);
    uint32_t linear = vb_pixel_format_code_of(formats, VB_COUNT(formats), format);
    ktx2_header header = {.format = output->volume.srgb && srgb ? srgb : linear,
                          .type_size = vb_component_bytes(format->component),
                          .shape = vb_ktx_shape_of(&output->volume),
                          .scheme = output->zstd_level ? SCHEME_ZSTD : SCHEME_NONE};
    memcpy(header.signature, VB_KTX2_SIGNATURE, sizeof header.signature);
    vb_text_append(bytes, zeros, sizeof header + output->volume.levels * sizeof(vb_ktx2_level));

    header.descriptor_offset = (uint32_t)bytes->length;
    append_descriptor(&output->volume, bytes);
    header.pairs_offset = (uint32_t)bytes->length;
    header.descriptor_size = header.pairs_offset - header.descriptor_offset;

    // In the order of their keys. The writer has no version: a new release gives the same bytes.
    vb_ktx_add_pair(bytes, "KTXorientation", header.shape.depth ? "rdi" : "rd");
    vb_ktx_add_pair(bytes, "KTXwriter", "volbake");
    vb_ktx_add_metadata(bytes, output);
    header.pairs_size = (uint32_t)bytes->length - header.pairs_offset;
    memcpy(bytes->data, &header, sizeof header);
}

static bool read_pixel_format(vb_file_layout *stored, const ktx2_header *header, vb_error *error)
{
    if (header->format == 0)
        return vb_read_fail(stored->file, error,
                            "volbake does not read Basis Universal; run `ktx transcode` on it");
    bool srgb = vb_pixel_format_from_code(srgb_formats, VB_COUNT(srgb_formats), header->format,
                                          &stored->encoding);
    if (!srgb &&
        !vb_pixel_format_from_code(formats, VB_COUNT(formats), header->format, &stored->encoding))
        return vb_unsupported_format_fail(stored->file, VB_VULKAN, header->format, error);
    uint8_t transfer = TRANSFER_LINEAR;
    if (header->descriptor_size > TRANSFER_OFFSET &&
        !vb_file_read(stored->file, (uint64_t)header->descriptor_offset + TRANSFER_OFFSET,
                      &transfer, 1, error))
        return false;
    stored->volume.srgb = srgb || transfer == TRANSFER_SRGB;
    if (header->scheme != SCHEME_NONE && header->scheme != SCHEME_ZSTD &&
        header->scheme != SCHEME_ZLIB)
        return vb_read_fail(stored->file, error, "volbake does not read supercompression scheme %u",
                            header->scheme);
    return true;
}

static bool place_levels(vb_file_layout *stored, uint32_t scheme, vb_error *error)
{
    vb_ktx2_level index[VB_MAX_LEVELS];
    vb_extent packed[VB_MAX_LEVELS];
    unsigned count = stored->volume.levels;
    vb_compression compression = scheme == SCHEME_ZSTD ? VB_ZSTD : VB_DEFLATE;
    uint64_t file_size = vb_file_size(stored->file);
    if (!vb_file_read(stored->file, VB_KTX2_INDEX_OFFSET, index, count * sizeof *index, error))
        return false;
    for (unsigned level = 0; level < count; level++) {
        vb_ktx2_level entry = index[level];
        uint64_t size = vb_level_bytes(&stored->volume, level);
        if (entry.offset > file_size || entry.size > file_size - entry.offset)
            return vb_read_fail(stored->file, error,
                                "it is cut short: level %u lies beyond its %" PRIu64 " bytes",
                                level, file_size);
        if (entry.offset < VB_KTX2_INDEX_OFFSET + count * sizeof *index)
            return vb_read_fail(stored->file, error, "level %u lies inside its header", level);
        if (scheme ? entry.unpacked_size != size ||
                         !vb_compression_plausible(compression, entry.size, size)
                   : entry.size != size)
            return vb_read_fail(stored->file, error,
                                "level %u does not have the %" PRIu64 " bytes that its size needs",
                                level, size);
        stored->levels[level] =
            vb_place_level(&stored->volume, level, scheme ? 0 : entry.offset, 0, 0);
        stored->cache.streams[level].size = size;
        packed[level] = (vb_extent){entry.offset, entry.size};
    }
    if (scheme)
        stored->cache.decoder =
            vb_decompressor_create(stored->file, compression, packed, count, error);
    return !scheme || stored->cache.decoder;
}

vb_source *vb_ktx2_read(vb_file *file, const vb_layout *layout, vb_error *error)
{
    (void)layout;
    vb_file_layout stored = {.file = file};
    ktx2_header header;
    bool parsed =
        vb_file_read(file, 0, &header, sizeof header, error) &&
        read_pixel_format(&stored, &header, error) &&
        vb_ktx_describe(&stored, header.shape, error) &&
        vb_ktx_read_metadata(&stored, (vb_extent){header.pairs_offset, header.pairs_size}, error) &&
        place_levels(&stored, header.scheme, error);
    return vb_file_layout_open(&stored, parsed, error);
}
