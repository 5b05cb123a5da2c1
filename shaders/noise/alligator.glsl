// Each cell's point raises a bump of random height that falls to nothing one cell away. The noise
// is the highest bump less the second highest.

#define RIVALS 0
#define WIDEST 1
#define BLOCK 3
#define ID_EVOLVES true

// The two highest bumps.
#define STATE uvec2
#define NOTHING uvec2(0u)

vec2 T(across)(float dx, float dz, float height)
{
    precise float room = 1.0 - (dx * dx + dz * dz);
    return vec2(room, height);
}

uvec2 T(visit)(uvec2 state, vec3 point, float y)
{
    precise float room = point.x - (point.z - y) * (point.z - y);
    float fall = intBitsToFloat(max(floatBitsToInt(room), 0));
    precise float bump = point.y * (fall * fall);
    return uvec2(max(state.x, vb_ordered(bump)), max(state.y, min(state.x, vb_ordered(bump))));
}

float T(finish)(uvec2 state)
{
    precise float lead = uintBitsToFloat(state.x) - uintBitsToFloat(state.y);
    return lead;
}

// For bricks.comp: a point matters if its bump reaches the brick.

float T(horizon)(vec3 rival, vec3 extent)
{
    return 1.0;
}

bool T(contends)(vec3 point, vec3 rival, vec3 extent)
{
    vec3 outside = max(abs(point) - extent, 0.0);
    return dot(outside, outside) <= 1.0001;
}
