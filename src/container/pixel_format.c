#include "container/pixel_format.h"

#include "base/memory.h"
#include "volume/bc.h"

#include <string.h>

bool vb_pixel_format_from_code(const vb_pixel_format_code *table, size_t count, uint32_t code,
                               vb_pixel_format *encoding)
{
    for (size_t i = 0; i < count; i++)
        if (table[i].code == code) {
            encoding->scalar = table[i].scalar;
            memcpy(encoding->order, table[i].order, sizeof encoding->order);
            return true;
        }
    return false;
}

uint32_t vb_pixel_format_code_of(const vb_pixel_format_code *table, size_t count,
                                 const vb_format *format)
{
    vb_pixel_format encoding = vb_pixel_format_of(format);
    for (size_t i = 0; i < count; i++)
        if (table[i].scalar == encoding.scalar && strcmp(table[i].order, encoding.order) == 0)
            return table[i].code;
    return 0;
}

vb_pixel_format vb_pixel_format_rgba(vb_scalar scalar, unsigned components)
{
    vb_pixel_format encoding = {.scalar = scalar, .order = "rgba"};
    encoding.order[components] = '\0';
    return encoding;
}

vb_pixel_format vb_pixel_format_image(vb_scalar scalar, unsigned components)
{
    vb_pixel_format encoding = vb_pixel_format_rgba(scalar, components);
    if (components <= 2)
        memcpy(encoding.order, "la", components);
    return encoding;
}

vb_pixel_format vb_pixel_format_of(const vb_format *format)
{
    vb_scalar blocks = format->channels == 1 ? VB_BC4 : VB_BC5;
    return vb_pixel_format_rgba(format->compressed ? blocks : (vb_scalar)format->component,
                                format->channels);
}

unsigned vb_scalar_bytes(vb_scalar scalar)
{
    static const unsigned bytes[] = {
        [VB_U8] = 1,  [VB_U16] = 2, [VB_F16] = 2,  [VB_F32] = 4,  [VB_SNORM8] = 1, [VB_SNORM16] = 2,
        [VB_I8] = 1,  [VB_I16] = 2, [VB_I32] = 4,  [VB_U32] = 4,  [VB_I64] = 8,    [VB_U64] = 8,
        [VB_F64] = 8, [VB_BC1] = 8, [VB_BC2] = 16, [VB_BC3] = 16, [VB_BC4] = 8,    [VB_BC5] = 16,
    };
    return bytes[scalar];
}

static bool is_block(vb_pixel_format encoding)
{
    return encoding.scalar >= VB_BC1;
}

vb_format vb_pixel_format_shape(vb_pixel_format encoding)
{
    unsigned count = is_block(encoding) ? 1 : (unsigned)strlen(encoding.order);
    return (vb_format){.bytes = count * vb_scalar_bytes(encoding.scalar),
                       .compressed = is_block(encoding)};
}

const vb_format *vb_pixel_format_nearest(vb_pixel_format encoding)
{
    if (encoding.scalar == VB_BC1)
        return strchr(encoding.order, 'a') ? &vb_bc1 : &vb_bc1_opaque;
    if (encoding.scalar == VB_BC2 || encoding.scalar == VB_BC3)
        return encoding.scalar == VB_BC2 ? &vb_bc2 : &vb_bc3;
    if (is_block(encoding))
        return vb_format_named(encoding.scalar == VB_BC4 ? "bc4" : "bc5");
    unsigned channels = strchr(encoding.order, 'g') ? 2 : 1;
    return vb_format_for(strpbrk(encoding.order, "ba") ? 4 : channels,
                         encoding.scalar <= VB_F32 ? (vb_component)encoding.scalar : VB_FLOAT);
}

bool vb_pixel_format_needs_converting(vb_pixel_format encoding)
{
    if (is_block(encoding))
        return false;
    vb_pixel_format ours = vb_pixel_format_of(vb_pixel_format_nearest(encoding));
    return ours.scalar != encoding.scalar || strcmp(ours.order, encoding.order) != 0 ||
           (encoding.big_endian && vb_scalar_bytes(encoding.scalar) > 1);
}

static float to_float(vb_scalar scalar, uint64_t bits)
{
    double wide;
    switch (scalar) {
    case VB_SNORM8:
        return (float)VB_MAX((int8_t)bits, -127) / 127.0F;
    case VB_SNORM16:
        return (float)VB_MAX((int16_t)bits, -32767) / 32767.0F;
    case VB_I8:
        return (int8_t)bits;
    case VB_I16:
        return (int16_t)bits;
    case VB_I32:
        return (float)(int32_t)bits;
    case VB_I64:
        return (float)(int64_t)bits;
    case VB_F64:
        memcpy(&wide, &bits, sizeof wide);
        return (float)wide;
    default:
        return (float)bits;
    }
}

