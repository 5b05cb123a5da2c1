// The frame of every stage. An invocation bakes a run of VB_RUN voxels along y, then steps along x.
// The generated part gives vb_prepare(), for all that x does not change; vb_walk(), for the layers
// that a run shares; and vb_evaluate(), for one voxel.

layout(local_size_x = VB_LANES, local_size_z = VB_SLICES_IN_GROUP) in;

const int VB_NOWHERE = 0x7fff;

void vb_bake_voxel(int j, ivec3 first, uvec3 position)
{
    ivec3 voxel = first + ivec3(0, j, 0);
    bool wanted = voxel.x < vb_box_end.x && voxel.y >= vb_box_first.y && voxel.y < vb_box_end.y;
    // Lanes and rows outside the volume are computed like the rest, and their stores fall away.
    vec4 value = vb_evaluate(j, min(voxel, ivec3(VB_SIZE) - 1), position);
    // Rows beside the box are right too, unless they needed an input that holds only the box.
    if (VB_STREAMS_INPUTS && !wanted)
        voxel.x = VB_NOWHERE;
    vb_emit(j, voxel, wanted, value);
}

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
    vb_slab_origin = vb_slab_origin_in;
    vb_floats_origin = vb_floats_place_in.xyz;
    vb_floats_depth = vb_floats_place_in.w;
    vb_counting_again = vb_options_in.y != 0;
    vb_one = vb_options_in.z / VB_LOOP_CHECK_PASSES;
    vb_zero = float(vb_one - 1);
    vb_read_moment();

    // Runs start at multiples of VB_RUN, wherever the box does.
    int reach = vb_options_in.x * VB_LANES;
    ivec3 first = ivec3(vb_box_first.x + int(gl_WorkGroupID.x) * reach +
                            int(gl_LocalInvocationID.x),
                        (vb_box_first.y / VB_RUN + int(gl_GlobalInvocationID.y)) * VB_RUN,
                        vb_box_first.z + int(gl_GlobalInvocationID.z));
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
        uint inside_x = uint(min(first.x, vb_box_end.x - 1));
        uint x = vb_centre(inside_x, VB_STEP[0]);
        vb_walk(uvec3(inside_x, first.yz), x, y, z);
        // A lane past the box must not store the last column's values beside it.
        ivec3 column = ivec3(first.x < vb_box_end.x ? first.x : VB_NOWHERE, first.yz);
#if VB_UNROLLS_VOXELS
        VB_FOR_RUN(vb_bake_voxel(j, column, uvec3(x, y[j], z));)
#else
        int j = 0;
        do {
            uvec3 position = uvec3(x, vb_centre(uint(first.y + j), VB_STEP[1]), z);
            vb_bake_voxel(j, column, position);
        } while (++j < VB_RUN * vb_one && first.y + j < vb_box_end.y);
#endif
        first.x += VB_LANES;
    } while (VB_STEPS_ALONG_X && first.x < end_x);
    vb_end();
    if (VB_CHECKS_LOOPS)
        vb_check_loops();
    vb_mark_finished();
}
