// Where volume mode looks from. The volume stands at the origin, with a longest axis of 1.
#pragma once

#include "viewer/medium.h"
#include "viewer/view_state.h"

#define VB_HALF_VIEW 0.3F // the tangent of half the narrower field of view

typedef struct {
    float eye[3];
    float basis[3][3]; // right and up, each to the view's edge, and ahead
    float half_size[3];
} vb_camera;

// `size` is the picture's.
vb_camera vb_camera_for(const vb_medium *medium, vb_orbit orbit, const int size[2]);
// Where a place in 0..1 across the volume appears, in -1..1 from the bottom left. Returns its
// distance ahead of the eye.
float vb_camera_project(const vb_camera *camera, const float place[3], float point[2]);
