// What the artist changed in the window: parameters and the seed.
#pragma once

#include "base/text.h"

#include <volbake.h>

typedef struct {
    char *name;
    double base; // what the preset and the command line say
    double value;
    double low; // the slider's ends
    double high;
    double min; // the preset's limits, which may be infinite
    double max;
    bool whole; // moves in whole numbers
} vb_tweak;

typedef struct {
    vb_tweak *parameters; // stb_ds array
    uint32_t base_seed;
    uint32_t seed;
    unsigned revision; // rises with each change
} vb_tweaks;

// Follows a job that was opened without the tweaks. A value that was
// tuned stays, unless the recipe's own changed: the later edit wins.
void vb_tweaks_rebase(vb_tweaks *tweaks, const volbake_description *job);
void vb_tweaks_free(vb_tweaks *tweaks);

bool vb_tweaks_changes_anything(const vb_tweaks *tweaks);
void vb_tweaks_set(vb_tweaks *tweaks, size_t tweak, double value);
void vb_tweaks_set_seed(vb_tweaks *tweaks, uint32_t seed);
void vb_tweaks_reset(vb_tweaks *tweaks);

// Makes the tuned values the base, once the preset holds them.
void vb_tweaks_accept(vb_tweaks *tweaks);

// The command line's options with the tweaks on top. It borrows from those.
typedef struct {
    volbake_options options;
    volbake_named_number *parameters; // stb_ds array, which the overrides point to
    char **names;
    bool differs; // from the command line
} vb_tweaked_options;

vb_tweaked_options vb_tweaked_options_create(const volbake_options *given, const vb_tweaks *tweaks);
void vb_tweaked_options_free(vb_tweaked_options *tuned);
