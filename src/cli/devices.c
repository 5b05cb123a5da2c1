#include "bake/plan.h"
#include "base/machine.h"
#include "cli/commands.h"
#include "job/digest.h"
#include "job/job.h"

#include <stb_ds.h>
#include <stdio.h>

// Every device must bake these channels to this digest. It is what `xxhsum -H2` prints for
//     volbake bake --size 33x20x9 --format rgba32f -c ... -o -
static const char known_digest[] = "8bc4f9fad723259619483841a2b29097";
static const volbake_named_text known_channels[] = {
    {"r", "value(cells=3, octaves=2) + white()"},
    {"g", "perlin(cells=5) / (1 + simplex(cells=2))"},
    {"b", "worley(cells=3)"},
    {"a", "pow(worley(cells=2, at=p + 0.1 * curl(cells=2)), 1.5)"},
};

static vb_job *load_known_job(vb_error *error)
{
    vb_overrides overrides = {
        .size = {33, 20, 9}, .format = "rgba32f", .channels = known_channels, .channel_count = 4};
    return vb_job_load(NULL, &overrides, error);
}

static bool bakes_as_known(const vb_job *job, vb_gpu *gpu, uint32_t edge, vb_error *error)
{
    vb_tuning tuning = vb_plan_tuning(vb_gpu_device(gpu), (vb_size){{edge, edge, edge}});
    char digest[VB_DIGEST_SIZE];
    vb_job_run run = {.sink = vb_sink_digest(&job->recipe->volume, digest, error),
                      .tuning = &tuning};
    bool ok = run.sink && vb_job_bake(job, gpu, &run, error) && run.sink->finish(run.sink, error);
    vb_sink_destroy(run.sink);
    return ok && (strcmp(digest, known_digest) == 0 ||
                  vb_fail(error, VB_FAILED, "its digest is %s, not %s", digest, known_digest));
}

// Returns the status that this device alone would give.
static vb_status list_device(unsigned number, const vb_job *job)
{
    char choice[16];
    snprintf(choice, sizeof choice, "%u", number);
    vb_error error = {0};
    vb_gpu *gpu = vb_gpu_open(choice, &error);
    if (!gpu) {
        printf("%u: not usable: %s\n", number, error.message);
        return VB_NO_DEVICE;
    }
    const vb_device *device = vb_gpu_device(gpu);
    printf("%u: %s (%s)\n   OpenGL %s\n", number, device->renderer,
           device->software ? "cpu" : "gpu", device->version);
    // Small and large volumes get different programs.
    bool passed = bakes_as_known(job, gpu, 32, &error) && bakes_as_known(job, gpu, 512, &error);
    printf("   known-answer bake: %s%s\n", passed ? "ok" : "FAILED: ", error.message);
    vb_gpu_close(gpu);
    return passed ? VB_OK : VB_FAILED;
}

bool cli_devices(const cli_options *options, vb_error *error)
{
    (void)options;
    vb_machine_widen_llvmpipe();
    vb_job *job = load_known_job(error);
    if (!job)
        return false;
    unsigned counts[VB_NO_DEVICE + 1] = {0};
    for (unsigned number = 0, count = vb_device_count(); number < count; number++)
        counts[list_device(number, job)]++;
    vb_job_destroy(job);
    fflush(stdout);
    if (counts[VB_FAILED] > 0)
        return vb_fail(error, VB_FAILED, "not every device bakes the expected bytes");
    return counts[VB_OK] > 0 ||
           vb_fail(error, VB_NO_DEVICE,
                   "there is no usable OpenGL 4.3 device; Mesa's llvmpipe needs no GPU");
}
