#include "base/thread.h"

#include "base/memory.h"
#include "base/system.h"

#include <fenv.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { MAX_HELPERS = 255 };

struct vb_thread {
    pthread_t handle;
    void (*work)(void *);
    void *argument;
};

static void *run_thread(void *argument)
{
    fesetenv(FE_DFL_ENV);
    vb_thread *thread = argument;
    vb_system_run_plainly(thread->work, thread->argument);
    return NULL;
}

vb_thread *vb_thread_start(void (*work)(void *), void *argument, vb_error *error)
{
    vb_thread *thread = vb_allocate(1, sizeof *thread, error);
    if (!thread)
        return NULL;
    thread->work = work;
    thread->argument = argument;
    int failure = pthread_create(&thread->handle, NULL, run_thread, thread);
    if (failure) {
        vb_fail(error, VB_FAILED, "cannot start a thread: %s", strerror(failure));
        free(thread);
        return NULL;
    }
    return thread;
}

void vb_thread_join(vb_thread *thread)
{
    if (thread)
        pthread_join(thread->handle, NULL);
    free(thread);
}

struct vb_queue {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    size_t capacity;
    size_t first;
    size_t count;
    void *items[];
};

vb_queue *vb_queue_create(size_t capacity, vb_error *error)
{
    vb_queue *queue = vb_allocate(1, sizeof *queue + capacity * sizeof(void *), error);
    if (!queue)
        return NULL;
    pthread_mutex_init(&queue->lock, NULL);
    pthread_cond_init(&queue->changed, NULL);
    queue->capacity = capacity;
    return queue;
}

void vb_queue_push(vb_queue *queue, void *item)
{
    pthread_mutex_lock(&queue->lock);
    while (queue->count == queue->capacity)
        pthread_cond_wait(&queue->changed, &queue->lock);
    queue->items[(queue->first + queue->count++) % queue->capacity] = item;
    pthread_cond_broadcast(&queue->changed);
    pthread_mutex_unlock(&queue->lock);
}

static bool pop(vb_queue *queue, bool wait, void **item)
{
    pthread_mutex_lock(&queue->lock);
    while (wait && queue->count == 0)
        pthread_cond_wait(&queue->changed, &queue->lock);
    bool found = queue->count > 0;
    if (found) {
        *item = queue->items[queue->first];
        queue->first = (queue->first + 1) % queue->capacity;
        queue->count--;
        pthread_cond_broadcast(&queue->changed);
    }
    pthread_mutex_unlock(&queue->lock);
    return found;
}

void *vb_queue_pop(vb_queue *queue)
{
    void *item = NULL;
    pop(queue, true, &item);
    return item;
}

bool vb_queue_try_pop(vb_queue *queue, void **item)
{
    return pop(queue, false, item);
}

void vb_queue_destroy(vb_queue *queue)
{
    if (!queue)
        return;
    pthread_cond_destroy(&queue->changed);
    pthread_mutex_destroy(&queue->lock);
    free(queue);
}

// Locks are few and rarely wanted by two threads, so they share what a waiter sleeps on.
static pthread_mutex_t locks = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t lock_released = PTHREAD_COND_INITIALIZER;

void vb_lock_take(vb_lock *lock)
{
    pthread_mutex_lock(&locks);
    while (lock->held)
        pthread_cond_wait(&lock_released, &locks);
    lock->held = true;
    pthread_mutex_unlock(&locks);
}

void vb_lock_release(vb_lock *lock)
{
    pthread_mutex_lock(&locks);
    lock->held = false;
    pthread_cond_broadcast(&lock_released);
    pthread_mutex_unlock(&locks);
}

typedef struct {
    atomic_size_t next;
    size_t count;
    void (*work)(void *, size_t);
    void *argument;
} shared_loop;

static void run_loop(void *argument)
{
    shared_loop *loop = argument;
    for (size_t i = loop->next++; i < loop->count; i = loop->next++)
        loop->work(loop->argument, i);
}

void vb_parallel_for(size_t count, void (*work)(void *, size_t), void *argument)
{
    shared_loop loop = {.count = count, .work = work, .argument = argument};
    size_t cores = vb_core_count();
    vb_thread *helpers[MAX_HELPERS];
    size_t started = 0;
    vb_error ignored = {0}; // this thread works too, so the loop completes even if no other starts
    while (started + 1 < VB_MIN(count, cores) && started < MAX_HELPERS &&
           (helpers[started] = vb_thread_start(run_loop, &loop, &ignored)))
        started++;
    run_loop(&loop);
    for (size_t i = 0; i < started; i++)
        vb_thread_join(helpers[i]);
}

double vb_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}
