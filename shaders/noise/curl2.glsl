// A flow along the contours of one gradient noise within each xy slice: (d/dy, -d/dx).

#define Z_SHIFT 0.25
#define PLANE mat3x2
#define SEGMENT mat2x4

vec3 T(axis)(float t)
{
    return vb_quintic(t);
}

mat3x2 T(plane)(uvec4 corner, vec3 x, vec3 z, vb_octave octave)
{
#if EVOLVES
    return vb_evolving_potential_plane(corner, 0, x, z, octave.sway);
#else
    return vb_potential_plane(corner, 0, x, z);
#endif
}

mat2x4 T(join)(mat3x2 below, mat3x2 above, vb_octave octave)
{
    vec3 scale = vb_flow_scale(octave.cells, vec3(1.0, 1.0, 0.0), 0.28);
    precise vec4 potential = vb_slope_join(below[0], above[0]) * scale.y;
    precise vec4 against_x = vb_slope_join(below[1], above[1]) * -scale.x;
    return mat2x4(potential, against_x);
}

vec2 T(along)(mat2x4 segment, vec3 y)
{
    return vec2(vb_slope_by_y(segment[0], y), vb_slope_value(segment[1], y));
}
