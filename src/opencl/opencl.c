#include "opencl/opencl.h"

#include "opencl/run/extension.h"
#include "opencl/run/resolution.h"
#include "opencl/run/runs.h"

#include <stdlib.h>

typedef struct {
    Solver solver;
    Context context;
    Solver *other_precision; // made when first asked for
} OpenclSolver;

Context *opencl_context(Solver *solver)
{
    return &((OpenclSolver *)solver)->context;
}

// A run in the device's coordinates. Its sink judges the last frame, after passing it on.
typedef struct {
    Run run;
    FrameSink sink;
    Precision precision;
} DeviceRun;

static Status receive(void *context, const Frame *frame, Error *error)
{
    const DeviceRun *own = context;
    TRY(own->sink.receive(own->sink.context, frame, error));
    const Case *setup = &own->run.setup;
    return frame->step == setup->steps ? require_resolved_motion(setup, own->precision, frame, error)
                                       : STATUS_OK;
}

static Status device_run_start(DeviceRun *own, Solver *solver, const Run *run, Error *error)
{
    *own = (DeviceRun){*run, run->sink, opencl_context(solver)->source.precision};
    own->run.setup.box.origin = device_origin(&run->setup, own->precision);
    own->run.sink = (FrameSink){receive, own};
    return require_squarable_units(&run->setup, own->precision, error);
}

static Status run_case(Solver *self, const Run *run, Error *error)
{
    DeviceRun own;
    TRY(device_run_start(&own, self, run, error));
    return run_staged(opencl_context(self), &own.run, error);
}

static Status run_small_systems(Solver *self, const Run *runs, size_t count, Error *error)
{
    Pool pool = {0};
    DeviceRun *own = POOL_NEW(&pool, DeviceRun, count);
    Run *placed = POOL_NEW(&pool, Run, count);
    Status status = pool.failed ? OUT_OF_MEMORY(error) : STATUS_OK;
    for (size_t k = 0; k < count && status == STATUS_OK; k++) {
        status = device_run_start(&own[k], self, &runs[k], error);
        placed[k] = own[k].run;
    }
    if (status == STATUS_OK)
        status = run_resident(opencl_context(self), placed, count, error);
    pool_free(&pool);
    return status;
}

static Status run_together(Solver *self, const Run *runs, size_t count, Error *error)
{
    const size_t particles = count > 0 ? runs[0].setup.particles.count : 0;
    if (particles > 0 && particles <= LARGEST_RESIDENT_SYSTEM)
        return run_small_systems(self, runs, count, error);
    for (size_t k = 0; k < count; k++)
        TRY(run_case(self, &runs[k], error));
    return STATUS_OK;
}

static Status find_pairs(Solver *self, const Search *search, PairList *pairs, Error *error)
{
    return search_on_device(opencl_context(self), search, pairs, error);
}

static void destroy(Solver *self)
{
    Solver *other = ((OpenclSolver *)self)->other_precision;
    if (other)
        other->destroy(other);
    context_close(opencl_context(self));
    free(self);
}

Status opencl_prepare(Solver *solver, const Case *setup, Error *error)
{
    if (setup->model->on_grid)
        return STATUS_OK;
    cl_program program;
    Context *context = opencl_context(solver);
    TRY(context_build(context, SEARCH_PROGRAM, &program, error));
    const Plan plan = plan_of(setup, context->source.precision);
    TRY(context_build(context, plan_program(&plan, driver_of(setup)->program).name, &program, error));
    // Only one generated program is kept, and one shows a mistake as well as all would.
    if (!plan.extension || context->generated_for)
        return STATUS_OK;
    TRY(extension_generate(plan.extension, context, setup, error));
    return context_build(context, plan_program(&plan, plan.extension->program).name, &program, error);
}

bool opencl_needs_general_program(const Case *setup)
{
    return plan_of(setup, PRECISION_SINGLE).is_general;
}

uint64_t opencl_hash_generated(const Case *setup, uint64_t hash)
{
    const Extension *extension = setup->model->on_grid ? NULL : plan_of(setup, PRECISION_SINGLE).extension;
    return extension ? extension_hash(extension, setup, hash) : hash;
}

static Status other_precision(Solver *self, Solver **other, Error *error);

static Status create(const Device *device, const KernelSource *source, Solver **solver, Error *error)
{
    OpenclSolver *created = calloc(1, sizeof *created);
    if (!created)
        return OUT_OF_MEMORY(error);
    created->solver = (Solver){"opencl",
                               real_type(source->precision)->roundoff,
                               run_case,
                               run_together,
                               find_pairs,
                               .destroy = destroy,
                               .compensated = source->precision == PRECISION_COMPENSATED,
                               .other_precision = other_precision,
                               .can = CAN_STEP | CAN_SEARCH | CAN_RUN_TOGETHER | CAN_REPEAT_BITWISE |
                                      (source->precision == PRECISION_DOUBLE ? 0 : CAN_SWITCH_PRECISION)};
    const Status status = context_open(&created->context, device, source, error);
    if (status == STATUS_OK)
        *solver = &created->solver;
    else
        free(created);
    return status;
}

static Status other_precision(Solver *self, Solver **other, Error *error)
{
    OpenclSolver *own = (OpenclSolver *)self;
    KernelSource source = own->context.source;
    if (source.precision == PRECISION_DOUBLE)
        return FAIL(error, STATUS_NOT_OFFERED, "kernels in double precision have no compensated form");
    source.precision = source.precision == PRECISION_SINGLE ? PRECISION_COMPENSATED : PRECISION_SINGLE;
    if (!own->other_precision)
        TRY(create(&own->context.device, &source, &own->other_precision, error));
    *other = own->other_precision;
    return STATUS_OK;
}

Status opencl_solver_create(const char *device, const KernelSource *source, Solver **solver, Error *error)
{
    Device chosen;
    TRY(devices_choose(device, &chosen, error));
    return create(&chosen, source, solver, error);
}
