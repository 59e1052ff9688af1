// The error over a ladder of steps, against an oracle or, as the weaker claim, against the next finer run.
#include "checks/order/impact_phase.h"
#include "checks/order/ladder_search.h"
#include "checks/order/measured_ladder.h"
#include "checks/order/model_limit.h"
#include "checks/order/noise_order.h"
#include "checks/order/oracle_answer.h"
#include "checks/order/pointwise_limit.h"
#include "checks/order/richardson.h"
#include "checks/order/violations.h"
#include "models/boundaries.h"
#include "util/threads.h"

#include <string.h>

typedef struct {
    MeasuredOptions measured;
    double order, tolerance, error;
    bool velocity;
} Options;

#define ROW(member, kind) PARAMETER(Options, member, kind)
static const Parameter OPTIONS[] = {
    LADDER_OPTIONS,
    ORACLE_OPTIONS("'ode' where it fits, else the next finer run"),
    {ROW(order, NUMBER), NULL, "the expected order (at least the promised one if unset)", POSITIVE},
    {ROW(tolerance, NUMBER), NULL, "on the order (0.05 with a named oracle, else 0.2)", POSITIVE},
    {ROW(error, NUMBER), NULL, "the error must stay under this times h^order", POSITIVE},
    NORM_OPTION,
    {ROW(velocity, FLAG), "false", "judge the order of the velocities too"},
    {0},
};

// With inertia, a velocity's rounding is carried along the whole run.
static void remember_lengths(const Trial *trial, const Trajectory *run)
{
    const bool first_order = trial->traits.first_order;
    double length = 0, speed = 0;
    for (size_t k = 0; k < run->count; k++) {
        length = fmax(length, frame_length_scale(&trial->setup->box, &trial->traits, &run->frames[k]));
        FOLD_PARTICLES(double, speed, fmax, i, k > 0 || !first_order ? run->frames[k].count : 0,
                       vec_norm(run->frames[k].v[i]));
    }
    trial->memo->travel = speed * case_duration(trial->setup);
    trial->memo->length = length + (first_order ? 0 : trial->memo->travel);
}

// Without a reference, the lengths come from the case alone: a run that flies off must not widen its own
// bound.
static void estimate_lengths(const Trial *trial)
{
    const Case *setup = trial->setup;
    const Frame first = case_first_frame(setup);
    const double duration = case_duration(setup);
    double speed = 0;
    for (size_t i = 0; i < first.count; i++) {
        const double force = vec_norm(setup->model->outer_force(setup, i, first.x[i]));
        speed = fmax(speed, trial->traits.first_order ? force : vec_norm(first.v[i]) + duration * force);
    }
    trial->memo->travel = speed * duration;
    trial->memo->length = frame_length_scale(&setup->box, &trial->traits, &first) + trial->memo->travel;
}

static double scale_of_motion(const Trial *trial)
{
    const double motion = fmax(trial->memo->travel, own_length(trial->setup, &trial->traits));
    return motion > 0 ? fmin(motion, trial->memo->length) : trial->memo->length;
}

// What else is read from the runs of the ladder that was asked for.
typedef struct {
    PointwiseLimit miss; // of the user's formulas, in the standard solver's runs
    ModelLimit limit;
} Comparisons;

static bool is_held_to_the_limit(const Trial *trial)
{
    return trial->reference_of_limit && !chosen_oracle(trial->options);
}

// Every solver's distances get the factors of the standard one, so that they can still be compared.
static void even_out(const Trial *trial, LadderErrors measured[2])
{
    for (int which = 0; which < 2 && !chosen_oracle(trial->options); which++) {
        LadderErrors *d = &measured[which];
        even_out_differences(d->h, trial->memo->difference_order[which], d->error, d->count);
    }
}

