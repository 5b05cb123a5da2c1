// The recipe that volumes carry: the same however the preset was saved, and readable for good.
#include "base/memory.h"
#include "support/recipes.h"

#include <unistd.h>

static const char clean[] = "description: Névé\n"
                            "size: [16, 8, 4]\n"
                            "format: rg16f\n"
                            "seed: 7\n"
                            "mips: true\n"
                            "flip: y\n"
                            "axes: xzy\n"
                            "params:\n"
                            "  cover: {value: 0.4, min: 0, max: 1}\n"
                            "  steps: 3\n"
                            "inputs:\n"
                            "  scan: {file: /data/scan.raw, size: 4x4, format: r8, row-align: 8}\n"
                            "glsl: |\n"
                            "  float ring(vec3 q) {\n"
                            "      return length(q.xy);\n"
                            "  }\n"
                            "let:\n"
                            "  puffs: 1 - worley(cells=[4, 8], weights=[3, 1])\n"
                            "edge: clamp\n"
                            "channels:\n"
                            "  r: puffs * cover + scan.r\n"
                            "  g: ring(p)\n"
                            "passes:\n"
                            "  - repeat: steps\n"
                            "    channels:\n"
                            "      rg: blur(prev.rg, sigma=1.5)\n";

// Files in the wild hold this text. Never edit it: a later release must still load it.
static const char version_1[] =
    "version: 1\n"
    "description: Névé\n"
    "size: [16, 8, 4]\n"
    "format: rg16f\n"
    "seed: 7\n"
    "mips: true\n"
    "axes: xzy\n"
    "flip: y\n"
    "params:\n"
    "  cover: {value: 0.4, min: 0, max: 1}\n"
    "  steps: 3\n"
    "inputs:\n"
    "  scan: {file: scan.raw, digest: d738, size: [4, 4, 1], format: r8, row-align: 8}\n"
    "glsl: |\n"
    "  float ring(vec3 q) {\n"
    "      return length(q.xy);\n"
    "  }\n"
    "let:\n"
    "  puffs: 1 - worley(cells=[4, 8], weights=[3, 1])\n"
    "edge: clamp\n"
    "channels:\n"
    "  r: puffs * cover + scan.r\n"
    "  g: ring(p)\n"
    "passes:\n"
    "- repeat: steps\n"
    "  channels:\n"
    "    rg: blur(prev.rg, sigma=1.5)\n";

static vb_text replaced(const char *text, const char *from, const char *to)
{
    vb_text result = {0};
    for (const char *found; (found = strstr(text, from)); text = found + strlen(from))
        vb_text_printf(&result, "%.*s%s", (int)(found - text), text, to);
    assert_non_null(result.data);
    vb_text_printf(&result, "%s", text);
    return result;
}

static void assert_stored_as_clean(const char *text, size_t length)
{
    vb_error error;
    vb_recipe *recipe = probe_load(text, length, NULL, &error);
    vb_text expected = replaced(version_1, "version: 1", "version: 2");
    assert_string_equal(recipe ? recipe->text : error.message, expected.data);
    vb_text_free(&expected);
    vb_recipe_destroy(recipe);
}

static void version_1_still_loads(void **state)
{
    (void)state;
    assert_stored_as_clean(clean, strlen(clean));
    vb_text wrapped = replaced(clean, "repeat: steps\n", "repeat: steps\n    edge: wrap\n");
    assert_same_recipe(version_1, wrapped.data);
    vb_text_free(&wrapped);
}

static void ways_of_typing_change_nothing(void **state)
{
    (void)state;
    static const char *const edits[][2] = {
        {"\n", "\r\n"},
        {"\n", "\r"},
        {"\n", "  \n"},
        {"description", "\uFEFFdescription"},
        {"description", "%YAML 1.1\n---\n# 霧 — “fog”\n\ndescription"},
        {"Névé", ">\n  Névé"},
        {"1.5)\n", "1.5)"},
        {"1.5)\n", "1.5)\n...\n---\n"},
        {"size: [16, 8, 4]", "SIZE : 16 X 8 x 4  # größe"},
        {"[16, 8, 4]", "\n- '16'\n- 8.0\n- \"4\""},
        {"format: rg16f", "Format:\t\"RG16F\""},
        {"seed: 7", "\"Seed\": '007'"},
        {"seed: 7", "seed: !!int 7"},
        {"true", "Yes"},
        {"xzy", "XZY"},
        {"clamp", "Clamp"},
        {"{value: 0.4, min: 0, max: 1}", "\n    MAX: 1.0\n    Value: '.40'\n    min: +0"},
        {"row-align", "Row-Align"},
        {"      return", "  \treturn"},
        {"  r: puffs * cover + scan.r\n  g: ring(p)",
         "  G: 'ring(p)'\n  R: puffs  *\n    cover + scan.r"},
        {"puffs * cover +", "| # note\n    puffs # größe\n    // why\n    * cover\n    +"},
        {"steps\n", "&n steps\n"},
    };
    for (size_t i = 0; i < VB_COUNT(edits); i++) {
        vb_text text = replaced(clean, edits[i][0], edits[i][1]);
        assert_stored_as_clean(text.data, text.length);
        vb_text_free(&text);
    }
}

