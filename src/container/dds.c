// DirectDraw Surface, after Microsoft's "Programming Guide for DDS". Writes the DX10 header, and
// reads the older ones too.
#include "base/memory.h"
#include "container/file_layout.h"
#include "container/row_writer.h"
#include "container/table.h"
#include "container/unsupported.h"

#include <string.h>

#define FOUR_CC(a, b, c, d) ((a) | (b) << 8 | (c) << 16 | (uint32_t)(d) << 24)
#define DX10 FOUR_CC('D', 'X', '1', '0')

enum {
    HAS_BASICS = 0x1007,
    HAS_PITCH = 0x8,
    HAS_LEVELS = 0x20000,
    HAS_LINEAR_SIZE = 0x80000,
    HAS_DEPTH = 0x800000
};
enum { CAP_COMPLEX = 0x8, CAP_TEXTURE = 0x1000, CAP_MIPMAP = 0x400000 };
enum { CAP2_CUBE = 0x200, CAP2_VOLUME = 0x200000, MISC_CUBE = 0x4 };
enum {
    PIXEL_ALPHA = 0x3,
    PIXEL_FOUR_CC = 0x4,
    PIXEL_RGB = 0x40,
    PIXEL_GREY = 0x20000,
    PIXEL_SIGNED = 0x80000
};
enum { TEXTURE_2D = 3, TEXTURE_3D = 4 };

typedef struct {
    uint32_t size, flags, four_cc, bits, masks[4];
} pixel_format;

typedef struct {
    char signature[4];
    uint32_t size, flags, height, width, pitch, depth, levels, reserved[11];
    pixel_format pixel;
    uint32_t caps, caps2, unused[3];
} dds_header;

typedef struct {
    uint32_t format, dimension, misc, array_size, misc2;
} dx10_header;

// clang-format off
// Unsigned integers of 8 and 16 bits are read as UNORM.
static const vb_pixel_format_code dxgi_formats[] = {
    {61, VB_U8, "r"},      {49, VB_U8, "rg"},      {28, VB_U8, "rgba"},
    {56, VB_U16, "r"},     {35, VB_U16, "rg"},     {11, VB_U16, "rgba"},
    {54, VB_F16, "r"},     {34, VB_F16, "rg"},     {10, VB_F16, "rgba"},
    {41, VB_F32, "r"},     {16, VB_F32, "rg"},     {2, VB_F32, "rgba"},      {6, VB_F32, "rgb"},
    {80, VB_BC4, "r"},     {83, VB_BC5, "rg"},
    {62, VB_U8, "r"},      {50, VB_U8, "rg"},      {30, VB_U8, "rgba"},
    {57, VB_U16, "r"},     {36, VB_U16, "rg"},     {12, VB_U16, "rgba"},     {65, VB_U8, "a"},
    {87, VB_U8, "bgra"},   {88, VB_U8, "bgrx"},
    {63, VB_SNORM8, "r"},  {51, VB_SNORM8, "rg"},  {31, VB_SNORM8, "rgba"},
    {58, VB_SNORM16, "r"}, {37, VB_SNORM16, "rg"}, {13, VB_SNORM16, "rgba"},
    {64, VB_I8, "r"},      {52, VB_I8, "rg"},      {32, VB_I8, "rgba"},
    {59, VB_I16, "r"},     {38, VB_I16, "rg"},     {14, VB_I16, "rgba"},
    {42, VB_U32, "r"},     {17, VB_U32, "rg"},     {3, VB_U32, "rgba"},
    {43, VB_I32, "r"},     {18, VB_I32, "rg"},     {4, VB_I32, "rgba"},
    {71, VB_BC1, "rgba"},  {74, VB_BC2, "rgba"},
    {77, VB_BC3, "rgba"},
};
static const vb_pixel_format_code dxgi_srgb_formats[] = {
    {29, VB_U8, "rgba"},   {91, VB_U8, "bgra"},    {93, VB_U8, "bgrx"},
    {72, VB_BC1, "rgba"},  {75, VB_BC2, "rgba"},   {78, VB_BC3, "rgba"},
};

