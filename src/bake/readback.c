#include "bake/readback.h"

#include "base/memory.h"
#include "base/thread.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    vb_slab memory;  // a buffer
    size_t capacity; // in bytes
    GLsync filled;   // while the device fills the buffer
    uint8_t *rows;   // while it is mapped
    size_t row_bytes;
    size_t row_pitch;
    uint64_t row_count;
    unsigned level;
    vb_sink *sink;
    bool written;
    double write_seconds;
} transfer;

// Each transfer is started on the device, handed over to the writer and returned by it, in order.
// Within a stream the three counters only grow: transfer n uses ring[n % VB_TRANSFERS].
struct vb_readback {
    vb_session *session;
    const vb_format *format;
    vb_sink *sink;
    uint64_t copied_voxels; // the most in one copy
    transfer ring[VB_TRANSFERS];
    uint64_t started;
    uint64_t handed_over;
    uint64_t returned;

    vb_thread *writer;
    vb_queue *to_writer; // NULL ends it
    vb_queue *from_writer;
    // Set by the writer, and read only once it has returned an unwritten transfer.
    vb_error write_error;
    bool write_failed;
};

static void close_gaps(const transfer *rows)
{
    for (uint64_t i = 1; rows->row_pitch != rows->row_bytes && i < rows->row_count; i++)
        memmove(rows->rows + i * rows->row_bytes, rows->rows + i * rows->row_pitch,
                rows->row_bytes);
}

static void write_transfers(void *argument)
{
    vb_readback *readback = argument;
    for (transfer *next; (next = vb_queue_pop(readback->to_writer));) {
        double started = vb_now();
        close_gaps(next);
        next->written =
            !readback->write_failed && next->sink->write(next->sink, next->level, next->rows,
                                                         next->row_count, &readback->write_error);
        readback->write_failed = !next->written;
        next->write_seconds = vb_now() - started;
        vb_queue_push(readback->from_writer, next);
    }
}

vb_readback *vb_readback_create(vb_session *session, const vb_format *format, vb_error *error)
{
    vb_readback *readback = vb_allocate(1, sizeof *readback, error);
    if (!readback)
        return NULL;
    *readback = (vb_readback){.session = session,
                              .format = format,
                              .to_writer = vb_queue_create(VB_TRANSFERS + 1, error),
                              .from_writer = vb_queue_create(VB_TRANSFERS, error)};
    if (readback->to_writer && readback->from_writer)
        readback->writer = vb_thread_start(write_transfers, readback, error);
    if (readback->writer)
        return readback;
    vb_readback_destroy(readback);
    return NULL;
}

void vb_readback_begin(vb_readback *readback, vb_sink *sink, vb_size largest)
{
    uint64_t voxels = readback->session->budget.transfer / readback->format->bytes;
    voxels = VB_MAX(voxels, 2 * (uint64_t)largest.axis[0]);
    readback->copied_voxels = VB_MIN(voxels, vb_size_voxels(largest));
    readback->sink = sink;
    readback->started = readback->handed_over = readback->returned = 0;
    readback->write_failed = false;
    readback->write_error = (vb_error){0};
}

// Maps the oldest transfer that the writer does not have yet, and queues it for the writer. Without
// `wait`, it does nothing if the device is still filling it.
static bool hand_over(vb_readback *readback, bool wait, vb_error *error)
{
    transfer *oldest = &readback->ring[readback->handed_over % VB_TRANSFERS];
    GLenum state;
    do
        state = glClientWaitSync(oldest->filled, GL_SYNC_FLUSH_COMMANDS_BIT, wait ? 1000000000 : 0);
    while (wait && state == GL_TIMEOUT_EXPIRED);
    if (state == GL_TIMEOUT_EXPIRED)
        return true;
    glDeleteSync(oldest->filled);
    oldest->filled = NULL;
    glBindBuffer(GL_PIXEL_PACK_BUFFER, oldest->memory.buffer);
    bool has_gaps = oldest->row_pitch != oldest->row_bytes;
    oldest->rows = glMapBufferRange(GL_PIXEL_PACK_BUFFER, 0,
                                    (GLsizeiptr)(oldest->row_count * oldest->row_pitch),
                                    GL_MAP_READ_BIT | (has_gaps ? GL_MAP_WRITE_BIT : 0));
    // After a reset every fence reads as signalled.
    if (!vb_gpu_check(readback->session->gpu, error))
        return false;
    if (!oldest->rows)
        return vb_fail(error, VB_FAILED, "the device did not give the voxels back");
    readback->handed_over++;
    vb_queue_push(readback->to_writer, oldest);
    return true;
}

static bool hand_over_finished(vb_readback *readback, vb_error *error)
{
    for (uint64_t before = UINT64_MAX;
         before != readback->handed_over && readback->handed_over < readback->started;) {
        before = readback->handed_over;
        if (!hand_over(readback, false, error))
            return false;
    }
    return true;
}

// Waits for the writer to return the oldest transfer, so that its buffer can be used again.
static bool take_back(vb_readback *readback, vb_error *error)
{
    transfer *oldest = vb_queue_pop(readback->from_writer);
    readback->returned++;
    readback->session->report.write_seconds += oldest->write_seconds;
    glBindBuffer(GL_PIXEL_PACK_BUFFER, oldest->memory.buffer);
    bool intact = glUnmapBuffer(GL_PIXEL_PACK_BUFFER);
    if (!oldest->written)
        return vb_fail(error, readback->write_error.status, "%s", readback->write_error.message);
    return intact || vb_fail(error, VB_FAILED, "the device lost voxels while they were written");
}

