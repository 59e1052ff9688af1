// One step from the same state, at every state of the solver's own run.
#include "checks/agreement/agreement.h"
#include "checks/agreement/bias.h"
#include "checks/error_map.h"
#include "checks/exact_ties.h"
#include "checks/laws/evidence.h"
#include "util/threads.h"

// The reference's own run is kept for this many particle states. In a longer one, steps share a row of the
// table.
#define STATES_KEPT 1e6

// In rounding bounds. If no step does more than this, a solver that does nothing can pass.
#define SMALLEST_CHANGE 2

// Enough for the map of errors, in steps and in particle states. Each wrong step costs all the probes.
enum { MOST_WRONG_STEPS = 12, MOST_WRONG_STATES = 1024 };

// In bounds. The first step that is this wrong makes a better replay than one that barely is.
#define CLEARLY_WRONG 16

// How much of the run is made again in the solver's other ways, and in how many particle states at most.
enum { STEPS_RUN_AGAIN = 64, STATES_RUN_AGAIN = 1 << 16 };

typedef struct {
    CommonOptions common;
    bool bias;
} Options;

typedef struct {
    const Trial *trial;
    Result *result;
    StepStandard standard;
    long stride;
    LimitTest test;
    Evidence evidence;
    double row[2]; // the worst ratios since the table's last row
    const char *what;
    Bias bias; // all zero unless it is asked for
    double position_ratio, velocity_ratio, judged, undecided, wrong_steps, drift, change;
    bool in_second_run;
    bool has_lost_past;  // the frames no longer tell how many periods a particle went
    Frame last;          // of a large case
    Trajectory free_run; // the reference's own run, at the steps of the table
} AgreementRun;

static double largest_distance(const Case *setup, const Frame *a, const Frame *b)
{
    const Box box = box_at(&setup->box, case_time(setup, a->step));
    double largest = 0;
    FOLD_PARTICLES(double, largest, worst_of, i, a->count, box_distance(&box, a->x[i], b->x[i]));
    return largest;
}

static Reading start_error(const AgreementRun *agreement, const Frame *frame, size_t i)
{
    const Trial *trial = agreement->trial;
    const Box *box = &trial->setup->box;
    const Particles *given = &trial->setup->particles;
    const double rounding = 4 * agreement->standard.unit; // reading, moving the origin, wrapping, writing
    const Reading x = {box_distance(box, frame->x[i], given->x[i]),
                       rounding * length_scale(box, &trial->traits, given->x[i]), 0, i};
    const Vec jump = box_image_velocity(box, frame->x[i], given->x[i]);
    const Reading v = {vec_norm(vec_sub(frame->v[i], vec_add(given->v[i], jump))),
                       rounding * (vec_norm(given->v[i]) + vec_norm(jump)), 0, i};
    return trial->traits.first_order ? x : worse_reading(x, v);
}

// Without this, a solver that misreads its input would agree perfectly from there on.
static void judge_start(AgreementRun *agreement, const Frame *frame)
{
    size_t first;
    FIND_PARTICLE(first, i, frame->count, reading_is_over(start_error(agreement, frame, i)));
    for (size_t i = first; i < frame->count; i++) {
        const Reading reading = start_error(agreement, frame, i);
        if (reading_is_over(reading) && limit_observe(&agreement->test, reading))
            agreement->what = "its distance from the initial state";
    }
}

static void add_to_table(AgreementRun *agreement, const Frame *frame, const Frame *expected, double position,
                         double velocity)
{
    double *row = agreement->row;
    row[0] = worst_of(row[0], position);
    row[1] = worst_of(row[1], velocity);
    const bool due = frame->step % agreement->stride == 0 || frame->step == agreement->trial->setup->steps;
    if (!due && row[0] <= 1 && row[1] <= 1)
        return;
    const size_t index = (size_t)((frame->step + agreement->stride - 1) / agreement->stride);
    // A run of one step is not made twice.
    const Frame *own = frame->step == 1                    ? expected
                       : index < agreement->free_run.count ? &agreement->free_run.frames[index]
                                                           : NULL;
    const double drift = due && own ? largest_distance(agreement->trial->setup, frame, own) : (double)NAN;
    agreement->drift = fmax(agreement->drift, drift);
    table_add_row(&agreement->result->series, (double[]){frame->time, row[0], row[1], drift});
    row[0] = row[1] = 0;
}

