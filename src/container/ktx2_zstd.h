// Writes KTX 2 with zstd supercompression.
#pragma once

#include "container/container.h"

vb_sink *vb_ktx2_write_zstd(const vb_output *output, vb_file *file, vb_error *error);
