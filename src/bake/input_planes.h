// A recipe's inputs as planes on the device: whole, or for a streamed input one box at a time.
#pragma once

#include "bake/session.h"

typedef struct {
    GLuint planes[VB_MAX_INPUTS][4];
    vb_size streamed_capacity;
    uint32_t *quantiles[VB_MAX_INPUTS][4];
} vb_input_planes;

bool vb_input_planes_load_whole(vb_input_planes *inputs, vb_session *session, vb_error *error);
// The box's first voxel lands at each plane's origin.
bool vb_input_planes_load_box(vb_input_planes *inputs, vb_session *session, vb_box box,
                              vb_error *error);
// As vb_quantiles_of, but found once and owned by `inputs`.
const uint32_t *vb_input_quantiles(vb_input_planes *inputs, const vb_session *session,
                                   uint32_t input, unsigned channel, vb_error *error);
void vb_input_planes_free(vb_input_planes *inputs);
