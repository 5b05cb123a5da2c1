// Walks a noise that blends the corners of a cell along a run of RUN voxels in y.
//
// Each xz plane of corners that the run touches is hashed once. The noise's file gives:
//   Z_SHIFT, in cells, which keeps the middle slice (a 2D texture) off planes that show the grid
//   vec3 T(axis)(float fraction)                           what it needs to know about an axis
//   PLANE T(plane)(uvec4 corner_hashes, vec3 x, vec3 z, vb_octave)
//   SEGMENT T(join)(PLANE below, PLANE above, vb_octave)   all that holds within one cell
//   RESULT T(along)(SEGMENT, vec3 y)
// If EVOLVES, T(plane) turns its corners with lib/swing.glsl.

// What stays the same while an invocation steps along x.
vb_octave T(octave);
uint T(y_hash)[SPAN + 2];
vec3 T(y)[RUN];
bool T(in_later_cell)[RUN];
uvec2 T(z_hash);
vec3 T(z);

RESULT T(result)[RUN];

uvec2 T(both_sides)(uint cell, uint cells, uint axis)
{
    return uvec2(vb_axis_hash(cell, T(octave).key, axis),
                 vb_axis_hash(vb_next_cell(cell, cells), T(octave).key, axis));
}

// The sample's cell along an axis, and its place in the cell. Only a shift can pass the last cell.
uint T(locate)(uint position, uint cells, out float fraction)
{
    uint cell = vb_locate(position, cells, fraction);
#if KNOB_SHIFTS
    cell = vb_shift(cell, T(octave).knob, fraction);
#endif
    return cell;
}

uint T(wrap)(uint cell, uint cells)
{
    return KNOB_SHIFTS == 1 ? vb_wrap_once(cell, cells) : cell;
}

void T(prepare)(vb_octave octave, uint y[RUN], uint z)
{
    T(octave) = octave;
    float fraction;
    uint cell = T(locate)(y[0], octave.cells.y, fraction);
    FOR_RUN(
        T(in_later_cell)[j] = T(locate)(y[j], octave.cells.y, fraction) - cell != uint(LOW(j) >> 1);
        T(y)[j] = T(axis)(fraction);
    )
    cell = T(wrap)(cell, octave.cells.y);
    T(y_hash)[0] = vb_axis_hash(cell, octave.key, VB_Y);
    FOR_CELLS(
        cell = vb_next_cell(cell, octave.cells.y);
        T(y_hash)[k + 1] = vb_axis_hash(cell, octave.key, VB_Y);
    )
    cell = T(wrap)(T(locate)(z, octave.cells.z, fraction), octave.cells.z);
    if (Z_SHIFT > 0.0)
        cell = vb_wrap_once(vb_shift(cell, Z_SHIFT, fraction), octave.cells.z);
    T(z_hash) = T(both_sides)(cell, octave.cells.z, VB_Z);
    T(z) = T(axis)(fraction);
}

void T(run)(uint position_x)
{
    float fraction;
    uint cell = T(wrap)(T(locate)(position_x, T(octave).cells.x, fraction), T(octave).cells.x);
    uvec4 columns = T(both_sides)(cell, T(octave).cells.x, VB_X).xyxy ^ T(z_hash).xxyy;
    vec3 x = T(axis)(fraction);

    SEGMENT segment[SPAN + 1];
    PLANE below = T(plane)(columns ^ T(y_hash)[0], x, T(z), T(octave));
    FOR_CELLS(
        PLANE above = T(plane)(columns ^ T(y_hash)[k + 1], x, T(z), T(octave));
        segment[k] = T(join)(below, above, T(octave));
        below = above;
    )
    FOR_RUN(
        SEGMENT own = segment[LOW(j) >> 1];
        if (LOW(j) >> 1 != HIGH(j) >> 1)
            own = T(in_later_cell)[j] ? segment[HIGH(j) >> 1] : own;
        T(result)[j] = T(along)(own, T(y)[j]);
    )
}
