// What a stage's program is told, and what it reports. Mirrored in src/codegen/program.h.

layout(location = 0) uniform ivec3 vb_box_first_in;
layout(location = 1) uniform ivec3 vb_box_end_in;
layout(location = 2) uniform ivec3 vb_slab_origin_in;
layout(location = 3) uniform ivec4 vb_floats_place_in; // origin, and the depth at which z wraps
layout(location = 4) uniform ivec3 vb_options_in;      // steps along x, counting again, 4
layout(location = 5) uniform ivec3 vb_listed_first_in; // the voxels that the brick lists cover
layout(location = 6) uniform ivec3 vb_listed_size_in;

// Seeds, parameters and levels: all that can change without a new program.
layout(std140, binding = 0) uniform vb_Numbers
{
    uvec4 vb_numbers[VB_NUMBER_ROWS];
};

layout(std430, binding = 0) restrict buffer vb_Status
{
    uvec3 spoilt_voxel;
    uint spoilt_channel;
    uvec2 clipped[4];
    uint least[4];
    uint most[4];
    uint ran_out_of_loops;
} vb_status;

layout(std430, binding = 1) readonly restrict buffer vb_Lists
{
    uvec4 vb_lists[];
};

// llvmpipe reads a uniform lane by lane inside a loop, so main() copies them here first.
ivec3 vb_box_first, vb_box_end, vb_slab_origin, vb_floats_origin;
int vb_floats_depth;
bool vb_counting_again;
uint vb_seed;
// Hides the bounds of loops that must stay loops. Unrolled, they compile slowly and run out of
// registers.
int vb_one;
float vb_zero; // likewise unknown to the compiler

// Where the lists of a row of bricks start for the first of some layers, and how far on the next
// layer's do. All these layers' lists start at `start`, which moves on.
uvec2 vb_list_row(uvec3 voxel, uvec3 brick, uint layers, inout uint start)
{
    uvec3 first = uvec3(vb_listed_first_in) / brick;
    uvec3 last = uvec3(vb_listed_first_in + vb_listed_size_in - 1) / brick;
    uvec3 count = last - first + 1u;
    uvec3 index = clamp(voxel / brick, first, last) - first;
    uint row = start + count.x * (index.y + count.y * index.z) - first.x;
    uint bricks = count.x * count.y * count.z;
    start += layers * bricks;
    return uvec2(row, bricks);
}

// Where a voxel lies in the planes of a streamed input.
ivec3 vb_streamed(ivec3 voxel)
{
    return clamp(voxel, vb_box_first, vb_box_end - 1) - vb_box_first;
}

float vb_p(uint position)
{
    precise float p = float(position) * (1.0 / 4294967296.0);
    return p;
}

// An octave from two rows of the numbers: (cells, seed) and (knob, inverse).
vb_octave vb_octave_in(uint salt, int row)
{
    uvec4 first = vb_numbers[row], second = vb_numbers[row + 1];
    vb_octave octave = vb_octave_of(salt, first.xyz, first.w, vb_seed, uintBitsToFloat(second.x));
    octave.inverse = second.yzw;
    return octave;
}
