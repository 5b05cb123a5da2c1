#include "support/noise_reference.h"

#include <math.h>
#include <string.h>

// Two points always lie within 3 cells by any metric, and a cell 4 away is no nearer than that.
enum { REACH = 3, SIDE = 2 * REACH + 1, NEIGHBOURS = SIDE * SIDE * SIDE };

static const uint32_t draws[] = {0x2c1b3c6d, 0x297a2d39, 0xa812d533, 0xb278e4ad, 0x6d2b79f5,
                                 0xd35a2d97, 0x4b7c5a1f, 0xe19b01ab, 0x93d765dd};
static const uint32_t axis_factors[] = {0x9e3779b1, 0x85ebca77, 0xc2b2ae3d};

typedef struct {
    uint32_t key;
    uint32_t cells[3];
    uint32_t cell[3];
    float evolve;
    float circle[2];
} site;

typedef struct {
    const noise_call *call;
    site site;
    double t[3];
    bool planar;
} sample;

static uint32_t scramble(uint32_t h)
{
    h = (h ^ h >> 16) * 0x7feb352d;
    h = (h ^ h >> 15) * 0x846ca68b;
    return h ^ h >> 16;
}

static uint32_t key_of(noise_kind salt, const uint32_t cells[3], uint32_t seed,
                       uint32_t preset_seed)
{
    const uint32_t parts[] = {cells[0], cells[1], cells[2], seed, preset_seed};
    uint32_t key = scramble(salt);
    for (unsigned i = 0; i < VB_COUNT(parts); i++)
        key = scramble(key + parts[i]);
    return key;
}

static uint32_t axis_hash(uint32_t key, uint32_t cell, unsigned axis)
{
    uint32_t h = cell * axis_factors[axis] + (key ^ axis_factors[axis]);
    h = (h ^ h >> 16) * 0x7feb352d;
    return h ^ h >> 15;
}

static uint32_t hash_beside(const site *where, const int offset[3])
{
    uint32_t hash = 0;
    for (unsigned axis = 0; axis < 3; axis++) {
        int cells = (int)where->cells[axis];
        int cell = ((int)where->cell[axis] + offset[axis] + REACH * cells) % cells;
        hash ^= axis_hash(where->key, (uint32_t)cell, axis);
    }
    return hash;
}

static double unit(uint32_t draw)
{
    return (draw >> 8) / 0x1p24;
}

static float float_of_bits(uint32_t bits)
{
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static double rough_inverse_root(double x)
{
    float single = (float)x;
    uint32_t bits;
    memcpy(&bits, &single, sizeof bits);
    double y = float_of_bits(0x5f1ffff9 - (bits >> 1));
    return 0.703952253 * y * (2.38924456 - x * y * y);
}

static double twenty_bits(double x)
{
    return floor(x * 0x1p20 + 0.5) / 0x1p20;
}

static double sym(uint32_t hash, unsigned i)
{
    return (int32_t)((hash ^ hash >> 16) * draws[i]) / 0x1p31;
}

static double wave(double x)
{
    double rest = 1 - x * x;
    return x * (1 + rest * (0.5 + 0.07 * rest));
}

static double turn(const site *where, uint32_t hash, double own, double partner)
{
    if (where->evolve == 0)
        return own;
    double quarters = (double)where->evolve * (sym(hash, 0) * (double)where->circle[0] +
                                               sym(hash, 1) * (double)where->circle[1]);
    return own * wave(1 - fabs(remainder(quarters, 4))) +
           partner * wave(1 - fabs(remainder(quarters - 1, 4)));
}

static double turn_uniform(const site *where, uint32_t hash, double own, unsigned i)
{
    double square = 1 - own * own;
    double partner = square * rough_inverse_root(square) * wave(sym(hash, 2 + i));
    return fmin(fmax(turn(where, hash, own, partner), -1), 1);
}

static double turn_share(const site *where, uint32_t hash, double share, unsigned i)
{
    return turn_uniform(where, hash, 2 * share - 1, i) / 2 + 0.5;
}

static double cross(const double a[3], const double b[3], unsigned i)
{
    return a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3];
}

static double edge_dot(const site *where, uint32_t hash, const double d[3])
{
    static const double edges[12][3] = {{1, 1, 0}, {-1, 1, 0}, {1, -1, 0}, {-1, -1, 0},
                                        {1, 0, 1}, {-1, 0, 1}, {1, 0, -1}, {-1, 0, -1},
                                        {0, 1, 1}, {0, -1, 1}, {0, 1, -1}, {0, -1, -1}};
    const double *edge = edges[((hash * draws[0]) >> 16) * 12 >> 16];
    const double normal[] = {1 - fabs(edge[0]), 1 - fabs(edge[1]), 1 - fabs(edge[2])};
    double sum = 0;
    for (unsigned i = 0; i < 3; i++)
        sum += d[i] * turn(where, hash, edge[i],
                           copysign(sqrt(0.5), sym(hash, 2)) * cross(normal, edge, i) +
                               copysign(1, sym(hash, 3)) * normal[i]);
    return sum;
}

