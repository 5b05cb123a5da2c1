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
    tweak.high = isfinite(parameter->max) ? parameter->max : reach;
    tweak.whole = is_whole(value) && is_whole(tweak.low) && is_whole(tweak.high) &&
                  tweak.high - tweak.low >= (tweak.low >= 1 ? 2 : 5);
    return tweak;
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
                old[j].value >= tweak.low && old[j].value <= tweak.high)
                tweak.value = old[j].value;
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
    tweaks->parameters[tweak].value = value;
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

double vb_tweak_at(const vb_tweak *tweak, double fraction, bool fine)
{
    double span = tweak->high - tweak->low;
    if (span <= 0)
        return tweak->low;
    double per_unit = tweak->whole && !fine ? 1 : pow(10, (fine ? 3 : 2) - floor(log10(span)));
    double value = round((tweak->low + fraction * span) * per_unit) / per_unit;
    return fmin(fmax(value, tweak->low), tweak->high) + 0.0; // never -0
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

static void append_word(vb_text *command, const char *word)
{
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,/:@%";
    if (*word && !word[strspn(word, plain)]) {
        vb_text_printf(command, " %s", word);
        return;
    }
    vb_text_printf(command, " '");
    for (; *word; word++) {
        if (*word == '\'')
            vb_text_printf(command, "'\\''");
        else
            vb_text_append(command, word, 1);
    }
    vb_text_printf(command, "'");
}

static void append_option(vb_text *command, const char *option, const char *value)
{
    if (!value)
        return;
    append_word(command, option);
    append_word(command, value);
}

static void append_owned(vb_text *command, const char *option, char *value)
{
    append_option(command, option, value);
    free(value);
}

static void append_list(vb_text *command, const char *option, const volbake_named_text *pairs,
                        size_t count)
{
    for (size_t i = 0; i < count; i++)
        append_owned(command, option, vb_string_printf("%s=%s", pairs[i].name, pairs[i].text));
}

void vb_bake_command(vb_text *command, const char *preset, const volbake_options *options)
{
    const volbake_overrides *overrides = &options->overrides;
    const volbake_outputs *outputs = &options->outputs;
    vb_text_printf(command, "volbake bake");
    if (preset)
        append_word(command, preset);
    append_list(command, "-c", overrides->channels, overrides->channel_count);
    for (unsigned axis = 0; axis < 3 && overrides->size[axis]; axis++)
        vb_text_printf(command, "%s%u", axis ? "x" : " --size ", overrides->size[axis]);
    append_option(command, "--format", overrides->format);
    if (overrides->mips != VOLBAKE_UNCHANGED)
        append_word(command, overrides->mips == VOLBAKE_ON ? "--mips" : "--no-mips");
    append_option(command, "--axes", overrides->axes);
    append_option(command, "--flip", overrides->flip);
    append_option(command, "--channels", overrides->channel_order);
    append_option(command, "--vectors", overrides->vectors);
    append_option(command, "--edge", overrides->edge);
    append_list(command, "--input", overrides->inputs, overrides->input_count);
    if (overrides->has_seed)
        vb_text_printf(command, " --seed %u", overrides->seed);
    for (size_t i = 0; i < overrides->parameter_count; i++) {
        const volbake_named_number *parameter = &overrides->parameters[i];
        append_owned(command, "--set",
                     vb_string_printf("%s=%.15g", parameter->name, parameter->value));
    }
    append_option(command, "--target", outputs->target);
    if (outputs->no_recipe)
        append_word(command, "--no-recipe");
    for (size_t i = 0; i < outputs->path_count; i++)
        append_option(command, "-o", outputs->paths[i]);
}
