// The arithmetic of expressions, the same to the bit on every device.
//
// Results too small for a normal float, and -0, become 0, since devices disagree on them. A NaN in
// any operand gives NaN, but for the unused side of vb_select.

#define VB_INFINITY uintBitsToFloat(0x7f800000u)

int vb_exponent_bits(float x)
{
    return int((floatBitsToUint(x) >> 23) & 255u);
}

int vb_mantissa(float x)
{
    return int((floatBitsToUint(x) & 0x007fffffu) | 0x00800000u);
}

bool vb_is_nan(float x)
{
    return (floatBitsToInt(x) & 0x7fffffff) > 0x7f800000;
}

bool vb_is_finite(float x)
{
    return (floatBitsToUint(x) & 0x7f800000u) != 0x7f800000u;
}

bool vb_is_finite(vec3 v)
{
    return all(notEqual(floatBitsToUint(v) & 0x7f800000u, uvec3(0x7f800000u)));
}

#define VB_NAN_IF(condition, x) intBitsToFloat(floatBitsToInt(x) | -int(condition))

// Turns denormals and -0 into 0. It must not use the float's bits: given both a - b and b - a,
// NVIDIA 580 negates one to get the other, and if its bits are taken at once, as an integer.
float vb_flush_tiny(float x)
{
    precise float flushed = mix(x, 0.0, abs(x) < 1.17549435e-38);
    return flushed;
}

// The plain forms are for operands that are known to need no more.
float vb_plain_add(float a, float b)
{
    precise float sum = a + b;
    return sum;
}

float vb_plain_subtract(float a, float b)
{
    precise float difference = a - b;
    return difference;
}

float vb_plain_multiply(float a, float b)
{
    precise float product = a * b;
    return product;
}

#define vb_plain_min min
#define vb_plain_max max

float vb_add(float a, float b)
{
    return vb_flush_tiny(vb_plain_add(a, b));
}

float vb_subtract(float a, float b)
{
    return vb_flush_tiny(vb_plain_subtract(a, b));
}

float vb_multiply(float a, float b)
{
    return vb_flush_tiny(vb_plain_multiply(a, b));
}

float vb_weigh(float sum, float octave, float weight)
{
    precise float weighed = sum + octave * weight;
    return weighed;
}

float vb_negate(float x)
{
    return vb_flush_tiny(uintBitsToFloat(floatBitsToUint(x) ^ 0x80000000u));
}

float vb_abs(float x)
{
    return uintBitsToFloat(floatBitsToUint(x) & 0x7fffffffu);
}

float vb_floor(float x)
{
    precise float whole = floor(x);
    return whole;
}

float vb_min(float a, float b)
{
    return VB_NAN_IF(vb_is_nan(a) || vb_is_nan(b), min(a, b));
}

float vb_max(float a, float b)
{
    return VB_NAN_IF(vb_is_nan(a) || vb_is_nan(b), max(a, b));
}

float vb_less(float a, float b)
{
    return VB_NAN_IF(vb_is_nan(a) || vb_is_nan(b), float(a < b));
}

float vb_less_equal(float a, float b)
{
    return VB_NAN_IF(vb_is_nan(a) || vb_is_nan(b), float(a <= b));
}

float vb_equal(float a, float b)
{
    return VB_NAN_IF(vb_is_nan(a) || vb_is_nan(b), float(a == b));
}

float vb_select(float condition, float if_true, float if_false)
{
    return VB_NAN_IF(vb_is_nan(condition), mix(if_false, if_true, condition != 0.0));
}

