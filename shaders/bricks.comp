// Lists, for each brick of voxels, the cells whose points can matter anywhere in it.
// A list may hold too many without changing any voxel, so this arithmetic need not be exact.
//
// The noise's file gives RIVALS, the number of nearest points that a point has to contend with,
// T(distance) to find them, T(horizon) and T(contends).

layout(local_size_x = VB_LANES) in;

layout(location = VB_BRICKS_FIRST_BRICK) uniform uvec3 first_brick;
layout(location = VB_BRICKS_BRICK_COUNT) uniform uvec3 brick_count;
layout(location = VB_BRICKS_BRICK_SIZE) uniform uvec3 brick_size;
layout(location = VB_BRICKS_CELLS_AND_SEED) uniform uvec4 cells_and_seed;
layout(location = VB_BRICKS_PRESET_SEED_KNOB_AND_START) uniform uvec3 preset_seed_knob_and_start;
layout(location = VB_BRICKS_CIRCLE_AND_EVOLVE) uniform vec3 circle_and_evolve;

layout(std430, binding = VB_BUFFER_LISTS) writeonly restrict buffer Lists
{
    uvec4 lists[];
};

// 0 for the axis that a planar noise ignores.
const ivec3 USED = ivec3(1, 1, 1 - PLANAR);

vb_octave octave;
ivec3 middle_cell;
vec3 centre; // from the middle cell

float place_of(uint voxel, int axis)
{
    float fraction;
    uint cell = vb_locate(vb_centre(voxel, VB_STEP[axis]), octave.cells[axis], fraction);
    return float(int(cell) - middle_cell[axis]) + fraction;
}

// Sets middle_cell and centre along one axis, and returns the brick's half extent.
float measure_brick(uint brick, int axis)
{
    uint first = brick * brick_size[axis];
    uint last = min(first + brick_size[axis], VB_SIZE[axis]) - 1u;
    middle_cell[axis] = VB_WINDOW / 2 + vb_window_start(first, brick_size[axis], VB_SIZE[axis],
                                                        VB_STEP[axis], octave.cells[axis]);
    centre[axis] = 0.5 * (place_of(first, axis) + place_of(last, axis));
    return place_of(last, axis) - centre[axis] + 1e-5;
}

uint hash_of(int offset, int axis)
{
    uint cell = vb_wrap_cell(middle_cell[axis] + offset, octave.cells[axis], octave.inverse[axis]);
    return vb_axis_hash(cell, octave.key, uvec3(VB_X, VB_Y, VB_Z)[axis]);
}

vec3 point_of(ivec3 offset)
{
    uint hash = hash_of(offset.x, 0) ^ hash_of(offset.y, 1) ^ hash_of(offset.z, 2);
    vec4 point = vb_point(hash);
#if EVOLVES
    point = vb_swing_point(point, hash, octave.sway);
#endif
    return (vb_jitter(point.xyz, octave.knob) - 8.0 + vec3(offset) - centre) * vec3(USED);
}

// Any points would do as rivals; the nearest of the cells around the centre prune best.
void find_rivals(out vec3 first, out vec3 second)
{
    first = second = vec3(8.0);
#if RIVALS
    ivec3 corner = ivec3(floor(centre - 0.5)) * USED;
    int i = 0;
    do {
        vec3 point = point_of(corner + ivec3(i & 1, (i >> 1) & 1, i >> 2));
        bool best = T(distance)(point) < T(distance)(first);
        second = best ? first : T(distance)(point) < T(distance)(second) ? point : second;
        first = best ? point : first;
    } while (++i < (PLANAR == 1 ? 4 : 8));
    second = RIVALS == 2 ? second : first;
#endif
}

void main()
{
    uvec3 brick = min(gl_GlobalInvocationID, brick_count - 1u);
    uint slot = preset_seed_knob_and_start.z + brick.x +
                brick_count.x * (brick.y + brick_count.y * brick.z);
    brick += first_brick;
    octave = vb_octave_of(SALT, cells_and_seed.xyz, cells_and_seed.w, preset_seed_knob_and_start.x,
                          uintBitsToFloat(preset_seed_knob_and_start.y));
#if EVOLVES
    octave = vb_evolving(octave, circle_and_evolve.z, circle_and_evolve.xy);
#endif
    vec3 extent = vec3(measure_brick(brick.x, 0), measure_brick(brick.y, 1),
                       measure_brick(brick.z, 2)) * vec3(USED);

    vec3 first, second;
    find_rivals(first, second);
    float horizon = min(max(T(horizon)(first, extent), T(horizon)(second, extent)), float(WIDEST));
    ivec3 low = ivec3(floor(centre - extent - horizon - 1e-4)) * USED;
    ivec3 high = ivec3(floor(centre + extent + horizon + 1e-4)) * USED;

    uvec4 list = uvec4(0u);
    bool escaped = false;
    ivec3 offset = low;
    do {
        vec3 point = point_of(offset);
        bool matters = T(contends)(point, first, extent) || T(contends)(point, second, extent);
        uvec3 place = uvec3(offset + VB_WINDOW / 2);
        uint row = PLANAR == 1 ? place.y : place.z + uint(VB_WINDOW) * place.y;
        uint bit = place.x + uint(VB_WINDOW) * row;
        escaped = escaped || (matters && max(place.x, max(place.y, place.z)) >= uint(VB_WINDOW));
        list |= uvec4(equal(uvec4(bit >> 5), uvec4(0u, 1u, 2u, 3u))) * uint(matters) << (bit & 31u);

        bool row_ends = offset.x == high.x;
        bool plane_ends = row_ends && offset.z == high.z;
        offset = ivec3(row_ends ? low.x : offset.x + 1, offset.y + int(plane_ends),
                       plane_ends ? low.z : offset.z + int(row_ends));
    } while (offset.y <= high.y);
    lists[slot] = escaped ? uvec4(0u) : list;
}
