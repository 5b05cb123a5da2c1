// Sweeps the last stage over the volume, slab by slab, and sends every level to the sink.
#pragma once

#include "bake/readback.h"
#include "bake/stage_run.h"

// Mips need `box` to be the whole volume.
bool vb_stream_slabs(vb_stage_run *stage, vb_box box, unsigned levels, vb_readback *readback,
                     vb_sink *sink, vb_error *error);