static double fade(noise_interp interp, double t)
{
    if (interp == LINEAR)
        return t;
    return interp == CUBIC ? t * t * (3 - 2 * t) : t * t * t * (t * (6 * t - 15) + 10);
}

static double cube_slope(uint32_t hash, unsigned i)
{
    return ((hash * draws[i]) >> 9) / 0x1p22 - 1;
}

static double square_of(const double v[3])
{
    return v[0] * v[0] + v[1] * v[1] + v[2] * v[2];
}

static double simplex_point(const site *where, uint32_t hash, const double d[3], double shift)
{
    const double e[] = {d[0] + shift, d[1] + shift, d[2] + shift};
    double slope = 0;
    for (unsigned i = 0; i < 3; i++)
        slope += e[i] * turn_uniform(where, hash, cube_slope(hash, i), i);
    return pow(fmax(0.5 - square_of(e), 0), 4) * slope;
}

static void make_unit(double v[3])
{
    double scale = rough_inverse_root(square_of(v) + 0x1p-10);
    for (unsigned i = 0; i < 3; i++)
        v[i] *= scale;
}

static double supersimplex_point(const site *where, uint32_t hash, const double d[3])
{
    double g[] = {cube_slope(hash, 0), cube_slope(hash, 1), cube_slope(hash, 2)};
    make_unit(g);
    const double other[] = {sym(hash, 2), sym(hash, 3), sym(hash, 4)};
    double partner[] = {cross(g, other, 0), cross(g, other, 1), cross(g, other, 2)};
    make_unit(partner);
    double slope = 0;
    for (unsigned i = 0; i < 3; i++)
        slope += d[i] * turn(where, hash, g[i], partner[i]);
    return pow(fmax(0.75 - square_of(d), 0), 4) * slope;
}

// Sums over more points than can reach the sample.
static double supersimplex_sum(const sample *at)
{
    double sum = 0;
    for (int i = 0; i < 2 * 27; i++) {
        const int offset[] = {i % 3, i / 3 % 3, i / 9 % 3};
        double shift = i < 27 ? 0 : 0.5;
        const double d[] = {at->t[0] + shift - offset[0], at->t[1] + shift - offset[1],
                            at->t[2] + shift - offset[2]};
        sum += supersimplex_point(&at->site,
                                  hash_beside(&at->site, offset) ^ (i < 27 ? 0 : draws[4]), d);
    }
    return sum;
}

static double flow_slope(uint32_t hash, unsigned i)
{
    uint32_t b = hash * draws[i];
    return float_of_bits((b & 0x80000000) | (b >> 7 & 0x00ffffff) | 0x3f000000);
}

static double corner_value(const sample *at, uint32_t hash, const double d[3], unsigned potential)
{
    const site *where = &at->site;
    if (at->call->kind == VALUE)
        return turn_share(where, hash, ((hash * draws[0]) >> 9) / 0x1p23, 0);
    if (at->call->kind == PERLIN)
        return edge_dot(where, hash, d);
    if (at->call->kind == SIMPLEX)
        return simplex_point(where, hash, d, 0.25) +
               simplex_point(where, hash ^ draws[4], d, -0.25);
    double sum = 0;
    for (unsigned i = 0; i < 3; i++)
        sum += d[i] * turn(where, hash, flow_slope(hash, 3 * potential + i),
                           flow_slope(scramble(hash), 3 * potential + i));
    return sum;
}

// The blend, or for simplex the plain sum.
static double over_corners(const sample *at, unsigned potential)
{
    double sum = 0;
    for (int corner = 0; corner < 8; corner++) {
        const int offset[] = {corner & 1, corner >> 1 & 1, corner >> 2};
        double weight = 1;
        double d[3];
        for (unsigned axis = 0; axis < 3; axis++) {
            double faded = fade(at->call->interp, at->t[axis]);
            weight *= offset[axis] ? faded : 1 - faded;
            d[axis] = at->t[axis] - offset[axis];
        }
        sum += (at->call->kind == SIMPLEX ? 1 : weight) *
               corner_value(at, hash_beside(&at->site, offset), d, potential);
    }
    return sum;
}

static double slope(sample at, unsigned potential, unsigned axis)
{
    const double step = 1e-5;
    at.t[axis] += step;
    double after = over_corners(&at, potential);
    at.t[axis] -= 2 * step;
    return (after - over_corners(&at, potential)) / (2 * step);
}

