#include "checks/order/ladder_search.h"

#include "checks/witness.h"
#include "util/number.h"

#include <stdlib.h>
#include <string.h>

// Particle steps that one solver may spend on all the ladders of a search: some seconds. Without a
// reference, it also gets that one's share.
#define BUDGET 0x1p23

// Coarse rungs leave a ladder as it grows, so that they do not bend a fit through scattered errors.
enum { HALVINGS_PER_TRY = 2, MOST_HALVINGS = 8, MOST_SEARCHED_RUNGS = 10, FEWEST_COARSE_STEPS = 4 };

// A nudge of this share of the problem's own length is about as large as a fine rung's error.
#define NUDGE 1e-4

// With less growth of a nudge than this, sensitivity cannot be why a ladder fails.
#define SENSITIVE_GROWTH 10

// Without a reference, a ladder that ends at the rounding floor may start up to this much coarser.
#define MOST_COARSENING 64

// A pass is confirmed on finer rungs until the error is under this share of the particles' own length.
#define RESOLVED_ERROR 1e-3

// Errors have settled if a refinement changes the finest by less than this share, and it is less than that
// share of the particles' own length. Steps that miss a collision leave a constant error too, but a larger
// one.
#define SETTLED_CHANGE 0.02
#define SETTLED_ERROR 0.25

// A run that failed, and was halved.
typedef struct {
    Case setup;
    double error, growth; // on the finest rung, and of a nudge
} LongerRun;

typedef struct {
    const LadderCheck *check;
    const Trial *asked;
    Witness *witness;    // that the trial has in place of the reference, or NULL
    LadderOptions first; // the ladder that the search starts from, and returns to after it shortens the run
    int halvings;        // of `first`'s finest step
    double spent;
    bool has_settled; // the last refinement left the distance from an oracle as it was
    double growth;    // of a nudge, in the last attempt that failed
    LongerRun longer; // the last one; all zero if there is none
    // The attempt under way. The first uses the trial's own memo, which all solvers share.
    Case setup;
    void *options;
    Memo memo;
    Trial trial;
    LadderVerdict verdict;
} LadderSearch;

typedef enum { NEXT_NOTHING, NEXT_REFINE, NEXT_SHORTEN } Next;

Status ladder_validate(const LadderCheck *check, const Case *setup, const void *options, Error *error)
{
    void *copy = malloc(check->options_size);
    if (!copy)
        return OUT_OF_MEMORY(error);
    const Status status = check->complete(setup, memcpy(copy, options, check->options_size), error);
    free(copy);
    return status;
}

static LadderOptions refined_ladder(const LadderSearch *s, int halvings)
{
    LadderOptions ladder = s->first;
    for (int k = 0; k < halvings; k++)
        ladder_add_finer(&ladder);
    if (halvings > 0 && ladder.steps.count == 0 && !ladder_gives_coarsest(s->asked->options))
        ladder.from = fmin(ladder.from, ldexp(ladder.to, MOST_SEARCHED_RUNGS - 1));
    return ladder;
}

static Status attempt(LadderSearch *s, Result *result, Error *error)
{
    memcpy(s->options, s->asked->options, s->check->options_size);
    LadderOptions *ladder = s->options;
    *ladder = refined_ladder(s, s->halvings);
    TRY(s->check->complete(&s->setup, s->options, error));
    trajectory_free(&s->memo.answer.trajectory);
    s->memo = (Memo){0};
    s->trial.memo = s->spent == 0 ? s->asked->memo : &s->memo;
    const double work = ladder_load(&s->setup, ladder).work;
    s->spent += work;
    result_free(result);
    *result = (Result){.verdict = VERDICT_ERROR};
    TRY(s->check->judge(&s->trial, &s->verdict, result, error));
    s->spent += work * (double)s->verdict.more_ladders;
    return STATUS_OK;
}

// A given `to` suits the manual's step. Another scheme may need a few more rungs to show its order.
static int most_halvings(const LadderSearch *s)
{
    const OrderVerdict *finding = &s->verdict.finding;
    if (!ladder_gives_finest(s->asked->options))
        return MOST_HALVINGS;
    const bool may_yet_pass = finding->undecided || (finding->asymptote.fit.outcome == OUTCOME_CONVERGING &&
                                                     !finding->lacks_an_order);
    return s->trial.reference_of_limit && finding->verdict == VERDICT_FAIL && may_yet_pass ? MOST_HALVINGS / 2
                                                                                           : 0;
}

