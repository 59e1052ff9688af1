#include "checks/order/impact_phase.h"

#include "checks/order/run_error.h"
#include "models/models.h"
#include "models/xpbd.h"

// The probe's step is as many times the finest rung's as it has more iterations, so each run costs about as
// much as that rung.
enum { MORE_ITERATIONS = 32, PHASES = 4, FEWEST_STEPS = 64 };

// A spread explains a ladder's error, and more iterations cure it, to within this factor.
#define CLEAR_FACTOR 8

// How far apart runs end that differ by a few steps in their number, and so in the phase of every impact.
static Status spread_of_phases(const Trial *trial, const Case *setup, double *spread, Error *error)
{
    Trajectory ends[PHASES] = {0};
    Run runs[PHASES];
    for (long k = 0; k < PHASES; k++)
        runs[k] = (Run){case_with_step(setup, case_duration(setup) / (double)(setup->steps + k)), 0,
                        trajectory_sink(&ends[k]), NULL};
    Status status = solver_run_all(trial->reference, runs, PHASES, error);
    *spread = 0;
    for (size_t k = 1; k < PHASES && status == STATUS_OK; k++) {
        Reading distance = {0};
        status = run_error(&(ErrorMeasure){.setup = setup, .norm = NORM_MAX}, &ends[0], &ends[k], &distance,
                           error);
        *spread = fmax(*spread, distance.value);
    }
    for (size_t k = 0; k < PHASES; k++)
        trajectory_free(&ends[k]);
    return status;
}

static Status probe(const Trial *trial, Result *result, Error *error)
{
    const Table *ladder = &result->series;
    const double judged = fmin(result_metric(result, "judged_time"), case_duration(trial->setup)),
                 finest = ladder->cells[(ladder->rows - 1) * ladder->width];
    Case setup = *trial->setup;
    setup.steps = lround(fmax(FEWEST_STEPS, judged / finest / MORE_ITERATIONS));
    setup.step = judged / (double)setup.steps;
    double spread, with_more;
    TRY(spread_of_phases(trial, &setup, &spread, error));
    if (CLEAR_FACTOR * spread < result_metric(result, "finest_error"))
        return STATUS_OK;
    XpbdParameters more = *(const XpbdParameters *)setup.parameters;
    more.iterations *= MORE_ITERATIONS;
    setup.parameters = &more;
    TRY(spread_of_phases(trial, &setup, &with_more, error));
    if (CLEAR_FACTOR * with_more < spread)
        result_add_reason(
            result,
            ". Likely cause: too few iterations. An impact on bodies that already touch then depends on "
            "where in a step it falls, however short the step. The reference's runs of %ld to %ld steps "
            "end %.2g apart, but %.2g apart with %ld iterations",
            setup.steps, setup.steps + PHASES - 1, spread, with_more, more.iterations);
    return STATUS_OK;
}

Status name_impact_phase(const Trial *trial, Result *result, Error *error)
{
    if (result->verdict == VERDICT_PASS || isnan(result_metric(result, "order")) ||
        result->series.rows == 0 || !trial->reference || trial->setup->model != &xpbd_model ||
        !xpbd_has_contacts(trial->setup) || trial->is_large)
        return STATUS_OK;
    const Status status = probe(trial, result, error);
    return status == STATUS_BLEW_UP ? STATUS_OK : status; // the probe's step may be too long for the set-up
}
