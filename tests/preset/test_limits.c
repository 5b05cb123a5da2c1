// Each documented limit: what reaches it loads, and one more is refused by name.
#include "base/memory.h"
#include "support/recipes.h"

// `head`, then `count` items with each @ replaced by the item's number and each $ by the next,
// then `tail`.
static vb_text repeated(const char *head, const char *item, size_t count, const char *tail)
{
    vb_text text = {0};
    vb_text_printf(&text, "%s", head);
    for (size_t i = 0; i < count; i++)
        for (const char *c = item; *c; c++)
            if (*c == '@' || *c == '$')
                vb_text_printf(&text, "%zu", i + (*c == '$'));
            else
                vb_text_append(&text, c, 1);
    vb_text_printf(&text, "%s", tail);
    return text;
}

static void each_limit_is_exact(void **state)
{
    (void)state;
    static const struct {
        const char *head, *item;
        size_t most;
        const char *tail, *words;
    } cases[] = {
        {"channels:\n  r: 0", " + value(seed=@)", VB_MAX_LAYERS, "", "too many octave layers"},
        {"channels:\n  r: 0", " + equalize(p.x + @)", VB_MAX_LEVELLINGS, "", "too many uses of"},
        {"inputs: {i: i}\nchannels:\n  r: 0", " + blur(i, sigma=@).r", VB_MAX_PLANES, "",
         "too many channels of inputs"},
        {"channels:\n  r: 1", "+1", 16383, "", "too many operations"},
        {"channels: {r: 1}\nparams:\n", "  k@: 1\n", VB_MAX_PARAMETERS, "", "too many parameters"},
        {"channels: {r: 1}\ninputs:\n", "  k@: a\n", VB_MAX_INPUTS, "", "too many inputs"},
        {"channels: {r: 1}\npasses:\n", "- channels: {r: prev.r}\n", VB_MAX_PASSES, "",
         "too many passes"},
        {"channels: {r: 1}\nlet:\n  ", "n", 127, ": 1", "this name is too long"},
        {"channels: {r: 1}\n", "#", VB_MAX_PRESET_BYTES - 17, "", "the limit is 1 MiB"},
    };
    for (size_t i = 0; i < VB_COUNT(cases); i++) {
        vb_text fits = repeated(cases[i].head, cases[i].item, cases[i].most, cases[i].tail);
        vb_text over = repeated(cases[i].head, cases[i].item, cases[i].most + 1, cases[i].tail);
        vb_recipe_destroy(load_recipe(fits.data, NULL));
        assert_refused(over.data, NULL, cases[i].words);
        vb_text_free(&fits);
        vb_text_free(&over);
    }
    assert_refused("{channels: {r: 1}, passes: [{repeat: 1000001, channels: {r: 1}}]}", NULL,
                   "repeat must be from 0 to 1000000");
}

static void bombs_are_refused(void **state)
{
    (void)state;
    static const struct {
        const char *head, *item;
        size_t count;
        const char *tail, *words;
    } cases[] = {
        {"channels:\n  r: ", "(", 500000, "", "brackets are nested too deeply"},
        {"channels:\n  r: ", "abs(", 100000, "", "brackets are nested too deeply"},
        {"size: ", "[", 500000, "", "nested too deeply: the limit is 32"},
        {"", "- ", 400000, "", "nested too deeply: the limit is 32"},
        {"a0: &a0 [x, x]\n", "a$: &a$ [*a@, *a@, *a@]\n", 100, "", "aliases expand the preset"},
        {"", "%TAG !a@! b\n", 50000, "---\n", "too many YAML directives"},
        {"channels:\n  r: 0", " + curl(octaves=384, lacunarity=1, seed=@).x", 10000, "",
         "too complex"},
        {"channels:\n  r: value(cells=[1", ", $", 50000, "])", "too many octave layers"},
        {"channels: {r: 1}\ninclude: [a", ", a", 1000, "]", "too many includes"},
    };
    for (size_t i = 0; i < VB_COUNT(cases); i++) {
        vb_text text = repeated(cases[i].head, cases[i].item, cases[i].count, cases[i].tail);
        assert_refused(text.data, NULL, cases[i].words);
        vb_text_free(&text);
    }
}

static void long_chains_load(void **state)
{
    (void)state;
    vb_text texts[] = {
        // Written out, this would be a sum of 2^16000 terms.
        repeated("channels: {r: a0}\nlet:\n", "  a@: a$ + a$\n", 16000, "  a16000: p.x"),
        repeated("channels:\n  r: ", "-", 100001, "p.x"),
        repeated("channels:\n  r: p", ".zxy", 50000, ".x"),
        // Limits count only what the channels use.
        repeated("channels: {r: a0}\nlet:\n", "  a@: equalize(value(seed=@))\n", 1000, ""),
    };
    for (size_t i = 0; i < VB_COUNT(texts); i++) {
        vb_recipe_destroy(load_recipe(texts[i].data, NULL));
        vb_text_free(&texts[i]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_limit_is_exact),
        cmocka_unit_test(bombs_are_refused),
        cmocka_unit_test(long_chains_load),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
