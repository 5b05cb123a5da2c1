// What the files behind base/file.h share.
#pragma once

#include "base/file.h"

struct vb_file {
    int descriptor;
    char *path; // as the user gave it
    bool seekable;
    uint64_t streamed; // bytes written so far, where not seekable
    char *memory;      // the contents, where there is no descriptor
    size_t memory_size;

    // Of an output that appears when it is committed:
    char *target;    // `path` with links followed
    char *temporary; // a hidden name beside the target, while one is in use
    int replaced;    // the old file, held open so that removing its name takes no time; or -1
};

// Takes the descriptor, even when it fails.
vb_file *vb_file_adopt(int descriptor, const char *path, bool seekable, vb_error *error);
