// Walks a noise whose cells are the voxels themselves. The noise's file gives:
//   uint T(row)(uint y, uint z, uint key)
//   RESULT T(voxel)(uint row, uint x, uint key)

vb_octave T(octave);
uint T(rows)[RUN];

RESULT T(result)[RUN];

uint T(cell)(uint position, uint cells)
{
    float fraction;
    return vb_locate(position, cells, fraction);
}

void T(prepare)(vb_octave octave, uint y[RUN], uint z)
{
#if EVOLVES
    octave.key = vb_frame == 0u ? octave.key : vb_scramble(octave.key + vb_frame);
#endif
    T(octave) = octave;
    uint slice = T(cell)(z, octave.cells.z);
    FOR_RUN(T(rows)[j] = T(row)(T(cell)(y[j], octave.cells.y), slice, octave.key);)
}

void T(run)(uint position_x)
{
    uint x = T(cell)(position_x, T(octave).cells.x);
    FOR_RUN(T(result)[j] = T(voxel)(T(rows)[j], x, T(octave).key);)
}
