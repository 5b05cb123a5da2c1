// Carries slabs from the device to a sink through a ring of buffers, while the next are baked.
// The sink runs on a thread of its own.
#pragma once

#include "bake/session.h"

enum { VB_MOST_TILES = VB_MAX_SIZE / 2048 };

// A box of whole rows on the device, in as many textures side by side as its width takes.
typedef struct {
    GLuint tiles[VB_MOST_TILES];
    uint32_t tile_width;
    vb_texel texel;
} vb_slab;

typedef struct vb_readback vb_readback;

// No slab will be larger than `largest`.
vb_readback *vb_readback_create(vb_session *session, vb_sink *sink, vb_size largest, vb_texel texel,
                                vb_error *error);
// The slab's textures may be used again at once.
bool vb_readback_send(vb_readback *readback, const vb_slab *slab, vb_size size, unsigned level,
                      vb_error *error);
// Waits until the sink has all that was sent.
bool vb_readback_finish(vb_readback *readback, vb_error *error);
void vb_readback_destroy(vb_readback *readback); // takes NULL
