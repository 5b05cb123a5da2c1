// Version 224 of OpenVDB's file format. Each grid is a tree: a root, upper nodes of 32x32x32 lower
// nodes, and lower nodes of 16x16x16 leaves. A node's children run along z first, then y, then x.
#include "container/vdb_file.h"

#include "base/memory.h"
#include "container/row_writer.h"
#include "container/table.h"

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

enum { FILE_VERSION = 224, LIBRARY_MAJOR = 8, LIBRARY_MINOR = 1, ACTIVE_VALUES_ONLY = 2 };
enum { UPPER_SIDE = 32, LOWER_SIDE = VB_NODE_LEAVES, LOWER_VOXELS = LOWER_SIDE * VB_LEAF_SIDE };
enum {
    UPPER_CHILDREN = UPPER_SIDE * UPPER_SIDE * UPPER_SIDE,
    LOWER_CHILDREN = LOWER_SIDE * LOWER_SIDE * LOWER_SIDE
};
enum { LEAF_VOXELS = VB_LEAF_SIDE * VB_LEAF_SIDE * VB_LEAF_SIDE, STAGE_BYTES = 1 << 20 };

// The byte before a node's values: every inactive one is the background, which is 0.
static const uint8_t all_background = 0;

typedef struct {
    vb_file *file;
    vb_error *error;
    bool failed; // after which nothing more is written
    uint64_t flushed;
    size_t staged;
    uint8_t stage[STAGE_BYTES];
    vb_leaf_node node;
    uint8_t values[sizeof(float) * 3 * LEAF_VOXELS * LOWER_CHILDREN];
} vdb_writer;

static void flush(vdb_writer *self)
{
    self->failed = self->failed || !vb_file_write(self->file, self->flushed, self->stage,
                                                  self->staged, self->error);
    self->flushed += self->staged;
    self->staged = 0;
}

static void put(vdb_writer *self, const void *data, size_t size)
{
    for (size_t done = 0, piece; done < size; done += piece) {
        piece = VB_MIN(size - done, STAGE_BYTES - self->staged);
        memcpy(self->stage + self->staged, (const uint8_t *)data + done, piece);
        self->staged += piece;
        if (self->staged == STAGE_BYTES)
            flush(self);
    }
}

static void append_bytes(vb_text *text, const void *data, size_t size)
{
    vb_header_words(text, &(uint32_t){(uint32_t)size}, 1);
    vb_text_append(text, data, size);
}

static void append_string(vb_text *text, const char *string)
{
    append_bytes(text, string, strlen(string));
}

static void append_metadata(vb_text *text, const char *key, const char *type, const void *value,
                            size_t size)
{
    append_string(text, key);
    append_string(text, type);
    append_bytes(text, value, size);
}

static void append_text_metadata(vb_text *text, const char *key, const char *value)
{
    append_metadata(text, key, "string", value, strlen(value));
}

// Blender frames a volume by the box here, before it reads any voxel.
static void append_grid_metadata(const vb_leaves *leaves, vb_text *text)
{
    bool is_vector = leaves->grid.count > 1;
    int64_t active = (int64_t)(leaves->value_bytes / sizeof(float) / vb_grid_floats(leaves->grid));
    vb_header_words(text, &(uint32_t){active ? 5 : 3}, 1);
    append_text_metadata(text, "name", leaves->grid.name);
    append_text_metadata(text, is_vector ? "vector_type" : "class",
                         is_vector ? "contravariant relative" : "fog volume");
    append_metadata(text, "file_voxel_count", "int64", &active, sizeof active);
    if (active) {
        append_metadata(text, "file_bbox_min", "vec3i", leaves->least, sizeof leaves->least);
        append_metadata(text, "file_bbox_max", "vec3i", leaves->most, sizeof leaves->most);
    }
}

static void append_transform(const vb_volume *volume, vb_text *text)
{
    const vb_space *space = &volume->space;
    if (space->dimension == 3 && !space->size_only) {
        double matrix[4][4] = {[3][3] = 1};
        for (unsigned i = 0; i < 3; i++) {
            const double *step = space->directions[i];
            memcpy(matrix[i], step, sizeof space->directions[i]);
            if (step[0] == 0 && step[1] == 0 && step[2] == 0)
                matrix[i][i] = 1;
            matrix[3][i] = space->has_origin ? space->origin[i] : 0;
        }
        append_string(text, "AffineMap");
        vb_text_append(text, (const char *)matrix, sizeof matrix);
        return;
    }
    double map[5][3]; // the scale, the voxel's size, and three numbers derived from them
    for (unsigned i = 0; i < 3; i++) {
        map[0][i] = map[1][i] = vb_voxel_length(volume, i);
        map[2][i] = 1 / map[0][i];
        map[3][i] = map[2][i] * map[2][i];
        map[4][i] = map[2][i] / 2;
    }
    append_string(text, map[0][0] == map[0][1] && map[0][0] == map[0][2] ? "UniformScaleMap"
                                                                         : "ScaleMap");
    vb_text_append(text, (const char *)map, sizeof map);
}

