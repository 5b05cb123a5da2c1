// What each system's folder gives the portable files of base/. A call that fails returns false or
// -1, and leaves its reason for vb_system_fail.
#pragma once

#include "base/error.h"

#include <stddef.h>
#include <stdint.h>

// Reports this thread's latest failure as "cannot VERB PATH: reason".
bool vb_path_fail(vb_error *error, const char *verb, const char *path);
void vb_system_reason(char *reason, size_t size);
bool vb_system_found_nothing(void); // the failure was that the path leads nowhere

// ---- Paths

typedef enum { VB_KIND_FILE, VB_KIND_FOLDER, VB_KIND_DEVICE, VB_KIND_STREAM } vb_file_kind;

typedef struct {
    vb_file_kind kind;
    uint64_t disk;
    uint64_t number; // on that disk
    uint64_t size;
    uint64_t changed; // when, in any unit
} vb_file_status;

extern const char vb_system_separators[];
// Follows links.
bool vb_system_path_status(const char *path, vb_file_status *status);
// Where a chain of links ends, whether or not a file is there. A link to an open descriptor, as
// behind /dev/stdout, is an end: it has no name to replace. Release it with free().
char *vb_system_follow(const char *path);
// The descriptor that such an end stands for, or -1 for any other path.
int vb_system_descriptor(const char *path);
// One spelling for all the names that would be one file in a folder. Release it with free().
char *vb_system_fold_name(const char *name);
bool vb_system_make_folder(const char *path); // true if it is there already
char *vb_system_scratch_folder(void);         // with a final separator; release it with free()

// ---- Open files

typedef intptr_t vb_handle;
enum { VB_STANDARD_OUTPUT = 1 };

vb_handle vb_system_open(const char *path); // to read
vb_handle vb_system_duplicate_input(void);
vb_handle vb_system_duplicate_output(void); // whether or not it is reserved
bool vb_system_close(vb_handle handle);
// A file of which another program has read the start counts as a stream.
vb_file_kind vb_system_kind(vb_handle handle);
uint64_t vb_system_size(vb_handle handle);
// The free bytes of the file's disk, or UINT64_MAX. `path` is any name in the file's folder.
uint64_t vb_system_room(vb_handle handle, const char *path);
bool vb_system_reserve(vb_handle handle, uint64_t size);

// These move some of the bytes and return how many. A read returns 0 at the end.
#define VB_IN_ORDER UINT64_MAX // as the offset in a stream
int64_t vb_system_read(vb_handle handle, uint64_t offset, void *data, size_t size);
int64_t vb_system_write(vb_handle handle, uint64_t offset, const void *data, size_t size);

// ---- Outputs

bool vb_system_may_write(const char *path);
vb_handle vb_system_open_stream(const char *path); // a pipe or device, to write
// A file that goes with its handle however the process ends, unless it is kept as `path` first.
// Not every file system can do that.
vb_handle vb_system_create_fleeting(const char *path);
bool vb_system_keep(vb_handle handle, const char *path);
vb_handle vb_system_create(const char *path); // a new file, to read and write
void vb_system_copy_permissions(vb_handle handle, const char *path);
void vb_system_remove(const char *path);
bool vb_system_rename(const char *from, const char *to);
// Two files of one folder swap names. Not every file system can do that.
bool vb_system_exchange(const char *from, const char *to);
// After a failure to rename or exchange: if another program may soon let go of the file, waits a
// moment and returns true.
bool vb_system_wait_if_busy(void);
// Keeps a file's contents until the handle is closed, so that removing its name takes no time.
vb_handle vb_system_pin(const char *path);
uint64_t vb_system_random(void);

// ---- Threads

// Calls `work` with what base/thread.h promises of the locale and of signals.
void vb_system_run_plainly(void (*work)(void *), void *argument);

// ---- Interruptions

// Ends the process as that interruption would have, after these words on standard error.
void vb_system_end(int cause, const char *last_words);
// From now on, calls `handler` with a cause that is not 0, in a signal handler or on any thread.
void vb_system_catch_interruptions(void (*handler)(int cause));
