// Simplex noise on the body-centred cubic lattice, which tiles at any number of cells.
//
// Each corner owns two lattice points, a quarter cell before and after it on all axes. A point adds
// (0.5 - r^2)^4 times its slope, so only the eight corners of a cell can reach into it. Of a
// plane's four points on one side, only the nearest and its nearer neighbour can.

#define Z_SHIFT 0.125

// For each of those four: (0.5 - r^2 within the plane, slope within the plane, slope along y).
#define PLANE mat4x3
#define SEGMENT T(both)

struct T(both) {
    mat4x3 below;
    mat4x3 above;
};

vec3 T(axis)(float t)
{
    return vec3(t);
}

vec3 T(point)(uint hash, vec2 d, vb_octave octave)
{
    vec3 g = vb_cube_gradient(hash);
#if EVOLVES
    g = vb_swing_uniform(g.xyzz, hash, octave.sway).xyz;
#endif
    precise vec3 point = vec3(0.5 - (d.x * d.x + d.y * d.y), g.x * d.x + g.z * d.y, g.y);
    return point;
}

uint T(corner)(uvec4 corner, bvec2 later)
{
    return later.y ? (later.x ? corner.w : corner.z) : (later.x ? corner.y : corner.x);
}

// `place` is measured from the first corner's point on this side.
mat2x3 T(side)(uvec4 corner, vec2 place, uint side, vb_octave octave)
{
    bvec2 later = greaterThanEqual(place, vec2(0.5));
    precise vec2 nearest = place - vec2(later);
    precise vec2 other = place - vec2(not(later));
    bool along_x = abs(other.x) <= abs(other.y);
    bvec2 neighbour = bvec2(later.x != along_x, later.y == along_x);
    return mat2x3(T(point)(T(corner)(corner, later) ^ side, nearest, octave),
                  T(point)(T(corner)(corner, neighbour) ^ side,
                           along_x ? vec2(other.x, nearest.y) : vec2(nearest.x, other.y), octave));
}

mat4x3 T(plane)(uvec4 corner, vec3 x, vec3 z, vb_octave octave)
{
    precise vec4 place = vec2(x.x, z.x).xyxy + vec4(0.25, 0.25, -0.25, -0.25);
    mat2x3 before = T(side)(corner, place.xy, 0u, octave);
    mat2x3 after = T(side)(corner, place.zw, VB_DRAW[4], octave);
    return mat4x3(before[0], before[1], after[0], after[1]);
}

T(both) T(join)(mat4x3 below, mat4x3 above, vb_octave octave)
{
    return T(both)(below, above);
}

float T(sum)(mat4x3 plane, float y)
{
    precise vec4 dy = y + vec4(0.25, 0.25, -0.25, -0.25);
    return vb_sum_kernels(transpose(plane), dy);
}

float T(along)(T(both) planes, vec3 y)
{
    // The sum stays within +-0.01609.
    precise float value =
        0.5 + 31.0 * (T(sum)(planes.below, y.x) + T(sum)(planes.above, y.x - 1.0));
    return value;
}
