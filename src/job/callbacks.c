#include "job/callbacks.h"

static _Thread_local bool in_callback;

void vb_callback_begin(vb_callbacks *callbacks)
{
    vb_lock_take(&callbacks->turn);
    in_callback = true;
}

bool vb_callback_end(vb_callbacks *callbacks, bool go_on)
{
    in_callback = false;
    if (!go_on)
        callbacks->cancelled = true;
    vb_lock_release(&callbacks->turn);
    return go_on;
}

bool vb_in_callback(void)
{
    return in_callback;
}

bool vb_callbacks_repeat_progress(vb_callbacks *callbacks)
{
    return !callbacks->cancelled &&
           (!callbacks->progress ||
            callbacks->progress(callbacks->context, callbacks->job, callbacks->done));
}

static bool report(void *context, double done)
{
    vb_callbacks *self = context;
    vb_callback_begin(self);
    self->done = done;
    return vb_callback_end(self, vb_callbacks_repeat_progress(self));
}

vb_progress vb_callbacks_progress(vb_callbacks *callbacks, const volbake_job *job)
{
    vb_lock_take(&callbacks->turn);
    callbacks->job = job;
    callbacks->done = 0;
    vb_lock_release(&callbacks->turn);
    return (vb_progress){callbacks->progress ? report : NULL, callbacks};
}
