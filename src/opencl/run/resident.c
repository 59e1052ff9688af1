#include "opencl/run/extension.h"
#include "opencl/run/launch_budget.h"
#include "opencl/run/moving.h"
#include "opencl/run/runs.h"
#include "opencl/run/transfer.h"
#include "util/number.h"

#include <string.h>

#define FRAME_BUFFER_BYTES ((size_t)32 << 20)
#define ENSEMBLE_BYTES ((size_t)256 << 20)

typedef struct {
    Pipeline pipeline;
    const Run *runs;
    size_t count, frames_per_job;
    cl_mem job_buffer, frame_buffer;
    Job *jobs;
    void *packed_jobs;
    Signals *signals;
    char *packed_frames; // as the device holds them
    Frame frame;
    Pool pool;
} Ensemble;

static size_t frame_bytes(const Ensemble *ensemble)
{
    return FRAME_ITEMS(ensemble->pipeline.plan.space) *
           device_bytes(ensemble->pipeline.plan.precision, LAYOUT_OF(real4));
}

// Gives each run its next share of steps. Returns the most frames that any will write.
static size_t assign_jobs(Ensemble *ensemble, long most_steps, bool *all_done)
{
    size_t most_frames = 0;
    *all_done = true;
    for (size_t k = 0; k < ensemble->count; k++) {
        Job *job = &ensemble->jobs[k];
        const long done = job->last_step, final = job->final_step;
        const long buffer_full = (done / job->every + (long)ensemble->frames_per_job) * job->every;
        long last = done + most_steps < final ? done + most_steps : final;
        last = last < buffer_full ? last : buffer_full;
        job->steps_done = (unsigned)done;
        job->last_step = (unsigned)last;
        const size_t frames = (size_t)(last / job->every - done / job->every +
                                       (last > done && last == final && last % job->every != 0));
        most_frames = frames > most_frames ? frames : most_frames;
        *all_done = *all_done && done == final;
    }
    return most_frames;
}

static Status upload_next_steps(Ensemble *ensemble, Error *error)
{
    for (size_t k = 0; k < ensemble->count; k++) {
        const Job *job = &ensemble->jobs[k];
        if (job->steps_done < job->last_step)
            TRY(upload_steps_ahead(&ensemble->pipeline, k, &ensemble->runs[k].setup, job->steps_done, error));
    }
    return pipeline_send_uploads(&ensemble->pipeline, error);
}

static Status launch(Ensemble *ensemble, cl_uint frames_per_job, Error *error)
{
    Pipeline *pipeline = &ensemble->pipeline;
    Context *context = pipeline->context;
    Kernel *kernel;
    const Precision precision = pipeline->plan.precision;
    pack_items(precision, LAYOUT_OF(Job), ensemble->jobs, ensemble->count, ensemble->packed_jobs);
    TRY(pipeline_write(pipeline, ensemble->job_buffer, 0,
                       ensemble->count * device_bytes(precision, LAYOUT_OF(Job)), ensemble->packed_jobs,
                       error));
    if (READS_STEPS_AHEAD(pipeline->plan.space))
        TRY(upload_next_steps(ensemble, error));
    const size_t local_bytes = pipeline_local_bytes(&pipeline->plan);
    // A CPU's local memory is its global memory. The work-group's own words need a little room too.
    const bool is_local =
        context->device.is_gpu && local_bytes + 8 * LARGEST_WORKGROUP <= context->device.local_memory;
    char file[MAX_PROGRAM_NAME];
    const Extension *extension = pipeline->plan.extension;
    FORMAT(file, "%s%s", extension ? extension->program : pipeline->driver->program,
           is_local ? LOCAL_VARIANT : "");
    TRY(pipeline_kernel(pipeline, file, "resident", &kernel, error));
    TRY(opencl_status(clSetKernelArg(kernel->kernel, ARGUMENT_OWN + 4, is_local ? local_bytes : 32, NULL),
                      kernel->stage, error));
    TRY(kernel_set_buffer(kernel, ARGUMENT_OWN + 1, ensemble->job_buffer, error));
    TRY(kernel_set_buffer(kernel, ARGUMENT_OWN + 2, ensemble->frame_buffer, error));
    TRY(opencl_status(
        clSetKernelArg(kernel->kernel, ARGUMENT_OWN + 3, sizeof frames_per_job, &frames_per_job),
        kernel->stage, error));
    size_t work_items = 1;
    while (context->device.is_gpu && work_items < ensemble->frame.count &&
           2 * work_items <= LARGEST_WORKGROUP)
        work_items *= 2;
    TRY(context_enqueue(context, kernel, ensemble->count, kernel_group_size(kernel, work_items), error));
    TRY(pipeline_signals(pipeline, ensemble->signals, error));
    return pipeline_read(pipeline, ensemble->frame_buffer, 0,
                         ensemble->count * frames_per_job * frame_bytes(ensemble), ensemble->packed_frames,
                         error);
}

static Status deliver(Ensemble *ensemble, size_t k, const char *packed, Error *error)
{
    const Run *run = &ensemble->runs[k];
    const Job *job = &ensemble->jobs[k];
    Frame *frame = &ensemble->frame;
    for (frame->step = job->steps_done; frame->step < job->final_step; packed += frame_bytes(ensemble)) {
        frame->step = next_frame_step(frame->step, job->every, job->final_step);
        if (frame->step > job->last_step || frame->step >= ensemble->signals[k].bad_step)
            break;
        frame->time = case_time(&run->setup, frame->step);
        unpack_frame(&ensemble->pipeline.plan, packed, &run->setup, frame);
        TRY(run->sink.receive(run->sink.context, frame, error));
    }
    return require_no_blow_up(&ensemble->signals[k], &run->setup, error);
}

