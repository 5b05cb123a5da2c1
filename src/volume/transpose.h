// Moves voxels in memory as an orientation says.
#pragma once

#include "volume/volume.h"

// Where the voxels of a box of the oriented volume come from. `size` is the oriented volume's.
vb_box vb_box_before_orientation(vb_box box, vb_size size, vb_orientation orientation);

// Copies `part` from `from`, which holds the dense box `from_box`, to `to`, which holds the dense
// box `to_box` as it is once oriented. All three boxes are given before orientation.
void vb_transpose(const uint8_t *from, vb_box from_box, uint8_t *to, vb_box to_box, vb_box part,
                  vb_orientation orientation, size_t voxel_bytes);
