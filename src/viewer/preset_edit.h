// Changes numbers in a preset's bytes and nothing else: comments, layout, encoding, byte-order mark
// and line ends all stay.
#pragma once

#include "base/text.h"

typedef struct {
    const volbake_named_number *parameters;
    size_t parameter_count;
    bool has_seed;
    uint32_t seed; // gets a line of its own if the preset has none
} vb_preset_numbers;

// Appends the edited preset. A number that has its value already keeps its spelling.
bool vb_preset_edit(const vb_text *preset, const vb_preset_numbers *numbers, vb_text *edited,
                    vb_error *error);

// The fewest digits that read back as the same number. Release it with free().
char *vb_shortest_number(double value);