static void keep_as_standard(const Trial *trial, const Ladder *ladder, LadderErrors measured[2])
{
    for (int which = 0; which < 2 && !chosen_oracle(trial->options); which++)
        trial->memo->difference_order[which] =
            order_of_differences(ladder->h, measured[which].error, measured[which].count);
    even_out(trial, measured);
    for (int which = 0; which < 2; which++)
        memcpy(trial->memo->reference_errors[which], measured[which].error, sizeof measured[which].error);
}

// Leaves all runs in the ladder.
static Status measure_together(const Trial *trial, Solver *solver, Ladder *ladder, Reading *const errors[2],
                               Error *error)
{
    TRY(ladder_run(ladder, solver, trial->setup, trial->options, error));
    for (int which = 0; which < 2; which++)
        TRY(measure_rungs(trial, ladder, ladder, which == 1, errors[which], error));
    for (size_t k = 0; k < ladder->count && !trial->reference; k++)
        ladder->travel[k] = farthest_move(trial->setup, &ladder->runs[k]);
    return STATUS_OK;
}

// Gives the errors of the positions in measured[0], and those of the velocities in measured[1]. Unless the
// solver is the standard one, the caller evens them out.
static Status measure(const Trial *trial, Solver *solver, Ladder *ladder, LadderErrors measured[2],
                      Comparisons *more, Error *error)
{
    const MeasuredOptions *o = trial->options;
    const bool compares_runs = more && (has_formulas(o) || is_held_to_the_limit(trial));
    for (int which = 0; which < 2; which++)
        measured[which] = (LadderErrors){.in_double = trial->memo->reference_errors[which]};
    Reading *const worst[] = {measured[0].worst, measured[1].worst};
    Reading *const judged[] = {worst[0], ((const Options *)o)->velocity ? worst[1] : NULL};
    Status status = trial->is_large && !compares_runs
                        ? measure_rungs_in_turn(trial, solver, ladder, judged, error)
                        : measure_together(trial, solver, ladder, worst, error);
    for (LadderErrors *d = measured; d < measured + 2 && status == STATUS_OK; d++) {
        d->count = measured_rungs(o, ladder);
        memcpy(d->h, ladder->h, sizeof d->h);
        for (size_t k = 0; k < d->count; k++)
            d->error[k] = d->worst[k].value;
    }
    if (status == STATUS_OK && is_standard(trial, solver))
        keep_as_standard(trial, ladder, measured);
    if (status == STATUS_OK && trial->reference && is_standard(trial, solver)) {
        remember_lengths(trial, &ladder->runs[ladder->count - 1]); // a coarse rung may be unstable
        trial->memo->has_reference_errors = true;
    }
    if (status == STATUS_OK && more && is_standard(trial, solver) && has_formulas(o)) {
        status = pointwise_limit(trial, solver, ladder, &more->miss, error);
        // The memo does not keep a miss, so each solver's trial must find it anew.
        trial->memo->has_reference_errors &= status == STATUS_OK && more->miss.distance == 0;
    }
    if (status == STATUS_OK && more && is_held_to_the_limit(trial)) {
        measured[0].scale = scale_of_motion(trial);
        status = model_limit_measure(trial, ladder, &measured[0], &more->limit, error);
    }
    ladder_free(ladder);
    return status;
}

static Status measure_positions(const Trial *trial, LadderErrors *errors, Error *error)
{
    Ladder ladder;
    LadderErrors measured[2];
    TRY(measure(trial, trial->solver, &ladder, measured, NULL, error));
    if (!is_standard(trial, trial->solver))
        even_out(trial, measured);
    *errors = measured[0];
    return STATUS_OK;
}

// A fit with a wider 95% interval than this is worth more ladders, within this many particle steps.
#define SURE_INTERVAL 0.4
#define MOST_AVERAGED_WORK 0x1p22
enum { MOST_LADDERS = 8 };

