#include "viewer/volume_view.h"

#include "base/memory.h"
#include "base/thread.h"
#include "viewer/flow_view.h"
#include "viewer/theme.h"

#include <math.h>

enum { COARSEST = 6, DRAFT_STEP = 2, SOLID_RAYS = 3 };

static const double BUDGET = 0.016; // seconds for a draft or a band

void vb_volume_view_free(vb_volume_view *view)
{
    if (!view->texture)
        return;
    vb_offscreen_free(&view->draft);
    vb_offscreen_free(&view->fine);
    glDeleteTextures(1, &view->texture);
    *view = (vb_volume_view){0};
}

static void upload(vb_volume_view *view, const vb_medium *medium)
{
    if (!view->texture) {
        view->pixel_cost = 4e-7;
        glGenTextures(1, &view->texture);
    }
    const uint32_t *size = medium->size.axis;
    bool deep = medium->settings.look == VB_VIEW_LOOK_SOLID;
    glBindTexture(GL_TEXTURE_3D, view->texture);
    glTexParameteri(GL_TEXTURE_3D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_3D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_3D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_3D, GL_TEXTURE_WRAP_R, GL_CLAMP_TO_EDGE);
    if (medium->texels)
        glTexImage3D(GL_TEXTURE_3D, 0, deep ? GL_RGBA16 : GL_RGBA8, (GLsizei)size[0],
                     (GLsizei)size[1], (GLsizei)size[2], 0, GL_RGBA,
                     deep ? GL_UNSIGNED_SHORT : GL_UNSIGNED_BYTE, medium->texels);
}

// Only a solid has edges that are sharp enough to need several rays for each pixel.
static int rays_for(const vb_volume_view *view, const vb_medium *medium, const vb_offscreen *target)
{
    return medium->settings.look == VB_VIEW_LOOK_SOLID && target == &view->fine ? SOLID_RAYS : 1;
}

// By name, since no look uses all of march.glsl's uniforms.
static void set_uniforms(const vb_volume_view *view, vb_canvas *canvas, const vb_medium *medium,
                         const vb_offscreen *target)
{
    static const vb_viewer_program programs[VB_VIEW_LOOK_COUNT] = {
        [VB_VIEW_LOOK_CLOUD] = VB_PROGRAM_CLOUD,   [VB_VIEW_LOOK_SMOKE] = VB_PROGRAM_SMOKE,
        [VB_VIEW_LOOK_GLOW] = VB_PROGRAM_GLOW,     [VB_VIEW_LOOK_SOLID] = VB_PROGRAM_SOLID,
        [VB_VIEW_LOOK_FLOW] = VB_PROGRAM_BACKDROP,
    };
    const vb_medium_settings *settings = &medium->settings;
    vb_canvas_use(canvas, programs[settings->look]);
    GLuint program = canvas->programs[programs[settings->look]];
    vb_camera camera = vb_camera_for(medium, view->inputs.orbit, view->inputs.size);
    const uint32_t *size = medium->size.axis;
    float longest = (float)VB_MAX(size[0], VB_MAX(size[1], size[2]));
    float steps =
        fminf(fmaxf(1.25F * longest, 160), 320) / (float)(target == &view->fine ? 1 : DRAFT_STEP);
    bool flat = size[2] == 1;
    glUniform3fv(glGetUniformLocation(program, "eye"), 1, camera.eye);
    glUniformMatrix3fv(glGetUniformLocation(program, "camera"), 1, GL_FALSE, camera.basis[0]);
    glUniform3fv(glGetUniformLocation(program, "half_size"), 1, camera.half_size);
    glUniform3fv(glGetUniformLocation(program, "to_sun"), 1, view->inputs.sun);
    glUniform1f(glGetUniformLocation(program, "step_length"), 1 / steps);
    glUniform1f(glGetUniformLocation(program, "texel_size"), 1 / longest);
    // A sheet is thin, so it must be denser to show.
    glUniform1f(glGetUniformLocation(program, "density"), settings->density * (flat ? 4.0F : 1));
    glUniform1f(glGetUniformLocation(program, "pixel_angle"),
                2 * VB_HALF_VIEW / (float)VB_MIN(target->size[0], target->size[1]));
    glUniform1i(glGetUniformLocation(program, "carved"), settings->carved);
    glUniform1i(glGetUniformLocation(program, "is_sheet"), flat);
    glUniform1i(glGetUniformLocation(program, "rays"), rays_for(view, medium, target));
}

