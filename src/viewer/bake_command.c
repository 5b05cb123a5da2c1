#include "viewer/bake_command.h"

#include "base/shell.h"
#include "viewer/preset_edit.h"

#include <stdlib.h>
#include <string.h>

static void append_word(vb_text *command, const char *word)
{
    vb_text_printf(command, " ");
    vb_shell_append_word(command, word);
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
    if (overrides->scale != 0)
        append_owned(command, "--scale", vb_shortest_number(overrides->scale));
    if (overrides->frames)
        vb_text_printf(command, " --frames %u", overrides->frames);
    if (overrides->srgb != VOLBAKE_UNCHANGED)
        append_word(command, overrides->srgb == VOLBAKE_ON ? "--srgb" : "--no-srgb");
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
        char *number = vb_shortest_number(parameter->value);
        append_owned(command, "--set", vb_string_printf("%s=%s", parameter->name, number));
        free(number);
    }
    append_option(command, "--target", outputs->target);
    if (outputs->no_recipe)
        append_word(command, "--no-recipe");
    for (size_t i = 0; i < outputs->path_count; i++)
        append_option(command, "-o", outputs->paths[i]);
}
