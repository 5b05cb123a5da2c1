#include "container/vdb_leaves.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

enum { SIDE = VB_LEAF_SIDE, ROWS = SIDE * SIDE };

// In floats. The rows of a leaf would share a few sets of the cache if this were a power of two.
static size_t pitch_of(const vb_leaves *leaves)
{
    return (leaves->across[0] | 1) * (size_t)SIDE * vb_grid_floats(leaves->grid);
}

bool vb_leaves_open(vb_leaves *leaves, const vb_volume *volume, vb_grid grid, const vb_file *beside,
                    vb_error *error)
{
    *leaves = (vb_leaves){.grid = grid,
                          .volume = volume,
                          .is_needed = !grid.is_spare,
                          .least = {UINT32_MAX, UINT32_MAX, UINT32_MAX}};
    uint64_t count = 1, nodes = 1;
    for (unsigned i = 0; i < 3; i++) {
        count *= leaves->across[i] = (uint32_t)vb_divide_up(volume->size.axis[i], SIDE);
        nodes *= leaves->nodes_across[i] =
            (uint32_t)vb_divide_up(leaves->across[i], VB_NODE_LEAVES);
    }
    return (leaves->node_used = vb_allocate(nodes, 1, error)) &&
           (leaves->decoded = vb_allocate(ROWS * pitch_of(leaves), sizeof(float), error)) &&
           (leaves->packed = vb_allocate(ROWS * pitch_of(leaves), sizeof(float), error)) &&
           (leaves->row = vb_allocate(leaves->across[0], sizeof(vb_leaf), error)) &&
           vb_spool_reserve(&leaves->index, count * sizeof(vb_leaf), beside, error) &&
           vb_spool_open(&leaves->values,
                         vb_size_voxels(volume->size) * vb_grid_floats(grid) * sizeof(float),
                         beside, error);
}

// A scan gives its vectors in a frame of its own, and OpenVDB wants them in the world's.
static void turn_into_world(const vb_space *space, float *vectors, size_t count)
{
    for (float *vector = vectors; vector < vectors + 3 * count; vector += 3) {
        double turned[3] = {0};
        for (unsigned i = 0; i < 3; i++)
            for (unsigned j = 0; j < 3; j++)
                turned[j] += vector[i] * space->frame[i][j];
        for (unsigned j = 0; j < 3; j++)
            vector[j] = (float)turned[j];
    }
}

// Row 8 * y + z of `decoded` gets that row of the voxels.
static void decode_rows(vb_leaves *leaves, uint32_t top, uint32_t front, const uint8_t *voxels)
{
    const vb_volume *volume = leaves->volume;
    const vb_space *space = &volume->space;
    const uint32_t *size = volume->size.axis;
    bool turns = space->dimension && !space->size_only && leaves->grid.count > 1 &&
                 leaves->grid.first == volume->vectors.first && volume->vectors.count;
    for (uint32_t i = 0; i < ROWS; i++) {
        uint32_t y = i / SIDE, z = i % SIDE;
        float *row = leaves->decoded + i * pitch_of(leaves);
        bool inside = top + y < size[1] && front + z < size[2];
        if (inside)
            vb_grid_decode(leaves->grid, volume->format,
                           voxels + (z * SIDE + y) * vb_row_bytes(volume, 0), size[0], row);
        else
            memset(row, 0, pitch_of(leaves) * sizeof *row);
        for (uint32_t x = 0; inside && !leaves->is_needed && x < size[0]; x++)
            leaves->is_needed = row[x] != 1;
        if (turns)
            turn_into_world(space, row, size[0]);
    }
}

// Returns the end of what it packed. Each value is stored, and then kept or not, with no branch.
static inline float *pack_leaf(const float *corner, size_t pitch, size_t floats,
                               uint64_t mask[SIDE], float *packed)
{
    for (size_t x = 0; x < SIDE; x++) {
        uint64_t word = 0;
        for (size_t i = 0; i < ROWS; i++) {
            uint32_t bits[3] = {0};
            memcpy(bits, corner + i * pitch + x * floats, floats * sizeof *corner);
            memcpy(packed, bits, floats * sizeof *corner);
            uint64_t active = (bits[0] | bits[1] | bits[2]) << 1 != 0; // less the sign
            word |= active << i;
            packed += active * floats;
        }
        mask[x] = word;
    }
    return packed;
}

