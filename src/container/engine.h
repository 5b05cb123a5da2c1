// What an engine is to target.c. Each has its own file; docs/engines has the reason for each choice
// there, and says how it was checked.
#pragma once

#include "container/target.h"

enum {
    // The volumes that a route is for.
    VB_FOR_FLAT = 1 << 0,
    VB_FOR_DEEP = 1 << 1,
    VB_FOR_FLIPBOOK = 1 << 2,
    VB_FOR_ANY = VB_FOR_FLAT | VB_FOR_DEEP | VB_FOR_FLIPBOOK,
    VB_KEEPS_BC = 1 << 3,
    VB_LOADS_MIPS = 1 << 4,
    VB_MAKES_MIPS = 1 << 5, // well enough that mips are no reason to pick another route
    VB_ON_REQUEST = 1 << 6, // never picked by vb_target_extension
};

// One kind of file that the engine loads.
struct vb_route {
    const char *container; // NULL ends a list
    unsigned flags;
    vb_component components[4]; // what each vb_component is written as
    const char *reason;         // for changing the format
};

// clang-format off
#define VB_AS_THEY_ARE {VB_UNORM8, VB_UNORM16, VB_HALF, VB_FLOAT}
#define VB_AS_UNORM8 {VB_UNORM8, VB_UNORM8, VB_UNORM8, VB_UNORM8}
#define VB_AS_UNORM {VB_UNORM8, VB_UNORM16, VB_UNORM16, VB_UNORM16}
#define VB_AS_FLOATS {VB_FLOAT, VB_FLOAT, VB_HALF, VB_FLOAT}
// clang-format on

extern const vb_target vb_unity, vb_unreal, vb_godot, vb_bevy, vb_three, vb_blender;

// Whether the output is in that container, whatever the case of its extension.
bool vb_output_is(const vb_output *output, const char *container);
// Whether the engine is to make a 3D texture of it.
bool vb_output_is_deep(const vb_output *output);

// Starts `settings` as the file's text, or empty where there is no file.
bool vb_engine_read_settings(const char *path, vb_text *settings, vb_error *error);
// For an engine that has z up.
void vb_engine_advise_z_up(const vb_output *output, const char *engine, vb_text *advice);
// Says how the frames of a flipbook lie in its image.
void vb_engine_advise_frames(const vb_output *output, vb_text *advice);
