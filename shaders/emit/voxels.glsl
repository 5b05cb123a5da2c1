// Sends a stage's results to the output: checked, rounded and stored, and as floats to the mips.

#if VB_FEEDS_MIPS
layout(binding = 1, VB_FLOATS_LAYOUT) writeonly restrict uniform image2DArray vb_floats;
vec4 vb_row_before;
#endif

#if VB_WORD_VOXELS > 1
uvec4 vb_words[VB_RUN];

// A loop over the run cannot index registers, so there the words take turns at the front.
uvec4 vb_word_of(int j)
{
    return vb_words[VB_UNROLLS_VOXELS == 1 ? j : 0];
}

void vb_keep_word(int row, uvec4 word)
{
#if VB_UNROLLS_VOXELS
    vb_words[row] = word;
#else
    VB_FOR_RUN(vb_words[j] = j + 1 < VB_RUN ? vb_words[(j + 1) % VB_RUN] : word;)
#endif
}

// After a step for each of a word's voxels, of which this is the first.
void vb_emit_word(int j, ivec3 voxel, bool wanted)
{
    vb_store(vb_slab_place, voxel, wanted, vb_word_of(j));
    vb_keep_word(j, uvec4(0u));
}
#endif

uvec4 vb_clipped;
// For each channel, the largest exponent so far. The bits below it hold the x and j of a voxel that
// had it, so that one max() finds a non-finite value and where it is.
uvec4 vb_worst;
ivec2 vb_first_row;

void vb_begin(ivec3 first)
{
    vb_clipped = uvec4(0u);
    vb_worst = uvec4(0u);
    vb_first_row = first.yz;
}

void vb_emit(int j, ivec3 voxel, bool wanted, vec4 value)
{
#if VB_MAY_BE_NON_FINITE
    uvec4 size = floatBitsToUint(value);
    if (VB_HALF) // moves what rounds past the largest half up to infinity
        size = min(size & 0x7fffffffu, floatBitsToUint(65520.0)) +
               (0x7f800000u - floatBitsToUint(65520.0));
    vb_worst = max(vb_worst, (size & (uint(wanted) * 0x7f800000u)) | uint(voxel.x << 5 | j));
#endif
    vec4 limited = vb_limit(value);
#if VB_UNORM
    vb_clipped += uvec4(notEqual(limited, value)) & uint(wanted);
#endif
#if VB_WORD_VOXELS > 1
    vb_keep_word(j, vb_shift_in(vb_word_of(j), vb_pack(limited)));
#else
    if (VB_STORES_SLAB)
        vb_store(vb_slab_place, voxel, wanted, vb_pack(limited));
#endif
#if VB_FEEDS_MIPS
    ivec3 texel = voxel - vb_floats_origin;
    texel.z -= texel.z >= vb_floats_depth ? vb_floats_depth : 0;
    vec4 linear = vb_to_linear(limited);
    // Averaging pairs of rows here halves what the first mip has to store and read.
    if (!VB_PAIRS_ROWS)
        imageStore(vb_floats, texel, linear);
    else if (j % 2 == 1)
        imageStore(vb_floats, ivec3(texel.x, texel.y >> 1, texel.z),
                   vb_weigh_voxels(vb_row_before, linear, linear, vec3(0.5, 0.5, 0.0), 2));
    vb_row_before = linear;
#endif
}

void vb_count_clipped(int channel)
{
    uint count = vb_clipped[channel];
    if (count != 0u && atomicAdd(vb_status.clipped[channel][0], count) > ~count)
        atomicAdd(vb_status.clipped[channel][1], 1u);
}

void vb_end()
{
#if VB_UNORM
    VB_FOR(VB_CHANNELS, vb_count_clipped(i);)
#endif
#if VB_MAY_BE_NON_FINITE
    uint worst = max(max(vb_worst.r, vb_worst.g), max(vb_worst.b, vb_worst.a));
    if (worst >= 0x7f800000u) {
        uint channel =
            worst == vb_worst.r ? 1u : worst == vb_worst.g ? 2u : worst == vb_worst.b ? 3u : 4u;
        if (atomicCompSwap(vb_status.non_finite_channel, 0u, channel) == 0u) {
            uvec3 voxel =
                uvec3((worst >> 5) & 0x3fffu, uvec2(vb_first_row) + uvec2(worst & 31u, 0u));
            VB_FOR(3, vb_status.non_finite_voxel[i] = voxel[i];)
        }
    }
#endif
}
