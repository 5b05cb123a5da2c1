// The functions of volbake.h. Each checks its arguments, and hands the work to a thread of ours.
#include "base/memory.h"
#include "job/job.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_ZSTD_LEVEL = 22, MAX_ALIGN = 1 << 30 };

// The arguments of one call, on their way to that thread. Each function uses a few.
typedef struct {
    volbake_device *device;
    volbake_job *job;
    const volbake_subject *subject;
    const volbake_options *options;
    const volbake_bake_params *bake;
    const volbake_write_params *write;
    volbake_job *const *jobs;
    size_t count;
    vb_callbacks callbacks;
    vb_error error;
} call;

static bool require(call *self, bool holds, const char *problem)
{
    return holds || vb_fail(&self->error, VB_BAD_INPUT, "%s", problem);
}

// Runs the work unless an argument was refused, and gives any failure to the caller.
static bool run(call *self, vb_work *work, volbake_error *error)
{
    vb_error *failure = &self->error;
    unsigned text_failures = vb_text_failures();
    // A device is busy with the call that called back, and would wait for itself.
    bool ok =
        require(self, !self->device || !vb_in_callback(), "a callback may not use a device") &&
        failure->status == VB_OK && vb_device_call(self->device, work, self, failure) &&
        vb_text_check(text_failures, failure);
    if (!error)
        return ok;
    *error = (volbake_error){.status = VOLBAKE_OK};
    if (!ok && self->callbacks.cancelled) {
        *error = (volbake_error){VOLBAKE_CANCELLED, false, "the call was cancelled"};
    } else if (!ok) {
        _Static_assert(sizeof error->message == sizeof failure->message, "one is copied whole");
        error->status = failure->status ? (volbake_status)failure->status : VOLBAKE_FAILED;
        error->located = failure->located;
        memcpy(error->message, failure->message, sizeof error->message);
    }
    return ok;
}

const char *volbake_version(void)
{
    return VOLBAKE_VERSION;
}

static bool count_devices(void *argument, vb_error *error)
{
    (void)error;
    ((call *)argument)->count = vb_device_count();
    return true;
}

unsigned volbake_device_count(void)
{
    call self = {0};
    run(&self, count_devices, NULL);
    return (unsigned)self.count;
}

static bool start_device(void *argument, vb_error *error)
{
    return vb_device_gpu(((call *)argument)->device, error) != NULL;
}

volbake_device *volbake_device_open(const volbake_device_params *params, volbake_error *error)
{
    call self = {0};
    self.device = vb_device_create(params ? params->choice : NULL, &self.error);
    if (self.device && params && params->on_first_use) {
        if (error)
            *error = (volbake_error){.status = VOLBAKE_OK};
        return self.device;
    }
    if (run(&self, start_device, error))
        return self.device;
    volbake_device_close(self.device);
    return NULL;
}

static bool check_device(void *argument, vb_error *error)
{
    return vb_device_check(((call *)argument)->device, error);
}

bool volbake_device_check(volbake_device *device, volbake_error *error)
{
    call self = {.device = device};
    require(&self, device, "the device is NULL");
    return run(&self, check_device, error);
}

void volbake_device_close(volbake_device *device)
{
    if (device)
        vb_device_destroy(device);
}

static bool are_whole(const volbake_named_text *pairs, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!pairs || !pairs[i].name || !pairs[i].text)
            return false;
    return true;
}

static void take_options(call *self, const volbake_options *options)
{
    static const volbake_options defaults;
    self->options = options ? options : &defaults;
    const volbake_overrides *overrides = &self->options->overrides;
    require(self, (unsigned)overrides->mips <= VOLBAKE_OFF, "mips is no volbake_switch");
    require(self, (unsigned)overrides->srgb <= VOLBAKE_OFF, "srgb is no volbake_switch");
    for (size_t i = 0; i < overrides->parameter_count; i++)
        if (!require(self, overrides->parameters && overrides->parameters[i].name,
                     "a parameter is NULL"))
            break;
    require(self, are_whole(overrides->channels, overrides->channel_count), "a channel is NULL");
    require(self, are_whole(overrides->inputs, overrides->input_count), "an input is NULL");

    const volbake_outputs *outputs = &self->options->outputs;
    for (size_t i = 0; i < outputs->path_count; i++)
        if (!require(self, outputs->paths && outputs->paths[i] && *outputs->paths[i],
                     "an output's path is NULL or empty"))
            break;
    require(self, !outputs->folder || *outputs->folder, "the outputs' folder is empty");
    require(self, outputs->zstd_level <= MAX_ZSTD_LEVEL, "the zstd level is above 22");
    require(self, VB_MAX(outputs->row_align, outputs->slice_align) <= MAX_ALIGN,
            "an alignment is above 1 GiB");
}

