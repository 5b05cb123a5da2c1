#include "cli/values.h"

#include "base/memory.h"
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

static bool parse_seed(const char *text, uint32_t *seed, vb_error *error)
{
    double number = 0;
    if (!vb_number_parse(text, &number) || number < 0 || number > UINT32_MAX ||
        number != floor(number))
        return vb_fail(error, VB_BAD_INPUT, "a seed must be a whole number from 0 to %u, not '%s'",
                       UINT32_MAX, text);
    *seed = (uint32_t)number;
    return true;
}

static bool parse_seeds(const char *text, volbake_overrides *overrides, vb_error *error)
{
    overrides->has_seed = true;
    const char *dots = strstr(text, "..");
    if (!dots)
        return parse_seed(text, &overrides->seed, error);
    char *first = vb_string_printf("%.*s", (int)(dots - text), text);
    uint32_t last = 0;
    bool ok = parse_seed(first, &overrides->seed, error) && parse_seed(dots + 2, &last, error);
    free(first);
    overrides->seed_count = VB_MIN(last - overrides->seed, UINT32_MAX - 1) + 1;
    return ok && (last >= overrides->seed ||
                  vb_fail(error, VB_BAD_INPUT, "--seed %s runs backwards", text));
}

static bool parse_switch(const char *name, bool on, bool off, volbake_switch *value,
                         vb_error *error)
{
    *value = on ? VOLBAKE_ON : off ? VOLBAKE_OFF : VOLBAKE_UNCHANGED;
    return !on || !off ||
           vb_fail(error, VB_BAD_INPUT, "--%s and --no-%s contradict each other", name, name);
}

static bool parse_scale(const char *text, double *scale, vb_error *error)
{
    return (vb_number_parse(text, scale) && *scale > 0) ||
           vb_fail(error, VB_BAD_INPUT, "--scale takes a number above 0, such as 0.5, not '%s'%s",
                   text, strchr(text, ',') ? advice_on_number(text) : "");
}

static bool parse_range(const char *option, const char *text, uint32_t *first, uint32_t *end,
                        vb_error *error)
{
    return vb_range_parse(text, first, end) ||
           vb_fail(error, VB_BAD_INPUT, "%s takes A:B, such as 0:64, with B above 0; not '%s'",
                   option, text);
}

static bool parse_overrides(cli_options *options, vb_error *error)
{
    volbake_overrides *overrides = &options->library.overrides;
    overrides->some_frames = options->frame != NULL;
    bool ok = parse_switch("mips", options->mips, options->no_mips, &overrides->mips, error) &&
              parse_switch("srgb", options->srgb, options->no_srgb, &overrides->srgb, error) &&
              (!options->size || vb_size_parse_override(options->size, overrides->size, error)) &&
              (!options->scale || parse_scale(options->scale, &overrides->scale, error)) &&
              (!options->seed || parse_seeds(options->seed, overrides, error)) &&
              (!options->frame || parse_range("--frame", options->frame, &overrides->first_frame,
                                              &overrides->end_frame, error)) &&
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

bool cli_parse_values(cli_options *options, vb_error *error)
{
    volbake_outputs *outputs = &options->library.outputs;
    outputs->paths = options->outputs;
    outputs->path_count = arrlenu(options->outputs);
    outputs->some_slices = options->slices != NULL;
    vb_size size = {{0}};
    if (options->input_size && !vb_size_parse(options->input_size, false, &size, error))
        return false;
    const char *offset = options->input_offset;
    if (offset && !cli_parse_number(offset, strlen(offset), &options->layout.offset))
        return vb_fail(error, VB_BAD_INPUT,
                       "--input-offset takes a whole number of bytes, not '%s'", offset);
    memcpy(options->layout.size, size.axis, sizeof size.axis);
    return parse_overrides(options, error) &&
           (!options->slices || parse_range("--slices", options->slices, &outputs->first_slice,
                                            &outputs->end_slice, error));
}
