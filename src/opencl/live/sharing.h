// Shares buffers with OpenGL by cl_khr_gl_sharing. It calls no function of OpenGL, so the library needs none.
// Only the thread of the OpenGL context touches shared buffers, since drivers differ on what other threads
// may do.
#pragma once

#include <CL/cl.h>
#include <stdbool.h>

// An OpenGL context, of EGL or of GLX.
typedef struct {
    void *context, *display;
    bool is_egl;
} GlHandles;

// Makes one OpenCL context that shares with the current OpenGL context, if a GPU's driver can. Every solver
// that is opened on that GPU then uses it. Close those solvers before the OpenGL context goes.
void sharing_start(GlHandles gl);
void sharing_stop(void);

// That context, for the caller to release. NULL if there is none on this device.
cl_context sharing_retain_context(cl_device_id device);

// Whether this is that context, and no copy has failed in it.
bool sharing_works_in(cl_context context);

// OpenCL's view of an OpenGL buffer, or NULL. Release it before the buffer is resized or deleted.
cl_mem sharing_view(unsigned gl_buffer);

// Copies on the device, and waits. OpenGL must be done with the buffer. After a failure, sharing is off.
bool sharing_copy(cl_mem source, cl_mem view, size_t bytes);

// Reads a buffer of that context, for the points that were on their way when sharing failed.
bool sharing_read(cl_mem source, void *target, size_t bytes);
