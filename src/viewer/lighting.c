// Light is swept through the medium in one pass that starts at the sun's corner, so that each
// texel's neighbours towards the sun are done before it. The sky's light spreads as it sinks.
#include "viewer/medium.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>

enum { AMOUNT, SUN, SKY, TEXEL_BYTES = 4 };

// These two are as in scatter.frag.
static const float RAMP = 0.2F;
static const float DEEPEST = 48;

typedef struct {
    float sun_depth;
    float sky;
} light;

typedef struct {
    const vb_medium *medium;
    float depth[256]; // optical depth of one texel, by its amount
    float half_path;  // of a sun ray through one texel, in texels
    // The ray to the sun passes between four texels. Each is in this layer or the one above.
    struct {
        bool above;
        ptrdiff_t offset;
        float weight;
    } taps[4];
    ptrdiff_t pitch; // of a layer, which has a border of one texel where the sky is open
} sweep;

static void aim_taps(sweep *self)
{
    const float *sun = self->medium->settings.sun;
    unsigned main = fabsf(sun[0]) > sun[1] ? 0 : 1;
    main = fabsf(sun[2]) > fabsf(sun[main]) ? 2 : main;
    self->half_path = 0.5F / fabsf(sun[main]);
    for (unsigned tap = 0; tap < 4; tap++) {
        ptrdiff_t step[3];
        step[main] = 1;
        self->taps[tap].weight = 1;
        for (unsigned side = 0; side < 2; side++) {
            unsigned axis = (main + 1 + side) % 3;
            float slope = fabsf(sun[axis] / sun[main]);
            step[axis] = tap >> side & 1;
            self->taps[tap].weight *= step[axis] ? slope : 1 - slope;
        }
        self->taps[tap].above = step[1];
        self->taps[tap].offset =
            (sun[0] < 0 ? -step[0] : step[0]) + (sun[2] < 0 ? -step[2] : step[2]) * self->pitch;
    }
}

static uint8_t to_byte(float share)
{
    return (uint8_t)(VB_MIN(share, 1) * 255.99F);
}

// `above` and `row` point at x = 0 in their layers.
static void light_row(const sweep *self, uint8_t *texels, const light *above, light *row)
{
    ptrdiff_t width = self->medium->size.axis[0];
    ptrdiff_t pitch = self->pitch;
    ptrdiff_t step = self->medium->settings.sun[0] < 0 ? 1 : -1;
    const light *taps[4];
    float weights[4];
    for (size_t i = 0; i < 4; i++) {
        taps[i] = (self->taps[i].above ? above : row) + self->taps[i].offset;
        weights[i] = self->taps[i].weight;
    }
    float half_path = self->half_path;
    for (ptrdiff_t x = step > 0 ? 0 : width - 1; x >= 0 && x < width; x += step) {
        uint8_t *texel = texels + x * TEXEL_BYTES;
        float own = self->depth[texel[AMOUNT]];
        float before = taps[0][x].sun_depth * weights[0] +
                       (taps[1][x].sun_depth * weights[1] + taps[2][x].sun_depth * weights[2] +
                        taps[3][x].sun_depth * weights[3]);
        float sky = 0.2F * (above[x].sky + above[x - 1].sky + above[x + 1].sky +
                            above[x - pitch].sky + above[x + pitch].sky);
        // The small terms keep denormals, which are slow, away.
        row[x] = (light){before + (2 * half_path * own + 1e-9F), sky / (1 + 0.25F * own) + 1e-6F};
        texel[SUN] = to_byte(sqrtf((before + half_path * own) * (1 / DEEPEST)));
        texel[SKY] = to_byte(sky);
    }
}

static void tabulate_depths(sweep *self)
{
    const vb_medium_settings *settings = &self->medium->settings;
    const uint32_t *size = self->medium->size.axis;
    float longest = (float)VB_MAX(size[0], VB_MAX(size[1], size[2]));
    for (size_t i = 0; i < VB_COUNT(self->depth); i++) {
        float stored = (float)i / 255;
        float fill =
            settings->look == VB_VIEW_LOOK_SMOKE ? stored * stored : (stored - 0.5F) / RAMP;
        self->depth[i] = fminf(fmaxf(fill, 0), 1) * settings->density / longest;
    }
}

bool vb_medium_light(const vb_medium *medium, vb_error *error)
{
    const uint32_t *size = medium->size.axis;
    size_t pitch = size[0] + 2;
    size_t area = pitch * (size[2] + 2);
    light *layers = vb_allocate(2 * area, sizeof *layers, error);
    if (!layers)
        return false;
    for (size_t i = 0; i < 2 * area; i++)
        layers[i].sky = 1;
    sweep self = {.medium = medium, .pitch = (ptrdiff_t)pitch};
    tabulate_depths(&self);
    aim_taps(&self);
    for (size_t y = size[1]; y-- > 0;) {
        for (size_t i = 0; i < size[2]; i++) {
            size_t z = medium->settings.sun[2] < 0 ? i : size[2] - 1 - i;
            size_t start = (z + 1) * pitch + 1;
            light_row(&self, (uint8_t *)medium->texels + (y + z * size[1]) * size[0] * TEXEL_BYTES,
                      layers + y % 2 * area + start, layers + (y + 1) % 2 * area + start);
        }
    }
    free(layers);
    return true;
}
