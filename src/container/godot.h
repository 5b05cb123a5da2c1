// Godot's row of the table of targets: its limits, and the .import file beside an atlas.
#pragma once

#include "container/container.h"

// These are as in vb_target.
bool vb_godot_check(const vb_output *output, vb_error *error);
bool vb_godot_write_import(const vb_output *output, const char *path, vb_text *settings,
                           vb_error *error);
void vb_godot_advise(const vb_output *output, vb_text *advice);
