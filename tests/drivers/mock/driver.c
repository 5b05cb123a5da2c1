// Preloaded into volbake, this passes Mesa's software device off as other hardware:
//   MOCK_DEVICES='A|~B'  the renderer of each EGL device; EGL calls one with a ~ software
//   MOCK_VERSION=TEXT    the OpenGL version string
//   MOCK_VIDEO_MIB=N, MOCK_SYSTEM_MIB=N   free memory, as radeonsi reports it
// A device with "Faulty" in its name misbehaves as these say:
//   MOCK_LOSES_Z=1       glGetTextureSubImage reads from slice 0
//   MOCK_DEAD_PROGRAM=N  the Nth program that is linked does nothing when dispatched
// MOCK_LOG=FILE gets a line for each device that is opened and each program that is linked.
#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/glcorearb.h>
#include <dlfcn.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef __eglMustCastToProperFunctionPointerType any_function;

typedef struct {
    char renderer[128];
    bool software;
    EGLContext context;
} mock_device;

static mock_device devices[8];
static int device_count;
static mock_device *opening;
static int programs_linked;
static GLuint dead_program;

static any_function next(const char *name)
{
    any_function function = NULL;
    *(void **)&function = dlsym(RTLD_NEXT, name);
    return function;
}

static any_function real(const char *name)
{
    return ((PFNEGLGETPROCADDRESSPROC)next("eglGetProcAddress"))(name);
}

static int setting(const char *name)
{
    const char *value = getenv(name);
    return value ? (int)strtol(value, NULL, 10) : 0;
}

static void log_event(const char *event, const mock_device *device)
{
    const char *path = getenv("MOCK_LOG");
    FILE *file = path ? fopen(path, "a") : NULL;
    if (!file)
        return;
    fprintf(file, "%s %s\n", event, device->renderer);
    fclose(file);
}

__attribute__((constructor)) static void read_devices(void)
{
    for (const char *name = getenv("MOCK_DEVICES"); name && *name;) {
        mock_device *device = &devices[device_count++];
        device->software = *name == '~';
        name += device->software;
        size_t length = strcspn(name, "|");
        snprintf(device->renderer, sizeof device->renderer, "%.*s", (int)length, name);
        name += length + (name[length] == '|');
    }
}

static const mock_device *current(void)
{
    for (int i = 0; i < device_count; i++) {
        if (devices[i].context == eglGetCurrentContext())
            return &devices[i];
    }
    abort();
}

static bool is_faulty(void)
{
    return strstr(current()->renderer, "Faulty");
}

static EGLBoolean query_devices(EGLint most, EGLDeviceEXT *list, EGLint *count)
{
    for (*count = 0; *count < device_count && *count < most; ++*count)
        list[*count] = &devices[*count];
    return EGL_TRUE;
}

static const char *query_device_string(EGLDeviceEXT device, EGLint name)
{
    (void)name;
    return ((mock_device *)device)->software ? "EGL_MESA_device_software" : "EGL_EXT_device_drm";
}

static EGLDeviceEXT software_device(void)
{
    EGLDeviceEXT list[64];
    EGLint count = 0;
    ((PFNEGLQUERYDEVICESEXTPROC)real("eglQueryDevicesEXT"))(64, list, &count);
    for (EGLint i = 0; i < count; i++) {
        const char *extensions = ((PFNEGLQUERYDEVICESTRINGEXTPROC)real("eglQueryDeviceStringEXT"))(
            list[i], EGL_EXTENSIONS);
        if (strstr(extensions, "EGL_MESA_device_software"))
            return list[i];
    }
    abort();
}

EGLDisplay eglGetPlatformDisplay(EGLenum platform, void *native_display,
                                 const EGLAttrib *attrib_list)
{
    opening = native_display;
    log_event("open", opening);
    return ((PFNEGLGETPLATFORMDISPLAYPROC)next("eglGetPlatformDisplay"))(
        platform, software_device(), attrib_list);
}

EGLContext eglCreateContext(EGLDisplay dpy, EGLConfig config, EGLContext share_context,
                            const EGLint *attrib_list)
{
    EGLContext context = ((PFNEGLCREATECONTEXTPROC)next("eglCreateContext"))(
        dpy, config, share_context, attrib_list);
    for (int i = 0; i < device_count; i++) {
        if (devices[i].context == context) // the address of one that was destroyed
            devices[i].context = NULL;
    }
    return opening->context = context;
}

