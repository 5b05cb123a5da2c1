// Shortens one axis of a plane. Each voxel is the mean of the part of the source that it covers.

layout(local_size_x = VB_LANES) in;

layout(location = VB_SHRINK_BOX_FIRST) uniform ivec3 box_first;
layout(location = VB_SHRINK_SHRUNK_SIZE) uniform ivec3 shrunk_size;
layout(location = VB_SHRINK_AXIS_DIRECTION) uniform ivec3 axis_direction;
layout(location = VB_SHRINK_SOURCE_LENGTH) uniform int source_length;

layout(binding = 0) uniform sampler2DArray source;
layout(binding = 0, r32f) writeonly restrict uniform image2DArray shrunk;

int along(ivec3 v, ivec3 direction)
{
    return v.x * direction.x + v.y * direction.y + v.z * direction.z;
}

void main()
{
    ivec3 direction = axis_direction;
    ivec3 voxel = min(box_first + ivec3(gl_GlobalInvocationID), shrunk_size - 1);
    ivec3 line = voxel * (1 - direction);

    // In units that make every border whole, a source voxel is `narrow` and a shrunk one `wide`.
    int wide = source_length, narrow = along(shrunk_size, direction);
    int start = along(voxel, direction) * wide, end = start + wide;
    int tap = int(uint(start) / uint(narrow));

    // Kahan's summation, since there may be 16,384 taps. It adds up halves, which cannot overflow.
    float sum = 0.0, excess = 0.0, least = VB_INFINITY, most = -VB_INFINITY;
    do {
        float value = texelFetch(source, line + tap * direction, 0).r;
        int overlap = min((tap + 1) * narrow, end) - max(tap * narrow, start);
        float weight = vb_divide(float(overlap), float(2 * wide));
        float term = vb_subtract(vb_multiply(value, weight), excess);
        float next = vb_add(sum, term);
        excess = vb_subtract(vb_subtract(next, sum), term);
        sum = next;
        least = vb_min(least, value);
        most = vb_max(most, value);
    } while (++tap * narrow < end);

    // The clamp undoes the weights' rounding in a flat region, which so keeps its exact value.
    imageStore(shrunk, voxel, vec4(vb_min(vb_max(vb_add(sum, sum), least), most)));
}
