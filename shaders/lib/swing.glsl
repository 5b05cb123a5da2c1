// How a noise evolves. Each corner or point turns from its own draw towards a partner, by an angle
// of its own that is exactly 0 at time 0. docs/noise.md defines it.

#define VB_SWINGS

// `circle` is (cos - 1, sin) of the time as an angle.
vb_octave vb_evolving(vb_octave octave, float evolve, vec2 circle)
{
    precise vec2 sway = (circle * evolve) * (0.25 / 2147483648.0);
    octave.sway = sway;
    return octave;
}

// sin(pi / 2 * x) for x in -1..1, to 2e-4, and exact at 0 and both ends.
vec4 vb_wave(vec4 x)
{
    precise vec4 rest = 1.0 - x * x;
    precise vec4 wave = x * (1.0 + rest * (0.5 + 0.07 * rest));
    return wave;
}

struct vb_swing {
    float cosine;
    float sine;
    uvec4 draws; // for the partners
};

vb_swing vb_swing_of(uint hash, vec2 sway)
{
    uint mixed = hash ^ (hash >> 16);
    precise vec2 parts = vec2(ivec2(mixed * uvec2(VB_DRAW[0], VB_DRAW[1]))) * sway;
    precise float turns = parts.x + parts.y;
    precise float quarters = (turns - roundEven(turns)) * 4.0;
    precise vec2 folded = vec2(1.0 - abs(quarters),
                               max(min(quarters, 2.0 - quarters), -2.0 - quarters));
    vec4 waves = vb_wave(folded.xyxy);
    return vb_swing(waves.x, waves.y,
                    mixed * uvec4(VB_DRAW[2], VB_DRAW[3], VB_DRAW[4], VB_DRAW[5]));
}

// Four more numbers in -1..1.
vec4 vb_swing_draws(vb_swing swing)
{
    precise vec4 draws = vec4(ivec4(swing.draws)) * (1.0 / 2147483648.0);
    return draws;
}

vec4 vb_turn(vb_swing swing, vec4 own, vec4 partner)
{
    precise vec4 turned = own * swing.cosine + partner * swing.sine;
    return turned;
}

// Turns up to four numbers that are uniform in -1..1. Each and its partner are two coordinates of a
// point that is uniform on a sphere, so the result is uniform too.
vec4 vb_swing_uniform(vec4 own, uint hash, vec2 sway)
{
    vb_swing swing = vb_swing_of(hash, sway);
    precise vec4 square = (1.0 - own) * (1.0 + own);
    precise vec4 radius =
        square * vec4(vb_rough_inverse_root(square.x), vb_rough_inverse_root(square.y),
                      vb_rough_inverse_root(square.z), vb_rough_inverse_root(square.w));
    precise vec4 partner = radius * vb_wave(vb_swing_draws(swing));
    return clamp(vb_turn(swing, own, partner), -1.0, 1.0);
}

// Moves a point as vb_point gives it within its cell, and its id within 0..1.
vec4 vb_swing_point(vec4 point, uint hash, vec2 sway)
{
    const vec4 middle = vec4(8.5, 8.5, 8.5, 0.5);
    precise vec4 own = (point - middle) * 2.0;
    precise vec4 moved = vb_swing_uniform(own, hash, sway) * 0.5 + middle;
    return moved;
}
