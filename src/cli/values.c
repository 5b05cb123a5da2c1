#include "cli/values.h"

#include "base/text.h"
#include "expr/lexer.h"
#include "preset/recipe.h"

#include <math.h>
#include <stb_ds.h>

// `usage` is the message for an argument that is not NAME=TEXT.
static bool split(cli_options *options, const char *argument, const char *usage,
                  volbake_named_text *pair, vb_error *error)
{
    // A bracket first means that the = belongs to a call, as in perlin(cells=4).
    size_t length = strcspn(argument, "=(");
    if (argument[length] != '=')
        return vb_fail(error, VB_BAD_INPUT, "%s, not '%s'", usage, argument);
    arrput(options->names, vb_string_printf("%.*s", (int)length, argument));
    *pair = (volbake_named_text){arrlast(options->names), argument + length + 1};
    return true;
}

static bool parse_pairs(cli_options *options, const char **arguments, const char *usage,
                        volbake_named_text **pairs, vb_error *error)
{
    for (size_t i = 0; i < arrlenu(arguments); i++)
        if (!split(options, arguments[i], usage, arraddnptr(*pairs, 1), error))
            return false;
    return true;
}

static const char *advice_on_number(const char *text)
{
    if (strchr(text, ','))
        return "; write a point, not a decimal comma";
    return strpbrk(text, "(*/") ? "; an expression goes under let" : "";
}

static bool parse_parameters(cli_options *options, vb_error *error)
{
    for (size_t i = 0; i < arrlenu(options->parameters); i++) {
        volbake_named_text pair = {"", ""};
        double value = 0;
        if (!split(options, options->parameters[i], "--set takes NAME=VALUE", &pair, error))
            return false;
        if (!vb_number_parse(pair.text, &value))
            return vb_fail(error, VB_BAD_INPUT, "%s must be a number such as 0.5, not '%.80s'%s",
                           pair.name, pair.text, advice_on_number(pair.text));
        arrput(options->parameter_values, ((volbake_named_number){pair.name, value}));
    }
    return true;
}

static bool parse_seed(const char *text, volbake_overrides *overrides, vb_error *error)
{
    double seed = 0;
    if (!vb_number_parse(text, &seed) || seed < 0 || seed > UINT32_MAX || seed != floor(seed))
        return vb_fail(error, VB_BAD_INPUT,
                       "the seed must be a whole number from 0 to %u, not '%s'", UINT32_MAX, text);
    overrides->has_seed = true;
    overrides->seed = (uint32_t)seed;
    return true;
}

static bool parse_overrides(cli_options *options, vb_error *error)
{
    volbake_overrides *overrides = &options->library.overrides;
    if (options->mips && options->no_mips)
        return vb_fail(error, VB_BAD_INPUT, "--mips and --no-mips contradict each other");
    if (options->mips || options->no_mips)
        overrides->mips = options->mips ? VOLBAKE_ON : VOLBAKE_OFF;
    bool ok = (!options->size || vb_size_parse_override(options->size, overrides->size, error)) &&
              (!options->seed || parse_seed(options->seed, overrides, error)) &&
              parse_pairs(options, options->channels,
                          "-c takes CHANNEL=EXPRESSION, as in -c 'r=perlin(cells=4)'",
                          &options->channel_values, error) &&
              parse_pairs(options, options->inputs, "--input takes NAME=FILE",
                          &options->input_values, error) &&
              parse_parameters(options, error);
    overrides->channels = options->channel_values;
    overrides->channel_count = arrlenu(options->channel_values);
    overrides->inputs = options->input_values;
    overrides->input_count = arrlenu(options->input_values);
    overrides->parameters = options->parameter_values;
    overrides->parameter_count = arrlenu(options->parameter_values);
    return ok;
}

// Either end may be left out.
static bool parse_slices(const char *text, volbake_outputs *outputs, vb_error *error)
{
    const char *colon = strchr(text, ':');
    uint64_t first = 0;
    uint64_t end = 0;
    if (!colon || (colon > text && !cli_parse_number(text, (size_t)(colon - text), &first)) ||
        (colon[1] && !cli_parse_number(colon + 1, strlen(colon + 1), &end)))
        return vb_fail(error, VB_BAD_INPUT, "--slices takes A:B, such as 0:64, not '%s'", text);
    if (first > VB_MAX_SIZE || end > VB_MAX_SIZE || (colon[1] && end == 0))
        return vb_fail(error, VB_BAD_INPUT,
                       "--slices %s is out of range: A must be below B, and B at most the depth",
                       text);
    outputs->some_slices = true;
    outputs->first_slice = (uint32_t)first;
    outputs->end_slice = (uint32_t)end;
    return true;
}

bool cli_parse_values(cli_options *options, vb_error *error)
{
    volbake_outputs *outputs = &options->library.outputs;
    outputs->paths = options->outputs;
    outputs->path_count = arrlenu(options->outputs);
    vb_size size = {{0}};
    if (options->input_size && !vb_size_parse(options->input_size, false, &size, error))
        return false;
    memcpy(options->layout.size, size.axis, sizeof size.axis);
    return parse_overrides(options, error) &&
           (!options->slices || parse_slices(options->slices, outputs, error));
}
