#include "viewer/volume_view.h"

#include "base/memory.h"
#include "base/thread.h"
#include "viewer/theme.h"

#include <cglm/cglm.h>

enum {
    EYE,
    CAMERA,
    HALF_SIZE,
    STEP_LENGTH,
    DENSITY,
    PIXEL_ANGLE,
    STEP_SCALE,
    ROUNDED
}; // march.frag's uniforms
enum { COARSEST = 6, DRAFT_STEP = 2 };

static const double BUDGET = 0.02;   // seconds for a draft or a band
static const float HALF_VIEW = 0.3F; // the tangent of half the narrower field of view

bool vb_volume_view_create(vb_volume_view *view, vb_error *error)
{
    view->pixel_cost = 4e-7;
    glGenTextures(1, &view->medium);
    glBindTexture(GL_TEXTURE_3D, view->medium);
    glTexParameteri(GL_TEXTURE_3D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_3D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_3D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_3D, GL_TEXTURE_WRAP_R, GL_CLAMP_TO_EDGE);
    view->program = vb_viewer_program("viewport.vert", "march.frag", error);
    return view->program != 0;
}

void vb_volume_view_free(vb_volume_view *view)
{
    vb_offscreen_free(&view->draft);
    vb_offscreen_free(&view->fine);
    glDeleteTextures(1, &view->medium);
    glDeleteProgram(view->program);
}

static void upload(const vb_volume_view *view, const vb_medium *medium)
{
    const uint32_t *size = medium->size.axis;
    glBindTexture(GL_TEXTURE_3D, view->medium);
    glTexImage3D(GL_TEXTURE_3D, 0, GL_RGBA8, (GLsizei)size[0], (GLsizei)size[1], (GLsizei)size[2],
                 0, GL_RGBA, GL_UNSIGNED_BYTE, medium->texels);
}

static void aim(const vb_volume_view *view, const vb_medium *medium)
{
    const vb_march_inputs *shot = &view->shot;
    const uint32_t *size = medium->size.axis;
    vec3 half_size = {(float)size[0], (float)size[1], (float)size[2]};
    float longest = glm_vec3_max(half_size);
    glm_vec3_scale(half_size, 0.5F / longest, half_size);
    glm_vec3_maxv(half_size, (vec3){0.02F, 0.02F, 0.02F}, half_size); // a 2D texture is a sheet

    // A rounded cloud leaves the corners empty, so the camera comes closer.
    float radius = glm_vec3_norm(half_size) * (medium->settings.rounded ? 0.58F : 1);
    vec3 eye = {0, 0, shot->distance * radius / HALF_VIEW};
    glm_vec3_rotate(eye, -shot->pitch, GLM_XUP);
    glm_vec3_rotate(eye, shot->yaw, GLM_YUP);
    mat4 look;
    glm_lookat(eye, GLM_VEC3_ZERO, GLM_YUP, look);
    mat3 camera;
    glm_mat4_pick3t(look, camera);
    float narrower = (float)VB_MIN(shot->size[0], shot->size[1]);
    glm_vec3_scale(camera[0], HALF_VIEW * (float)shot->size[0] / narrower, camera[0]);
    glm_vec3_scale(camera[1], HALF_VIEW * (float)shot->size[1] / narrower, camera[1]);
    glm_vec3_negate(camera[2]);

    glUseProgram(view->program);
    glUniform3fv(EYE, 1, eye);
    glUniformMatrix3fv(CAMERA, 1, GL_FALSE, camera[0]);
    glUniform3fv(HALF_SIZE, 1, half_size);
    glUniform1f(STEP_LENGTH, 1 / glm_clamp(1.25F * longest, 160, 320));
    glUniform1f(DENSITY, medium->settings.density);
    glUniform1i(ROUNDED, medium->settings.rounded);
}

// Returns the seconds that each pixel took.
static double march(const vb_volume_view *view, const vb_offscreen *target, int first_row, int rows,
                    float step_scale)
{
    glFinish();
    double start = vb_now();
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    glViewport(0, 0, target->size[0], target->size[1]);
    glScissor(0, first_row, target->size[0], rows);
    glUseProgram(view->program);
    glUniform1f(PIXEL_ANGLE, 2 * HALF_VIEW / (float)VB_MIN(target->size[0], target->size[1]));
    glUniform1f(STEP_SCALE, step_scale);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    glFinish();
    return (vb_now() - start) / ((double)rows * target->size[0]);
}

bool vb_volume_view_refined(const vb_volume_view *view)
{
    return view->rows_done == view->shot.size[1];
}

void vb_volume_view_refine(vb_volume_view *view)
{
    const int *size = view->shot.size;
    double affordable = fmax(BUDGET / (view->pixel_cost * size[0]), 16);
    int rows = (int)fmin(affordable, size[1] - view->rows_done);
    double cost = march(view, &view->fine, view->rows_done, rows, 1);
    if (rows == size[1])
        view->pixel_cost = cost;
    view->rows_done += rows;
}

// A fast device goes straight to the fine picture.
static void start_picture(vb_volume_view *view)
{
    const int *size = view->shot.size;
    view->rows_done = 0;
    vb_offscreen_resize(&view->fine, size[0], size[1]);
    double excess = view->pixel_cost * size[0] * size[1] / BUDGET;
    if (excess <= 1) {
        vb_volume_view_refine(view);
        return;
    }
    int divisor = (int)fmin(ceil(sqrt(excess / DRAFT_STEP)), COARSEST);
    vb_offscreen_resize(&view->draft, VB_MAX(size[0] / divisor, 1), VB_MAX(size[1] / divisor, 1));
    double cost = DRAFT_STEP * march(view, &view->draft, 0, view->draft.size[1], DRAFT_STEP);
    view->pixel_cost = fmin(cost, 2 * view->pixel_cost); // the first draw also compiles the shader
}

static bool same_shot(const vb_march_inputs *a, const vb_march_inputs *b)
{
    return a->serial == b->serial && a->yaw == b->yaw && a->pitch == b->pitch &&
           a->distance == b->distance && a->size[0] == b->size[0] && a->size[1] == b->size[1];
}

void vb_volume_view_draw(vb_volume_view *view, vb_canvas *canvas, vb_rect area,
                         const vb_view_data *data, const vb_view_state *state, bool complete)
{
    vb_pixels to = vb_canvas_pixels(canvas, area);
    if (!data->medium.texels || to.width == 0 || to.height == 0) {
        vb_canvas_clear(canvas, area, VB_BACKDROP);
        return;
    }
    vb_march_inputs shot = {
        data->medium_serial, state->yaw, state->pitch, state->distance, {to.width, to.height}};
    if (shot.serial != view->shot.serial)
        upload(view, &data->medium);
    if (!same_shot(&shot, &view->shot)) {
        view->shot = shot;
        aim(view, &data->medium);
        start_picture(view);
    }
    while (complete && !vb_volume_view_refined(view))
        vb_volume_view_refine(view);

    bool refined = vb_volume_view_refined(view);
    const vb_offscreen *from = refined ? &view->fine : &view->draft;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from->framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, canvas->surface.framebuffer);
    vb_canvas_clip(canvas, area);
    glBlitFramebuffer(0, 0, from->size[0], from->size[1], to.x, to.y, to.x + to.width,
                      to.y + to.height, GL_COLOR_BUFFER_BIT, refined ? GL_NEAREST : GL_LINEAR);
}
