// Rounds voxels to the output format with our own code, since drivers' rounding differs.
// VB_COMPONENT follows vb_component in src/volume/format.h.

#define VB_UNORM (VB_COMPONENT <= 1)
#define VB_HALF (VB_COMPONENT == 2)
#define VB_FLOAT (VB_COMPONENT == 3)

// What the format can hold of a voxel, before rounding.
vec4 vb_limit(vec4 voxel)
{
#if VB_UNORM
    return intBitsToFloat(clamp(floatBitsToInt(voxel), 0, floatBitsToInt(1.0)));
#else
    return vec4(vb_flush_tiny(voxel.r), vb_flush_tiny(voxel.g), vb_flush_tiny(voxel.b),
                vb_flush_tiny(voxel.a));
#endif
}

// To the nearest of 0 .. steps - 1, exactly.
uvec4 vb_unorm(vec4 x, float steps)
{
    precise vec4 guess = floor(x * (steps - 1.0) + 0.5);
    // The product's own rounding may have carried it up to a half.
    precise vec4 excess = x * steps - (guess - 0.5);
    return uvec4(ivec4(guess)) - uvec4(lessThan(excess, x));
}

// To the nearest half float, ties to even.
uvec4 vb_half(vec4 x)
{
    uvec4 size = floatBitsToUint(x) & 0x7fffffffu;
    uvec4 normal = (size - 0x38000000u + 0xfffu + ((size >> 13) & 1u)) >> 13;
    // Floats from 0.5 up have the spacing of the smallest halves.
    precise vec4 shifted = abs(x) + 0.5;
    uvec4 small = floatBitsToUint(shifted) - floatBitsToUint(0.5);
    uvec4 is_small = uvec4(ivec4(size - 0x38800000u) >> 31);
    uvec4 rounded = (small & is_small) | (normal & ~is_small);
    return rounded | ((floatBitsToUint(x) >> 31) & min(rounded, 1u)) << 15;
}

// From the result of vb_limit to the voxel's bytes in the file.
uvec4 vb_pack(vec4 voxel)
{
    const uvec4 kept = uvec4(lessThan(ivec4(0, 1, 2, 3), ivec4(VB_CHANNELS)));
#if VB_FLOAT
    return floatBitsToUint(voxel);
#elif VB_COMPONENT == 0
    uvec4 c = vb_unorm(voxel, 256.0) * kept;
    return uvec4(c.r | c.g << 8 | c.b << 16 | c.a << 24);
#else
    uvec4 c = (VB_HALF ? vb_half(voxel) : vb_unorm(voxel, 65536.0)) * kept;
    return uvec4(c.r | c.g << 16, c.b | c.a << 16, 0u, 0u);
#endif
}
