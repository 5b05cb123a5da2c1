// What a stage's program is told, and what it reports. See src/codegen/interface.h.

layout(location = VB_UNIFORM_BOX_FIRST) uniform ivec3 vb_box_first_in;
layout(location = VB_UNIFORM_BOX_END) uniform ivec3 vb_box_end_in;
layout(location = VB_UNIFORM_SLAB_PLACE) uniform ivec3 vb_slab_place_in;
// How a work group's lanes lie: how many along x, the logarithm of that, and how many along y.
layout(location = VB_UNIFORM_LANES) uniform ivec3 vb_lanes_in;
// The origin of the floats that feed the mips, and the depth at which their z wraps.
layout(location = VB_UNIFORM_FLOATS_PLACE) uniform ivec4 vb_floats_place_in;
// The steps along x, whether equalize counts a second time, and VB_LOOP_CHECK_PASSES.
layout(location = VB_UNIFORM_OPTIONS) uniform ivec3 vb_options_in;
// The voxels that the lists of points cover.
layout(location = VB_UNIFORM_LISTED_FIRST) uniform ivec3 vb_listed_first_in;
layout(location = VB_UNIFORM_LISTED_SIZE) uniform ivec3 vb_listed_size_in;

// Seeds, parameters and levels: all that can change without a new program.
layout(std140, binding = 0) uniform vb_Numbers
{
    uvec4 vb_numbers[VB_NUMBER_ROWS];
};

layout(std430, binding = VB_BUFFER_STATUS) restrict buffer vb_Status
{
    VB_STATUS_FIELDS
} vb_status;

layout(std430, binding = VB_BUFFER_LISTS) readonly restrict buffer vb_Lists
{
    uvec4 vb_lists[];
};

// llvmpipe reads a uniform lane by lane inside a loop, so main() copies them here first.
ivec3 vb_box_first, vb_box_end, vb_slab_place, vb_floats_origin;
int vb_floats_depth;
bool vb_counting_again;
uint vb_seed, vb_frame;
vec2 vb_circle;
float vb_time;
// Hides the bounds of loops that must stay loops. Unrolled, they compile slowly and run out of
// registers.
int vb_one;
float vb_zero; // likewise unknown to the compiler

// The numbers start with a vb_moment.
void vb_read_moment()
{
    vb_seed = vb_numbers[0].x;
    vb_frame = vb_numbers[0].y;
    vb_circle = uintBitsToFloat(vb_numbers[0].zw);
    vb_time = uintBitsToFloat(vb_numbers[1].x);
}

// For a group of layers whose lists begin at `start` in vb_lists, returns the index of the first
// layer's row of bricks that holds `voxel`, and the stride between layers. Moves `start` past them.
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
