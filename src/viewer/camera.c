#include "viewer/camera.h"

#include "base/memory.h"

#include <cglm/cglm.h>
#include <stdlib.h>

// How far the eye must be to see the middles of the faces, and the corners as far as `framing`
// says. It goes by the first view, so that orbiting does not change it.
static float fitting_distance(const vec3 half_size, float framing, vb_orbit first,
                              const int size[2])
{
    const float margin = 1.07F;
    float narrower = (float)VB_MIN(size[0], size[1]);
    float distance = 0;
    for (int i = 0; i < 27; i++) {
        const int steps[3] = {i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1};
        bool is_face = abs(steps[0]) + abs(steps[1]) + abs(steps[2]) == 1;
        vec3 point;
        for (size_t axis = 0; axis < 3; axis++)
            point[axis] = (float)steps[axis] * half_size[axis] * (is_face ? 1 : framing);
        glm_vec3_rotate(point, -first.yaw, GLM_YUP);
        glm_vec3_rotate(point, first.pitch, GLM_XUP);
        for (size_t axis = 0; axis < 2; axis++) {
            float tangent = VB_HALF_VIEW * (float)size[axis] / narrower;
            distance = fmaxf(distance, point[2] + margin * fabsf(point[axis]) / tangent);
        }
    }
    return distance;
}

vb_camera vb_camera_for(const vb_medium *medium, vb_orbit orbit, const int size[2])
{
    const uint32_t *texels = medium->size.axis;
    vb_camera camera = {.half_size = {(float)texels[0], (float)texels[1], (float)texels[2]}};
    float *half_size = camera.half_size;
    glm_vec3_scale(half_size, 0.5F / glm_vec3_max(half_size), half_size);
    glm_vec3_maxv(half_size, (vec3){0.02F, 0.02F, 0.02F}, half_size);
    // A 2D texture is a sheet that faces the camera. A relief leans back, to show its heights.
    vb_orbit first = vb_default_orbit;
    if (texels[2] == 1)
        first = (vb_orbit){.pitch = medium->settings.look == VB_VIEW_LOOK_SOLID ? -0.6F : 0};
    orbit.yaw += first.yaw - vb_default_orbit.yaw;
    orbit.pitch = glm_clamp(orbit.pitch + first.pitch - vb_default_orbit.pitch, -1.5F, 1.5F);

    camera.eye[2] =
        orbit.distance * fitting_distance(half_size, medium->settings.framing, first, size);
    glm_vec3_rotate(camera.eye, -orbit.pitch, GLM_XUP);
    glm_vec3_rotate(camera.eye, orbit.yaw, GLM_YUP);
    mat4 view;
    glm_lookat(camera.eye, GLM_VEC3_ZERO, GLM_YUP, view);
    glm_mat4_pick3t(view, camera.basis);
    float narrower = (float)VB_MIN(size[0], size[1]);
    for (size_t i = 0; i < 2; i++)
        glm_vec3_scale(camera.basis[i], VB_HALF_VIEW * (float)size[i] / narrower, camera.basis[i]);
    glm_vec3_negate(camera.basis[2]);
    return camera;
}

float vb_camera_project(const vb_camera *camera, const float place[3], float point[2])
{
    vb_camera own = *camera; // cglm takes nothing as const
    vec3 offset;
    for (size_t axis = 0; axis < 3; axis++)
        offset[axis] = (2 * place[axis] - 1) * own.half_size[axis] - own.eye[axis];
    float ahead = glm_vec3_dot(offset, own.basis[2]);
    for (size_t i = 0; i < 2; i++)
        point[i] = glm_vec3_dot(offset, own.basis[i]) / (ahead * glm_vec3_norm2(own.basis[i]));
    return ahead;
}
