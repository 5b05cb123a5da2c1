// Value noise: a random value at each corner of a cell, blended.

#define Z_SHIFT 0.0
#define PLANE float
#define SEGMENT vec2

vec3 T(axis)(float t)
{
#if INTERP == INTERP_QUINTIC
    return vb_quintic(t);
#elif INTERP == INTERP_CUBIC
    precise float fade = (t * t) * (3.0 - 2.0 * t);
    return vec3(t, fade, 0.0);
#else
    return vec3(t, t, 0.0);
#endif
}

float T(plane)(uvec4 corner, vec3 x, vec3 z, vb_octave octave)
{
    // As the fractions of floats from 1 to 2, the draws need no conversion.
    vec4 raised = uintBitsToFloat(((corner * VB_DRAW[0]) >> 9) | 0x3f800000u);
#if EVOLVES
    precise vec4 own = (raised - 1.5) * 2.0;
    precise vec4 turned;
    VB_FOR(4, turned[i] = vb_swing_uniform(vec4(own[i]), corner[i], octave.sway).x * 0.5 + 1.5;)
    raised = turned;
#endif
    precise float blended = vb_blend_corners(raised, x, z).x - 1.0;
    return blended;
}

vec2 T(join)(float below, float above, vb_octave octave)
{
    precise float rise = above - below;
    return vec2(below, rise);
}

float T(along)(vec2 segment, vec3 y)
{
    precise float value = segment.x + y.y * segment.y;
    return value;
}
