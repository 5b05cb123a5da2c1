// Truevision TGA, after its specification, version 2.0. The image ID holds an atlas's texts but
// for the recipe, as lines of KEY=TEXT.
#include "base/memory.h"
#include "container/bitmap.h"
#include "container/row_writer.h"
#include "container/table.h"

#include <string.h>

enum { PALETTE = 1, COLOUR = 2, GREY = 3, RLE = 8 };
enum { RIGHT_TO_LEFT = 0x10, TOP_DOWN = 0x20, INTERLEAVED = 0xC0 };
enum { MOST_PIXELS_IN_RUN = 128 };

#pragma pack(push, 1)
typedef struct {
    uint8_t id_length, has_palette, type;
    uint16_t palette_first, palette_length;
    uint8_t palette_bits;
    uint16_t x, y, width, height;
    uint8_t bits, descriptor;
} tga_header;
#pragma pack(pop)

static void encode_pixels(const vb_volume *image, const uint8_t *rows, size_t size, uint8_t *stored)
{
    if (image->format->channels == 4) {
        vb_swap_red_and_blue(rows, size / 4, stored);
        return;
    }
    for (size_t i = 0; i < size; i += 2, stored += 3) {
        stored[0] = 0;
        stored[1] = rows[i + 1];
        stored[2] = rows[i];
    }
}

static vb_sink *begin_tga(const vb_volume *image, char *const texts[VB_ATLAS_TEXTS], vb_file *file,
                          vb_error *error)
{
    unsigned channels = image->format->channels;
    unsigned pixel_bytes = channels == 2 ? 3 : channels;
    vb_text id = {0};
    for (size_t i = 0; i < VB_ATLAS_TEXTS; i++)
        if (texts[i] && i != VB_ATLAS_RECIPE)
            vb_text_printf(&id, "%s=%s\n", vb_atlas_keys[i], texts[i]);
    tga_header header = {.id_length = (uint8_t)id.length,
                         .type = channels == 1 ? GREY : COLOUR,
                         .width = (uint16_t)image->size.axis[0],
                         .height = (uint16_t)image->size.axis[1],
                         .bits = (uint8_t)(8 * pixel_bytes),
                         .descriptor = channels == 4 ? TOP_DOWN | 8 : TOP_DOWN}; // bits of alpha
    vb_row_writer_plan plan = {.encode = channels > 1 ? encode_pixels : NULL, .volume = *image};
    vb_text_append(&plan.header, (const char *)&header, sizeof header);
    vb_text_append(&plan.header, id.data, id.length);
    vb_text_free(&id);
    return vb_row_writer_open_encoded(&plan, pixel_bytes, file, error);
}

vb_sink *vb_tga_write(const vb_output *output, vb_file *file, vb_file ***files, vb_error *error)
{
    (void)files;
    return vb_atlas_write(output, begin_tga, file, error);
}

static bool is_colour_depth(unsigned bits)
{
    return bits == 15 || bits == 16 || bits == 24 || bits == 32;
}

// TGA has no signature, but few other files start with a header that makes sense.
bool vb_tga_recognise(const uint8_t *start, size_t size)
{
    tga_header header;
    if (size < sizeof header)
        return false;
    memcpy(&header, start, sizeof header);
    unsigned type = header.type & ~(unsigned)RLE;
    bool is_index = header.bits == 8 || header.bits == 16;
    if (!header.width || !header.height || header.descriptor & INTERLEAVED)
        return false;
    if (type == PALETTE)
        return header.has_palette == 1 && header.palette_length &&
               is_colour_depth(header.palette_bits) && is_index;
    return !header.has_palette && !header.palette_length &&
           (type == GREY ? is_index : type == COLOUR && is_colour_depth(header.bits));
}

// Ends each line of the ID where it lies.
static void find_texts(char *id, const char *texts[VB_ATLAS_TEXTS])
{
    for (char *end; (end = strchr(id, '\n')); id = end + 1) {
        *end = '\0';
        for (size_t i = 0; i < VB_ATLAS_TEXTS; i++) {
            size_t length = strlen(vb_atlas_keys[i]);
            if (strncmp(id, vb_atlas_keys[i], length) == 0 && id[length] == '=')
                texts[i] = id + length + 1;
        }
    }
}

vb_source *vb_tga_read(vb_file *file, const vb_layout *layout, vb_error *error)
{
    static const char *const orders[][5] = {
        [COLOUR] = {[3] = "bgr", [4] = "bgra"}, [GREY] = {[1] = "l", [2] = "la"}};
    tga_header header;
    char id[UINT8_MAX + 1] = {0};
    if (!vb_file_read(file, 0, &header, sizeof header, error) ||
        !vb_file_read(file, sizeof header, id, header.id_length, error))
        return NULL;
    if (header.descriptor & RIGHT_TO_LEFT || (header.has_palette && header.palette_first)) {
        vb_read_fail(
            file, error,
            "its rows run from right to left, or its palette does not start at 0; save it again");
        return NULL;
    }
    uint64_t pixel_bytes = vb_divide_up(header.bits, 8);
    uint64_t pixels = (uint64_t)header.width * header.height;
    vb_bitmap bitmap = {.width = header.width,
                        .height = header.height,
                        .order = header.type < VB_COUNT(orders) && pixel_bytes <= 4
                                     ? orders[header.type][pixel_bytes]
                                     : NULL,
                        .offset = sizeof header + header.id_length +
                                  header.palette_length * vb_divide_up(header.palette_bits, 8),
                        .pitch = header.width * pixel_bytes,
                        .bottom_up = !(header.descriptor & TOP_DOWN)};
    bitmap.least_file_size =
        bitmap.offset + (header.type & RLE ? pixels / MOST_PIXELS_IN_RUN * (1 + pixel_bytes)
                                           : pixels * pixel_bytes);
    const char *texts[VB_ATLAS_TEXTS] = {0};
    find_texts(id, texts);
    return vb_bitmap_read(file, bitmap, texts, layout, error);
}
