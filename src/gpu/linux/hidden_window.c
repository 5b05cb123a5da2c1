// A context behind a window that never shows, for drivers without EGL's device platform.
#include "gpu/platform.h"

#include <stddef.h>

#if VOLBAKE_VIEWER

#include "base/memory.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <stdlib.h>

typedef struct {
    vb_platform_context base;
    GLFWwindow *window;
} window_context;

static bool make_current(vb_platform_context *base, bool current)
{
    glfwMakeContextCurrent(current ? ((window_context *)base)->window : NULL);
    return glfwGetError(NULL) == GLFW_NO_ERROR;
}

// GLFW stays initialised: the viewer may have a window of its own.
static void destroy(vb_platform_context *base)
{
    glfwDestroyWindow(((window_context *)base)->window);
    free(base);
}

vb_platform_context *vb_hidden_window_open(vb_error *error)
{
    GLFWwindow *window = NULL;
    if (glfwInit()) {
        glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
        glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
        glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
        glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
        glfwWindowHint(GLFW_CONTEXT_ROBUSTNESS, GLFW_LOSE_CONTEXT_ON_RESET);
        window = glfwCreateWindow(1, 1, "volbake", NULL, NULL);
        glfwDefaultWindowHints();
    }
    if (!window) {
        const char *reason = NULL;
        glfwGetError(&reason);
        vb_fail(error, VB_NO_DEVICE, "%s", reason ? reason : "GLFW did not start");
        return NULL;
    }
    window_context *context = vb_allocate(1, sizeof *context, error);
    if (!context) {
        glfwDestroyWindow(window);
        return NULL;
    }
    *context = (window_context){{glfwGetProcAddress, make_current, destroy}, window};
    return &context->base;
}

#else

vb_platform_context *vb_hidden_window_open(vb_error *error)
{
    vb_fail(error, VB_NO_DEVICE, "this build has no GLFW");
    return NULL;
}

#endif
