// The viewer: a window on a preset or a volume file, or one frame of it as a PNG.
#pragma once

#include "base/error.h"

#include <volbake.h>

// Strings are as typed on the command line. NULL is "not given".
typedef struct {
    volbake_subject subject; // with no path and no channels among the options, the start screen
    volbake_options options; // its outputs are what the bake key writes
    const char *device;
    uint64_t max_memory;
    const char *screenshot;  // draws one frame into this PNG instead of opening a window
    const char *window_size; // WxH
    const char *mode;        // slice or volume
    const char *axis;        // x, y or z
    const char *slice;
    const char *show; // r, g, b, a, rgb, or the name of a let
    const char *look;
    const char *frame;
    const char *compare; // another preset or volume
    const char *level;
    const char *threshold;
    bool tile;
    void (*print)(const char *line); // for what belongs in the terminal
} vb_view_request;

// Prints whole lines, if there are any, in the terminal.
void vb_view_print_lines(const vb_view_request *request, const char *lines);

bool vb_view(const vb_view_request *request, vb_error *error);
