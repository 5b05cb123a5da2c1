#include "cli/commands.h"
#include "cli/facts.h"
#include "cli/messages.h"
#include "container/container.h"
#include "job/subject.h"
#include "volume/filter.h"

#include <stb_ds.h>

// Takes the source.
static bool measure(cli_facts *file, vb_source *source, vb_error *error)
{
    if (!source)
        return false;
    file->volume = source->volume;
    file->recipe = source->recipe ? vb_string_printf("%s", source->recipe) : NULL;
    vb_source_advice(source, &file->advice);
    source = vb_source_decompress(source, error);
    bool ok = source && vb_statistics_measure(source, &file->statistics, error);
    vb_source_destroy(source);
    return ok;
}

// Of two files, often only one is raw or a foreign atlas, and the other describes itself.
static bool measure_both(cli_facts files[2], const vb_layout *layout, vb_error *error)
{
    bool layout_was_refused = false;
    for (size_t i = 0; i < 2; i++) {
        vb_error refusal = {0};
        vb_source *source = vb_source_open(files[i].path, layout, &refusal);
        if (!source && !layout_was_refused && strcmp(files[i].path, "-") != 0) {
            source = vb_source_open(files[i].path, NULL, &(vb_error){0});
            layout_was_refused = true;
        }
        if (!source)
            *error = refusal;
        if (!measure(&files[i], source, error))
            return false;
    }
    return true;
}

bool cli_info(const cli_options *options, vb_error *error)
{
    bool compares = arrlenu(options->operands) == 2;
    cli_facts files[2] = {{.path = options->operands[0]}, {.path = options->operands[compares]}};
    vb_layout layout;
    bool ok = vb_layout_from_public(&options->layout, &layout, error) &&
              (compares ? measure_both(files, &layout, error)
                        : measure(files, vb_source_open(files->path, &layout, error), error));
    vb_text text = {0};
    if (ok && compares)
        (options->json ? cli_comparison_to_json : cli_comparison_describe)(files, &text);
    else if (ok)
        (options->json ? cli_facts_to_json : cli_facts_describe)(files, &text);
    for (size_t i = 0; i < 2; i++) {
        if (ok && files[i].advice.data && !options->json)
            vb_text_printf(&text, "\n%s", files[i].advice.data);
        vb_text_free(&files[i].advice);
        free(files[i].recipe);
    }
    cli_print(&text);
    return ok;
}
