#include "opencl/live/live.h"

#include "opencl/live/points.h"
#include "opencl/opencl.h"
#include "opencl/run/resolution.h"
#include "opencl/run/runs.h"
#include "opencl/run/transfer.h"

#include <stdlib.h>

struct LiveRun {
    Run run; // its box has the device's origin
    Pipeline pipeline;
    double unit; // of the points, so that floats can hold them in any units
    cl_mem scratch;
    Frame frame; // made when first asked for
    Image *image;
};

bool live_points_suffice(const Case *setup)
{
    return setup->particles.count > 0 && setup->constraints.count == 0 && !case_growth(setup);
}

static double usual_length(const Case *setup)
{
    double length = box_longest_side(&setup->box);
    for (size_t i = 0; i < setup->particles.count && !setup->box.bounded; i++)
        length = fmax(length, vec_largest(vec_sub(setup->particles.x[i], setup->box.origin)));
    return length > 0 ? length : 1;
}

Status live_open(LiveRun **live, Solver *solver, const Case *setup, Error *error)
{
    Context *context = opencl_context(solver);
    TRY(require_squarable_units(setup, context->source.precision, error));
    LiveRun *self = calloc(1, sizeof *self);
    if (!self)
        return OUT_OF_MEMORY(error);
    self->run.setup = *setup;
    self->run.setup.box.origin = device_origin(setup, context->source.precision);
    self->unit = usual_length(&self->run.setup);
    Status status = staged_open(&self->pipeline, context, &self->run.setup, error);
    // Walls and noise are uploaded only up to the last step. The bound on growing radii holds no further.
    if (!case_growth(setup))
        self->run.setup.steps = MAX_STEPS;
    if (status == STATUS_OK)
        status = pipeline_buffer(&self->pipeline, sizeof(cl_uint), &self->scratch, error);
    if (status == STATUS_OK)
        *live = self;
    else
        live_close(self);
    return status;
}

void live_close(LiveRun *live)
{
    if (!live)
        return;
    pipeline_close(&live->pipeline);
    if (live->scratch)
        clReleaseMemObject(live->scratch);
    frame_free(&live->frame);
    free(live->image);
    free(live);
}

Status live_advance(LiveRun *live, long steps, Error *error)
{
    const long last_step = live->pipeline.tick.step + steps;
    if (last_step > live->run.setup.steps)
        return FAIL(error, STATUS_CANNOT_RUN, "this run cannot go past step %ld", live->run.setup.steps);
    return staged_advance(&live->pipeline, &live->run, last_step, error);
}

Status live_publish(LiveRun *live, PointFeed *feed, PointValue value, Error *error)
{
    Points *points = feed_draft(feed);
    TRY(points_fill(points, &live->pipeline, &live->run.setup.box, live->unit, value, live->scratch, error));
    points->time = case_time(&live->run.setup, live->pipeline.tick.step);
    feed_publish(feed);
    return STATUS_OK;
}

Status live_frame(LiveRun *live, const Frame **frame, Error *error)
{
    const Case *setup = &live->run.setup;
    if (!live->frame.x)
        TRY(frame_create(&live->frame, setup->particles.count, error));
    if (!live->image && !(live->image = calloc(setup->particles.count + 1, sizeof(Image))))
        return OUT_OF_MEMORY(error);
    live->frame.step = live->pipeline.tick.step;
    live->frame.time = case_time(setup, live->frame.step);
    *frame = &live->frame;
    return download_frame(&live->pipeline, setup, &live->frame, live->image, error);
}
