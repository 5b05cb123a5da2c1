// Reads Windows bitmaps, after Microsoft's "Bitmap Storage".
#include "base/memory.h"
#include "container/bitmap.h"
#include "container/table.h"

#include <stdlib.h>
#include <string.h>

enum { FILE_HEADER_BYTES = 14, OLD_INFO_BYTES = 12, INFO_BYTES = 40, LAST_INFO_BYTES = 124 };
enum { PLAIN = 0, BIT_FIELDS = 3, MOST_SIDE = 1 << 24 };

#pragma pack(push, 1)
typedef struct {
    char signature[2];
    uint32_t file_size, reserved, offset, info_size;
    int32_t width, height; // a negative height puts the top row first
    uint16_t planes, bits;
    uint32_t compression;
} bmp_header;
#pragma pack(pop)

// Two letters alone could start a preset.
bool vb_bmp_recognise(const uint8_t *start, size_t size)
{
    bmp_header header;
    if (size < sizeof header)
        return false;
    memcpy(&header, start, sizeof header);
    return memcmp(header.signature, "BM", 2) == 0 && header.info_size >= OLD_INFO_BYTES &&
           header.info_size <= LAST_INFO_BYTES;
}

static bool check_header(const vb_file *file, const bmp_header *header, vb_error *error)
{
    if (header->info_size < INFO_BYTES ||
        (header->compression != PLAIN && header->compression != BIT_FIELDS))
        return vb_read_fail(
            file, error,
            "volbake reads no compressed or OS/2 BMP; save it with 24 bits a pixel, or as PNG");
    unsigned bits = header->bits;
    bool has_depth = bits == 1 || bits == 4 || bits == 8 || bits == 16 || bits == 24 || bits == 32;
    return (has_depth && header->width > 0 && header->width <= MOST_SIDE && header->height != 0 &&
            llabs(header->height) <= MOST_SIDE &&
            header->offset >= FILE_HEADER_BYTES + header->info_size) ||
           vb_read_fail(file, error, "its header is damaged");
}

vb_source *vb_bmp_read(vb_file *file, const vb_layout *layout, vb_error *error)
{
    bmp_header header;
    if (!vb_file_read(file, 0, &header, sizeof header, error) ||
        !check_header(file, &header, error))
        return NULL;
    vb_bitmap bitmap = {.width = (uint32_t)header.width,
                        .height = (uint32_t)abs(header.height),
                        .order = header.bits == 24 ? "bgr" : NULL,
                        .offset = header.offset,
                        .bottom_up = header.height > 0};
    uint64_t row_bytes = vb_divide_up((uint64_t)bitmap.width * header.bits, 8);
    bitmap.pitch = vb_round_up(row_bytes, 4);
    bitmap.least_file_size = bitmap.offset + (bitmap.height - 1) * bitmap.pitch + row_bytes;
    return vb_bitmap_read(file, bitmap, NULL, layout, error);
}
