#include "expr/octaves.h"

#include "base/memory.h"
#include "expr/maths.h"

#include <float.h>
#include <math.h>
#include <string.h>

enum { MOST_EVOLVE = 100 };

// A number argument or its default.
typedef struct {
    double value;
    vb_node_id setting; // from vb_build_setting_id
} number;

// One call, as far as it has been read.
typedef struct {
    const vb_invocation *call;
    vb_builder *builder;
    vb_value *cells; // NULL if not given, as are the next two
    vb_value *weights;
    vb_value *at;
    uint32_t count;
    number lacunarity;
    number gain;
    number seed;
    number knob;
    number evolve;
    uint32_t first_cells; // the most along any axis in the first octave
    bool planar;
    double shares[VB_MAX_LAYERS]; // the weights, scaled to sum to 1
    uint32_t shares_identity;
} octaves;

static bool is_list(const vb_value *value)
{
    return value && value->kind == VB_VALUE_LIST;
}

static vb_value list_item(const octaves *self, const vb_value *list, uint32_t index)
{
    return self->call->items[list->parts[0] + index];
}

static vb_text_location place_of(const octaves *self, const vb_value *argument)
{
    return argument ? argument->place : self->call->place;
}

static bool read_number(const octaves *self, const char *name, double least, double most,
                        number *result)
{
    vb_value *given = vb_named_argument(self->call, name);
    if (given && !vb_value_in_range(self->builder, given, name, least, most, &result->value))
        return false;
    result->setting = given ? vb_build_setting_id(self->builder, given->parts[0])
                            : vb_build_constant(self->builder, result->value);
    return true;
}

static bool read_numbers(octaves *self)
{
    vb_value *seed = vb_named_argument(self->call, "seed");
    uint32_t whole = 0;
    if (seed && !vb_value_whole(self->builder, seed, "seed", 0, UINT32_MAX, &whole))
        return false;
    if (!read_number(self, "seed", 0, UINT32_MAX, &self->seed) ||
        !read_number(self, self->call->noise->knob, 0, 1, &self->knob) ||
        !read_number(self, "gain", -DBL_MAX, DBL_MAX, &self->gain) ||
        !read_number(self, "lacunarity", -DBL_MAX, DBL_MAX, &self->lacunarity))
        return false;
    return self->lacunarity.value > 0 ||
           vb_scope_fail(self->builder->scope,
                         place_of(self, vb_named_argument(self->call, "lacunarity")),
                         "lacunarity must be above 0, not %g", self->lacunarity.value);
}

static bool read_evolve(octaves *self)
{
    if (!read_number(self, "evolve", 0, MOST_EVOLVE, &self->evolve))
        return false;
    if (self->builder->scope->frames < 2)
        self->evolve = (number){.setting = vb_build_constant(self->builder, 0)};
    return true;
}

static bool read_dims(octaves *self)
{
    vb_value *given = vb_named_argument(self->call, "dims");
    bool is_flat = self->builder->scope->size[2] == 1;
    uint32_t dims = is_flat && self->call->noise->walk == VB_WALK_POINTS ? 2 : 3;
    if (given && !vb_value_whole(self->builder, given, "dims", 2, 3, &dims))
        return false;
    self->planar = dims == 2;
    return true;
}

// `octaves`, a list of cells and a list of weights each give the count, and must agree.
static bool read_count(octaves *self)
{
    vb_scope *scope = self->builder->scope;
    vb_value *given = vb_named_argument(self->call, "octaves");
    if (given && !vb_value_whole(self->builder, given, "octaves", 1, VB_MAX_LAYERS, &self->count))
        return false;
    if (self->weights && !is_list(self->weights))
        return vb_scope_fail(scope, self->weights->place,
                             "weights must be a list, as in weights=[5, 2, 1]");
    const vb_value *lists[] = {self->cells, self->weights};
    for (size_t i = 0; i < VB_COUNT(lists); i++) {
        if (!is_list(lists[i]))
            continue;
        if (lists[i]->width > VB_MAX_LAYERS)
            return vb_scope_fail(scope, lists[i]->place, "too many octave layers: the limit is %d",
                                 VB_MAX_LAYERS);
        if (self->count && self->count != lists[i]->width)
            return vb_scope_fail(scope, lists[i]->place,
                                 "%s needs one item for each octave: %u, not %u", lists[i]->keyword,
                                 self->count, lists[i]->width);
        self->count = lists[i]->width;
    }
    self->count = VB_MAX(self->count, 1);
    return true;
}