static Status note_finding(AgreementRun *agreement, const Frame *before, const Frame *frame,
                           const StepFinding *finding, Error *error)
{
    const Reading worst = step_finding_worst(finding);
    const double position = reading_ratio(finding->position), velocity = reading_ratio(finding->velocity);
    agreement->position_ratio = worst_of(agreement->position_ratio, position);
    agreement->velocity_ratio = worst_of(agreement->velocity_ratio, velocity);
    agreement->change = fmax(agreement->change, finding->change);
    agreement->judged += (double)frame->count;
    agreement->undecided += (double)finding->undecided;
    if (!agreement->in_second_run)
        add_to_table(agreement, frame, &finding->expected, position, velocity);
    if (agreement->bias.particles && !agreement->in_second_run)
        bias_add_step(&agreement->bias, before, frame, &finding->expected);
    const bool was_clear = !(reading_ratio(agreement->test.worst) < CLEARLY_WRONG);
    if (limit_observe(&agreement->test, position <= 1 ? worst : finding->position))
        agreement->what = position <= 1 ? "the one-step velocity error" : "the one-step position error";
    limit_observe(&agreement->test, worst);
    if (!reading_is_over(worst))
        return STATUS_OK;
    const Trial *trial = agreement->trial;
    error_map_add(trial, frame, finding->ratios, agreement->result);
    if (agreement->wrong_steps++ > 0 && (was_clear || reading_ratio(worst) < CLEARLY_WRONG))
        return STATUS_OK;
    frame_free(&trial->counterexample->state);
    trial->counterexample->symptom = symptom_of_step(trial, before, frame, finding);
    // No solver can be handed a past, so it has to take the step before again.
    Frame start = *before;
    if (trial->traits.two_step && before->past.x)
        start = (Frame){before->step - 1, case_time(trial->setup, before->step - 1), before->count,
                        .x = (Vec *)before->past.x, .v = (Vec *)before->past.v};
    return trial_keep_counterexample(trial, &start, 0, error);
}

static Status visit(void *context, const Frame *before, const Frame *frame, Error *error)
{
    AgreementRun *agreement = context;
    if (!before) {
        judge_start(agreement, frame);
        agreement->has_lost_past = false;
        return STATUS_OK;
    }
    evidence_add_step(&agreement->evidence, before, frame);
    if (agreement->trial->is_large && frame->step == agreement->trial->setup->steps && !agreement->last.x)
        TRY(frame_copy(&agreement->last, frame, error));
    if (agreement->wrong_steps >= fmin(MOST_WRONG_STEPS, MOST_WRONG_STATES / (double)frame->count))
        return STATUS_OK;
    const Trial *trial = agreement->trial;
    agreement->has_lost_past = agreement->has_lost_past || frame_hides_periods(trial, before);
    if (agreement->has_lost_past) {
        agreement->judged += (double)frame->count;
        agreement->undecided += (double)frame->count;
        return STATUS_OK;
    }
    // Only a model that finds its neighbors in the state itself meets its ties before any rounding.
    agreement->standard.keeps_distances =
        !trial->traits.velocity_from_positions &&
        distances_are_exact(trial, &trial->setup->box, before->x, before->count, trial->traits.range);
    agreement->standard.is_exact = flight_is_exact(trial, before);
    StepFinding finding;
    Status status = judge_step(&agreement->standard, before, frame, &finding, error);
    if (status == STATUS_OK)
        status = note_finding(agreement, before, frame, &finding, error);
    step_finding_free(&finding);
    return status;
}

