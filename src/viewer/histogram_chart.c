#include "viewer/frame.h"

#include "viewer/theme.h"

#include <math.h>
#include <stdio.h>

enum { BARS = 64, HEIGHT = 56 };

// The end bars take what lies beyond the range.
static void measure_bars(const vb_distribution *distribution, vb_range range, double bars[BARS])
{
    double before = 1;
    for (int i = 0; i < BARS; i++) {
        float edge = range.low + (range.high - range.low) * (float)(i + 1) / BARS;
        double after = i == BARS - 1 ? 0 : vb_distribution_share(distribution, edge);
        bars[i] = before - after;
        before = after;
    }
}

// Clipped values pile up in the end bars, which may run off the top so that the rest stays legible.
static double full_height(const double bars[BARS])
{
    double most = fmax(bars[0], bars[BARS - 1]) / 20;
    for (int i = 1; i < BARS - 1; i++)
        most = fmax(most, bars[i]);
    return most;
}

static void draw_bars(vb_canvas *canvas, vb_rect plot, const vb_distribution *distribution,
                      vb_range range, vb_colour colour)
{
    double bars[BARS];
    measure_bars(distribution, range, bars);
    double most = full_height(bars);
    float width = plot.width / BARS;
    for (int i = 0; i < BARS; i++) {
        if (bars[i] <= 0)
            continue;
        float height = fmaxf((float)fmin(bars[i] / most, 1) * (plot.height - 6), 1);
        vb_rect bar = {plot.x + (float)i * width, plot.y + plot.height - height, width, height};
        vb_canvas_rect(canvas, bar, 0, colour);
    }
}

static double covered(const vb_value_histogram *histogram, const vb_resolved_view *resolved)
{
    double share =
        vb_distribution_share(&histogram->channel[resolved->channel], resolved->medium.threshold);
    return 100 * (resolved->inverted ? 1 - share : share);
}

static void draw_plot(vb_column *column, const vb_value_histogram *histogram,
                      const vb_view_state *state, const vb_resolved_view *resolved)
{
    static const vb_colour tints[] = {0xF0605880, 0x58D07880, 0x5890F880};
    vb_canvas *canvas = column->widgets->canvas;
    vb_range range = resolved->range;
    vb_rect plot = vb_rect_take_top(&column->rest, HEIGHT);
    vb_canvas_rect(canvas, plot, 0, VB_WELL);
    bool flow = state->volume_mode && resolved->medium.look == VB_VIEW_LOOK_FLOW;
    bool rgb = flow || (state->channel == VB_CHANNEL_RGB && !state->volume_mode);
    for (unsigned c = 0; c < histogram->channels; c++) {
        if (rgb ? c < 3 : c == resolved->channel)
            draw_bars(canvas, plot, &histogram->channel[c], range, rgb ? tints[c] : 0x8892A4FF);
    }
    if (state->volume_mode ? !flow : state->overlay) {
        float threshold = (resolved->medium.threshold - range.low) / (range.high - range.low);
        vb_rect right = plot;
        vb_rect left = vb_rect_take_left(&right, fminf(fmaxf(threshold, 0), 1) * plot.width);
        vb_canvas_rect(canvas, resolved->inverted ? left : right, 0, VB_TEXT & 0xFFFFFF14);
        vb_canvas_rect(canvas, (vb_rect){right.x - 0.5F, plot.y, 1, plot.height}, 0, VB_TEXT);
    }
    const vb_distribution *values = &histogram->channel[resolved->channel];
    const char *letters = "RGBA";
    vb_rect scale = vb_rect_take_top(&column->rest, 20);
    vb_canvas_text(canvas, scale, (vb_style){VB_FACE_TEXT, VB_FAINT, VB_ALIGN_LEFT}, "%.3g",
                   range.low);
    vb_canvas_text(canvas, scale, (vb_style){VB_FACE_TEXT, VB_FAINT, VB_ALIGN_RIGHT}, "%.3g",
                   range.high);
    vb_canvas_text(canvas, scale, (vb_style){VB_FACE_TEXT, VB_FAINT, VB_ALIGN_CENTRE},
                   "%c: %.3g to %.3g", letters[resolved->channel], values->min, values->max);
}

static void draw_cover(vb_column *column, const vb_view_data *data, const vb_view_state *state,
                       const vb_resolved_view *resolved)
{
    const vb_value_histogram *histogram = vb_view_data_histogram(data);
    vb_text text = {0};
    vb_text_printf(&text, "Covers");
    if (histogram == &data->whole.histogram)
        vb_text_printf(&text, " %.1f%% of all%s", covered(histogram, resolved),
                       state->volume_mode ? "" : ",");
    if (!state->volume_mode)
        vb_text_printf(&text, " %.1f%% of the slice", covered(&data->slice.histogram, resolved));
    vb_column_note(column, text.data, "");
    vb_text_free(&text);
}

static void draw_histogram(vb_column *column, const char *title, const vb_view_data *data,
                           const vb_view_state *state, const vb_resolved_view *resolved)
{
    const vb_value_histogram *histogram = vb_view_data_histogram(data);
    if (histogram->channels == 0)
        return;
    char scope[48] = "all voxels";
    if (histogram != &data->whole.histogram)
        snprintf(scope, sizeof scope, "this slice");
    else if (!data->whole_current)
        snprintf(scope, sizeof scope, "updating");
    else if (data->whole.grid.step > 1)
        snprintf(scope, sizeof scope, "1 voxel in %u³", data->whole.grid.step);
    else if (data->document->frame_count > 1)
        snprintf(scope, sizeof scope, "frame %u", data->whole_frame);
    vb_column_note(column, title, scope);
    draw_plot(column, histogram, state, resolved);
    if (state->volume_mode ? resolved->medium.look != VB_VIEW_LOOK_FLOW : state->overlay)
        draw_cover(column, data, state, resolved);
}

void vb_histogram_chart_draw(vb_column *column, const vb_app *app, const vb_resolved_view *resolved)
{
    const vb_view_data *data = &app->main.scheduler.data;
    const vb_view_data *other = &app->compared.scheduler.data;
    if (!other->document) {
        draw_histogram(column, "Histogram", data, &app->state, resolved);
        return;
    }
    // Both span the same range, so that their bars compare.
    vb_view_state other_state = vb_app_compared_state(app);
    vb_resolved_view own = *resolved;
    vb_resolved_view theirs = vb_view_resolve(other, &other_state);
    own.range = theirs.range = (vb_range){fminf(own.range.low, theirs.range.low),
                                          fmaxf(own.range.high, theirs.range.high)};
    draw_histogram(column, vb_document_name(data->document), data, &app->state, &own);
    draw_histogram(column, vb_document_name(other->document), other, &other_state, &theirs);
}