static bool can_refine(const LadderSearch *s)
{
    const LadderOptions finer = refined_ladder(s, s->halvings + HALVINGS_PER_TRY);
    return s->halvings < most_halvings(s) &&
           s->spent + ladder_load(&s->setup, &finer).work <= (s->trial.reference ? 1 : 2) * BUDGET;
}

// Finer rungs would only add rounding.
static bool is_at_the_floor(const LadderSearch *s)
{
    const LadderErrors *d = &s->verdict.errors;
    const size_t last = d->count - 1;
    return s->verdict.finding.fitted < d->count && d->error[last] >= d->error[last - 1] &&
           d->error[last - 1] >= d->error[last - 2];
}

// Halves the run, to a whole number of frames. False if too little would be left.
static bool shorten(LadderSearch *s)
{
    const double frame =
        isnan(s->first.every) ? ladder_common_interval(&s->setup, &s->first) : s->first.every;
    const long steps = lround(case_duration(&s->setup) / frame) / 2 * lround(frame / s->first.from);
    if (steps < (s->trial.reference ? FEWEST_COARSE_STEPS : 1))
        return false;
    s->setup.step = s->first.from;
    s->setup.steps = steps;
    s->halvings = 0;
    return true;
}

// Where rounding is amplified, a float solver's impacts fall elsewhere than the reference's, and its errors
// scatter anew. If they fall fast enough but too unevenly, it gets the finer rungs that the reference would
// get.
static Status deserves_finer_rungs(const LadderSearch *s, bool *deserves, Error *error)
{
    const OrderFit *fit = &s->verdict.finding.asymptote.fit;
    const LadderErrors *d = &s->verdict.errors;
    const Trial *trial = &s->trial;
    double growth = 0;
    if (trial->reference && trial->solver->roundoff >= ROUNDOFF_SINGLE && fit->order >= LOWEST_ORDER &&
        can_refine(s))
        TRY(growth_of_a_nudge(trial, d->h[d->count - 1], rounding_unit(trial->solver) * trial->memo->length,
                              &growth, error));
    *deserves = growth > CHAOTIC_GROWTH;
    return STATUS_OK;
}

static Status choose_next(LadderSearch *s, Next *next, Error *error)
{
    const Trial *trial = &s->trial;
    const LadderErrors *d = &s->verdict.errors;
    *next = NEXT_NOTHING;
    if (s->verdict.finding.verdict != VERDICT_FAIL || trial_expects_fault(trial))
        return STATUS_OK;
    if (!s->verdict.finding.shared) {
        bool amplifies = false;
        if (s->check->measure && trial->reference)
            TRY(amplifies_rounding(d, s->check->measure, trial, &amplifies, error));
        bool refines = false;
        if (!s->check->measure)
            TRY(deserves_finer_rungs(s, &refines, error));
        *next = amplifies ? NEXT_SHORTEN : refines ? NEXT_REFINE : NEXT_NOTHING;
        return STATUS_OK;
    }
    if (s->has_settled)
        return STATUS_OK;
    if (s->verdict.misses_the_limit) {
        *next = can_refine(s) ? NEXT_REFINE : NEXT_NOTHING;
        return STATUS_OK;
    }
    const double own = own_length(trial->setup, &trial->traits), length = own > 0 ? own : d->scale;
    // A fault can make a solver the more sensitive the finer its step, which the motion itself is not.
    const double h = trial->reference ? d->h[d->count - 1] : s->first.to;
    double growth = 0;
    if (s->check->true_growth)
        TRY(s->check->true_growth(trial, &growth, error));
    else if (s->check->measure)
        TRY(growth_of_a_nudge(trial, h, NUDGE * length, &growth, error));
    s->growth = growth;
    if (growth <= CHAOTIC_GROWTH && can_refine(s) && !(!trial->reference && is_at_the_floor(s))) {
        *next = NEXT_REFINE;
        return STATUS_OK;
    }
    // A tie shows only under a nudge so small that the jump which it decides is large against it.
    double growth_of_rounding = 0;
    if (s->check->measure && !s->check->true_growth && growth <= SENSITIVE_GROWTH && trial->reference)
        TRY(growth_of_a_nudge(trial, d->h[d->count - 1], DOUBLE_ROUNDING_UNIT * trial->memo->length,
                              &growth_of_rounding, error));
    *next = growth > SENSITIVE_GROWTH || growth_of_rounding > CHAOTIC_GROWTH ? NEXT_SHORTEN : NEXT_NOTHING;
    return STATUS_OK;
}

