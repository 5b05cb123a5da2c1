// Inputs, fetch, sample, gradient and blur, with both kinds of edge, against plain loops.
#include "support/baking.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

typedef struct {
    voxels *input; // only red is read
    vb_size size;  // of the volume
    bool clamps;
    voxels *shrunk; // the input, no longer than the volume on any axis; NULL if it already is
} scene;

static double read_input(const scene *self, voxel_index voxel)
{
    vb_size size = self->input->source.volume.size;
    for (unsigned axis = 0; axis < 3; axis++) {
        if (self->clamps)
            voxel.axis[axis] = VB_MAX(0, VB_MIN(voxel.axis[axis], (int)size.axis[axis] - 1));
        voxel = index_moved(size, voxel, axis, 0);
    }
    return value_at(self->input, voxel, 0);
}

static double sample_input(const scene *self, const double position[3])
{
    double sum = 0;
    for (int corner = 0; corner < 8; corner++) {
        voxel_index voxel;
        double weight = 1;
        for (unsigned axis = 0; axis < 3; axis++) {
            double place = position[axis] * self->input->source.volume.size.axis[axis] - 0.5;
            voxel.axis[axis] = (int)floor(place) + (corner >> axis & 1);
            weight *= 1 - fabs(place - voxel.axis[axis]);
        }
        sum += weight * read_input(self, voxel);
    }
    return sum;
}

// The input at a voxel of a grid that is no finer than its own: the mean of what that covers.
static double mean_of_input(const scene *self, vb_size grid, voxel_index voxel)
{
    vb_size size = self->input->source.volume.size;
    double sum = 0;
    for (size_t i = 0; i < voxel_count(self->input); i++) {
        double weight = 1;
        for (unsigned axis = 0; axis < 3; axis++)
            weight *= overlap(index_at(size, i).axis[axis], size.axis[axis], voxel.axis[axis],
                              grid.axis[axis]);
        sum += weight * floats_of(self->input)[i];
    }
    return sum;
}

static void shrink(scene *self)
{
    vb_size size = self->input->source.volume.size;
    vb_size grid = size;
    for (unsigned axis = 0; axis < 3; axis++)
        grid.axis[axis] = VB_MIN(size.axis[axis], self->size.axis[axis]);
    self->shrunk = vb_size_equal(grid, size) ? NULL : voxels_create(grid, "r32f", false);
    for (size_t i = 0; self->shrunk && i < vb_size_voxels(grid); i++)
        floats_of(self->shrunk)[i] = (float)mean_of_input(self, grid, index_at(grid, i));
}

static void free_scene(const scene *self)
{
    voxels_free(self->input);
    if (self->shrunk)
        voxels_free(self->shrunk);
}

// Steps are the volume's voxels, whatever the input's size.
static double fetch_input(const scene *self, voxel_index voxel, int dx, int dy, int dz)
{
    const int steps[] = {dx, dy, dz};
    double position[3];
    for (unsigned axis = 0; axis < 3; axis++)
        position[axis] = (voxel.axis[axis] + steps[axis] + 0.5) / self->size.axis[axis];
    const scene shrunk = {.input = self->shrunk ? self->shrunk : self->input,
                          .clamps = self->clamps};
    return sample_input(&shrunk, position);
}

// In a pass, the source is a copy of the input.
static void check_scene(const scene *self, bool in_pass, const char *channels,
                        expectation *expected)
{
    const uint32_t *size = self->size.axis;
    const char *edge = self->clamps ? "clamp" : "wrap";
    vb_text preset = {0};
    vb_text_printf(&preset, "size: %ux%ux%u\ninputs: {a: a.nrrd}\n", size[0], size[1], size[2]);
    if (in_pass)
        vb_text_printf(&preset,
                       "let: {s: prev}\nchannels: {r: a.r}\n"
                       "passes: [{edge: %s, channels: {rgba: '%s'}}]",
                       edge, channels);
    else
        vb_text_printf(&preset, "let: {s: a}\nedge: %s\nchannels: {rgba: '%s'}", edge, channels);
    voxels *baked = must_bake(preset.data, (bake_options){.inputs = {self->input}});
    assert_voxels_near(baked, expected, self, 1e-5, preset.data);
    voxels_free(baked);
    vb_text_free(&preset);
}

