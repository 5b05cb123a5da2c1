// Adds up the time that a device spends between each start and stop. Start from {0}.
#pragma once

#include <glad/gl.h>
#include <stdbool.h>

enum { VB_TIMER_QUERIES = 16 };

typedef struct {
    bool software; // its dispatches block, so the wall clock is the device's
    double started;
    GLuint queries[VB_TIMER_QUERIES];
    double *totals[VB_TIMER_QUERIES]; // where each query in flight is to be added
    unsigned next;
} vb_timer;

// Waits if the device is far behind, which also keeps a long bake interruptible.
void vb_timer_start(vb_timer *timer);
// The seconds since the start are added to `*total`, at the latest by vb_timer_finish.
void vb_timer_stop(vb_timer *timer, double *total);
void vb_timer_finish(vb_timer *timer);
void vb_timer_free(vb_timer *timer);
