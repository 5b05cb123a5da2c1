// What the files behind base/file.h share.
#pragma once

#include "base/file.h"
#include "base/system.h"

struct vb_file {
    vb_handle handle; // or -1
    char *path;       // as the user gave it
    bool seekable;
    uint64_t size; // of a stream so far, or where there is no handle
    char *memory;  // the contents of a file that never had a handle

    // Of an output that appears when it is committed:
    char *target;     // `path` with links followed
    char *temporary;  // a hidden name beside the target
    bool is_marked;   // a file of that name would outlast the process
    bool had_old;     // committing found a file at the target
    vb_handle pinned; // that file; or -1
};

// Takes the handle, even when it fails.
vb_file *vb_file_adopt(vb_handle handle, const char *path, bool seekable, vb_error *error);
