#include "job/finisher.h"

#include "base/memory.h"

#include <stb_ds.h>

struct vb_finishing {
    vb_finisher *finisher;
    volbake_job *job;
    size_t index;
    vb_delivery *delivery;
    double began;
    vb_finishing *previous;
    vb_thread *thread;
    vb_error error; // its own, or that of any before it
};

bool vb_finisher_open(vb_finisher *finisher, vb_callbacks *callbacks, unsigned places,
                      vb_error *error)
{
    *finisher =
        (vb_finisher){callbacks, vb_text_failures(), .places = vb_queue_create(places, error)};
    return finisher->places != NULL;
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

// A loop can take hours, so each frame is kept as soon as it is whole.
static bool commit_frame(vb_finishing *self)
{
    vb_file *const *files = vb_delivery_files(self->delivery);
    if (!vb_text_check(self->finisher->text_failures, &self->error) ||
        !vb_file_commit(files, arrlenu(files), &self->error))
        return false;
    vb_job_plan *plan = self->job->plan;
    vb_callbacks *callbacks = self->finisher->callbacks;
    vb_callback_begin(callbacks); // no callback may read the line while it changes
    plan->frames_done.length = 0;
    vb_batch_describe_done(&plan->batch, plan->name, self->index + 1, &plan->frames_done);
    plan->description.frames_done = plan->frames_done.data;
    return vb_callback_end(callbacks, vb_callbacks_repeat_progress(callbacks)) ||
           vb_fail(&self->error, VB_FAILED, "the bake was cancelled");
}

static bool wait_for(vb_finishing *finishing, vb_error *error)
{
    if (!finishing)
        return true;
    vb_thread_join(finishing->thread);
    bool ok = vb_error_pass_on(&finishing->error, error);
    free(finishing);
    return ok;
}

static void finish(void *argument)
{
    vb_finishing *self = argument;
    vb_finisher *finisher = self->finisher;
    vb_job_plan *plan = self->job->plan;
    double began = vb_now();
    vb_error own = {0};
    bool ok = vb_delivery_finish(self->delivery, &own);
    double seconds = vb_now() - began;
    // From here on, one volume at a time.
    ok = wait_for(self->previous, &self->error) && vb_error_pass_on(&own, &self->error) && ok;
    if (ok)
        note_sizes(plan, self->index, vb_delivery_files(self->delivery));
    bool is_frame = plan->batch.frame_count > 0;
    if (!ok || (is_frame && !commit_frame(self)))
        finisher->failed = true;
    if (is_frame)
        vb_delivery_destroy(self->delivery);
    else
        arrput(finisher->waiting, self->delivery);
    plan->finishing_seconds += seconds;
    plan->written_seconds = vb_now() - self->began;
    vb_queue_pop(finisher->places);
}

bool vb_finisher_add(vb_finisher *finisher, volbake_job *job, size_t index, vb_delivery *delivery,
                     double began, vb_error *error)
{
    vb_queue_push(finisher->places, NULL);
    vb_finishing *self = vb_allocate(1, sizeof *self, error);
    if (self) {
        *self = (vb_finishing){finisher, job, index, delivery, began, .previous = finisher->last};
        self->thread = vb_thread_start(finish, self, error);
    }
    if (!self || !self->thread) {
        vb_delivery_destroy(delivery);
        free(self);
        return false;
    }
    finisher->last = self;
    return !finisher->failed;
}

bool vb_finisher_wait(vb_finisher *finisher, vb_error *error)
{
    bool ok = wait_for(finisher->last, error);
    finisher->last = NULL;
    return ok;
}

void vb_finisher_close(vb_finisher *finisher)
{
    for (size_t i = 0; i < arrlenu(finisher->waiting); i++)
        vb_delivery_destroy(finisher->waiting[i]);
    arrfree(finisher->waiting);
    vb_queue_destroy(finisher->places);
}
