#include "gpu/program.h"

#include "base/memory.h"

#include <stb_ds.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PROGRAMS_KEPT = 128, LOG_BYTES = 1 << 20 };

// Warnings come first and can be many, which would leave no room in the message for the errors.
static void fail_with_log(GLuint object, PFNGLGETSHADERINFOLOGPROC get_log, vb_error *error)
{
    char *log = vb_allocate(LOG_BYTES, 1, error);
    if (!log)
        return;
    get_log(object, LOG_BYTES, NULL, log);
    char errors[sizeof error->message] = "";
    char *rest = NULL;
    for (char *line = strtok_r(log, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest)) {
        size_t used = strlen(errors);
        if (!strstr(line, ": warning"))
            (void)snprintf(errors + used, sizeof errors - used, "%s%s", used ? "\n" : "", line);
    }
    vb_fail(error, VB_FAILED, "%s", errors[0] ? errors : "the driver gave no reason");
    free(log);
}

static bool attach(GLuint program, const vb_shader_text *source, vb_error *error)
{
    GLuint shader = glCreateShader(source->type);
    glShaderSource(shader, 1, &source->text, NULL);
    glCompileShader(shader);
    GLint compiled = GL_FALSE;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (!compiled)
        fail_with_log(shader, glGetShaderInfoLog, error);
    glAttachShader(program, shader);
    glDeleteShader(shader);
    return compiled;
}

GLuint vb_program_link(const vb_shader_text *shaders, size_t count, vb_error *error)
{
    GLuint program = glCreateProgram();
    bool compiled = true;
    for (size_t i = 0; compiled && i < count; i++)
        compiled = attach(program, &shaders[i], error);
    if (compiled) {
        glLinkProgram(program);
        GLint linked = GL_FALSE;
        glGetProgramiv(program, GL_LINK_STATUS, &linked);
        if (linked)
            return program;
        fail_with_log(program, glGetProgramInfoLog, error);
    }
    glDeleteProgram(program);
    return 0;
}

// The entry's index, or -1.
static ptrdiff_t find(const vb_program_cache *cache, const char *text)
{
    ptrdiff_t index = arrlen(cache->entries) - 1;
    while (index >= 0 && strcmp(cache->entries[index].text, text) != 0)
        index--;
    return index;
}

bool vb_program_cache_has(const vb_program_cache *cache, const char *text)
{
    return find(cache, text) >= 0;
}

GLuint vb_program_cache_get(vb_program_cache *cache, const char *text, vb_error *error)
{
    ptrdiff_t index = find(cache, text);
    if (index >= 0) {
        vb_cached_program entry = cache->entries[index];
        arrdel(cache->entries, (size_t)index);
        arrput(cache->entries, entry);
        return entry.program;
    }
    vb_cached_program entry = {.text = strdup(text)};
    if (!entry.text)
        return vb_fail(error, VB_FAILED, "out of memory");
    entry.program = vb_program_link(&(vb_shader_text){GL_COMPUTE_SHADER, text}, 1, error);
    if (entry.program)
        arrput(cache->entries, entry);
    else
        free(entry.text);
    return entry.program;
}

void vb_program_cache_trim(vb_program_cache *cache)
{
    while (arrlenu(cache->entries) > PROGRAMS_KEPT) {
        glDeleteProgram(cache->entries[0].program);
        free(cache->entries[0].text);
        arrdel(cache->entries, 0);
    }
}

void vb_program_cache_forget(vb_program_cache *cache)
{
    for (size_t i = 0; i < arrlenu(cache->entries); i++)
        free(cache->entries[i].text);
    arrfree(cache->entries);
}