static void child_position(uint32_t index, const uint32_t sides[3], uint32_t position[3])
{
    position[0] = index / sides[2] / sides[1];
    position[1] = index / sides[2] % sides[1];
    position[2] = index % sides[2];
}

// Finds child `index` of an upper node. False if it has no leaves.
static bool find_lower_node(const vb_leaves *leaves, const uint32_t upper[3], uint32_t index,
                            uint32_t node[3])
{
    child_position(index, (uint32_t[]){UPPER_SIDE, UPPER_SIDE, UPPER_SIDE}, node);
    const uint32_t *across = leaves->nodes_across;
    for (unsigned i = 0; i < 3; i++)
        if ((node[i] += upper[i] * UPPER_SIDE) >= across[i])
            return false;
    return leaves->node_used[(node[2] * across[1] + node[1]) * across[0] + node[0]];
}

static const vb_leaf *leaf_at(const vb_leaf_node *node, uint32_t index)
{
    uint32_t at[3];
    child_position(index, (uint32_t[]){LOWER_SIDE, LOWER_SIDE, LOWER_SIDE}, at);
    return &node->leaves[at[2]][at[1]][at[0]];
}

// A node's mask of children, its mask of active tiles, of which it has none, and their values.
static uint64_t node_bytes(uint64_t children)
{
    return 2 * children / 8 + sizeof all_background;
}

static void put_lower_node(vdb_writer *self, vb_leaves *leaves, const uint32_t node[3],
                           bool with_values)
{
    self->failed =
        self->failed || !vb_leaves_read_node(leaves, node, &self->node,
                                             with_values ? self->values : NULL, self->error);
    if (self->failed)
        return;
    uint8_t masks[2 * LOWER_CHILDREN / 8 + 1] = {0};
    for (uint32_t i = 0; i < LOWER_CHILDREN; i++)
        masks[i / 8] |= (uint8_t)((leaf_at(&self->node, i)->bytes > 0) << i % 8);
    if (!with_values)
        put(self, masks, sizeof masks);
    for (uint32_t i = 0; i < LOWER_CHILDREN; i++) {
        const vb_leaf *leaf = leaf_at(&self->node, i);
        if (leaf->bytes)
            put(self, leaf->mask, sizeof leaf->mask);
        if (leaf->bytes && with_values) {
            put(self, &all_background, sizeof all_background);
            put(self, self->values + leaf->offset, leaf->bytes);
        }
    }
}

// The tree is walked once to count, once for its shape and once for its values.
typedef enum { COUNT, TOPOLOGY, VALUES } tree_pass;

typedef struct {
    uint32_t upper, lower;
} node_counts;

static void walk_upper_node(vdb_writer *self, vb_leaves *leaves, const uint32_t upper[3],
                            tree_pass pass, node_counts *counts)
{
    uint8_t masks[2 * UPPER_CHILDREN / 8 + 1] = {0};
    uint32_t node[3];
    uint32_t children = 0;
    for (uint32_t i = 0; i < UPPER_CHILDREN; i++)
        if (find_lower_node(leaves, upper, i, node)) {
            masks[i / 8] |= (uint8_t)(1 << i % 8);
            children++;
        }
    counts->upper += children > 0;
    counts->lower += children;
    if (children && pass == TOPOLOGY) {
        for (unsigned i = 0; i < 3; i++)
            put(self, &(uint32_t){upper[i] * UPPER_SIDE * LOWER_VOXELS}, sizeof(uint32_t));
        put(self, masks, sizeof masks);
    }
    for (uint32_t i = 0; pass != COUNT && i < UPPER_CHILDREN; i++)
        if (find_lower_node(leaves, upper, i, node))
            put_lower_node(self, leaves, node, pass == VALUES);
}

