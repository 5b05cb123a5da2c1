// What the files behind base/file.h share about paths.
#pragma once

#include "base/error.h"

// Reports errno as "cannot VERB PATH: reason".
bool vb_path_fail(vb_error *error, const char *verb, const char *path);

// Where a chain of symbolic links ends, whether or not a file is there. A link to an open
// descriptor, as behind /dev/stdout, is an end: it has no name to replace. Release it with free().
char *vb_path_follow(const char *path);
// The descriptor that such an end stands for, or -1 for any other path.
int vb_path_descriptor(const char *path);
