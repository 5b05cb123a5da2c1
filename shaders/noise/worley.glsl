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
#if OUTPUT == OUTPUT_F1
#define STATE uint
#else
#define STATE uvec2
#endif
#define NOTHING STATE(0x7f000000u)

// A distance combines a term for each axis. Macros, since Mesa is slow to inline so many calls.
#if ROUND
#define TERM(d) ((d) * (d))
#else
#define TERM(d) abs(d)
#endif
#if METRIC == METRIC_CHEBYSHEV
#define COMBINE(a, b) uintBitsToFloat(max(vb_ordered(a), vb_ordered(b)))
#else
#define COMBINE(a, b) ((a) + (b))
#endif

vec2 T(across)(float dx, float dz, float id)
{
    precise float across = COMBINE(TERM(dx), TERM(dz));
    return vec2(across, id);
}

STATE T(visit)(STATE state, vec3 point, float y)
{
    precise float measured = COMBINE(point.x, TERM(point.z - y));
#if OUTPUT == OUTPUT_F1
    return min(state, vb_ordered(measured));
#else
    uint distance = vb_ordered(measured);
#if OUTPUT == OUTPUT_ID
    // A tie goes to the lower id, whatever the order of the visits.
    uint id = vb_ordered(point.y);
    state.y = distance < state.x ? id : distance == state.x ? min(state.y, id) : state.y;
#else
    state.y = min(state.y, max(state.x, distance));
#endif
    return uvec2(min(state.x, distance), state.y);
#endif
}

uint T(reach)(STATE state)
{
    return uvec2(state)[RIVALS - 1];
}

uint T(reach_of)(float cells)
{
    return vb_ordered(TERM(cells));
}

float T(in_cells)(uint distance)
{
#if METRIC == METRIC_EUCLIDEAN
    return vb_quick_root(uintBitsToFloat(distance));
#else
    return uintBitsToFloat(distance);
#endif
}

float T(finish)(STATE state)
{
#if OUTPUT == OUTPUT_F1
    return T(in_cells)(state);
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
    return COMBINE(COMBINE(TERM(d.x), TERM(d.z)), TERM(d.y));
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