// The plain numbers are Direct3D 9's.
static const vb_pixel_format_code four_ccs[] = {
    {FOUR_CC('D', 'X', 'T', '1'), VB_BC1, "rgba"}, {FOUR_CC('D', 'X', 'T', '2'), VB_BC2, "rgba"},
    {FOUR_CC('D', 'X', 'T', '3'), VB_BC2, "rgba"}, {FOUR_CC('D', 'X', 'T', '4'), VB_BC3, "rgba"},
    {FOUR_CC('D', 'X', 'T', '5'), VB_BC3, "rgba"},
    {FOUR_CC('A', 'T', 'I', '1'), VB_BC4, "r"},    {FOUR_CC('B', 'C', '4', 'U'), VB_BC4, "r"},
    {FOUR_CC('A', 'T', 'I', '2'), VB_BC5, "rg"},   {FOUR_CC('B', 'C', '5', 'U'), VB_BC5, "rg"},
    {36, VB_U16, "rgba"}, {110, VB_SNORM16, "rgba"},
    {111, VB_F16, "r"},   {112, VB_F16, "rg"}, {113, VB_F16, "rgba"},
    {114, VB_F32, "r"},   {115, VB_F32, "rg"}, {116, VB_F32, "rgba"},
};
// clang-format on

vb_sink *vb_dds_write(const vb_output *output, vb_file *file, vb_file ***files, vb_error *error)
{
    (void)files;
    const vb_volume *volume = &output->volume;
    bool deep = volume->size.axis[2] > 1;
    bool mips = volume->levels > 1;
    bool blocks = volume->format->compressed;
    dds_header header = {
        .size = sizeof header - sizeof header.signature,
        .flags = HAS_BASICS | HAS_LEVELS | (blocks ? HAS_LINEAR_SIZE : HAS_PITCH) |
                 (deep ? HAS_DEPTH : 0U),
        .height = volume->size.axis[1],
        .width = volume->size.axis[0],
        .pitch = (uint32_t)(vb_row_bytes(volume, 0) * (blocks ? vb_rows_per_slice(volume, 0) : 1)),
        .depth = volume->size.axis[2],
        .levels = volume->levels,
        .pixel = {.size = sizeof(pixel_format), .flags = PIXEL_FOUR_CC, .four_cc = DX10},
        .caps = CAP_TEXTURE | (mips || deep ? CAP_COMPLEX : 0U) | (mips ? CAP_MIPMAP : 0U),
        .caps2 = deep ? CAP2_VOLUME : 0,
    };
    memcpy(header.signature, VB_DDS_SIGNATURE, sizeof header.signature);
    uint32_t srgb =
        vb_pixel_format_code_of(dxgi_srgb_formats, VB_COUNT(dxgi_srgb_formats), volume->format);
    uint32_t linear = vb_pixel_format_code_of(dxgi_formats, VB_COUNT(dxgi_formats), volume->format);
    dx10_header extra = {.format = volume->srgb && srgb ? srgb : linear,
                         .dimension = deep ? TEXTURE_3D : TEXTURE_2D,
                         .array_size = 1};
    vb_text bytes = {0};
    vb_text_append(&bytes, (const char *)&header, sizeof header);
    vb_text_append(&bytes, (const char *)&extra, sizeof extra);
    return vb_row_writer_open_packed(&bytes, volume, file, error);
}

// Whether each mask in use is a whole component of `width` bits, and if so which.
static bool order_from_masks(const pixel_format *pixel, uint32_t width, char order[5])
{
    // Grey with alpha is how the old header stores two channels.
    const char *letters = pixel->flags & PIXEL_GREY ? "rgbg" : "rgba";
    if (pixel->flags & PIXEL_GREY && pixel->bits == width)
        letters = "lllg";
    uint32_t count = pixel->bits / width;
    unsigned masks = pixel->flags & (PIXEL_ALPHA | PIXEL_SIGNED) ? 4 : 3;
    if (count < 1 || count > 32 / width || pixel->bits % width)
        return false;
    memset(order, 0, 5);
    memset(order, 'x', count);
    for (unsigned c = 0; c < masks; c++) {
        uint32_t at = 0;
        while (at < count && pixel->masks[c] != ((1U << width) - 1) << (at * width))
            at++;
        if (at == count && pixel->masks[c])
            return false;
        if (at < count && order[at] == 'x')
            order[at] = letters[c];
    }
    return strspn(order, "x") < count;
}

