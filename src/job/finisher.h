// Finishes each volume's files on a thread of its own while the next volume bakes, and takes them
// in order: a frame is put in place at once, and any other file waits for the end.
#pragma once

#include "job/delivery.h"
#include "job/job.h"

typedef struct vb_finishing vb_finishing;

typedef struct {
    vb_callbacks *callbacks;
    unsigned text_failures;
    vb_queue *places; // has an item for each volume that is being finished
    vb_finishing *last;
    atomic_bool failed;
    vb_delivery **waiting; // stb_ds array of those whose files wait for the end
} vb_finisher;

// At most `places` volumes are finished at once.
bool vb_finisher_open(vb_finisher *finisher, vb_callbacks *callbacks, unsigned places,
                      vb_error *error);
// Takes the delivery, after its last row. `began` is when its job's first volume did. Returns
// false, perhaps with no error, once any volume has failed: vb_finisher_wait has the cause.
bool vb_finisher_add(vb_finisher *finisher, volbake_job *job, size_t index, vb_delivery *delivery,
                     double began, vb_error *error);
bool vb_finisher_wait(vb_finisher *finisher, vb_error *error);
// After waiting. Discards the files that were not committed.
void vb_finisher_close(vb_finisher *finisher);
