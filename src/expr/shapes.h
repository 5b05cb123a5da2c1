// Lowers the signed distances and `rotate`. As in maths.h, no formula may change.
#pragma once

#include "expr/invocation.h"

bool vb_lower_rotate(const vb_invocation *call, vb_value *result);
bool vb_lower_sphere(const vb_invocation *call, vb_value *result);
bool vb_lower_box(const vb_invocation *call, vb_value *result);
bool vb_lower_torus(const vb_invocation *call, vb_value *result);
bool vb_lower_capsule(const vb_invocation *call, vb_value *result);
