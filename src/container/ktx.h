// What the two versions of KTX share.
#pragma once

#include "container/container.h"
#include "container/file_layout.h"

// Appends a key and its text, with the padding that follows.
void vb_ktx_add_pair(vb_text *pairs, const char *key, const char *value);

// Appends the pairs under volbake's own keys, which sort after Khronos's.
void vb_ktx_add_metadata(vb_text *pairs, const vb_output *output);

// Takes the recipe, the vectors and a grey swizzle from the key-value pairs. The encoding must be
// set.
bool vb_ktx_read_metadata(vb_file_layout *stored, vb_extent pairs, vb_error *error);

// The fields that both headers have in this order.
typedef struct {
    uint32_t width, height, depth, layers, faces, levels;
} vb_ktx_shape;

vb_ktx_shape vb_ktx_shape_of(const vb_volume *volume);
bool vb_ktx_describe(vb_file_layout *stored, vb_ktx_shape shape, vb_error *error);