static bool read_old_pixel_format(vb_file_layout *stored, const pixel_format *pixel,
                                  vb_error *error)
{
    vb_pixel_format *encoding = &stored->encoding;
    if (pixel->flags & PIXEL_FOUR_CC)
        return vb_pixel_format_from_code(four_ccs, VB_COUNT(four_ccs), pixel->four_cc, encoding) ||
               vb_unsupported_format_fail(stored->file, VB_FOUR_CC, pixel->four_cc, error);
    bool is_signed = pixel->flags & PIXEL_SIGNED;
    bool known = pixel->flags & (PIXEL_ALPHA | PIXEL_RGB | PIXEL_GREY | PIXEL_SIGNED);
    if (known && order_from_masks(pixel, 8, encoding->order))
        encoding->scalar = is_signed ? VB_SNORM8 : VB_U8;
    else if (known && order_from_masks(pixel, 16, encoding->order))
        encoding->scalar = is_signed ? VB_SNORM16 : VB_U16;
    else if (known && pixel->bits == 32 && pixel->masks[0] == UINT32_MAX)
        *encoding = vb_pixel_format_rgba(VB_F32, 1);
    else
        return vb_read_fail(stored->file, error,
                            "volbake reads no palettes, and only channels of 8 or 16 bits; this "
                            "has %u bits a voxel with the red mask 0x%X; convert it with `texconv "
                            "-f R8G8B8A8_UNORM`",
                            pixel->bits, pixel->masks[0]);
    return true;
}

static bool read_dxgi_format(vb_file_layout *stored, uint32_t code, vb_error *error)
{
    stored->volume.srgb = vb_pixel_format_from_code(dxgi_srgb_formats, VB_COUNT(dxgi_srgb_formats),
                                                    code, &stored->encoding);
    return stored->volume.srgb ||
           vb_pixel_format_from_code(dxgi_formats, VB_COUNT(dxgi_formats), code,
                                     &stored->encoding) ||
           vb_unsupported_format_fail(stored->file, VB_DXGI, code, error);
}

static bool parse(vb_file_layout *stored, vb_error *error)
{
    dds_header header;
    if (!vb_file_read(stored->file, 0, &header, sizeof header, error))
        return false;
    if (header.size != sizeof header - sizeof header.signature)
        return vb_read_fail(stored->file, error, "its header claims %u bytes, not 124",
                            header.size);
    bool is_dx10 = (header.pixel.flags & PIXEL_FOUR_CC) && header.pixel.four_cc == DX10;
    dx10_header extra = {0};
    if (is_dx10 && !vb_file_read(stored->file, sizeof header, &extra, sizeof extra, error))
        return false;
    if (is_dx10 ? !read_dxgi_format(stored, extra.format, error)
                : !read_old_pixel_format(stored, &header.pixel, error))
        return false;
    bool deep = is_dx10 ? extra.dimension == TEXTURE_3D
                        : header.depth && (header.flags & HAS_DEPTH || header.caps2 & CAP2_VOLUME);
    if (header.caps2 & CAP2_CUBE || extra.misc & MISC_CUBE || (deep && extra.array_size > 1))
        return vb_read_fail(stored->file, error, "it is a cube map or an array of volumes");
    uint64_t size[3] = {header.width, header.height, deep ? header.depth : 1};
    if (!vb_file_layout_set_size(stored, size, header.levels, error))
        return false;
    uint64_t start = sizeof header + (is_dx10 ? sizeof extra : 0);
    uint64_t end = vb_place_levels(&stored->volume, start, 0, 0, stored->levels);
    if (extra.array_size <= 1)
        return true;
    // An array's layers are slices, and each is followed by its own mips.
    stored->levels[0].slices = size[2] = extra.array_size;
    stored->levels[0].slice_stride = end - start;
    return vb_file_layout_set_size(stored, size, 1, error);
}

vb_source *vb_dds_read(vb_file *file, const vb_layout *layout, vb_error *error)
{
    (void)layout;
    vb_file_layout stored = {.file = file};
    return vb_file_layout_open(&stored, parse(&stored, error), error);
}
