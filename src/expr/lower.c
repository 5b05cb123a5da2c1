#include "expr/lower.h"

#include "base/memory.h"
#include "expr/glsl_calls.h"
#include "expr/parser.h"
#include "expr/sources.h"

#include <stb_ds.h>
#include <stdlib.h>

struct vb_let_slot {
    enum { LET_UNTOUCHED, LET_STARTED, LET_DONE } state;
    vb_value value;
};

// An expression that is part of the way through. These stand in for the C stack, since a chain of
// lets may be any length.
typedef struct {
    const vb_expression *expression;
    size_t next;
    uint32_t let; // that it defines; the outermost defines none
} frame;

void vb_lowering_free(vb_lowering *lowering)
{
    vb_builder_free(&lowering->builder);
    free(lowering->lets);
    arrfree(lowering->stack);
    arrfree(lowering->items);
}

static bool lower_builtin(vb_lowering *self, vb_builtin_name name, vb_value *result)
{
    vb_builder *builder = &self->builder;
    switch (name) {
    case VB_NAME_P:
        *result = vb_value_position(builder);
        return true;
    case VB_NAME_PI:
        result->parts[0] = vb_build_constant(builder, VB_PI);
        return true;
    case VB_NAME_TIME:
        result->parts[0] = vb_build(builder, VB_OP_TIME, 0, NULL, 0);
        return true;
    case VB_NAME_PREV:
        *result = vb_source_of_previous(builder);
        return self->has_previous ||
               vb_scope_fail(builder->scope, builder->place, "prev exists only in passes");
    default:
        result->width = 3;
        for (uint32_t axis = 0; axis < 3; axis++)
            result->parts[axis] = name == VB_NAME_VOXEL
                                      ? vb_build(builder, VB_OP_VOXEL, axis, NULL, 0)
                                      : vb_build_constant(builder, builder->scope->size[axis]);
        return name == VB_NAME_VOXEL || builder->scope->size[0] ||
               vb_scope_fail(builder->scope, builder->place, "the size cannot depend on itself");
    }
}

static bool lower_swizzle(vb_builder *builder, const vb_step *step, vb_value whole,
                          vb_value *result)
{
    if (whole.kind != VB_VALUE_SOURCE && !vb_value_to_numbers(builder, &whole))
        return false;
    *result = whole;
    result->width = step->count;
    for (uint32_t i = 0; i < step->count; i++) {
        uint32_t part = (step->index >> (2 * i)) & 3U;
        if (part >= whole.width)
            return vb_scope_fail(
                builder->scope,
                (vb_text_location){builder->place.origin, builder->place.offset + i},
                "%s has no %c (%c) component", vb_value_type(&whole), "xyzw"[part], "rgba"[part]);
        result->parts[i] = whole.parts[part];
    }
    return true;
}

static bool lower_call(vb_lowering *self, const vb_step *step, vb_value *operands, vb_value *result)
{
    vb_invocation call = {.builder = &self->builder,
                          .function = step->callee.function,
                          .noise = step->callee.noise,
                          .name = step->callee.name,
                          .place = self->builder.place,
                          .arguments = operands,
                          .count = step->count,
                          .items = self->items};
    return step->kind == VB_STEP_GLSL ? vb_lower_glsl(&call, step->index, result)
                                      : call.function->lower(&call, result);
}

static bool lower_step(vb_lowering *self, const vb_step *step, vb_value *operands, vb_value *result)
{
    vb_builder *builder = &self->builder;
    switch (step->kind) {
    case VB_STEP_NUMBER:
        result->parts[0] = vb_build_constant(builder, step->number);
        return true;
    case VB_STEP_BUILTIN:
        return lower_builtin(self, (vb_builtin_name)step->index, result);
    case VB_STEP_PARAMETER:
        result->parts[0] = vb_build_parameter(builder, step->index);
        return true;
    case VB_STEP_INPUT:
        if (!builder->scope->size[0])
            return vb_scope_fail(builder->scope, builder->place,
                                 "a size or layout cannot depend on an input");
        *result = vb_source_of_input(builder, step->index);
        return true;
    case VB_STEP_LET:
        *result = self->lets[step->index].value;
        return true;
    case VB_STEP_WORD:
        *result = (vb_value){.kind = VB_VALUE_WORD, .width = 1, .parts = {step->index}};
        return true;
    case VB_STEP_KEYWORD:
        *result = operands[0];
        return true;
    case VB_STEP_SWIZZLE:
        return lower_swizzle(builder, step, operands[0], result);
    case VB_STEP_LIST:
        *result = (vb_value){
            .kind = VB_VALUE_LIST, .width = step->count, .parts = {(uint32_t)arrlenu(self->items)}};
        for (uint32_t i = 0; i < step->count; i++)
            arrput(self->items, operands[i]);
        return true;
    default:
        return lower_call(self, step, operands, result);
    }
}

