#include "gpu/context.h"

#include "base/memory.h"
#include "base/thread.h"
#include "gpu/address_space.h"
#include "gpu/extensions.h"
#include "gpu/platform.h"
#include "gpu/program.h"
#include "gpu/renderer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

struct vb_gpu {
    vb_platform_context *context;
    vb_device device;
    vb_renderer_kind kind;
    vb_extensions extensions;
    vb_program_cache programs;
};

// Held while a device is opened or closed: neither GLFW nor glad's loader is thread-safe.
static vb_lock platform_lock;
static _Thread_local vb_extensions current_extensions;

// With no headless device, number 0 is the hidden window.
unsigned vb_device_count(void)
{
    unsigned count = vb_headless_device_count();
    return VB_MAX(count, 1);
}

// The addresses are dispatch stubs that serve every context. Loading them again would write to
// glad's globals while another thread calls through them.
static bool load_functions_once(GLADloadfunc loader)
{
    static bool loaded;
    loaded = loaded || (gladLoadGL(loader) && GLAD_GL_VERSION_4_3);
    return loaded;
}

static bool make_current(vb_gpu *gpu, vb_error *error)
{
    current_extensions = gpu->extensions;
    return gpu->context->make_current(gpu->context, true) ||
           vb_fail(error, VB_NO_DEVICE, "the OpenGL context could not be made current");
}

static bool identify(vb_gpu *gpu, vb_error *error)
{
    if (!make_current(gpu, error))
        return false;
    if (!load_functions_once(gpu->context->loader))
        return vb_fail(error, VB_NO_DEVICE, "it has no OpenGL 4.3");
    current_extensions = gpu->extensions = vb_extensions_load(gpu->context->loader);
    vb_device *device = &gpu->device;
    (void)snprintf(device->renderer, sizeof device->renderer, "%s", glGetString(GL_RENDERER));
    (void)snprintf(device->version, sizeof device->version, "%s", glGetString(GL_VERSION));
    gpu->kind = vb_renderer_classify(device->renderer);
    device->software = gpu->kind == VB_RENDERER_SOFTWARE;
    // llvmpipe names the width of its vectors.
    device->lanes = !device->software                      ? VB_ANY_GPU.lanes
                    : strstr(device->renderer, "512 bits") ? 16
                                                           : 8;
    return true;
}

static void destroy(vb_gpu *gpu)
{
    if (!gpu)
        return;
    vb_program_cache_forget(&gpu->programs);
    if (gpu->context)
        gpu->context->destroy(gpu->context);
    free(gpu);
}

typedef enum { ANY, HARDWARE, SOFTWARE } device_filter;

typedef struct {
    device_filter filter;
    uint64_t skipped;
    unsigned headless_count; // which is also the number of the hidden window
    vb_gpu *best;
    char refusals[2048]; // a line for each device that would not do
} device_search;

static void try_device(device_search *search, unsigned number)
{
    if (search->skipped >> number & 1)
        return;
    vb_error error = {0};
    bool is_headless = number < search->headless_count;
    // A thread cannot go straight from one vendor's context to another's.
    if (search->best)
        search->best->context->make_current(search->best->context, false);
    vb_gpu *gpu = vb_allocate(1, sizeof *gpu, &error);
    if (gpu) {
        gpu->device.number = number;
        gpu->context =
            is_headless ? vb_headless_open(number, &error) : vb_hidden_window_open(&error);
        if (gpu->context && identify(gpu, &error) && search->filter != ANY &&
            gpu->device.software != (search->filter == SOFTWARE))
            vb_fail(&error, VB_NO_DEVICE, "it is %s", gpu->device.renderer);
    }
    if (error.status != VB_OK) {
        size_t used = strlen(search->refusals);
        char *end = search->refusals + used;
        size_t room = sizeof search->refusals - used;
        if (is_headless)
            (void)snprintf(end, room, "\n  device %u: %s", number, error.message);
        else
            (void)snprintf(end, room, "\n  a hidden window: %s", error.message);
    } else if (gpu && (!search->best || gpu->kind > search->best->kind)) {
        vb_gpu *worse = search->best;
        search->best = gpu;
        gpu = worse;
    }
    destroy(gpu);
}