static Status prepare(Ensemble *ensemble, Error *error)
{
    Pipeline *pipeline = &ensemble->pipeline;
    const size_t count = ensemble->count;
    TRY(frame_create(&ensemble->frame, pipeline->plan.space.count, error));
    ensemble->frames_per_job = FRAME_BUFFER_BYTES / (count * frame_bytes(ensemble)) + 1;
    size_t most_frames = 1;
    ensemble->jobs = POOL_NEW(&ensemble->pool, Job, count);
    ensemble->packed_jobs = POOL_NEW(&ensemble->pool, Job, count);
    ensemble->signals = POOL_NEW(&ensemble->pool, Signals, count);
    for (size_t k = 0; k < count && !ensemble->pool.failed; k++) {
        const Run *run = &ensemble->runs[k];
        const Case *setup = &run->setup;
        const long every = run->every > 0 && run->every <= setup->steps ? run->every : setup->steps + 1;
        const size_t frames = (size_t)(setup->steps / every + 1);
        most_frames = frames > most_frames ? frames : most_frames;
        ensemble->jobs[k] = (Job){setup->step,
                                  1 / setup->step,
                                  0,
                                  0,
                                  (unsigned)every,
                                  (unsigned)setup->steps,
                                  slide_within(&setup->box, setup->start),
                                  slide_within(&setup->box, setup->step)};
        TRY(upload_case(pipeline, k, setup, error));

        rounded_first_frame(&pipeline->plan, setup, &ensemble->frame);
        TRY(run->sink.receive(run->sink.context, &ensemble->frame, error));
    }
    if (most_frames < ensemble->frames_per_job)
        ensemble->frames_per_job = most_frames;
    ensemble->packed_frames =
        pool_alloc(&ensemble->pool, count * ensemble->frames_per_job, frame_bytes(ensemble));
    if (ensemble->pool.failed)
        return OUT_OF_MEMORY(error);
    TRY(pipeline_send_uploads(pipeline, error));
    TRY(pipeline_buffer(pipeline, count * sizeof(Job), &ensemble->job_buffer, error));
    return pipeline_buffer(pipeline, count * ensemble->frames_per_job * frame_bytes(ensemble),
                           &ensemble->frame_buffer, error);
}

static Status run_to_the_end(Ensemble *ensemble, Error *error)
{
    TRY(prepare(ensemble, error));
    LaunchBudget budget = launch_budget(&ensemble->pipeline.context->device, &ensemble->pipeline.plan);
    for (;;) {
        bool all_done;
        const size_t frames = assign_jobs(ensemble, budget.steps, &all_done);
        if (all_done)
            return STATUS_OK;
        const double start = seconds_now();
        TRY(launch(ensemble, (cl_uint)frames, error));
        launch_budget_adjust(&budget, seconds_now() - start);
        for (size_t k = 0; k < ensemble->count; k++)
            TRY(deliver(ensemble, k, ensemble->packed_frames + k * frames * frame_bytes(ensemble), error));
    }
}

static Status run_ensemble(Context *context, const Plan *plan, const Run *runs, size_t count, Error *error)
{
    Ensemble ensemble = {.runs = runs, .count = count};
    Status status = pipeline_open(&ensemble.pipeline, context, driver_of(&runs[0].setup), plan, count, error);
    if (status == STATUS_OK)
        status = run_to_the_end(&ensemble, error);
    pipeline_close(&ensemble.pipeline);
    if (ensemble.job_buffer)
        clReleaseMemObject(ensemble.job_buffer);
    if (ensemble.frame_buffer)
        clReleaseMemObject(ensemble.frame_buffer);
    frame_free(&ensemble.frame);
    pool_free(&ensemble.pool);
    return status;
}

// The host cannot lengthen a list during a launch, so each has room for everyone.
static Plan resident_plan(const Case *setup, Precision precision)
{
    Plan plan = plan_of(setup, precision);
    if (plan.space.lists_grow)
        plan.space.list_capacity = (plan.space.count + 3) / 4 * 4;
    return plan;
}

static bool have_same_bytes(const void *a, const void *b, size_t size)
{
    return memcmp(a, b, size) == 0;
}

// Brings up to `most` runs with the first one's plan to the front, and returns their number.
static size_t gather_alike(Run *runs, size_t count, const Plan *plan, size_t most)
{
    size_t alike = 1;
    for (size_t k = 1; k < count && alike < most; k++) {
        const Run run = runs[k];
        const Plan own = resident_plan(&run.setup, plan->precision);
        if (!have_same_bytes(plan, &own, offsetof(Plan, precision)))
            continue;
        runs[k] = runs[alike];
        runs[alike++] = run;
    }
    return alike;
}

// Runs share a launch if they differ in nothing but their particles' state and their steps.
Status run_resident(Context *context, const Run *runs, size_t count, Error *error)
{
    Pool pool = {0};
    Run *waiting = POOL_NEW(&pool, Run, count);
    Status status = waiting ? STATUS_OK : OUT_OF_MEMORY(error);
    if (waiting)
        memcpy(waiting, runs, count * sizeof *runs);
    while (count > 0 && status == STATUS_OK) {
        const Plan plan = resident_plan(&waiting->setup, context->source.precision);
        const size_t alike = gather_alike(waiting, count, &plan, ENSEMBLE_BYTES / pipeline_bytes(&plan) + 1);
        if (fits_in_a_launch(&context->device, &plan))
            status = run_ensemble(context, &plan, waiting, alike, error);
        else
            for (size_t k = 0; k < alike && status == STATUS_OK; k++)
                status = run_staged(context, &waiting[k], error);
        waiting += alike;
        count -= alike;
    }
    pool_free(&pool);
    return status;
}
