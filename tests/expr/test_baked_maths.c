// Seeded random expressions, baked by the real program, against an evaluator in double precision.
// The evaluator bounds how far 32-bit arithmetic may stray, and gives up on a voxel where that
// could flip a comparison or a floor.
#include "base/memory.h"
#include "base/text.h"
#include "support/testing.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { COLUMNS = 16, ROWS = 24, BAKES = 3, DEPTH = 3 };

static const float nan_mark = 123456.0F;
static const double parameter = 0.3;

typedef struct {
    double value;
    double error; // infinite where nothing can be said
} number;

static const number unsure = {0, INFINITY};

static number rounded(double value, double error, double ulps)
{
    if (isnan(value))
        return (number){NAN, 0};
    if (error > 0 || ulps > 1 || (double)(float)value != value)
        error += ulps * 0x1p-23 * fabs(value);
    bool tame = fabs(value) < 1e5 && (value == 0 || fabs(value) > 1e-20);
    return tame && error < 1e-3 * (1 + fabs(value)) ? (number){value, error} : unsure;
}

static double calculate(char op, double a, double b)
{
    const double results[] = {a + b,  a - b,  a * b,  a / b,   fmin(a, b), fmax(a, b),
                              a < b,  a <= b, a == b, fabs(a), floor(a),   sqrt(a),
                              exp(a), log(a), sin(a), cos(a),  pow(a, b)};
    static const char ops[] = "+-*/mM<l=afqegsc^";
    return isnan(a) || isnan(b) ? NAN : results[strchr(ops, op) - ops];
}

// The error is the widest swing over the corners of the arguments' ranges.
static number apply(char op, number a, number b)
{
    bool on_edge =
        op == '=' && a.error + b.error > 0 && fabs(a.value - b.value) <= a.error + b.error;
    bool on_pole = op == '/' && fabs(b.value) <= 2 * b.error;
    bool maybe_whole = op == '^' && a.value <= a.error && b.error > 0;
    if (isinf(a.error) || isinf(b.error) || on_edge || on_pole || maybe_whole)
        return unsure;
    double value = calculate(op, a.value, b.value);
    double error = 0;
    for (unsigned corner = 0; corner < 4; corner++) {
        double other = calculate(op, a.value + (corner & 1 ? a.error : -a.error),
                                 b.value + (corner & 2 ? b.error : -b.error));
        if (isnan(other) != isnan(value))
            return unsure;
        error = fmax(error, fabs(other - value));
    }
    if (!strchr("egsc^", op))
        return rounded(value, error, 1);
    return rounded(value, error + (op == 'e' || op == '^' ? 0 : 5e-7), op == '^' ? 32 : 8);
}

static number exactly(double value)
{
    return (number){value, 0};
}

static number apply1(char op, number a)
{
    return apply(op, a, exactly(0));
}

static number clamp(number x, number low, number high)
{
    return apply('m', apply('M', x, low), high);
}

static number smoothstep(number from, number to, number x)
{
    if (from.value == to.value && from.error == 0 && to.error == 0)
        return apply('l', from, x);
    number t = apply('/', apply('-', x, from), apply('-', to, from));
    t = clamp(t, exactly(0), exactly(1));
    return apply('*', apply('*', t, t), apply('-', exactly(3), apply('+', t, t)));
}

static number choose(number condition, number a, number b)
{
    if (isnan(condition.value))
        return condition;
    if (condition.error > 0 && fabs(condition.value) <= condition.error)
        return unsure;
    return condition.value != 0 ? a : b;
}

typedef struct {
    const char *form; // each $ is an argument
    char op;
} function;

static const function functions[] = {
    {"($ + $)", '+'},
    {"($ - $)", '-'},
    {"($ * $)", '*'},
    {"($ / $)", '/'},
    {"min($, $)", 'm'},
    {"max($, $)", 'M'},
    {"($ < $)", '<'},
    {"($ <= $)", 'l'},
    {"($ == $)", '='},
    {"step($, $)", 'l'},
    {"abs($)", 'a'},
    {"floor($)", 'f'},
    {"sqrt($)", 'q'},
    {"exp($)", 'e'},
    {"log($)", 'g'},
    {"sin($)", 's'},
    {"cos($)", 'c'},
    {"pow($, $)", '^'},
    {"(-$)", 'N'},
    {"($ > $)", '>'},
    {"($ >= $)", 'G'},
    {"($ != $)", '!'},
    {"saturate($)", 'S'},
    {"clamp($, $, $)", 'C'},
    {"fract($)", 'F'},
    {"mod($, $)", '%'},
    {"mix($, $, $)", 'X'},
    {"select($, $, $)", '?'},
    {"smoothstep($, $, $)", 'H'},
    {"remap($, $, $, $, $)", 'R'},
};

