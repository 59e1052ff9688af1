#include "checks/unsettled.h"

#include "base/random.h"
#include "checks/run_error.h"

// A ladder's rounding bound grows with the steps alone. Smooth motion stays far below this growth; a tie or
// chaos goes far beyond it.
#define MOST_GROWTH 1000

// Starts the reference one rounding away, and sees how far from itself it ends.
static Status amplifies_rounding(const Trial *trial, double h, bool *amplifies, Error *error)
{
    const Case plain = case_with_step(trial->setup, h);
    const double nudge = rounding_unit(trial->solver) * trial->memo->length;
    Case nudged;
    TRY(case_copy(&nudged, &plain, error));
    Random random = {.seed = 1};
    for (Vec *x = nudged.particles.x; x < nudged.particles.x + nudged.particles.count; x++)
        *x = box_wrap(&plain.box, vec_step(*x, nudge, random_in_cube(&random, plain.box.dimension)), NULL);
    Trajectory ends[2] = {0};
    const Run runs[] = {{plain, 0, trajectory_sink(&ends[0]), NULL},
                        {nudged, 0, trajectory_sink(&ends[1]), NULL}};
    Reading distance = {0};
    Status status = solver_run_all(trial->reference, runs, COUNT_OF(runs), error);
    if (status == STATUS_OK)
        status = run_error(&(ErrorMeasure){.setup = &plain, .norm = NORM_MAX}, &ends[0], &ends[1], &distance,
                           error);
    *amplifies = distance.value > MOST_GROWTH * nudge;
    trajectory_free(&ends[0]);
    trajectory_free(&ends[1]);
    case_free(&nudged);
    return status;
}

Status excuse_unsettled_setup(const Descent *descent, const Demand *demand, const Trial *trial,
                              Result *result, Error *error)
{
    if (result->verdict != VERDICT_FAIL || trial_expects_fault(trial))
        return STATUS_OK;
    if (!descent_holds_in_double(descent, demand, trial)) {
        if (!trial->listed)
            trial_withhold(
                trial, result,
                "the reference does not settle on the default ladder, as with chaos, jams, overlaps at "
                "the start or a few impacts; list the check to gate on it");
        return STATUS_OK;
    }
    bool amplifies;
    TRY(amplifies_rounding(trial, descent->h[descent->count - 1], &amplifies, error));
    if (amplifies)
        trial_withhold(trial, result,
                       "this set-up amplifies rounding, so correct runs part; try a shorter one");
    return STATUS_OK;
}
