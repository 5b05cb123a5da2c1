// For each brick of voxels, the few feature points that can matter in it. shaders/bricks.comp lists
// them for a region of the volume before a stage's program reads them.
#pragma once

#include "bake/session.h"
#include "codegen/program.h"

// Start from {0}.
typedef struct {
    GLuint *programs; // stb_ds array, one for each of the program's lists
    GLuint buffer;
    uint64_t capacity;
    vb_box region;
    uint32_t seed; // for which the region is listed
    uint32_t frame;
} vb_brick_points;

bool vb_brick_points_compile(vb_brick_points *points, vb_session *session,
                             const vb_program *program, vb_error *error);
// `size`, or a smaller size if the points of such a box would overflow one storage block.
vb_size vb_brick_points_fit(const vb_session *session, const vb_program *program, vb_size size);
// Binds a buffer that holds the points of the box's bricks, listing them first if need be. The box
// is no larger than vb_brick_points_fit allows.
void vb_brick_points_cover(vb_brick_points *points, vb_session *session, const vb_program *program,
                           vb_box box);
void vb_brick_points_free(vb_brick_points *points);
