#include "models/models.h"
#include "opencl/run/extension.h"
#include "opencl/run/moving.h"
#include "opencl/run/runner.h"
#include "opencl/run/runs.h"
#include "opencl/run/transfer.h"

#include <string.h>

const Driver *driver_of(const Case *setup)
{
    static const Driver *const DRIVERS[] = {
#define MODEL(name) &name##_driver,
#include "models/models.def"
#undef MODEL
    };
    return DRIVERS[model_index(setup->model)];
}

Plan plan_of(const Case *setup, Precision precision)
{
    Plan plan;
    memset(&plan, 0, sizeof plan);
    plan.precision = precision;
    driver_of(setup)->plan(setup, &plan);
    plan.space.has_fixed = case_has_fixed(setup);
    plan.space.has_drive = plan.space.has_drive || plan.space.has_fixed;
    const Obstacles *obstacles = setup->model->traits(setup).obstacles;
    plan.space.has_moving_walls = obstacles && obstacles->moving_wall_count > 0;
    plan.is_general = plan.is_general || plan.space.class_count > 0 || plan.space.has_moving_walls ||
                      !box_is_upright(&setup->box);
    if (plan.extension)
        plan.generated_hash = extension_hash(plan.extension, setup, 0);
    return plan;
}

Status require_no_blow_up(const Signals *signals, const Case *setup, Error *error)
{
    if (signals->bad_step == NOBODY)
        return STATUS_OK;
    if (signals->bad_step == LOOPS_CUT_SHORT)
        return FAIL(
            error, STATUS_CANNOT_RUN,
            "this case needs longer loops than the OpenCL device allows; choose another with --device");
    return case_blew_up(setup, signals->bad_step,
                        signals->bad_id < setup->particles.count ? signals->bad_id : 0, error);
}

Status staged_open(Pipeline *pipeline, Context *context, const Case *setup, Error *error)
{
    Plan plan = plan_of(setup, context->source.precision);
    plan.space.iterates = plan.may_iterate && !is_serial(&context->device);
    TRY(pipeline_open(pipeline, context, driver_of(setup), &plan, 1, error));
    pipeline->tick = (Tick){.h = setup->step,
                            .per_h = 1 / setup->step,
                            .first_slide = slide_within(&setup->box, setup->start),
                            .slide_per_step = slide_within(&setup->box, setup->step)};
    return upload_case(pipeline, 0, setup, error);
}

Status staged_advance(Pipeline *pipeline, const Run *run, long last_step, Error *error)
{
    while (pipeline->tick.step < last_step) {
        if (pipeline->tick.step % STEPS_AHEAD == 0)
            TRY(upload_steps_ahead(pipeline, 0, &run->setup, pipeline->tick.step, error));
        Runner runner = {&pipeline->plan.space, &pipeline->tick, pipeline, STATUS_OK, error};
        const long next_upload = (pipeline->tick.step / STEPS_AHEAD + 1L) * STEPS_AHEAD;
        const long ahead = next_upload < last_step ? next_upload : last_step - 1;
        pipeline->tick.ends_in_frame = ++pipeline->tick.step == last_step;
        if (pipeline->plan.run_ahead && ahead > pipeline->tick.step)
            pipeline->plan.run_ahead(&runner, (unsigned)ahead, run);
        else
            pipeline->driver->step(&runner);
        TRY(runner.status);
        if (pipeline->tick.step == last_step || pipeline->tick.step % STEPS_AHEAD == 0) {
            Signals signals;
            TRY(pipeline_signals(pipeline, &signals, error));
            TRY(require_no_blow_up(&signals, &run->setup, error));
        }
        progress_report(run->progress, "step", pipeline->tick.step, (double)run->setup.steps);
    }
    return STATUS_OK;
}

static Status deliver_frames(Pipeline *pipeline, const Run *run, Frame *frame, Image *image, Error *error)
{
    const Case *setup = &run->setup;
    for (;;) {
        frame->time = case_time(setup, frame->step);
        TRY(download_frame(pipeline, setup, frame, image, error));
        TRY(run->sink.receive(run->sink.context, frame, error));
        if (frame->step == setup->steps)
            return STATUS_OK;
        frame->step = next_frame_step(frame->step, run->every, setup->steps);
        TRY(staged_advance(pipeline, run, frame->step, error));
    }
}

Status run_staged(Context *context, const Run *run, Error *error)
{
    Pipeline pipeline;
    Pool pool = {0};
    Frame frame = {0};
    Status status = staged_open(&pipeline, context, &run->setup, error);
    Image *image = POOL_NEW(&pool, Image, run->setup.particles.count);
    if (status == STATUS_OK)
        status = image ? frame_create(&frame, run->setup.particles.count, error) : OUT_OF_MEMORY(error);
    if (status == STATUS_OK)
        status = deliver_frames(&pipeline, run, &frame, image, error);
    pipeline_close(&pipeline);
    frame_free(&frame);
    pool_free(&pool);
    return status;
}
