// Contexts on EGL's device platform, which needs no display, config or surface.
#include "gpu/platform.h"

#include "base/memory.h"
#include "gpu/context.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_DEVICES = 63 }; // with the hidden window, each has a bit in a uint64_t

const char vb_how_to_get_opengl[] = "with no GPU, install libegl-mesa0 and libgl1-mesa-dri";
// Under WSL, Mesa's software device is the GPU unless llvmpipe is asked for by name.
const char vb_how_to_get_llvmpipe[] =
    "--device cpu needs libegl-mesa0 and libgl1-mesa-dri, and under WSL GALLIUM_DRIVER=llvmpipe";

typedef struct {
    vb_platform_context base;
    EGLDisplay display;
    EGLContext context;
} egl_context;

typedef struct {
    EGLDeviceEXT devices[MOST_DEVICES];
    EGLint count;
} device_list;

static device_list list_devices(void)
{
    device_list list = {0};
    PFNEGLQUERYDEVICESEXTPROC query =
        (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    if (!query || !query(MOST_DEVICES, list.devices, &list.count))
        list.count = 0;
    return list;
}

unsigned vb_headless_device_count(void)
{
    return (unsigned)list_devices().count;
}

bool vb_headless_device_is_software(unsigned number)
{
    PFNEGLQUERYDEVICESTRINGEXTPROC query =
        (PFNEGLQUERYDEVICESTRINGEXTPROC)eglGetProcAddress("eglQueryDeviceStringEXT");
    const char *extensions = query ? query(list_devices().devices[number], EGL_EXTENSIONS) : NULL;
    return extensions && strstr(extensions, "EGL_MESA_device_software");
}

static bool make_current(vb_platform_context *base, bool current)
{
    egl_context *egl = (egl_context *)base;
    return eglBindAPI(EGL_OPENGL_API) &&
           eglMakeCurrent(egl->display, EGL_NO_SURFACE, EGL_NO_SURFACE,
                          current ? egl->context : EGL_NO_CONTEXT);
}

// The display stays initialised: other contexts on the device share it.
static void destroy(vb_platform_context *base)
{
    egl_context *egl = (egl_context *)base;
    if (eglGetCurrentContext() == egl->context)
        make_current(base, false);
    eglDestroyContext(egl->display, egl->context);
    free(egl);
}

static EGLContext create_context(EGLDisplay display, bool reports_resets)
{
    EGLint attributes[] = {EGL_CONTEXT_MAJOR_VERSION,
                           4,
                           EGL_CONTEXT_MINOR_VERSION,
                           3,
                           EGL_CONTEXT_OPENGL_PROFILE_MASK,
                           EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                           reports_resets ? EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY
                                          : EGL_NONE,
                           EGL_LOSE_CONTEXT_ON_RESET,
                           EGL_NONE};
    const EGLint wanted[] = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT,
                             EGL_NONE};
    EGLConfig config = EGL_NO_CONFIG_KHR;
    EGLint count;
    eglChooseConfig(display, wanted, &config, 1, &count);
    return eglCreateContext(display, config, EGL_NO_CONTEXT, attributes);
}

vb_platform_context *vb_headless_open(unsigned number, vb_error *error)
{
    EGLDisplay display =
        eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, list_devices().devices[number], NULL);
    if (!eglInitialize(display, NULL, NULL) || !eglBindAPI(EGL_OPENGL_API)) {
        vb_fail(error, VB_NO_DEVICE, "its driver did not start (EGL error 0x%x)",
                (unsigned)eglGetError());
        return NULL;
    }
    EGLContext context = create_context(display, true);
    if (!context)
        context = create_context(display, false);
    if (!context) {
        vb_fail(error, VB_NO_DEVICE, "it has no OpenGL 4.3");
        return NULL;
    }
    egl_context *egl = vb_allocate(1, sizeof *egl, error);
    if (!egl) {
        eglDestroyContext(display, context);
        return NULL;
    }
    *egl = (egl_context){{eglGetProcAddress, make_current, destroy}, display, context};
    return &egl->base;
}
