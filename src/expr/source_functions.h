// Lowers the functions that read an input or prev.
#pragma once

#include "expr/invocation.h"

bool vb_lower_fetch(const vb_invocation *call, vb_value *result);
bool vb_lower_sample(const vb_invocation *call, vb_value *result);
bool vb_lower_blur(const vb_invocation *call, vb_value *result);
bool vb_lower_match(const vb_invocation *call, vb_value *result);
bool vb_lower_gradient(const vb_invocation *call, vb_value *result);
