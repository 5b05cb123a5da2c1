// What the viewer's test programs share.
#pragma once

#include "support/volume_files.h"

#include <string.h>
#include <volbake.h>

// For cmocka_run_group_tests: as enter_folder and leave_folder, with a device as the state.
static void *folder;

static inline int open_device(void **state)
{
    volbake_error error;
    *state = volbake_device_open(NULL, &error);
    if (!*state)
        fail_msg("%s", error.message);
    return enter_folder(&folder);
}

static inline int close_device(void **state)
{
    volbake_device_close(*state);
    return leave_folder(&folder);
}

static inline void write_text(const char *path, const char *text)
{
    write_bytes(path, text, strlen(text));
}