static bool finish_oldest(vb_readback *readback, vb_error *error)
{
    // The writer must have its next transfer in hand before this thread sleeps.
    double started = vb_now();
    while (readback->handed_over < VB_MIN(readback->started, readback->returned + 2)) {
        if (!hand_over(readback, true, error))
            return false;
    }
    readback->session->report.readback_seconds += vb_now() - started;
    return take_back(readback, error);
}

static void free_memory(transfer *unused)
{
    glDeleteTextures(1, &unused->memory.texture);
    glDeleteBuffers(1, &unused->memory.buffer);
    *unused = (transfer){0};
}

// Waits until the next transfer is free, and gives it a buffer of at least `bytes`.
static transfer *reserve(vb_readback *readback, size_t bytes, vb_error *error)
{
    if (readback->started - readback->returned == VB_TRANSFERS && !finish_oldest(readback, error))
        return NULL;
    transfer *next = &readback->ring[readback->started % VB_TRANSFERS];
    if (next->capacity < bytes) {
        free_memory(next);
        next->memory.buffer =
            vb_readback_buffer_create(bytes, readback->session->tuning.stores_words);
        next->capacity = bytes;
    }
    return next;
}

// The commands that fill the next transfer's buffer have been given.
static bool start(vb_readback *readback, vb_size size, uint32_t row_voxels, unsigned level,
                  vb_error *error)
{
    double started = vb_now();
    transfer *next = &readback->ring[readback->started++ % VB_TRANSFERS];
    next->filled = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    glFlush();
    next->row_bytes = (size_t)size.axis[0] * readback->format->bytes;
    next->row_pitch = (size_t)row_voxels * readback->format->bytes;
    next->row_count = (uint64_t)size.axis[1] * size.axis[2];
    next->level = level;
    next->sink = readback->sink;
    bool ok = hand_over_finished(readback, error);
    readback->session->report.readback_seconds += vb_now() - started;
    return ok;
}

static void copy_part(const vb_tiled_slab *slab, vb_texel texel, vb_box part)
{
    const uint32_t *size = part.size.axis;
    uint32_t width = slab->tile_size.axis[0];
    for (uint32_t x = 0; x < size[0]; x += width) {
        vb_texture_copy copy = {.texture = slab->tiles[x / width],
                                .texel = texel,
                                .origin = {0, part.origin[1], part.origin[2]},
                                .size = {VB_MIN(width, size[0] - x), size[1], size[2]},
                                .row_texels = size[0],
                                .offset = (size_t)x * texel.bytes};
        vb_texture_read(&copy);
    }
}

bool vb_readback_send_copy(vb_readback *readback, const vb_tiled_slab *slab, vb_size size,
                           unsigned level, vb_error *error)
{
    vb_texel texel = vb_slab_texel(readback->format);
    vb_size step = vb_plan_slab(size, readback->copied_voxels, VB_MAX_SIZE);
    for (vb_box part = {0}; vb_next_box((vb_box){.size = size}, step, &part);) {
        const transfer *next = reserve(readback, readback->copied_voxels * texel.bytes, error);
        if (!next)
            return false;
        double started = vb_now();
        glBindBuffer(GL_PIXEL_PACK_BUFFER, next->memory.buffer);
        copy_part(slab, texel, part);
        readback->session->report.readback_seconds += vb_now() - started;
        if (!start(readback, part.size, size.axis[0], level, error))
            return false;
    }
    return true;
}

bool vb_readback_lend(vb_readback *readback, vb_size size, vb_slab *slab, vb_error *error)
{
    const vb_format *format = readback->format;
    size.axis[0] = vb_slab_row_voxels(size.axis[0], format);
    transfer *next = reserve(readback, vb_size_voxels(size) * format->bytes, error);
    if (!next)
        return false;
    if (format->bytes < sizeof(uint32_t) && !next->memory.texture)
        next->memory.texture = vb_buffer_view(next->memory.buffer, vb_slab_texel(format));
    *slab = next->memory;
    return true;
}

bool vb_readback_send_lent(vb_readback *readback, vb_size size, unsigned level, vb_error *error)
{
    return start(readback, size, vb_slab_row_voxels(size.axis[0], readback->format), level, error);
}

bool vb_readback_end(vb_readback *readback, bool ok, vb_error *error)
{
    while (ok && readback->returned < readback->started)
        ok = finish_oldest(readback, error);
    while (readback->returned < readback->handed_over)
        take_back(readback, &(vb_error){0});
    for (unsigned i = 0; !ok && i < VB_TRANSFERS; i++) {
        glDeleteSync(readback->ring[i].filled);
        free_memory(&readback->ring[i]);
    }
    return ok;
}

void vb_readback_destroy(vb_readback *readback)
{
    if (!readback)
        return;
    if (readback->writer) {
        vb_queue_push(readback->to_writer, NULL);
        vb_thread_join(readback->writer);
    }
    for (unsigned i = 0; i < VB_TRANSFERS; i++)
        free_memory(&readback->ring[i]);
    vb_queue_destroy(readback->to_writer);
    vb_queue_destroy(readback->from_writer);
    free(readback);
}