// Starting a driver takes time, so stop as soon as no later device is likely to be better.
static bool is_settled(const device_search *search, bool among_software)
{
    if (!search->best)
        return false;
    vb_renderer_kind enough = among_software ? VB_RENDERER_GPU : VB_RENDERER_DISCRETE_GPU;
    return search->filter == SOFTWARE || search->best->kind >= enough;
}

// What EGL calls a device only sets the order: under WSL its "software" device is the GPU.
static void try_all(device_search *search)
{
    for (unsigned round = 0; round < 2; round++) {
        bool software = round == (search->filter == SOFTWARE ? 0 : 1);
        for (unsigned number = 0; number < search->headless_count; number++) {
            if (!is_settled(search, software) && vb_headless_device_is_software(number) == software)
                try_device(search, number);
        }
    }
    if (!search->best)
        try_device(search, search->headless_count);
}

// A `number` below 0 is the best device that passes the filter.
static vb_gpu *open_device(device_filter filter, long number, uint64_t skipped, vb_error *error)
{
    const char *const missing[][2] = {
        [ANY] = {"no usable OpenGL 4.3 device", vb_how_to_get_opengl},
        [HARDWARE] = {"no GPU with OpenGL 4.3", "--device auto also tries llvmpipe"},
        [SOFTWARE] = {"no llvmpipe with OpenGL 4.3", vb_how_to_get_llvmpipe},
    };
    if (!vb_address_space_check(error))
        return NULL;
    vb_lock_take(&platform_lock);
    device_search search = {filter, skipped, .headless_count = vb_headless_device_count()};
    if (number < 0)
        try_all(&search);
    else
        try_device(&search, (unsigned)number);
    vb_lock_release(&platform_lock);
    if (!search.best)
        vb_fail(error, VB_NO_DEVICE, "%s (%s)%s", missing[filter][0], missing[filter][1],
                search.refusals);
    else if (make_current(search.best, error))
        return search.best;
    vb_gpu_close(search.best);
    return NULL;
}

bool vb_gpu_choice_is_auto(const char *choice)
{
    return !choice || strcasecmp(choice, "auto") == 0;
}

vb_gpu *vb_gpu_open_next(uint64_t skipped, vb_error *error)
{
    return open_device(ANY, -1, skipped, error);
}

vb_gpu *vb_gpu_open(const char *choice, vb_error *error)
{
    if (vb_gpu_choice_is_auto(choice))
        return open_device(ANY, -1, 0, error);
    if (strcasecmp(choice, "gpu") == 0)
        return open_device(HARDWARE, -1, 0, error);
    if (strcasecmp(choice, "cpu") == 0)
        return open_device(SOFTWARE, -1, 0, error);
    char *end;
    long number = strtol(choice, &end, 10);
    if (end == choice || *end || number < 0)
        vb_fail(error, VB_BAD_INPUT, "--device takes auto, gpu, cpu or a number, not '%s'", choice);
    else if (number >= (long)vb_device_count())
        vb_fail(error, VB_NO_DEVICE, "there is no device %s; `volbake devices` lists them", choice);
    else
        return open_device(ANY, number, 0, error);
    return NULL;
}

void vb_gpu_close(vb_gpu *gpu)
{
    vb_lock_take(&platform_lock);
    destroy(gpu);
    vb_lock_release(&platform_lock);
}

vb_extensions *vb_current_extensions(void)
{
    return &current_extensions;
}

const vb_device *vb_gpu_device(const vb_gpu *gpu)
{
    return &gpu->device;
}

vb_program_cache *vb_gpu_programs(vb_gpu *gpu)
{
    return &gpu->programs;
}

static bool was_reset(const vb_gpu *gpu)
{
    return gpu->extensions.get_reset_status && gpu->extensions.get_reset_status() != GL_NO_ERROR;
}

bool vb_gpu_check(vb_gpu *gpu, vb_error *error)
{
    const char *renderer = gpu->device.renderer;
    GLenum code = glGetError();
    if (code == GL_CONTEXT_LOST || was_reset(gpu))
        return vb_fail(error, VB_FAILED, "%s was reset, and the OpenGL context was lost", renderer);
    if (code == GL_OUT_OF_MEMORY)
        return vb_fail(error, VB_FAILED, "%s ran out of memory%s", renderer,
                       gpu->device.software
                           ? ""
                           : "; use a smaller size, or bake in main memory with --device cpu");
    return code == GL_NO_ERROR ||
           vb_fail(error, VB_FAILED, "%s reported OpenGL error 0x%x", renderer, code);
}
