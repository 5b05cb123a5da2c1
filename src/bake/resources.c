#include "bake/resources.h"

#include "expr/lexer.h"

#include <string.h>

static GLuint resource_count(GLuint program, GLenum interface)
{
    GLint count = 0;
    glGetProgramInterfaceiv(program, interface, GL_ACTIVE_RESOURCES, &count);
    return (GLuint)count;
}

// The prefix alone would not tell, since a preset can use it too.
static bool is_generated(const char *name, const char *glsl, const char *own_glsl)
{
    if (strncmp(name, "vb_", 3) != 0)
        return false;
    for (vb_token token = vb_token_read(glsl); token.start < own_glsl;
         token = vb_token_after(token)) {
        if (vb_token_is(token, name))
            return true;
    }
    return false;
}

bool vb_check_own_resources(GLuint program, const char *glsl, vb_error *error)
{
    static const struct {
        GLenum interface;
        const char *keyword;
    } kinds[] = {{GL_UNIFORM, "uniform"}, {GL_SHADER_STORAGE_BLOCK, "buffer"}};
    const char *own_glsl = strstr(glsl, "#line ");
    for (size_t kind = 0; own_glsl && kind < sizeof kinds / sizeof *kinds; kind++) {
        GLuint count = resource_count(program, kinds[kind].interface);
        for (GLuint i = 0; i < count; i++) {
            char name[128] = "";
            glGetProgramResourceName(program, kinds[kind].interface, i, sizeof name, NULL, name);
            name[strcspn(name, "[.")] = '\0';
            if (!is_generated(name, glsl, own_glsl))
                return vb_fail(error, VB_BAD_INPUT,
                               "nothing sets the %s `%s` in the preset's GLSL; make it a const, "
                               "or pass a parameter to the function",
                               kinds[kind].keyword, name);
        }
    }
    return true;
}

unsigned vb_active_uniforms(GLuint program)
{
    unsigned locations = 0;
    GLuint count = resource_count(program, GL_UNIFORM);
    for (GLuint i = 0; i < count; i++) {
        const GLenum wanted[] = {GL_LOCATION, GL_TYPE};
        GLint found[] = {-1, 0};
        glGetProgramResourceiv(program, GL_UNIFORM, i, 2, wanted, 2, NULL, found);
        if (found[1] == GL_INT_VEC3 || found[1] == GL_INT_VEC4)
            locations |= 1U << (found[0] & 31);
    }
    return locations;
}
