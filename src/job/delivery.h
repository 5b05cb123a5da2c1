// The files of one volume, behind one sink that orients, compresses and copies.
#pragma once

#include "job/plan.h"

typedef struct vb_delivery vb_delivery;

// Creates the files and reserves their space, on a thread of its own, so that this overlaps
// starting OpenGL or the bake before. `index` counts in the batch. The plan outlives the delivery.
vb_delivery *vb_delivery_start(const vb_job_plan *plan, size_t index, vb_error *error);
// Waits for the files, and puts the filters before them; `pool` is as for vb_producer_filter. Call
// it once. The sink stays the delivery's.
vb_sink *vb_delivery_sink(vb_delivery *delivery, vb_relay_pool *pool, vb_error *error);
// After the last row. The files are then ready for vb_file_commit.
bool vb_delivery_finish(vb_delivery *delivery, vb_error *error);
// An stb_ds array, once the sink exists.
vb_file *const *vb_delivery_files(const vb_delivery *delivery);
// Discards the files unless they were committed. Takes NULL.
void vb_delivery_destroy(vb_delivery *delivery);
