#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

bool vb_fail(vb_error *error, vb_status status, const char *format, ...)
{
    if (error->status != VB_OK)
        return false;
    error->status = status;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    return false;
}

bool vb_error_pass_on(const vb_error *failure, vb_error *error)
{
    if (failure->status != VB_OK && error->status == VB_OK)
        *error = *failure;
    return failure->status == VB_OK;
}

bool vb_fail_as(vb_error *error, const volbake_error *failure)
{
    if (error->status == VB_OK)
        error->located = failure->located;
    bool cancelled = failure->status == VOLBAKE_CANCELLED;
    return vb_fail(error, cancelled ? VB_FAILED : (vb_status)failure->status, "%s",
                   failure->message);
}