static bool is_unsure(const Trial *trial, const OrderVerdict *finding, const Demand *demand)
{
    // In another scheme, a jump of the force can fall on the same part of a step on several rungs in a row.
    if (trial->reference_of_limit && finding->verdict == VERDICT_FAIL)
        return true;
    const OrderFit *fit = &finding->asymptote.fit;
    const bool is_sure = fit->high - fit->low <= SURE_INTERVAL || fit->high < 0 ||
                         (finding->verdict == VERDICT_PASS && !(fit->low < demand->lowest));
    return finding->fitted > 0 && (!is_sure || finding->undecided);
}

// A numerical oracle has steps of its own, so the frames must stay where they are. Otherwise NaN.
static double fixed_frames(const MeasuredOptions *o)
{
    const Oracle *oracle = chosen_oracle(o);
    return oracle && oracle->numerical ? o->ladder.every : (double)NAN;
}

// The time that every ladder divides into whole steps.
static double shared_span(const Trial *trial)
{
    return fmin(fixed_frames(trial->options), case_duration(trial->setup));
}

static long ladders_to_average(const Trial *trial)
{
    const Options *o = trial->options;
    if (trial->reference || !isnan(o->error))
        return 1;
    const double affordable = MOST_AVERAGED_WORK / ladder_load(trial->setup, o).work;
    const double intervals = shared_span(trial) / ladder_common_interval(trial->setup, &o->measured.ladder);
    return lround(fmax(1, fmin(fmin(MOST_LADDERS, floor(affordable)), intervals)));
}

// An error that depends on where in a step a contact begins scatters about its order. Ladders with a few
// more steps have other phases, and other roundings.
static Status average_ladders(const Trial *trial, long count, LadderErrors measured[2], Error *error)
{
    const Options *given = trial->options;
    const LadderOptions *first = &given->measured.ladder;
    const double span = shared_span(trial), common = ladder_common_interval(trial->setup, first),
                 intervals = round(span / common);
    for (long more = 1; more < count; more++) {
        Options options = *given;
        LadderOptions *shorter = &options.measured.ladder;
        ladder_scale(shorter, span / ((intervals + (double)more) * round(common / first->from)));
        shorter->every = fixed_frames(&given->measured);
        Memo memo = {0};
        Trial other = *trial;
        other.options = &options;
        other.memo = &memo;
        Ladder ladder;
        LadderErrors errors[2];
        TRY(ladder_complete(trial->setup, shorter, FEWEST_FITTED, false, error));
        const Status status = measure(&other, trial->solver, &ladder, errors, NULL, error);
        trajectory_free(&memo.answer.trajectory);
        TRY(status);
        for (int which = 0; which < 2; which++)
            for (size_t k = 0; k < measured[which].count; k++)
                measured[which].error[k] +=
                    (errors[which].error[k] - measured[which].error[k]) / (double)(more + 1);
    }
    for (int which = 0; which < 2; which++)
        memcpy(trial->memo->reference_errors[which], measured[which].error, sizeof measured[which].error);
    return STATUS_OK;
}

// A solver that loses a share of the velocity in each step converges too: to particles that never move.
static void refuse_vanishing_motion(const Trial *trial, const Ladder *ladder, OrderVerdict *finding)
{
    const Frame first = case_first_frame(trial->setup);
    const size_t last = finding->fitted;
    bool all_move = !trial->traits.first_order && first.count > 1;
    for (size_t i = 0; i < first.count; i++)
        all_move &= !vec_is_zero(first.v[i]) || trial->setup->particles.fixed[i];
    const double *h = ladder->h;
    if (!all_move ||
        ladder->travel[last] > pow(0.7, log2(h[last - 1] / h[last])) * ladder->travel[last - 1] ||
        ladder->travel[last] > ladder->travel[0] * fmax(1.0 / 8, h[last] / h[0]))
        return;
    finding->verdict = VERDICT_FAIL;
    finding->shared = finding->undecided = false;
    finding->outcome = finding->asymptote.fit.outcome = OUTCOME_STALLED;
    FORMAT(finding->text,
           "the motion itself vanishes with h: particles move by up to %.3g at h = %s, and by %.3g at h = "
           "%s. Is "
           "a damping applied per step, and not per unit of time?",
           ladder->travel[0], number_step(ladder->h[0]).text, ladder->travel[last],
           number_step(ladder->h[last]).text);
}