static double longest_side(vb_size size)
{
    return VB_MAX(size.axis[0], VB_MAX(size.axis[1], size.axis[2]));
}

static double side(vb_size size, unsigned axis)
{
    return axis == 2 && size.axis[2] == 1 ? longest_side(size) : size.axis[axis];
}

static double curl(const sample *at, vb_size size)
{
    double k[3];
    for (unsigned axis = 0; axis < 3; axis++)
        k[axis] = at->site.cells[axis] * longest_side(size) / side(size, axis);
    unsigned component = at->call->component;
    if (at->call->kind == CURL2)
        return 0.28 * 2 * rough_inverse_root(2 * (k[0] * k[0] + k[1] * k[1])) *
               (component == 0 ? k[1] * slope(*at, 0, 1) : -k[0] * slope(*at, 0, 0));
    unsigned next = (component + 1) % 3;
    unsigned last = (component + 2) % 3;
    return 0.2 * 3 * rough_inverse_root(3 * (k[0] * k[0] + k[1] * k[1] + k[2] * k[2])) *
           (k[next] * slope(*at, last, next) - k[last] * slope(*at, next, last));
}

typedef struct {
    double place[3]; // from the low corner of the sample's cell
    double id;
    double height;
    bool is_near;  // in one of the 27 cells
    bool is_level; // its cell has the sample's z
} point;

// Remembers the last answer, since the next voxel is mostly in the same cell.
static const point *points_around(const site *where, double jitter)
{
    static point points[NEIGHBOURS];
    static site last_site;
    static double last_jitter;
    if (memcmp((const void *)where, (const void *)&last_site, sizeof last_site) == 0 &&
        jitter == last_jitter)
        return points;
    last_site = *where;
    last_jitter = jitter;
    for (int i = 0; i < NEIGHBOURS; i++) {
        const int offset[] = {i % SIDE - REACH, i / SIDE % SIDE - REACH, i / SIDE / SIDE - REACH};
        uint32_t hash = hash_beside(where, offset);
        points[i].id = unit(hash * draws[3]);
        points[i].height = turn_share(where, hash, points[i].id, 3);
        points[i].is_near = true;
        points[i].is_level = offset[2] == 0;
        for (unsigned axis = 0; axis < 3; axis++) {
            double u = rint(turn_share(where, hash, ((hash * draws[axis]) >> 12) / 0x1p20, axis) *
                            0x1p20) /
                       0x1p20;
            points[i].place[axis] =
                offset[axis] + rint((0.5 + jitter * (u - 0.5)) * 0x1p20) / 0x1p20;
            points[i].is_near &= offset[axis] >= -1 && offset[axis] <= 1;
        }
    }
    return points;
}

// Euclidean distances stay squared.
static double distance_to(const point *to, const sample *at)
{
    double x = fabs(to->place[0] - at->t[0]);
    double y = fabs(to->place[1] - at->t[1]);
    double z = at->planar ? 0 : fabs(to->place[2] - at->t[2]);
    if (at->call->metric == CHEBYSHEV)
        return VB_MAX(x, VB_MAX(y, z));
    return at->call->metric == MANHATTAN ? x + y + z : x * x + y * y + z * z;
}

static double point_noise(const sample *at)
{
    const noise_call *call = at->call;
    const point *points = points_around(&at->site, 1 - call->regularity);
    double least = INFINITY;
    double second = INFINITY;
    double id = 0;
    for (const point *each = points; each < points + NEIGHBOURS; each++) {
        double score = distance_to(each, at);
        if (call->kind == ALLIGATOR)
            score = score < 1 ? -each->height * (1 - score) * (1 - score) : 0;
        if (score > second || (call->near_cells_only && !each->is_near) ||
            (at->planar && !each->is_level))
            continue;
        if (score < least || (score == least && each->id < id))
            id = each->id;
        second = fmax(score, least);
        least = fmin(score, least);
    }
    if (call->kind == ALLIGATOR)
        return second - least;
    if (call->output == ID)
        return second > least && second - least < 1e-5 ? (double)NAN : id;
    if (call->metric == EUCLIDEAN) {
        least = sqrt(least);
        second = sqrt(second);
    }
    return (const double[]){least, second, second - least}[call->output];
}

static uint32_t position_of(const noise_volume *volume, voxel_index voxel, unsigned axis)
{
    if (!volume->at)
        return (uint32_t)vb_divide_up((2 * (uint64_t)voxel.axis[axis] + 1) << 31,
                                      volume->size.axis[axis]);
    double a = value_at(volume->at, voxel, axis);
    return 2 * (uint32_t)(int64_t)((a - rint(a)) * 0x1p31);
}

