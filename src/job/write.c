// volbake_write: bakes or copies each volume into hidden files, and then puts them in place.
#include "base/memory.h"
#include "job/claims.h"
#include "job/delivery.h"
#include "job/depfile.h"
#include "job/report.h"

#include <stb_ds.h>

typedef struct {
    volbake_device *device;
    volbake_job *const *jobs;
    size_t count;
    const volbake_write_params *params;
    vb_callbacks *callbacks;
    unsigned text_failures;
    vb_delivery *next;      // of the volume after the one that is being baked
    vb_delivery **finished; // stb_ds array of those that wait for the end
    vb_file *depfile;
    vb_file *report;
    vb_file **files; // stb_ds array of all that will be committed; borrowed
} writing;

static bool create_text_file(writing *self, const char *path, vb_file **file, vb_error *error)
{
    if (path && (*file = vb_file_create(path, error)))
        arrput(self->files, *file);
    return !path || *file;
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
    ok = ok && create_text_file(self, params->depfile, &self->depfile, error) &&
         create_text_file(self, params->report, &self->report, error) &&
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

// The files come in nearly the order of the description's, which has "-" for standard output.
static void note_sizes(vb_job_plan *plan, size_t index, vb_file *const *files)
{
    size_t count = arrlenu(plan->files);
    for (size_t i = 0, at = index * count / vb_batch_size(&plan->batch); i < arrlenu(files); i++) {
        for (size_t tried = 0; tried < count; tried++, at = (at + 1) % count) {
            const char *path = plan->files[at].path;
            if (strcmp(strcmp(path, "-") ? path : "standard output", vb_file_path(files[i])) == 0) {
                plan->files[at].bytes = vb_file_size(files[i]);
                break;
            }
        }
    }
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

static bool fill_files(writing *self, size_t job, batch_progress *progress, vb_delivery *delivery,
                       vb_error *error)
{
    vb_job_plan *plan = self->jobs[job]->plan;
    vb_sink *sink = vb_delivery_sink(delivery, error);
    if (!sink || !start_delivery(self, job, progress->index + 1, error))
        return false;
    volbake_result *result = &plan->description.result;
    volbake_result before = *result;
    memset(result->clipped, 0, sizeof result->clipped);
    vb_production production = {self->device,
                                vb_batch_variant(&plan->batch, progress->index),
                                self->params->max_memory,
                                {report_batch, progress},
                                result};
    if (!vb_producer_stream(&plan->producer, NULL, 0, sink, &production, error))
        return false;
    for (unsigned channel = 0; channel < 4; channel++)
        result->clipped[channel] = VB_MAX(result->clipped[channel], before.clipped[channel]);
    double streamed = vb_now();
    if (!check_clipping(plan, error) || !vb_delivery_finish(delivery, error))
        return false;
    result->write_seconds += vb_now() - streamed;
    note_sizes(plan, progress->index, vb_delivery_files(delivery));
    return true;
}

// A loop can take hours, so each frame is kept as soon as it is whole.
static bool commit_frame(writing *self, vb_job_plan *plan, batch_progress *progress,
                         vb_delivery *delivery, vb_error *error)
{
    vb_file *const *files = vb_delivery_files(delivery);
    if (!vb_text_check(self->text_failures, error) || !vb_file_commit(files, arrlenu(files), error))
        return false;
    plan->frames_done.length = 0;
    vb_batch_describe_done(&plan->batch, plan->name, progress->index + 1, &plan->frames_done);
    plan->description.frames_done = plan->frames_done.data;
    return report_batch(progress, 1) || vb_fail(error, VB_FAILED, "the bake was cancelled");
}

static bool write_volume(writing *self, size_t job, batch_progress *progress, vb_error *error)
{
    vb_job_plan *plan = self->jobs[job]->plan;
    vb_delivery *delivery = self->next;
    self->next = NULL;
    bool ok = fill_files(self, job, progress, delivery, error);
    if (!ok || plan->batch.frame_count > 0) {
        ok = ok && commit_frame(self, plan, progress, delivery, error);
        vb_delivery_destroy(delivery);
        return ok;
    }
    arrput(self->finished, delivery);
    vb_file *const *files = vb_delivery_files(delivery);
    for (size_t i = 0; i < arrlenu(files); i++)
        arrput(self->files, files[i]);
    return true;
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
    for (; ok && progress.index < progress.count; progress.index++)
        ok = write_volume(self, job, &progress, error);
    vb_device_drop_baker(self->device);
    plan->description.result.total_seconds = vb_now() - began;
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
    writing self = {device, jobs, count, params, callbacks, .text_failures = vb_text_failures()};
    for (size_t i = 0; i < count; i++) {
        jobs[i]->plan->description.result = (volbake_result){0};
        jobs[i]->plan->description.frames_done = "";
    }
    bool ok = prepare(&self, error) && start_delivery(&self, 0, 0, error);
    for (size_t i = 0; ok && i < count; i++)
        ok = write_job(&self, i, error);
    ok = ok && (!self.report || write_report(&self, error)) &&
         vb_text_check(self.text_failures, error) &&
         vb_file_commit(self.files, arrlenu(self.files), error);
    for (size_t i = 0; i < arrlenu(self.finished); i++)
        vb_delivery_destroy(self.finished[i]);
    arrfree(self.finished);
    vb_delivery_destroy(self.next);
    vb_file_close(self.depfile);
    vb_file_close(self.report);
    arrfree(self.files);
    return ok;
}