// One component of `count` voxels.
typedef struct {
    const uint8_t *from;
    size_t from_stride; // 0 repeats one value
    uint8_t *to;
    size_t to_stride;
    size_t count;
} lane;

static inline void convert_lane(lane l, vb_scalar scalar, bool swap, size_t bytes)
{
    for (size_t i = 0; i < l.count; i++) {
        uint64_t bits = 0;
        memcpy(&bits, l.from + i * l.from_stride, bytes);
        if (swap)
            bits = __builtin_bswap64(bits) >> (64 - 8 * bytes);
        if (scalar <= VB_F32) {
            memcpy(l.to + i * l.to_stride, &bits, bytes);
        } else {
            float value = to_float(scalar, bits);
            memcpy(l.to + i * l.to_stride, &value, sizeof value);
        }
    }
}

// A constant size lets the compiler turn each memcpy into one move.
static void convert_sized_lane(lane l, vb_scalar scalar, bool swap)
{
    if (scalar == VB_U8)
        convert_lane(l, VB_U8, false, 1);
    else if (scalar == VB_F32 && !swap)
        convert_lane(l, VB_F32, false, 4);
    else if (vb_scalar_bytes(scalar) == 1)
        convert_lane(l, scalar, false, 1);
    else if (vb_scalar_bytes(scalar) == 2)
        convert_lane(l, scalar, swap, 2);
    else if (vb_scalar_bytes(scalar) == 4)
        convert_lane(l, scalar, swap, 4);
    else
        convert_lane(l, scalar, swap, 8);
}

void vb_swap_red_and_blue(const uint8_t *restrict from, size_t count, uint8_t *restrict to)
{
    for (size_t i = 0; i < count; i++) {
        uint32_t word;
        memcpy(&word, from + 4 * i, sizeof word);
        word = (word & 0xFF00FF00) | (word >> 16 & 0xFF) | (word & 0xFF) << 16;
        memcpy(to + 4 * i, &word, sizeof word);
    }
}

// Loads whole words, so another pixel must follow.
static inline void add_alpha(const uint8_t *restrict from, size_t count, bool is_bgr,
                             uint8_t *restrict to)
{
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++) {
        uint32_t word;
        memcpy(&word, from + 3 * i, sizeof word);
        word = (is_bgr ? __builtin_bswap32(word) >> 8 : word) | 0xFF000000;
        memcpy(to + 4 * i, &word, sizeof word);
    }
}

// The commonest pixels have faster ways. Returns how many of them it converted.
static size_t convert_bytes(const char *order, const uint8_t *stored, size_t count, uint8_t *voxels)
{
    if (strcmp(order, "bgra") == 0) {
        vb_swap_red_and_blue(stored, count, voxels);
        return count;
    }
    if (count > 0 && strcmp(order, "bgr") == 0)
        add_alpha(stored, count - 1, true, voxels);
    else if (count > 0 && strcmp(order, "rgb") == 0)
        add_alpha(stored, count - 1, false, voxels);
    else
        return 0;
    return count - 1;
}

void vb_pixel_format_convert(vb_pixel_format encoding, const uint8_t *stored, bool planar,
                             size_t count, uint8_t *voxels)
{
    if (!planar && encoding.scalar == VB_U8) {
        size_t done = convert_bytes(encoding.order, stored, count, voxels);
        stored += done * strlen(encoding.order);
        voxels += done * 4;
        count -= done;
    }
    if (count == 0)
        return;
    const vb_format *format = vb_pixel_format_nearest(encoding);
    for (size_t c = 0; c < format->channels; c++) {
        const char *letter = strchr(encoding.order, "rgba"[c]);
        if (!letter && c < 3)
            letter = strchr(encoding.order, 'l');
        uint64_t missing = c == 3 ? vb_component_one(format->component) : 0;
        lane l = {(const uint8_t *)&missing, 0, NULL, format->bytes, count};
        l.to = voxels + c * vb_component_bytes(format->component);
        if (letter) {
            size_t bytes = vb_scalar_bytes(encoding.scalar);
            l.from = stored + (size_t)(letter - encoding.order) * bytes * (planar ? count : 1);
            l.from_stride = planar ? bytes : vb_pixel_format_shape(encoding).bytes;
            convert_sized_lane(l, encoding.scalar, encoding.big_endian);
        } else {
            convert_sized_lane(l, (vb_scalar)format->component, false);
        }
    }
}
