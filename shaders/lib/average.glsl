// The arithmetic of the mips. With VB_SRGB, they average r, g and b in linear light.

#define VB_IS_COLOUR(channel) (VB_SRGB == 1 && channel < 3)
#define VB_LARGEST_FLOAT uintBitsToFloat(0x7f7fffffu)
#define VB_LARGEST_STORED (VB_HALF ? uintBitsToFloat(0x477fefffu) : VB_LARGEST_FLOAT)

// The sRGB curve, continued past 1 and mirrored below 0. Its power segment is written around 1, so
// that white stays exact.
float vb_decode_srgb(float encoded)
{
    float size = vb_abs(encoded);
    float base = vb_add(vb_multiply(vb_subtract(size, 1.0), 0.947867299), 1.0);
    float power = min(vb_exp(vb_multiply(vb_log(base), 2.4)), VB_LARGEST_FLOAT);
    float light = size <= 0.04045 ? vb_multiply(size, 0.0773993808) : power;
    return encoded < 0.0 ? vb_negate(light) : light;
}

float vb_encode_srgb(float light)
{
    float size = vb_abs(light);
    float base = vb_exp(vb_multiply(vb_log(size), 0.416666667));
    float power = min(vb_add(vb_multiply(vb_subtract(base, 1.0), 1.055), 1.0), VB_LARGEST_STORED);
    float encoded = size <= 0.00313080495 ? vb_multiply(size, 12.92) : power;
    return light < 0.0 ? vb_negate(encoded) : encoded;
}

// From a voxel as it is stored to the values that are averaged, and back.
vec4 vb_to_linear(vec4 voxel)
{
    VB_FOR(VB_CHANNELS, if (VB_IS_COLOUR(i)) voxel[i] = vb_decode_srgb(voxel[i]);)
    return voxel;
}

vec4 vb_from_linear(vec4 voxel)
{
    VB_FOR(VB_CHANNELS, if (VB_IS_COLOUR(i)) voxel[i] = vb_encode_srgb(voxel[i]);)
    return VB_SRGB == 1 ? vb_limit(voxel) : voxel;
}

// One axis of the mip filter: the weighted sum of the first `taps` of three voxels.
vec4 vb_weigh_voxels(vec4 a, vec4 b, vec4 c, vec3 weights, int taps)
{
    if (taps == 1)
        return a;
    // Three rounded weights may sum to more than 1, which must not carry a value to infinity.
    vec4 sum = vec4(0.0);
    VB_FOR(VB_CHANNELS,
        sum[i] = vb_add(vb_multiply(a[i], weights.x), vb_multiply(b[i], weights.y));
        float largest = VB_IS_COLOUR(i) ? VB_LARGEST_FLOAT : VB_LARGEST_STORED;
        if (taps == 3)
            sum[i] = clamp(vb_add(sum[i], vb_multiply(c[i], weights.z)), -largest, largest);
    )
    return sum;
}
