#include "viewer/medium.h"

#include "base/memory.h"
#include "base/thread.h"

#include <math.h>
#include <stb_ds.h>
#include <stdlib.h>

enum {
    FINE_TEXELS = 256 * 256 * 256,

    MAX_EDGE = 2048, // what every device allows
    CHUNK = 256,
};

typedef struct {
    vb_medium *medium;
    const vb_voxel_grid *grid;
    uint32_t stride; // in the grid
} builder;

// Voxels that lie side by side along x, on their way to texels.
typedef struct {
    const vb_medium *medium;
    uint32_t at[3]; // the first texel
    size_t count;
    size_t channels;
    float values[CHUNK * 4];
    float margins[CHUNK]; // 0 at the threshold, and 1 where the matter is densest
} texel_run;

bool vb_medium_settings_equal(const vb_medium_settings *a, const vb_medium_settings *b)
{
    return a->look == b->look && a->frame == b->frame && a->channel == b->channel &&
           a->threshold == b->threshold && a->full == b->full && a->density == b->density &&
           a->colour == b->colour && a->sun[0] == b->sun[0] && a->sun[1] == b->sun[1] &&
           a->sun[2] == b->sun[2] && a->carved == b->carved && a->y_down == b->y_down &&
           a->draft == b->draft;
}

// NaN gives 0.
static float saturate(float value)
{
    return value > 0 ? VB_MIN(value, 1) : 0;
}

static uint8_t to_byte(float value)
{
    return (uint8_t)(saturate(value) * 255.99F);
}

static float centred(size_t index, uint32_t count)
{
    return (2 * (float)index + 1) / (float)count - 1;
}

// The cloud outline: domes on one flat base, in -1..1, all within scatter.frag's ball.
static const struct {
    float x;
    float z;
    float radius;
    float height;
} domes[] = {
    {0.12F, 0, 0.74F, 1.12F},   {-0.4F, -0.1F, 0.62F, 0.95F}, {0.46F, 0.05F, 0.58F, 0.6F},
    {-0.1F, 0.44F, 0.6F, 0.6F}, {0.1F, -0.42F, 0.6F, 0.7F},
};

// For a row, the part of the squared distance from each dome's centre that does not depend on x.
static void measure_row(float y, float z, float across[VB_COUNT(domes)])
{
    const float waist = -0.3F;
    const float underside = 0.28F;
    for (size_t i = 0; i < VB_COUNT(domes); i++) {
        float up = (y - waist) / (y > waist ? domes[i].height : underside);
        float deep = (z - domes[i].z) / domes[i].radius;
        across[i] = up * up + deep * deep;
    }
}

// How much is worn away at a place: nothing in a dome's core, and all outside every dome.
static float wear(float x, const float across[VB_COUNT(domes)])
{
    const float core = 0.55F;
    float nearest = INFINITY;
    for (size_t i = 0; i < VB_COUNT(domes); i++) {
        float along = (x - domes[i].x) * (1 / domes[i].radius);
        nearest = VB_MIN(nearest, along * along + across[i]);
    }
    float beyond = (sqrtf(nearest) - core) / (1 - core);
    return beyond > 0 ? beyond * (0.4F + 0.7F * beyond) : 0;
}

static void fill_cloud(texel_run *run, uint8_t *texels)
{
    const uint32_t *size = run->medium->size.axis;
    if (run->medium->settings.carved) {
        float across[VB_COUNT(domes)];
        measure_row(centred(run->at[1], size[1]), centred(run->at[2], size[2]), across);
        for (size_t i = 0; i < run->count; i++)
            run->margins[i] =
                VB_MIN(run->margins[i], 1) - wear(centred(run->at[0] + i, size[0]), across);
    }
    for (size_t i = 0; i < run->count; i++)
        texels[4 * i] = to_byte(0.5F + 0.5F * run->margins[i]);
}

// Square roots give thin smoke and dim colours more of the 8 bits.
static void fill_smoke(const texel_run *run, uint8_t *texels)
{
    for (size_t i = 0; i < run->count; i++)
        texels[4 * i] = to_byte(sqrtf(saturate(run->margins[i])));
}

// A component of voxel `i`, encoded with a gamma of about 2.
static float encoded_colour(const texel_run *run, size_t i, size_t component)
{
    const vb_medium_settings *settings = &run->medium->settings;
    float value = saturate(run->values[i * run->channels + component] / settings->white);
    return settings->srgb ? value : sqrtf(value);
}

// A lone channel glows like an ember: red, then yellow, then white.
static void fill_glow(const texel_run *run, uint8_t *texels)
{
    vb_colour_use use = run->medium->settings.colour;
    for (size_t i = 0; i < run->count; i++) {
        float amount = saturate(run->margins[i]);
        float ember[3] = {0.45F + 1.3F * amount, 0.1F + 0.85F * amount,
                          0.08F + 0.6F * amount * amount};
        float brightest = 0;
        for (size_t c = 0; c < 3; c++) {
            float colour = use == VB_COLOUR_NONE ? ember[c] : encoded_colour(run, i, c);
            brightest = VB_MAX(brightest, colour);
            texels[4 * i + c] = to_byte(colour);
        }
        texels[4 * i + 3] = to_byte(use == VB_COLOUR_ALONE ? brightest : sqrtf(amount));
    }
}