static void describe_search(const LadderSearch *s, Result *result)
{
    const double whole = case_duration(s->asked->setup), judged = case_duration(&s->setup);
    if (s->halvings > 0)
        result_add_reason(result, ". The ladder was refined, since it was too coarse down to h = %s",
                          number_step(s->first.to).text);
    if (judged > 0.75 * whole)
        return;
    result_set_metric(result, "judged_time", judged);
    result_add_reason(
        result,
        ". Only the first part of the run is judged, to t = %g of %g: later the set-up amplifies small "
        "differences, so that even correct runs disagree",
        s->setup.start + judged, s->setup.start + whole);
    const size_t used = strlen(result->measured);
    format_into(result->measured + used, sizeof result->measured - used, ", to t = %g",
                s->setup.start + judged);
}

// Every part of the run that is long enough to show an order amplifies rounding.
static Status give_up_on_chaos(const LadderSearch *s, const LadderSearch *before, bool shared, Result *result,
                               Error *error)
{
    bool excused = !(shared && s->asked->listed);
    if (!s->trial.reference) {
        // Runs that part with no nudge at all show noise.
        double apart;
        TRY(distance_after_nudge(&s->trial, s->first.to, 0, &apart, error));
        excused = apart <= NUDGE * own_length(&s->setup, &s->trial.traits);
    }
    if (result->verdict != VERDICT_FAIL || !excused) {
        describe_search(before, result);
        return STATUS_OK;
    }
    trial_withhold(
        s->asked, result,
        s->check->why_sensitive
            ? s->check->why_sensitive
            : "this set-up amplifies rounding from its first steps on, so even correct runs "
              "disagree; try a smaller step, or move the particles slightly to break an exact tie");
    return STATUS_OK;
}

static double finest_error(const LadderVerdict *verdict)
{
    return verdict->errors.error[verdict->errors.count - 1];
}

// A solver's own sensitivity has shortened the run. The pass stands only if that is chaos, which grows
// steadily where a fault jumps, and if it accounts for the errors of the longer run.
static Status require_chaos(const LadderSearch *s, Result *result, Error *error)
{
    const LongerRun *longer = &s->longer;
    if (s->trial.reference || s->check->true_growth || longer->growth == 0 || result->verdict != VERDICT_PASS)
        return STATUS_OK;
    Trial probe = s->trial;
    probe.setup = &longer->setup;
    double of_rounding;
    TRY(growth_of_a_nudge(&probe, s->first.to, rounding_unit(probe.solver) * probe.memo->length, &of_rounding,
                          error));
    const double seed = fmax(s->verdict.errors.error[0], NUDGE * own_length(probe.setup, &probe.traits));
    if (of_rounding > CHAOTIC_GROWTH * CHAOTIC_GROWTH || longer->error > longer->growth * seed)
        trial_withhold(s->asked, result,
                       "a longer run does not converge, and chaos cannot be told from a fault there");
    return STATUS_OK;
}

// Without a reference to blame the ladder, a wrong solver would otherwise be refined through the whole
// budget.
static bool has_settled(const LadderSearch *s, const LadderVerdict *coarser)
{
    const double error = finest_error(&s->verdict);
    return !s->trial.reference && !s->check->measure && !isnan(coarser->finding.asymptote.limit) &&
           !isnan(s->verdict.finding.asymptote.limit) &&
           fabs(error - finest_error(coarser)) < SETTLED_CHANGE * error &&
           error < SETTLED_ERROR * own_length(&s->setup, &s->trial.traits);
}

// Goes on from the last attempt, until its verdict is final.
static Status follow_up(LadderSearch *s, Result *result, Error *error)
{
    for (;;) {
        Next next;
        TRY(choose_next(s, &next, error));
        const bool shared = s->verdict.finding.shared;
        const LadderSearch before = *s;
        if (next == NEXT_NOTHING) {
            describe_search(s, result);
            return require_chaos(s, result, error);
        }
        if (next == NEXT_REFINE)
            s->halvings += HALVINGS_PER_TRY;
        else
            s->longer = (LongerRun){before.setup, finest_error(&before.verdict), s->growth};
        Result later = {0};
        Status status = next == NEXT_REFINE || shorten(s) ? attempt(s, &later, error) : STATUS_UNSUPPORTED;
        // A stretch in which nothing depends on h yet is no evidence for the rest.
        if (status == STATUS_OK && next == NEXT_SHORTEN && s->verdict.finding.fitted < FEWEST_FITTED)
            status = STATUS_UNSUPPORTED;
        if (status != STATUS_OK) {
            result_free(&later);
            if (status != STATUS_UNSUPPORTED)
                return status;
            if (next == NEXT_SHORTEN)
                TRY(give_up_on_chaos(s, &before, shared, result, error));
            else
                describe_search(&before, result);
            s->verdict = before.verdict;
            return STATUS_OK;
        }
        s->has_settled = next == NEXT_REFINE && has_settled(s, &before.verdict);
        result_free(result);
        *result = later;
    }
}

