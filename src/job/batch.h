// The volumes of one job: one for each seed and frame, with the names that say which.
#pragma once

#include "job/producer.h"

enum { VB_MAX_BATCH = 65536 }; // volumes

// The frames of a seed follow each other.
typedef struct {
    uint32_t first_seed;
    uint32_t seed_count; // at least 1
    bool names_seed;     // a range of seeds was asked for, even if it has only one
    uint32_t first_frame;
    uint32_t frame_count; // 0 for a still or a flipbook
} vb_batch;

size_t vb_batch_size(const vb_batch *batch);
vb_variant vb_batch_variant(const vb_batch *batch, size_t index);

// The path with {seed} and {frame} filled in. Release it with free().
char *vb_batch_path(const char *pattern, vb_variant variant);
// Refuses a path that lacks a number which the batch needs, or has one that it cannot give.
bool vb_batch_check_pattern(const vb_batch *batch, const char *pattern, vb_error *error);

// Appends a line on the first `done` volumes of a loop, and on how to bake the others.
void vb_batch_describe_done(const vb_batch *batch, const char *name, size_t done, vb_text *line);
