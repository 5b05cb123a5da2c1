// A context behind a window that never shows. Windows has one OpenGL device for each process: the
// GPU that its settings give the program, or Mesa where that opengl32.dll lies beside it.
#include "gpu/platform.h"

#include "base/memory.h"
#include "base/thread.h"
#include "gpu/context.h"

#include <stdlib.h>
#include <windows.h>

// From WGL_ARB_create_context and its extensions.
enum {
    MAJOR_VERSION = 0x2091,
    MINOR_VERSION = 0x2092,
    PROFILE_MASK = 0x9126,
    CORE_PROFILE = 1,
    RESET_NOTIFICATION_STRATEGY = 0x8256,
    LOSE_CONTEXT_ON_RESET = 0x8252,
};
typedef HGLRC WINAPI context_maker(HDC surface, HGLRC shared, const int *attributes);

#define GET_MESA                                                                             \
    "put the DLLs from the x64 folder of https://github.com/pal1000/mesa-dist-win/releases " \
    "beside the program, and set GALLIUM_DRIVER=llvmpipe"
const char vb_how_to_get_llvmpipe[] = "--device cpu needs Mesa's software driver: " GET_MESA;
const char vb_how_to_get_opengl[] =
    "update the graphics driver; or, for Mesa's software driver, " GET_MESA;

typedef struct {
    vb_platform_context base;
    vb_thread *thread;
    vb_queue *created; // brings the window, or NULL
    HWND window;
    HDC surface;
    HGLRC context;
} wgl_context;

unsigned vb_headless_device_count(void)
{
    return 0;
}

bool vb_headless_device_is_software(unsigned number)
{
    (void)number;
    return false;
}

vb_platform_context *vb_headless_open(unsigned number, vb_error *error)
{
    vb_fail(error, VB_NO_DEVICE, "there is no device %u", number);
    return NULL;
}

// The window has a thread to itself: a program that sends a message to all windows waits for each.
static void serve_window(void *argument)
{
    wgl_context *wgl = argument;
    const WNDCLASSW kind = {.style = CS_OWNDC,
                            .lpfnWndProc = DefWindowProcW,
                            .hInstance = GetModuleHandleW(NULL),
                            .lpszClassName = L"volbake device"};
    RegisterClassW(&kind); // fails when it is there already
    HWND window = CreateWindowExW(0, kind.lpszClassName, L"", WS_POPUP, 0, 0, 1, 1, NULL, NULL,
                                  kind.hInstance, NULL);
    vb_queue_push(wgl->created, window);
    MSG message;
    while (window && GetMessageW(&message, NULL, 0, 0) > 0 && message.message != WM_APP)
        DispatchMessageW(&message);
    DestroyWindow(window);
}

// wglGetProcAddress leaves out the functions of OpenGL 1.1.
static GLADapiproc load_function(const char *name)
{
    PROC function = GetProcAddress(GetModuleHandleW(L"opengl32.dll"), name);
    return (GLADapiproc)(function ? function : wglGetProcAddress(name));
}

static bool make_current(vb_platform_context *base, bool current)
{
    wgl_context *wgl = (wgl_context *)base;
    return wglMakeCurrent(wgl->surface, current ? wgl->context : NULL);
}

static void destroy(vb_platform_context *base)
{
    wgl_context *wgl = (wgl_context *)base;
    if (wgl->context)
        wglDeleteContext(wgl->context); // which first releases it, if it is current
    if (wgl->window)
        PostMessageW(wgl->window, WM_APP, 0, 0);
    vb_thread_join(wgl->thread);
    vb_queue_destroy(wgl->created);
    free(wgl);
}

static HGLRC create_core_context(HDC surface, bool reports_resets)
{
    context_maker *create = (context_maker *)load_function("wglCreateContextAttribsARB");
    const int attributes[] = {MAJOR_VERSION,
                              4,
                              MINOR_VERSION,
                              3,
                              PROFILE_MASK,
                              CORE_PROFILE,
                              reports_resets ? RESET_NOTIFICATION_STRATEGY : 0,
                              LOSE_CONTEXT_ON_RESET,
                              0};
    return create ? create(surface, NULL, attributes) : NULL;
}

// Only from within an old kind of context can one ask for a new kind.
static bool create_context(wgl_context *wgl, vb_error *error)
{
    const PIXELFORMATDESCRIPTOR format = {.nSize = sizeof format,
                                          .nVersion = 1,
                                          .dwFlags = PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL,
                                          .cColorBits = 24};
    wgl->surface = GetDC(wgl->window);
    SetPixelFormat(wgl->surface, ChoosePixelFormat(wgl->surface, &format), &format);
    HGLRC old_kind = wglCreateContext(wgl->surface);
    if (!old_kind)
        return vb_fail(error, VB_NO_DEVICE, "it has no OpenGL");
    if (wglMakeCurrent(wgl->surface, old_kind)) {
        wgl->context = create_core_context(wgl->surface, true);
        if (!wgl->context)
            wgl->context = create_core_context(wgl->surface, false);
    }
    wglMakeCurrent(wgl->surface, NULL);
    wglDeleteContext(old_kind);
    return wgl->context || vb_fail(error, VB_NO_DEVICE, "it has no OpenGL 4.3");
}

vb_platform_context *vb_hidden_window_open(vb_error *error)
{
    wgl_context *wgl = vb_allocate(1, sizeof *wgl, error);
    if (!wgl)
        return NULL;
    wgl->base = (vb_platform_context){load_function, make_current, destroy};
    wgl->created = vb_queue_create(1, error);
    wgl->thread = wgl->created ? vb_thread_start(serve_window, wgl, error) : NULL;
    wgl->window = wgl->thread ? vb_queue_pop(wgl->created) : NULL;
    if (wgl->window && create_context(wgl, error))
        return &wgl->base;
    vb_fail(error, VB_NO_DEVICE, "it could not be created");
    destroy(&wgl->base);
    return NULL;
}