static number evaluate(char op, const number *x)
{
    switch (op) {
    case 'N':
        return (number){-x[0].value, x[0].error};
    case '>':
        return apply('<', x[1], x[0]);
    case 'G':
        return apply('l', x[1], x[0]);
    case '!':
        return apply('=', apply('=', x[0], x[1]), exactly(0));
    case 'S':
        return clamp(x[0], exactly(0), exactly(1));
    case 'C':
        return clamp(x[0], x[1], x[2]);
    case 'F':
        return apply('-', x[0], apply1('f', x[0]));
    case '%':
        return apply('-', x[0], apply('*', x[1], apply1('f', apply('/', x[0], x[1]))));
    case 'X':
        return apply('+', apply('*', x[0], apply('-', exactly(1), x[2])), apply('*', x[1], x[2]));
    case '?':
        return choose(x[0], x[1], x[2]);
    case 'H':
        return smoothstep(x[0], x[1], x[2]);
    case 'R': {
        number share = apply('/', apply('-', x[0], x[1]), apply('-', x[2], x[1]));
        return apply('+', x[3], apply('*', share, apply('-', x[4], x[3])));
    }
    default:
        return apply(op, x[0], x[1]);
    }
}

// An expression's components along one row of voxels.
typedef struct {
    number at[4][COLUMNS];
} row;

typedef struct {
    uint64_t state;
    unsigned y;
    vb_text text;
} generator;

static unsigned pick(generator *self, size_t count)
{
    self->state = self->state * 6364136223846793005U + 1442695040888963407U;
    return (unsigned)((self->state >> 33) % count);
}

static row generate(generator *self, unsigned width, unsigned depth);

static row generate_leaf(generator *self)
{
    static const char *const names[] = {"p.x", "p.y", "(voxel.x - 8)", "(p.x * 6 - 2)", "k", "pi"};
    unsigned kind = pick(self, VB_COUNT(names) + 2);
    double literal = kind % 2 ? pick(self, 6) - 2.0 : pick(self, 400) / 100.0;
    if (kind < VB_COUNT(names))
        vb_text_printf(&self->text, "%s", names[kind]);
    else
        vb_text_printf(&self->text, "%g", literal);
    row result = {0};
    for (unsigned x = 0; x < COLUMNS; x++) {
        double p = (x + 0.5) / COLUMNS;
        const double values[] = {
            p, (self->y + 0.5) / ROWS, x - 8.0, p * 6 - 2, parameter, M_PI, literal, literal};
        result.at[0][x] = rounded(values[kind], 0, 1);
    }
    return result;
}

// Writes the form, with the first argument `width` wide and the others that or, if `spread`,
// floats.
static void generate_arguments(generator *self, const char *form, unsigned width, bool spread,
                               unsigned depth, row *arguments)
{
    for (unsigned count = 0; *form; form++) {
        if (*form != '$') {
            vb_text_append(&self->text, form, 1);
            continue;
        }
        unsigned own = count && spread && pick(self, 2) ? 1 : width;
        arguments[count] = generate(self, own, depth - (depth > 1 && pick(self, 3) == 0) - 1);
        for (unsigned part = own; part < width; part++)
            memcpy(arguments[count].at[part], arguments[count].at[0], sizeof arguments->at[0]);
        count++;
    }
}

static row generate_each(generator *self, unsigned width, unsigned depth)
{
    function chosen = functions[pick(self, VB_COUNT(functions))];
    row arguments[5] = {0};
    generate_arguments(self, chosen.form, width, true, depth, arguments);
    row result = {0};
    for (unsigned part = 0; part < width; part++)
        for (unsigned x = 0; x < COLUMNS; x++) {
            number values[5];
            for (unsigned i = 0; i < 5; i++)
                values[i] = arguments[i].at[part][x];
            result.at[part][x] = evaluate(chosen.op, values);
        }
    return result;
}

static number dot(const row *a, const row *b, unsigned width, unsigned x)
{
    number sum = exactly(0);
    for (unsigned part = 0; part < width; part++)
        sum = apply('+', sum, apply('*', a->at[part][x], b->at[part][x]));
    return sum;
}

static row generate_geometry(generator *self, unsigned depth)
{
    static const char *const forms[] = {"dot($, $)", "length($)", "distance($, $)",
                                        "normalize($).yx.r", "cross($, $).z"};
    unsigned kind = pick(self, VB_COUNT(forms));
    unsigned width = kind == 4 ? 3 : 2 + pick(self, 3);
    row v[2] = {0};
    generate_arguments(self, forms[kind], width, false, depth, v);
    row result = {0};
    for (unsigned x = 0; x < COLUMNS; x++) {
        for (unsigned part = 0; kind == 2 && part < width; part++)
            v[0].at[part][x] = apply('-', v[0].at[part][x], v[1].at[part][x]);
        number length = apply1('q', dot(v, v, width, x));
        const number results[] = {dot(v, v + 1, width, x), length, length,
                                  apply('/', v[0].at[1][x], length),
                                  apply('-', apply('*', v[0].at[0][x], v[1].at[1][x]),
                                        apply('*', v[0].at[1][x], v[1].at[0][x]))};
        result.at[0][x] = results[kind];
    }
    return result;
}

