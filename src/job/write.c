// volbake_write: bakes or copies each job into hidden files, and then puts them all in place.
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
    vb_delivery **deliveries; // stb_ds array, for the jobs that were started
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

static bool prepare(writing *self, vb_error *error)
{
    const volbake_write_params *params = self->params;
    vb_text rules = {0};
    bool ok =
        vb_claim_paths(self->jobs, self->count, params, error) &&
        (!params->depfile || vb_depfile_format(self->jobs, self->count, params, &rules, error));
    for (size_t i = 0; ok && i < self->count; i++)
        ok = !self->jobs[i]->plan->folder || vb_folder_create(self->jobs[i]->plan->folder, error);
    ok = ok && create_text_file(self, params->depfile, &self->depfile, error) &&
         create_text_file(self, params->report, &self->report, error) &&
         (!self->depfile || vb_file_write(self->depfile, 0, rules.data, rules.length, error));
    vb_text_free(&rules);
    return ok;
}

static bool start_next_delivery(writing *self, vb_error *error)
{
    size_t next = arrlenu(self->deliveries);
    if (next == self->count)
        return true;
    arrput(self->deliveries, vb_delivery_start(self->jobs[next]->plan, error));
    return self->deliveries[next] != NULL;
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
static void note_sizes(vb_job_plan *plan, vb_file *const *files)
{
    size_t count = arrlenu(plan->files);
    for (size_t i = 0, at = 0; i < arrlenu(files); i++) {
        for (size_t tried = 0; tried < count; tried++, at = (at + 1) % count) {
            const char *path = plan->files[at].path;
            if (strcmp(strcmp(path, "-") ? path : "standard output", vb_file_path(files[i])) == 0) {
                plan->files[at].bytes = vb_file_size(files[i]);
                break;
            }
        }
    }
}

static bool write_job(writing *self, size_t index, vb_error *error)
{
    vb_job_plan *plan = self->jobs[index]->plan;
    vb_delivery *delivery = self->deliveries[index];
    if (plan->producer.recipes && !vb_device_gpu(self->device, error))
        return false;
    double began = vb_now();
    vb_sink *sink = vb_delivery_sink(delivery, error);
    if (!sink || !start_next_delivery(self, error))
        return false;
    volbake_result *result = &plan->description.result;
    *result = (volbake_result){0};
    vb_production production = {self->device, self->params->max_memory,
                                vb_callbacks_progress(self->callbacks, self->jobs[index]), result};
    bool ok = vb_producer_stream(&plan->producer, NULL, 0, sink, &production, error);
    vb_device_drop_baker(self->device);
    double streamed = vb_now();
    if (!ok || !check_clipping(plan, error) || !vb_delivery_finish(delivery, error))
        return false;
    result->write_seconds += vb_now() - streamed;
    result->total_seconds = vb_now() - began;

    vb_file *const *files = vb_delivery_files(delivery);
    note_sizes(plan, files);
    for (size_t i = 0; i < arrlenu(files); i++)
        arrput(self->files, files[i]);
    return true;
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
    unsigned text_failures = vb_text_failures();
    writing self = {device, jobs, count, params, .callbacks = callbacks};
    bool ok = prepare(&self, error) && start_next_delivery(&self, error);
    for (size_t i = 0; ok && i < count; i++)
        ok = write_job(&self, i, error);
    ok = ok && (!self.report || write_report(&self, error)) &&
         vb_text_check(text_failures, error) &&
         vb_file_commit(self.files, arrlenu(self.files), error);
    for (size_t i = 0; i < arrlenu(self.deliveries); i++)
        vb_delivery_destroy(self.deliveries[i]);
    arrfree(self.deliveries);
    vb_file_close(self.depfile);
    vb_file_close(self.report);
    arrfree(self.files);
    return ok;
}