static bool halves(const Ladder *ladder)
{
    bool all = true;
    for (size_t k = 1; k < ladder->count; k++)
        all &= whole_ratio(ladder->h[k - 1], ladder->h[k]) == 2;
    return all;
}

// Compensated sums leave only roundings that do not pile up: of the parameters, of each separation, and of
// each seam crossing. This many allows the motion to magnify a handful of them some tens of times.
#define CARRIED_ROUNDINGS 256

static void bound_rounding(const Trial *trial, const Ladder *ladder, bool of_velocity, bool differenced,
                           LadderErrors *d)
{
    const Memo *memo = trial->memo;
    const bool has_oracle = chosen_oracle(trial->options) != NULL;
    // A position error changes a velocity by at most the fastest rate that the coarsest step can follow.
    const double rate = of_velocity ? 1 / ladder->h[0] : 1;
    // Distances between runs have no constant part to look for: a fault in each step makes them grow.
    d->uncertainty = has_oracle || trial->reference ? memo->answer.uncertainty : (double)INFINITY;
    d->slide_rounding = rate * ladder_slide_rounding(trial);
    d->scale = rate * scale_of_motion(trial);
    // A tilted or curved boundary sets positions anew, which drops their remainders.
    const Obstacles *obstacles = trial->traits.obstacles;
    const bool carried = trial->solver->compensated && !trial->traits.follows_impacts &&
                         (!obstacles || obstacles->plane_count + obstacles->sphere_count == 0);
    if (!trial->reference)
        d->least_rounding = 2 * rounding_unit(trial->solver) * memo->length * rate + d->slide_rounding;
    // Each step can round a position twice the same way. Self-convergence also has the finer run's steps.
    for (size_t k = 0; k < d->count; k++) {
        const double steps = (double)ladder->steps[k];
        // A velocity that is taken from two positions keeps their rounding for the rest of the run.
        const double kept =
            differenced ? steps * steps / 2 * trial->solver->roundoff / rounding_unit(trial->solver) : 0;
        const double finer = has_oracle ? 0 : ladder->h[k] / ladder->h[k + 1];
        const double roundings = 2 * steps * (1 + finer) + kept * (1 + finer * finer) + 8;
        d->rounding[k] = (carried ? fmin(roundings, CARRIED_ROUNDINGS) : roundings) *
                             rounding_unit(trial->solver) * memo->length * rate +
                         d->slide_rounding;
    }
    if (has_oracle || halves(ladder))
        return;
    even_out_differences(ladder->h, memo->difference_order[of_velocity], d->rounding, d->count);
    // Evening out by one order leaves a ripple of the higher ones, which extrapolation magnifies.
    d->uncertainty = fmax(d->uncertainty, d->error[d->count - 1] / 8);
}

// A solver that departs from the reference by more than rounding may well have another order.
static void even_out_at_own_order(double of_reference, LadderErrors *d)
{
    double measured[MAX_RUNGS];
    bool departs = false;
    for (size_t k = 0; k < d->count; k++) {
        departs |= fabs(d->error[k] - d->in_double[k]) > d->rounding[k];
        measured[k] = d->error[k] / halving_factor(d->h[k], d->h[k + 1], of_reference);
    }
    if (!departs)
        return;
    even_out_differences(d->h, order_of_differences(d->h, measured, d->count), measured, d->count);
    memcpy(d->error, measured, d->count * sizeof *measured);
}

