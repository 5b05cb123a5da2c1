// What a device can hold.
#pragma once

#include "gpu/context.h"

#include <stdint.h>

typedef struct {
    uint32_t volume_edge; // of a 3D texture
    uint32_t array_edge;  // width and height of an array texture
    uint32_t array_layers;
    uint32_t textures;      // that one compute shader may sample
    uint64_t storage_bytes; // in one shader storage block
    uint64_t uniform_bytes; // in one uniform block
    uint64_t memory;        // free for textures; 0 if the driver does not say
} vb_limits;

// The device's context must be current.
vb_limits vb_gpu_limits(const vb_gpu *gpu);
