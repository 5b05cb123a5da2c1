// One axis of a Gaussian blur, from one plane to another.

layout(local_size_x = VB_LANES) in;

layout(location = VB_BLUR_BOX_FIRST) uniform ivec3 box_first;
layout(location = VB_BLUR_PLANE_SIZE) uniform ivec3 plane_size;
layout(location = VB_BLUR_AXIS_DIRECTION) uniform ivec3 axis_direction;
layout(location = VB_BLUR_RADIUS) uniform int blur_radius;

layout(binding = 0) uniform sampler2DArray source;
layout(binding = 0, r32f) writeonly restrict uniform image2DArray blurred;

// From the centre outwards.
layout(std430, binding = VB_BUFFER_TABLE) readonly restrict buffer Weights
{
    float weights[];
};

void main()
{
    ivec3 size = plane_size, direction = axis_direction;
    int radius = blur_radius;
    ivec3 first = box_first + ivec3(gl_GlobalInvocationID) * ivec3(1, VB_RUN, 1);
    ivec3 before[VB_RUN], after[VB_RUN];
    float sum[VB_RUN];
    VB_FOR_RUN(
        before[j] = after[j] = min(first + ivec3(0, j, 0), size - 1);
        sum[j] = vb_multiply(vb_read(source, before[j]), weights[0]);
    )
    int tap = 1;
    do {
        float weight = weights[tap];
        VB_FOR_RUN(
            before[j] = vb_near_edge(before[j] - direction, size);
            after[j] = vb_near_edge(after[j] + direction, size);
            float pair = vb_add(vb_read(source, before[j]), vb_read(source, after[j]));
            sum[j] = vb_add(sum[j], vb_multiply(pair, weight));
        )
    } while (++tap <= radius);
    VB_FOR_RUN(imageStore(blurred, first + ivec3(0, j, 0), vec4(sum[j]));)
}
