// Blending between the corners of a cell. Corners of an xz plane come as (x0z0, x1z0, x0z1, x1z1).

// An axis as the lattice noises see it: (fraction, its fade, the fade's derivative).
vec3 vb_quintic(float t)
{
    precise float fade = (t * t) * t * (t * (t * 6.0 - 15.0) + 10.0);
    precise float arch = t * (1.0 - t);
    precise float rate = 30.0 * (arch * arch);
    return vec3(t, fade, rate);
}

float vb_lerp(float from, float to, float t)
{
    precise float blended = from + t * (to - from);
    return blended;
}

// The blend of four corner values, and its derivatives along x and z.
vec3 vb_blend_corners(vec4 corner, vec3 x, vec3 z)
{
    precise vec2 rise = corner.yw - corner.xz;
    precise vec2 edge = corner.xz + x.y * rise;
    precise float across = edge.y - edge.x;
    precise vec3 blended =
        vec3(edge.x + z.y * across, x.z * vb_lerp(rise.x, rise.y, z.y), z.z * across);
    return blended;
}

// One of the twelve directions to the edges of a cube, as components 0 or +-2. Each constant holds
// one component of all twelve, in two bits that are the sign and top exponent bit of a float.
vec3 vb_edge_gradient(uint hash)
{
    uint shift = ((((hash * VB_DRAW[0]) >> 16) * 12u) >> 16) * 2u;
    return uintBitsToFloat((uvec3(0x77770000u, 0x5f007700u, 0x005f5f00u) << shift) & 0xc0000000u);
}

// Anywhere in a cube: with only a few directions, slices of the simplex lattice show streaks.
vec3 vb_cube_gradient(uint hash)
{
    uvec3 draws = hash * uvec3(VB_DRAW[0], VB_DRAW[1], VB_DRAW[2]);
    precise vec3 gradient = uintBitsToFloat((draws >> 9) | 0x40000000u) - 3.0;
    return gradient;
}

vec3 vb_cross(vec3 a, vec3 b)
{
    precise vec3 product = a.yzx * b.zxy - a.zxy * b.yzx;
    return product;
}

// What four points of a simplex noise add, at `dy` from each along y. The columns hold what is left
// of the squared radius after x and z, the slope's part from x and z, and the slope along y.
float vb_sum_kernels(mat3x4 points, vec4 dy)
{
    precise vec4 room = points[0] - dy * dy;
    precise vec4 fall = intBitsToFloat(max(floatBitsToInt(room), 0));
    fall *= fall;
    precise vec4 part = (fall * fall) * (points[1] + points[2] * dy);
    precise float sum = (part.x + part.y) + (part.z + part.w);
    return sum;
}

// Gradient noise is linear in y within a plane: a + b * dy. Returns (a, b), then their derivatives
// along x and along z.
mat3x2 vb_slope_plane(vec3 g00, vec3 g10, vec3 g01, vec3 g11, vec3 x, vec3 z)
{
    vec4 gx = vec4(g00.x, g10.x, g01.x, g11.x);
    vec4 gz = vec4(g00.z, g10.z, g01.z, g11.z);
    precise vec2 dx = vec2(x.x, x.x - 1.0);
    precise vec2 dz = vec2(z.x, z.x - 1.0);
    precise vec4 height = gx * dx.xyxy + gz * dz.xxyy;
    vec3 a = vb_blend_corners(height, x, z);
    vec3 b = vb_blend_corners(vec4(g00.y, g10.y, g01.y, g11.y), x, z);
    precise float a_by_x = a.y + vb_blend_corners(gx, x, z).x;
    precise float a_by_z = a.z + vb_blend_corners(gz, x, z).x;
    return mat3x2(a.x, b.x, a_by_x, b.y, a_by_z, b.z);
}

// Between two planes the noise is s.x + s.y * t + fade * (s.z + s.w * t).
vec4 vb_slope_join(vec2 below, vec2 above)
{
    precise vec4 s = vec4(below, (above.x - above.y) - below.x, above.y - below.y);
    return s;
}

float vb_slope_value(vec4 s, vec3 y)
{
    precise float value = (s.x + s.y * y.x) + y.y * (s.z + s.w * y.x);
    return value;
}

float vb_slope_by_y(vec4 s, vec3 y)
{
    precise float rate = (s.y + y.y * s.w) + y.z * (s.z + s.w * y.x);
    return rate;
}

// One component of four corners' gradients, of size 0.5 to 2: never zero, so that even a single
// cell flows along every axis.
vec4 vb_flow_components(uvec4 corner, uint draw)
{
    uvec4 bits = corner * draw;
    return uintBitsToFloat((bits & 0x80000000u) | ((bits >> 7) & 0x00ffffffu) | 0x3f000000u);
}

// The gradients of potential `which` of a curl noise at four corners, a column for each axis.
mat3x4 vb_flow_gradients(uvec4 corner, int which)
{
    return mat3x4(vb_flow_components(corner, VB_DRAW[3 * which]),
                  vb_flow_components(corner, VB_DRAW[3 * which + 1]),
                  vb_flow_components(corner, VB_DRAW[3 * which + 2]));
}

// One potential of a curl noise, as vb_slope_plane gives it.
mat3x2 vb_potential_plane(uvec4 corner, int which, vec3 x, vec3 z)
{
    mat4x3 g = transpose(vb_flow_gradients(corner, which));
    return vb_slope_plane(g[0], g[1], g[2], g[3], x, z);
}

#ifdef VB_SWINGS
// Likewise, with each gradient turned towards one from another hash.
mat3x2 vb_evolving_potential_plane(uvec4 corner, int which, vec3 x, vec3 z, vec2 sway)
{
    uvec4 other;
    VB_FOR(4, other[i] = vb_scramble(corner[i]);)
    mat4x3 g = transpose(vb_flow_gradients(corner, which));
    mat4x3 partner = transpose(vb_flow_gradients(other, which));
    VB_FOR(4, g[i] = vb_turn(vb_swing_of(corner[i], sway), g[i].xyzz, partner[i].xyzz).xyz;)
    return vb_slope_plane(g[0], g[1], g[2], g[3], x, z);
}
#endif

// Cells per unit of length on each axis, scaled to a root mean square of `size` over the axes for
// which `used` is 1.
vec3 vb_flow_scale(uvec3 cells, vec3 used, float size)
{
    precise vec3 density = vec3(ivec3(cells)) * VB_STRETCH;
    precise vec3 square = density * density * used;
    precise float sum = (square.x + square.y) + square.z;
    precise float count = (used.x + used.y) + used.z;
    precise float product = sum * count;
    precise vec3 scale = density * ((vb_rough_inverse_root(product) * count) * size);
    return scale;
}
