#include "viewer/trace.h"

#include "base/thread.h"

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
    app->scheduler.request.print(line->data);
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

void vb_trace_frame(const vb_app *app, bool settled)
{
    vb_text line = {0};
    if (!begin_line(&line, "frame"))
        return;
    const vb_scheduler *scheduler = &app->scheduler;
    const vb_view_data *data = &scheduler->data;
    vb_text_printf(&line, " settled=%d size=%dx%d mode=%s channel=%s version=%u", settled,
                   app->canvas.surface.size[0], app->canvas.surface.size[1],
                   app->state.volume_mode ? "volume" : "slice",
                   vb_channel_names[app->state.channel], scheduler->version);
    if (data->slice.grid.voxels)
        vb_text_printf(&line, " slice=%c%u level=%u", "xyz"[data->axis],
                       data -> slice.grid.box.origin[data->axis], scheduler->slice_key.level);
    vb_text_printf(&line, " yaw=%.3f help=%d", app->state.yaw, app->state.help);
    for (size_t i = 0; i < app->slice_view.pane_count; i++)
        add_rect(&line, app, "image", i, app->slice_view.panes[i].image);
    for (size_t i = 0; i < arrlenu(app->hits); i++) {
        const vb_hit_area *hit = &app->hits[i];
        if (hit->slider >= VB_SLIDER_PARAMETER)
            add_rect(&line, app, "parameter", hit->slider - VB_SLIDER_PARAMETER, hit->rect);
        else if (hit->slider)
            add_rect(&line, app, "slider", hit->slider, hit->rect);
    }
    if (app->probe.length > 0)
        vb_text_printf(&line, " probe=[%s]", app->probe.data);
    const char *problem = scheduler->problem.message;
    vb_text_printf(&line, " problem=[%.*s]", (int)strcspn(problem, "\n"), problem);
    end_line(app, &line);
}