static node_counts walk_tree(vdb_writer *self, vb_leaves *leaves, tree_pass pass)
{
    uint32_t sides[3], upper[3];
    for (unsigned i = 0; i < 3; i++)
        sides[i] = (uint32_t)vb_divide_up(leaves->nodes_across[i], UPPER_SIDE);
    node_counts counts = {0};
    for (uint32_t i = 0; i < sides[0] * sides[1] * sides[2]; i++) {
        child_position(i, sides, upper);
        walk_upper_node(self, leaves, upper, pass, &counts);
    }
    return counts;
}

static void put_grid(vdb_writer *self, vb_leaves *leaves)
{
    node_counts counts = walk_tree(self, leaves, COUNT);
    vb_text name = {0};
    append_string(&name, leaves->grid.name);
    append_string(&name, leaves->grid.count > 1 ? "Tree_vec3s_5_4_3" : "Tree_float_5_4_3");
    append_string(&name, ""); // it shares no other grid's tree

    vb_text head = {0};
    vb_header_words(&head, &(uint32_t){ACTIVE_VALUES_ONLY}, 1);
    append_grid_metadata(leaves, &head);
    append_transform(leaves->volume, &head);
    vb_header_words(&head, &(uint32_t){1}, 1);                              // buffers for each leaf
    vb_header_words(&head, (uint32_t[3]){0}, vb_grid_floats(leaves->grid)); // the background
    vb_header_words(&head, (uint32_t[]){0, counts.upper}, 2); // the root's tiles and children

    uint64_t offsets[3]; // of the grid, of its values and of its end
    uint64_t mask_bytes = leaves->leaf_count * LEAF_VOXELS / 8;
    offsets[0] = self->flushed + self->staged + name.length + sizeof offsets;
    offsets[1] = offsets[0] + head.length +
                 counts.upper * (3 * sizeof(uint32_t) + node_bytes(UPPER_CHILDREN)) +
                 counts.lower * node_bytes(LOWER_CHILDREN) + mask_bytes;
    offsets[2] =
        offsets[1] + mask_bytes + leaves->leaf_count * sizeof all_background + leaves->value_bytes;
    self->failed = self->failed || !vb_file_reserve(self->file, offsets[2], self->error);
    put(self, name.data, name.length);
    put(self, offsets, sizeof offsets);
    put(self, head.data, head.length);
    walk_tree(self, leaves, TOPOLOGY);
    walk_tree(self, leaves, VALUES);
    vb_text_free(&name);
    vb_text_free(&head);
}

// Programs that cache files tell them apart by this, so it follows the content.
static void append_uuid(const vb_leaves *grids, unsigned count, vb_text *header)
{
    vb_text content = {0};
    for (unsigned i = 0; i < count; i++) {
        vb_text_append(&content, (const char *)&grids[i].hash, sizeof grids[i].hash);
        append_grid_metadata(&grids[i], &content);
        append_transform(grids[i].volume, &content);
    }
    XXH128_hash_t hash = XXH3_128bits(content.data, content.length);
    vb_text_free(&content);
    // Version 8 is for a UUID that its maker defines.
    vb_text_printf(header, "%08" PRIx64 "-%04" PRIx64 "-8%03" PRIx64 "-8%03" PRIx64 "-%012" PRIx64,
                   hash.high64 >> 32, hash.high64 >> 16 & 0xFFFF, hash.high64 & 0xFFF,
                   hash.low64 >> 52, hash.low64 << 16 >> 16);
}

bool vb_vdb_write_file(vb_leaves *grids, unsigned count, const char *recipe, vb_file *file,
                       vb_error *error)
{
    vdb_writer *self = vb_allocate(1, sizeof *self, error);
    if (!self)
        return false;
    self->file = file;
    self->error = error;
    vb_text header = {0};
    vb_text_append(&header, VB_VDB_SIGNATURE, sizeof VB_VDB_SIGNATURE - 1);
    vb_header_words(&header, (uint32_t[]){FILE_VERSION, LIBRARY_MAJOR, LIBRARY_MINOR}, 3);
    vb_text_append(&header, "\1", 1); // each grid has its offsets
    append_uuid(grids, count, &header);
    vb_header_words(&header, &(uint32_t){recipe ? 2 : 1}, 1);
    append_text_metadata(&header, "creator", "volbake");
    if (recipe)
        append_text_metadata(&header, VB_RECIPE_KEY, recipe);
    vb_header_words(&header, &(uint32_t){count}, 1);
    put(self, header.data, header.length);
    vb_text_free(&header);
    for (unsigned i = 0; i < count; i++)
        put_grid(self, &grids[i]);
    flush(self);
    bool ok = !self->failed;
    free(self);
    return ok;
}