static void check_edges(vb_size input, vb_size size, bool in_pass, const char *channels,
                        expectation *expected)
{
    scene self = {voxels_uniform(input, "r32f"), size, false, NULL};
    shrink(&self);
    check_scene(&self, in_pass, channels, expected);
    self.clamps = true;
    check_scene(&self, in_pass, channels, expected);
    free_scene(&self);
}

static double neighbours(const void *self, voxel_index voxel, unsigned channel)
{
    const int *at = voxel.axis;
    const vb_size size = ((const scene *)self)->size;
    double gradient = 0;
    switch (channel) {
    case 0:
        return fetch_input(self, voxel, 0, 0, 0) + 2 * fetch_input(self, voxel, -1, 2, 1) -
               fetch_input(self, voxel, 31, -16, -5);
    case 1:
        return fetch_input(self, voxel, 3 * at[1] - 20, -at[0], 2);
    case 2:
        for (int axis = 0; axis < 3; axis++)
            gradient +=
                (axis + 1) * (fetch_input(self, voxel, axis == 0, axis == 1, axis == 2) -
                              fetch_input(self, voxel, -(axis == 0), -(axis == 1), -(axis == 2)));
        return gradient / 2;
    default:
        return sample_input(self, (const double[]){3 * (at[1] + 0.5) / size.axis[1] - 1,
                                                   3 * (at[2] + 0.5) / size.axis[2] - 1,
                                                   3 * (at[0] + 0.5) / size.axis[0] - 1});
    }
}

static const char neighbour_channels[] =
    "vec4(s.r + 2 * fetch(s, -1, 2, 1).r - fetch(s, 31, -16, -5).r,"
    " fetch(s, 3 * voxel.y - 20.4, 0.4 - voxel.x, 1.6).r,"
    " dot(gradient(s.r), vec3(1, 2, 3)), sample(s, 3 * p.yzx - 1).r)";

static void reading_an_input(void **state)
{
    (void)state;
    const vb_size size = {{13, 9, 5}};
    check_edges(size, size, false, neighbour_channels, neighbours);
}

static void reading_the_last_pass(void **state)
{
    (void)state;
    const vb_size sizes[] = {{{11, 17, 3}}, {{2, 1, 1}}};
    for (size_t i = 0; i < VB_COUNT(sizes); i++)
        check_edges(sizes[i], sizes[i], true, neighbour_channels, neighbours);
}

static void reading_an_input_of_another_size(void **state)
{
    (void)state;
    check_edges((vb_size){{5, 12, 3}}, (vb_size){{13, 9, 5}}, false, neighbour_channels,
                neighbours);
    check_edges((vb_size){{7, 4, 1}}, (vb_size){{7, 4, 3}}, false, neighbour_channels, neighbours);
}

// The curve is cut at four sigma. Frees `from`.
static voxels *blurred_along(voxels *from, bool clamps, unsigned axis, double sigma)
{
    const scene source = {.input = from, .clamps = clamps};
    vb_size size = from->source.volume.size;
    voxels *to = voxels_create(size, "r32f", false);
    int radius = (int)ceil(4 * sigma);
    for (size_t i = 0; i < voxel_count(from); i++) {
        double sum = 0;
        double weights = 0;
        for (int step = -radius; step <= radius; step++) {
            voxel_index tap = index_at(size, i);
            tap.axis[axis] += step;
            double weight = exp(-step * step / (2 * sigma * sigma));
            sum += weight * read_input(&source, tap);
            weights += weight;
        }
        floats_of(to)[i] = (float)(sum / weights);
    }
    voxels_free(from);
    return to;
}

static scene blurred(const scene *sharp, double sigma)
{
    scene soft = *sharp;
    soft.input = voxels_from(&sharp->input->source);
    for (unsigned axis = 0; axis < 3; axis++)
        soft.input = blurred_along(soft.input, sharp->clamps, axis, sigma);
    shrink(&soft);
    return soft;
}

typedef struct {
    scene sharp;
    scene narrow;
    scene twice;
    scene wide;
} blurs;

static double blur_channels(const void *context, voxel_index voxel, unsigned channel)
{
    const blurs *self = context;
    const scene *sources[] = {&self->sharp, &self->narrow, &self->twice, &self->wide};
    return fetch_input(sources[channel], voxel, channel == 2, 0, 0);
}

