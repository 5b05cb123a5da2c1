// A thread that runs one task at a time, so that the window never waits.
#pragma once

#include "viewer/task.h"

typedef struct vb_worker vb_worker;

// `wake` may be NULL; the worker calls it after each task.
vb_worker *vb_worker_start(volbake_device *device, uint64_t max_memory, void (*wake)(void),
                           vb_error *error);
// Waits for the task in hand. Takes NULL.
void vb_worker_stop(vb_worker *worker);

void vb_worker_give(vb_worker *worker, vb_task *task);
// Whether the task has come back. True only once for each.
bool vb_worker_finished(vb_worker *worker, bool wait);
