// Godot's rule for the mips of a volume, in any kind of file.
#pragma once

#include "container/container.h"

bool vb_godot_takes_mips(vb_size size);
// Refuses a size that it does not take them at.
bool vb_godot_check_mips(vb_size size, vb_error *error);