static bool refuse_beside_list(const octaves *self, const char *name, const vb_value *list)
{
    const vb_value *given = vb_named_argument(self->call, name);
    return !given || !is_list(list) ||
           vb_scope_fail(self->builder->scope, given->place,
                         "%s would have no effect beside a list of %s; remove one of them", name,
                         list->keyword);
}

static bool read_shares(octaves *self)
{
    uint32_t words[1 + VB_MAX_LAYERS] = {VB_ID_GAIN, self->gain.setting, self->count};
    double sum = 0;
    double weight = 1;
    for (uint32_t i = 0; i < self->count; i++) {
        if (self->weights) {
            vb_value item = list_item(self, self->weights, i);
            if (!vb_value_in_range(self->builder, &item, "a weight", -DBL_MAX, DBL_MAX, &weight))
                return false;
            words[0] = VB_ID_WEIGHTS;
            words[1 + i] = vb_build_setting_id(self->builder, item.parts[0]);
        }
        self->shares[i] = weight;
        sum += weight;
        weight *= self->gain.value;
    }
    self->shares_identity =
        vb_build_identity(self->builder, words, self->weights ? 1 + self->count : 3);

    for (uint32_t i = 0; i < self->count; i++) {
        double share = self->shares[i] / sum;
        if (!isfinite(sum) || !(fabs(share) <= FLT_MAX))
            return vb_scope_fail(self->builder->scope,
                                 place_of(self, self->weights
                                                    ? self->weights
                                                    : vb_named_argument(self->call, "gain")),
                                 "the octaves' weights add up to %g, so they have no mean", sum);
        // Tiny weights would make denormals, which devices treat differently.
        self->shares[i] = fabs(share) < 0x1p-60 ? 0 : share;
    }
    return true;
}

// Reads one float or vec3 of cells. Returns its width, or 0 after an error.
static unsigned read_cells(const octaves *self, vb_value given, double cells[3])
{
    vb_scope *scope = self->builder->scope;
    if (!vb_value_to_numbers(self->builder, &given))
        return 0;
    if (given.width != 1 && given.width != 3)
        return vb_scope_fail(scope, given.place,
                             "cells must be a float, a vec3 or a list of those, but this is %s",
                             vb_value_type(&given));
    for (unsigned axis = 0; axis < 3; axis++) {
        if (!vb_value_known(self->builder, &given, axis % given.width, "cells", &cells[axis]))
            return 0;
        if (cells[axis] <= 0)
            return vb_scope_fail(scope, given.place, "cells must be above 0, not %g", cells[axis]);
    }
    return given.width;
}

static bool count_cells(const octaves *self, uint32_t octave, double scale, uint32_t counts[3])
{
    const uint32_t *size = self->builder->scope->size;
    if (self->call->noise->walk == VB_WALK_VOXELS) {
        memcpy(counts, size, 3 * sizeof *size);
        return true;
    }
    double cells[3] = {4, 4, 4};
    unsigned width = 1;
    if (self->cells)
        width = read_cells(
            self, is_list(self->cells) ? list_item(self, self->cells, octave) : *self->cells,
            cells);
    uint32_t longest = VB_MAX(size[0], VB_MAX(size[1], size[2]));
    counts[2] = 1;
    for (unsigned axis = 0; width && axis < (self->planar ? 2U : 3U); axis++) {
        double exact = cells[axis] * scale;
        if (width == 1)
            exact = exact * (axis == 2 && size[2] == 1 ? longest : size[axis]) / longest;
        double rounded = fmax(1, floor(exact + 0.5));
        if (rounded > VB_MAX_CELLS)
            return vb_scope_fail(self->builder->scope, place_of(self, self->cells),
                                 "octave %u would have %.15g cells along an axis; the limit is %d",
                                 octave + 1, rounded, VB_MAX_CELLS);
        counts[axis] = (uint32_t)rounded;
    }
    return width != 0;
}

static bool read_position(octaves *self)
{
    if (!self->at)
        return true;
    if (!vb_value_expect(self->builder, self->at, 3, "at"))
        return false;
    vb_value p = vb_value_position(self->builder);
    if (memcmp(p.parts, self->at->parts, 3 * sizeof *p.parts) == 0)
        self->at = NULL;
    return true;
}

