#include "viewer/player/comparison.h"

#include "checks/exact_ties.h"
#include "checks/one_step.h"
#include "reference/reference.h"
#include "viewer/player/stepper.h"

#include <stdlib.h>
#include <string.h>

const Frame *reference_frame(const Instant *instant, CompareMode mode)
{
    const Frame *frame = mode == COMPARE_RUN ? &instant->own_run : &instant->expected;
    return mode == COMPARE_OFF ? NULL : frame->x ? frame : &instant->frame;
}

long worst_particle(const Instant *instant)
{
    long worst = -1;
    for (size_t i = 0; instant->errors && i < instant->frame.count; i++)
        if (i == 0 || is_worse(instant->errors[i], instant->errors[worst]))
            worst = (long)i;
    return worst;
}

static Status keep_finding(Instant *now, const StepFinding *finding, Error *error)
{
    const size_t bytes = now->frame.count * sizeof *now->errors;
    TRY(frame_copy(&now->expected, &finding->expected, error));
    now->errors = malloc(bytes);
    if (!now->errors)
        return OUT_OF_MEMORY(error);
    memcpy(now->errors, finding->ratios, bytes);
    return STATUS_OK;
}

// `past` is NULL if the solver did not have it, or if it is no longer kept.
static Status judge(Instant *now, const Instant *before, const Instant *past, Solver *solver, Error *error)
{
    const Case *setup = &now->variant->setup;
    Solver reference = reference_solver();
    Trial trial = {setup, .traits = now->variant->traits, .solver = solver, .reference = &reference};
    const Case so_far = case_from_frame(setup, &before->frame, 1);
    trial.traits.extent =
        fmax(trial.traits.extent, fmax(clock_extent(setup, solver), clock_extent(&so_far, solver)));
    Frame start = before->frame;
    start.past = past ? (Past){past->frame.x, past->frame.v} : (Past){0};
    if (trial.traits.two_step && now->knew_past && (!past || frame_hides_periods(&trial, &start)))
        return STATUS_OK;
    if (solver->claim.own_scheme) // its step need not be ours
        return reference_step(setup, NULL, &start, &now->expected, error);
    const StepStandard standard = {
        setup,
        &trial.traits,
        &reference,
        rounding_unit(solver),
        .keeps_distances = !trial.traits.velocity_from_positions &&
                           distances_are_exact(&trial, &setup->box, start.x, start.count, trial.traits.range),
        .is_exact = flight_is_exact(&trial, &start)};
    StepFinding finding;
    Status status = judge_step(&standard, &start, &now->frame, &finding, error);
    if (status == STATUS_OK)
        status = keep_finding(now, &finding, error);
    step_finding_free(&finding);
    return status;
}

static Status add(const Timeline *timeline, Solver *solver, CompareMode mode, Error *error)
{
    Instant *now = timeline_now(timeline);
    const Instant *before = timeline_before(timeline, 1), *past = timeline_before(timeline, 2);
    if (mode == COMPARE_OFF || !before || now->frame.count == 0)
        return STATUS_OK;
    if (!now->is_judged) {
        now->is_judged = true;
        TRY(judge(now, before, now->knew_past ? past : NULL, solver, error));
    }
    if (mode != COMPARE_RUN || now->own_run.x)
        return STATUS_OK;
    const bool has_past = past && (past->own_run.x || past->frame.step == 0 || !before->own_run.x);
    return reference_step(&now->variant->setup, has_past ? reference_frame(past, mode) : NULL,
                          reference_frame(before, mode), &now->own_run, error);
}

Status compare_shown(const Timeline *timeline, Solver *solver, CompareMode mode, Error *error)
{
    const Status status = add(timeline, solver, mode, error);
    if (status != STATUS_OK)
        error_prefix(error, "the reference");
    return status;
}
