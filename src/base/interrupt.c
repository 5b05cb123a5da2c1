#include "base/interrupt.h"

#include "base/system.h"
#include "base/text.h"

#include <sched.h>
#include <stb_ds.h>
#include <stdatomic.h>

static atomic_bool held;
static atomic_int pending;
static const char **marked;
static char *last_words;

// It may arrive on any of the driver's threads, so masking a signal would not hold it back.
static void on_interruption(int cause)
{
    pending = cause;
    if (atomic_exchange(&held, true))
        return;
    for (ptrdiff_t i = 0; i < arrlen(marked); i++)
        vb_system_remove(marked[i]);
    vb_system_end(cause, last_words);
}

void vb_interrupt_install(const char *farewell)
{
    vb_interrupt_set_farewell(farewell);
    vb_system_catch_interruptions(on_interruption);
}

void vb_interrupt_set_farewell(const char *farewell)
{
    vb_interrupt_hold();
    free(last_words);
    last_words = vb_string_printf("%s", farewell);
    vb_interrupt_release();
}

void vb_interrupt_hold(void)
{
    while (atomic_exchange(&held, true))
        sched_yield();
}

void vb_interrupt_release(void)
{
    held = false;
    if (pending)
        on_interruption(pending);
}

void vb_interrupt_mark(const char *path)
{
    arrput(marked, path);
}

void vb_interrupt_unmark(const char *path)
{
    for (ptrdiff_t i = arrlen(marked) - 1; i >= 0; i--)
        if (marked[i] == path) {
            arrdelswap(marked, i);
            return;
        }
}
