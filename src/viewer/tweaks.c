#include "viewer/tweaks.h"

#include "base/memory.h"

#include <math.h>
#include <stb_ds.h>
#include <stdlib.h>
#include <string.h>

static bool is_whole(double value)
{
    return value == floor(value);
}

// A parameter without limits gets room on both sides of its value.
static vb_tweak tweak_for(const volbake_parameter *parameter)
{
    double value = parameter->value;
    double size = fabs(value);
    double reach = size > 0 && size < 0.1 ? 4 * size : size < 1 ? 1 : ceil(3 * size - 1);
    bool count = is_whole(value) && value >= 2;
    vb_tweak tweak = {
        .name = vb_string_printf("%s", parameter->name), .base = value, .value = value};
    tweak.low = isfinite(parameter->min) ? parameter->min : value < 0 ? -reach : count ? 1 : 0;
    tweak.min = parameter->min;
    tweak.max = parameter->max;
    tweak.high = isfinite(parameter->max) ? parameter->max : reach;
    tweak.whole = is_whole(value) && is_whole(tweak.low) && is_whole(tweak.high) &&
                  tweak.high - tweak.low >= (tweak.low >= 1 ? 2 : 5);
    return tweak;
}

// A typed value may lie beyond the slider's ends, which then make room for it.
static void move_to(vb_tweak *tweak, double value)
{
    tweak->value = value;
    tweak->low = fmin(tweak->low, value);
    tweak->high = fmax(tweak->high, value);
}

static void free_parameters(vb_tweak *parameters)
{
    for (size_t i = 0; i < arrlenu(parameters); i++)
        free(parameters[i].name);
    arrfree(parameters);
}

void vb_tweaks_rebase(vb_tweaks *tweaks, const volbake_description *job)
{
    vb_tweak *old = tweaks->parameters;
    tweaks->parameters = NULL;
    for (size_t i = 0; i < job->parameter_count; i++) {
        vb_tweak tweak = tweak_for(&job->parameters[i]);
        for (size_t j = 0; j < arrlenu(old); j++) {
            if (strcmp(old[j].name, tweak.name) == 0 && old[j].base == tweak.base &&
                old[j].value >= tweak.min && old[j].value <= tweak.max)
                move_to(&tweak, old[j].value);
        }
        arrput(tweaks->parameters, tweak);
    }
    free_parameters(old);
    uint32_t seed = job->seed;
    if (seed != tweaks->base_seed)
        tweaks->seed = tweaks->base_seed = seed;
}

void vb_tweaks_free(vb_tweaks *tweaks)
{
    free_parameters(tweaks->parameters);
    *tweaks = (vb_tweaks){0};
}

bool vb_tweaks_changes_anything(const vb_tweaks *tweaks)
{
    for (size_t i = 0; i < arrlenu(tweaks->parameters); i++) {
        if (tweaks->parameters[i].value != tweaks->parameters[i].base)
            return true;
    }
    return tweaks->seed != tweaks->base_seed;
}

void vb_tweaks_set(vb_tweaks *tweaks, size_t tweak, double value)
{
    tweaks->revision += tweaks->parameters[tweak].value != value;
    move_to(&tweaks->parameters[tweak], value);
}

void vb_tweaks_set_seed(vb_tweaks *tweaks, uint32_t seed)
{
    tweaks->revision += tweaks->seed != seed;
    tweaks->seed = seed;
}

void vb_tweaks_reset(vb_tweaks *tweaks)
{
    for (size_t i = 0; i < arrlenu(tweaks->parameters); i++)
        vb_tweaks_set(tweaks, i, tweaks->parameters[i].base);
    vb_tweaks_set_seed(tweaks, tweaks->base_seed);
}

void vb_tweaks_accept(vb_tweaks *tweaks)
{
    for (size_t i = 0; i < arrlenu(tweaks->parameters); i++)
        tweaks->parameters[i].base = tweaks->parameters[i].value;
    tweaks->base_seed = tweaks->seed;
}

static void assign(vb_tweaked_options *tuned, const vb_tweak *tweak)
{
    size_t length = strlen(tweak->name);
    for (size_t i = arrlenu(tuned->parameters); i-- > 0;) {
        const char *name = tuned->parameters[i].name + strspn(tuned->parameters[i].name, " ");
        if (strcspn(name, " ") == length && strncmp(name, tweak->name, length) == 0)
            arrdel(tuned->parameters, i);
    }
    arrput(tuned->names, vb_string_printf("%s", tweak->name));
    arrput(tuned->parameters, ((volbake_named_number){arrlast(tuned->names), tweak->value}));
}

vb_tweaked_options vb_tweaked_options_create(const volbake_options *given, const vb_tweaks *tweaks)
{
    vb_tweaked_options tuned = {.options = *given, .differs = vb_tweaks_changes_anything(tweaks)};
    for (size_t i = 0; i < given->overrides.parameter_count; i++)
        arrput(tuned.parameters, given->overrides.parameters[i]);
    for (size_t i = 0; i < arrlenu(tweaks->parameters); i++) {
        if (tweaks->parameters[i].value != tweaks->parameters[i].base)
            assign(&tuned, &tweaks->parameters[i]);
    }
    tuned.options.overrides.parameters = tuned.parameters;
    tuned.options.overrides.parameter_count = arrlenu(tuned.parameters);
    if (tweaks->seed != tweaks->base_seed) {
        tuned.options.overrides.has_seed = true;
        tuned.options.overrides.seed = tweaks->seed;
    }
    return tuned;
}

void vb_tweaked_options_free(vb_tweaked_options *tuned)
{
    vb_strings_free(tuned->names);
    arrfree(tuned->parameters);
    *tuned = (vb_tweaked_options){0};
}