static bool resolve(void *argument, vb_error *error)
{
    const call *self = argument;
    unsigned text_failures = vb_text_failures();
    vb_job_plan *plan = vb_job_plan_create(&self->job->subject, self->options, error);
    bool ok = plan && vb_text_check(text_failures, error);
    vb_job_plan_destroy(ok ? self->job->plan : plan);
    if (ok)
        self->job->plan = plan;
    return ok;
}

static bool open_job(void *argument, vb_error *error)
{
    call *self = argument;
    self->job = vb_allocate(1, sizeof *self->job, error);
    if (!self->job)
        return false;
    self->job->opened_at = vb_now();
    return vb_job_subject_open(&self->job->subject, self->subject, error) && resolve(self, error);
}

volbake_job *volbake_open(const volbake_subject *subject, const volbake_options *options,
                          volbake_error *error)
{
    static const volbake_subject nothing;
    call self = {.subject = subject ? subject : &nothing};
    require(&self, (unsigned)self.subject->use <= VOLBAKE_USE_VOXELS, "use is no volbake_use");
    require(&self, self.subject->data || !self.subject->size, "the subject has a size but no data");
    take_options(&self, options);
    if (run(&self, open_job, error))
        return self.job;
    volbake_close(self.job);
    return NULL;
}

bool volbake_set_options(volbake_job *job, const volbake_options *options, volbake_error *error)
{
    call self = {.job = job};
    require(&self, job, "the job is NULL");
    require(&self, !vb_in_callback(), "a callback may not change a job");
    take_options(&self, options);
    return run(&self, resolve, error);
}

void volbake_close(volbake_job *job)
{
    if (!job)
        return;
    vb_job_plan_destroy(job->plan);
    vb_job_subject_close(&job->subject);
    free(job);
}

const volbake_description *volbake_describe(const volbake_job *job)
{
    return job ? &job->plan->description : NULL;
}

// A job's baker is on one device at a time.
static void take_job(call *self, volbake_job *job)
{
    if (require(self, job, "the job is NULL") && self->device && !vb_in_callback() &&
        job->plan->producer.holder != self->device)
        vb_device_release(&job->plan->producer.holder);
}

static bool bake_job(void *argument, vb_error *error)
{
    call *self = argument;
    return vb_job_bake(self->device, self->job, self->bake, &self->callbacks, error);
}

bool volbake_bake(volbake_device *device, volbake_job *job, const volbake_bake_params *params,
                  volbake_error *error)
{
    call self = {.device = device, .job = job, .bake = params};
    take_job(&self, job);
    require(&self, params && params->receive, "there is no callback to receive the rows");
    if (params)
        self.callbacks = (vb_callbacks){.progress = params->progress, .context = params->context};
    return run(&self, bake_job, error);
}

static bool write_jobs(void *argument, vb_error *error)
{
    call *self = argument;
    return vb_jobs_write(self->device, self->jobs, self->count, self->write, &self->callbacks,
                         error);
}

bool volbake_write(volbake_device *device, volbake_job *const *jobs, size_t job_count,
                   const volbake_write_params *params, volbake_error *error)
{
    static const volbake_write_params defaults;
    call self = {
        .device = device, .jobs = jobs, .count = job_count, .write = params ? params : &defaults};
    self.callbacks =
        (vb_callbacks){.progress = self.write->progress, .context = self.write->context};
    require(&self, jobs && job_count > 0, "there are no jobs to write");
    for (size_t i = 0; jobs && i < job_count; i++)
        take_job(&self, jobs[i]);
    return run(&self, write_jobs, error);
}
