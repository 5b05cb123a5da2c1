// Notices when a file that the document was made from is saved again.
#pragma once

#include "viewer/document.h"

typedef struct {
    char *path;
    uint64_t stamp;
} vb_watched_file;

typedef struct {
    vb_watched_file *files; // stb_ds array
} vb_file_watch;

// Adds the document's own file, includes and inputs. Files that are watched already keep their
// stamp.
void vb_file_watch_add(vb_file_watch *watch, const vb_document *document);
// Whether any changed since the last call.
bool vb_file_watch_changed(vb_file_watch *watch);
bool vb_file_watch_includes(const vb_file_watch *watch, const char *path);
void vb_file_watch_free(vb_file_watch *watch);