static Status require_sure_oracle(const Trial *trial, const LadderErrors *d, size_t fitted, Result *result,
                                  Error *error)
{
    const double uncertainty = trial->memo->answer.uncertainty;
    result_set_metric(result, "oracle_uncertainty", uncertainty);
    for (size_t k = 0; k < d->count; k++)
        if (!(uncertainty <= (k < fitted ? ORACLE_SHARE * d->error[k] : d->rounding[k])))
            return answer_too_unsure(uncertainty, d->error[k], result, error);
    return STATUS_OK;
}

// Such a velocity is off by uL/h after each step, so a run of N steps strays as N^1.5 uL: more on finer
// rungs.
static bool suggests_differenced_velocity(const Trial *trial, const Ladder *ladder, const LadderErrors *d)
{
    const Traits *traits = &trial->traits;
    if (trial->solver->roundoff < ROUNDOFF_SINGLE || traits->first_order || !traits->velocity_from_positions)
        return false;
    for (size_t k = 0; k < d->count; k++)
        if (fabs(d->error[k] - d->in_double[k]) > sqrt((double)ladder->steps[k]) * d->rounding[k])
            return false;
    const size_t last = d->count - 1;
    return d->error[last] - d->in_double[last] >
           fmax(d->rounding[last], 2 * fabs(d->error[0] - d->in_double[0]));
}

// Runs that all agree are exact only if the scheme is. Those of a solver that never moves agree too.
static void refuse_runs_that_ignore_h(const Trial *trial, LadderVerdict *verdict, Result *result)
{
    if (!trial->reference) {
        trial_withhold(
            trial, result,
            "without a reference or an oracle, an exact solver cannot be told from one that ignores h");
        verdict->finding.verdict = VERDICT_SKIP;
        return;
    }
    const LadderErrors *d = &verdict->errors;
    for (size_t k = 0; k < d->count; k++) {
        // One bound is the solver's, and one more is ample for the reference.
        if (d->error[k] <= d->rounding[k] && d->in_double[k] > 3 * d->rounding[k]) {
            FORMAT(result->outcome, "%s", OUTCOME_NAMES[OUTCOME_STALLED]);
            FORMAT(result->measured, "no change with h");
            FORMAT(result->limit, "as the reference");
            result_conclude(result, VERDICT_FAIL,
                            "refining h = %s changes nothing, but changes the reference's run by %.3g",
                            number_step(d->h[k]).text, d->in_double[k]);
            verdict->finding.verdict = VERDICT_FAIL;
            verdict->finding.shared = false;
            return;
        }
    }
}

// The largest errors show nothing wrong, but one particle's do not vanish.
static void refuse_formulas(const Trial *trial, PointwiseLimit miss, OrderVerdict *finding)
{
    finding->verdict = VERDICT_FAIL;
    finding->outcome = finding->asymptote.fit.outcome = OUTCOME_STALLED;
    finding->asymptote.limit = miss.distance;
    finding->shared = true;
    finding->undecided = false;
    FORMAT(finding->text,
           "the error of particle %" PRId64 " does not vanish, but at t = %g tends to %.2g, under a larger "
           "error that falls with h; check the formulas of 'exact'",
           trial_id(trial, miss.particle), miss.time, miss.distance);
}

static void judge_velocity(const Trial *trial, const LadderErrors *d, Demand demand, LadderVerdict *verdict,
                           Result *result)
{
    demand.constant = (double)NAN;
    *verdict = (LadderVerdict){*d, order_judge(d, &demand, trial), .unresolved = 0};
    result_set_metric(result, "velocity_order", verdict->finding.asymptote.fit.order);
    result_add_reason(result, ". The velocity: %s", verdict->finding.text);
    result->verdict = order_final_verdict(&verdict->finding);
}

enum { FEW_COMMON_TIMES = 8 };

