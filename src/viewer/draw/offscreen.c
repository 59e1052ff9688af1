#include "viewer/draw/canvas.h"

#include <epoxy/egl.h>
#include <stdlib.h>

enum { MOST_DEVICES = 16 };

struct Offscreen {
    EGLDisplay display;
    EGLContext context;
    Canvas canvas;
};

static void leave_display(Offscreen *self)
{
    eglMakeCurrent(self->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    if (self->context)
        eglDestroyContext(self->display, self->context);
    eglTerminate(self->display);
}

static bool try_display(Offscreen *self, EGLenum platform, void *device)
{
    *self = (Offscreen){.display = eglGetPlatformDisplayEXT(platform, device, NULL)};
    if (self->display == EGL_NO_DISPLAY || !eglInitialize(self->display, NULL, NULL))
        return false;
    static const EGLint WANTED[] = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT,
                                    EGL_NONE};
    static const EGLint VERSION[] = {EGL_CONTEXT_MAJOR_VERSION,
                                     3,
                                     EGL_CONTEXT_MINOR_VERSION,
                                     3,
                                     EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                     EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                     EGL_NONE};
    EGLConfig config;
    EGLint count = 0;
    if (eglBindAPI(EGL_OPENGL_API) && eglChooseConfig(self->display, WANTED, &config, 1, &count) && count > 0)
        self->context = eglCreateContext(self->display, config, EGL_NO_CONTEXT, VERSION);
    if (self->context && eglMakeCurrent(self->display, EGL_NO_SURFACE, EGL_NO_SURFACE, self->context))
        return true;
    leave_display(self);
    return false;
}

// NVIDIA's driver has only the device platform. Mesa's surfaceless one also finds a software renderer.
static bool find_context(Offscreen *self)
{
    if (!epoxy_has_egl())
        return false;
    const char *extensions = eglQueryString(EGL_NO_DISPLAY, EGL_EXTENSIONS);
    EGLDeviceEXT devices[MOST_DEVICES];
    EGLint count = 0;
    if (extensions && epoxy_extension_in_string(extensions, "EGL_EXT_platform_device"))
        eglQueryDevicesEXT(MOST_DEVICES, devices, &count);
    for (EGLint k = 0; k < count; k++) {
        const char *own = eglQueryDeviceStringEXT(devices[k], EGL_EXTENSIONS);
        const bool is_software = own && epoxy_extension_in_string(own, "EGL_MESA_device_software");
        if (!is_software && try_display(self, EGL_PLATFORM_DEVICE_EXT, devices[k]))
            return true;
    }
    return extensions && epoxy_extension_in_string(extensions, "EGL_MESA_platform_surfaceless") &&
           try_display(self, EGL_PLATFORM_SURFACELESS_MESA, NULL);
}

Status offscreen_open(Offscreen **offscreen, PictureSize size, Error *error)
{
    Offscreen *self = calloc(1, sizeof *self);
    if (!self)
        return OUT_OF_MEMORY(error);
    if (!find_context(self)) {
        free(self);
        return FAIL(error, STATUS_UNSUPPORTED,
                    "no EGL driver offers OpenGL 3.3 without a display; Debian's libegl1, libegl-mesa0 and "
                    "libgl1-mesa-dri have one");
    }
    const Status status = canvas_create(&self->canvas, size, error);
    if (status == STATUS_OK)
        *offscreen = self;
    else
        offscreen_close(self);
    return status;
}

void offscreen_close(Offscreen *offscreen)
{
    if (!offscreen)
        return;
    canvas_free(&offscreen->canvas);
    leave_display(offscreen);
    free(offscreen);
}