static row generate(generator *self, unsigned width, unsigned depth)
{
    if (depth > 0)
        return width == 1 && pick(self, 8) == 0 ? generate_geometry(self, depth)
                                                : generate_each(self, width, depth);
    if (width == 1)
        return generate_leaf(self);
    row result = {0};
    vb_text_printf(&self->text, "vec%u(", width);
    for (unsigned part = 0; part < width; part++) {
        row leaf = generate_leaf(self);
        memcpy(result.at[part], leaf.at[0], sizeof leaf.at[0]);
        vb_text_printf(&self->text, "%s", part + 1 < width ? ", " : ")");
    }
    return result;
}

// Each row of the volume has its own expression. A NaN would fail the bake, so GLSL marks it.
static void write_preset(generator *self, row expected[ROWS][4])
{
    vb_text_printf(
        &self->text,
        "size: %dx%d\nparams: {k: %g}\nglsl: |\n"
        "  float mark(float x) {\n"
        "      uint bits = floatBitsToUint(x) & 0x7fffffffu;\n"
        "      return bits > 0x7f800000u ? %.1f : bits == 0x7f800000u ? -%.1f : x;\n"
        "  }\n"
        "channels:\n  rgba: vec4(mark(row0.r), mark(row0.g), mark(row0.b), mark(row0.a))\n"
        "let:\n  row%d: 0\n",
        COLUMNS, ROWS, parameter, (double)nan_mark, (double)nan_mark, ROWS);
    for (unsigned y = 0; y < ROWS; y++) {
        self->y = y;
        for (unsigned channel = 0; channel < 4; channel++) {
            vb_text_printf(&self->text, "  %c%u: ", "rgba"[channel], y);
            expected[y][channel] = generate(self, 1, 1 + pick(self, DEPTH));
            vb_text_printf(&self->text, "\n");
        }
        vb_text_printf(&self->text,
                       "  row%u: select(voxel.y == %u, vec4(r%u, g%u, b%u, a%u), row%u)\n", y, y, y,
                       y, y, y, y + 1);
    }
}

static void bake(const char *preset, float voxels[ROWS][COLUMNS][4])
{
    assert_int_equal(setenv("PRESET", preset, 1), 0);
    // NOLINTNEXTLINE(cert-env33-c): the command is fixed
    FILE *pipe = popen("printf %s \"$PRESET\" | \"$VOLBAKE\" bake - -q -o -", "r");
    assert_non_null(pipe);
    size_t rows = fread(voxels, sizeof voxels[0], ROWS, pipe);
    assert_int_equal(pclose(pipe), 0);
    assert_int_equal(rows, ROWS);
}

typedef struct {
    unsigned numbers;
    unsigned nans;
    unsigned wrong;
} tally;

static void compare(const char *preset, unsigned y, unsigned channel, const row *expected,
                    float voxels[COLUMNS][4], tally *counts)
{
    for (unsigned x = 0; x < COLUMNS; x++) {
        number want = expected->at[0][x];
        float got = voxels[x][channel];
        if (isinf(want.error))
            continue;
        ++*(isnan(want.value) ? &counts->nans : &counts->numbers);
        if (isnan(want.value) ? got == nan_mark : fabs(got - want.value) <= 2 * want.error)
            continue;
        char name[16];
        snprintf(name, sizeof name, "  %c%u: ", "rgba"[channel], y);
        const char *line = strstr(preset, name);
        print_error("%.*s\n    at x = %u is %.9g, not %.9g +- %.2g\n", (int)strcspn(line, "\n"),
                    line, x, (double)got, want.value, 2 * want.error);
        counts->wrong++;
        return;
    }
}

static void random_expressions_bake_to_their_values(void **state)
{
    (void)state;
    static row expected[ROWS][4];
    static float voxels[ROWS][COLUMNS][4];
    tally counts = {0};
    for (unsigned seed = 1; seed <= BAKES; seed++) {
        generator self = {.state = seed};
        write_preset(&self, expected);
        bake(self.text.data, voxels);
        for (unsigned y = 0; y < ROWS; y++)
            for (unsigned channel = 0; channel < 4; channel++)
                compare(self.text.data, y, channel, &expected[y][channel], voxels[y], &counts);
        vb_text_free(&self.text);
    }
    print_message("%u numbers and %u NaNs compared\n", counts.numbers, counts.nans);
    assert_int_equal(counts.wrong, 0);
    assert_true(counts.numbers > BAKES * ROWS * COLUMNS * 4 * 2 / 3);
    assert_true(counts.nans > 100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(random_expressions_bake_to_their_values)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