static void describe_uneven_steps(const Trial *trial, const Ladder *ladder, Result *result)
{
    const MeasuredOptions *o = trial->options;
    if (!halves(ladder) && !chosen_oracle(o))
        result_add_reason(result,
                          ". The steps do not halve, so each distance is scaled to that from a run at h/2");
    const double common = ladder_common_interval(trial->setup, &o->ladder);
    const long times = lround(case_duration(trial->setup) / common);
    if (common > o->ladder.from && times < FEW_COMMON_TIMES)
        result_add_reason(result, ". The rungs are compared only at the %ld time%s when all end a step",
                          times, times == 1 ? "" : "s");
}

// If so, the memo has the solver's own errors in place of the reference's. Formulas are tested on runs in
// double.
static bool needs_no_reference(const Trial *trial, const Ladder *ladder, const LadderErrors measured[2],
                               Demand demand)
{
    const Options *o = trial->options;
    const Oracle *oracle = chosen_oracle(&o->measured);
    if (!trial->is_large || has_formulas(&o->measured))
        return false;
    LadderErrors own[] = {measured[0], measured[1]};
    estimate_lengths(trial);
    keep_as_standard(trial, ladder, own);
    bound_rounding(trial, ladder, oracle && oracle->observable, false, &own[0]);
    bound_rounding(trial, ladder, true, false, &own[1]);
    const bool passes = passes_unaided(&own[0], &demand, trial);
    demand.constant = (double)NAN;
    return passes && (!o->velocity || passes_unaided(&own[1], &demand, trial));
}

static Status judge_ladder(const Trial *trial, LadderVerdict *verdict, Result *result, Error *error)
{
    static const char *const COLUMNS[] = {"h", "error", "order", "floor", NULL};
    const Options *o = trial->options;
    const Oracle *oracle = chosen_oracle(&o->measured);
    Ladder ladder, in_double;
    LadderErrors measured[2], of_reference[2];
    Comparisons more = {0};
    if (!trial->reference)
        estimate_lengths(trial);
    TRY(measure(trial, trial->solver, &ladder, measured, &more, error));
    double promised = 1;
    if (isnan(o->order))
        TRY(promised_order_with_noise(trial, &o->measured.ladder, &promised, error));
    const Demand demand = isnan(o->order) ? demand_of_promise(promised, o->error)
                                          : demand_of_order(o->order, o->tolerance, o->error);
    const bool is_unaided =
        lacks_reference_errors(trial) && needs_no_reference(trial, &ladder, measured, demand);
    if (lacks_reference_errors(trial) && !is_unaided)
        TRY(measure(trial, trial->reference, &in_double, of_reference, &more, error));
    if (!is_standard(trial, trial->solver))
        even_out(trial, measured);
    const bool differenced = trial_has_own_step(trial) && may_difference_velocities(trial);
    bound_rounding(trial, &ladder, oracle && oracle->observable, differenced, &measured[0]);
    bound_rounding(trial, &ladder, true, differenced, &measured[1]);
    for (int which = 0; which < 2 && !oracle; which++)
        even_out_at_own_order(trial->memo->difference_order[which], &measured[which]);
    *verdict = (LadderVerdict){measured[0], order_judge(&measured[0], &demand, trial), .unresolved = 0};
    OrderVerdict *finding = &verdict->finding;
    const long ladders = is_unsure(trial, finding, &demand) ? ladders_to_average(trial) : 1;
    if (ladders > 1) {
        TRY(average_ladders(trial, ladders, measured, error));
        *verdict = (LadderVerdict){measured[0], order_judge(&measured[0], &demand, trial),
                                   .more_ladders = ladders - 1};
    }
    if (!trial->reference && !oracle && finding->fitted >= FEWEST_FITTED)
        refuse_vanishing_motion(trial, &ladder, finding);
    if (more.miss.distance > 0 && (finding->verdict != VERDICT_FAIL || finding->undecided))
        refuse_formulas(trial, more.miss, finding);
    // Chaos makes an adaptive oracle unsure and fails the ladder alike. The search then shortens the run.
    if (oracle && oracle->numerical &&
        !(oracle->adaptive && finding->verdict == VERDICT_FAIL && finding->shared))
        TRY(require_sure_oracle(trial, &measured[0], finding->fitted, result, error));
    order_report(&measured[0], &demand, finding, trial, "convergence", COLUMNS, result);
    const bool has_answer =
        oracle || (is_held_to_the_limit(trial) && model_limit_judge(trial, &more.limit, verdict, result));
    if (!has_answer && isnan(finding->asymptote.fit.order) && result->verdict == VERDICT_PASS)
        refuse_runs_that_ignore_h(trial, verdict, result);
    if (result->verdict == VERDICT_FAIL && trial->reference &&
        suggests_differenced_velocity(trial, &ladder, &measured[0]) && may_difference_velocities(trial))
        result_add_reason(result, ". Likely cause: velocities taken from a difference of float positions");
    if (ladders > 1)
        result_add_reason(
            result, ". The errors scatter, so each is the mean of %ld ladders with slightly shorter steps",
            ladders);
    if (is_unaided)
        mark_unaided(result);
    describe_uneven_steps(trial, &ladder, result);
    result_set_metric(result, "self_convergence", !has_answer);
    if (!isnan(o->order) || demand.nominal != 1)
        result_set_metric(result, "expected_order", demand.nominal);
    if (o->velocity && result->verdict == VERDICT_PASS && !trial_expects_fault(trial))
        judge_velocity(trial, &measured[1], demand, verdict, result);
    if (oracle && !oracle->observable) {
        const double own = own_length(trial->setup, &trial->traits);
        verdict->unresolved = measured[0].error[measured[0].count - 1] / (own > 0 ? own : measured[0].scale);
    }
    if (oracle)
        result_add_reason(result, ". Measured against the oracle '%s'", ORACLE_NAMES[o->measured.oracle]);
    else if (!has_answer)
        mark_self_convergence(result);
    if (finding->verdict == VERDICT_FAIL && finding->shared && trial->reference &&
        trial->traits.why_another_limit)
        result_add_reason(result, ". %s", trial->traits.why_another_limit);
    return STATUS_OK;
}

