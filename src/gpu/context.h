// OpenGL 4.3 devices, and a context on one of them that needs no display. Several may be open at
// once, each current on a thread of its own.
#pragma once

#include "base/error.h"

#include <stdint.h>

typedef struct vb_gpu vb_gpu;

typedef struct {
    unsigned number; // for --device; below 64
    bool software;
    unsigned lanes; // invocations that run in lockstep: a warp, or a vector of llvmpipe's
    char renderer[256];
    char version[128];
} vb_device;

#define VB_ANY_GPU ((vb_device){.lanes = 32})

// For messages.
extern const char vb_how_to_get_opengl[];
extern const char vb_how_to_get_llvmpipe[];

// The numbers below this one name devices.
unsigned vb_device_count(void);

// `choice` is "auto" (or NULL), "gpu", "cpu" or a number. "auto" takes a discrete GPU before any
// other, and a software renderer last. The new context is current on this thread.
// The last resort is a hidden window: close a device on the thread that opened it.
vb_gpu *vb_gpu_open(const char *choice, vb_error *error);
// As "auto" does, but passes over each device whose number is a bit of `skipped`.
vb_gpu *vb_gpu_open_next(uint64_t skipped, vb_error *error);
bool vb_gpu_choice_is_auto(const char *choice);
void vb_gpu_close(vb_gpu *gpu); // takes NULL

const vb_device *vb_gpu_device(const vb_gpu *gpu);

// Fails if the device was reset or ran out of memory since the last check.
bool vb_gpu_check(vb_gpu *gpu, vb_error *error);
