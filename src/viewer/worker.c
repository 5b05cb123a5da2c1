#include "viewer/worker.h"

#include "base/memory.h"
#include "base/thread.h"

#include <stdlib.h>

struct vb_worker {
    volbake_device *device;
    uint64_t max_memory;
    void (*wake)(void);
    vb_queue *to_do; // NULL ends the thread
    vb_queue *done;
    vb_thread *thread;
};

static void work(void *argument)
{
    vb_worker *worker = argument;
    for (vb_task *task; (task = vb_queue_pop(worker->to_do));) {
        vb_task_run(task, worker->device, worker->max_memory);
        vb_queue_push(worker->done, task);
        if (worker->wake)
            worker->wake();
    }
}

vb_worker *vb_worker_start(volbake_device *device, uint64_t max_memory, void (*wake)(void),
                           vb_error *error)
{
    vb_worker *worker = vb_allocate(1, sizeof *worker, error);
    if (!worker)
        return NULL;
    *worker = (vb_worker){.device = device, .max_memory = max_memory, .wake = wake};
    worker->to_do = vb_queue_create(2, error);
    worker->done = vb_queue_create(1, error);
    if (worker->to_do && worker->done)
        worker->thread = vb_thread_start(work, worker, error);
    if (worker->thread)
        return worker;
    vb_worker_stop(worker);
    return NULL;
}

void vb_worker_stop(vb_worker *worker)
{
    if (!worker)
        return;
    if (worker->thread)
        vb_queue_push(worker->to_do, NULL);
    vb_thread_join(worker->thread);
    vb_queue_destroy(worker->to_do);
    vb_queue_destroy(worker->done);
    free(worker);
}

void vb_worker_give(vb_worker *worker, vb_task *task)
{
    vb_queue_push(worker->to_do, task);
}

bool vb_worker_finished(vb_worker *worker, bool wait)
{
    void *task = NULL;
    return wait ? vb_queue_pop(worker->done) != NULL : vb_queue_try_pop(worker->done, &task);
}