static uint8_t read_word(const octaves *self, const char *name)
{
    const vb_value *given = vb_named_argument(self->call, name);
    return given ? (uint8_t)given->parts[0] : 0;
}

static uint32_t most_cells(const vb_layer *layer)
{
    return VB_MAX(layer->cells[0], VB_MAX(layer->cells[1], layer->cells[2]));
}

static vb_node_id build_octave(const octaves *self, vb_layer layer)
{
    vb_builder *builder = self->builder;
    const vb_node_id *at = self->at ? self->at->parts : NULL;
    // Small features change faster than large ones, as in smoke.
    layer.evolve = vb_in_twenty_bits(self->evolve.value *
                                     sqrt((double)most_cells(&layer) / self->first_cells));
    vb_layer_settings settings = {self->seed.setting, self->knob.setting, self->evolve.setting,
                                  layer.evolve > 0 ? self->first_cells : 0};
    vb_node_id first = vb_build_layer(builder, &layer, settings, at);
    if (!layer.noise->has_twin)
        return first;
    layer.knob = 0.5F;
    settings.knob = vb_build_constant(builder, layer.knob);
    return vb_build_binary(builder, VB_OP_ADD, first,
                           vb_build_layer(builder, &layer, settings, at));
}

static void add_octave(const octaves *self, uint32_t octave, const vb_layer *layer, vb_value *sum)
{
    vb_builder *builder = self->builder;
    vb_node_id whole = build_octave(self, *layer);
    const uint32_t words[] = {VB_ID_SHARE, self->shares_identity, octave};
    uint32_t identity = vb_build_identity(builder, words, VB_COUNT(words));
    for (unsigned i = 0; i < sum->width; i++) {
        vb_node_id x = vb_build_component(builder, whole, i, sum->width);
        x = vb_formula_fold(builder, x, (vb_fractal)read_word(self, "fractal"),
                            layer->noise->is_signed);
        if (self->count > 1) {
            vb_node_id before = octave ? sum->parts[i] : vb_build_constant(builder, 0);
            vb_node_id weight = vb_build_weight(builder, identity, self->shares[octave]);
            x = vb_build(builder, VB_OP_WEIGH, 0, (vb_node_id[]){before, x, weight}, 3);
        }
        sum->parts[i] = x;
    }
}

bool vb_lower_noise(const vb_invocation *call, vb_value *result)
{
    octaves self = {
        .call = call,
        .builder = call->builder,
        .cells = vb_named_argument(call, "cells"),
        .weights = vb_named_argument(call, "weights"),
        .at = vb_named_argument(call, "at"),
        .lacunarity = {.value = 2},
        .gain = {.value = 0.5},
        .knob = {.value = call->noise->has_twin ? 0 : 1},
    };
    if (call->noise->knob)
        vb_number_parse(call->noise->knob_default, &self.knob.value);
    if (!call->builder->scope->size[0])
        return vb_scope_fail(call->builder->scope, call->place, "the size cannot depend on noise");
    if (!read_count(&self) || !refuse_beside_list(&self, "lacunarity", self.cells) ||
        !refuse_beside_list(&self, "gain", self.weights) || !read_numbers(&self) ||
        !read_evolve(&self) || !read_dims(&self) || !read_shares(&self) || !read_position(&self))
        return false;

    // A shift is added to 20-bit fractions of a cell, and the sum must be exact.
    if (call->noise->knob_shifts)
        self.knob.value = vb_in_twenty_bits(self.knob.value);
    vb_layer layer = {.noise = call->noise,
                      .seed = (uint32_t)self.seed.value,
                      .knob = (float)self.knob.value,
                      .planar = self.planar};
    for (unsigned i = 0; i < VB_NOISE_CHOICES; i++)
        layer.choices[i] = read_word(&self, call->noise->choices[i].name);
    *result = (vb_value){.width = call->noise->components};
    double scale = 1;
    for (uint32_t octave = 0; octave < self.count; octave++) {
        if (!count_cells(&self, octave, scale, layer.cells))
            return false;
        if (octave == 0)
            self.first_cells = most_cells(&layer);
        add_octave(&self, octave, &layer, result);
        scale *= is_list(self.cells) ? 1 : self.lacunarity.value;
    }
    return true;
}
