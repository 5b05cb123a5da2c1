// Reads the first part of an EXR through OpenEXRCore, a band of chunks at a time and on all cores.
#include "base/memory.h"
#include "base/thread.h"
#include "container/atlas.h"
#include "container/exr.h"
#include "container/table.h"

#include <stdlib.h>
#include <string.h>

#define BAND_BYTES (16 * VB_MIB)
#define MOST_BAND_BYTES (512 * VB_MIB) // one row of chunks can force more than BAND_BYTES

enum { MOST_SIDE = 1 << 22, MOST_CHUNKS = 4096 };

typedef struct {
    vb_decoder decoder;
    vb_file *file;
    exr_context_t context;
    exr_attr_box2i_t window;
    uint64_t width, height;
    bool tiled;
    uint64_t chunk_width, chunk_height, chunks_across;
    const char *names[4]; // of the channels that are read, in the order of the encoding
    size_t channel_count;
    exr_pixel_type_t type; // that all of them are read as
    size_t value_bytes, row_bytes;
    uint8_t *band;
    uint64_t band_height, band_top, band_rows;
    uint64_t position;
    _Atomic exr_result_t result; // of the band
} exr_decoder;

// OpenEXRCore reads ahead in the header, so a short read is no failure here.
static int64_t on_read(exr_const_context_t context, void *user_data, void *data, uint64_t size,
                       uint64_t offset, exr_stream_error_func_ptr_t report)
{
    (void)context, (void)report;
    uint64_t end = vb_file_size(user_data);
    size = VB_MIN(size, end - VB_MIN(offset, end));
    return size == 0 || vb_file_read(user_data, offset, data, size, &(vb_error){0}) ? (int64_t)size
                                                                                    : -1;
}

static int64_t on_size(exr_const_context_t context, void *user_data)
{
    (void)context;
    return (int64_t)vb_file_size(user_data);
}

static bool check(const exr_decoder *self, exr_result_t result, vb_error *error)
{
    if (result == EXR_ERR_FEATURE_NOT_IMPLEMENTED)
        return vb_read_fail(self->file, error,
                            "volbake does not read its compression; save it with ZIP or PIZ");
    return result == EXR_ERR_SUCCESS ||
           vb_read_fail(self->file, error, "the EXR is cut short or damaged (%s)",
                        exr_get_default_error_message(result));
}

static void place_channels(const exr_decoder *self, uint8_t *corner,
                           exr_decode_pipeline_t *pipeline)
{
    for (int i = 0; i < pipeline->channel_count; i++) {
        exr_coding_channel_info_t *channel = &pipeline->channels[i];
        vb_exr_place_channel(channel, self->type, self->channel_count * self->value_bytes,
                             self->row_bytes);
        for (size_t c = 0; c < self->channel_count; c++)
            if (strcmp(channel->channel_name, self->names[c]) == 0)
                channel->decode_to_ptr = corner + c * self->value_bytes;
    }
}

static exr_result_t find_chunk(const exr_decoder *self, uint64_t x, uint64_t y,
                               exr_chunk_info_t *chunk)
{
    exr_result_t result =
        self->tiled
            ? exr_read_tile_chunk_info(self->context, 0, (int)(x / self->chunk_width),
                                       (int)(y / self->chunk_height), 0, 0, chunk)
            : exr_read_scanline_chunk_info(self->context, 0, self->window.min.y + (int)y, chunk);
    if (result)
        return result;
    bool fits = (uint64_t)chunk->width == VB_MIN(self->chunk_width, self->width - x) &&
                (uint64_t)chunk->height == VB_MIN(self->chunk_height, self->height - y);
    // OpenEXRCore fills what an uncompressed chunk lacks with zeros.
    bool whole =
        chunk->packed_size > 0 &&
        chunk->data_offset + chunk->packed_size <= vb_file_size(self->file) &&
        (chunk->compression != EXR_COMPRESSION_NONE || chunk->packed_size == chunk->unpacked_size);
    return fits && whole ? EXR_ERR_SUCCESS : EXR_ERR_CORRUPT_CHUNK;
}

