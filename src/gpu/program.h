// Compiling shader programs, and a cache of them for each device.
#pragma once

#include "gpu/context.h"

#include <glad/gl.h>
#include <stddef.h>

typedef struct {
    GLenum type;
    const char *text;
} vb_shader_text;

// 0 on failure, with the driver's errors as the error's message. The caller deletes the program.
GLuint vb_program_link(const vb_shader_text *shaders, size_t count, vb_error *error);

typedef struct {
    char *text;
    GLuint program;
} vb_cached_program;

typedef struct {
    vb_cached_program *entries; // stb_ds array, the most recently used last
} vb_program_cache;

vb_program_cache *vb_gpu_programs(vb_gpu *gpu);

bool vb_program_cache_has(const vb_program_cache *cache, const char *text);
// The compute program with this text, compiled on first use. The cache owns it.
GLuint vb_program_cache_get(vb_program_cache *cache, const char *text, vb_error *error);
// Deletes the least recently used programs beyond the cache's capacity.
void vb_program_cache_trim(vb_program_cache *cache);
// Frees the cache without calling OpenGL: destroying the context deletes the programs.
void vb_program_cache_forget(vb_program_cache *cache);