// The largest error of a run may be one that falls with h, while a smaller one elsewhere stays. Only a clear
// failure on finer rungs overturns the pass.
static Status confirm_pass(LadderSearch *s, Result *result, Error *error)
{
    const OrderVerdict *finding = &s->verdict.finding;
    const Verdict of_a_pass = trial_expects_fault(s->asked) ? VERDICT_FAIL : VERDICT_PASS;
    if (finding->verdict != VERDICT_PASS || result->verdict != of_a_pass)
        return STATUS_OK;
    double confirmed = 0;
    Status status = STATUS_OK;
    while (status == STATUS_OK && s->verdict.unresolved > RESOLVED_ERROR && can_refine(s)) {
        Result later = {0};
        s->halvings += HALVINGS_PER_TRY;
        status = attempt(s, &later, error);
        if (status == STATUS_OK)
            status = follow_up(s, &later, error);
        if (status == STATUS_OK && finding->verdict == VERDICT_FAIL && !finding->undecided) {
            result_free(result);
            *result = later;
            return STATUS_OK;
        }
        result_free(&later);
        if (status == STATUS_OK && finding->verdict == VERDICT_PASS)
            confirmed = s->verdict.errors.h[s->verdict.errors.count - 1];
    }
    if (confirmed > 0)
        result_add_reason(result, ". Finer rungs, down to h = %s, confirm this", number_step(confirmed).text);
    return status == STATUS_UNSUPPORTED ? STATUS_OK : status;
}

// Rounding has left too few rungs for a verdict, so coarser ones are added. The solver never promised to take
// such steps: what goes wrong on them leaves the skip as it is, unless the finest rungs alone show it.
static void try_coarser_steps(LadderSearch *s, Result *result)
{
    const LadderOptions *given = s->asked->options;
    // A given `from` suits the manual's step, and not a more accurate scheme.
    const bool is_fixed =
        !s->trial.reference_of_limit && (ladder_gives_coarsest(given) || !isnan(given->every));
    // A large box has coarse floats, and its user cannot well try ladder after ladder.
    const bool is_at_large_floor = s->trial.reference && s->trial.is_large && !s->verdict.finding.shared;
    if ((s->trial.reference && !is_at_large_floor) || is_fixed ||
        s->verdict.finding.fitted == s->verdict.errors.count)
        return;
    const double coarsest = MOST_COARSENING * s->first.from;
    s->halvings = 0;
    while (result->verdict == VERDICT_SKIP && s->first.from < coarsest &&
           whole_ratio(case_duration(&s->setup), 2 * s->first.from) > 0) {
        ladder_add_coarser(&s->first);
        const size_t fitted = s->verdict.finding.fitted, count = s->verdict.errors.count;
        if (!is_at_large_floor && fitted + FEWEST_FITTED < count)
            ladder_drop_finest(&s->first);
        // The finer rungs are dear, and have been held to the reference's already.
        for (size_t left = count; is_at_large_floor && left > fitted && left >= FEWEST_FITTED; left--)
            ladder_drop_finest(&s->first);
        Result coarser = {0};
        Error ignored;
        // Errors as large as the motion have no order.
        const bool ran = attempt(s, &coarser, &ignored) == STATUS_OK &&
                         s->verdict.errors.error[0] <= s->verdict.errors.scale / 4;
        if (ran && (coarser.verdict == VERDICT_PASS || s->verdict.finding.lacks_an_order)) {
            result_free(result);
            *result = coarser;
            result_add_reason(result,
                              ". Coarser steps were added, since rounding hides the errors of finer ones");
            describe_search(s, result);
            return;
        }
        result_free(&coarser);
        if (!ran)
            return;
    }
}

