// A stored recipe has only the GLSL that its voxels need.
#include "base/memory.h"
#include "preset/strip_glsl.h"
#include "support/recipes.h"

#define F "float f() { return 1.0; }\n"
#define G "float g() { return 2.0; }\n"

// Expressions call only f. Stripping again must change nothing.
static void assert_stripped(const char *code, const char *expected)
{
    for (unsigned again = 0; again < 2; again++) {
        vb_text stripped = {0};
        vb_strip_glsl(again ? expected : code, "2 * f()", &stripped);
        assert_string_equal(stripped.data, expected);
        vb_text_free(&stripped);
    }
}

static void comments_go(void **state)
{
    (void)state;
    assert_stripped("// a /* b\n\n" F "/* c // d\n*/ // e \\\n more\n", F);
    assert_stripped("float/**/f() {\treturn 1.0; } /*/ open", "float f() {    return 1.0; }\n");
    assert_stripped("#define A 1 /* x\n y */+ \\\n2 // z\n", "#define A 1  + 2\n");
    assert_stripped("#if 0\nnotes (\n#ifdef A\n#else\n#endif\n#endif\n" F, F);
    assert_stripped(" # if 0\n" G "#else\n" F "#endif\n", " # if 0\n#else\n" F "#endif\n");
}

static void unused_functions_go(void **state)
{
    (void)state;
    assert_stripped(G F, F);
    assert_stripped("float g();\n" F G "// g()\nfloat h() { return g(); }\n", F);
    assert_stripped("precise highp vec2[2] g(out float x[2]) { if (true) { } }" F, F);
    assert_stripped("float g() {\n#ifdef A\nreturn 1.0;\n#else\nreturn 2.0;\n#endif\n}\n" F, F);
    assert_stripped("#ifdef A\n" G "#endif\n" F, "#ifdef A\n#endif\n" F);
    assert_stripped("struct S { float x; };\nS g() { return S(1.0); }\n" F,
                    "struct S { float x; };\n" F);
}

static void what_may_be_needed_stays(void **state)
{
    (void)state;
    static const char *const codes[] = {
        "float h();\nfloat f() { return h(); }\n" G "float h() { return g(); }\n",
        F "float f(vec2 q) { return q.x; }\n",
        G "#define CALL g\nfloat f() { return CALL(); }\n",
        G "float global = g();\n",
        "#define NAME g\nfloat NAME() { return 1.0; }\nfloat f() { return g(); }\n",
        "float ab() { return 1.0; }\n#define CALL(x) a##x()\nfloat f() { return CALL(b); }\n",
        "float g() {\n#define ONE 1.0\nreturn ONE; }\nfloat f() { return ONE; }\n",
        "#ifdef A\nfloat g(int x)\n#else\nfloat g(float x)\n#endif\n{ return 1.0; }\n",
        "#ifdef A\nfloat g(int x) {\n#else\nfloat g(float x) {\n#endif\nreturn 1.0; }\n" F,
        "#define END }\nfloat g() { return 1.0; END\n" F "float h() { { END }\n",
        "#define A \\ \n" F,
        "#define BODY { return 1.0; }\nfloat g() BODY\n" F,
        "#if 0 || 1\n" F "#endif\n",
        "const layout(location = 1) float x = 1.0;\nconst float a[2] = {1.0, 2.0};\n",
    };
    for (size_t i = 0; i < VB_COUNT(codes); i++)
        assert_stripped(codes[i], codes[i]);
}

static void callers_are_the_stored_expressions(void **state)
{
    (void)state;
    const char *preset = "glsl: |\n  // Private\n  " F "  " G "  float h() { return 3.0; }\n"
                         "  float unused() { return 4.0; }\n"
                         "let: {unneeded: h()}\nchannels: {r: f(), g: g()}";
    vb_recipe *all = load_recipe(preset, NULL);
    vb_recipe *red = load_recipe(preset, &(vb_overrides){.channel_order = "r"});
    assert_non_null(strstr(all->text, "glsl: |\n  " F "  " G "  float h() { return 3.0; }\nlet:"));
    assert_non_null(strstr(red->text, "glsl: |\n  " F "  float h() { return 3.0; }\nlet:"));
    vb_recipe_destroy(all);
    vb_recipe_destroy(red);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(comments_go),
        cmocka_unit_test(unused_functions_go),
        cmocka_unit_test(what_may_be_needed_stays),
        cmocka_unit_test(callers_are_the_stored_expressions),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
