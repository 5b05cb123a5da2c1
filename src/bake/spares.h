// The textures that one stream leaves for the next, which in a loop or a batch needs
// the same again. Making them can take a GPU longer than baking a frame.
#pragma once

#include "gpu/texture.h"

typedef struct vb_spare_texture vb_spare_texture;

// Start from {0}.
typedef struct {
    vb_spare_texture *textures; // stb_ds array
} vb_spares;

// As vb_texture_create, but `spares` owns the texture, and it may hold old texels. Making a new one
// first deletes all that are not lent, so spares never add to the peak of memory.
GLuint vb_spares_lend(vb_spares *spares, GLenum target, vb_texel texel, const uint32_t size[3],
                      vb_error *error);
// Ends all loans.
void vb_spares_reclaim(vb_spares *spares);

void vb_spares_free(vb_spares *spares);