// A witness that passes the ladder excuses only what rounding could do, so tests of its coarsest and finest
// run are enough. One that fails would excuse far more, and has every run tested.
static Status first_attempt(LadderSearch *s, Result *result, Error *error)
{
    Witness *witness = s->witness;
    if (!witness || !s->trial.reference)
        return attempt(s, result, error);
    witness->longest_tested_step = 1.001 * s->first.to;
    const Status status = attempt(s, result, error);
    witness->longest_tested_step = (double)INFINITY;
    TRY(status);
    return s->verdict.finding.shared && witness->tested_runs < witness->runs ? attempt(s, result, error)
                                                                             : STATUS_OK;
}

static Status search(LadderSearch *s, Result *result, Error *error)
{
    Status status = first_attempt(s, result, error);
    // A default ladder starts above the experiment's own step, where a correct scheme may be unstable.
    const LadderOptions *given = s->asked->options;
    if (status == STATUS_BLEW_UP && !ladder_gives_coarsest(given) && !ladder_gives_finest(given) &&
        s->first.from > s->setup.step) {
        ladder_scale(&s->first, s->setup.step);
        status = attempt(s, result, error);
    }
    TRY(status);
    TRY(follow_up(s, result, error));
    TRY(confirm_pass(s, result, error));
    if (s->longer.growth == 0)
        try_coarser_steps(s, result);
    return STATUS_OK;
}

static Status start_search(const LadderCheck *check, const Trial *trial, Witness *witness, Result *result,
                           Error *error)
{
    // The memo's length serves every precision, so the clock stays out of it. See ladder_slide_rounding.
    Trial without_clock = *trial;
    if (trial->setup->box.shear != 0)
        without_clock.traits.extent = trial->setup->model->traits(trial->setup).extent;
    LadderSearch s = {check,
                      &without_clock,
                      witness,
                      *(const LadderOptions *)trial->options,
                      .setup = *trial->setup,
                      .options = malloc(check->options_size),
                      .trial = without_clock};
    if (!s.options)
        return OUT_OF_MEMORY(error);
    memcpy(&s.setup, trial->setup, sizeof s.setup); // with its padding, which the cache compares
    s.trial.setup = &s.setup;
    s.trial.options = s.options;
    ladder_fill_steps(trial->setup, &s.first);
    const Status status = search(&s, result, error);
    trajectory_free(&s.memo.answer.trajectory);
    free(s.options);
    return status;
}

static Status search_with_witness(const LadderCheck *check, const Trial *trial, Witness *witness,
                                  Result *result, Error *error)
{
    Trial witnessed = *trial;
    *(trial->reference ? &witnessed.reference : &witnessed.reference_of_limit) = &witness->wrapper.solver;
    const Status status = start_search(check, &witnessed, witness, result, error);
    if (!witness_is_trusted(witness))
        return status;
    if (status == STATUS_OK && witness->runs > 0) {
        result_set_metric(result, "witness_runs", (double)witness->runs);
        result_add_reason(result,
                          ". The built-in kernels in double made %zu runs in place of the reference, which "
                          "took a step of %zu of them for all particles and agrees",
                          witness->runs, witness->tested_runs);
    }
    return status;
}

Status ladder_search(const LadderCheck *check, const Trial *trial, Result *result, Error *error)
{
    Solver *reference = trial->reference ? trial->reference : trial->reference_of_limit;
    if (!trial->is_large || !reference || solver_can(trial->solver, DEFINES_THE_STEP))
        return start_search(check, trial, NULL, result, error);
    // The result must not depend on whether the reference was judged before.
    trial->memo->has_reference_errors = false;
    if (!trial->witness)
        return start_search(check, trial, NULL, result, error);
    Witness witness = witness_for(trial->witness, reference);
    const Status status = search_with_witness(check, trial, &witness, result, error);
    if (!witness.is_refused)
        return status;
    trial->memo->has_reference_errors = false;
    TRY(start_search(check, trial, NULL, result, error));
    result_add_reason(result, ". The built-in kernels in double could not stand in for the reference: %s",
                      witness.why_refused.message);
    return STATUS_OK;
}

bool passes_unaided(const LadderErrors *errors, const Demand *demand, const Trial *trial)
{
    LadderErrors own = *errors;
    own.in_double = own.error;
    const OrderVerdict finding = order_judge(&own, demand, trial);
    return finding.verdict == VERDICT_PASS && finding.fitted == own.count &&
           finding.outcome == OUTCOME_CONVERGING &&
           local_order(own.h, own.error, own.count - 1) >= SLOWEST_TREND;
}

void mark_unaided(Result *result)
{
    result_set_metric(result, "unaided", 1);
    result_add_reason(result, ". These rungs pass with no allowance for rounding, so in this large case the "
                              "reference did not run them");
}
