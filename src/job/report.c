#include "job/report.h"

#include "base/json.h"
#include "base/memory.h"

#include <inttypes.h>
#include <stb_ds.h>

static void format_phases(const volbake_result *phases, const char *indent, vb_text *json)
{
    const struct {
        const char *name;
        double seconds;
    } rows[] = {
        {"compile", phases->compile_seconds}, {"gpu", phases->gpu_seconds},
        {"pass", phases->pass_seconds},       {"readback", phases->readback_seconds},
        {"write", phases->write_seconds},     {"total", phases->total_seconds},
    };
    for (size_t i = 0; i < VB_COUNT(rows); i++)
        vb_text_printf(json, "%s\"%s_seconds\": %.6f,\n", indent, rows[i].name, rows[i].seconds);
}

static void format_job(const volbake_job *job, vb_text *json)
{
    const vb_job_plan *plan = job->plan;
    const volbake_shape *shape = &plan->description.shape;
    const volbake_result *result = &plan->description.result;
    vb_text_printf(json, "    {\n      \"name\": ");
    vb_json_string(json, job->subject.path ? job->subject.path : plan->name);
    vb_text_printf(json, ",\n      \"outputs\": [");
    for (size_t i = 0; i < arrlenu(plan->paths); i++) {
        vb_text_printf(json, "%s", i > 0 ? ", " : "");
        vb_json_string(json, plan->paths[i]);
    }
    vb_text_printf(json,
                   "],\n      \"size\": [%u, %u, %u],\n      \"format\": \"%s\",\n"
                   "      \"levels\": %u,\n      \"slabs\": %" PRIu64 ",\n",
                   shape->size[0], shape->size[1], shape->size[2], shape->format, shape->levels,
                   result->slabs);
    format_phases(result, "      ", json);
    vb_text_printf(json, "      \"clipped\": [");
    for (unsigned channel = 0; channel < shape->channels; channel++)
        vb_text_printf(json, "%s%.9g", channel > 0 ? ", " : "", result->clipped[channel]);
    vb_text_printf(json, "]\n    }");
}

static void format_device(const volbake_device_info *device, vb_text *json)
{
    vb_text_printf(json, "  \"device\": ");
    vb_json_string(json, device->renderer);
    if (device->renderer) {
        vb_text_printf(json, ",\n  \"opengl\": ");
        vb_json_string(json, device->opengl);
        vb_text_printf(json, ",\n  \"software\": %s", device->software ? "true" : "false");
    }
    vb_text_printf(json, ",\n  \"context_seconds\": %.6f,\n  \"check_seconds\": %.6f,\n",
                   device->start_seconds, device->check_seconds);
}

void vb_report_format(const volbake_device *device, volbake_job *const *jobs, size_t count,
                      vb_text *json)
{
    volbake_result sum = {.total_seconds = vb_now() - jobs[0]->opened_at};
    for (size_t i = 0; i < count; i++) {
        const volbake_result *phases = &jobs[i]->plan->description.result;
        sum.compile_seconds += phases->compile_seconds;
        sum.gpu_seconds += phases->gpu_seconds;
        sum.pass_seconds += phases->pass_seconds;
        sum.readback_seconds += phases->readback_seconds;
        sum.write_seconds += phases->write_seconds;
    }
    vb_text_printf(json, "{\n  \"volbake\": \"" VOLBAKE_VERSION "\",\n");
    format_device(device ? volbake_device_describe(device) : &(volbake_device_info){0}, json);
    format_phases(&sum, "  ", json);
    vb_text_printf(json, "  \"presets\": [\n");
    for (size_t i = 0; i < count; i++) {
        format_job(jobs[i], json);
        vb_text_printf(json, "%s\n", i + 1 < count ? "," : "");
    }
    vb_text_printf(json, "  ]\n}\n");
}
