// A volume as one image: its slices run left to right, then top to bottom.
#pragma once

#include "container/container.h"
#include "container/file_layout.h"

enum { VB_MAX_ATLAS_SIDE = 16384 }; // pixels; engines take no more

// The key of the text that lets an atlas be read back: "WxHxD CHANNELS". A later release may add
// words after these, and this one ignores them.
#define VB_ATLAS_KEY "volbake.atlas"

// The columns that were asked for, or those of the squarest atlas. 0 after a failure.
uint32_t vb_atlas_columns(const vb_output *output, vb_error *error);

// Describes the volume in a decoded image of `stored`'s encoding. `note` is the text under
// VB_ATLAS_KEY, or NULL. With neither that nor a layout, the image is a 2D texture.
bool vb_atlas_describe(vb_file_layout *stored, uint32_t width, uint32_t height, const char *note,
                       const vb_layout *layout, vb_error *error);
