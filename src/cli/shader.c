#include "cli/commands.h"
#include "cli/messages.h"
#include "job/job.h"

bool cli_shader(const cli_options *options, vb_error *error)
{
    volbake_job *job = cli_open(options, cli_operand(options), VOLBAKE_USE_RECIPE, error);
    if (!job)
        return false;
    vb_text glsl = {0};
    vb_bake_describe(vb_job_plan_recipe(job->plan), &glsl);
    cli_print(&glsl);
    volbake_close(job);
    return true;
}
