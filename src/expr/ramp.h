// Lowers `ramp`. As in maths.h, its formula may not change.
#pragma once

#include "expr/invocation.h"

bool vb_lower_ramp(const vb_invocation *call, vb_value *result);
