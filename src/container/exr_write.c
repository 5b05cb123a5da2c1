// Writes an EXR atlas through OpenEXRCore, whose chunks are compressed on all cores.
#include "base/memory.h"
#include "base/thread.h"
#include "container/atlas.h"
#include "container/exr.h"
#include "container/ordered_output.h"
#include "container/table.h"

#include <stdlib.h>
#include <string.h>

#define BATCH_BYTES (16 * VB_MIB)

// Higher levels gain little on noise, and take longer.
enum { CHUNK_ROWS = 16, MOST_CHUNKS = 256, ZIP_LEVEL = 1 };

typedef struct {
    vb_sink sink;
    vb_ordered_output ordered;
    vb_error failure; // of the file
    exr_context_t context;
    const vb_format *format;
    size_t row_bytes;
    uint8_t *rows;
    size_t batch_rows, rows_waiting, rows_written;
    struct {
        exr_encode_pipeline_t pipeline;
        exr_result_t result;
    } chunks[MOST_CHUNKS];
} exr_sink;

static int64_t on_write(exr_const_context_t context, void *user_data, const void *data,
                        uint64_t size, uint64_t offset, exr_stream_error_func_ptr_t report)
{
    (void)context, (void)report;
    exr_sink *self = user_data;
    return vb_ordered_output_write(&self->ordered, offset, data, size, &self->failure)
               ? (int64_t)size
               : -1;
}

static bool check(const exr_sink *self, exr_result_t result, vb_error *error)
{
    if (self->failure.status != VB_OK)
        return vb_fail(error, self->failure.status, "%s", self->failure.message);
    return result == EXR_ERR_SUCCESS ||
           vb_fail(error, VB_FAILED, "cannot write %s: %s", vb_file_path(self->ordered.file),
                   exr_get_default_error_message(result));
}

static exr_pixel_type_t type_of(const vb_format *format)
{
    return format->component == VB_HALF ? EXR_PIXEL_HALF : EXR_PIXEL_FLOAT;
}

static void place_channels(const exr_sink *self, size_t index, exr_encode_pipeline_t *pipeline)
{
    static const char names[] = "RGBA";
    static const float zero = 0;
    for (int i = 0; i < pipeline->channel_count; i++) {
        exr_coding_channel_info_t *channel = &pipeline->channels[i];
        const char *name = strchr(names, channel->channel_name[0]);
        size_t c = name ? (size_t)(name - names) : 0;
        bool is_ours = c < self->format->channels;
        vb_exr_place_channel(channel, type_of(self->format), is_ours ? self->format->bytes : 0,
                             is_ours ? self->row_bytes : 0);
        channel->encode_from_ptr = is_ours ? self->rows + index * CHUNK_ROWS * self->row_bytes +
                                                 c * vb_component_bytes(self->format->component)
                                           : (const uint8_t *)&zero;
    }
}

static exr_result_t leave_for_later(exr_encode_pipeline_t *pipeline)
{
    (void)pipeline;
    return EXR_ERR_SUCCESS;
}

static void compress_chunk(void *argument, size_t index)
{
    exr_sink *self = argument;
    exr_encode_pipeline_t *pipeline = &self->chunks[index].pipeline;
    exr_chunk_info_t chunk;
    exr_result_t result = exr_write_scanline_chunk_info(
        self->context, 0, (int)(self->rows_written + index * CHUNK_ROWS), &chunk);
    if (!result)
        result = exr_encoding_initialize(self->context, 0, &chunk, pipeline);
    if (!result) {
        place_channels(self, index, pipeline);
        result = exr_encoding_choose_default_routines(self->context, 0, pipeline);
    }
    // The chunks have to be written in order.
    pipeline->yield_until_ready_fn = pipeline->write_fn = leave_for_later;
    self->chunks[index].result = result ? result : exr_encoding_run(self->context, 0, pipeline);
}

static bool write_batch(exr_sink *self, vb_error *error)
{
    size_t count = vb_divide_up(self->rows_waiting, CHUNK_ROWS);
    vb_parallel_for(count, compress_chunk, self);
    bool ok = true;
    for (size_t i = 0; i < count; i++) {
        exr_encode_pipeline_t *pipeline = &self->chunks[i].pipeline;
        ok =
            ok && check(self, self->chunks[i].result, error) &&
            check(self,
                  exr_write_scanline_chunk(self->context, 0, pipeline->chunk.start_y,
                                           pipeline->compressed_buffer, pipeline->compressed_bytes),
                  error);
        exr_encoding_destroy(self->context, pipeline);
    }
    self->rows_written += self->rows_waiting;
    self->rows_waiting = 0;
    return ok;
}

