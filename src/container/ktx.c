#include "container/ktx.h"

#include "base/memory.h"
#include "container/row_writer.h"
#include "container/table.h"

#include <stdlib.h>
#include <string.h>

void vb_ktx_add_pair(vb_text *pairs, const char *key, const char *value)
{
    uint32_t length = (uint32_t)(strlen(key) + strlen(value) + 2);
    vb_header_words(pairs, &length, 1);
    vb_text_append(pairs, key, strlen(key) + 1);
    vb_text_append(pairs, value, strlen(value) + 1);
    vb_header_pad(pairs, 4);
}

void vb_ktx_add_metadata(vb_text *pairs, const vb_output *output)
{
    if (output->recipe)
        vb_ktx_add_pair(pairs, VB_RECIPE_KEY, output->recipe);
    char *vectors = vb_vectors_text(output->volume.vectors);
    if (output->volume.vectors.count)
        vb_ktx_add_pair(pairs, VB_VECTORS_KEY, vectors);
    free(vectors);
}

// KTX 2 has no grey formats: other tools store red, or red and green, with a swizzle.
static void take_swizzle(vb_pixel_format *encoding, const char *swizzle)
{
    if (strcmp(swizzle, "rrr1") == 0 && strcmp(encoding->order, "r") == 0)
        memcpy(encoding->order, "l", sizeof "l");
    if (strcmp(swizzle, "rrrg") == 0 && strcmp(encoding->order, "rg") == 0 &&
        encoding->scalar != VB_BC5)
        memcpy(encoding->order, "la", sizeof "la");
}

static bool take_pair(vb_file_layout *stored, const char *pair, size_t length, vb_error *error)
{
    size_t key_bytes = strnlen(pair, length) + 1;
    if (key_bytes > length)
        return true;
    char *value = vb_string_printf("%.*s", (int)(length - key_bytes), pair + key_bytes);
    if (strcmp(pair, VB_RECIPE_KEY) == 0 && !stored->recipe) {
        stored->recipe = value;
        return true;
    }
    if (strcmp(pair, "KTXswizzle") == 0)
        take_swizzle(&stored->encoding, value);
    bool ok = strcmp(pair, VB_VECTORS_KEY) != 0 || vb_file_layout_set_vectors(stored, value, error);
    free(value);
    return ok;
}

static bool take_pairs(vb_file_layout *stored, const char *pairs, uint64_t size, vb_error *error)
{
    uint32_t length;
    for (uint64_t at = 0; at + sizeof length <= size; at += vb_round_up(length, 4)) {
        memcpy(&length, pairs + at, sizeof length);
        length = stored->encoding.big_endian ? __builtin_bswap32(length) : length;
        at += sizeof length;
        if (length > size - at)
            return vb_read_fail(stored->file, error, "its key-value data is damaged");
        if (!take_pair(stored, pairs + at, length, error))
            return false;
    }
    return true;
}

bool vb_ktx_read_metadata(vb_file_layout *stored, vb_extent pairs, vb_error *error)
{
    if (pairs.size > VB_MAX_METADATA || pairs.offset + pairs.size > vb_file_size(stored->file))
        return vb_read_fail(stored->file, error,
                            "it is cut short or damaged: it claims %" PRIu64
                            " bytes of key-value data",
                            pairs.size);
    char *bytes = vb_allocate(pairs.size + 1, 1, error);
    bool ok = bytes && vb_file_read(stored->file, pairs.offset, bytes, pairs.size, error) &&
              take_pairs(stored, bytes, pairs.size, error);
    free(bytes);
    return ok;
}

vb_ktx_shape vb_ktx_shape_of(const vb_volume *volume)
{
    const uint32_t *size = volume->size.axis;
    return (vb_ktx_shape){size[0], size[1], size[2] > 1 ? size[2] : 0, 0, 1, volume->levels};
}

bool vb_ktx_describe(vb_file_layout *stored, vb_ktx_shape shape, vb_error *error)
{
    bool is_array = shape.layers > 1;
    if (shape.faces != 1 || (is_array && shape.depth > 1))
        return vb_read_fail(stored->file, error,
                            "it is a cube map or an array of volumes (%u layers, %u faces)",
                            shape.layers, shape.faces);
    // An array's layers are slices. Its mips keep every layer, so they are not a volume's.
    uint64_t size[3] = {shape.width, VB_MAX(shape.height, 1),
                        is_array ? shape.layers : VB_MAX(shape.depth, 1)};
    return vb_file_layout_set_size(stored, size, is_array ? 1 : shape.levels, error);
}
