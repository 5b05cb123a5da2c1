// What a write did, as JSON.
#pragma once

#include "job/job.h"

// `device` may be NULL.
void vb_report_format(const volbake_device *device, volbake_job *const *jobs, size_t count,
                      vb_text *json);
