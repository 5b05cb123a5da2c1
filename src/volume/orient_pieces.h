// Orients a volume with no scratch file, for a writer that can make any box of it. The oriented
// volume is cut into pieces of whole slices, and the boxes that become them arrive in turn.
#pragma once

#include "volume/volume.h"

// 0 if one slice is too large for a piece.
uint32_t vb_slices_in_piece(const vb_volume *volume, vb_orientation orientation);
uint32_t vb_piece_count(const vb_volume *volume, vb_orientation orientation);
// The box of the volume that becomes that piece.
vb_box vb_piece_box(const vb_volume *volume, vb_orientation orientation, uint32_t piece);

// As vb_sink_orient for a volume of one level, but takes the rows of each piece's box in turn.
vb_sink *vb_sink_orient_pieces(vb_sink *next, const vb_volume *volume, vb_orientation orientation,
                               vb_error *error);
