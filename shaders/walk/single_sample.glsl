// Samples a noise at any one position, as a run of one voxel. Warped layers use this.

RESULT T(at)(vb_octave octave, uvec3 position)
{
    T(prepare)(octave, uint[1](position.y), position.z);
    T(run)(position.x);
    return T(result)[0];
}

#ifdef PUBLIC_NAME
// For a preset's own GLSL: one octave with the first of each choice, jitter=1, shift=0 and dims=3.
RESULT PUBLIC_NAME(vec3 at, vec3 cells, int seed)
{
    uvec3 whole = uvec3(clamp(floor(cells + 0.5), 1.0, 1048576.0));
    float knob = KNOB_SHIFTS == 1 ? 0.0 : 1.0;
    vb_octave octave = vb_octave_of(SALT, whole, uint(seed), vb_seed, knob);
    RESULT result = T(at)(octave, vb_position(at));
#if HAS_TWIN
    octave.knob = 0.5;
    result = vb_add(result, T(at)(octave, vb_position(at)));
#endif
    return result;
}

RESULT PUBLIC_NAME(vec3 at, float cells, int seed)
{
    // In an expression's order, so that a count that ends in a half rounds the same way.
    vec3 scaled = cells * VB_LENGTHS;
    float longest = max(VB_LENGTHS.x, max(VB_LENGTHS.y, VB_LENGTHS.z));
    return PUBLIC_NAME(at, vec3(vb_divide(scaled.x, longest), vb_divide(scaled.y, longest),
                                vb_divide(scaled.z, longest)), seed);
}
#endif
