// Walks a noise made of one point per cell along a run of RUN voxels in y.
//
// Small cells: every voxel visits a block of BLOCK cells a side, whose columns the run shares.
// Large cells (LISTED): the run visits only the points that bricks.comp listed for its brick.
// Cells of any size (ANY_SPAN), and runs of one: all voxels visit all the cells around the run.
// Each way, the search widens wherever it may have missed a point, so the result is exact.
// If PLANAR, there is one layer of cells along z, and the points and the sample lie in its plane.
//
// The noise's file gives:
//   BLOCK, and WIDEST, the cells to each side that always suffice
//   ID_EVOLVES, whether the id changes in time as the place does
//   STATE, and NOTHING, its value before any point
//   vec2 T(across)(float dx, float dz, float id)        what a point is to the whole run
//   STATE T(visit)(STATE, vec3 point, float y)          in any order; point is (across, its y)
//   uint T(reach)(STATE), uint T(reach_of)(float)       how far a point can be and still matter
//   RESULT T(finish)(STATE)

#define WIDE_SIDE (2 * WIDEST + 1)
// The first cell of the block around a place, given in half cells.
#define BLOCK_START(halves) (((halves) - (BLOCK - 1)) >> 1)
#define FIRST_CELL BLOCK_START(LOW(0))
#define CELL_COUNT (BLOCK_START(HIGH(RUN - 1)) + BLOCK - FIRST_CELL)

vb_octave T(octave);
ivec3 T(cell);    // of the run's first voxel
vec3 T(fraction); // likewise
float T(y)[RUN];  // from that cell
STATE T(state)[RUN];

RESULT T(result)[RUN];

#define HASH(axis, salt, offset)                                                                  \
    vb_axis_hash(                                                                                 \
        vb_wrap_cell(T(cell).axis + (offset), T(octave).cells.axis, T(octave).inverse.axis),      \
        T(octave).key, salt)

// The point of the cell at `offset`: T(across), and its y from the first voxel's cell.
vec3 T(point)(ivec3 offset, uint hash)
{
    vec4 point = vb_point(hash);
#if EVOLVES
    vec4 moved = vb_swing_point(point, hash, T(octave).sway);
    point = vec4(moved.xyz, ID_EVOLVES ? moved.w : point.w);
#endif
    vec3 place = KNOB_IS_ONE ? point.xyz : vb_jitter(point.xyz, T(octave).knob);
    precise vec3 to = place - (vec3(8 - offset) + vec3(T(fraction).x, 0.0, T(fraction).z));
    return vec3(T(across)(to.x, PLANAR == 1 ? 0.0 : to.z, point.w), to.y);
}

float T(margin)(float place, int first_cell, int end_cell)
{
    return min(place - float(first_cell), float(end_cell) - place);
}

int T(block_start)(float place)
{
    return BLOCK % 2 == 1 ? int(place) - BLOCK / 2 : BLOCK_START(int(place + place));
}

// Whether a point `room` cells away could still matter to a voxel.
bool T(may_have_missed)(float room)
{
#if BLOCK < WIDE_SIDE
    uint reach = 0u;
    FOR_RUN(reach = max(reach, T(reach)(T(state)[j]));)
    return reach >= T(reach_of)(room * 0.9999);
#else
    return false;
#endif
}

#if ANY_SPAN || RUN == 1

// The search goes through tiles of COLUMNS cells along x by ROWS along z, each written out.
#if TILE_AXES > 0
#define COLUMNS BLOCK
#else
#define COLUMNS 1
#endif
#if TILE_AXES > 1
#define ROWS BLOCK
#else
#define ROWS 1
#endif

void T(prepare_search)()
{
}

void T(visit_row)(ivec3 first, uint x_hash[COLUMNS], uint hash)
{
    VB_FOR(COLUMNS,
        vec3 point = T(point)(first + ivec3(i, 0, 0), x_hash[i] ^ hash);
        FOR_RUN(T(state)[j] = T(visit)(T(state)[j], point, T(y)[j]);)
    )
}

