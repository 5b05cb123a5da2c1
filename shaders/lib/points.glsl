// One random point in each cell, and the bricks that list the points which matter to them.

// Cells along each side of the window that a brick's list covers: one bit for each of 125 cells,
// x fastest, then z (unless the noise is planar), then y. An empty list stands for "search widely".
const int VB_WINDOW = 5;

// The point's place in its cell plus 8, then its id. Floats from 8 to 9 have exactly our 20 bits of
// fraction.
vec4 vb_point(uint hash)
{
    uvec3 draws = hash * uvec3(VB_DRAW[0], VB_DRAW[1], VB_DRAW[2]);
    return vec4(uintBitsToFloat((draws >> 12) | 0x41000000u), vb_unit(hash * VB_DRAW[3]));
}

vec3 vb_jitter(vec3 place, float jitter)
{
    precise vec3 drawn_in = (place - 8.5) * jitter + 8.5;
    return drawn_in;
}

// Floats that are not negative order as their bits do, and llvmpipe's integer min is a third of
// the work of its float min.
#define vb_ordered floatBitsToUint

// The first cell of the window of the brick that holds a voxel, along one axis.
int vb_window_start(uint voxel, uint brick_edge, uint size, uvec2 step, uint cells)
{
    uint middle = min(voxel / brick_edge * brick_edge + brick_edge / 2u, size - 1u);
    float fraction;
    return int(vb_locate(vb_centre(middle, step), cells, fraction)) - VB_WINDOW / 2;
}

// Clears the lowest set bit and returns its number.
int vb_take_bit(inout uvec4 bits)
{
    bvec3 later = bvec3(bits.x == 0u, (bits.x | bits.y) == 0u, (bits.x | bits.y | bits.z) == 0u);
    uint word = later.z ? bits.w : later.y ? bits.z : later.x ? bits.y : bits.x;
    int base = later.z ? 96 : later.y ? 64 : later.x ? 32 : 0;
    bits &= bits - uvec4(1u, uvec3(later));
    // The exponent of the lone bit as a float: findLSB is slow on llvmpipe.
    return base + int((floatBitsToUint(float(int(word & -word))) >> 23) & 255u) - 127;
}
