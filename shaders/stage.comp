// The frame of every stage. An invocation bakes a run of VB_RUN voxels along y, then steps along x.
// The generated part gives vb_prepare(), for all that x does not change; vb_walk(), for the layers
// that a run shares; and vb_evaluate(), for one voxel.

layout(local_size_x = VB_LANES, local_size_z = VB_SLICES_IN_GROUP) in;

const int VB_NOWHERE = 0x7fff;

// Does `body` for each row j of the run that starts at `first`. Words must all take their turn.
#if VB_UNROLLS_VOXELS
#define VB_FOR_ROWS VB_FOR_RUN
#else
#define VB_FOR_ROWS(body)                                                                         \
    int j = 0;                                                                                    \
    do {                                                                                          \
        body                                                                                      \
    } while (++j < VB_RUN * vb_one && (VB_WORD_VOXELS > 1 || first.y + j < vb_box_end.y));
#endif

bool vb_is_wanted(ivec3 voxel)
{
    return voxel.x < vb_box_end.x && voxel.y >= vb_box_first.y && voxel.y < vb_box_end.y;
}

void vb_bake_voxel(int j, ivec3 first, uvec3 position)
{
    ivec3 voxel = first + ivec3(0, j, 0);
    bool wanted = vb_is_wanted(voxel);
    // Lanes and rows outside the volume are computed like the rest, and their stores fall away.
    vec4 value = vb_evaluate(j, min(voxel, ivec3(VB_SIZE) - 1), position);
    // Rows beside the box are right too, unless they needed an input that holds only the box.
    if (VB_STREAMS_INPUTS && !wanted)
        voxel.x = VB_NOWHERE;
    vb_emit(j, voxel, wanted, value);
}

void vb_bake_run(ivec3 first, uint y[VB_RUN], uint z)
{
    uint inside_x = uint(min(first.x, vb_box_end.x - 1));
    uint x = vb_centre(inside_x, VB_STEP[0]);
    vb_walk(uvec3(inside_x, first.yz), x, y, z);
    // A lane past the box must not store the last column's values beside it.
    ivec3 column = ivec3(first.x < vb_box_end.x ? first.x : VB_NOWHERE, first.yz);
#if VB_UNROLLS_VOXELS
    VB_FOR_ROWS(vb_bake_voxel(j, column, uvec3(x, y[j], z));)
#else
    VB_FOR_ROWS(vb_bake_voxel(j, column, uvec3(x, vb_centre(uint(first.y + j), VB_STEP[1]), z));)
#endif
}

#if VB_WORD_VOXELS > 1
// llvmpipe's stores cost by the store and not by the byte, so a lane bakes neighbours along x and
// stores them together.
void vb_bake_words(ivec3 first, uint y[VB_RUN], uint z)
{
    int taken = 0;
    do
        vb_bake_run(first + ivec3(taken, 0, 0), y, z);
    while (++taken < VB_WORD_VOXELS * vb_one);
    VB_FOR_ROWS(vb_emit_word(j, first + ivec3(0, j, 0), vb_is_wanted(first + ivec3(0, j, 0)));)
}

// A group's words can be wider than the box, so its lanes also share out several runs.
#define VB_STRIDE (vb_lanes_in.x * VB_WORD_VOXELS)

ivec2 vb_first_column_and_run()
{
    int lane = int(gl_LocalInvocationID.x);
    return ivec2((lane & (vb_lanes_in.x - 1)) * VB_WORD_VOXELS,
                 int(gl_WorkGroupID.y) * vb_lanes_in.z + (lane >> vb_lanes_in.y));
}
#else
#define vb_bake_words vb_bake_run
#define VB_STRIDE VB_LANES

ivec2 vb_first_column_and_run()
{
    return ivec2(gl_LocalInvocationID.x, gl_GlobalInvocationID.y);
}
#endif

// llvmpipe ends all loops after 65,535 passes and says nothing, so see whether one still runs.
// Two passes would not tell: the compiler peels off the first, and a spent loop still makes one.
void vb_check_loops()
{
    int passes = 0;
    do
        passes++;
    while (passes < vb_options_in.z);
    if (passes != VB_LOOP_CHECK_PASSES)
        atomicOr(vb_status.ran_out_of_loops, 1u);
}

// A compiler drops all the code after a loop that it knows to be endless, the check above too. So
// one invocation raises a bit of the status as it starts, and lowers it only if it ends.
void vb_mark_unfinished()
{
    if (VB_CHECKS_LOOPS && gl_GlobalInvocationID == uvec3(0u))
        atomicAdd(vb_status.ran_out_of_loops, 2u);
}

void vb_mark_finished()
{
    if (VB_CHECKS_LOOPS && gl_GlobalInvocationID == uvec3(0u))
        atomicAdd(vb_status.ran_out_of_loops, uint(-2));
}

void main()
{
    vb_box_first = vb_box_first_in;
    vb_box_end = vb_box_end_in;
    vb_slab_place = vb_slab_place_in;
    vb_floats_origin = vb_floats_place_in.xyz;
    vb_floats_depth = vb_floats_place_in.w;
    vb_counting_again = vb_options_in.y != 0;
    vb_one = vb_options_in.z / VB_LOOP_CHECK_PASSES;
    vb_zero = float(vb_one - 1);
    vb_read_moment();

    // Runs start at multiples of VB_RUN, wherever the box does.
    int stride = VB_STRIDE, reach = vb_options_in.x * stride;
    ivec2 start = vb_first_column_and_run();
    ivec3 first = ivec3(vb_box_first.x + int(gl_WorkGroupID.x) * reach + start.x,
                        (vb_box_first.y / VB_RUN + start.y) * VB_RUN,
                        vb_box_first.z + int(gl_GlobalInvocationID.z));
    if (VB_WORD_VOXELS > 1 && first.y >= vb_box_end.y)
        first.xy = ivec2(vb_box_end.x, (vb_box_end.y - 1) / VB_RUN * VB_RUN);
    int end_x = min(first.x + reach, vb_box_end.x);
    if (VB_SLICES_IN_GROUP > 1 && first.z >= vb_box_end.z)
        return;

    vb_mark_unfinished();
    uint y[VB_RUN];
    VB_FOR_RUN(y[j] = vb_centre(uint(first.y + j), VB_STEP[1]);)
    uint z = vb_centre(uint(first.z), VB_STEP[2]);
    vb_prepare(uvec3(first), y, z);
    vb_begin(first);
    do {
        vb_bake_words(first, y, z);
        first.x += stride;
    } while (VB_STEPS_ALONG_X && first.x < end_x);
    vb_end();
    if (VB_CHECKS_LOOPS)
        vb_check_loops();
    vb_mark_finished();
}
