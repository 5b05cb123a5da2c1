// Room for bytes that have to wait: memory while they are few, else a scratch file.
#pragma once

#include "base/file.h"

// Start from {0}.
typedef struct {
    uint8_t *memory;
    vb_file *file;
} vb_spool;

// Makes room for at most `size` bytes. `beside` is as for vb_file_scratch.
bool vb_spool_open(vb_spool *spool, uint64_t size, const vb_file *beside, vb_error *error);
// The same for exactly `size` bytes, which it claims now, so that a full disk shows before the
// work.
bool vb_spool_reserve(vb_spool *spool, uint64_t size, const vb_file *beside, vb_error *error);
bool vb_spool_is_open(const vb_spool *spool);
bool vb_spool_write(vb_spool *spool, uint64_t offset, const void *data, size_t size,
                    vb_error *error);
bool vb_spool_read(vb_spool *spool, uint64_t offset, void *data, size_t size, vb_error *error);
// The same bytes with no copy where they are in memory, and else in `buffer`. NULL on failure.
const void *vb_spool_view(vb_spool *spool, uint64_t offset, void *buffer, size_t size,
                          vb_error *error);

// Hands `size` bytes from `offset` on to `take`, in order and in pieces.
typedef bool vb_spool_taker(void *context, const void *data, size_t size, vb_error *error);
bool vb_spool_drain(vb_spool *spool, uint64_t offset, uint64_t size, vb_spool_taker *take,
                    void *context, vb_error *error);

void vb_spool_close(vb_spool *spool);
