// volbake_write: bakes or copies each volume into hidden files, and then puts them in place.
#include "base/memory.h"
#include "job/claims.h"
#include "job/depfile.h"
#include "job/finisher.h"
#include "job/report.h"

#include <stb_ds.h>

typedef struct {
    volbake_device *device;
    volbake_job *const *jobs;
    size_t count;
    const volbake_write_params *params;
    vb_callbacks *callbacks;
    vb_delivery *next; // of the volume after the one that is being baked
    vb_relay_pool *pool;
    vb_finisher finisher;
    vb_file *depfile;
    vb_file *report;
} writing;

// Volumes whose files are written at once, and the memory in which their rows may wait.
enum { MOST_SIDE_BY_SIDE = 8, POOL_MIB = 256, COPY_POOL_MIB = 32 };

static bool create_text_file(const char *path, vb_file **file, vb_error *error)
{
    return !path || (*file = vb_file_create(path, error));
}

static bool create_folders(const vb_job_plan *plan, vb_error *error)
{
    bool ok = true;
    for (size_t i = 0; ok && plan->creates_folders && i < arrlenu(plan->paths); i++) {
        char *folder = vb_path_beside(plan->paths[i], ".");
        ok = strstr(folder, "{slice}") || vb_path_is_folder(folder) ||
             vb_folder_create(folder, error);
        free(folder);
    }
    return ok;
}

static bool prepare(writing *self, vb_error *error)
{
    const volbake_write_params *params = self->params;
    vb_text rules = {0};
    bool ok =
        vb_claim_paths(self->jobs, self->count, params, error) &&
        (!params->depfile || vb_depfile_format(self->jobs, self->count, params, &rules, error));
    for (size_t i = 0; ok && i < self->count; i++)
        ok = create_folders(self->jobs[i]->plan, error);
    ok = ok && create_text_file(params->depfile, &self->depfile, error) &&
         create_text_file(params->report, &self->report, error) &&
         (!self->depfile || vb_file_write(self->depfile, 0, rules.data, rules.length, error));
    vb_text_free(&rules);
    return ok;
}

// Starts on the files of that volume, or past the end of a batch on those of the next job.
static bool start_delivery(writing *self, size_t job, size_t index, vb_error *error)
{
    if (index == vb_batch_size(&self->jobs[job]->plan->batch))
        return job + 1 == self->count || start_delivery(self, job + 1, 0, error);
    self->next = vb_delivery_start(self->jobs[job]->plan, index, error);
    return self->next != NULL;
}

// Clipping is the user's to choose. Where volbake chose the format, it would be lost data.
static bool check_clipping(const vb_job_plan *plan, vb_error *error)
{
    const double *clipped = plan->description.result.clipped;
    const char *format = plan->description.shape.format;
    for (unsigned channel = 0; plan->chose_unorm && channel < 4; channel++)
        if (clipped[channel] > VOLBAKE_NOTABLE_CLIPPING)
            return vb_fail(error, VB_FAILED,
                           "%.1f%% of channel %c lies outside 0..1, which is all that %s can hold "
                           "as %s. Either:\n"
                           "  scale it into 0..1, as in curl() * 0.5 + 0.5\n"
                           "  keep it as floats, with -o %s.ktx2%s\n"
                           "  or have it clipped, with --format %s",
                           100 * clipped[channel], "rgba"[channel], plan -> paths[0], format,
                           plan -> name, plan -> outputs[0].target ? " and no --target" : "",
                           format);
    return true;
}

// The progress of one volume, as a share of its batch.
typedef struct {
    vb_progress whole;
    size_t index;
    size_t count;
} batch_progress;

static bool report_batch(void *context, double done)
{
    const batch_progress *self = context;
    double share = ((double)self->index + done) / (double)self->count;
    return !self->whole.report || self->whole.report(self->whole.context, share);
}

// A relay lets a batch's files be written side by side, and a copy's voxels be moved while earlier
// ones are written. On a software renderer the cores are busy baking, and it would only cost time.
static bool needs_relay(const writing *self, const vb_job_plan *plan)
{
    if (!plan->producer.recipes)
        return !vb_orientation_is_upright(plan->producer.orientation);
    bool is_alone = self->count == 1 && vb_batch_size(&plan->batch) == 1;
    return !is_alone && !volbake_device_describe(self->device)->software;
}

static bool choose_pool(writing *self, const vb_job_plan *plan, vb_relay_pool **pool,
                        vb_error *error)
{
    if (!needs_relay(self, plan))
        return true;
    uint64_t limit = self->params->max_memory;
    uint64_t bytes = (plan->producer.recipes ? POOL_MIB : COPY_POOL_MIB) * VB_MIB;
    if (!self->pool)
        self->pool = vb_relay_pool_create(limit ? VB_MIN(limit, bytes) : bytes, error);
    *pool = self->pool;
    return self->pool != NULL;
}