void T(visit_tile)(ivec3 cell, int end_y)
{
    uint x_hash[COLUMNS], z_hash[ROWS];
    VB_FOR(COLUMNS, x_hash[i] = HASH(x, VB_X, cell.x + i);)
    VB_FOR(ROWS, z_hash[i] = HASH(z, VB_Z, cell.z + i);)
    do {
        uint y_hash = HASH(y, VB_Y, cell.y);
        VB_FOR(ROWS, T(visit_row)(cell + ivec3(0, 0, i), x_hash, y_hash ^ z_hash[i]);)
    } while (++cell.y < end_y);
}

// The same code makes the second, wide search, in the rare case that the first was not enough.
void T(search)()
{
    vec3 low = vec3(T(fraction).x, T(y)[0], PLANAR == 1 ? 0.5 : T(fraction).z);
    float high_y = T(y)[RUN - 1];
    ivec3 first = ivec3(T(block_start)(low.x), T(block_start)(low.y), T(block_start)(low.z));
    ivec3 end = ivec3(first.x, T(block_start)(high_y), first.z) + BLOCK;
    float room = min(min(T(margin)(low.x, first.x, end.x), T(margin)(low.z, first.z, end.z)),
                     min(low.y - float(first.y), float(end.y) - high_y));
    bool widens = false;
    do {
        FOR_RUN(T(state)[j] = NOTHING;)
        ivec3 cell = ivec3(first.xy, PLANAR == 1 ? 0 : first.z);
        do {
            T(visit_tile)(cell, end.y * vb_one);
            bool row_ends = PLANAR == 1 || cell.z + ROWS >= end.z;
            cell.x += row_ends ? COLUMNS : 0;
            cell.z = PLANAR == 1 ? 0 : row_ends ? first.z : cell.z + ROWS;
        } while ((BLOCK < WIDE_SIDE || TILE_AXES < 2 - PLANAR) && cell.x < end.x * vb_one);
        bool missed = T(may_have_missed)(room);
        widens = missed && !widens;
        first = ivec3(-WIDEST);
        end = ivec3(0, int(high_y), 0) + WIDEST + 1;
    } while (widens);
}

#else

// Visits the cells whose bits are set in the window at `corner`, or if there are none every cell
// that can matter. llvmpipe runs a loop's body once more than it must unless the test comes last.
void T(scan)(uvec4 bits, ivec3 corner)
{
    bool wide = bits == uvec4(0u);
    int side = wide ? WIDE_SIDE : VB_WINDOW;
    int inverse = wide ? 65536 / WIDE_SIDE + 1 : 65536 / VB_WINDOW + 1;
    int unvisited = wide ? WIDE_SIDE * (PLANAR == 1 ? 1 : WIDE_SIDE) * (WIDE_SIDE + SPAN) : 0;
    corner = wide ? ivec3(-WIDEST) : corner;
    FOR_RUN(T(state)[j] = NOTHING;)
    do {
        unvisited--;
        int listed = vb_take_bit(bits);
        int index = wide ? unvisited : listed;
        int row = (index * inverse) >> 16;
#if PLANAR
        ivec3 offset = ivec3(corner.xy + ivec2(index - row * side, row), 0);
#else
        int plane = (row * inverse) >> 16;
        ivec3 offset = corner + ivec3(index - row * side, plane, row - plane * side);
#endif
        vec3 point = T(point)(
            offset, HASH(x, VB_X, offset.x) ^ HASH(y, VB_Y, offset.y) ^ HASH(z, VB_Z, offset.z));
        FOR_RUN(T(state)[j] = T(visit)(T(state)[j], point, T(y)[j]);)
    } while (unvisited > 0 || (bits.x | bits.y | bits.z | bits.w) != 0u);
}

#if LISTED

// Set for each step by the generated code: the brick's list, and a voxel in the brick.
uvec4 T(list);
uvec3 T(voxel);

void T(prepare_search)()
{
}

#define WINDOW(axis, index)                                                                       \
    vb_window_start(T(voxel).axis, BRICK.axis, VB_SIZE.axis, VB_STEP[index], T(octave).cells.axis)

