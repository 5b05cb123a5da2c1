// Positions and hashes, which every noise starts from. docs/noise.md defines them for good.
//
// All float code in shaders/ that reaches a file is `precise` and keeps to add, subtract, multiply,
// compare, floor and conversions, which round alike on every device.

// A position along an axis is a fraction of 2^32, so it wraps with the tile. A voxel's is its
// centre, rounded up so that a centre on a cell border falls in the later cell.
// `step` is 2^63 / size, rounded down, as its low and high word.
uint vb_centre(uint voxel, uvec2 step)
{
    uint high, low;
    umulExtended(2u * voxel + 1u, step.x, high, low);
    return (2u * voxel + 1u) * step.y + high + min(low, 1u);
}

uvec3 vb_position(vec3 at)
{
    precise vec3 scaled = (at - roundEven(at)) * 2147483648.0;
    return uvec3(ivec3(scaled)) << 1;
}

// The fraction has 20 bits, so differences between places within 16 cells are exact. That is why
// a voxel's value does not depend on the run that it falls in.
uint vb_locate(uint position, uint cells, out float fraction)
{
    uint cell, rest;
    umulExtended(position, cells, cell, rest);
    precise float within = float(int(rest >> 12)) * (1.0 / 1048576.0);
    fraction = within;
    return cell;
}

// A run that hangs over the end of the volume goes on into the next tile, so many cells on.
#define VB_OVERHANG(y, j, cells) (uint(y[j] < y[0]) * cells)

// Moves a sample on by `shift`, a multiple of 2^-20 from 0 to 1. The cell is not wrapped.
uint vb_shift(uint cell, float shift, inout float fraction)
{
    precise float shifted = fraction + shift;
    precise float within = shifted - floor(shifted);
    fraction = within;
    return cell + uint(shifted >= 1.0);
}

// Wraps a cell that is at most one past the last.
uint vb_wrap_once(uint cell, uint cells)
{
    return min(cell, cell - cells);
}

uint vb_next_cell(uint cell, uint cells)
{
    return vb_wrap_once(cell + 1u, cells);
}

// Wraps a cell that is at most 8 before the tile or 24 past it.
// `inverse` is above 65536 / cells, by at most 6.
uint vb_wrap_cell(int cell, uint cells, uint inverse)
{
    uint few = uint(cell) + 8u * cells;
    uint many = min(min(uint(cell), uint(cell) + cells), uint(cell) - cells);
    return cells > 32u ? many : few - cells * ((few * inverse) >> 16);
}

uint vb_scramble(uint h)
{
    h = (h ^ (h >> 16)) * 0x7feb352du;
    h = (h ^ (h >> 15)) * 0x846ca68bu;
    return h ^ (h >> 16);
}

// What an octave is made from.
struct vb_octave {
    uvec3 cells;
    uvec3 inverse; // for vb_wrap_cell
    uint key;
    float knob;
    vec2 sway; // see lib/swing.glsl
};

vb_octave vb_octave_of(uint salt, uvec3 cells, uint seed, uint preset_seed, float knob)
{
    uint key = vb_scramble(salt);
    key = vb_scramble(key + cells.x);
    key = vb_scramble(key + cells.y);
    key = vb_scramble(key + cells.z);
    key = vb_scramble(key + seed);
    uvec3 inverse = uvec3(ivec3(65536.0 / vec3(ivec3(cells))) + 2);
    return vb_octave(cells, inverse, vb_scramble(key + preset_seed), knob, vec2(0.0));
}

// A cell's hash is the exclusive or of one hash per axis, so neighbours share most of the work.
const uint VB_X = 0x9e3779b1u, VB_Y = 0x85ebca77u, VB_Z = 0xc2b2ae3du;

uint vb_axis_hash(uint cell, uint key, uint axis)
{
    uint h = cell * axis + (key ^ axis);
    h = (h ^ (h >> 16)) * 0x7feb352du;
    return h ^ (h >> 15);
}

// A cell's hash times one of these gives an independent draw in its high bits.
const uint VB_DRAW[9] = uint[](0x2c1b3c6du, 0x297a2d39u, 0xa812d533u, 0xb278e4adu, 0x6d2b79f5u,
                               0xd35a2d97u, 0x4b7c5a1fu, 0xe19b01abu, 0x93d765ddu);

// 0 <= result < 1, from the high 24 bits.
float vb_unit(uint draw)
{
    precise float unit = float(int(draw >> 8)) * (1.0 / 16777216.0);
    return unit;
}

// 1 / sqrt(x) to about 7e-4, from the float's bits and one tuned Newton step.
float vb_rough_inverse_root(float x)
{
    float guess = uintBitsToFloat(0x5f1ffff9u - (floatBitsToUint(x) >> 1));
    precise float refined = (0.703952253 * guess) * (2.38924456 - (x * guess) * guess);
    return refined;
}

// sqrt(x) to about 7e-7, relative; 0 for 0.
float vb_quick_root(float x)
{
    float inverse = vb_rough_inverse_root(x);
    precise float rough = x * inverse;
    precise float root = rough * (1.5000003 - (0.5 * inverse) * rough);
    return root;
}
