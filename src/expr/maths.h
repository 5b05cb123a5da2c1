// Lowers operators and maths functions. Baked bytes depend on the order of operations in each
// formula, so none may change; docs/expressions.md lists them.
#pragma once

#include "expr/invocation.h"

// Reads the arguments as numbers, and gives them all the width of the widest.
bool vb_match_widths(const vb_invocation *call, bool spread_floats);

// Applies the function's `op` or `formula` to each component. A float goes with any vector.
bool vb_lower_each(const vb_invocation *call, vb_value *result);
bool vb_lower_vector(const vb_invocation *call, vb_value *result);
bool vb_lower_dot(const vb_invocation *call, vb_value *result);
bool vb_lower_length(const vb_invocation *call, vb_value *result);
bool vb_lower_distance(const vb_invocation *call, vb_value *result);
bool vb_lower_normalize(const vb_invocation *call, vb_value *result);
bool vb_lower_cross(const vb_invocation *call, vb_value *result);

// Formulas for one component; `x` holds the arguments in order.
vb_node_id vb_formula_greater(vb_builder *builder, const vb_node_id *x);
vb_node_id vb_formula_greater_equal(vb_builder *builder, const vb_node_id *x);
vb_node_id vb_formula_unequal(vb_builder *builder, const vb_node_id *x);
vb_node_id vb_formula_clamp(vb_builder *builder, const vb_node_id *x);
vb_node_id vb_formula_saturate(vb_builder *builder, const vb_node_id *x);
vb_node_id vb_formula_mix(vb_builder *builder, const vb_node_id *x);
vb_node_id vb_formula_fract(vb_builder *builder, const vb_node_id *x);
vb_node_id vb_formula_mod(vb_builder *builder, const vb_node_id *x);
vb_node_id vb_formula_remap(vb_builder *builder, const vb_node_id *x);
vb_node_id vb_formula_atan2(vb_builder *builder, const vb_node_id *x);
vb_node_id vb_formula_smin(vb_builder *builder, const vb_node_id *x);
vb_node_id vb_formula_smax(vb_builder *builder, const vb_node_id *x);

typedef enum { VB_FBM, VB_RIDGED, VB_BILLOW, VB_PINGPONG } vb_fractal;

// Applies a `fractal` fold to one component of an octave.
vb_node_id vb_formula_fold(vb_builder *builder, vb_node_id octave, vb_fractal fractal,
                           bool is_signed);
