// autolevel, equalize and match, once the whole volume has been measured. See src/bake/levelling.c.

// Orders floats as unsigned integers.
uint vb_rank_key(float x)
{
    uint bits = floatBitsToUint(vb_flush_tiny(x));
    return bits ^ (uint(int(bits) >> 31) | 0x80000000u);
}

// A key's high 21 bits are its bin.
const uint VB_BIN_BITS = 11u, VB_BIN_MASK = (1u << VB_BIN_BITS) - 1u;

// `bounds` holds the bits of the least value and of the range, both scaled, and of the scale.
float vb_autolevel(float x, uvec3 bounds)
{
    vec3 numbers = uintBitsToFloat(bounds);
    float share = vb_divide(vb_subtract(vb_multiply(x, numbers.z), numbers.x), numbers.y);
    return VB_NAN_IF(!vb_is_finite(x), bounds.y == 0u ? 0.0 : share);
}

#if VB_EQUALIZES
layout(std430, binding = VB_BUFFER_RANKS) readonly restrict buffer vb_Ranks
{
    uint vb_ranks[];
};

// A bin's entry holds the share of voxels below it and its own, in 2^-20ths: 20 and 11 bits. With
// the top bit set it is instead where a crowded bin's table starts, with a rank for every key.
//
// `table` is (start << 2 | ties, least key, greatest key). Bit 0 of the ties says that several
// voxels share the least value, and bit 1 the greatest.
float vb_equalize(float x, uvec3 table)
{
    uint key = clamp(vb_rank_key(x), table.y, table.z);
    uint start = table.x >> 2;
    uint entry = vb_ranks[start + (key >> VB_BIN_BITS) - (table.y >> VB_BIN_BITS)];
    uint rank = (entry & ~VB_BIN_MASK) + (entry & VB_BIN_MASK) * (key & VB_BIN_MASK);
    if (entry >= 0x80000000u)
        rank = vb_ranks[start + (entry & 0x7fffffffu) + (key & VB_BIN_MASK)];
    precise float share = float(int(rank)) * (1.0 / 2147483648.0);
    share = key == table.z && (table.x & 2u) != 0u ? 1.0 : share;
    share = key == table.y && (table.x & 1u) != 0u ? 0.0 : share;
    return VB_NAN_IF(!vb_is_finite(x), share);
}

// The value below which lies that share of an input's channel. Its table starts at `table.x`.
float vb_quantile(float share, uvec3 table)
{
    precise float place = (vb_is_nan(share) ? 0.0 : share) * float(VB_QUANTILES);
    float below = floor(place);
    uint entry = table.x + uint(int(below));
    float low = uintBitsToFloat(vb_ranks[entry]);
    float high = uintBitsToFloat(vb_ranks[min(entry + 1u, table.x + uint(VB_QUANTILES))]);
    float rise = vb_multiply(vb_subtract(place, below), vb_subtract(high, low));
    return VB_NAN_IF(vb_is_nan(share), vb_min(vb_add(low, rise), high));
}
#endif