static void decode_chunk(void *argument, size_t index)
{
    exr_decoder *self = argument;
    uint64_t x = index % self->chunks_across * self->chunk_width;
    uint64_t y = index / self->chunks_across * self->chunk_height;
    exr_chunk_info_t chunk;
    exr_decode_pipeline_t pipeline = EXR_DECODE_PIPELINE_INITIALIZER;
    exr_result_t result =
        self->result ? self->result : find_chunk(self, x, self->band_top + y, &chunk);
    if (!result)
        result = exr_decoding_initialize(self->context, 0, &chunk, &pipeline);
    if (!result) {
        place_channels(
            self, self->band + y * self->row_bytes + x * self->channel_count * self->value_bytes,
            &pipeline);
        result = exr_decoding_choose_default_routines(self->context, 0, &pipeline);
    }
    if (!result)
        result = exr_decoding_run(self->context, 0, &pipeline);
    exr_decoding_destroy(self->context, &pipeline);
    if (result)
        self->result = result;
}

static bool load_band(exr_decoder *self, uint64_t top, vb_error *error)
{
    if (!self->band && !(self->band = vb_allocate(VB_MIN(self->band_height, self->height),
                                                  self->row_bytes, error)))
        return false;
    uint64_t rows = VB_MIN(self->band_height, self->height - top);
    self->band_top = top;
    self->result = EXR_ERR_SUCCESS;
    vb_parallel_for(vb_divide_up(rows, self->chunk_height) * self->chunks_across, decode_chunk,
                    self);
    self->band_rows = self->result ? 0 : rows;
    return check(self, self->result, error);
}

static bool exr_decoder_start(vb_decoder *decoder, unsigned stream, vb_error *error)
{
    (void)stream, (void)error;
    ((exr_decoder *)decoder)->position = 0;
    return true;
}

static bool exr_decoder_next(vb_decoder *decoder, uint8_t *bytes, size_t size, bool last,
                             vb_error *error)
{
    (void)last;
    exr_decoder *self = (exr_decoder *)decoder;
    for (size_t done = 0, piece; done < size; done += piece, self->position += piece) {
        uint64_t y = self->position / self->row_bytes;
        if (y - self->band_top >= self->band_rows && !load_band(self, y, error))
            return false;
        uint64_t at = self->position - self->band_top * self->row_bytes;
        piece = VB_MIN(size - done, self->band_rows * self->row_bytes - at);
        memcpy(bytes + done, self->band + at, piece);
    }
    return true;
}

static void exr_decoder_destroy(vb_decoder *decoder)
{
    exr_decoder *self = (exr_decoder *)decoder;
    exr_finish(&self->context);
    free(self->band);
    free(self);
}

static const exr_attr_chlist_entry_t *channel_named(const exr_attr_chlist_t *list, const char *name)
{
    for (int i = 0; i < list->num_channels; i++)
        if (strcmp(list->entries[i].name.str, name) == 0)
            return &list->entries[i];
    return NULL;
}

static void take_channel(exr_decoder *self, const exr_attr_chlist_entry_t *channel, char letter,
                         vb_pixel_format *encoding)
{
    if (!channel)
        return;
    if (channel->pixel_type != EXR_PIXEL_HALF)
        self->type = EXR_PIXEL_FLOAT;
    encoding->order[self->channel_count] = letter;
    self->names[self->channel_count++] = channel->name.str;
}

static bool can_decode(const exr_decoder *self, const exr_attr_chlist_t *list, vb_error *error)
{
    exr_compression_t compression;
    if (!check(self, exr_get_compression(self->context, 0, &compression), error))
        return false;
    bool is_b44 = compression == EXR_COMPRESSION_B44 || compression == EXR_COMPRESSION_B44A;
    for (int i = 0; i < list->num_channels; i++) {
        if (list->entries[i].x_sampling != 1 || list->entries[i].y_sampling != 1)
            return vb_read_fail(self->file, error, "it has subsampled channels; save it as RGB");
        // OpenEXRCore 3.1 gives wrong values for these.
        if (is_b44 && list->entries[i].pixel_type != EXR_PIXEL_HALF)
            return check(self, EXR_ERR_FEATURE_NOT_IMPLEMENTED, error);
    }
    return true;
}

static bool choose_channels(exr_decoder *self, vb_pixel_format *encoding, vb_error *error)
{
    const exr_attr_chlist_t *list;
    if (!check(self, exr_get_channels(self->context, 0, &list), error) ||
        !can_decode(self, list, error))
        return false;
    self->type = EXR_PIXEL_HALF;
    for (size_t c = 0; c < 3; c++)
        take_channel(self, channel_named(list, (char[]){"RGB"[c], '\0'}), "rgb"[c], encoding);
    if (self->channel_count == 0)
        take_channel(self, list->num_channels == 1 ? list->entries : channel_named(list, "Y"), 'l',
                     encoding);
    if (self->channel_count == 0)
        return vb_read_fail(self->file, error,
                            "it has no channel called R, G, B or Y; save one layer as RGBA");
    if (list->num_channels > 1)
        take_channel(self, channel_named(list, "A"), 'a', encoding);
    encoding->scalar = self->type == EXR_PIXEL_HALF ? VB_F16 : VB_F32;
    self->value_bytes = vb_scalar_bytes(encoding->scalar);
    return true;
}

