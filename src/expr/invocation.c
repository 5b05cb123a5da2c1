#include "expr/invocation.h"

#include "expr/sources.h"

#include <float.h>
#include <math.h>
#include <string.h>

vb_value *vb_named_argument(const vb_invocation *call, const char *keyword)
{
    for (unsigned i = 0; keyword && i < call->count; i++)
        if (call->arguments[i].keyword && strcmp(call->arguments[i].keyword, keyword) == 0)
            return &call->arguments[i];
    return NULL;
}

bool vb_value_to_numbers(vb_builder *builder, vb_value *value)
{
    if (value->kind == VB_VALUE_SOURCE)
        vb_source_read_here(builder, value);
    return value->kind == VB_VALUE_NUMBERS ||
           vb_scope_fail(
               builder->scope, value->place,
               "a list only fits cells=, weights= and ramp; a vector is written vec3(x, y, z)");
}

bool vb_value_expect(vb_builder *builder, vb_value *value, unsigned width, const char *what)
{
    if (!vb_value_to_numbers(builder, value))
        return false;
    return value->width == width ||
           vb_scope_fail(builder->scope, value->place, "%s must be %s, but this is %s", what,
                         vb_value_type(&(vb_value){.width = width}), vb_value_type(value));
}

bool vb_value_known(vb_builder *builder, const vb_value *value, unsigned part, const char *what,
                    double *number)
{
    const vb_node_facts *fact = &builder->facts[value->parts[part]];
    *number = fact->value;
    if (!fact->known)
        return vb_scope_fail(
            builder->scope, value->place,
            "%s cannot vary from voxel to voxel or with time: use only numbers and parameters",
            what);
    return isfinite(fact->value) ||
           vb_scope_fail(builder->scope, value->place, "%s comes out as %s", what,
                         isnan(fact->value) ? "NaN" : "infinity");
}

bool vb_value_in_range(vb_builder *builder, vb_value *value, const char *what, double least,
                       double most, double *number)
{
    if (!vb_value_expect(builder, value, 1, what) ||
        !vb_value_known(builder, value, 0, what, number))
        return false;
    return (*number >= least && *number <= most) ||
           vb_scope_fail(builder->scope, value->place, "%s must be from %.15g to %.15g, not %.15g",
                         what, least, most, *number);
}

bool vb_value_whole(vb_builder *builder, vb_value *value, const char *what, uint32_t least,
                    uint32_t most, uint32_t *number)
{
    double exact = 0;
    if (!vb_value_in_range(builder, value, what, least, most, &exact))
        return false;
    *number = (uint32_t)exact;
    // 0.1 * 30 is a hair over 3, which 15 digits would hide.
    int digits = fabs(exact - round(exact)) < exact * 1e-14 ? DBL_DECIMAL_DIG : DBL_DIG;
    return *number == exact ||
           vb_scope_fail(builder->scope, value->place,
                         "%s must be a whole number, not %.*g; floor(x + 0.5) rounds", what, digits,
                         exact);
}
