#include "opencl/run/runner.h"

void run_stage(Runner *run, const char *program, const char *stage)
{
    if (run->status == STATUS_OK)
        run->status = pipeline_stage(run->pipeline, program, stage, run->error);
}

void run_list_stage(Runner *run, const char *stage)
{
    if (run->status == STATUS_OK)
        run->status = pipeline_list_stage(run->pipeline, stage, run->error);
}

void run_batches(Runner *run, const char *stage)
{
    if (run->status == STATUS_OK)
        run->status = pipeline_batch_stage(run->pipeline, stage, run->error);
}

void run_sort(Runner *run)
{
    if (run->status == STATUS_OK)
        run->status = pipeline_sort(run->pipeline, run->error);
}

bool lists_are_stale(Runner *run)
{
    Signals signals = {0};
    if (run->status == STATUS_OK)
        run->status = pipeline_signals(run->pipeline, &signals, run->error);
    return signals.lists_are_stale;
}

// Asking the device after each round would be slow. So rounds go in growing batches, until a batch ends with
// one that had no work.
static Status launch_rounds(Pipeline *pipeline, const char *prepare, const char *work, const char *is_stale,
                            Signals *signals, Error *error)
{
    const char *program = pipeline->driver->program;
    TRY(pipeline_signals(pipeline, signals, error));
    signals->busy_round = signals->lists_are_stale = 0;
    TRY(pipeline_write(pipeline, pipeline->buffers[BUFFER_signals], 0, sizeof *signals, signals, error));
    for (unsigned batch = 1;; batch++) {
        const unsigned rounds = batch < 16 ? 4 * batch : 64;
        for (unsigned round = 1; round <= rounds; round++) {
            pipeline->tick.pass = round == rounds ? batch : 0;
            TRY(pipeline_stage(pipeline, program, prepare, error));
            TRY(pipeline_stage(pipeline, program, work, error));
        }
        TRY(pipeline_stage(pipeline, program, is_stale, error));
        TRY(pipeline_signals(pipeline, signals, error));
        if (signals->busy_round != batch || signals->lists_are_stale)
            return STATUS_OK;
    }
}

bool run_rounds(Runner *run, const char *prepare, const char *work, const char *is_stale)
{
    const unsigned pass = run->tick->pass;
    Signals signals = {0};
    if (run->status == STATUS_OK)
        run->status = launch_rounds(run->pipeline, prepare, work, is_stale, &signals, run->error);
    run->tick->pass = pass;
    return run->status == STATUS_OK && signals.lists_are_stale;
}
