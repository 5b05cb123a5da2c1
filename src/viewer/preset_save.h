// Writes the tuned parameters and seed into the preset.
#pragma once

#include "viewer/scheduler.h"

// The file is replaced whole or not at all, and never if it has changed since it was loaded. A
// built-in preset or a volume's recipe becomes a new file in the current folder. The scheduler must
// not be loading; afterwards it follows the saved preset.
bool vb_preset_save(vb_scheduler *scheduler, vb_error *error);