static void fill_solid(const texel_run *run, uint16_t *texels)
{
    static const float clay[3] = {0.86F, 0.78F, 0.69F};
    vb_colour_use use = run->medium->settings.colour;
    for (size_t i = 0; i < run->count; i++) {
        for (size_t c = 0; c < 3; c++)
            texels[4 * i + c] =
                (uint16_t)(65535 * (use == VB_COLOUR_NONE ? clay[c] : encoded_colour(run, i, c)));
        float margin = use == VB_COLOUR_ALONE ? 1 : run->margins[i];
        texels[4 * i + 3] = (uint16_t)(65535 * saturate(0.5F + 0.5F * margin));
    }
}

static void fill_texels(texel_run *run)
{
    const vb_medium *medium = run->medium;
    const vb_medium_settings *settings = &medium->settings;
    const uint32_t *size = medium->size.axis;
    float scale = 1 / (settings->full - settings->threshold);
    for (size_t i = 0; i < run->count; i++)
        run->margins[i] =
            (run->values[i * run->channels + settings->channel] - settings->threshold) * scale;
    size_t first = 4 * (run->at[0] + (run->at[1] + (size_t)run->at[2] * size[1]) * size[0]);
    if (settings->look == VB_VIEW_LOOK_SOLID)
        fill_solid(run, (uint16_t *)medium->texels + first);
    else if (settings->look == VB_VIEW_LOOK_GLOW)
        fill_glow(run, (uint8_t *)medium->texels + first);
    else if (settings->look == VB_VIEW_LOOK_SMOKE)
        fill_smoke(run, (uint8_t *)medium->texels + first);
    else
        fill_cloud(run, (uint8_t *)medium->texels + first);
}

static void fill_row(const builder *self, uint32_t y, uint32_t z)
{
    const uint32_t *size = self->medium->size.axis;
    const vb_format *format = self->grid->format;
    uint32_t stride = self->stride;
    uint32_t from_y = self->medium->settings.y_down ? size[1] - 1 - y : y;
    texel_run run; // not zeroed, as that would cost more than the row
    run.medium = self->medium;
    run.channels = format->channels;
    run.at[1] = y;
    run.at[2] = z;
    for (run.at[0] = 0; run.at[0] < size[0]; run.at[0] += CHUNK) {
        run.count = VB_MIN(CHUNK, size[0] - run.at[0]);
        size_t together = stride == 1 ? run.count : 1;
        for (size_t i = 0; i < run.count; i += together) {
            uint32_t from[3] = {(run.at[0] + (uint32_t)i) * stride, from_y * stride, z * stride};
            vb_format_decode(format, vb_voxel_grid_voxel(self->grid, from), together,
                             run.values + i * run.channels);
        }
        fill_texels(&run);
    }
}

static void fill_slice(void *argument, size_t z)
{
    const builder *self = argument;
    for (uint32_t y = 0; y < self->medium->size.axis[1]; y++)
        fill_row(self, y, (uint32_t)z);
}

static uint32_t longest(vb_size size)
{
    return VB_MAX(size.axis[0], VB_MAX(size.axis[1], size.axis[2]));
}

bool vb_medium_create(vb_medium *medium, const vb_voxel_grid *grid,
                      const vb_medium_settings *settings, vb_error *error)
{
    if (settings->look == VB_VIEW_LOOK_FLOW) {
        *medium = (vb_medium){.settings = *settings, .size = grid->size, .step = grid->step};
        vb_medium_trace_flow(medium, grid);
        return true;
    }
    builder self = {.medium = medium, .grid = grid};
    uint64_t limit = settings->draft ? VB_DRAFT_TEXELS : FINE_TEXELS;
    vb_size size;
    do
        size = vb_sampled_size(grid->size, ++self.stride);
    while (vb_size_voxels(size) > limit || longest(size) > MAX_EDGE);

    *medium = (vb_medium){.settings = *settings, .size = size, .step = grid->step * self.stride};
    medium->texels =
        vb_allocate(vb_size_voxels(size), settings->look == VB_VIEW_LOOK_SOLID ? 8 : 4, error);
    if (!medium->texels)
        return false;
    vb_parallel_for(size.axis[2], fill_slice, &self);
    bool scatters = settings->look == VB_VIEW_LOOK_CLOUD || settings->look == VB_VIEW_LOOK_SMOKE;
    if (!scatters || vb_medium_light(medium, error))
        return true;
    vb_medium_free(medium);
    return false;
}

void vb_medium_free(vb_medium *medium)
{
    free(medium->texels);
    arrfree(medium->segments);
    *medium = (vb_medium){0};
}
