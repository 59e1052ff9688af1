#include "viewer/player/viewed_run.h"

#include "models/mac.h"
#include "models/own.h"
#include "util/number.h"
#include "viewer/player/comparison.h"
#include "viewer/player/controls.h"

// A run that stays on its device spends this share of its time on copies to the host, for the plots and for
// seeking. They are at least FETCH_SECONDS apart.
#define FETCH_SHARE 0.01
#define FETCH_SECONDS 1.0
#define USUAL_FETCH_SECONDS_PER_PARTICLE 1e-7

const char WAITING_FOR_SOLVER[] = "waiting for the solver's program; Reset ends it";
const char COMPILING[] = "compiling the kernels";

void viewed_announce(ViewedRun *run, const char *activity)
{
    run->activity.since = seconds_now();
    run->activity.what = activity;
}

void viewed_report(ViewedRun *run, Status status, const Error *error)
{
    if (status == STATUS_OK)
        return;
    run->status = status;
    run->message = *error;
}

void viewed_tell(ViewedRun *run, const char *notice)
{
    run->status = STATUS_OK;
    error_set(&run->message, "%s", notice);
}

Solver *viewed_solver(ViewedRun *run)
{
    return run->is_recording ? NULL : backends_solver(&run->solvers.backends);
}

bool viewed_can_compare(const ViewedRun *run)
{
    return run->solvers.backends.other && !own_claim(&run->original->setup);
}

void viewed_put(ViewedRun *run, size_t place, Instant *instant)
{
    if (instant->variant->serial == 0)
        instant->variant->serial = ++run->variants;
    series_cut(&run->series, instant->step);
    timeline_put(&run->timeline, place, instant);
}

Status viewed_compare(ViewedRun *run, Error *error)
{
    viewed_announce(run, "comparing with the reference");
    const Status status = compare_shown(&run->timeline, viewed_solver(run), run->compare, error);
    series_note(&run->series, viewed_now(run), run->compare);
    return status;
}

static void plan_fetch(ViewedRun *run, double cost)
{
    run->next_fetch = seconds_now() + fmax(FETCH_SECONDS, cost / FETCH_SHARE);
}

Status viewed_settle(ViewedRun *run, Error *error)
{
    if (run->stepper.ahead == 0)
        return STATUS_OK;
    viewed_announce(run, "fetching the particles");
    const double started = seconds_now();
    Instant *fetched;
    const Status status = stepper_fetch(&run->stepper, &fetched, error);
    if (status != STATUS_OK) {
        stepper_close(&run->stepper);
        return status;
    }
    viewed_put(run, run->timeline.at + 1, fetched);
    series_note(&run->series, fetched, COMPARE_OFF);
    plan_fetch(run, seconds_now() - started);
    return STATUS_OK;
}

Status viewed_open_stepper(ViewedRun *run, Instant *from, long steps, Error *error)
{
    Solver *solver = viewed_solver(run);
    stepper_close(&run->stepper);
    viewed_announce(run, solver->from_user ? WAITING_FOR_SOLVER : COMPILING);
    TRY(stepper_open(&run->stepper, solver, from, steps, error));
    plan_fetch(run, USUAL_FETCH_SECONDS_PER_PARTICLE * (double)from->frame.count);
    return STATUS_OK;
}

static bool has_other_cells(const Variant *a, const Variant *b)
{
    return variant_is_grid(a) && !vec_is_zero(vec_sub(((const MacParameters *)a->setup.parameters)->cells,
                                                      ((const MacParameters *)b->setup.parameters)->cells));
}

Status first_instant(Variant *variant, const Instant *from, Instant **first, Error *error)
{
    if (variant_is_grid(variant)) {
        Fields fields = from ? from->fields : (Fields){0};
        fields.grid.box = variant->setup.box;
        return grid_start(variant, from ? &fields : NULL, first, error);
    }
    const Frame frame = case_first_frame(&variant->setup);
    TRY(instant_create(first, variant, &frame, NULL, error));
    (*first)->work = from ? from->work : 0;
    if (!from || !from->own_run.x)
        return STATUS_OK;
    (*first)->own_work = from->own_work;
    TRY(frame_copy(&(*first)->own_run, &from->own_run, error));
    (*first)->own_run.step = 0;
    variant_wrap(from->variant, variant, &(*first)->own_run);
    return STATUS_OK;
}

// The solver has its say before anything is replaced: it may decline, or a formula may not compile. A user's
// program is not asked at a reset, which is the way out when it hangs.
static Status restart(ViewedRun *run, const Settings *settings, bool from_start, Error *error)
{
    const Instant *from = viewed_now(run);
    const Frame start = case_first_frame(&run->original->setup);
    Variant *variant = NULL;
    Instant *first = NULL;
    viewed_announce(run, "applying the change");
    Status status = variant_revise(&variant, from->variant, settings, from_start ? &start : &from->frame,
                                   from_start ? 0 : from->step, error);
    if (status == STATUS_OK && !from_start && has_other_cells(variant, from->variant)) {
        variant_release(variant);
        return restart(run, settings, true, error);
    }
    if (status == STATUS_OK)
        status = controls_list(variant, error);
    if (status == STATUS_OK)
        status = first_instant(variant, from_start ? NULL : from, &first, error);
    if (status == STATUS_OK && from_start)
        stepper_close(&run->stepper);
    else if (status == STATUS_OK)
        status = viewed_open_stepper(run, first, 0, error);
    if (status == STATUS_OK)
        viewed_put(run, from_start ? 0 : run->timeline.at, instant_hold(first));
    instant_release(first);
    variant_release(variant);
    return status;
}

Status viewed_change(ViewedRun *run, const char *key, const char *text, bool from_start, Error *error)
{
    Settings settings;
    Status status = settings_of(&settings, viewed_now(run)->variant, error);
    if (status == STATUS_OK && key)
        status = controls_change(&settings, viewed_now(run)->variant, key, text, error);
    if (status == STATUS_OK)
        status = restart(run, &settings, from_start, error);
    settings_free(&settings);
    return status;
}