// A run that was too long to keep has its opening made again.
static Status compare_with_fewer_frames(AgreementRun *agreement, const Case *opening, Error *error)
{
    Trial trial = *agreement->trial;
    Recording again = {0};
    Status status = STATUS_OK;
    if (!trial.recording->made) {
        status = trial_run(&trial, opening, 1, trajectory_sink(&again.trajectory), error);
        trial.recording = &again;
    }
    if (status == STATUS_OK)
        status = judge_rerun(&trial, opening->steps, &agreement->test, &agreement->what, error);
    trajectory_free(&again.trajectory);
    return status;
}

// A solver that runs ladders side by side does so with other code, which must take the right steps too.
static Status judge_other_ways(AgreementRun *agreement, Error *error)
{
    const Trial *trial = agreement->trial;
    Trajectory frames = {0};
    FiniteGuard guard = {trial->setup, trajectory_sink(&frames)};
    Run run = {*trial->setup, 1, finite_guard(&guard), NULL};
    run.setup.steps = (long)fmin(fmin((double)run.setup.steps, STEPS_RUN_AGAIN),
                                 STATES_RUN_AGAIN / (double)run.setup.particles.count);
    if (agreement->test.failed || run.setup.steps == 0)
        return STATUS_OK;
    if (solver_can(trial->solver, CAN_REPEAT_BITWISE))
        TRY(compare_with_fewer_frames(agreement, &run.setup, error));
    if (!solver_can(trial->solver, CAN_RUN_TOGETHER))
        return STATUS_OK;
    Status status = trial->solver->run_together(trial->solver, &run, 1, error);
    agreement->in_second_run = !agreement->test.failed;
    for (size_t k = 0; k < frames.count && status == STATUS_OK && agreement->in_second_run; k++)
        status = visit(agreement, k > 0 ? &frames.frames[k - 1] : NULL, &frames.frames[k], error);
    trajectory_free(&frames);
    return status;
}

static void judge_bias(AgreementRun *agreement)
{
    const char *what = NULL;
    const Reading worst = bias_worst(&agreement->bias, &what);
    result_set_metric(agreement->result, "bias_ratio", reading_ratio(worst));
    if (worst.value > worst.limit && limit_observe(&agreement->test, worst))
        agreement->what = what;
}

// It is only for the drift, which is not judged, and it would double the time of the check.
static bool makes_free_run(const Trial *trial)
{
    return trial->setup->steps > 1 && !trial->is_large;
}

static void report(const AgreementRun *agreement, Result *result)
{
    limit_report(&agreement->test, agreement->trial, agreement->what, result);
    result_set_metric(result, "position_ratio", agreement->position_ratio);
    result_set_metric(result, "velocity_ratio", agreement->velocity_ratio);
    result_set_metric(result, "particle_steps", agreement->judged);
    result_set_metric(result, "undecided", agreement->undecided);
    const bool has_drift = makes_free_run(agreement->trial) || agreement->trial->setup->steps <= 1;
    if (has_drift)
        result_set_metric(result, "drift", agreement->drift);
    FORMAT(result->measured, "%.2g of bound", reading_ratio(agreement->test.worst));
    FORMAT(result->limit, "1");
    if (agreement->test.failed && agreement->in_second_run)
        result_add_reason(result, ", but only in the code that runs ladders");
    if (!agreement->test.failed)
        result_add_reason(result, "; %.0f of %.0f particle steps were undecided", agreement->undecided,
                          agreement->judged);
    if (!agreement->test.failed && has_drift)
        result_add_reason(result, "; whole runs drift %.2g apart", agreement->drift);
    else if (!agreement->test.failed)
        result_add_reason(result, "; every particle was judged at every step");
    trial_conclude(agreement->trial, result, !agreement->test.failed);
    if (!agreement->test.failed && agreement->undecided > agreement->judged / 2)
        result_conclude(
            result, VERDICT_SKIP,
            agreement->has_lost_past
                ? "one step changes a velocity by over a period per step, so the frames do not tell how far "
                  "a particle went; take a shorter step"
                : "rounding decides a branch for most particles, as on a lattice at the cutoff, in a "
                  "crowd, or far from the origin");
    else if (!agreement->test.failed && agreement->change <= SMALLEST_CHANGE)
        trial_withhold(agreement->trial, result,
                       "no step changes a particle by more than its rounding; take a longer step, or start "
                       "nearer to the origin");
}

