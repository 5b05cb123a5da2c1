// The curl of three gradient noises (Bridson, Hourihan and Nordenstam, "Curl-Noise for Procedural
// Fluid Flow", 2007), differentiated exactly.

#define Z_SHIFT 0.25
#define PLANE T(potentials)
#define SEGMENT T(flow)

struct T(potentials) {
    mat3x2 x;
    mat3x2 y;
    mat3x2 z;
};

// Segments of gradient noise: the terms without a derivative along y, and the two with one.
struct T(flow) {
    mat3x4 level;
    mat2x4 rising;
};

vec3 T(axis)(float t)
{
    return vb_quintic(t);
}

T(potentials) T(plane)(uvec4 corner, vec3 x, vec3 z, vb_octave octave)
{
    mat3x2 planes[3];
#if EVOLVES
    VB_FOR(3, planes[i] = vb_evolving_potential_plane(corner, i, x, z, octave.sway);)
#else
    VB_FOR(3, planes[i] = vb_potential_plane(corner, i, x, z);)
#endif
    return T(potentials)(planes[0], planes[1], planes[2]);
}

T(flow) T(join)(T(potentials) below, T(potentials) above, vb_octave octave)
{
    vec3 scale = vb_flow_scale(octave.cells, vec3(1.0), 0.2);
    precise vec4 level_x = vb_slope_join(below.y[2], above.y[2]) * scale.z;
    precise vec4 level_y = vb_slope_join(below.x[2], above.x[2]) * scale.z -
                           vb_slope_join(below.z[1], above.z[1]) * scale.x;
    precise vec4 level_z = vb_slope_join(below.y[1], above.y[1]) * scale.x;
    precise vec4 rising_x = vb_slope_join(below.z[0], above.z[0]) * scale.y;
    precise vec4 rising_z = vb_slope_join(below.x[0], above.x[0]) * scale.y;
    return T(flow)(mat3x4(level_x, level_y, level_z), mat2x4(rising_x, rising_z));
}

vec3 T(along)(T(flow) flow, vec3 y)
{
    precise vec3 curl = vec3(vb_slope_by_y(flow.rising[0], y) - vb_slope_value(flow.level[0], y),
                             vb_slope_value(flow.level[1], y),
                             vb_slope_value(flow.level[2], y) - vb_slope_by_y(flow.rising[1], y));
    return curl;
}
