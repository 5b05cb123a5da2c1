// The kinds of noise. One row, and the file shaders/noise/<name>.glsl, make a kind.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { VB_NOISE_CHOICES = 2 };

// Which code in shaders/walk/ shares the kind's work along a run of voxels.
typedef enum {
    VB_WALK_LATTICE, // blends the eight corners of a cell
    VB_WALK_POINTS,  // searches one random point per cell, and takes `dims`
    VB_WALK_VOXELS,  // has no cells, and takes only `seed` and `evolve`
} vb_walk;

// An argument that is one of a few words. The first is the default.
typedef struct {
    const char *name;
    const char *words[5];
    const char *summary;
} vb_noise_choice;

typedef struct {
    const char *name;
    const char *summary;
    uint32_t salt; // part of every hash, so it never changes
    unsigned components;
    bool is_signed; // about -1..1 and not 0..1
    vb_walk walk;
    unsigned cost;       // rough operations for one voxel evaluated alone
    unsigned voxel_cost; // of a lattice noise: the part that the voxels in a cell cannot share
    vb_noise_choice choices[VB_NOISE_CHOICES];
    const char *knob; // the name of its own argument in 0..1, or NULL
    const char *knob_default;
    const char *knob_summary;
    bool knob_shifts; // the knob moves the sample by that part of a cell on every axis
    bool has_twin;    // an octave is the sum of two layers, with shifts of 0 and a half
} vb_noise;

extern const vb_noise vb_noises[];
extern const size_t vb_noise_count;
