#include "expr/ramp.h"

#include "expr/arithmetic.h"
#include "expr/maths.h"

#include <stb_ds.h>

// An stb_ds array of a list's items.
static vb_value *items_of(const vb_invocation *call, const vb_value *list)
{
    vb_value *items = NULL;
    for (unsigned i = 0; i < list->width; i++)
        arrput(items, call->items[list->parts[0] + i]);
    return items;
}

static bool check_stops(vb_builder *builder, vb_value *stops, unsigned count)
{
    const vb_node_facts *before = NULL;
    for (unsigned i = 0; i < count; i++) {
        if (!vb_value_expect(builder, &stops[i], 1, "a stop"))
            return false;
    }
    for (unsigned i = 0; i < count; i++) {
        const vb_node_facts *stop = &builder->facts[stops[i].parts[0]];
        if (stop->known && before && stop->value < before->value)
            return vb_scope_fail(builder->scope, stops[i].place,
                                 "a ramp's stops must rise, but %g follows %g", stop->value,
                                 before->value);
        before = stop->known ? stop : before;
    }
    return true;
}

// One part of the item at the near end (0) or far end (1) of the segment that holds x.
static vb_node_id segment_end(vb_builder *builder, vb_node_id x, const vb_value *stops,
                              const vb_value *items, unsigned end, unsigned part)
{
    vb_node_id chosen = items[end].parts[part];
    for (size_t i = 1; i + 1 < arrlenu(stops); i++)
        chosen = choose(builder, less(builder, x, stops[i].parts[0]), chosen,
                        items[i + end].parts[part]);
    return chosen;
}

// Picking the segment first takes one division, however many stops there are.
static vb_value interpolate(vb_builder *builder, vb_node_id x, const vb_value *stops,
                            const vb_value *values)
{
    vb_node_id from = segment_end(builder, x, stops, stops, 0, 0);
    vb_node_id width = subtract(builder, segment_end(builder, x, stops, stops, 1, 0), from);
    vb_node_id share = divide(builder, subtract(builder, x, from), width);
    vb_node_id before_first = less(builder, x, stops[0].parts[0]);
    vb_node_id before_last = less(builder, x, arrlast(stops).parts[0]);
    vb_value result = {.width = values[0].width};
    for (unsigned part = 0; part < result.width; part++) {
        vb_node_id start = segment_end(builder, x, stops, values, 0, part);
        vb_node_id rise = subtract(builder, segment_end(builder, x, stops, values, 1, part), start);
        vb_node_id value = add(builder, start, multiply(builder, share, rise));
        value = choose(builder, before_last, value, arrlast(values).parts[part]);
        result.parts[part] = choose(builder, before_first, values[0].parts[part], value);
    }
    return result;
}

bool vb_lower_ramp(const vb_invocation *call, vb_value *result)
{
    vb_builder *builder = call->builder;
    vb_value *arguments = call->arguments;
    if (!vb_value_expect(builder, &arguments[0], 1, "what a ramp looks up"))
        return false;
    for (unsigned i = 1; i < 3; i++) {
        if (arguments[i].kind != VB_VALUE_LIST || arguments[i].width < 2)
            return vb_scope_fail(builder->scope, arguments[i].place,
                                 "ramp needs lists of two or more stops and values, as in "
                                 "ramp(x, [0, 0.5, 1], [0, 0.9, 1])");
    }
    unsigned count = arguments[1].width;
    if (arguments[2].width != count)
        return vb_scope_fail(builder->scope, arguments[2].place,
                             "ramp needs one value for each stop: %u, not %u", count,
                             arguments[2].width);
    vb_value *stops = items_of(call, &arguments[1]);
    vb_invocation values = *call;
    values.arguments = items_of(call, &arguments[2]);
    values.count = count;
    bool ok = check_stops(builder, stops, count) && vb_match_widths(&values, true);
    if (ok)
        *result = interpolate(builder, arguments[0].parts[0], stops, values.arguments);
    arrfree(stops);
    arrfree(values.arguments);
    return ok;
}
