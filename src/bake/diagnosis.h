// Turns what the device reports into errors in the user's terms.
#pragma once

#include "codegen/interface.h"
#include "preset/recipe.h"

// Points at the preset's own file and line where the driver's log names one.
void vb_diagnose_compilation(const vb_recipe *recipe, const char *log, vb_error *error);

// True if all is well.
bool vb_diagnose_status(const vb_recipe *recipe, const vb_device_status *status, vb_error *error);
