#include "base/file.h"
#include "cli/commands.h"
#include "viewer/viewer.h"

#include <stb_ds.h>
#include <stdio.h>

#if VOLBAKE_VIEWER

static void print_line(const char *line)
{
    fprintf(stderr, "%s\n", line);
    fflush(stderr); // Wine buffers it where it is not a console
}

static void print_nothing(const char *line)
{
    (void)line;
}

bool cli_view(const cli_options *options, vb_error *error)
{
    if (arrlenu(options->outputs) > 1)
        return vb_fail(error, VB_BAD_INPUT, "view takes only one -o");
    if (options->library.overrides.seed_count > 1)
        return vb_fail(error, VB_BAD_INPUT,
                       "view takes one --seed; its H key shows a sheet of seeds");
    vb_view_request request = {
        .subject = {.path = cli_operand(options), .layout = options->layout},
        .options = options->library,
        .device = options->device,
        .max_memory = options->max_memory,
        .screenshot = options->screenshot,
        .window_size = options->window,
        .mode = options->mode,
        .axis = options->axis,
        .slice = options->slice,
        .show = options->shown_channel,
        .look = options->look,
        .frame = options->shown_frame,
        .compare = options->compare,
        .level = options->level,
        .threshold = options->threshold,
        .tile = options->tile,
        .print = options->quiet ? print_nothing : print_line,
    };
    return vb_view(&request, error);
}

#else

bool cli_view(const cli_options *options, vb_error *error)
{
    (void)options;
    return vb_fail(error, VB_NO_DEVICE,
                   "this volbake was built without the viewer; see the option VOLBAKE_VIEWER");
}

#endif