// Correctly rounded: the device's own quotient is only a guess, which the integer remainder mends.
float vb_divide(float a, float b)
{
    int divisor = vb_mantissa(b);
    int doubled = int(vb_mantissa(a) < divisor);
    int dividend = vb_mantissa(a) << doubled;
    float inverse = 1.0 / float(divisor);
    int quotient = int(float(dividend) * inverse * 8388608.0);
    quotient += int(floor(float((dividend << 23) - quotient * divisor) * inverse + 0.5));
    int twice_rest = 2 * ((dividend << 23) - quotient * divisor);
    quotient += int(twice_rest > divisor) - int(twice_rest < -divisor);

    int a_bits = vb_exponent_bits(a), b_bits = vb_exponent_bits(b);
    int exponent = a_bits - b_bits - doubled + 126;
    bool vanishes = a_bits == 0 || b_bits == 255;
    bool diverges = a_bits == 255 || b_bits == 0;
    uint size = diverges || exponent > 253 ? 0x7f800000u : uint((exponent << 23) + quotient);
    uint sign = (floatBitsToUint(a) ^ (b_bits == 0 ? 0u : floatBitsToUint(b))) & 0x80000000u;
    float result = vanishes || (exponent < 0 && !diverges) ? 0.0 : uintBitsToFloat(size | sign);
    return VB_NAN_IF(vb_is_nan(a) || vb_is_nan(b) || (vanishes && diverges), result);
}

// Correctly rounded in the same way.
float vb_sqrt(float x)
{
    int exponent = vb_exponent_bits(x);
    int square = vb_mantissa(x) << (~exponent & 1);
    int root = int(sqrt(float(square) * 8388608.0));
    root += int(floor(float((square << 23) - root * root) / float(2 * root) + 0.5));
    int rest = (square << 23) - root * root;
    root += int(rest > root) - int(rest <= -root);
    float result = intBitsToFloat((((exponent + 125) >> 1) << 23) + root);
    result = exponent == 0 ? 0.0 : exponent == 255 ? x : result;
    return VB_NAN_IF(exponent != 0 && floatBitsToInt(x) < 0, result);
}

// ln 2 in two parts, the first short enough that its whole multiples are exact.
const float VB_LN2_HEAD = 0.693359375, VB_LN2_TAIL = -2.12194440e-4;

float vb_exp(float x)
{
    float bounded = clamp(x, -100.0, 100.0);
    precise float twos = floor(bounded * 1.44269504 + 0.5);
    precise float r = (bounded - twos * VB_LN2_HEAD) - twos * VB_LN2_TAIL;
    precise float series =
        1.0 + r * (1.0 + r * (0.5 + r * (0.166666667 + r * (0.0416666667 + r * (0.00833333333 +
              r * (0.00138888889 + r * 0.000198412698))))));
    int exponent = vb_exponent_bits(series) + int(twos);
    float result = intBitsToFloat(floatBitsToInt(series) + (int(twos) << 23));
    return VB_NAN_IF(vb_is_nan(x), exponent < 1 ? 0.0 : exponent > 254 ? VB_INFINITY : result);
}

float vb_log(float x)
{
    // x = m * 2^twos, with m between sqrt(1/2) and sqrt(2).
    int twos = (floatBitsToInt(x) - 0x3f3504f3) >> 23;
    float m = intBitsToFloat(floatBitsToInt(x) - (twos << 23));
    precise vec2 ends = m + vec2(-1.0, 1.0);
    float s = vb_divide(ends.x, ends.y);
    precise float q = s * s;
    precise float series =
        s * (2.0 + q * (0.666666667 + q * (0.4 + q * (0.285714286 + q * 0.222222222))));
    precise float result = float(twos) * VB_LN2_HEAD + (float(twos) * VB_LN2_TAIL + series);
    int exponent = vb_exponent_bits(x);
    return VB_NAN_IF(exponent != 0 && floatBitsToInt(x) < 0,
                     exponent == 0 ? -VB_INFINITY : exponent == 255 ? x : result);
}

// By squaring, for a whole exponent of at most 63 either way.
float vb_whole_pow(float base, int exponent)
{
    float power = 1.0, square = base;
    VB_FOR(6,
        power = ((abs(exponent) >> i) & 1) == 1 ? vb_multiply(power, square) : power;
        square = vb_multiply(square, square);
    )
    return VB_NAN_IF(vb_is_nan(base), exponent < 0 ? vb_divide(1.0, power) : power);
}

