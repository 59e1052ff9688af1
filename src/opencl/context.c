#include "opencl/context.h"

#include "opencl/build_log.h"
#include "opencl/live/sharing.h"
#include "util/pool.h"

#include <string.h>

Status context_open(Context *context, const Device *device, const KernelSource *source, Error *error)
{
    memset(context, 0, sizeof *context);
    context->device = *device;
    context->source = *source;
    context->group_size = device->is_gpu ? 128 : device->is_llvmpipe ? 1 : 64;
    TRY(source_validate(source, error));
    if (source->precision == PRECISION_DOUBLE && !device->has_double)
        return FAIL(error, STATUS_CANNOT_RUN,
                    "the OpenCL device '%s' has no double precision; `pbdcheck devices` shows which have it",
                    device->name);
    cl_int code = CL_SUCCESS;
    context->context = sharing_retain_context(device->id);
    if (!context->context)
        context->context = clCreateContext(NULL, 1, &device->id, NULL, NULL, &code);
    if (code == CL_SUCCESS)
        context->queue = clCreateCommandQueue(context->context, device->id, 0, &code);
    if (code != CL_SUCCESS)
        context_close(context);
    return opencl_status(code, "opening the device", error);
}

void context_close(Context *context)
{
    for (size_t k = 0; k < context->kernel_count; k++)
        clReleaseKernel(context->kernels[k].kernel);
    for (size_t k = 0; k < context->program_count; k++)
        if (context->programs[k].program)
            clReleaseProgram(context->programs[k].program);
    if (context->queue)
        clReleaseCommandQueue(context->queue);
    if (context->context)
        clReleaseContext(context->context);
    text_free(&context->generated);
    memset(context, 0, sizeof *context);
}

// In all its variants.
static void forget_program(Context *context, const char *file)
{
    for (size_t k = context->kernel_count; k-- > 0;) {
        if (starts_with(context->kernels[k].file, file)) {
            clReleaseKernel(context->kernels[k].kernel);
            context->kernels[k] = context->kernels[--context->kernel_count];
        }
    }
    for (size_t k = context->program_count; k-- > 0;) {
        if (starts_with(context->programs[k].file, file)) {
            if (context->programs[k].program)
                clReleaseProgram(context->programs[k].program);
            context->programs[k] = context->programs[--context->program_count];
            context->programs[context->program_count].program = NULL;
        }
    }
}

void context_set_generated(Context *context, const char *file, Text source)
{
    const char *old = context->generated_for;
    if (old &&
        (strcmp(old, file) != 0 || strcmp(text_string(&context->generated), text_string(&source)) != 0))
        forget_program(context, old);
    text_free(&context->generated);
    context->generated_for = file;
    context->generated = source;
}

// No fast-math options: the checks' bounds assume the accuracy that OpenCL promises. On a CPU a resident
// system gets one work-item, since those of a group would only take turns. Only NVIDIA's compiler is
// asked to keep loops rolled: it gains by that, and Mesa's rusticl aborts on the pragma.
const char *context_build_options(const Context *context, const char *file)
{
#define COMMON "-cl-std=CL1.2 -cl-denorms-are-zero -w"
#define OPTIONS(more)                                                   \
    (context->device.is_nvidia     ? COMMON " -DKEEP_LOOPS_ROLLED" more \
     : context->device.is_llvmpipe ? COMMON " -DLOOPS_ARE_LIMITED" more \
                                   : COMMON more)
    if (strstr(file, LOCAL_VARIANT))
        return OPTIONS(" -DIN_LOCAL_MEMORY");
    return !context->device.is_gpu && strcmp(file, SEARCH_PROGRAM) != 0 ? OPTIONS(" -DONE_WORK_ITEM")
                                                                        : OPTIONS("");
}

static Status describe_build_failure(const Context *context, cl_program program, const char *file,
                                     const char *source, Error *error)
{
    Pool pool = {0};
    size_t size = 0;
    clGetProgramBuildInfo(program, context->device.id, CL_PROGRAM_BUILD_LOG, 0, NULL, &size);
    char *log = POOL_NEW(&pool, char, size + 1);
    if (log)
        clGetProgramBuildInfo(program, context->device.id, CL_PROGRAM_BUILD_LOG, size, log, NULL);
    Text placed = {0};
    build_log_append_placed(&placed, log ? log : "", source);
    error_set(error, "%s does not compile:\n%s", file, text_string(&placed));
    text_free(&placed);
    pool_free(&pool);
    return context->source.folder && context->source.edit_count == 0 ? STATUS_BAD_INPUT : STATUS_CANNOT_RUN;
}

