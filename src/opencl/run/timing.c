#include "opencl/run/timing.h"

#include "opencl/run/runs.h"
#include "util/number.h"

static Status advance(Pipeline *pipeline, const Case *setup, long steps, bool search_only, Error *error)
{
    if (!search_only)
        return staged_advance(pipeline, &(Run){.setup = *setup}, pipeline->tick.step + steps, error);
    for (long step = 0; step < steps; step++) {
        TRY(pipeline_stage(pipeline, pipeline->driver->program, "pbf_predict", error));
        TRY(pipeline_sort(pipeline, error));
        // As between two frames, the host does not wait to hear whether each list fits.
        if (step == 0 || step == steps - 1)
            TRY(pipeline_list_stage(pipeline, "pbf_list", error));
        else
            TRY(pipeline_stage(pipeline, pipeline->driver->program, "pbf_list", error));
    }
    return STATUS_OK;
}

static Status mean_neighbors(Pipeline *pipeline, double *mean, Error *error)
{
    const size_t count = pipeline->plan.space.count;
    cl_mem buffer = pipeline->buffers[BUFFER_arrival_rank];  // free once the sort is done
    TRY(pipeline_clear(pipeline, BUFFER_population, error)); // a step may end by filling the next table
    Pool pool = {0};
    cl_uint *counts = POOL_NEW(&pool, cl_uint, count);
    Status status = counts ? count_neighbors(pipeline, buffer, error) : OUT_OF_MEMORY(error);
    if (status == STATUS_OK)
        status = pipeline_read(pipeline, buffer, 0, count * sizeof *counts, counts, error);
    double sum = 0;
    for (size_t i = 0; i < count && status == STATUS_OK; i++)
        sum += counts[i];
    *mean = sum / (double)count;
    pool_free(&pool);
    return status;
}

static Status measure(Pipeline *pipeline, const Case *setup, long warm_up, bool search_only,
                      StepTiming *timing, Error *error)
{
    // Each advance ends by reading from the device, which waits for it.
    TRY(advance(pipeline, setup, warm_up, search_only, error));
    const double start = seconds_now();
    TRY(advance(pipeline, setup, setup->steps - warm_up, search_only, error));
    timing->seconds = seconds_now() - start;
    timing->bytes = (double)pipeline_bytes(&pipeline->plan) / (double)setup->particles.count;
    if (pipeline->plan.space.class_count > 0) { // which the search on its own does not know
        timing->neighbors = (double)NAN;
        return STATUS_OK;
    }
    return pipeline->plan.space.range > 0 ? mean_neighbors(pipeline, &timing->neighbors, error) : STATUS_OK;
}

Status time_steps(Context *context, const Case *setup, long warm_up, bool profile, bool search_only,
                  StepTiming *timing, Error *error)
{
    Pipeline pipeline;
    Status status = staged_open(&pipeline, context, setup, error);
    if (status == STATUS_OK)
        status = measure(&pipeline, setup, warm_up, search_only, timing, error);
    pipeline_close(&pipeline);
    if (status != STATUS_OK || !profile)
        return status;
    // Waiting for each kernel would spoil the timing above, so the run is made again.
    status = staged_open(&pipeline, context, setup, error);
    if (status == STATUS_OK)
        status = advance(&pipeline, setup, warm_up, search_only, error);
    if (status == STATUS_OK)
        status = context_start_profiling(context, error);
    if (status == STATUS_OK)
        status = advance(&pipeline, setup, setup->steps - warm_up, search_only, error);
    pipeline_close(&pipeline);
    return status;
}
