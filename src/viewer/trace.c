#include "viewer/trace.h"

#include "base/thread.h"
#include "viewer/actions.h"

#include <stb_ds.h>
#include <stdlib.h>
#include <string.h>

static bool begin_line(vb_text *line, const char *event)
{
    if (!getenv("VOLBAKE_VIEW_TRACE"))
        return false;
    vb_text_printf(line, "%s time=%.4f", event, vb_now());
    return true;
}

static void end_line(const vb_app *app, vb_text *line)
{
    app->request.print(line->data);
    vb_text_free(line);
}

void vb_trace_input(const vb_app *app)
{
    vb_text line = {0};
    if (begin_line(&line, "input"))
        end_line(app, &line);
}

// As X11 and ImageMagick write a geometry.
static void add_rect(vb_text *line, const vb_app *app, const char *name, size_t number,
                     vb_rect rect)
{
    vb_pixels pixels = vb_canvas_pixels(&app->canvas, rect);
    vb_text_printf(line, " %s%zu=%dx%d+%d+%d", name, number, pixels.width, pixels.height, pixels.x,
                   app->canvas.surface.size[1] - pixels.y - pixels.height);
}

static void add_document(vb_text *line, const vb_app *app)
{
    const vb_scheduler *scheduler = &app->main.scheduler;
    const vb_view_data *data = &scheduler->data;
    const vb_view_state *state = &app->state;
    const char *axes = "xyz";
    vb_text_printf(line, " name=%s mode=%s channel=%s version=%u", vb_document_name(data->document),
                   state->volume_mode ? "volume" : "slice", vb_channel_names[state->channel],
                   scheduler->version);
    if (data->slice.grid.voxels)
        vb_text_printf(line, " slice=%c%u level=%u", axes[data->axis],
                       data->slice.grid.box.origin[data->axis], scheduler->slice_key.level);
    vb_text_printf(
        line, " current=%d frame=%u look=%s let=[%s] seed=%u unsaved=%d sun=%.0f,%.0f yaw=%.3f",
        vb_scheduler_has_picture(scheduler, state),
        state->volume_mode ? data->medium.settings.frame : scheduler->slice_key.frame,
        vb_view_look_names[data->medium.settings.look], data->document->let,
        data->document->description->seed, vb_app_unsaved(app), state->appearance.sun_azimuth,
        state->appearance.sun_elevation, state->orbit.yaw);
    for (size_t i = 0; i < app->main.slice_view.pane_count; i++)
        add_rect(line, app, "image", i, app->main.slice_view.panes[i].image);
    if (app->compared.slice_view.pane_count > 0)
        add_rect(line, app, "compared", 0, app->compared.slice_view.panes[0].image);
}

static void add_hit_area(vb_text *line, const vb_app *app, const vb_hit_area *hit)
{
    if (hit->is_number)
        add_rect(line, app, "number", hit->slider, hit->rect);
    else if (hit->slider >= VB_SLIDER_PARAMETER)
        add_rect(line, app, "parameter", hit->slider - VB_SLIDER_PARAMETER, hit->rect);
    else if (hit->slider)
        add_rect(line, app, "slider", hit->slider, hit->rect);
    else if (hit->key == VB_PRESS_THUMBNAIL)
        add_rect(line, app, "thumbnail", hit->index, hit->rect);
    else if (hit->key == VB_PRESS_LET)
        add_rect(line, app, "let", hit->index, hit->rect);
}

void vb_trace_frame(const vb_app *app, bool settled)
{
    vb_text line = {0};
    if (!begin_line(&line, "frame"))
        return;
    vb_text_printf(&line, " settled=%d size=%dx%d", settled, app->canvas.surface.size[0],
                   app->canvas.surface.size[1]);
    if (vb_app_document(app))
        add_document(&line, app);
    vb_text_printf(&line, " help=%d asking=%d thumbnails=%zu/%zu typing=[%s]", app->help,
                   app->departure == VB_ASKING, app->sheet.done, arrlenu(app->sheet.thumbnails),
                   app->widgets.typing.slider ? app->widgets.typing.text : "");
    for (size_t i = 0; i < arrlenu(app->widgets.hits); i++)
        add_hit_area(&line, app, &app->widgets.hits[i]);
    if (app->probe.length > 0)
        vb_text_printf(&line, " probe=[%s]", app->probe.data);
    const char *problem = vb_app_problem(app);
    vb_text_printf(&line, " problem=[%.*s]", (int)strcspn(problem, "\n"), problem);
    end_line(app, &line);
}