// Returns the seconds that each pixel took.
static double march(const vb_volume_view *view, vb_canvas *canvas, const vb_medium *medium,
                    const vb_offscreen *target, int first_row, int rows)
{
    set_uniforms(view, canvas, medium, target);
    glFinish();
    double start = vb_now();
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    glViewport(0, 0, target->size[0], target->size[1]);
    glScissor(0, first_row, target->size[0], rows);
    glBindTexture(GL_TEXTURE_3D, view->texture);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    glFinish();
    return (vb_now() - start) / ((double)rows * target->size[0]);
}

bool vb_volume_view_refined(const vb_volume_view *view)
{
    return view->rows_done == view->inputs.size[1];
}

void vb_volume_view_refine(vb_volume_view *view, vb_canvas *canvas, const vb_medium *medium)
{
    const int *size = view->inputs.size;
    double affordable = fmax(BUDGET / (view->pixel_cost * size[0]), 16);
    int rows = (int)fmin(affordable, size[1] - view->rows_done);
    double cost = march(view, canvas, medium, &view->fine, view->rows_done, rows);
    if (rows == size[1])
        view->pixel_cost = cost;
    view->rows_done += rows;
}

// A fast device goes straight to the fine picture.
static void start_picture(vb_volume_view *view, vb_canvas *canvas, const vb_medium *medium)
{
    const int *size = view->inputs.size;
    double excess = view->pixel_cost * size[0] * size[1] / BUDGET;
    if (excess <= 1) {
        vb_volume_view_refine(view, canvas, medium);
        return;
    }
    double saving = DRAFT_STEP * rays_for(view, medium, &view->fine); // of a draft, for each pixel
    int divisor = (int)fmin(ceil(sqrt(excess / saving)), COARSEST);
    vb_offscreen_resize(&view->draft, VB_MAX(size[0] / divisor, 1), VB_MAX(size[1] / divisor, 1));
    double cost = saving * march(view, canvas, medium, &view->draft, 0, view->draft.size[1]);
    view->pixel_cost = fmin(cost, 2 * view->pixel_cost); // the first draw also compiles the shader
}

static bool same_inputs(const vb_march_inputs *a, const vb_march_inputs *b)
{
    return a->serial == b->serial && a->orbit.yaw == b->orbit.yaw &&
           a->orbit.pitch == b->orbit.pitch && a->orbit.distance == b->orbit.distance &&
           a->sun[0] == b->sun[0] && a->sun[1] == b->sun[1] && a->sun[2] == b->sun[2] &&
           a->size[0] == b->size[0] && a->size[1] == b->size[1];
}

void vb_volume_view_draw(vb_volume_view *view, vb_canvas *canvas, vb_rect area,
                         const vb_view_data *data, const vb_view_state *state, bool complete)
{
    const vb_medium *medium = &data->medium;
    vb_pixels to = vb_canvas_pixels(canvas, area);
    if (medium->size.axis[0] == 0 || to.width == 0 || to.height == 0) {
        vb_canvas_clear(canvas, area, VB_BACKDROP);
        return;
    }
    vb_canvas_flush(canvas);
    vb_march_inputs inputs = {data->medium_serial, state->orbit, .size = {to.width, to.height}};
    vb_sun_direction(&state->appearance, inputs.sun);
    if (inputs.serial != view->inputs.serial)
        upload(view, medium);
    if (!same_inputs(&inputs, &view->inputs)) {
        view->inputs = inputs;
        view->rows_done = 0;
        vb_offscreen_resize(&view->fine, to.width, to.height);
        if (!complete)
            start_picture(view, canvas, medium);
    }
    while (complete && !vb_volume_view_refined(view))
        vb_volume_view_refine(view, canvas, medium);

    glBindFramebuffer(GL_FRAMEBUFFER, canvas->surface.framebuffer);
    vb_canvas_clip(canvas, area);
    vb_offscreen_show(vb_volume_view_refined(view) ? &view->fine : &view->draft, canvas, area);
    vb_camera camera = vb_camera_for(medium, inputs.orbit, inputs.size);
    vb_flow_draw(canvas, area, medium, &camera);
}
