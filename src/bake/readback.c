#include "bake/readback.h"

#include "base/memory.h"
#include "base/thread.h"

#include <stdlib.h>

typedef struct {
    GLuint buffer;
    GLsync copied;    // while the device fills the buffer
    const void *rows; // while it is mapped
    size_t bytes;
    uint64_t row_count;
    unsigned level;
    bool written;
} transfer;

// Each transfer is started on the device, handed over to the writer and returned by it, in order.
// The three counters only grow: transfer n uses ring[n % VB_TRANSFERS].
struct vb_readback {
    vb_session *session;
    vb_sink *sink;
    uint64_t voxels; // that a buffer holds
    transfer ring[VB_TRANSFERS];
    uint64_t started;
    uint64_t handed_over;
    uint64_t returned;

    vb_thread *writer;
    vb_queue *to_writer; // NULL ends it
    vb_queue *from_writer;
    vb_error write_error; // read only after the writer has returned an unwritten transfer
    double write_seconds;
};

static void write_transfers(void *argument)
{
    vb_readback *readback = argument;
    bool ok = true;
    for (transfer *next; (next = vb_queue_pop(readback->to_writer));) {
        double started = vb_now();
        ok = ok && readback->sink->write(readback->sink, next->level, next->rows, next->row_count,
                                         &readback->write_error);
        next->written = ok;
        readback->write_seconds += vb_now() - started;
        vb_queue_push(readback->from_writer, next);
    }
}

vb_readback *vb_readback_create(vb_session *session, vb_sink *sink, vb_size largest, vb_texel texel,
                                vb_error *error)
{
    vb_readback *readback = vb_allocate(1, sizeof *readback, error);
    if (!readback)
        return NULL;
    uint64_t voxels = VB_MAX(session->budget.transfer / texel.bytes, 2 * (uint64_t)largest.axis[0]);
    *readback = (vb_readback){.session = session,
                              .sink = sink,
                              .voxels = VB_MIN(voxels, vb_size_voxels(largest)),
                              .to_writer = vb_queue_create(VB_TRANSFERS + 1, error),
                              .from_writer = vb_queue_create(VB_TRANSFERS, error)};
    if (readback->to_writer && readback->from_writer)
        readback->writer = vb_thread_start(write_transfers, readback, error);
    if (readback->writer)
        return readback;
    vb_readback_destroy(readback);
    return NULL;
}

// Maps the oldest transfer that the writer does not have yet, and queues it for the writer. Without
// `wait`, it does nothing if the device is still copying.
static bool hand_over(vb_readback *readback, bool wait, vb_error *error)
{
    transfer *oldest = &readback->ring[readback->handed_over % VB_TRANSFERS];
    GLenum state;
    do
        state = glClientWaitSync(oldest->copied, GL_SYNC_FLUSH_COMMANDS_BIT, wait ? 1000000000 : 0);
    while (wait && state == GL_TIMEOUT_EXPIRED);
    if (state == GL_TIMEOUT_EXPIRED)
        return true;
    glDeleteSync(oldest->copied);
    oldest->copied = NULL;
    glBindBuffer(GL_PIXEL_PACK_BUFFER, oldest->buffer);
    oldest->rows =
        glMapBufferRange(GL_PIXEL_PACK_BUFFER, 0, (GLsizeiptr)oldest->bytes, GL_MAP_READ_BIT);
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
    // The writer must have its next transfer in hand before this thread sleeps.
    double started = vb_now();
    while (readback->handed_over < VB_MIN(readback->started, readback->returned + 2)) {
        if (!hand_over(readback, true, error))
            return false;
    }
    readback->session->report.readback_seconds += vb_now() - started;
    transfer *oldest = vb_queue_pop(readback->from_writer);
    readback->returned++;
    glBindBuffer(GL_PIXEL_PACK_BUFFER, oldest->buffer);
    bool intact = glUnmapBuffer(GL_PIXEL_PACK_BUFFER);
    if (!oldest->written)
        return vb_fail(error, readback->write_error.status, "%s", readback->write_error.message);
    return intact || vb_fail(error, VB_FAILED, "the device lost voxels while they were written");
}

static void start_transfer(vb_readback *readback, const vb_slab *slab, vb_box part, unsigned level)
{
    unsigned place = readback->started++ % VB_TRANSFERS;
    transfer *next = &readback->ring[place];
    next->buffer =
        vb_spares_transfer(&readback->session->spares, place, readback->voxels * slab->texel.bytes);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, next->buffer);
    const uint32_t *size = part.size.axis;
    for (uint32_t x = 0; x < size[0]; x += slab->tile_width) {
        vb_texture_copy copy = {.texture = slab->tiles[x / slab->tile_width],
                                .texel = slab->texel,
                                .origin = {0, part.origin[1], part.origin[2]},
                                .size = {VB_MIN(slab->tile_width, size[0] - x), size[1], size[2]},
                                .row_texels = size[0],
                                .offset = (size_t)x * slab->texel.bytes};
        vb_texture_read(&copy);
    }
    next->copied = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    glFlush();
    next->row_count = (uint64_t)size[1] * size[2];
    next->bytes = vb_size_voxels(part.size) * slab->texel.bytes;
    next->level = level;
}

bool vb_readback_send(vb_readback *readback, const vb_slab *slab, vb_size size, unsigned level,
                      vb_error *error)
{
    vb_size step = vb_plan_slab(size, readback->voxels, VB_MAX_SIZE);
    for (vb_box part = {0}; vb_next_box((vb_box){.size = size}, step, &part);) {
        if (readback->started - readback->returned == VB_TRANSFERS && !take_back(readback, error))
            return false;
        double started = vb_now();
        start_transfer(readback, slab, part, level);
        bool ok = hand_over_finished(readback, error);
        readback->session->report.readback_seconds += vb_now() - started;
        if (!ok)
            return false;
    }
    readback->session->report.slabs++;
    return true;
}

bool vb_readback_finish(vb_readback *readback, vb_error *error)
{
    while (readback->returned < readback->started) {
        if (!take_back(readback, error))
            return false;
    }
    return true;
}

void vb_readback_destroy(vb_readback *readback)
{
    if (!readback)
        return;
    if (readback->writer) {
        vb_queue_push(readback->to_writer, NULL);
        vb_thread_join(readback->writer);
    }
    readback->session->report.write_seconds += readback->write_seconds;
    for (unsigned i = 0; i < VB_TRANSFERS; i++)
        glDeleteSync(readback->ring[i].copied);
    if (readback->returned < readback->started) // a failure may have left buffers mapped
        vb_spares_free(&readback->session->spares);
    vb_queue_destroy(readback->to_writer);
    vb_queue_destroy(readback->from_writer);
    free(readback);
}
