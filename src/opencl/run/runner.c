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

Signals run_signals(Runner *run)
{
    Signals signals = {0};
    if (run->status == STATUS_OK)
        run->status = pipeline_signals(run->pipeline, &signals, run->error);
    return signals;
}

bool lists_are_stale(Runner *run)
{
    return run_signals(run).lists_are_stale;
}

// Asking the device after each round would be slow. So rounds go in growing batches, until a batch ends with
// one that had no work.
static Status launch_rounds(Pipeline *pipeline, const char *prepare, const char *work, const char *is_stale,
                            Signals *signals, Error *error)
{
    const char *program = pipeline->driver->program;
    // Each round settles a pair, unless edited kernels order the pairs in a circle.
    const size_t most_rounds = LIST_ITEMS(pipeline->plan.space);
    // An iteration over long lists may go far astray before it settles, so only its end is tested.
    const bool overshoots = pipeline->plan.space.iterates && HAS_LONG_LISTS(pipeline->plan.space);
    pipeline->tick.round = 0;
    for (unsigned batch = 1;; batch++) {
        const unsigned rounds = batch < 16 ? 4 * batch : 64;
        for (unsigned round = 1; round <= rounds; round++, pipeline->tick.round++) {
            pipeline->tick.pass = round == rounds ? batch : 0;
            if (prepare)
                TRY(pipeline_stage(pipeline, program, prepare, error));
            TRY(pipeline_stage(pipeline, program, work, error));
        }
        if (!overshoots)
            TRY(pipeline_stage(pipeline, program, is_stale, error));
        TRY(pipeline_signals(pipeline, signals, error));
        if (signals->busy_round != batch || signals->lists_are_stale || pipeline->tick.round > most_rounds)
            break;
    }
    if (!overshoots)
        return STATUS_OK;
    TRY(pipeline_stage(pipeline, program, is_stale, error));
    return pipeline_signals(pipeline, signals, error);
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