static const GLubyte *get_string(GLenum name)
{
    if (name == GL_RENDERER)
        return (const GLubyte *)current()->renderer;
    if (name == GL_VERSION && getenv("MOCK_VERSION"))
        return (const GLubyte *)getenv("MOCK_VERSION");
    return ((PFNGLGETSTRINGPROC)real("glGetString"))(name);
}

// The first two extensions are ones that volbake does not use.
static const GLubyte *get_extension(GLenum name, GLuint index)
{
    if (index < 2 && setting("MOCK_VIDEO_MIB"))
        return (const GLubyte *)(index ? "GL_ATI_meminfo" : "GL_NVX_gpu_memory_info");
    return ((PFNGLGETSTRINGIPROC)real("glGetStringi"))(name, index);
}

static void get_integers(GLenum name, GLint64 *values)
{
    enum { NVX_AVAILABLE_VIDEO_MEMORY = 0x9049, ATI_TEXTURE_FREE_MEMORY = 0x87fc };
    if (name == NVX_AVAILABLE_VIDEO_MEMORY) {
        values[0] = setting("MOCK_VIDEO_MIB") * 1024;
    } else if (name == ATI_TEXTURE_FREE_MEMORY) {
        values[0] = values[1] = setting("MOCK_VIDEO_MIB") * 1024;
        values[2] = values[3] = setting("MOCK_SYSTEM_MIB") * 1024;
    } else {
        ((PFNGLGETINTEGER64VPROC)real("glGetInteger64v"))(name, values);
    }
}

static void read_texture(GLuint texture, GLint level, GLint x, GLint y, GLint z, GLsizei width,
                         GLsizei height, GLsizei depth, GLenum format, GLenum type, GLsizei size,
                         void *pixels)
{
    if (is_faulty() && setting("MOCK_LOSES_Z"))
        z = 0;
    ((PFNGLGETTEXTURESUBIMAGEPROC)real("glGetTextureSubImage"))(
        texture, level, x, y, z, width, height, depth, format, type, size, pixels);
}

// As on a GPU, new memory holds whatever was there before.
static void fill_buffer(GLenum target, GLsizeiptr size, const void *data, GLenum usage)
{
    void *stale = data ? NULL : malloc((size_t)size + 1);
    if (stale)
        memset(stale, 1, (size_t)size);
    ((PFNGLBUFFERDATAPROC)real("glBufferData"))(target, size, data ? data : stale, usage);
    free(stale);
}

static void link_program(GLuint program)
{
    log_event("link", current());
    if (is_faulty() && ++programs_linked == setting("MOCK_DEAD_PROGRAM"))
        dead_program = program;
    ((PFNGLLINKPROGRAMPROC)real("glLinkProgram"))(program);
}

static void dispatch(GLuint x, GLuint y, GLuint z)
{
    GLint program = 0;
    ((PFNGLGETINTEGERVPROC)real("glGetIntegerv"))(GL_CURRENT_PROGRAM, &program);
    if (!is_faulty() || (GLuint)program != dead_program)
        ((PFNGLDISPATCHCOMPUTEPROC)real("glDispatchCompute"))(x, y, z);
}

any_function eglGetProcAddress(const char *procname)
{
    static const struct {
        const char *name;
        any_function function;
    } mocks[] = {
        {"eglQueryDevicesEXT", (any_function)query_devices},
        {"eglQueryDeviceStringEXT", (any_function)query_device_string},
        {"glGetString", (any_function)get_string},
        {"glGetStringi", (any_function)get_extension},
        {"glGetInteger64v", (any_function)get_integers},
        {"glGetTextureSubImage", (any_function)read_texture},
        {"glBufferData", (any_function)fill_buffer},
        {"glLinkProgram", (any_function)link_program},
        {"glDispatchCompute", (any_function)dispatch},
    };
    for (size_t i = 0; i < sizeof mocks / sizeof *mocks; i++) {
        if (strcmp(procname, mocks[i].name) == 0)
            return mocks[i].function;
    }
    return real(procname);
}