// The part of a cell by which the sample moves along an axis.
static double shift_of(const noise_call *call, unsigned axis)
{
    if (call->kind == VALUE)
        return call->has_shift ? twenty_bits(call->shift) : 0.25;
    if (axis < 2 || call->kind == WORLEY || call->kind == ALLIGATOR)
        return 0;
    return call->kind == SIMPLEX || call->kind == SUPERSIMPLEX ? 0.125 : 0.25;
}

static uint32_t most_cells(const site *where)
{
    return VB_MAX(where->cells[0], VB_MAX(where->cells[1], where->cells[2]));
}

static sample locate(const noise_call *call, const noise_volume *volume, voxel_index voxel,
                     double growth)
{
    sample at = {.call = call};
    if (call->kind == WORLEY || call->kind == ALLIGATOR)
        at.planar = call->dims ? call->dims == 2 : volume->size.axis[2] == 1;
    for (unsigned axis = 0; axis < 3; axis++) {
        double cells = call->cells[axis] * growth;
        if (call->cells[1] == 0)
            cells = call->cells[0] * growth * side(volume->size, axis) / longest_side(volume->size);
        at.site.cells[axis] = at.planar && axis == 2 ? 1 : (uint32_t)fmax(1, floor(cells + 0.5));
        uint64_t product = (uint64_t)position_of(volume, voxel, axis) * at.site.cells[axis];
        at.site.cell[axis] = (uint32_t)(product >> 32);
        at.t[axis] = ((uint32_t)product >> 12) / 0x1p20 + shift_of(call, axis);
        at.site.cell[axis] += at.t[axis] >= 1;
        at.t[axis] -= floor(at.t[axis]);
    }
    at.site.key = key_of(call->kind, at.site.cells, call->seed, volume->seed);
    return at;
}

static double octave(const noise_call *call, const noise_volume *volume, voxel_index voxel,
                     double growth)
{
    sample at = locate(call, volume, voxel, growth);
    if (volume->frames > 1) {
        sample first = locate(call, volume, voxel, 1);
        double angle = 2 * VB_PI * volume->frame / volume->frames;
        at.site.evolve = (float)twenty_bits(
            call->evolve * sqrt((double)most_cells(&at.site) / most_cells(&first.site)));
        at.site.circle[0] = (float)twenty_bits(cos(angle) - 1);
        at.site.circle[1] = (float)twenty_bits(sin(angle));
    }
    switch (call->kind) {
    case VALUE:
        return over_corners(&at, 0);
    case PERLIN:
        return fmin(fmax(0.5 + 0.4824 * over_corners(&at, 0), 0), 1);
    case SUPERSIMPLEX:
        return 0.5 + 5.7 * supersimplex_sum(&at);
    case SIMPLEX:
        return 0.5 + 31 * over_corners(&at, 0);
    case CURL:
    case CURL2:
        return curl(&at, volume->size);
    default:
        return point_noise(&at);
    }
}

static double fold(const noise_call *call, double v)
{
    if (call->fractal == FBM)
        return v;
    bool is_signed = call->kind == CURL || call->kind == CURL2;
    double s = fabs(is_signed ? v : v * 2 - 1);
    double folded = (const double[]){1 - s, s, 1 - fabs(s * 2 - 1)}[call->fractal - RIDGED];
    return is_signed ? folded * 2 - 1 : folded;
}

static double white(const noise_call *call, const noise_volume *volume, voxel_index voxel)
{
    uint32_t key = key_of(WHITE, volume->size.axis, call->seed, volume->seed);
    if (call->evolve > 0 && volume->frame)
        key = scramble(key + volume->frame);
    uint32_t row = (uint32_t)voxel.axis[1] | (uint32_t)voxel.axis[2] << 16;
    return unit(scramble(scramble(row ^ key) + axis_hash(key, (uint32_t)voxel.axis[0], 0)));
}

double reference_noise(const noise_call *call, const noise_volume *volume, voxel_index voxel)
{
    if (call->kind == WHITE)
        return white(call, volume, voxel);
    double sum = 0;
    double weights = 0;
    noise_call each = *call;
    for (unsigned copy = 0; copy <= call->more_seeds; copy++, each.seed++)
        for (unsigned i = 0; i < VB_MAX(call->octaves, 1); i++) {
            double weight = pow(call->gain > 0 ? call->gain : 0.5, i);
            double growth = pow(call->lacunarity > 0 ? call->lacunarity : 2, i);
            sum += weight * fold(call, octave(&each, volume, voxel, growth));
            weights += weight;
        }
    return sum / weights;
}
