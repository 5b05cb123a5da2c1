#include "job/device.h"

#include "base/memory.h"
#include "base/thread.h"
#include "job/known_answers.h"

#include <stdlib.h>

struct volbake_device {
    char *choice;
    vb_thread *thread;
    vb_queue *calls; // NULL ends the thread
    vb_gpu *gpu;
    vb_error failed_check;
    vb_text notes;
    volbake_device_info info;

    vb_baker *baker;
    vb_bake_request request; // of the latest call; the baker reports progress through it
    vb_baker_holder *holder;
};

typedef struct {
    vb_work *work;
    void *argument;
    vb_error *error;
    bool ok;
    vb_queue *done;
} call;

static void perform(void *argument)
{
    call *self = argument;
    self->ok = self->work(self->argument, self->error);
}

static void serve(void *argument)
{
    volbake_device *device = argument;
    for (call *next; (next = vb_queue_pop(device->calls));) {
        perform(next);
        vb_queue_push(next->done, next);
    }
    vb_device_drop_baker(device);
    vb_gpu_close(device->gpu); // which makes a driver finish writing its shader cache
}

volbake_device *vb_device_create(const char *choice, vb_error *error)
{
    volbake_device *device = vb_allocate(1, sizeof *device, error);
    if (!device)
        return NULL;
    device->choice = choice ? vb_string_printf("%s", choice) : NULL;
    device->info.notes = "";
    device->calls = vb_queue_create(1, error);
    device->thread = device->calls ? vb_thread_start(serve, device, error) : NULL;
    if (device->thread)
        return device;
    vb_device_destroy(device);
    return NULL;
}

void vb_device_destroy(volbake_device *device)
{
    if (device->thread)
        vb_queue_push(device->calls, NULL);
    vb_thread_join(device->thread);
    vb_queue_destroy(device->calls);
    vb_text_free(&device->notes);
    free(device->choice);
    free(device);
}

const volbake_device_info *volbake_device_describe(const volbake_device *device)
{
    return device ? &device->info : NULL;
}

bool vb_device_call(volbake_device *device, vb_work *work, void *argument, vb_error *error)
{
    call self = {.work = work, .argument = argument, .error = error};
    if (!device) {
        vb_thread_join(vb_thread_start(perform, &self, error));
        return self.ok;
    }
    self.done = vb_queue_create(1, error);
    if (self.done) {
        vb_queue_push(device->calls, &self);
        vb_queue_pop(self.done);
    }
    vb_queue_destroy(self.done);
    return self.ok;
}

static bool start(volbake_device *device, bool checked, vb_error *error)
{
    volbake_device_info *info = &device->info;
    double began = vb_now();
    info->check_seconds = 0;
    device->gpu =
        checked ? vb_gpu_open_checked(device->choice, &device->notes, &info->check_seconds, error)
                : vb_gpu_open(device->choice, error);
    info->start_seconds = vb_now() - began - info->check_seconds;
    info->notes = device->notes.data ? device->notes.data : "";
    if (!device->gpu)
        return false;
    const vb_device *found = vb_gpu_device(device->gpu);
    info->renderer = found->renderer;
    info->opengl = found->version;
    info->software = found->software;
    return true;
}

vb_gpu *vb_device_gpu(volbake_device *device, vb_error *error)
{
    if (!device)
        vb_fail(error, VB_BAD_INPUT, "this job needs a device, and none is given");
    else if (device->failed_check.status != VB_OK)
        vb_fail(error, VB_FAILED, "%s", device->failed_check.message);
    else if (device->gpu || start(device, true, error))
        return device->gpu;
    return NULL;
}

bool vb_device_check(volbake_device *device, vb_error *error)
{
    if (!device->gpu && !start(device, false, error))
        return false;
    vb_device_drop_baker(device);
    double began = vb_now();
    vb_known_answers_check(device->gpu, &device->failed_check);
    device->info.check_seconds = vb_now() - began;
    return vb_device_gpu(device, error) != NULL;
}

static bool report_progress(void *context, double done)
{
    vb_progress current = ((const volbake_device *)context)->request.progress;
    return !current.report || current.report(current.context, done);
}

vb_baker *vb_device_baker(volbake_device *device, const vb_bake_request *request,
                          vb_baker_holder *holder, vb_error *error)
{
    vb_gpu *gpu = vb_device_gpu(device, error);
    if (!gpu)
        return NULL;
    if (request->recipe != device->request.recipe ||
        request->max_memory != device->request.max_memory)
        vb_device_drop_baker(device);
    device->request = *request;
    if (device->baker)
        return device->baker;
    vb_bake_request lasting = *request;
    lasting.progress = (vb_progress){report_progress, device};
    device->baker = vb_baker_create(gpu, &lasting, error);
    if (device->baker) {
        device->holder = holder;
        *holder = device;
    }
    return device->baker;
}

void vb_device_drop_baker(volbake_device *device)
{
    if (!device || !device->baker)
        return;
    vb_baker_destroy(device->baker);
    device->baker = NULL;
    *device->holder = NULL; // last, since the holder's owner may go as soon as it sees this
}

static bool release(void *holder, vb_error *error)
{
    (void)error;
    vb_device_drop_baker(*(vb_baker_holder *)holder);
    return true;
}

void vb_device_release(vb_baker_holder *holder)
{
    volbake_device *device = *holder;
    if (device)
        vb_device_call(device, release, holder, &(vb_error){0});
}
