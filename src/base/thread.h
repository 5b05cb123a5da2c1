// Threads, a blocking queue between them, and the clock.
#pragma once

#include "base/error.h"

#include <stddef.h>

// Whatever the program around it has chosen, a thread starts with the C locale and the default
// floating-point mode, and a closed pipe or a file size limit is a failed write and no signal.
typedef struct vb_thread vb_thread;
vb_thread *vb_thread_start(void (*work)(void *), void *argument, vb_error *error);
void vb_thread_join(vb_thread *thread); // also frees it; takes NULL

// First in, first out. Push waits for room, pop for an item. NULL is an item like any other.
typedef struct vb_queue vb_queue;
vb_queue *vb_queue_create(size_t capacity, vb_error *error);
void vb_queue_push(vb_queue *queue, void *item);
void *vb_queue_pop(vb_queue *queue);
bool vb_queue_try_pop(vb_queue *queue, void **item);
void vb_queue_destroy(vb_queue *queue);

// For what the whole process shares. Start from {0}; it needs no clean-up.
typedef struct {
    bool held;
} vb_lock;
void vb_lock_take(vb_lock *lock);
void vb_lock_release(vb_lock *lock);

// The cores that this process may use.
unsigned vb_core_count(void);

// Calls work(argument, i) for each i below count, spread over the cores, and waits for all.
void vb_parallel_for(size_t count, void (*work)(void *, size_t), void *argument);

// Seconds on a monotonic clock.
double vb_now(void);
