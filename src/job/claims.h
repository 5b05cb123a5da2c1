// Keeps a call from writing one file twice, or over a file that must stay.
#pragma once

#include "job/job.h"

// Checks every path that writing these jobs would create or replace.
bool vb_claim_paths(volbake_job *const *jobs, size_t count, const volbake_write_params *params,
                    vb_error *error);
