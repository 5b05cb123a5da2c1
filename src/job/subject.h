// What a job starts from: a preset's text, or a volume file. The one place that tells them apart.
#pragma once

#include "base/text.h"
#include "volume/volume.h"

#include <volbake.h>

typedef struct {
    char *path;      // as given; NULL when the overrides are the whole recipe
    bool has_folder; // the preset's own paths are relative to `path`
    volbake_use use;
    vb_text preset;    // empty for a volume
    vb_source *volume; // NULL for a preset
    char **files;      // stb_ds array of those that were read
} vb_job_subject;

// `subject` starts from zeros, and must be closed even after a failure.
bool vb_job_subject_open(vb_job_subject *subject, const volbake_subject *given, vb_error *error);
void vb_job_subject_close(vb_job_subject *subject);

// What messages call it.
const char *vb_job_subject_label(const vb_job_subject *subject);

bool vb_layout_from_public(const volbake_layout *given, vb_layout *layout, vb_error *error);

// Appends the files behind a source that was opened from `path` to an stb_ds array. Standard input
// and pipes are left out, since nothing can depend on them.
void vb_source_list_files(const vb_source *source, const char *path, char ***files);