static void widen_bounds(vb_leaves *leaves, const uint32_t leaf[3], const uint64_t mask[SIDE])
{
    unsigned used[3] = {0}; // a bit for each plane
    uint64_t all = 0;
    for (unsigned x = 0; x < SIDE; x++) {
        used[0] |= (unsigned)(mask[x] != 0) << x;
        all |= mask[x];
    }
    for (unsigned y = 0; y < SIDE; y++, all >>= SIDE) {
        used[1] |= (unsigned)((uint8_t)all != 0) << y;
        used[2] |= (uint8_t)all;
    }
    for (unsigned i = 0; i < 3; i++) {
        leaves->least[i] =
            VB_MIN(leaves->least[i], leaf[i] * SIDE + (uint32_t)__builtin_ctz(used[i]));
        leaves->most[i] =
            VB_MAX(leaves->most[i], leaf[i] * SIDE + 31 - (uint32_t)__builtin_clz(used[i]));
    }
}

static uint64_t index_offset(const vb_leaves *leaves, uint64_t x, uint64_t y, uint64_t z)
{
    return ((z * leaves->across[1] + y) * leaves->across[0] + x) * sizeof(vb_leaf);
}

bool vb_leaves_add_row(vb_leaves *leaves, uint32_t y, uint32_t z, const uint8_t *voxels,
                       vb_error *error)
{
    decode_rows(leaves, y * SIDE, z * SIDE, voxels);
    size_t floats = vb_grid_floats(leaves->grid);
    size_t pitch = pitch_of(leaves);
    uint8_t *node_row = leaves->node_used + ((size_t)z / VB_NODE_LEAVES * leaves->nodes_across[1] +
                                             y / VB_NODE_LEAVES) *
                                                leaves->nodes_across[0];
    uint64_t start = leaves->value_bytes;
    float *packed = leaves->packed;
    for (uint32_t x = 0; x < leaves->across[0]; x++) {
        vb_leaf *leaf = &leaves->row[x];
        const float *corner = leaves->decoded + floats * SIDE * x;
        float *end = floats == 1 ? pack_leaf(corner, pitch, 1, leaf->mask, packed)
                                 : pack_leaf(corner, pitch, 3, leaf->mask, packed);
        leaf->offset = leaves->value_bytes;
        leaf->bytes = (uint64_t)(end - packed) * sizeof *packed;
        leaves->value_bytes += leaf->bytes;
        packed = end;
        if (leaf->bytes) {
            leaves->leaf_count++;
            node_row[x / VB_NODE_LEAVES] = true;
            widen_bounds(leaves, (uint32_t[]){x, y, z}, leaf->mask);
        }
    }
    size_t row_bytes = leaves->across[0] * sizeof(vb_leaf);
    leaves->hash = XXH3_64bits_withSeed(leaves->row, row_bytes, leaves->hash);
    leaves->hash = XXH3_64bits_withSeed(leaves->packed, leaves->value_bytes - start, leaves->hash);
    return vb_spool_write(&leaves->index, index_offset(leaves, 0, y, z), leaves->row, row_bytes,
                          error) &&
           vb_spool_write(&leaves->values, start, leaves->packed, leaves->value_bytes - start,
                          error);
}

bool vb_leaves_read_node(vb_leaves *leaves, const uint32_t node[3], vb_leaf_node *found,
                         uint8_t *values, vb_error *error)
{
    memset(found, 0, sizeof *found);
    uint32_t first[3], count[3];
    for (unsigned i = 0; i < 3; i++) {
        first[i] = node[i] * VB_NODE_LEAVES;
        count[i] = VB_MIN(VB_NODE_LEAVES, leaves->across[i] - first[i]);
    }
    uint64_t filled = 0;
    for (uint32_t i = 0; i < count[1] * count[2]; i++) {
        uint32_t y = i % count[1], z = i / count[1];
        vb_leaf *row = found->leaves[z][y];
        if (!vb_spool_read(&leaves->index,
                           index_offset(leaves, first[0], first[1] + y, first[2] + z), row,
                           count[0] * sizeof *row, error))
            return false;
        if (!values)
            continue;
        uint64_t start = row[0].offset, bytes = 0;
        for (uint32_t x = 0; x < count[0]; bytes += row[x++].bytes)
            row[x].offset = filled + bytes;
        if (!vb_spool_read(&leaves->values, start, values + filled, bytes, error))
            return false;
        filled += bytes;
    }
    return true;
}

void vb_leaves_close(vb_leaves *leaves)
{
    vb_spool_close(&leaves->index);
    vb_spool_close(&leaves->values);
    free(leaves->node_used);
    free(leaves->decoded);
    free(leaves->packed);
    free(leaves->row);
}
