// What each engine loads correctly.
#pragma once

#include "base/text.h"
#include "container/container.h"

typedef struct vb_route vb_route;

struct vb_target {
    const char *name;
    const vb_route *routes; // the files that it loads, best first
    uint32_t most_voxels;   // along a side of a volume; 0 for no limit
    // Refuses what else the engine cannot load. May be NULL.
    bool (*check)(const vb_output *output, vb_error *error);
    // What to append to the output's path for the engine's file of settings, or NULL.
    const char *settings;
    // Changes that file's text, which is empty where there is none. Also called for an output with
    // another target or none, since the engine may already know it.
    void (*edit_settings)(const vb_output *output, vb_text *settings);
    void (*advise)(const vb_output *output, vb_text *advice);
};

extern const vb_target *const vb_targets[];
extern const size_t vb_target_count;

// In any letter case. The error lists the names.
const vb_target *vb_target_named(const char *name, vb_error *error);

// The extension, without its dot, of the file to write when the user names none: the first that the
// engine loads and that keeps the oriented volume's format and mips.
const char *vb_target_extension(const vb_target *target, const vb_volume *volume);

// Whether the engine loads the container that this path asks for.
bool vb_target_loads(const vb_target *target, const char *path);

// Takes an output with its path, oriented volume and options, and changes its format, levels and
// sRGB label to what the engine needs, with a line in `changes` for each. Refuses a container that
// the engine does not load. Sets output->target, so that vb_output_open also creates any side file.
bool vb_target_fit(const vb_target *target, vb_output *output, vb_text *changes, vb_error *error);

// Appends the lines that say what the user still has to set, for an output that was fitted.
void vb_target_advise(const vb_output *output, vb_text *advice);
