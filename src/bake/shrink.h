// Averages a plane down to a smaller size, one axis at a time.
#pragma once

#include "bake/session.h"

typedef struct {
    GLuint source;
    vb_size source_size;
    GLuint shrunk;
    vb_size size; // shorter than the source on some axis, and longer on none
} vb_shrink;

bool vb_shrink_run(vb_session *session, const vb_shrink *shrink, vb_error *error);
