// From a name on the command line to finished files: what the commands and the viewer share.
#pragma once

#include "bake/bake.h"

// A recipe with its inputs open.
typedef struct {
    vb_recipe *recipe;
    vb_source **inputs; // stb_ds array, uncompressed
    char **files;       // stb_ds array: every file that was read

    char *preset; // what vb_job_reload starts from
    bool is_file;
    bool default_to_8_bit;
    vb_text text;
} vb_job;

// `preset` is a file, a built-in name, "-", a volume that carries its recipe, or NULL.
vb_job *vb_job_load(const char *preset, const vb_overrides *overrides, vb_error *error);
// Loads the same text and inputs with other overrides; standard input cannot be read twice.
bool vb_job_reload(vb_job *job, const vb_overrides *overrides, vb_error *error);
// A job that copies `source`, which it takes even when it fails, into another format or levels.
vb_job *vb_job_from_source(vb_source *source, const vb_volume *wanted, vb_error *error);
void vb_job_destroy(vb_job *job); // takes NULL

typedef struct {
    vb_sink *sink;     // not finished here
    const vb_box *box; // NULL for the whole volume
    uint64_t max_memory;
    vb_progress progress;
    const vb_tuning *tuning; // may be NULL
    vb_bake_report *report;  // may be NULL
} vb_job_run;

bool vb_job_bake(const vb_job *job, vb_gpu *gpu, const vb_job_run *run, vb_error *error);

// Fails if writing `path` would overwrite one of an stb_ds array of files.
bool vb_path_spares(const char *path, char *const *sources, vb_error *error);

// Bakes the job into one file with the default options, whole or not at all.
bool vb_job_save(const vb_job *job, vb_gpu *gpu, const char *path, vb_progress progress,
                 vb_error *error);
