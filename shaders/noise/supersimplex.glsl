// Simplex noise with unit slopes and a wider kernel, (0.75 - r^2)^4.
//
// The body-centred lattice is two cubic ones, half a cell apart. This is the one that the knob
// picks, and an octave is the sum of both. In each, only a cell's eight corners reach into it.

#define Z_SHIFT 0.125

// For the four corners: 0.75 - r^2 within the plane, the slope within it, and the slope along y.
#define PLANE mat3x4
#define SEGMENT T(both)

struct T(both) {
    mat3x4 below;
    mat3x4 above;
};

vec3 T(axis)(float t)
{
    return vec3(t);
}

// The small term keeps a very short vector's rounding errors from growing with it.
vec3 T(unit)(vec3 v)
{
    precise float square = ((v.x * v.x + v.y * v.y) + v.z * v.z) + 1.0 / 1024.0;
    precise vec3 unit = v * vb_rough_inverse_root(square);
    return unit;
}

vec3 T(point)(uint hash, vec2 d, vb_octave octave)
{
    vec3 g = T(unit)(vb_cube_gradient(hash));
#if EVOLVES
    vb_swing swing = vb_swing_of(hash, octave.sway);
    g = vb_turn(swing, g.xyzz, T(unit)(vb_cross(g, vb_swing_draws(swing).xyz)).xyzz).xyz;
#endif
    precise vec3 point = vec3(0.75 - (d.x * d.x + d.y * d.y), g.x * d.x + g.z * d.y, g.y);
    return point;
}

mat3x4 T(plane)(uvec4 corner, vec3 x, vec3 z, vb_octave octave)
{
    corner ^= octave.knob > 0.0 ? VB_DRAW[4] : 0u;
    precise vec4 d = vec2(x.x, z.x).xyxy - vec4(0.0, 0.0, 1.0, 1.0);
    return transpose(mat4x3(T(point)(corner.x, d.xy, octave), T(point)(corner.y, d.zy, octave),
                            T(point)(corner.z, d.xw, octave), T(point)(corner.w, d.zw, octave)));
}

T(both) T(join)(mat3x4 below, mat3x4 above, vb_octave octave)
{
    return T(both)(below, above);
}

float T(along)(T(both) planes, vec3 y)
{
    // The two lattices' sums together stay within +-0.0869.
    precise float value = 0.25 + 5.7 * (vb_sum_kernels(planes.below, vec4(y.x)) +
                                        vb_sum_kernels(planes.above, vec4(y.x - 1.0)));
    return value;
}