float vb_pow(float base, float exponent)
{
    bool whole = vb_floor(exponent) == exponent;
    precise float halved = exponent * 0.5;
    float size = vb_abs(base) == 1.0 ? 1.0 : vb_exp(vb_multiply(exponent, vb_log(vb_abs(base))));
    float general = base < 0.0 && vb_floor(halved) != halved ? vb_negate(size) : size;
    float result = whole && abs(exponent) < 64.0
                       ? vb_whole_pow(base, int(clamp(exponent, -63.0, 63.0))) : general;
    return VB_NAN_IF(vb_is_nan(base) || vb_is_nan(exponent) || (base < 0.0 && !whole), result);
}

// An angle as whole quarter turns, of which only the last two bits count, and the radians left.
struct vb_angle {
    int quarters;
    float rest;
};

// Subtracts pi / 2 in three parts (Cody and Waite), which is good to 1e-6 up to VB_SMALL_ANGLE.
vb_angle vb_reduce_small(float x)
{
    precise float quarters = floor(x * 0.636619772 + 0.5);
    precise float rest =
        ((x - quarters * 1.5703125) - quarters * 4.83751297e-4) - quarters * 7.54978995e-8;
    return vb_angle(int(quarters), rest);
}

// Multiplies the mantissa by the 64 bits of 1 / (2 pi) that its exponent selects (Payne and Hanek).
// Earlier bits would add only whole turns.
vb_angle vb_reduce_large(float x)
{
    const uint bits[7] = uint[](0u, 0x28be60dbu, 0x9391054au, 0x7f09d5f4u,
                                0x7d4d3770u, 0x36d8a566u, 0x4f10e410u);
    int start = vb_exponent_bits(x) - 118;
    uvec3 words = uvec3(0u);
    VB_FOR(5, words = start >> 5 == i ? uvec3(bits[i], bits[i + 1], bits[i + 2]) : words;)
    uvec2 window = (words.xy << (start & 31)) | (words.yz >> 1 >> (~start & 31));
    uint turn, low; // a fraction of 2^32
    umulExtended(uint(vb_mantissa(x)), window.y, turn, low);
    turn += uint(vb_mantissa(x)) * window.x;
    turn = x < 0.0 ? 0u - turn : turn;
    precise float rest = float(int(turn << 2) >> 8) * (1.57079633 / 16777216.0);
    return vb_angle(int((turn + 0x20000000u) >> 30), rest);
}

vb_angle vb_reduce(float x)
{
    vb_angle small = vb_reduce_small(x), large = vb_reduce_large(x);
    bool is_small = abs(x) <= float(VB_SMALL_ANGLE);
    return vb_angle(is_small ? small.quarters : large.quarters, is_small ? small.rest : large.rest);
}

float vb_sine_of(vb_angle angle, int more_quarters)
{
    float r = angle.rest;
    precise float q = r * r;
    precise float sine =
        r * (1.0 + q * (-0.166666667 + q * (0.00833333333 + q * (-0.000198412698 +
             q * 2.75573192e-6))));
    precise float cosine =
        1.0 + q * (-0.5 + q * (0.0416666667 + q * (-0.00138888889 + q * 2.48015873e-5)));
    int quadrant = angle.quarters + more_quarters;
    float result = (quadrant & 1) == 1 ? cosine : sine;
    return (quadrant & 2) == 2 ? vb_negate(result) : result;
}

#define vb_plain_sin(x) vb_sine_of(vb_reduce_small(x), 0)
#define vb_plain_cos(x) vb_sine_of(vb_reduce_small(x), 1)

float vb_sin(float x)
{
    return VB_NAN_IF(!vb_is_finite(x), vb_sine_of(vb_reduce(x), 0));
}

float vb_cos(float x)
{
    return VB_NAN_IF(!vb_is_finite(x), vb_sine_of(vb_reduce(x), 1));
}

float vb_smoothstep(float from, float to, float x)
{
    float t = vb_min(vb_max(vb_divide(vb_subtract(x, from), vb_subtract(to, from)), 0.0), 1.0);
    precise float rest = 3.0 - 2.0 * t;
    bool level = from == to && !vb_is_nan(from) && !vb_is_nan(to);
    return level ? vb_less_equal(from, x) : vb_multiply(vb_multiply(t, t), rest);
}