// For text whose characters are all below U+0100.
static vb_text as_utf16(const char *text, bool big_endian)
{
    vb_text result = {0};
    vb_text_append(&result, big_endian ? "\xFE\xFF" : "\xFF\xFE", 2);
    for (; *text; text++) {
        char unit[2] = {0};
        unit[big_endian] = *text;
        if (*text == '\xC3')
            unit[big_endian] = (char)(*++text | 0x40);
        vb_text_append(&result, unit, 2);
    }
    return result;
}

static void utf16_changes_nothing(void **state)
{
    (void)state;
    for (unsigned big_endian = 0; big_endian < 2; big_endian++) {
        vb_text text = as_utf16(clean, big_endian);
        assert_stored_as_clean(text.data, text.length);
        vb_text_free(&text);

        vb_error error;
        text = as_utf16("{description: é, channels: {r: 1 + q}}", big_endian);
        assert_null(probe_load(text.data, text.length, NULL, &error));
        assert_non_null(strstr(error.message, ":1:36: error: unknown name 'q'\n{description: é,"));
        vb_text_free(&text);
    }
}

static void write_file(const char *path, const char *text)
{
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    fputs(text, file);
    fclose(file);
}

static void includes_are_inlined_and_keep_their_lines(void **state)
{
    (void)state;
    char folder[] = "/tmp/volbake-test-XXXXXX";
    assert_non_null(mkdtemp(folder));
    char *path = vb_string_printf("%s/my.fog.yaml", folder);
    char *include = vb_string_printf("%s/größe.glsl", folder);
    write_file(include, "\uFEFF// é\r\nfloat a() { return 1.0; }");
    const char *text = "channels: {r: a() + b()}\ninputs: {i: in/i.png}\ninclude: [größe.glsl]\n"
                       "glsl: |\n\n   float b() { return a(); }\n";
    vb_recipe_request request = {text, strlen(text), path, path, .opener = {probe_open, NULL}};
    vb_error error = {0};
    vb_recipe *recipe = vb_recipe_load(&request, &error);
    assert_string_equal(error.message, "");

    assert_string_equal(recipe->name, "my.fog");
    assert_string_equal(recipe->files[0], path);
    assert_string_equal(recipe->files[1], include);
    assert_string_equal(recipe->inputs[0].path + strlen(folder), "/in/i.png");
    assert_string_equal(recipe->glsl[0].text, "// é\nfloat a() { return 1.0; }\n");
    assert_string_equal(recipe->glsl[0].file, include);
    assert_int_equal(recipe->glsl[0].first_line, 1);
    assert_string_equal(recipe->glsl[1].text, "float b() { return a(); }\n");
    assert_int_equal(recipe->glsl[1].first_line, 6);
    assert_int_equal(recipe->glsl[1].indent, 3);
    assert_null(strstr(recipe->text, folder));

    write_file(include, "// \xE9\n");
    assert_null(vb_recipe_load(&request, &error));
    assert_non_null(strstr(error.message, "größe.glsl is not UTF-8 text"));
    unlink(include);
    rmdir(folder);
    assert_null(probe_reload(recipe, &error));
    vb_recipe_destroy(recipe);
    free(path);
    free(include);
}

static void awkward_text_is_stored_as_text(void **state)
{
    (void)state;
    static const char *const descriptions[] = {"null", "a: b # c", "- x\n  y", "\"'\\", "\x1B[2J"};
    static const char *const quoted[] = {"'null'", "'a: b # c'", "\"- x\\n  y\"", "'\"''\\'",
                                         "\"\\e[2J\""};
    for (size_t i = 0; i < VB_COUNT(quoted); i++) {
        char *preset = vb_string_printf("description: %s\nchannels: {r: -p.x}", quoted[i]);
        vb_recipe *recipe = load_recipe(preset, NULL);
        assert_string_equal(recipe->description, descriptions[i]);
        vb_recipe_destroy(recipe);
        free(preset);
    }
    vb_recipe_destroy(
        load_recipe("params: {null: 0.30000000000000004}\nchannels: {r: 'null'}", NULL));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(version_1_still_loads),
        cmocka_unit_test(ways_of_typing_change_nothing),
        cmocka_unit_test(utf16_changes_nothing),
        cmocka_unit_test(includes_are_inlined_and_keep_their_lines),
        cmocka_unit_test(awkward_text_is_stored_as_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
