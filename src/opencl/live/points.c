#include "opencl/live/points.h"

#include "opencl/live/sharing.h"

#include <string.h>

// It is no part of `kernels`, so that no edit or planted fault changes how a state is shown.
#define PROGRAM "live points"

// The device wraps into the upright box, and `slope` and `period` take a point from there into a tilted one.
// Floats that are not negative have the order of their bits, which gives the largest value by an atomic.
// clang-format off
#define KERNEL_TEXT(...) #__VA_ARGS__
#define GATHER_KERNEL(real4) KERNEL_TEXT(                                                                  \
    __kernel void gather_kernel(__global const real4 *x, __global const real4 *v, __global const uint *id, \
                                __global float4 *points, __global uint *most, uint4 layout, real4 per_unit,\
                                float4 slope, float4 period)                                               \
    {                                                                                                      \
        const uint k = get_global_id(0), count = layout.x, first_id = layout.y, v_by_id = layout.z;        \
        const uint i = k < count ? id[first_id + k] : count;                                               \
        if (k < count)                                                                                     \
            ((__global uint *)(points + count))[k] = i;                                                    \
        if (i >= count)                                                                                    \
            return;                                                                                        \
        float3 p = convert_float3(x[k].xyz * per_unit.x);                                                  \
        if (period.y > 0)                                                                                  \
            p.xy -= floor((p.y - slope.z * p.z) / period.y) * (float2)(slope.x * period.y, period.y);      \
        if (period.x > 0)                                                                                  \
            p.x -= floor((p.x - slope.x * (p.y - slope.z * p.z) - slope.y * p.z) / period.x) * period.x;   \
        const float value = layout.w ? (float)length(v[v_by_id ? i : k].xyz) : (float)i;                   \
        points[i] = (float4)(p, value);                                                                    \
        if (layout.w && isfinite(value) && as_uint(value) > *most)                                         \
            atomic_max(most, as_uint(value));                                                              \
    })
// clang-format on

// A GPU copies several times as fast into memory that its driver has allocated.
static Status map_staging(Points *points, Error *error)
{
    const size_t bytes = points->count * POINT_BYTES;
    cl_int code = CL_SUCCESS;
    if (!points->staging)
        points->staging = clCreateBuffer(points->context, CL_MEM_ALLOC_HOST_PTR, bytes, NULL, &code);
    if (code == CL_SUCCESS)
        points->on_host = clEnqueueMapBuffer(points->queue, points->staging, CL_TRUE,
                                             CL_MAP_READ | CL_MAP_WRITE, 0, bytes, 0, NULL, NULL, &code);
    return opencl_status(code, "making a buffer", error);
}

static Status make_room(Points *points, const Pipeline *pipeline, Error *error)
{
    const Context *context = pipeline->context;
    const size_t count = pipeline->plan.space.count;
    if (points->queue != context->queue || points->count != count) {
        points_release(points);
        *points = (Points){.count = count, .context = context->context, .queue = context->queue};
        clRetainCommandQueue(points->queue);
    }
    if (!points->buffer)
        TRY(pipeline_buffer(pipeline, count * POINT_BYTES, &points->buffer, error));
    points->is_on_host = !sharing_works_in(points->context);
    return points->is_on_host && !points->on_host ? map_staging(points, error) : STATUS_OK;
}

static Status set_values(const Kernel *kernel, const Pipeline *pipeline, const Box *box, double unit,
                         PointValue value, Error *error)
{
    const Space *space = &pipeline->plan.space;
    const cl_uint4 layout = {
        {space->count, pipeline->tick.parity * space->count, space->first_order, value == POINT_SPEED}};
    cl_double4 per_unit;
    pack_items(pipeline->plan.precision, LAYOUT_OF(real4), &(real4){{1 / unit}}, 1, &per_unit);
    const Vec tilt = box_tilt(box);
    cl_float4 slope = {{0}}, period = {{0}};
    for (int k = 0; k < 3; k++)
        slope.s[k] = tilt.e[k] == 0 ? 0 : (float)(tilt.e[k] / box_side(box, k == 0 ? 1 : 2));
    period.s[0] = box->periodic[0] && box_is_tilted(box) ? (float)(box_side(box, 0) / unit) : 0;
    period.s[1] = box->periodic[1] && tilt.e[2] != 0 ? (float)(box_side(box, 1) / unit) : 0;
    const size_t sizes[] = {sizeof layout, device_bytes(pipeline->plan.precision, LAYOUT_OF(real4)),
                            sizeof slope, sizeof period};
    const void *values[] = {&layout, &per_unit, &slope, &period};
    for (cl_uint k = 0; k < COUNT_OF(values); k++)
        TRY(opencl_status(clSetKernelArg(kernel->kernel, 5 + k, sizes[k], values[k]), PROGRAM, error));
    return STATUS_OK;
}

Status points_fill(Points *points, Pipeline *pipeline, const Box *box, double unit, PointValue value,
                   cl_mem scratch, Error *error)
{
    const char *text = pipeline->plan.precision == PRECISION_DOUBLE
                           ? "#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n" GATHER_KERNEL(double4)
                           : GATHER_KERNEL(float4);
    cl_program program;
    Kernel *kernel;
    TRY(context_build_text(pipeline->context, PROGRAM, text, &program, error));
    TRY(context_kernel(pipeline->context, PROGRAM, "gather", &kernel, error));
    TRY(make_room(points, pipeline, error));
    const cl_mem buffers[] = {pipeline->buffers[BUFFER_x], pipeline->buffers[BUFFER_v],
                              pipeline->buffers[BUFFER_id], points->buffer, scratch};
    for (cl_uint k = 0; k < COUNT_OF(buffers); k++)
        TRY(kernel_set_buffer(kernel, k, buffers[k], error));
    TRY(set_values(kernel, pipeline, box, unit, value, error));
    float most = 0;
    TRY(pipeline_write(pipeline, scratch, 0, sizeof most, &most, error));
    TRY(pipeline_enqueue_particles(pipeline, kernel, error));
    // This also waits for the kernel, which the other thread's queue could not do.
    TRY(pipeline_read(pipeline, scratch, 0, sizeof most, &most, error));
    points->origin = box->origin;
    points->unit = unit;
    points->has_values = value != POINT_PLAIN;
    points->most = value == POINT_SPEED ? (double)most : (double)points->count - 1;
    return pipeline_read(pipeline, points->buffer, 0, points->is_on_host ? points->count * POINT_BYTES : 0,
                         points->on_host, error);
}