static LadderCheck ladder_check(const Options *o)
{
    const Oracle *oracle = chosen_oracle(&o->measured);
    return (LadderCheck){sizeof *o,
                         measured_ladder_complete,
                         judge_ladder,
                         oracle && !oracle->adaptive ? NULL : measure_positions,
                         oracle && oracle->adaptive ? growth_in_the_answer : NULL,
                         NULL};
}

// The model's usual oracle is not written into the options, since a named one must fit.
static Options with_usual_oracle(const Options *given, const Traits *traits)
{
    Options o = *given;
    if (o.measured.oracle < 0 && traits->usual_oracle)
        o.measured.oracle = word_index(traits->usual_oracle, ORACLE_NAMES);
    return o;
}

static Status complete(const Case *setup, void *values, Error *error)
{
    Options *o = values;
    choose_own_oracle(setup, &o->measured);
    const Traits traits = setup->model->traits(setup);
    const Options first_choice = with_usual_oracle(o, &traits);
    const LadderCheck check = ladder_check(&first_choice);
    TRY(ladder_validate(&check, setup, &first_choice, error));
    const Oracle *oracle = chosen_oracle(&o->measured);
    if (o->velocity && (oracle ? !oracle->has_velocity : traits.first_order))
        return FAIL(error, STATUS_BAD_INPUT, "there are no velocities to converge to here");
    // Differences of runs carry the next term of the error twice.
    return demand_complete(o->order, &o->tolerance, oracle ? 0.05 : 0.2, error);
}

static Status search_with(const Trial *trial, const Options *options, const char *why_sensitive,
                          Result *result, Error *error)
{
    Trial chosen = *trial;
    chosen.options = options;
    LadderCheck check = ladder_check(options);
    check.why_sensitive = why_sensitive;
    return ladder_search(&check, &chosen, result, error);
}