static void check_blurs(vb_size input, vb_size size, bool in_pass, bool clamps)
{
    blurs all = {.sharp = {voxels_uniform(input, "r32f"), size, clamps, NULL}};
    shrink(&all.sharp);
    all.narrow = blurred(&all.sharp, 0.6);
    all.twice = blurred(&all.narrow, 1.5);
    all.wide = blurred(&all.sharp, 7);
    check_scene(&all.sharp, in_pass,
                "vec4(blur(s, sigma=0).r, blur(s, sigma=0.6).r,"
                " fetch(blur(blur(s, sigma=0.6), sigma=1.5), 1, 0, 0).r, blur(s.r, sigma=7))",
                blur_channels);
    free_scene(&all.sharp);
    free_scene(&all.narrow);
    free_scene(&all.twice);
    free_scene(&all.wide);
}

static void gaussian_blurs(void **state)
{
    (void)state;
    const vb_size solid = {{19, 13, 6}};
    const vb_size flat = {{23, 35, 1}};
    const vb_size column = {{1, 1, 9}};
    check_blurs(solid, solid, false, false);
    check_blurs(solid, solid, true, true);
    check_blurs(flat, flat, true, false);
    check_blurs(column, column, false, true);
    check_blurs((vb_size){{8, 1, 5}}, solid, false, false);
    check_blurs(solid, (vb_size){{4, 15, 5}}, false, false);
}

static void a_larger_input_is_averaged_but_sampled_as_it_is(void **state)
{
    (void)state;
    check_edges((vb_size){{23, 16, 7}}, (vb_size){{5, 4, 6}}, false, neighbour_channels,
                neighbours);
    check_edges((vb_size){{3, 4, 9}}, (vb_size){{7, 4, 1}}, false, neighbour_channels, neighbours);
}

static double unmoved(const void *self, voxel_index voxel, unsigned channel)
{
    (void)channel;
    return fetch_input(self, voxel, 0, 0, 0);
}

static void the_longest_input_shrinks_to_its_mean(void **state)
{
    (void)state;
    scene self = {voxels_uniform((vb_size){{16384, 3, 1}}, "r32f"), {{1, 2, 1}}, false, NULL};
    const char *preset = "size: 1x2\ninputs: {a: a.nrrd}\nchannels: {r: 0}\npasses: [{repeat: 2, "
                         "channels: {r: prev.r + a.r / 2}}]";
    static const float flat[] = {0, 0.3F, -FLT_MAX};
    for (size_t round = 0; round < VB_COUNT(flat); round++) {
        for (size_t i = 0; round > 0 && i < voxel_count(self.input); i++)
            floats_of(self.input)[i] = flat[round];
        shrink(&self);
        voxels *baked = must_bake(preset, (bake_options){.inputs = {self.input}});
        assert_voxels_near(baked, unmoved, &self, round ? 0 : 2e-7, preset);
        voxels_free(baked);
        voxels_free(self.shrunk);
    }
    voxels_free(self.input);
}

static double grey(const void *input, voxel_index voxel, unsigned channel)
{
    return value_at(input, voxel,
                    channel < 3                                                    ? 0
                    : ((const voxels *)input)->source.volume.format->channels == 2 ? 1
                                                                                   : 3);
}

static void a_grey_input_is_grey(void **state)
{
    (void)state;
    static const char *const formats[] = {"r32f", "rg32f"};
    for (size_t i = 0; i < VB_COUNT(formats); i++) {
        voxels *input = voxels_uniform((vb_size){{5, 3, 1}}, formats[i]);
        input->source.volume.grey = true;
        voxels *baked =
            must_bake("inputs: {a: a.png}\nchannels: {rgba: a}", (bake_options){.inputs = {input}});
        assert_voxels_near(baked, grey, input, 0, formats[i]);
        voxels_free(baked);
        voxels_free(input);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reading_an_input),
        cmocka_unit_test(reading_the_last_pass),
        cmocka_unit_test(reading_an_input_of_another_size),
        cmocka_unit_test(gaussian_blurs),
        cmocka_unit_test(a_larger_input_is_averaged_but_sampled_as_it_is),
        cmocka_unit_test(the_longest_input_shrinks_to_its_mean),
        cmocka_unit_test(a_grey_input_is_grey),
    };
    return cmocka_run_group_tests(tests, NULL, close_test_device);
}