static bool run_step(vb_lowering *self, const vb_step *step)
{
    vb_scope *scope = self->builder.scope;
    bool wraps = step->kind == VB_STEP_KEYWORD || step->kind == VB_STEP_SWIZZLE;
    size_t base = arrlenu(self->stack) - (wraps ? 1 : step->count);
    vb_value result = {.width = 1};
    arrput(self->stack, result); // so that there is a slot even for a step with no operands
    vb_value *operands = &self->stack[base];

    // A value is pointed at where its text starts.
    vb_text_location place = self->builder.place;
    if (wraps || (step->count && operands->place.offset < place.offset))
        place = operands->place;
    if (!lower_step(self, step, operands, &result))
        return false;
    result.place = place;
    result.keyword = step->kind == VB_STEP_KEYWORD ? step->keyword : NULL;
    *operands = result;
    arrsetlen(self->stack, base + 1);
    return ++scope->work <= VB_MAX_WORK ||
           vb_scope_fail(scope, self->builder.place,
                         "the preset is too complex: the limit is %d steps for all its expressions",
                         VB_MAX_WORK);
}

static bool start_let(vb_lowering *self, frame **frames, uint32_t let)
{
    vb_scope *scope = self->builder.scope;
    if (self->lets[let].state == LET_STARTED) {
        const char *inner = scope->lets[arrlast(*frames).let].name;
        const char *outer = scope->lets[let].name;
        if (inner == outer)
            return vb_scope_fail(scope, self->builder.place, "'%s' depends on itself", outer);
        return vb_scope_fail(scope, self->builder.place,
                             "'%s' depends on itself, in a cycle through '%s'", outer, inner);
    }
    self->lets[let].state = LET_STARTED;
    scope->lets[let].checked = true;
    arrput(*frames, ((frame){.expression = &scope->lets[let].expression, .let = let}));
    return true;
}

static bool run_frames(vb_lowering *self, frame **frames, vb_value *result)
{
    for (;;) {
        frame *top = &arrlast(*frames);
        if (top->next == arrlenu(top->expression->steps)) {
            *result = arrpop(self->stack);
            if (top == *frames)
                return true;
            self->lets[arrpop(*frames).let] = (vb_let_slot){LET_DONE, *result};
            continue;
        }
        const vb_step *step = &top->expression->steps[top->next];
        self->builder.place = (vb_text_location){top->expression->origin, step->offset};
        bool waits = step->kind == VB_STEP_LET && self->lets[step->index].state != LET_DONE;
        top->next += !waits;
        if (!(waits ? start_let(self, frames, step->index) : run_step(self, step)))
            return false;
    }
}

bool vb_lower(vb_lowering *lowering, const vb_expression *expression, vb_value *result)
{
    vb_scope *scope = lowering->builder.scope;
    if (!lowering->lets)
        lowering->lets = vb_allocate(arrlenu(scope->lets) + 1, sizeof(vb_let_slot), scope->error);
    if (!lowering->lets)
        return false;
    arrsetcap(lowering->stack, 16);
    frame *frames = NULL;
    arrput(frames, ((frame){.expression = expression}));
    bool ok = run_frames(lowering, &frames, result);
    arrfree(frames);
    return ok;
}

bool vb_check_unused_lets(vb_scope *scope)
{
    vb_lowering lowering = {.builder = {.scope = scope}, .has_previous = true};
    vb_expression use = {0};
    arrput(use.steps, ((vb_step){.kind = VB_STEP_LET}));
    bool ok = true;
    for (uint32_t i = 0; ok && i < arrlenu(scope->lets); i++) {
        use.steps->index = i;
        use.origin = scope->lets[i].expression.origin;
        vb_value ignored;
        ok = scope->lets[i].checked || vb_lower(&lowering, &use, &ignored);
    }
    arrfree(use.steps);
    vb_lowering_free(&lowering);
    return ok;
}
