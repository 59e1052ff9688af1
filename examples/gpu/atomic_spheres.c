// Soft spheres in float on an OpenCL device, judged by their laws through the C API. Forces are summed with
// atomics, so on a GPU no two runs have the same bits. The arguments are the seeds to try.
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <pbdcheck.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_PARTICLES = 1024 };

static const char DESCRIPTION[] =
    "{\"dimensions\": [2, 3], \"precision\": \"single\", \"order\": 1, \"limits\": {\"particles\": 1024, "
    "\"seconds\": 3},"
    " \"world\": {\"box\": {\"size\": [12, 12, 12], \"origin\": [-6, -6, -6]}, \"resizable\": true,"
    "             \"range\": 1, \"spacing\": 0.9, \"speed\": 1, \"step\": 0.02},"
    " \"laws\": [\"translation\", \"locality\", \"continuity\", \"mirror\", \"rotation\", \"drift\","
    "            \"relabeling\", \"tiling\", \"restart\", \"momentum\", \"angular-momentum\", "
    "\"convergence\"]}";

// In 2D the side along z is 0, and so are all distances along it.
static const char *kernels =
    "void add(volatile global float *sum, float term) {\n"
    "    for (float seen = *sum, old = NAN; as_int(seen) != as_int(old);) {\n"
    "        old = seen;\n"
    "        seen = as_float(atomic_cmpxchg((volatile global int *)sum, as_int(old), as_int(old + term)));\n"
    "    }\n"
    "}\n"
    "kernel void push(global float *x, global float *v, float4 side, float h) {\n"
    "    const int i = get_global_id(0), j = get_global_id(1);\n"
    "    if (j <= i) return;\n"
    "    float3 r = vload3(i, x) - vload3(j, x);\n"
    "    r -= side.xyz * rint(r / fmax(side.xyz, FLT_MIN));\n"
    "    const float gap = 1 - dot(r, r);\n"
    "    if (gap <= 0) return;\n"
    "    const float kick[] = {20 * h * gap * gap * r.x, 20 * h * gap * gap * r.y, 20 * h * gap * gap * "
    "r.z};\n"
    "    for (int k = 0; k < 3; k++) add(v + 3 * i + k, kick[k]), add(v + 3 * j + k, -kick[k]);\n"
    "}\n"
    "kernel void move(global float *x, global float *v, float4 side, float h) {\n"
    "    x[get_global_id(0)] += h * v[get_global_id(0)];\n"
    "}\n";

typedef struct {
    cl_command_queue queue;
    cl_kernel push, move;
    cl_mem x, v;
} Device;

static void require(cl_int status)
{
    if (status != CL_SUCCESS) {
        fprintf(stderr, "OpenCL error %d\n", status);
        exit(PBDCHECK_CANNOT_RUN);
    }
}

static Device open_first_device(void)
{
    cl_platform_id platform;
    cl_device_id id;
    cl_int status;
    char name[256];
    require(clGetPlatformIDs(1, &platform, NULL));
    require(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &id, NULL));
    require(clGetDeviceInfo(id, CL_DEVICE_NAME, sizeof name, name, NULL));
    puts(name);
    cl_context context = clCreateContext(NULL, 1, &id, NULL, NULL, &status);
    require(status);
    cl_program program = clCreateProgramWithSource(context, 1, &kernels, NULL, NULL);
    require(clBuildProgram(program, 1, &id, "", NULL, NULL));
    const size_t bytes = sizeof(float[3 * MOST_PARTICLES]);
    const Device device = {clCreateCommandQueue(context, id, 0, NULL), clCreateKernel(program, "push", NULL),
                           clCreateKernel(program, "move", NULL),
                           clCreateBuffer(context, CL_MEM_READ_WRITE, bytes, NULL, NULL),
                           clCreateBuffer(context, CL_MEM_READ_WRITE, bytes, NULL, NULL)};
    return device;
}

static void upload(const Device *device, cl_mem buffer, const double *column, size_t count)
{
    float values[3 * MOST_PARTICLES];
    for (size_t k = 0; k < count; k++)
        values[k] = (float)column[k];
    require(clEnqueueWriteBuffer(device->queue, buffer, CL_TRUE, 0, count * sizeof *values, values, 0, NULL,
                                 NULL));
}

static void download(const Device *device, cl_mem buffer, double *column, size_t count)
{
    float values[3 * MOST_PARTICLES];
    require(clEnqueueReadBuffer(device->queue, buffer, CL_TRUE, 0, count * sizeof *values, values, 0, NULL,
                                NULL));
    for (size_t k = 0; k < count; k++)
        column[k] = (double)values[k];
}

static void launch(const Device *device, cl_kernel kernel, PbdcheckCase *c, size_t width, size_t height)
{
    const double *size = pbdcheck_vector(c, "box.size");
    const cl_float4 side = {{(float)size[0], (float)size[1], (float)size[2]}};
    const float h = (float)pbdcheck_number(c, "time.step");
    require(clSetKernelArg(kernel, 0, sizeof(cl_mem), &device->x));
    require(clSetKernelArg(kernel, 1, sizeof(cl_mem), &device->v));
    require(clSetKernelArg(kernel, 2, sizeof side, &side));
    require(clSetKernelArg(kernel, 3, sizeof h, &h));
    require(clEnqueueNDRangeKernel(device->queue, kernel, 2, NULL, (size_t[]){width, height}, NULL, 0, NULL,
                                   NULL));
}

// The state stays on the device between the frames that the checks look at.
static int step(PbdcheckCase *c, void *user)
{
    const Device *device = user;
    const size_t count = pbdcheck_count(c);
    const long taken = (long)pbdcheck_number(c, "time.index") + 1;
    double *x = pbdcheck_column(c, "position"), *v = pbdcheck_column(c, "velocity");
    if (count > MOST_PARTICLES)
        return pbdcheck_decline(c, "too many particles");
    if (taken == 1) {
        upload(device, device->x, x, 3 * count);
        upload(device, device->v, v, 3 * count);
    }
    launch(device, device->push, c, count, count);
    launch(device, device->move, c, 3 * count, 1);
    if (taken % (long)pbdcheck_number(c, "time.every") == 0 ||
        taken == (long)pbdcheck_number(c, "time.steps")) {
        download(device, device->x, x, 3 * count);
        download(device, device->v, v, 3 * count);
    }
    return 0;
}

static const char *repeat_outcome(const Pbdcheck *check)
{
    for (size_t k = 0; k < pbdcheck_result_count(check); k++)
        if (strcmp(pbdcheck_result_text(check, k, "check"), "repeat") == 0 &&
            strcmp(pbdcheck_result_text(check, k, "measured"), "broken") == 0)
            return "differ";
    return "have equal bits";
}

int main(int argc, char **argv)
{
    static Device device;
    device = open_first_device();
    int worst = argc > 1 ? PBDCHECK_OK : PBDCHECK_BAD_INPUT;
    for (int k = 1; k < argc; k++) {
        Pbdcheck *check = pbdcheck_new();
        pbdcheck_register(check, "own", step, &device);
        pbdcheck_option(check, "description", DESCRIPTION);
        pbdcheck_option(check, "seed", argv[k]);
        const int status = pbdcheck_verify(check);
        printf("seed %s: status %d; equal runs %s\n", argv[k], status, repeat_outcome(check));
        if (status != PBDCHECK_OK) {
            fputs(pbdcheck_summary(check), stdout);
            worst = status;
        }
        pbdcheck_free(check);
    }
    return worst;
}
