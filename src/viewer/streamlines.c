// Follows a vector field from fixed starting points. In 3D the lines start in small bundles, which
// read as ribbons where single lines would be a tangle.
#include "viewer/medium.h"

#include "base/memory.h"

#include <cglm/cglm.h>
#include <stb_ds.h>

enum { STEPS = 36, BUNDLES = 90, BUNDLE_LINES = 8, FLAT_LINES = 900 };

typedef struct {
    const vb_voxel_grid *grid;
    vb_vectors vectors;
    vec3 extent; // of the volume, whose longest axis is 1
    float step_length;
} field;

// Interpolates linearly at a place in 0..1.
static void sample(const field *self, const vec3 place, vec3 velocity)
{
    const uint32_t *size = self->grid->size.axis;
    glm_vec3_zero(velocity);
    for (unsigned corner = 0; corner < 8; corner++) {
        uint32_t at[3];
        float weight = 1;
        for (unsigned axis = 0; axis < 3; axis++) {
            float last = (float)size[axis] - 1;
            float position = glm_clamp(place[axis] * (float)size[axis] - 0.5F, 0, last);
            bool high = corner >> axis & 1;
            at[axis] = VB_MIN((uint32_t)position + high, size[axis] - 1);
            weight *= high ? position - floorf(position) : 1 - (position - floorf(position));
        }
        float values[4];
        vb_format_decode(self->grid->format, vb_voxel_grid_voxel(self->grid, at), 1, values);
        for (unsigned axis = 0; axis < self->vectors.count; axis++)
            velocity[axis] += weight * (values[self->vectors.first + axis] - self->vectors.zero);
    }
    if (size[2] == 1)
        velocity[2] = 0;
}

// Moves `to` a share of a step from `from`, the way that the field points at `guide`. Returns the
// speed there, or 0 where the field stands still or is not finite.
static float advance(const field *self, const vec3 from, const vec3 guide, float share, vec3 to)
{
    vec3 velocity;
    sample(self, guide, velocity);
    float speed = glm_vec3_norm(velocity);
    if (!isnormal(speed))
        return 0;
    for (unsigned axis = 0; axis < 3; axis++)
        to[axis] =
            from[axis] + velocity[axis] / speed * share * self->step_length / self->extent[axis];
    return speed;
}

// Traces both ways by the midpoint rule, so that lines do not gather downstream.
static void trace(const field *self, const vec3 start, vb_flow_segment **segments)
{
    for (int way = -1; way <= 1; way += 2) {
        vec3 place = {start[0], start[1], start[2]};
        for (int step = 0; step < STEPS / 2; step++) {
            vb_flow_segment segment = {.along = 0.5F + (float)way * ((float)step + 0.5F) / STEPS};
            vec3 middle;
            glm_vec3_copy(place, segment.ends[0]);
            if (advance(self, place, place, 0.5F * (float)way, middle) > 0)
                segment.speed = advance(self, place, middle, (float)way, place);
            if (segment.speed == 0 || glm_vec3_min(place) < 0 || glm_vec3_max(place) > 1)
                break;
            glm_vec3_copy(place, segment.ends[1]);
            arrput(*segments, segment);
        }
    }
}

// Point `index` of a sequence that fills the square or the cube evenly.
static void spread_evenly(unsigned index, bool flat, vec3 point)
{
    double ratio = flat ? 1.3247179572 : 1.2207440846;
    for (int axis = 0; axis < 3; axis++)
        point[axis] = (float)fmod(0.5 + index / pow(ratio, axis + 1), 1);
    if (flat)
        point[2] = 0.5F;
}

static void normalise_speeds(vb_flow_segment *segments)
{
    double sum = 0;
    for (size_t i = 0; i < arrlenu(segments); i++)
        sum += segments[i].speed;
    for (size_t i = 0; i < arrlenu(segments); i++)
        segments[i].speed /= (float)(1.8 * sum / (double)arrlenu(segments));
}

void vb_medium_trace_flow(vb_medium *medium, const vb_voxel_grid *grid)
{
    const uint32_t *size = grid->size.axis;
    bool flat = size[2] == 1;
    field self = {grid,
                  medium->settings.vectors,
                  {(float)size[0], (float)size[1], (float)size[2]},
                  (flat ? 0.16F : 0.55F) / STEPS};
    glm_vec3_divs(self.extent, glm_vec3_max(self.extent), self.extent);
    unsigned bundle = flat ? 1 : BUNDLE_LINES;
    float amount = sqrtf(medium->settings.density);
    unsigned count = (unsigned)(amount * (float)(flat ? FLAT_LINES : BUNDLES)) * bundle;
    for (unsigned line = 0; line < count; line++) {
        vec3 start;
        vec3 offset;
        spread_evenly(line / bundle, flat, start);
        spread_evenly(line % bundle, false, offset);
        glm_vec3_subs(offset, 0.5F, offset);
        glm_vec3_muladds(offset, flat ? 0 : 0.045F, start);
        trace(&self, start, &medium->segments);
    }
    normalise_speeds(medium->segments);
}
