// What stands behind volbake.h's job, and the two things that are done with one.
#pragma once

#include "job/callbacks.h"
#include "job/plan.h"

struct volbake_job {
    vb_job_subject subject;
    vb_job_plan *plan;
    double opened_at;
};

// These run on the device's thread, with arguments that are not NULL where volbake.h requires them.
bool vb_job_bake(volbake_device *device, volbake_job *job, const volbake_bake_params *params,
                 vb_callbacks *callbacks, vb_error *error);
bool vb_jobs_write(volbake_device *device, volbake_job *const *jobs, size_t count,
                   const volbake_write_params *params, vb_callbacks *callbacks, vb_error *error);
