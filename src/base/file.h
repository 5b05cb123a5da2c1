// Files: outputs that appear whole or not at all, scratch space, and reading.
#pragma once

#include "base/error.h"
#include "base/text.h"

#include <stdint.h>

typedef struct vb_file vb_file;

// An output that stays invisible until vb_file_commit. "-" is standard output. A symbolic link is
// followed; a pipe or device is written through, and is not seekable.
vb_file *vb_file_create(const char *path, vb_error *error);
// A nameless file for data that has to wait: on the disk of `beside`, or among temporary files.
vb_file *vb_file_scratch(const vb_file *beside, vb_error *error);
// "-" is standard input. A pipe is read to its end, since readers jump about.
vb_file *vb_file_open(const char *path, vb_error *error);
// Likewise, but reads a pipe past its first MiB only if `wants_rest` accepts that, so that an
// endless one cannot fill the disk. Also takes a terminal.
vb_file *vb_file_open_if(const char *path, bool (*wants_rest)(const void *start, size_t size),
                         vb_error *error);
// A file to read, with a copy of these bytes. `path` is only its name.
vb_file *vb_file_from_memory(const char *path, const void *data, size_t size, vb_error *error);

const char *vb_file_path(const vb_file *file);
bool vb_file_seekable(const vb_file *file);
uint64_t vb_file_size(const vb_file *file);

// Claims the file's final size now: a full disk shows before the work, and writing is faster.
bool vb_file_reserve(vb_file *file, uint64_t size, vb_error *error);
// A file that is not seekable must be written in order.
bool vb_file_write(vb_file *file, uint64_t offset, const void *data, size_t size, vb_error *error);
// Reading past the end is an error.
bool vb_file_read(vb_file *file, uint64_t offset, void *data, size_t size, vb_error *error);

// For an output that is complete: gives up its handle, of which a process has few, until it is
// committed. Only its path and size can still be asked for.
bool vb_file_set_aside(vb_file *file, vb_error *error);
// Puts all the files in place, or none. Waits two seconds for a file that another program holds.
bool vb_file_commit(vb_file *const *files, size_t count, vb_error *error);
// Discards an output that was not committed. Takes NULL.
void vb_file_close(vb_file *file);

// Appends a whole file ("-" is standard input) of at most `limit` bytes. Of a larger one, it
// appends that many and fails.
bool vb_file_read_all(const char *path, size_t limit, vb_text *contents, vb_error *error);

// Writes a note that only saves time, so that failing to is no error. `path` lies in `folder`.
void vb_file_keep_in_cache(const char *folder, const char *path, const char *text);

// Paths. Release the results with free().
char *vb_path_beside(const char *file,
                     const char *relative);      // `relative` as seen from file's folder
const char *vb_path_base_name(const char *path); // points into `path`
char *vb_path_stem(const char *path);            // the base name without its extension
char *vb_path_in_folder(const char *folder, const char *path); // unless `path` is absolute
// The length of what ties a path to a place, such as "/" or "C:\". 0 for a relative path.
size_t vb_path_root_length(const char *path);
// Whether it is the device that discards what is written to it.
bool vb_path_is_null(const char *path);
bool vb_path_exists(const char *path);
// Changes whenever the file is saved again; 0 while it is missing.
uint64_t vb_path_stamp(const char *path);

// Whether the path leads to an ordinary file, and not to a folder, a pipe, a device or nothing.
bool vb_path_is_file(const char *path);
bool vb_path_is_folder(const char *path);
// A string that is equal for all paths that lead to one file, through any links. The file need not
// exist yet.
char *vb_path_identity(const char *path);
bool vb_path_same(const char *a, const char *b);
// The path from the root, with no link followed.
char *vb_path_absolute(const char *path);
// volbake's own folder in the user's cache, which may not exist yet. NULL if there is no home.
char *vb_path_cache_folder(void);
// The names in a folder, in no order, as an stb_ds array for vb_strings_free. NULL if there are
// none, or after a failure.
char **vb_folder_list(const char *path, vb_error *error);
// Creates the folder and its parents, where they are missing.
bool vb_folder_create(const char *path, vb_error *error);
