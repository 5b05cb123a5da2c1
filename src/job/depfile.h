#pragma once

#include "job/job.h"

// Appends a rule for each job, in the syntax that Make and Ninja share.
bool vb_depfile_format(volbake_job *const *jobs, size_t count, const volbake_write_params *params,
                       vb_text *text, vb_error *error);
