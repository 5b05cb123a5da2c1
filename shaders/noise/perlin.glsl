// Gradient noise with a quintic fade and the cube's twelve edge directions
// (Perlin, "Improving Noise", 2002).

#define Z_SHIFT 0.25
#define PLANE vec2
#define SEGMENT vec4

vec3 T(axis)(float t)
{
    return vb_quintic(t);
}

vec3 T(gradient)(uint hash, vb_octave octave)
{
    vec3 edge = vb_edge_gradient(hash);
#if EVOLVES
    // The partner is as long as the edge, and at right angles to it.
    vb_swing swing = vb_swing_of(hash, octave.sway);
    vec2 signs = uintBitsToFloat((swing.draws.xy & 0x80000000u) | 0x3f800000u);
    precise vec3 normal = 2.0 - abs(edge);
    precise vec3 partner = vb_cross(normal, edge) * (signs.x * 0.353553391) + normal * signs.y;
    return vb_turn(swing, edge.xyzz, partner.xyzz).xyz;
#else
    return edge;
#endif
}

vec2 T(plane)(uvec4 corner, vec3 x, vec3 z, vb_octave octave)
{
    return vb_slope_plane(T(gradient)(corner.x, octave), T(gradient)(corner.y, octave),
                          T(gradient)(corner.z, octave), T(gradient)(corner.w, octave), x, z)[0];
}

vec4 T(join)(vec2 below, vec2 above, vb_octave octave)
{
    // With gradients of 2 the sum stays within +-2.0728, which this takes into 0..1.
    precise vec4 segment = vb_slope_join(below, above) * 0.2412;
    segment.x += 0.5;
    return segment;
}

float T(along)(vec4 segment, vec3 y)
{
    // Turned gradients can pass that bound.
    float value = vb_slope_value(segment, y);
    return EVOLVES == 1 ? clamp(value, 0.0, 1.0) : value;
}
