// Calls back into the program that uses the library.
#pragma once

#include "bake/bake.h"
#include "base/thread.h"

#include <stdatomic.h>
#include <volbake.h>

// The caller's callbacks during one call.
typedef struct {
    volbake_progress *progress;
    void *context;
    const volbake_job *job;
    double done; // of that job, as last told
    vb_lock turn;
    atomic_bool cancelled;
} vb_callbacks;

// Every callback is called between these two, which keep to one at a time. The second takes what it
// returned, and passes that on.
void vb_callback_begin(vb_callbacks *callbacks);
bool vb_callback_end(vb_callbacks *callbacks, bool go_on);
// Between those two: tells the same progress again, for a caller that watches the description.
bool vb_callbacks_repeat_progress(vb_callbacks *callbacks);
bool vb_in_callback(void);
vb_progress vb_callbacks_progress(vb_callbacks *callbacks, const volbake_job *job);
