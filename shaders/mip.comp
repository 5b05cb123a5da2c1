// Makes a box of one mip level from the floats of the level above.
//
// Each voxel is the mean of the part of the volume that it covers, so an odd size takes three taps
// and the volume's mean is kept. Axes are summed in the order y, x, z. VB_TAPS is 1 along y where
// the stage has already averaged the rows.

layout(local_size_x = VB_LANES) in;

layout(location = VB_MIP_BOX_FIRST) uniform ivec3 box_first;
layout(location = VB_MIP_BOX_END) uniform ivec3 box_end;
layout(location = VB_MIP_SLAB_PLACE) uniform ivec3 slab_place;
// Each of these places is an origin, and the depth at which z wraps.
layout(location = VB_MIP_FLOATS_PLACE) uniform ivec4 floats_place;
layout(location = VB_MIP_ABOVE_PLACE) uniform ivec4 above_place;
layout(location = VB_MIP_ABOVE_SIZE) uniform ivec3 above_size;

layout(binding = 0) uniform sampler2DArray above;
layout(binding = 1, VB_FLOATS_LAYOUT) writeonly restrict uniform image2DArray floats;

// Voxels for each invocation, which llvmpipe is slow to start. They lie along x, since a processor
// fetches ahead only what is read in order.
const int STEPS = VB_RUN;

vec3 weights_of(int index, int size)
{
    int count = size >> 1;
    vec3 odd = vec3(vb_divide(float(count - index), float(size)),
                    vb_divide(float(count), float(size)), vb_divide(float(index + 1), float(size)));
    return size > 1 && (size & 1) == 1 ? odd : vec3(0.5, 0.5, 0.0);
}

// A tap of weight 0 repeats the one before it, so it is never outside what `above` holds.
ivec3 taps_of(int index, int size, int origin, int taps)
{
    if (taps == 1)
        return ivec3(index - (origin >> 1));
    return min(2 * index + ivec3(0, 1, 1 + (size & 1)), size - 1) - origin;
}

ivec3 x_taps, y_taps, z_taps;
vec3 x_weights, y_weights, z_weights;

vec4 column(int x, int z)
{
    return vb_weigh_voxels(texelFetch(above, ivec3(x, y_taps[0], z), 0),
                           texelFetch(above, ivec3(x, y_taps[1], z), 0),
                           texelFetch(above, ivec3(x, y_taps[2], z), 0), y_weights, VB_TAPS.y);
}

vec4 slice(int z)
{
    return vb_weigh_voxels(column(x_taps[0], z), column(x_taps[1], z), column(x_taps[2], z),
                           x_weights, VB_TAPS.x);
}

void main()
{
    ivec3 size = above_size, end = box_end, place = slab_place;
    ivec4 from = above_place, to = floats_place;
    ivec3 voxel = box_first + ivec3(gl_WorkGroupID) * ivec3(VB_LANES * STEPS, 1, 1);
    int x = voxel.x + int(gl_LocalInvocationID.x);
    int end_x = min(voxel.x + VB_LANES * STEPS, end.x);
    const vec3 halves = vec3(0.5, 0.5, 0.0);

    y_taps = taps_of(voxel.y, size.y, from.y, VB_TAPS.y);
    z_taps = taps_of(voxel.z, size.z, from.z, VB_TAPS.z);
    z_taps -= ivec3(greaterThanEqual(z_taps, ivec3(from.w))) * from.w;
    y_weights = VB_TAPS.y == 3 ? weights_of(voxel.y, size.y) : halves;
    z_weights = VB_TAPS.z == 3 ? weights_of(voxel.z, size.z) : halves;
    do {
        voxel.x = min(x, end.x - 1);
        x_taps = taps_of(voxel.x, size.x, from.x, VB_TAPS.x);
        x_weights = VB_TAPS.x == 3 ? weights_of(voxel.x, size.x) : halves;
        vec4 mean = vb_limit(vb_weigh_voxels(slice(z_taps[0]), slice(z_taps[1]), slice(z_taps[2]),
                                             z_weights, VB_TAPS.z));
        if (VB_STORES_SLAB)
            vb_store(place, voxel, true, vb_pack(vb_from_linear(mean)));
        ivec3 texel = voxel - to.xyz;
        imageStore(floats, ivec3(texel.xy, texel.z - (texel.z >= to.w ? to.w : 0)), mean);
        x += VB_LANES;
    } while (x < end_x);
}
