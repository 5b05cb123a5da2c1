#include "volume/orient_pieces.h"

#include "base/memory.h"
#include "base/thread.h"
#include "volume/batch.h"
#include "volume/transpose.h"

#include <stdlib.h>

#define PIECE_BYTES (32 * VB_MIB)

static uint64_t slice_bytes(const vb_volume *volume, vb_orientation orientation)
{
    vb_size size = vb_oriented_size(volume->size, orientation);
    return (uint64_t)size.axis[0] * size.axis[1] *
           vb_format_for(volume->format->channels, volume->format->component)->bytes;
}

uint32_t vb_slices_in_piece(const vb_volume *volume, vb_orientation orientation)
{
    return (uint32_t)VB_MIN(PIECE_BYTES / slice_bytes(volume, orientation),
                            volume->size.axis[orientation.axes[2]]);
}

uint32_t vb_piece_count(const vb_volume *volume, vb_orientation orientation)
{
    return (uint32_t)vb_divide_up(volume->size.axis[orientation.axes[2]],
                                  vb_slices_in_piece(volume, orientation));
}

vb_box vb_piece_box(const vb_volume *volume, vb_orientation orientation, uint32_t piece)
{
    vb_size size = vb_oriented_size(volume->size, orientation);
    uint32_t slices = vb_slices_in_piece(volume, orientation);
    vb_box box = {{0, 0, piece * slices}, size};
    box.size.axis[2] = VB_MIN(slices, size.axis[2] - box.origin[2]);
    return vb_box_before_orientation(box, size, orientation);
}

// One piece is filled while a thread passes on the one before.
typedef struct {
    vb_sink sink;
    vb_sink *next;
    vb_volume volume;
    vb_orientation orientation;
    uint32_t piece;
    uint64_t rows_taken; // of its box
    uint8_t *filling;
    uint8_t *leaving;
    vb_size leaving_size;
    vb_thread *sender;
    vb_error sender_error;
} piece_sink;

static void send_piece(void *argument)
{
    piece_sink *self = argument;
    vb_size size = self->leaving_size;
    if (self->volume.vectors.count)
        vb_vectors_turn(&self->volume, self->orientation, self->leaving, vb_size_voxels(size));
    self->next->write(self->next, 0, self->leaving, (uint64_t)size.axis[1] * size.axis[2],
                      &self->sender_error);
}

static bool wait_for_sender(piece_sink *self, vb_error *error)
{
    vb_thread_join(self->sender);
    self->sender = NULL;
    return vb_error_pass_on(&self->sender_error, error);
}

static bool end_piece(piece_sink *self, vb_box box, vb_error *error)
{
    if (!wait_for_sender(self, error))
        return false;
    uint8_t *full = self->filling;
    self->filling = self->leaving;
    self->leaving = full;
    self->leaving_size = vb_oriented_size(box.size, self->orientation);
    self->piece++;
    self->rows_taken = 0;
    self->sender = vb_thread_start(send_piece, self, error);
    return self->sender != NULL;
}

static bool write_rows(vb_sink *sink, unsigned level, const void *rows, uint64_t count,
                       vb_error *error)
{
    piece_sink *self = (piece_sink *)sink;
    const vb_volume *volume = &self->volume;
    size_t voxel_bytes = volume->format->bytes;
    for (const uint8_t *at = rows; count > 0;) {
        if (level > 0 || self->piece == vb_piece_count(volume, self->orientation))
            return vb_fail(error, VB_FAILED, "level %u was given too many rows", level);
        vb_box box = vb_piece_box(volume, self->orientation, self->piece);
        if (!self->filling &&
            !(self->filling = vb_allocate(vb_slices_in_piece(volume, self->orientation),
                                          slice_bytes(volume, self->orientation), error)))
            return false;
        // The next rows, as a box: whole slices where it can be, else the rest of one.
        uint32_t height = box.size.axis[1];
        uint32_t y = (uint32_t)(self->rows_taken % height);
        uint32_t z = (uint32_t)(self->rows_taken / height);
        uint64_t slices = y == 0 ? VB_MIN(count / height, box.size.axis[2] - z) : 0;
        vb_box part = {
            {box.origin[0], box.origin[1] + y, box.origin[2] + z},
            {{box.size.axis[0], (uint32_t)VB_MIN(count, height - y), (uint32_t)VB_MAX(slices, 1)}}};
        vb_transpose(at, part, self->filling, box, part, self->orientation, voxel_bytes);
        at += vb_size_voxels(part.size) * voxel_bytes;
        count -= vb_box_rows(part);
        self->rows_taken += vb_box_rows(part);
        if (self->rows_taken == vb_box_rows(box) && !end_piece(self, box, error))
            return false;
    }
    return true;
}

static bool finish(vb_sink *sink, vb_error *error)
{
    piece_sink *self = (piece_sink *)sink;
    return wait_for_sender(self, error) && self->next->finish(self->next, error);
}

static void destroy(vb_sink *sink)
{
    piece_sink *self = (piece_sink *)sink;
    vb_thread_join(self->sender);
    vb_sink_destroy(self->next);
    free(self->filling);
    free(self->leaving);
    free(self);
}

vb_sink *vb_sink_orient_pieces(vb_sink *next, const vb_volume *volume, vb_orientation orientation,
                               vb_error *error)
{
    piece_sink *self = vb_vectors_check_turn(volume, orientation, error)
                           ? vb_allocate(1, sizeof *self, error)
                           : NULL;
    if (!self) {
        vb_sink_destroy(next);
        return NULL;
    }
    *self = (piece_sink){{write_rows, finish, destroy}, next, *volume, .orientation = orientation};
    return &self->sink;
}
