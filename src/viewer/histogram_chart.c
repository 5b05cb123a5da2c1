#include "viewer/app.h"

#include "viewer/theme.h"

#include <math.h>
#include <stdio.h>

enum { BARS = 64, HEIGHT = 72 };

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

static double covered(const vb_grid_histogram *histogram, const vb_resolved_view *resolved)
{
    double share =
        vb_distribution_share(&histogram->channel[resolved->channel], resolved->medium.threshold);
    return 100 * (resolved->inverted ? 1 - share : share);
}

static void draw_plot(vb_column *column, const vb_grid_histogram *histogram,
                      const vb_view_state *state, const vb_resolved_view *resolved, float threshold)
{
    static const vb_colour tints[] = {0xF0605880, 0x58D07880, 0x5890F880};
    vb_canvas *canvas = column->canvas;
    vb_rect plot = vb_rect_take_top(&column->rest, HEIGHT);
    vb_canvas_rect(canvas, plot, 0, VB_WELL);
    bool rgb = state->channel == VB_CHANNEL_RGB && !state->volume_mode;
    for (unsigned c = 0; c < histogram->channels; c++) {
        if (rgb ? c < 3 : c == resolved->channel)
            draw_bars(canvas, plot, &histogram->channel[c], resolved->range,
                      rgb ? tints[c] : 0x8892A4FF);
    }
    if (state->overlay || state->volume_mode) {
        vb_rect right = plot;
        vb_rect left = vb_rect_take_left(&right, fminf(fmaxf(threshold, 0), 1) * plot.width);
        vb_canvas_rect(canvas, resolved->inverted ? left : right, 0, VB_AMBER & 0xFFFFFF30);
        vb_canvas_rect(canvas, (vb_rect){right.x - 0.5F, plot.y, 1, plot.height}, 0, VB_AMBER);
    }
    const vb_distribution *distribution = &histogram->channel[resolved->channel];
    vb_rect scale = vb_rect_take_top(&column->rest, 22);
    vb_canvas_text(canvas, scale, (vb_style){VB_FACE_TEXT, VB_FAINT, VB_ALIGN_LEFT}, "%.3g",
                   resolved->range.low);
    vb_canvas_text(canvas, scale, (vb_style){VB_FACE_TEXT, VB_FAINT, VB_ALIGN_RIGHT}, "%.3g",
                   resolved->range.high);
    vb_canvas_text(canvas, scale, (vb_style){VB_FACE_TEXT, VB_FAINT, VB_ALIGN_CENTRE},
                   "%c: %.3g to %.3g", "RGBA"[resolved->channel], distribution -> min,
                   distribution -> max);
}

static void draw_cover(vb_column *column, const vb_view_data *data, const vb_view_state *state,
                       const vb_resolved_view *resolved)
{
    const vb_grid_histogram *histogram = vb_view_data_histogram(data);
    vb_text text = {0};
    vb_text_printf(&text, "Covers");
    if (histogram == &data->whole.histogram)
        vb_text_printf(&text, " %.1f%% of all%s", covered(histogram, resolved),
                       state->volume_mode ? "" : ",");
    if (!state->volume_mode)
        vb_text_printf(&text, " %.1f%% of the slice", covered(&data->slice.histogram, resolved));
    vb_canvas_text(column->canvas, vb_rect_take_top(&column->rest, 18),
                   (vb_style){VB_FACE_TEXT, VB_FAINT, VB_ALIGN_LEFT}, "%s", text.data);
    vb_rect_take_top(&column->rest, 8);
    vb_text_free(&text);
}

void vb_histogram_chart_draw(vb_column *column, const vb_view_data *data,
                             const vb_view_state *state, const vb_resolved_view *resolved)
{
    const vb_grid_histogram *histogram = vb_view_data_histogram(data);
    if (histogram->channels == 0)
        return;
    char scope[48] = "this slice";
    if (histogram == &data->whole.histogram && !data->whole_current)
        snprintf(scope, sizeof scope, "updating");
    else if (histogram == &data->whole.histogram && data->whole.grid.step > 1)
        snprintf(scope, sizeof scope, "1 voxel in %u³", data->whole.grid.step);
    else if (histogram == &data->whole.histogram)
        snprintf(scope, sizeof scope, "all voxels");
    vb_column_heading(column, "HISTOGRAM", scope);

    float threshold = resolved->medium.threshold;
    float fraction =
        (threshold - resolved->range.low) / (resolved->range.high - resolved->range.low);
    draw_plot(column, histogram, state, resolved, fraction);
    vb_slider slider = {.id = VB_SLIDER_THRESHOLD, .label = "Threshold", .fraction = fraction};
    snprintf(slider.value, sizeof slider.value, state->has_threshold ? "%.4g" : "auto %.3g",
             threshold);
    vb_column_slider(column, &slider);
    draw_cover(column, data, state, resolved);

    const vb_button buttons[] = {
        {"Invert", 'v', resolved->inverted},
        {"Stretch", 'e', state->stretch},
        {"Overlay", 'o', state->overlay},
    };
    vb_column_buttons(column, buttons, state->volume_mode ? 2 : 3);
}
