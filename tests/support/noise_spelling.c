// Turns the calls that the reference evaluates into expressions.
#include "support/noise_reference.h"

static void spell_arguments(const noise_call *call, const char *at, vb_text *text)
{
    static const char *const interps[] = {"quintic", "cubic", "linear"};
    static const char *const outputs[] = {"f1", "f2", "gap", "id"};
    static const char *const metrics[] = {"euclidean", "squared", "manhattan", "chebyshev"};
    static const char *const fractals[] = {"fbm", "ridged", "billow", "pingpong"};
    const double *cells = call->cells;
    if (cells[1] > 0)
        vb_text_printf(text, ", cells=vec3(%.17g, %.17g, %.17g)", cells[0], cells[1], cells[2]);
    else
        vb_text_printf(text, ", cells=%.17g", cells[0]);
    if (call->interp)
        vb_text_printf(text, ", interp=%s", interps[call->interp]);
    if (call->output)
        vb_text_printf(text, ", output=%s", outputs[call->output]);
    if (call->metric)
        vb_text_printf(text, ", metric=%s", metrics[call->metric]);
    if (call->regularity > 0)
        vb_text_printf(text, ", jitter=%g", 1 - call->regularity);
    if (call->has_shift)
        vb_text_printf(text, ", shift=%.17g", call->shift);
    if (call->dims)
        vb_text_printf(text, ", dims=%u", call->dims);
    if (call->octaves)
        vb_text_printf(text, ", octaves=%u", call->octaves);
    if (call->lacunarity > 0)
        vb_text_printf(text, ", lacunarity=%g", call->lacunarity);
    if (call->gain > 0)
        vb_text_printf(text, ", gain=%g", call->gain);
    if (call->fractal)
        vb_text_printf(text, ", fractal=%s", fractals[call->fractal]);
    if (at)
        vb_text_printf(text, ", at=%s", at);
}

static void spell_call(const noise_call *call, const char *at, vb_text *text)
{
    static const char *const names[] = {"value", "perlin", "simplex", "worley",      "alligator",
                                        "curl",  "curl2",  "white",   "supersimplex"};
    for (unsigned copy = 0; copy <= call->more_seeds; copy++) {
        vb_text_printf(text, "%s%s(seed=%u", copy ? " + " : "(", names[call->kind - VALUE],
                       call->seed + copy);
        if (call->evolve > 0)
            vb_text_printf(text, ", evolve=%g", call->evolve);
        if (call->kind != WHITE)
            spell_arguments(call, at, text);
        vb_text_printf(text, ")");
        if (call->kind == CURL || call->kind == CURL2)
            vb_text_printf(text, ".%c", "xyz"[call->component]);
    }
    vb_text_printf(text, ")");
    if (call->more_seeds)
        vb_text_printf(text, " / %u", call->more_seeds + 1);
}

char *spell_preset(const noise_call calls[4], const char *at)
{
    vb_text text = {0};
    vb_text_printf(&text, "channels:\n");
    for (unsigned channel = 0; channel < 4; channel++) {
        vb_text_printf(&text, "  %c: ", "rgba"[channel]);
        spell_call(&calls[channel], at, &text);
        vb_text_printf(&text, "\n");
    }
    return text.data;
}
