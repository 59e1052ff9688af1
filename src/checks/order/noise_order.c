#include "checks/order/noise_order.h"

#include "checks/order/violations.h"
#include "checks/witness.h"
#include "models/boundaries.h"

typedef struct {
    Violations pairs;
    bool touches;
} ContactWatch;

static bool touches_a_boundary(const Violations *v, const Frame *frame)
{
    const Case *setup = v->trial->setup;
    const Box box = box_at(&setup->box, frame->time);
    Boundaries all;
    boundaries_list(&all, &box, v->trial->traits.obstacles);
    for (size_t i = 0, nearest; i < frame->count && all.count > 0; i++)
        if (!setup->particles.fixed[i] && boundaries_clearance(&all, frame->x[i], &nearest) <=
                                              case_radius_at(setup, i, frame->time) + v->rounding)
            return true;
    return false;
}

// Ends the run at the first contact.
static Status watch_contacts(void *context, const Frame *frame, Error *error)
{
    ContactWatch *watch = context;
    const FrameSink pairs = violations_sink(&watch->pairs);
    TRY(pairs.receive(pairs.context, frame, error));
    watch->touches = watch->pairs.loaded[VIOLATION_OVERLAP] || watch->pairs.loaded[VIOLATION_ROD] ||
                     (frame->step > 0 && touches_a_boundary(&watch->pairs, frame));
    return watch->touches ? FAIL(error, STATUS_UNSUPPORTED, "a particle touches") : STATUS_OK;
}

Status promised_order_with_noise(const Trial *trial, const LadderOptions *ladder, double *order, Error *error)
{
    *order = trial_promised_order(trial);
    if (!trial->traits.has_noise)
        return STATUS_OK;
    // A solver must not lower its own bar, so the reference is asked wherever there is one.
    Solver *solver = trial->reference            ? trial->reference
                     : trial->reference_of_limit ? trial->reference_of_limit
                                                 : trial->solver;
    solver = solver_behind_witness(solver);
    const Case finest = case_with_step(trial->setup, ladder->to);
    const Frame start = case_first_frame(&finest);
    const double rounding =
        32 * rounding_unit(solver) * frame_length_scale(&finest.box, &trial->traits, &start);
    ContactWatch watch = {{trial, finest.step, rounding, .first_step = 1}, false};
    FiniteGuard guard = {&finest, {watch_contacts, &watch}};
    const Status status = solver_run_all(solver, &(Run){finest, 1, finite_guard(&guard), NULL}, 1, error);
    violations_free(&watch.pairs);
    if (!watch.touches)
        return status;
    *order = fmin(*order, ORDER_OF_NOISY_CONTACTS);
    return STATUS_OK;
}
