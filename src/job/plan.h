// A subject with its options resolved: every choice about the voxels and the files is made here,
// once, before any device or file is touched.
#pragma once

#include "container/container.h"
#include "job/batch.h"
#include "job/subject.h"

// The lists are stb_ds arrays, and the plan owns their strings.
typedef struct {
    vb_producer producer;
    char *name;
    const char *look;
    char *recipe;        // the text that gives exactly these voxels, or NULL
    char **dependencies; // the files that were read
    vb_text notes;

    vb_batch batch;
    vb_output *outputs;   // those of the batch's first volume
    char **paths;         // of the outputs of each volume in turn
    bool creates_folders; // for those paths
    bool stores_recipe;
    volbake_file *files; // all that those outputs write
    bool chose_unorm;    // volbake did, and not the user, so it must not clip in silence
    vb_text advice;

    volbake_description description;
    volbake_parameter *parameters;
    volbake_input *inputs;
    char *vectors;
    vb_text frames_done;
    // Kept apart from the result, which the baking thread adds to meanwhile.
    double finishing_seconds;
    double written_seconds;
} vb_job_plan;

// plan.c
vb_job_plan *vb_job_plan_create(const vb_job_subject *subject, const volbake_options *options,
                                vb_error *error);
void vb_job_plan_destroy(vb_job_plan *plan); // takes NULL
// The recipe that the user wrote, or NULL where the plan converts a volume.
const vb_recipe *vb_job_plan_recipe(const vb_job_plan *plan);

// plan_recipe.c
bool vb_plan_recipe(vb_job_plan *plan, const vb_job_subject *subject,
                    const volbake_options *options, vb_error *error);
// Loads the subject's preset, or the recipe inside it. `open` must be closed even after a failure.
// The files that it reads are appended to `files`.
bool vb_open_recipe_load(vb_open_recipe *open, const vb_job_subject *subject,
                         const vb_overrides *overrides, vb_output_fitter fitter, char ***files,
                         vb_error *error);

// plan_conversion.c
bool vb_plan_conversion(vb_job_plan *plan, const vb_job_subject *subject,
                        const volbake_options *options, vb_error *error);

// plan_outputs.c
// Names the outputs, and changes the format and levels of the producer's volume to suit them.
// `names_format` is false where that format is only a default.
bool vb_plan_fit_outputs(vb_job_plan *plan, const volbake_outputs *given, bool names_format,
                         vb_error *error);
// Once the producer and the recipe are final: refuses what an output cannot hold.
bool vb_plan_finish_outputs(vb_job_plan *plan, const volbake_outputs *given, vb_error *error);

// The outputs of one volume of the batch, as an stb_ds array. They borrow `*recipe`, which the
// caller frees.
vb_output *vb_plan_outputs_of(const vb_job_plan *plan, size_t index, char **recipe);

// description.c
void vb_plan_describe(vb_job_plan *plan);