void T(search)()
{
    T(scan)(T(list), ivec3(WINDOW(x, 0), WINDOW(y, 1), WINDOW(z, 2)) - T(cell));
}

#else

uint T(y_hash)[CELL_COUNT];
float T(room); // from any voxel to the nearest cell outside its block, along y and z

void T(prepare_search)()
{
    int start = T(block_start)(T(fraction).z);
    T(room) = PLANAR == 1 ? float(BLOCK) : T(margin)(T(fraction).z, start, start + BLOCK);
    FOR_RUN(T(room) = min(T(room), T(margin)(T(y)[j], BLOCK_START(LOW(j)),
                                             BLOCK_START(HIGH(j)) + BLOCK));)
    FOR_CELLS(if (k < CELL_COUNT) T(y_hash)[k % CELL_COUNT] = HASH(y, VB_Y, FIRST_CELL + k);)
}

void T(visit_column)(int x, int z, uint hash)
{
    vec3 point[CELL_COUNT];
    FOR_CELLS(if (k < CELL_COUNT) point[k % CELL_COUNT] =
                  T(point)(ivec3(x, FIRST_CELL + k, z), hash ^ T(y_hash)[k % CELL_COUNT]);)
    FOR_RUN(
        const int first = BLOCK_START(LOW(j)) - FIRST_CELL;
        const int last = BLOCK_START(HIGH(j)) - FIRST_CELL + BLOCK - 1;
        STATE state = T(state)[j];
        VB_FOR(BLOCK, state = T(visit)(state, point[first + i], T(y)[j]);)
        if (last >= first + BLOCK)
            state = T(visit)(state, point[last], T(y)[j]);
        if (last > first + BLOCK)
            state = T(visit)(state, point[last - 1], T(y)[j]);
        T(state)[j] = state;
    )
}

void T(search)()
{
    int first_x = T(block_start)(T(fraction).x);
    int z = PLANAR == 1 ? 0 : T(block_start)(T(fraction).z);
    int end_z = z + (PLANAR == 1 ? 1 : BLOCK);
    FOR_RUN(T(state)[j] = NOTHING;)
#if UNROLLS_COLUMNS
    uint x_hash[BLOCK];
    VB_FOR(BLOCK, x_hash[i] = HASH(x, VB_X, first_x + i);)
    do {
        uint z_hash = HASH(z, VB_Z, z);
        VB_FOR(BLOCK, T(visit_column)(first_x + i, z, x_hash[i] ^ z_hash);)
    } while (PLANAR == 0 && ++z < end_z * vb_one);
#else
    int x = first_x;
    do {
        T(visit_column)(x, z, HASH(x, VB_X, x) ^ HASH(z, VB_Z, z));
        bool row_ends = ++x == first_x + BLOCK;
        x = row_ends ? first_x : x;
        z += int(row_ends);
    } while (z < end_z);
#endif

    if (T(may_have_missed)(min(T(room), T(margin)(T(fraction).x, first_x, first_x + BLOCK))))
        T(scan)(uvec4(0u), ivec3(0));
}

#endif
#endif

void T(prepare)(vb_octave octave, uint y[RUN], uint z)
{
    T(octave) = octave;
    float fraction;
    T(cell).y = int(vb_locate(y[0], octave.cells.y, fraction));
    T(cell).z = int(vb_locate(z, octave.cells.z, fraction));
    T(fraction).z = fraction;
    FOR_RUN(
        uint cell = vb_locate(y[j], octave.cells.y, fraction) + VB_OVERHANG(y, j, octave.cells.y);
        precise float place = float(int(cell) - T(cell).y) + fraction;
        T(y)[j] = place;
    )
    T(prepare_search)();
}

void T(run)(uint position_x)
{
    float fraction;
    T(cell).x = int(vb_locate(position_x, T(octave).cells.x, fraction));
    T(fraction).x = fraction;
    T(search)();
    FOR_RUN(T(result)[j] = T(finish)(T(state)[j]);)
}
