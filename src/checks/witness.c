#include "checks/witness.h"

#include "checks/one_step.h"

// In rounding bounds. A step that does less says nothing about the solver that took it.
#define SMALLEST_CHANGE 2

static Status refuse(Witness *witness, const Error *why)
{
    witness->is_refused = true;
    witness->why_refused = *why;
    return STATUS_CANNOT_RUN;
}

static Status hold_to_reference(Witness *witness, const Case *setup, const Frame *before, const Frame *after,
                                Error *error)
{
    const Solver *fast = witness->wrapper.inner;
    Traits traits = setup->model->traits(setup);
    traits.extent = fmax(traits.extent, clock_extent(setup, fast));
    const StepStandard standard = {setup, &traits, witness->reference, .unit = rounding_unit(fast)};
    StepFinding finding;
    Status status = judge_step(&standard, before, after, &finding, error);
    const Reading worst = step_finding_worst(&finding);
    if (status == STATUS_OK && reading_is_over(worst))
        status = FAIL(error, STATUS_CANNOT_RUN, "their step %ld at h = %s is not the reference's",
                      after->step, number_step(setup->step).text);
    witness->is_shown |= finding.change > SMALLEST_CHANGE && 2 * finding.undecided <= after->count;
    step_finding_free(&finding);
    return status;
}

typedef struct {
    Witness *witness;
    const Run *given;
    const Case *longer;
    Frame last;
    bool ended_by_sink;
} WitnessedRun;

static Status receive(void *context, const Frame *frame, Error *error)
{
    WitnessedRun *run = context;
    const Run *given = run->given;
    if (frame->step > given->setup.steps)
        return hold_to_reference(run->witness, run->longer, &run->last, frame, error);
    const Status status = given->sink.receive(given->sink.context, frame, error);
    run->ended_by_sink = status != STATUS_OK;
    TRY(status);
    return frame->step == given->setup.steps && frame->step < run->longer->steps
               ? frame_copy(&run->last, frame, error)
               : STATUS_OK;
}

static Status hold_opening_to_reference(Witness *witness, const Case *setup, Error *error)
{
    Solver *fast = witness->wrapper.inner;
    Trajectory frames = {0};
    Run opening = {*setup, 1, trajectory_sink(&frames), NULL};
    opening.setup.steps = 2;
    Status status = fast->run(fast, &opening, error);
    for (size_t k = 1; k < frames.count && status == STATUS_OK; k++)
        status = hold_to_reference(witness, &opening.setup, &frames.frames[k - 1], &frames.frames[k], error);
    trajectory_free(&frames);
    return status;
}

// The run goes on for one more step, which has all its history behind it, such as kept lists. A two-step
// scheme would need three frames in a row, and only the opening of a run has those.
static Status run_witnessed(Solver *self, const Run *given, Error *error)
{
    Witness *witness = (Witness *)self;
    Solver *fast = witness->wrapper.inner;
    const bool is_tested = witness->runs == 0 || given->setup.step <= witness->longest_tested_step;
    Run longer = *given;
    longer.every = given->every > 0 ? given->every : given->setup.steps;
    const bool goes_on = is_tested && !given->setup.model->traits(&given->setup).two_step &&
                         longer.every > 0 && given->setup.steps % longer.every == 0;
    longer.setup.steps += goes_on;
    WitnessedRun run = {witness, given, .longer = &longer.setup};
    longer.sink = (FrameSink){receive, &run};
    Status status = fast->run(fast, &longer, error);
    frame_free(&run.last);
    if (status == STATUS_OK && is_tested && !goes_on)
        status = hold_opening_to_reference(witness, &given->setup, error);
    witness->runs += status == STATUS_OK;
    witness->tested_runs += status == STATUS_OK && is_tested;
    // Only the reference may say that a set-up blows up.
    const bool is_callers = run.ended_by_sink && status != STATUS_BLEW_UP;
    return status == STATUS_OK || is_callers ? status : refuse(witness, error);
}

Witness witness_for(Solver *fast, Solver *reference)
{
    Witness witness = {solver_wrap(fast), .reference = reference, .longest_tested_step = (double)INFINITY};
    Solver *solver = &witness.wrapper.solver;
    solver->run = run_witnessed;
    solver->run_together = NULL;
    solver->run_with_rounding = NULL;
    solver->can = CAN_STEP | DEFINES_THE_STEP;
    return witness;
}

bool witness_is_trusted(Witness *witness)
{
    if (!witness->is_refused && witness->runs > 0 && !witness->is_shown) {
        witness->is_refused = true;
        error_set(&witness->why_refused, "no step of theirs that the reference judged could show a fault");
    }
    return !witness->is_refused;
}

Solver *solver_behind_witness(Solver *solver)
{
    return solver->run == run_witnessed ? ((Witness *)solver)->reference : solver;
}
