// Ctrl-C and its kin: the process ends at once, but never half way through replacing files.
#pragma once

#include <stdbool.h>

// From now on SIGINT, SIGTERM and SIGHUP, or Windows' console events, remove the files that are
// marked, write `farewell` to standard error, and end the process as they would have. A closed pipe
// and a file size limit become failed writes.
void vb_interrupt_install(const char *farewell);

// Replaces the farewell with a copy of this one.
void vb_interrupt_set_farewell(const char *farewell);

// An interruption between these two takes effect at the second. They exclude other threads, and
// do not nest.
void vb_interrupt_hold(void);
void vb_interrupt_release(void);

// Marks a file for removal, or clears the mark. Only while holding; the string is not copied.
void vb_interrupt_mark(const char *path);
void vb_interrupt_unmark(const char *path);