static bool fill_files(writing *self, size_t job, batch_progress *progress, vb_delivery *delivery,
                       vb_error *error)
{
    vb_job_plan *plan = self->jobs[job]->plan;
    vb_relay_pool *pool = NULL;
    vb_sink *sink =
        choose_pool(self, plan, &pool, error) ? vb_delivery_sink(delivery, pool, error) : NULL;
    if (!sink || !start_delivery(self, job, progress->index + 1, error))
        return false;
    volbake_result *result = &plan->description.result;
    volbake_result before = *result;
    memset(result->clipped, 0, sizeof result->clipped);
    vb_production production = {self->device,
                                vb_batch_variant(&plan->batch, progress->index),
                                self->params->max_memory,
                                {report_batch, progress},
                                result,
                                plan->batch.seed_count,
                                VB_MAX(plan->batch.frame_count, 1)};
    if (!vb_producer_stream(&plan->producer, NULL, 0, sink, &production, error))
        return false;
    for (unsigned channel = 0; channel < 4; channel++)
        result->clipped[channel] = VB_MAX(result->clipped[channel], before.clipped[channel]);
    return check_clipping(plan, error);
}

static bool write_job(writing *self, size_t job, vb_error *error)
{
    vb_job_plan *plan = self->jobs[job]->plan;
    if (plan->producer.recipes && !vb_device_gpu(self->device, error))
        return false;
    double began = vb_now();
    batch_progress progress = {vb_callbacks_progress(self->callbacks, self->jobs[job]), 0,
                               vb_batch_size(&plan->batch)};
    bool ok = true;
    for (; ok && progress.index < progress.count; progress.index++) {
        vb_delivery *delivery = self->next;
        self->next = NULL;
        ok = fill_files(self, job, &progress, delivery, error);
        if (ok)
            ok = vb_finisher_add(&self->finisher, self->jobs[job], progress.index, delivery, began,
                                 error);
        else
            vb_delivery_destroy(delivery);
    }
    vb_device_drop_baker(self->device);
    return ok;
}

static bool write_jobs(writing *self, vb_error *error)
{
    // An earlier volume's failure comes first, even if a later one's was noticed sooner.
    vb_error baking = {0};
    bool ok = start_delivery(self, 0, 0, &baking);
    for (size_t i = 0; ok && i < self->count; i++)
        ok = write_job(self, i, &baking);
    ok = vb_finisher_wait(&self->finisher, error) && vb_error_pass_on(&baking, error) && ok;
    for (size_t i = 0; i < self->count; i++) {
        vb_job_plan *plan = self->jobs[i]->plan;
        plan->description.result.write_seconds += plan->finishing_seconds;
        plan->description.result.total_seconds = plan->written_seconds;
    }
    return ok;
}

static bool commit(const writing *self, vb_error *error)
{
    vb_file **files = NULL;
    if (self->depfile)
        arrput(files, self->depfile);
    if (self->report)
        arrput(files, self->report);
    for (size_t i = 0; i < arrlenu(self->finisher.waiting); i++) {
        vb_file *const *own = vb_delivery_files(self->finisher.waiting[i]);
        for (size_t j = 0; j < arrlenu(own); j++)
            arrput(files, own[j]);
    }
    bool ok = vb_text_check(self->finisher.text_failures, error) &&
              vb_file_commit(files, arrlenu(files), error);
    arrfree(files);
    return ok;
}

static bool write_report(const writing *self, vb_error *error)
{
    vb_text json = {0};
    vb_report_format(self->device, self->jobs, self->count, &json);
    bool ok = vb_file_write(self->report, 0, json.data, json.length, error);
    vb_text_free(&json);
    return ok;
}

bool vb_jobs_write(volbake_device *device, volbake_job *const *jobs, size_t count,
                   const volbake_write_params *params, vb_callbacks *callbacks, vb_error *error)
{
    for (size_t i = 0; i < count; i++) {
        vb_job_plan *plan = jobs[i]->plan;
        plan->description.result = (volbake_result){0};
        plan->description.frames_done = "";
        plan->finishing_seconds = plan->written_seconds = 0;
    }
    writing self = {device, jobs, count, params, .callbacks = callbacks};
    unsigned cores = vb_core_count();
    bool ok = vb_finisher_open(&self.finisher, callbacks,
                               VB_MIN(VB_MAX(cores / 2, 1), MOST_SIDE_BY_SIDE), error) &&
              prepare(&self, error) && write_jobs(&self, error) &&
              (!self.report || write_report(&self, error)) && commit(&self, error);
    vb_finisher_close(&self.finisher);
    vb_delivery_destroy(self.next);
    vb_relay_pool_destroy(self.pool);
    vb_file_close(self.depfile);
    vb_file_close(self.report);
    return ok;
}
