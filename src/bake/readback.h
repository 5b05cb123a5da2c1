// Carries slabs from the device to a sink through a ring of buffers, while the next are baked.
// The sink runs on a thread of its own. The thread and the buffers serve one stream after another.
#pragma once

#include "bake/slab.h"

enum { VB_MOST_TILES = VB_MAX_SIZE / 2048 };

// A slab in as many 3D textures side by side as its width takes.
typedef struct {
    GLuint tiles[VB_MOST_TILES];
    vb_size tile_size;
} vb_tiled_slab;

typedef struct vb_readback vb_readback;

vb_readback *vb_readback_create(vb_session *session, const vb_format *format, vb_error *error);
void vb_readback_destroy(vb_readback *readback); // takes NULL

// No slab of this stream will be larger than `largest`.
void vb_readback_begin(vb_readback *readback, vb_sink *sink, vb_size largest);
// Waits for the writer. If `ok`, the sink gets all that was sent; if not, `error` stays as it is.
bool vb_readback_end(vb_readback *readback, bool ok, vb_error *error);

// Copies a slab into the ring. Its textures may be used again at once.
bool vb_readback_send_copy(vb_readback *readback, const vb_tiled_slab *slab, vb_size size,
                           unsigned level, vb_error *error);

// Without a copy: the programs store into the ring's next buffer, which is then sent.
bool vb_readback_lend(vb_readback *readback, vb_size size, vb_slab *slab, vb_error *error);
bool vb_readback_send_lent(vb_readback *readback, vb_size size, unsigned level, vb_error *error);
