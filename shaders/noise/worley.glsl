// Distances to the nearest points (Worley, "A Cellular Texture Basis Function", 1996).

#if OUTPUT == OUTPUT_F2 || OUTPUT == OUTPUT_GAP
#define RIVALS 2
#else
#define RIVALS 1
#endif
#define ID_EVOLVES false
#define ROUND (METRIC == METRIC_EUCLIDEAN || METRIC == METRIC_SQUARED)

// Two points always lie within sqrt(3) cells, or 3 in city blocks. BLOCK is enough nearly always.
#if METRIC == METRIC_MANHATTAN
#define WIDEST 3
#else
#define WIDEST 2
#endif
#if RIVALS == 2 && METRIC == METRIC_MANHATTAN
#define BLOCK 5
#elif METRIC == METRIC_MANHATTAN || (RIVALS == 2 && ROUND)
#define BLOCK 4
#else
#define BLOCK 3
#endif

// The nearest distance, then the second nearest or the nearest point's id. Squared if ROUND.
#define STATE uvec2
#define NOTHING uvec2(0x7f000000u)

float T(term)(float d)
{
    precise float square = d * d;
    return ROUND ? square : abs(d);
}

float T(combine)(float a, float b)
{
    precise float sum = a + b;
    return METRIC == METRIC_CHEBYSHEV ? uintBitsToFloat(max(vb_ordered(a), vb_ordered(b))) : sum;
}

vec2 T(across)(float dx, float dz, float id)
{
    return vec2(T(combine)(T(term)(dx), T(term)(dz)), id);
}

uvec2 T(visit)(uvec2 state, vec2 across, float dy)
{
    uint distance = vb_ordered(T(combine)(across.x, T(term)(dy)));
#if OUTPUT == OUTPUT_ID
    // A tie goes to the lower id, whatever the order of the visits.
    uint id = vb_ordered(across.y);
    state.y = distance < state.x ? id : distance == state.x ? min(state.y, id) : state.y;
#else
    state.y = min(state.y, max(state.x, distance));
#endif
    return uvec2(min(state.x, distance), state.y);
}

uint T(reach)(uvec2 state)
{
    return state[RIVALS - 1];
}

uint T(reach_of)(float cells)
{
    return vb_ordered(T(term)(cells));
}

float T(in_cells)(uint distance)
{
    float measured = uintBitsToFloat(distance);
    return METRIC == METRIC_EUCLIDEAN ? vb_quick_root(measured) : measured;
}

float T(finish)(uvec2 state)
{
#if OUTPUT == OUTPUT_F1
    return T(in_cells)(state.x);
#elif OUTPUT == OUTPUT_F2
    return T(in_cells)(state.y);
#elif OUTPUT == OUTPUT_GAP
    // The quick root is not quite monotonic.
    precise float gap = abs(T(in_cells)(state.y) - T(in_cells)(state.x));
    return gap;
#else
    return uintBitsToFloat(state.y);
#endif
}

// For bricks.comp. Places are measured from the centre of a brick that extends by `extent`.

float T(distance)(vec3 d)
{
    return T(combine)(T(combine)(T(term)(d.x), T(term)(d.z)), T(term)(d.y));
}

float T(horizon)(vec3 rival, vec3 extent)
{
    float farthest = T(distance)(abs(rival) + extent);
    return ROUND ? sqrt(farthest) : farthest;
}

// Whether `point` is nearer than `rival`, or level with it, anywhere in the brick.
bool T(contends)(vec3 point, vec3 rival, vec3 extent)
{
#if METRIC == METRIC_CHEBYSHEV
    float lead = T(distance)(max(abs(point) - extent, 0.0)) - T(horizon)(rival, extent);
#elif ROUND
    float lead = dot(point, point) - dot(rival, rival) - 2.0 * dot(abs(point - rival), extent);
#else
    float lead = dot(min(abs(point - extent) - abs(rival - extent),
                         abs(point + extent) - abs(rival + extent)), vec3(1.0));
#endif
    return lead <= 1e-4;
}