static bool measure_chunks(exr_decoder *self, vb_error *error)
{
    exr_storage_t storage;
    if (!check(self, exr_get_storage(self->context, 0, &storage), error) ||
        !check(self, exr_get_data_window(self->context, 0, &self->window), error))
        return false;
    if (storage != EXR_STORAGE_SCANLINE && storage != EXR_STORAGE_TILED)
        return vb_read_fail(self->file, error, "it is a deep image; flatten it");
    self->width = (uint64_t)((int64_t)self->window.max.x - self->window.min.x + 1);
    self->height = (uint64_t)((int64_t)self->window.max.y - self->window.min.y + 1);
    self->tiled = storage == EXR_STORAGE_TILED;
    int32_t width = (int32_t)self->width, height = 0;
    uint64_t unpacked = 0;
    if (!check(self,
               self->tiled ? exr_get_tile_sizes(self->context, 0, 0, 0, &width, &height)
                           : exr_get_scanlines_per_chunk(self->context, 0, &height),
               error) ||
        !check(self, exr_get_chunk_unpacked_size(self->context, 0, &unpacked), error) ||
        !check(self, width > 0 && height > 0 ? EXR_ERR_SUCCESS : EXR_ERR_INVALID_ATTR, error))
        return false;
    self->chunk_width = (uint64_t)width;
    self->chunk_height = (uint64_t)height;
    self->chunks_across = vb_divide_up(self->width, self->chunk_width);
    self->row_bytes = self->width * self->channel_count * self->value_bytes;
    uint64_t least = self->chunk_height * self->row_bytes;
    self->band_height = self->chunk_height * VB_MIN(vb_divide_up(BAND_BYTES, least), MOST_CHUNKS);
    // Every chunk has an entry of eight bytes in a table.
    if (self->chunks_across * vb_divide_up(self->height, self->chunk_height) >
        vb_file_size(self->file) / 8)
        return vb_read_fail(self->file, error, "it is cut short: it is too small for its pixels");
    return VB_MAX(least, unpacked) <= MOST_BAND_BYTES ||
           vb_read_fail(self->file, error,
                        "its chunks are too large; save it in scanlines with ZIP");
}

static bool describe(exr_decoder *self, vb_file_layout *stored, const vb_layout *layout,
                     vb_error *error)
{
    exr_context_initializer_t setup = EXR_DEFAULT_CONTEXT_INITIALIZER;
    setup.error_handler_fn = vb_exr_ignore_message;
    setup.user_data = self->file;
    setup.read_fn = on_read;
    setup.size_fn = on_size;
    setup.max_image_width = setup.max_image_height = setup.max_tile_width = setup.max_tile_height =
        MOST_SIDE;
    setup.flags = EXR_CONTEXT_FLAG_DISABLE_CHUNK_RECONSTRUCTION;
    if (!check(self, exr_start_read(&self->context, "image", &setup), error) ||
        !choose_channels(self, &stored->encoding, error) || !measure_chunks(self, error))
        return false;
    const char *texts[VB_ATLAS_TEXTS] = {0};
    for (size_t i = 0; i < VB_ATLAS_TEXTS; i++)
        exr_attr_get_string(self->context, 0, vb_atlas_keys[i], &(int32_t){0}, &texts[i]);
    // This loads the table of chunks before threads share it, and shows a file that was cut short.
    uint64_t last = (self->height - 1) / self->chunk_height * self->chunk_height;
    return check(self, find_chunk(self, 0, last, &(exr_chunk_info_t){0}), error) &&
           vb_atlas_describe(stored, (uint32_t)self->width, (uint32_t)self->height, texts, layout,
                             error);
}

vb_source *vb_exr_read(vb_file *file, const vb_layout *layout, vb_error *error)
{
    exr_decoder *self = vb_allocate(1, sizeof *self, error);
    if (!self)
        return NULL;
    self->decoder = (vb_decoder){exr_decoder_start, exr_decoder_next, exr_decoder_destroy};
    self->file = file;
    vb_file_layout stored = {.file = file, .cache.decoder = &self->decoder};
    return vb_file_layout_open(&stored, describe(self, &stored, layout, error), error);
}
