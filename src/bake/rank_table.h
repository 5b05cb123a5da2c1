// The arithmetic of equalize: from a histogram of float keys to the table in
// shaders/lib/levelling.glsl.
//
// A key's high 21 bits are its bin. Within a bin that holds at most 1/1024 of the voxels, ranks are
// interpolated, which errs by less than 0.001. A crowded bin is counted again, key by key.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    VB_BIN_BITS = 11,
    VB_KEYS_IN_BIN = 1 << VB_BIN_BITS,
    VB_BINS = 1 << (32 - VB_BIN_BITS),
    VB_HISTOGRAM_WORDS = 2 * VB_BINS, // the bins, then room for every crowded one's keys
};

// A float's key orders as the float does. These mirror vb_rank_key() in the shaders.
uint32_t vb_key_of_bits(uint32_t bits);
float vb_float_of_key(uint32_t key);

typedef struct {
    uint64_t *counts; // VB_HISTOGRAM_WORDS
    uint32_t first_bin;
    uint32_t bin_count;
    uint64_t total;
    uint32_t crowded;
} vb_rank_histogram;

// Sets `total` and `crowded`. For each bin in range, `starts` gets the word at which its keys are
// to be counted, or 0.
void vb_rank_histogram_find_crowded(vb_rank_histogram *histogram, uint32_t *starts);

size_t vb_rank_table_words(const vb_rank_histogram *histogram);
void vb_rank_table_fill(const vb_rank_histogram *histogram, uint32_t *table);
