#include "opencl/run/pipeline.h"

#include "opencl/run/space.h"
#include <stdlib.h>
#include <string.h>

// Each work-group of the scan sums the totals of the tiles before its own, so tiles stay few.
enum { MOST_TILES = 1024 };

enum { LONGEST_ITERATED_LIST = 256 };

ProgramName plan_program(const Plan *plan, const char *file)
{
    ProgramName program;
    const char *variant = plan->space.class_count > 0 ? CLASSES_VARIANT
                          : plan->is_general          ? GENERAL_VARIANT
                                                      : "";
    FORMAT(program.name, "%s%s", file, strcmp(file, SEARCH_PROGRAM) != 0 ? variant : "");
    return program;
}

static void buffer_sizes(const Plan *plan, size_t sizes[BUFFER_COUNT])
{
#define BUFFER_SIZE(type, name, items) \
    sizes[BUFFER_##name] = device_bytes(plan->precision, LAYOUT_OF(type)) * (items);
    SYSTEM_BUFFERS(BUFFER_SIZE, plan->space)
}

size_t pipeline_bytes(const Plan *plan)
{
    size_t sizes[BUFFER_COUNT], total = 0;
    buffer_sizes(plan, sizes);
    for (size_t k = 0; k < BUFFER_COUNT; k++)
        total += sizes[k];
    return total;
}

size_t pipeline_local_bytes(const Plan *plan)
{
    size_t sizes[BUFFER_COUNT], blocks = 0;
    buffer_sizes(plan, sizes);
    for (size_t k = 0; k < BUFFER_COUNT; k++)
        blocks += LOCAL_BLOCKS(sizes[k]);
    return 32 * blocks;
}

static Status require_room(const Pipeline *pipeline, size_t total, size_t largest, Error *error)
{
    const Device *device = &pipeline->context->device;
    if (total <= device->memory && largest <= device->largest_buffer)
        return STATUS_OK;
    return FAIL(
        error, STATUS_CANNOT_RUN,
        "%u particles need %.3g GB of device memory, %.3g GB of it in one buffer; %s has %.3g GB and allows "
        "%.3g GB in one",
        pipeline->plan.space.count, 1e-9 * (double)total, 1e-9 * (double)largest, device->name,
        1e-9 * (double)device->memory, 1e-9 * (double)device->largest_buffer);
}

Status pipeline_buffer(const Pipeline *pipeline, size_t bytes, cl_mem *buffer, Error *error)
{
    TRY(require_room(pipeline, pipeline->systems * pipeline_bytes(&pipeline->plan) + bytes, bytes, error));
    cl_int code;
    *buffer =
        clCreateBuffer(pipeline->context->context, CL_MEM_READ_WRITE, bytes > 0 ? bytes : 1, NULL, &code);
    return opencl_status(code, "making a buffer", error);
}

// For all systems together.
static size_t buffer_bytes(const Pipeline *pipeline, size_t buffer)
{
    size_t sizes[BUFFER_COUNT];
    buffer_sizes(&pipeline->plan, sizes);
    return pipeline->systems * sizes[buffer];
}

Status pipeline_clear(const Pipeline *pipeline, size_t buffer, Error *error)
{
    const size_t bytes = buffer_bytes(pipeline, buffer);
    const cl_uint zero = 0;
    if (bytes == 0)
        return STATUS_OK;
    return opencl_status(clEnqueueFillBuffer(pipeline->context->queue, pipeline->buffers[buffer], &zero,
                                             sizeof zero, 0, bytes, 0, NULL, NULL),
                         "clearing a buffer", error);
}

void pipeline_swap(Pipeline *pipeline, size_t a, size_t b)
{
    const cl_mem first = pipeline->buffers[a];
    pipeline->buffers[a] = pipeline->buffers[b];
    pipeline->buffers[b] = first;
    pipeline->binding = ++pipeline->context->bindings;
}

// Rounds give the same result with far less memory, and are faster where all particles are in one heap.
static bool can_iterate(const Pipeline *pipeline)
{
    const Device *device = &pipeline->context->device;
    return pipeline->plan.space.list_capacity <= LONGEST_ITERATED_LIST &&
           buffer_bytes(pipeline, BUFFER_partial_sums) <= device->largest_buffer &&
           pipeline_bytes(&pipeline->plan) <= device->memory / 2;
}

// Makes the buffers that are missing.
static Status allocate(Pipeline *pipeline, Error *error)
{
    const Context *context = pipeline->context;
    size_t sizes[BUFFER_COUNT], largest = 0;
    pipeline->plan.space.iterates = pipeline->plan.space.iterates && can_iterate(pipeline);
    buffer_sizes(&pipeline->plan, sizes);
    for (size_t k = 0; k < BUFFER_COUNT; k++)
        largest = sizes[k] > largest ? sizes[k] : largest;
    TRY(require_room(pipeline, pipeline->systems * pipeline_bytes(&pipeline->plan),
                     pipeline->systems * largest, error));
    for (size_t k = 0; k < BUFFER_COUNT; k++) {
        if (pipeline->buffers[k])
            continue;
        const size_t bytes = pipeline->systems * sizes[k];
        cl_int code;
        pipeline->buffers[k] =
            clCreateBuffer(context->context, CL_MEM_READ_WRITE, bytes > 0 ? bytes : 1, NULL, &code);
        TRY(opencl_status(code, "making a buffer", error));
        if (k == BUFFER_population || k == BUFFER_planes || k == BUFFER_image || k == BUFFER_remainders)
            TRY(pipeline_clear(pipeline, k, error));
    }
    pipeline->binding = ++pipeline->context->bindings;
    return STATUS_OK;
}

// A space keeps the cells that suit its largest particles.
static void drop_classes(Space *space)
{
    space->class_count = space->split_count = space->part_count = space->long_count = space->long_item_count =
        0;
    space->table_size =
        table_size_for((unsigned)(space->entries.s[0] * space->entries.s[1] * space->entries.s[2]));
}

Status pipeline_open(Pipeline *pipeline, Context *context, const Driver *driver, const Plan *plan,
                     size_t systems, Error *error)
{
    *pipeline = (Pipeline){.context = context, .driver = driver, .plan = *plan, .systems = systems};
    if (context->device.is_llvmpipe) // where some loops of classes.cl never end
        drop_classes(&pipeline->plan.space);
    pipeline->plan.space.compensated = plan->precision == PRECISION_COMPENSATED;
    TRY(allocate(pipeline, error));
    return pipeline_buffer(pipeline, MOST_TILES * sizeof(cl_uint), &pipeline->tile_totals, error);
}

void pipeline_close(Pipeline *pipeline)
{
    clFinish(pipeline->context->queue);
    for (size_t k = 0; k < BUFFER_COUNT; k++) {
        if (pipeline->buffers[k])
            clReleaseMemObject(pipeline->buffers[k]);
        free(pipeline->gathered[k]);
    }
    if (pipeline->tile_totals)
        clReleaseMemObject(pipeline->tile_totals);
    free(pipeline->launch_ends);
}

Status pipeline_write(const Pipeline *pipeline, cl_mem buffer, size_t offset, size_t bytes, const void *data,
                      Error *error)
{
    if (bytes == 0)
        return STATUS_OK;
    return opencl_status(
        clEnqueueWriteBuffer(pipeline->context->queue, buffer, CL_TRUE, offset, bytes, data, 0, NULL, NULL),
        "writing to the device", error);
}

Status pipeline_upload(Pipeline *pipeline, size_t buffer, size_t first, size_t count, const void *items,
                       Error *error)
{
#define BUFFER_LAYOUT(type, name, items) {LAYOUT_MEMBERS(type)},
    static const TypeLayout LAYOUTS[] = {SYSTEM_BUFFERS(BUFFER_LAYOUT, unused)};
    const size_t size = device_bytes(pipeline->plan.precision, LAYOUTS[buffer]);
    if (count == 0)
        return STATUS_OK;
    const bool gathers = pipeline->systems > 1;
    if (gathers && !pipeline->gathered[buffer])
        pipeline->gathered[buffer] = calloc(buffer_bytes(pipeline, buffer), 1);
    char *packed = gathers ? pipeline->gathered[buffer] : malloc(count * size);
    if (!packed)
        return OUT_OF_MEMORY(error);
    pack_items(pipeline->plan.precision, LAYOUTS[buffer], items, count,
               packed + (gathers ? first * size : 0));
    if (gathers)
        return STATUS_OK;
    const Status status =
        pipeline_write(pipeline, pipeline->buffers[buffer], first * size, count * size, packed, error);
    free(packed);
    return status;
}

Status pipeline_send_uploads(Pipeline *pipeline, Error *error)
{
    for (size_t k = 0; k < BUFFER_COUNT; k++) {
        if (pipeline->gathered[k])
            TRY(pipeline_write(pipeline, pipeline->buffers[k], 0, buffer_bytes(pipeline, k),
                               pipeline->gathered[k], error));
        free(pipeline->gathered[k]);
        pipeline->gathered[k] = NULL;
    }
    return STATUS_OK;
}

Status pipeline_read(const Pipeline *pipeline, cl_mem buffer, size_t offset, size_t bytes, void *data,
                     Error *error)
{
    if (bytes == 0)
        return STATUS_OK;
    return opencl_status(
        clEnqueueReadBuffer(pipeline->context->queue, buffer, CL_TRUE, offset, bytes, data, 0, NULL, NULL),
        "reading from the device", error);
}

Status pipeline_signals(const Pipeline *pipeline, Signals *signals, Error *error)
{
    return pipeline_read(pipeline, pipeline->buffers[BUFFER_signals], 0, pipeline->systems * sizeof *signals,
                         signals, error);
}

static Status set_argument(const Kernel *kernel, cl_uint index, size_t size, const void *value, Error *error)
{
    return opencl_status(clSetKernelArg(kernel->kernel, index, size, value), kernel->stage, error);
}

Status kernel_set_buffer(const Kernel *kernel, cl_uint index, cl_mem buffer, Error *error)
{
    return set_argument(kernel, index, sizeof(cl_mem), &buffer, error);
}

static Status set_shared_argument(const Pipeline *pipeline, const Kernel *kernel, cl_uint index,
                                  TypeLayout layout, const void *value, Error *error)
{
    _Alignas(double) char packed[sizeof(Plan)]; // which is larger than any argument
    pack_items(pipeline->plan.precision, layout, value, 1, packed);
    return set_argument(kernel, index, device_bytes(pipeline->plan.precision, layout), packed, error);
}

Status pipeline_kernel(Pipeline *pipeline, const char *file, const char *stage, Kernel **kernel, Error *error)
{
    TRY(context_kernel(pipeline->context, plan_program(&pipeline->plan, file).name, stage, kernel, error));
    if ((*kernel)->bound_to != pipeline->binding) {
        for (cl_uint k = 0; k < BUFFER_COUNT; k++)
            TRY(kernel_set_buffer(*kernel, k, pipeline->buffers[k], error));
        TRY(set_shared_argument(pipeline, *kernel, ARGUMENT_SPACE, LAYOUT_OF(Space), &pipeline->plan.space,
                                error));
        if (strcmp(file, SEARCH_PROGRAM) != 0)
            TRY(set_shared_argument(pipeline, *kernel, ARGUMENT_OWN, pipeline->driver->rules,
                                    pipeline->plan.rules, error));
        (*kernel)->bound_to = pipeline->binding;
    }
    return set_shared_argument(pipeline, *kernel, ARGUMENT_TICK, LAYOUT_OF(Tick), &pipeline->tick, error);
}

Status pipeline_enqueue_particles(Pipeline *pipeline, Kernel *kernel, Error *error)
{
    const size_t size = kernel_group_size(kernel, pipeline->context->group_size);
    return context_enqueue(pipeline->context, kernel, (pipeline->plan.space.count + size - 1) / size, size,
                           error);
}

Status pipeline_stage(Pipeline *pipeline, const char *program, const char *stage, Error *error)
{
    Kernel *kernel;
    TRY(pipeline_kernel(pipeline, program, stage, &kernel, error));
    return pipeline_enqueue_particles(pipeline, kernel, error);
}

// Gives each class room for its longest list, and a quarter more.
static Status lengthen_long_lists(Pipeline *pipeline, Error *error)
{
    Space *space = &pipeline->plan.space;
    cl_uint *lengths = calloc(space->long_count, sizeof *lengths);
    if (!lengths)
        return OUT_OF_MEMORY(error);
    const Status status = pipeline_read(pipeline, pipeline->buffers[BUFFER_long_lengths], 0,
                                        space->long_count * sizeof *lengths, lengths, error);
    size_t items = 0;
    for (DeviceClass *c = pipeline->plan.classes; c->first_place < space->long_count; c++) {
        for (size_t i = c->first_place; i < c->end_place; i++)
            if (lengths[i] > c->list_capacity)
                c->list_capacity = (lengths[i] + lengths[i] / 4 + 7) / 8 * 8;
        c->first_item = (unsigned)items;
        items += (size_t)c->list_capacity * (c->end_place - c->first_place);
    }
    free(lengths);
    TRY(status);
    if (items > INT32_MAX)
        return FAIL(error, STATUS_CANNOT_RUN, "the large particles have %zu partners, which is too many",
                    items);
    space->long_item_count = (unsigned)items;
    return pipeline_upload(pipeline, BUFFER_classes, 0, space->class_count, pipeline->plan.classes, error);
}

Status pipeline_list_stage(Pipeline *pipeline, const char *stage, Error *error)
{
    static const size_t BY_ITEM[] = {BUFFER_list, BUFFER_partial_sums, BUFFER_loose_items,
                                     BUFFER_long_pushes};
    Space *space = &pipeline->plan.space;
    for (;;) {
        Signals signals = {0};
        TRY(pipeline_clear(pipeline, BUFFER_long_lengths, error));
        TRY(pipeline_stage(pipeline, pipeline->driver->program, stage, error));
        TRY(pipeline_signals(pipeline, &signals, error));
        if (signals.longest_list > space->list_capacity)
            space->list_capacity = (signals.longest_list + signals.longest_list / 16 + 3) / 4 * 4;
        else if (HAS_LONG_LISTS(*space) && signals.outgrown_items == space->long_item_count)
            TRY(lengthen_long_lists(pipeline, error));
        else
            return STATUS_OK;
        for (size_t k = 0; k < COUNT_OF(BY_ITEM); k++) {
            clReleaseMemObject(pipeline->buffers[BY_ITEM[k]]);
            pipeline->buffers[BY_ITEM[k]] = NULL;
        }
        TRY(allocate(pipeline, error));
    }
}

Status pipeline_batch_stage(Pipeline *pipeline, const char *stage, Error *error)
{
    Kernel *kernel;
    TRY(pipeline_kernel(pipeline, pipeline->driver->program, stage, &kernel, error));
    // On a CPU the program has no barriers, so a group is one work-item.
    const size_t size = pipeline->context->device.is_gpu ? kernel_group_size(kernel, LARGEST_WORKGROUP) : 1;
    cl_uint first = 0;
    for (size_t k = 0; k < pipeline->launch_count; first = pipeline->launch_ends[k++]) {
        TRY(set_argument(kernel, ARGUMENT_OWN + 1, sizeof first, &first, error));
        TRY(context_enqueue(pipeline->context, kernel, pipeline->launch_ends[k] - first, size, error));
    }
    return STATUS_OK;
}

static Status launch_tiles(Pipeline *pipeline, const char *stage, size_t tiles, Error *error)
{
    Kernel *kernel;
    TRY(pipeline_kernel(pipeline, SEARCH_PROGRAM, stage, &kernel, error));
    TRY(kernel_set_buffer(kernel, ARGUMENT_OWN, pipeline->tile_totals, error));
    return context_enqueue(pipeline->context, kernel, tiles,
                           kernel_group_size(kernel, pipeline->context->group_size), error);
}

Status pipeline_sort(Pipeline *pipeline, Error *error)
{
    const size_t per_tile = 8 * pipeline->context->group_size;
    size_t tiles = (pipeline->plan.space.table_size + per_tile - 1) / per_tile;
    tiles = tiles < MOST_TILES ? tiles : MOST_TILES;
    if (tiles > 1)
        TRY(launch_tiles(pipeline, "sum_tiles", tiles, error));
    TRY(launch_tiles(pipeline, "scan_tiles", tiles, error));
    TRY(pipeline_stage(pipeline, SEARCH_PROGRAM, "record_arrival", error));
    TRY(pipeline_stage(pipeline, SEARCH_PROGRAM, "move_to_sorted_place", error));
    pipeline->tick.parity ^= !pipeline->plan.space.keeps_order;
    return STATUS_OK;
}
