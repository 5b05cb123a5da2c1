#include "expr/value.h"

const char *vb_value_type(const vb_value *value)
{
    static const char *const types[] = {"a float", "a vec2", "a vec3", "a vec4"};
    return value->kind == VB_VALUE_LIST ? "a list" : types[value->width - 1];
}

vb_value vb_value_position(vb_builder *builder)
{
    vb_value p = {.width = 3};
    for (uint32_t axis = 0; axis < 3; axis++)
        p.parts[axis] = vb_build(builder, VB_OP_POSITION, axis, NULL, 0);
    return p;
}
