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
vec3 T(y)[RUN];
uvec2 T(z_hash);
vec3 T(z);

RESULT T(result)[RUN];

uvec2 T(both_sides)(uint cell, uint cells, uint axis)
{
    return uvec2(vb_axis_hash(cell, T(octave).key, axis),
                 vb_axis_hash(vb_next_cell(cell, cells), T(octave).key, axis));
}

// The sample's cell along an axis, and its place in the cell. Only a shift can pass the last cell.
#if KNOB_SHIFTS
uint T(locate)(uint position, uint cells, out float fraction)
{
    uint cell = vb_locate(position, cells, fraction);
    return vb_shift(cell, T(octave).knob, fraction);
}
#define LOCATE T(locate)
#define WRAP(cell, cells) vb_wrap_once(cell, cells)
#else
#define LOCATE vb_locate
#define WRAP(cell, cells) (cell)
#endif

#if ANY_SPAN

// A loop goes through as many cells as the run turns out to cross.
uint T(first_cell);
uint T(cells_on)[RUN]; // from that one

void T(prepare_y)(uint y[RUN])
{
    float fraction;
    uint cells = T(octave).cells.y;
    uint first = LOCATE(y[0], cells, fraction);
    FOR_RUN(
        T(cells_on)[j] = LOCATE(y[j], cells, fraction) + VB_OVERHANG(y, j, cells) - first;
        T(y)[j] = T(axis)(fraction);
    )
    T(first_cell) = WRAP(first, cells);
}

void T(walk_y)(uvec4 columns, vec3 x)
{
    uint cell = T(first_cell);
    PLANE below = T(plane)(columns ^ vb_axis_hash(cell, T(octave).key, VB_Y), x, T(z), T(octave));
    FOR_RUN(T(result)[j] = RESULT(0.0);)
    uint k = 0u;
    do {
        cell = vb_next_cell(cell, T(octave).cells.y);
        PLANE above =
            T(plane)(columns ^ vb_axis_hash(cell, T(octave).key, VB_Y), x, T(z), T(octave));
        SEGMENT segment = T(join)(below, above, T(octave));
        FOR_RUN(
            RESULT value = T(along)(segment, T(y)[j]);
            T(result)[j] = T(cells_on)[j] == k ? value : T(result)[j];
        )
        below = above;
    } while (++k <= T(cells_on)[RUN - 1]);
}

#else

uint T(y_hash)[SPAN + 2];
bool T(in_later_cell)[RUN];

void T(prepare_y)(uint y[RUN])
{
    float fraction;
    uint cells = T(octave).cells.y;
    uint cell = LOCATE(y[0], cells, fraction);
    FOR_RUN(
        T(in_later_cell)[j] = LOCATE(y[j], cells, fraction) - cell != uint(LOW(j) >> 1);
        T(y)[j] = T(axis)(fraction);
    )
    cell = WRAP(cell, cells);
    T(y_hash)[0] = vb_axis_hash(cell, T(octave).key, VB_Y);
    FOR_CELLS(
        cell = vb_next_cell(cell, cells);
        T(y_hash)[k + 1] = vb_axis_hash(cell, T(octave).key, VB_Y);
    )
}

void T(walk_y)(uvec4 columns, vec3 x)
{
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

#endif

void T(prepare)(vb_octave octave, uint y[RUN], uint z)
{
    T(octave) = octave;
    T(prepare_y)(y);
    float fraction;
    uint cell = WRAP(LOCATE(z, octave.cells.z, fraction), octave.cells.z);
    if (Z_SHIFT > 0.0)
        cell = vb_wrap_once(vb_shift(cell, Z_SHIFT, fraction), octave.cells.z);
    T(z_hash) = T(both_sides)(cell, octave.cells.z, VB_Z);
    T(z) = T(axis)(fraction);
}

void T(run)(uint position_x)
{
    float fraction;
    uint cell = WRAP(LOCATE(position_x, T(octave).cells.x, fraction), T(octave).cells.x);
    uvec4 columns = T(both_sides)(cell, T(octave).cells.x, VB_X).xyxy ^ T(z_hash).xxyy;
    T(walk_y)(columns, T(axis)(fraction));
}
