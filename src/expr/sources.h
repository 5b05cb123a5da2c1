// Inputs and prev as values, and the nodes that read them.
#pragma once

#include "expr/value.h"

vb_value vb_source_of_input(vb_builder *builder, uint32_t input);
vb_value vb_source_of_previous(vb_builder *builder);
// False for a channel that the input lacks.
bool vb_source_part_is_plane(uint32_t part);

// `op` is VB_OP_FETCH or VB_OP_SAMPLE, and `where` its arguments.
vb_value vb_source_read(vb_builder *builder, vb_value source, vb_op op, const vb_node_id where[3]);
// Reads the source at an offset from this voxel. A source of another size is fitted to the volume,
// so offsets always count the volume's voxels.
vb_value vb_source_read_neighbour(vb_builder *builder, vb_value source, const vb_node_id offset[3]);
// Likewise, for a whole number of voxels along one axis.
vb_value vb_source_read_along(vb_builder *builder, vb_value source, unsigned axis, int steps);
// Turns a source into its numbers at this voxel.
void vb_source_read_here(vb_builder *builder, vb_value *source);
