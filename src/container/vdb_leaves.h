// Cuts one grid of a volume into OpenVDB's leaves of 8x8x8 voxels, and keeps those that are not all
// zero until the tree can be written. The tree runs along z first, and the voxels arrive with z
// last.
#pragma once

#include "volume/grids.h"
#include "volume/spool.h"

enum { VB_LEAF_SIDE = 8, VB_NODE_LEAVES = 16 }; // a lower node has that many leaves along a side

typedef struct {
    uint64_t mask[VB_LEAF_SIDE]; // of the voxels that are not zero: word x, bit 8 * y + z
    uint64_t offset;             // of their values, which are in that order
    uint64_t bytes;              // 0 for a leaf that is left out
} vb_leaf;

typedef struct {
    vb_grid grid;
    const vb_volume *volume;
    uint32_t across[3];       // leaves along each axis
    uint32_t nodes_across[3]; // and lower nodes
    vb_spool index;           // a vb_leaf for each, x fastest
    vb_spool values;
    uint64_t value_bytes;
    uint64_t leaf_count;
    uint8_t *node_used;         // for each lower node, x fastest, whether it has a leaf
    uint32_t least[3], most[3]; // the corners of the voxels that are not zero
    uint64_t hash;              // of all the leaves
    bool is_needed;             // false while a spare grid has been 1 in every voxel
    // For one row of leaves:
    float *decoded;
    float *packed;
    vb_leaf *row;
} vb_leaves;

// Start from {0}, and close it even after a failure. Borrows `volume`.
bool vb_leaves_open(vb_leaves *leaves, const vb_volume *volume, vb_grid grid, const vb_file *beside,
                    vb_error *error);
// Adds the row of leaves (y, z). `voxels` has 8 slices of 8 rows, of which those beyond the volume
// are not read.
bool vb_leaves_add_row(vb_leaves *leaves, uint32_t y, uint32_t z, const uint8_t *voxels,
                       vb_error *error);

typedef struct {
    vb_leaf leaves[VB_NODE_LEAVES][VB_NODE_LEAVES][VB_NODE_LEAVES]; // by z, y and x
} vb_leaf_node;

// With `values`, which has room for a full node, it also reads theirs, and the leaves' offsets then
// count from there.
bool vb_leaves_read_node(vb_leaves *leaves, const uint32_t node[3], vb_leaf_node *found,
                         uint8_t *values, vb_error *error);
void vb_leaves_close(vb_leaves *leaves);
