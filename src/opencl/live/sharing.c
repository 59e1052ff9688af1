#include "opencl/live/sharing.h"

#include "opencl/devices.h"

#include <CL/cl_gl.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

// The lock is for the device and the context, which solvers read on their own threads.
static struct {
    pthread_mutex_t lock;
    cl_device_id device;
    cl_context context;
    cl_command_queue queue;
    atomic_bool has_failed;
} shared = {.lock = PTHREAD_MUTEX_INITIALIZER};

static bool offers_sharing(const Device *device)
{
    size_t size = 0;
    clGetDeviceInfo(device->id, CL_DEVICE_EXTENSIONS, 0, NULL, &size);
    char *names = calloc(size + 1, 1);
    const bool offers = names &&
                        clGetDeviceInfo(device->id, CL_DEVICE_EXTENSIONS, size, names, NULL) == CL_SUCCESS &&
                        strstr(names, "cl_khr_gl_sharing");
    free(names);
    return offers && device->is_gpu && !device->flaw;
}

// A device that does not run the OpenGL context refuses this.
static void try_device(cl_device_id device, GlHandles gl)
{
    cl_platform_id platform = NULL;
    clGetDeviceInfo(device, CL_DEVICE_PLATFORM, sizeof(cl_platform_id), &platform, NULL);
    const cl_context_properties properties[] = {CL_GL_CONTEXT_KHR,
                                                (cl_context_properties)gl.context,
                                                gl.is_egl ? CL_EGL_DISPLAY_KHR : CL_GLX_DISPLAY_KHR,
                                                (cl_context_properties)gl.display,
                                                CL_CONTEXT_PLATFORM,
                                                (cl_context_properties)platform,
                                                0};
    cl_context context = clCreateContext(properties, 1, &device, NULL, NULL, NULL);
    shared.queue = context ? clCreateCommandQueue(context, device, 0, NULL) : NULL;
    if (context && !shared.queue)
        clReleaseContext(context);
    if (!shared.queue)
        return;
    pthread_mutex_lock(&shared.lock);
    shared.device = device;
    shared.context = context;
    pthread_mutex_unlock(&shared.lock);
}

void sharing_start(GlHandles gl)
{
    DeviceList devices;
    Error ignored;
    if (devices_list(&devices, &ignored) != STATUS_OK)
        return;
    for (size_t k = 0; k < devices.count && !shared.context; k++)
        if (offers_sharing(&devices.items[k]))
            try_device(devices.items[k].id, gl);
}

void sharing_stop(void)
{
    pthread_mutex_lock(&shared.lock);
    if (shared.context) {
        clReleaseCommandQueue(shared.queue);
        clReleaseContext(shared.context);
    }
    shared.context = NULL;
    shared.device = NULL;
    shared.has_failed = false;
    pthread_mutex_unlock(&shared.lock);
}

cl_context sharing_retain_context(cl_device_id device)
{
    pthread_mutex_lock(&shared.lock);
    cl_context context = shared.device == device ? shared.context : NULL;
    if (context)
        clRetainContext(context);
    pthread_mutex_unlock(&shared.lock);
    return context;
}

bool sharing_works_in(cl_context context)
{
    pthread_mutex_lock(&shared.lock);
    const bool works = context == shared.context && !shared.has_failed;
    pthread_mutex_unlock(&shared.lock);
    return works;
}

cl_mem sharing_view(unsigned gl_buffer)
{
    return shared.context ? clCreateFromGLBuffer(shared.context, CL_MEM_WRITE_ONLY, gl_buffer, NULL) : NULL;
}

bool sharing_copy(cl_mem source, cl_mem view, size_t bytes)
{
    bool done = view && clEnqueueAcquireGLObjects(shared.queue, 1, &view, 0, NULL, NULL) == CL_SUCCESS;
    if (done) {
        done = clEnqueueCopyBuffer(shared.queue, source, view, 0, 0, bytes, 0, NULL, NULL) == CL_SUCCESS;
        done &= clEnqueueReleaseGLObjects(shared.queue, 1, &view, 0, NULL, NULL) == CL_SUCCESS;
        done &= clFinish(shared.queue) == CL_SUCCESS;
    }
    if (!done)
        shared.has_failed = true;
    return done;
}

bool sharing_read(cl_mem source, void *target, size_t bytes)
{
    return shared.context &&
           clEnqueueReadBuffer(shared.queue, source, CL_TRUE, 0, bytes, target, 0, NULL, NULL) == CL_SUCCESS;
}
