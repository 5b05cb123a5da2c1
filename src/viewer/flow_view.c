#include "viewer/flow_view.h"

#include <math.h>
#include <stb_ds.h>
#include <stdlib.h>

typedef struct {
    float ends[2][2];
    float depth; // ahead of the eye
    const vb_flow_segment *segment;
} stroke;

static int farthest_first(const void *a, const void *b)
{
    float difference = ((const stroke *)b)->depth - ((const stroke *)a)->depth;
    return (difference > 0) - (difference < 0);
}

// From blue for slow to warm white for fast. It fades into the backdrop as `light` falls.
static vb_colour colour_of(float speed, float light)
{
    static const float stops[][3] = {
        {52, 70, 200}, {36, 140, 235}, {60, 215, 200}, {250, 215, 90}, {255, 140, 70}};
    static const float backdrop[3] = {24, 28, 38};
    float position = fminf(speed * 4, 3.999F);
    size_t stop = (size_t)position;
    vb_colour colour = 0;
    for (size_t c = 0; c < 3; c++) {
        float pure =
            stops[stop][c] + (stops[stop + 1][c] - stops[stop][c]) * (position - (float)stop);
        colour = colour << 8 | (vb_colour)(backdrop[c] + (pure - backdrop[c]) * light);
    }
    return colour << 8 | 0xFF;
}

static stroke project(const vb_flow_segment *segment, vb_rect area, bool y_down,
                      const vb_camera *camera)
{
    stroke projected = {.depth = INFINITY, .segment = segment};
    for (size_t end = 0; end < 2; end++) {
        const float *place = segment->ends[end];
        float upright[3] = {place[0], y_down ? 1 - place[1] : place[1], place[2]};
        float point[2];
        projected.depth = fminf(projected.depth, vb_camera_project(camera, upright, point));
        projected.ends[end][0] = area.x + (1 + point[0]) / 2 * area.width;
        projected.ends[end][1] = area.y + (1 - point[1]) / 2 * area.height;
    }
    return projected;
}

void vb_flow_draw(vb_canvas *canvas, vb_rect area, const vb_medium *medium, const vb_camera *camera)
{
    stroke *strokes = NULL;
    for (size_t i = 0; i < arrlenu(medium->segments); i++) {
        stroke projected = project(&medium->segments[i], area, medium->settings.y_down, camera);
        if (projected.depth > 0.05F)
            arrput(strokes, projected);
    }
    if (!strokes)
        return;
    qsort(strokes, arrlenu(strokes), sizeof *strokes, farthest_first);
    float middle = vb_camera_project(camera, (float[]){0.5F, 0.5F, 0.5F}, (float[2]){0});
    float depth_fade = medium->size.axis[2] > 1 ? 0.75F : 0;
    float head_width = 0.014F * fminf(area.width, area.height);
    for (size_t i = 0; i < arrlenu(strokes); i++) {
        const stroke *each = &strokes[i];
        float along = each->segment->along;
        float nearness = 1 - depth_fade * (each->depth - middle + 0.45F);
        float light = fminf(fmaxf(nearness, 0.12F), 1) * (0.25F + 0.75F * sqrtf(along));
        vb_canvas_stroke(canvas, each->ends[0], each->ends[1],
                         head_width * (0.25F + 0.75F * along) / each->depth,
                         colour_of(each->segment->speed, light));
    }
    arrfree(strokes);
}
