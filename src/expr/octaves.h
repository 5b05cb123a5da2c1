// Lowers a call to any noise: the weighted mean of its octaves.
#pragma once

#include "expr/invocation.h"

bool vb_lower_noise(const vb_invocation *call, vb_value *result);
