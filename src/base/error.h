// Failures are values that the caller owns. Only the command line prints them.
#pragma once

#include <stdbool.h>
#include <volbake.h>

// The values are the program's exit statuses.
typedef enum {
    VB_OK = VOLBAKE_OK,
    VB_FAILED = VOLBAKE_FAILED,       // the bake or a file failed
    VB_BAD_INPUT = VOLBAKE_BAD_INPUT, // a wrong command line or preset
    VB_NO_DEVICE = VOLBAKE_NO_DEVICE, // no usable OpenGL 4.3 device, or no display
} vb_status;

typedef struct {
    vb_status status;
    bool located; // the message already starts with "file:line:column: error: "
    char message[4096];
} vb_error;

// Records the first failure only. Returns false, so that callers can `return vb_fail(...)`.
bool vb_fail(vb_error *error, vb_status status, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
// Records the failure of work on another thread, if it had one, and returns whether it had none.
bool vb_error_pass_on(const vb_error *failure, vb_error *error);
// As vb_fail, for a failure that came back through volbake.h.
bool vb_fail_as(vb_error *error, const volbake_error *failure);