static Status judge(const Trial *trial, Result *result, Error *error)
{
    static const char *const COLUMNS[] = {"time", "position", "velocity", "drift", NULL};
    const Case *setup = trial->setup;
    const Frame first = case_first_frame(setup);
    const double unit = rounding_unit(trial->solver);
    if (own_length(setup, &trial->traits) > 0 &&
        1000 * unit * clock_extent(setup, trial->solver) > own_length(setup, &trial->traits))
        return FAIL(error, STATUS_UNSUPPORTED,
                    "the strain is so large that even in double the rounding of the offset nears the "
                    "particles' own size; start earlier");
    if (setup->box.bounded && own_length(setup, &trial->traits) > 0 &&
        1000 * unit * frame_length_scale(&setup->box, &trial->traits, &first) >
            own_length(setup, &trial->traits))
        return FAIL(error, STATUS_UNSUPPORTED,
                    "the box is so large that the rounding bound nears the particles' own size; "
                    "use a smaller one, near the origin");
    const double states = fmin(4096, fmax(4, STATES_KEPT / (double)setup->particles.count));
    AgreementRun agreement = {trial,
                              result,
                              {setup, &trial->traits, trial->reference, unit, .is_rerun = trial->is_rerun},
                              (long)ceil((double)setup->steps / states),
                              .evidence = evidence_start(trial, EVENT_MOTION | EVENT_ACTION),
                              .what = "the one-step error"};
    Pool pool = {0};
    if (((const Options *)trial->options)->bias && !bias_start(&agreement.bias, trial, &pool))
        return OUT_OF_MEMORY(error);
    table_start(&result->series, "agreement", COLUMNS);
    const Run free_run = {*setup, agreement.stride, trajectory_sink(&agreement.free_run), NULL};
    Status status =
        makes_free_run(trial) ? trial->reference->run(trial->reference, &free_run, error) : STATUS_OK;
    if (status == STATUS_OK || status == STATUS_BLEW_UP)
        status = limit_failure_outranks(&agreement.test, trial,
                                        trial_visit_steps(trial, visit, &agreement, error));
    if (status == STATUS_OK && agreement.bias.particles && !agreement.test.failed)
        judge_bias(&agreement);
    if (status == STATUS_OK)
        status = judge_other_ways(&agreement, error);
    if (status == STATUS_OK && agreement.last.x && !agreement.test.failed &&
        solver_can(trial->solver, CAN_REPEAT_BITWISE))
        status = judge_last_frame(trial, &agreement.last, &agreement.test, &agreement.what, error);
    frame_free(&agreement.last);
    pool_free(&pool);
    trajectory_free(&agreement.free_run);
    TRY(status);
    report(&agreement, result);
    agreement.evidence.steps_agree = true;
    return evidence_require(&agreement.evidence, result, error);
}

static const Parameter OPTIONS[] = {
    EXPECT_OPTION,
    {PARAMETER(Options, bias, FLAG), "false",
     "also judge the mean error over all particles, which must be placed at random"},
    {0},
};

const Check agreement_check = {
    .name = "agreement",
    .summary = "each step matches the reference's from the same state, to rounding",
    .options = OPTIONS,
    .options_size = sizeof(Options),
    .metrics = METRICS(LIMIT_METRICS, "position_ratio", "velocity_ratio", "particle_steps", "undecided",
                       "drift", "bias_ratio"),
    .judge = judge,
    .needs = CAN_STEP,
    .needs_of_reference = CAN_STEP | CAN_INJECT_ROUNDING,
    .compares_with_reference = true,
};