static bool exr_sink_write(vb_sink *sink, unsigned level, const void *rows, uint64_t count,
                           vb_error *error)
{
    (void)level;
    exr_sink *self = (exr_sink *)sink;
    for (uint64_t done = 0, taken; done < count; done += taken) {
        taken = VB_MIN(count - done, self->batch_rows - self->rows_waiting);
        memcpy(self->rows + self->rows_waiting * self->row_bytes,
               (const uint8_t *)rows + done * self->row_bytes, taken * self->row_bytes);
        self->rows_waiting += taken;
        if (self->rows_waiting == self->batch_rows && !write_batch(self, error))
            return false;
    }
    return true;
}

static bool exr_sink_finish(vb_sink *sink, vb_error *error)
{
    exr_sink *self = (exr_sink *)sink;
    return write_batch(self, error) && check(self, exr_finish(&self->context), error) &&
           vb_ordered_output_finish(&self->ordered, error);
}

static void exr_sink_destroy(vb_sink *sink)
{
    exr_sink *self = (exr_sink *)sink;
    exr_finish(&self->context);
    vb_ordered_output_close(&self->ordered);
    free(self->rows);
    free(self);
}

// As in a PNG, one channel is grey and two are RGB, since engines expect those.
static exr_result_t write_header(exr_sink *self, const vb_volume *image,
                                 char *const texts[VB_ATLAS_TEXTS])
{
    static const char *const channels[] = {[1] = "Y", [2] = "RGB", [4] = "RGBA"};
    exr_context_initializer_t setup = EXR_DEFAULT_CONTEXT_INITIALIZER;
    setup.error_handler_fn = vb_exr_ignore_message;
    setup.user_data = self;
    setup.write_fn = on_write;
    setup.zip_level = ZIP_LEVEL;
    exr_result_t result = exr_start_write(&self->context, "image", EXR_WRITE_FILE_DIRECTLY, &setup);
    if (!result)
        result = exr_add_part(self->context, NULL, EXR_STORAGE_SCANLINE, &(int){0});
    if (!result)
        result =
            exr_initialize_required_attr_simple(self->context, 0, (int32_t)image->size.axis[0],
                                                (int32_t)image->size.axis[1], EXR_COMPRESSION_ZIP);
    for (const char *name = channels[image->format->channels]; !result && *name; name++)
        result = exr_add_channel(self->context, 0, (char[]){*name, '\0'}, type_of(image->format),
                                 EXR_PERCEPTUALLY_LOGARITHMIC, 1, 1);
    for (size_t i = 0; !result && i < VB_ATLAS_TEXTS; i++)
        if (texts[i])
            result = exr_attr_set_string(self->context, 0, vb_atlas_keys[i], texts[i]);
    return result ? result : exr_write_header(self->context);
}

static vb_sink *begin_exr(const vb_volume *image, char *const texts[VB_ATLAS_TEXTS], vb_file *file,
                          vb_error *error)
{
    exr_sink *self = vb_allocate(1, sizeof *self, error);
    if (!self)
        return NULL;
    self->sink = (vb_sink){exr_sink_write, exr_sink_finish, exr_sink_destroy};
    self->ordered.file = file;
    self->format = image->format;
    self->row_bytes = vb_row_bytes(image, 0);
    self->batch_rows =
        CHUNK_ROWS * VB_MIN(vb_divide_up(BATCH_BYTES, CHUNK_ROWS * self->row_bytes), MOST_CHUNKS);
    self->rows = vb_allocate(VB_MIN(self->batch_rows, image->size.axis[1]), self->row_bytes, error);
    if (self->rows && check(self, write_header(self, image, texts), error))
        return &self->sink;
    exr_sink_destroy(&self->sink);
    return NULL;
}

vb_sink *vb_exr_write(const vb_output *output, vb_file *file, vb_file ***files, vb_error *error)
{
    (void)files;
    return vb_atlas_write(output, begin_exr, file, error);
}
