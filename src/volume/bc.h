// Block compression, BC1 to BC5, one block at a time.
#pragma once

#include "volume/format.h"

vb_block_encoder vb_encode_bc4, vb_encode_bc5;
vb_block_decoder vb_decode_bc4, vb_decode_bc5;

// Formats that volbake reads but does not write, so they are not in vb_formats. In the opaque kind
// of BC1, the transparent colour is black.
extern const vb_format vb_bc1, vb_bc1_opaque, vb_bc2, vb_bc3;