// Asks for the answer that the search's first ladder will need.
static Status try_oracle(const Trial *trial, Options options, Error *error)
{
    Trial first = *trial;
    first.options = &options;
    TRY(measured_ladder_complete(trial->setup, &options, error));
    return consult_chosen_oracle(&first, error);
}

// As a share of the particles' own length. The speed that a smaller violation gives is lost in the errors.
#define HARMFUL_VIOLATION 1e-4

#define STARTS_VIOLATED                                                                                   \
    "the start has an overlap or misses a rigid constraint. The first step turns that into a speed that " \
    "grows as 1/h, so the runs have no limit; mend the start"
#define IS_SINGULAR                                                                                     \
    "the rigid constraints become singular, as in a taut rope, so their forces have no bound and even " \
    "correct runs disagree; give them some slack or a compliance"

// The usual oracle has declined the case, maybe for a defect that also spoils self-convergence.
static Status search_without_oracle(const Trial *trial, Result *result, Error *error)
{
    const Frame first = case_first_frame(trial->setup);
    const double own = own_length(trial->setup, &trial->traits),
                 length = own > 0 ? own : frame_length_scale(&trial->setup->box, &trial->traits, &first);
    bool violated = false;
    if (!trial->traits.first_order)
        TRY(starts_violated(trial, HARMFUL_VIOLATION * length, &violated, error));
    const char *defect = violated ? STARTS_VIOLATED : trial->memo->answer.is_singular ? IS_SINGULAR : NULL;
    TRY(search_with(trial, trial->options, defect, result, error));
    // Runs can agree by a tie, as when that speed throws a particle exactly onto another.
    if (violated && result->verdict == VERDICT_PASS && !trial_expects_fault(trial) &&
        isnan(result_metric(result, "order")))
        trial_withhold(trial, result, STARTS_VIOLATED);
    else if (defect && result->verdict == VERDICT_FAIL)
        result_add_reason(result, ". Note that %s", defect);
    return defect ? STATUS_OK : name_impact_phase(trial, result, error);
}

static Status judge(const Trial *trial, Result *result, Error *error)
{
    const Options *given = trial->options, usual = with_usual_oracle(given, &trial->traits);
    const bool is_named = usual.measured.oracle == given->measured.oracle;
    Status fit = is_named ? STATUS_OK : try_oracle(trial, usual, error);
    if (fit == STATUS_OK) {
        fit = search_with(trial, &usual, NULL, result, error);
        // Along one path of the noise, a rung's error can by chance be too small for the oracle to measure.
        if (is_named || !trial->traits.has_noise || fit != STATUS_UNSUPPORTED)
            return fit;
        trajectory_free(&trial->memo->answer.trajectory);
        *trial->memo = (Memo){0};
    }
    const LadderCheck without = ladder_check(given);
    const Error why_not = *error;
    Error too_few_rungs;
    if (fit != STATUS_UNSUPPORTED ||
        ladder_validate(&without, trial->setup, given, &too_few_rungs) != STATUS_OK)
        return fit;
    TRY(search_without_oracle(trial, result, error));
    result_add_reason(result, ". Here %s", why_not.message);
    return STATUS_OK;
}

static void drop_constants(void *options)
{
    Options *o = options;
    o->order = o->tolerance = o->error = (double)NAN;
}

const Check convergence_check = {
    .name = "convergence",
    .summary = "the error falls with h, at the expected order",
    .options = OPTIONS,
    .options_size = sizeof(Options),
    .metrics =
        METRICS(LADDER_METRICS, "oracle_uncertainty", "velocity_order", "self_convergence", "limit_distance"),
    .judge = judge,
    .laws = LAW(CONVERGENCE),
    .tries_if_listed = true,
    .needs = CAN_STEP,
    .complete = complete,
    .drop_constants = drop_constants,
    .uses_ladder = true,
    .load = ladder_load,
};
