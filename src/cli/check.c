#include "base/memory.h"
#include "cli/commands.h"
#include "cli/messages.h"
#include "job/job.h"
#include "preset/summary.h"

#include <stb_ds.h>
#include <stdio.h>

static bool check_preset(const char *preset, const cli_options *options, vb_error *error)
{
    volbake_job *job = cli_open(options, preset, VOLBAKE_USE_RECIPE, error);
    vb_text text = {0};
    bool ok = job != NULL;
    if (ok && !options->quiet)
        vb_recipe_summarize(vb_job_plan_recipe(job->plan), &text);
    cli_print(&text);
    volbake_close(job);
    return ok;
}

// Goes on after a mistake, so that one run shows those of all presets.
bool cli_check(const cli_options *options, vb_error *error)
{
    size_t count = arrlenu(options->operands);
    if (count <= 1)
        return check_preset(cli_operand(options), options, error);
    size_t failures = 0;
    vb_status status = VB_OK;
    for (size_t i = 0; i < count; i++) {
        vb_error failure = {0};
        if (check_preset(options->operands[i], options, &failure))
            continue;
        fflush(stdout);
        cli_print_error(&failure);
        status = VB_MAX(status, failure.status);
        failures++;
    }
    return failures == 0 || vb_fail(error, status, "%zu of %zu presets failed", failures, count);
}
