#include "study/replay/failure.h"

#include "study/replay/replay.h"
#include "util/number.h"

// One bug often fails dozens of checks, and the first few replays tell all. So each failure may take a share
// of the seconds that are left.
#define SHRINKING_SECONDS 60
#define SHARE_OF_ONE_FAILURE 0.4
#define FEWEST_SECONDS 0.25

void failure_follow_up(Verification *v, const Study *study, const PlannedCheck *planned, Solver *solver,
                       const Counterexample *counterexample, Result *result)
{
    const VerifyRequest *request = v->request;
    const Case *setup = &study->experiment.setup;
    double seconds;
#pragma omp critical(failure_follow_up)
    {
        seconds = fmax(FEWEST_SECONDS, SHARE_OF_ONE_FAILURE * (SHRINKING_SECONDS - v->shrinking_seconds));
        if (v->failures++ == 0 && request->announce_failure)
            request->announce_failure(result);
    }
    const double started = seconds_now();
    Reduction reduction;
    Error error;
    Status status =
        shrink_failure(&reduction, &(Failure){setup, planned, solver, &v->backends.reference, counterexample},
                       seconds, result, &error);
    if (status == STATUS_OK && request->folder)
        status = replay_write(&reduction, study, planned, request->folder, request->program,
                              &request->backends, solver, result, &error);
    if (status != STATUS_OK)
        result_add_reason(result, ". There is no replay: %s", error.message);
    reduction_free(&reduction);
#pragma omp critical(failure_follow_up)
    v->shrinking_seconds += seconds_now() - started;
}