static Status build_source(const Context *context, const char *file, const char *source, cl_program *built,
                           Error *error)
{
    cl_int code;
    cl_program program = clCreateProgramWithSource(context->context, 1, &source, NULL, &code);
    TRY(opencl_status(code, file, error));
    code = clBuildProgram(program, 1, &context->device.id, context_build_options(context, file), NULL, NULL);
    const Status status = code == CL_BUILD_PROGRAM_FAILURE
                              ? describe_build_failure(context, program, file, source, error)
                              : opencl_status(code, file, error);
    if (status == STATUS_OK)
        *built = program;
    else
        clReleaseProgram(program);
    return status;
}

static Status compile(const Context *context, const char *file, cl_program *built, Error *error)
{
    Text text = {0};
    char name[MAX_PROGRAM_NAME];
    FORMAT(name, "%.*s", (int)strcspn(file, " "), file);
    if (strstr(file, GENERAL_VARIANT) || strstr(file, CLASSES_VARIANT))
        text_printf(&text, "#define GENERAL_BOUNDARIES 1\n");
    if (strstr(file, CLASSES_VARIANT))
        text_printf(&text, "#define SIZE_CLASSES 1\n");
    Status status = source_assemble(&context->source, name, &text, error);
    if (context->generated_for && strcmp(name, context->generated_for) == 0)
        text_append(&text, text_string(&context->generated), context->generated.length);
    if (status == STATUS_OK && text.failed)
        status = OUT_OF_MEMORY(error);
    if (status == STATUS_OK)
        status = build_source(context, file, text_string(&text), built, error);
    text_free(&text);
    return status;
}

Status context_build(Context *context, const char *file, cl_program *program, Error *error)
{
    return context_build_text(context, file, NULL, program, error);
}

Status context_build_text(Context *context, const char *file, const char *text, cl_program *program,
                          Error *error)
{
    size_t k = 0;
    while (k < context->program_count && strcmp(context->programs[k].file, file) != 0)
        k++;
    if (k == MAX_PROGRAMS)
        return FAIL(error, STATUS_CANNOT_RUN, "too many OpenCL programs");
    Program *entry = &context->programs[k];
    if (k == context->program_count) {
        context->program_count++;
        FORMAT(entry->file, "%s", file);
        entry->status = text ? build_source(context, file, text, &entry->program, &entry->failure)
                             : compile(context, file, &entry->program, &entry->failure);
    }
    *program = entry->program;
    if (entry->status != STATUS_OK)
        *error = entry->failure;
    return entry->status;
}

Status context_kernel(Context *context, const char *file, const char *stage, Kernel **kernel, Error *error)
{
    for (size_t k = 0; k < context->kernel_count; k++) {
        *kernel = &context->kernels[k];
        if (strcmp((*kernel)->stage, stage) == 0 && strcmp((*kernel)->file, file) == 0)
            return STATUS_OK;
    }
    if (context->kernel_count == MAX_KERNELS)
        return FAIL(error, STATUS_CANNOT_RUN, "too many OpenCL kernels");
    cl_program program;
    TRY(context_build(context, file, &program, error));
    char name[128];
    FORMAT(name, "%s_kernel", stage);
    cl_int code;
    cl_kernel created = clCreateKernel(program, name, &code);
    TRY(opencl_status(code, name, error));
    *kernel = &context->kernels[context->kernel_count++];
    **kernel = (Kernel){.stage = stage, .kernel = created};
    FORMAT((*kernel)->file, "%s", file);
    return opencl_status(clGetKernelWorkGroupInfo(created, context->device.id, CL_KERNEL_WORK_GROUP_SIZE,
                                                  sizeof(size_t), &(*kernel)->largest_group, NULL),
                         name, error);
}

size_t kernel_group_size(const Kernel *kernel, size_t wanted)
{
    while (wanted > 1 && wanted > kernel->largest_group)
        wanted /= 2;
    return wanted;
}

Status context_start_profiling(Context *context, Error *error)
{
    cl_int code;
    cl_command_queue queue =
        clCreateCommandQueue(context->context, context->device.id, CL_QUEUE_PROFILING_ENABLE, &code);
    TRY(opencl_status(code, "making a queue", error));
    clFinish(context->queue);
    clReleaseCommandQueue(context->queue);
    context->queue = queue;
    context->profiling = true;
    return STATUS_OK;
}

Status context_enqueue(Context *context, Kernel *kernel, size_t groups, size_t group_size, Error *error)
{
    if (groups == 0)
        return STATUS_OK;
    const size_t items = groups * group_size;
    cl_event event = NULL;
    cl_int code = clEnqueueNDRangeKernel(context->queue, kernel->kernel, 1, NULL, &items, &group_size, 0,
                                         NULL, context->profiling ? &event : NULL);
    if (event) {
        cl_ulong start = 0, end = 0;
        code = clWaitForEvents(1, &event);
        clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_START, sizeof start, &start, NULL);
        clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, sizeof end, &end, NULL);
        clReleaseEvent(event);
        kernel->seconds += 1e-9 * (double)(end - start);
        kernel->launches++;
    }
    return opencl_status(code, kernel->stage, error);
}
