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

static bool report(void *context, double done)
{
    vb_callbacks *self = context;
    vb_callback_begin(self);
    return vb_callback_end(self,
                           !self->cancelled && self->progress(self->context, self->job, done));
}

vb_progress vb_callbacks_progress(vb_callbacks *callbacks, const volbake_job *job)
{
    callbacks->job = job;
    return (vb_progress){callbacks->progress ? report : NULL, callbacks};
}
