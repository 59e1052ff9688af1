// A statistic of the particles converges as h falls, even where their paths do not.
#include "checks/observables/ensemble_mean.h"
#include "checks/observables/limit_gap.h"
#include "checks/observables/quantity.h"
#include "checks/order/ladder.h"
#include "checks/order/noise_order.h"
#include "checks/order/richardson.h"
#include "checks/order/sensitivity.h"

#include <string.h>

typedef struct {
    LadderOptions ladder;
    Quantity quantity;
    double after;
    Formula exact;
    double order, tolerance;
} Options;

#define ROW(member, kind) PARAMETER(Options, member, kind)
#define QUANTITY_ROW(member, kind) \
    .name = #member, .type = PARAMETER_##kind, .offset = offsetof(Options, quantity.member)
static const Parameter OPTIONS[] = {
    LADDER_OPTIONS,
    {QUANTITY_ROW(of, CHOICE), NULL, "a built-in statistic", .choices = QUANTITY_NAMES},
    {QUANTITY_ROW(formula, FORMULA), NULL, "or a formula of one particle",
     .variables = POSITION_VARIABLES | VELOCITY_VARIABLES | START_VARIABLES | PARTICLE_VARIABLES},
    {QUANTITY_ROW(reduce, CHOICE), NULL, "how the formula's values make one number (mean if unset)",
     .choices = REDUCTION_NAMES},
    {QUANTITY_ROW(gap, NUMBER), NULL,
     "the widest gap of a contact, over the sum of its radii (0.01 if unset)", POSITIVE},
    {ROW(after, NUMBER), NULL, "average over the frames from this time on (only the end if unset)"},
    {ROW(exact, FORMULA), NULL, "the known value, as a number or a formula of t",
     .variables = ONLY(VARIABLE_T) | ONLY(VARIABLE_T0)},
    {ROW(order, NUMBER), NULL, "the expected order (at least the promised one if unset)", POSITIVE},
    {ROW(tolerance, NUMBER), NULL, "on the order (0.2 if unset)", POSITIVE},
    {0},
};

#define USUAL_GAP 0.01

// A ladder needs four rungs even with an exact value, since its differences give the limit.
enum { FEWEST_RUNGS = FEWEST_FITTED + 1 };

// The options as they are used. The given ones stay as they are, so that they can be stored and read again.
static Status fill_in(const Case *setup, Options *o, Error *error)
{
    Quantity *q = &o->quantity;
    if ((q->of >= 0) == (q->formula.count > 0))
        return FAIL(
            error, STATUS_BAD_INPUT,
            "an observable needs either 'of' (msd, gyration, contacts or kinetic-energy), or a 'formula'");
    if (q->reduce >= 0 && q->of >= 0)
        return FAIL(error, STATUS_BAD_INPUT, "'reduce' applies only to a 'formula'");
    if (!isnan(q->gap) && (q->of != OF_CONTACTS || !setup->model->traits(setup).hard_spheres))
        return FAIL(error, STATUS_BAD_INPUT, "'gap' applies only to the contacts of particles with radii");
    q->of = q->of < 0 ? OF_FORMULA : q->of;
    q->reduce = q->reduce < 0 ? REDUCE_MEAN : q->reduce;
    q->gap = isnan(q->gap) ? USUAL_GAP : q->gap;
    if (q->of == OF_CONTACTS)
        TRY(box_admits_range(&setup->box, contact_range(setup, q), "the range of a contact", error));
    const double end = case_time(setup, setup->steps);
    if (o->after < setup->start || o->after >= end)
        return FAIL(error, STATUS_BAD_INPUT, "'after' must lie within the run, from t = %g to %g",
                    setup->start, end);
    if (isnan(o->after) && !isnan(o->ladder.every))
        return FAIL(error, STATUS_BAD_INPUT, "'every' spaces the frames of an average, so it needs 'after'");
    if (isnan(o->after))
        o->ladder.every = case_duration(setup);
    TRY(ladder_complete(setup, &o->ladder, FEWEST_RUNGS, false, error));
    TRY(demand_complete(o->order, &o->tolerance, 0.2, error));
    o->tolerance = isnan(o->order) ? (double)NAN : o->tolerance;
    return STATUS_OK;
}

// The first frame that counts. The start is the same on every rung, so it never does.
static long first_frame(const Case *setup, const Options *o)
{
    return isnan(o->after) ? 1 : lround(fmax(1, ceil((o->after - setup->start) / o->ladder.every - 1e-9)));
}

// Over the same frames as the runs.
static double exact_value(const Case *setup, const Options *o)
{
    const long first = first_frame(setup, o), last = ladder_intervals(setup, &o->ladder);
    double sum = 0;
    for (long k = first; k <= last && o->exact.count > 0; k++) {
        const Bindings bindings = {
            {[VARIABLE_T] = setup->start + (double)k * o->ladder.every, [VARIABLE_T0] = setup->start}};
        sum += formula_value(&o->exact, &bindings);
    }
    return o->exact.count > 0 ? sum / (double)(last - first + 1) : (double)NAN;
}

static Status complete(const Case *setup, void *options, Error *error)
{
    Options o = *(const Options *)options;
    TRY(fill_in(setup, &o, error));
    if (o.exact.count > 0 && !isfinite(exact_value(setup, &o)))
        return FAIL(error, STATUS_BAD_INPUT, "'exact' is not finite at the times that are measured");
    return STATUS_OK;
}

typedef struct {
    size_t count;
    double h[MAX_RUNGS], value[MAX_RUNGS];
    double rounding[MAX_RUNGS];  // what one rounding of the state does to the value
    double roundings[MAX_RUNGS]; // how many can pile up
} Values;

static Status measure(const Trial *trial, const Options *o, Values *values, Error *error)
{
    const Case *setup = trial->setup;
    const Frame start = case_first_frame(setup);
    const double uL = rounding_unit(trial->solver) * frame_length_scale(&setup->box, &trial->traits, &start);
    *values = (Values){0};
    values->count = ladder_steps(&o->ladder, values->h);
    Observer observers[MAX_RUNGS];
    FrameSink sinks[MAX_RUNGS];
    for (size_t k = 0; k < values->count; k++) {
        const long stride = lround(o->ladder.every / values->h[k]);
        observers[k] = (Observer){trial,  &o->quantity, first_frame(setup, o) * stride,
                                  stride, uL,           .speed_error = uL / values->h[0]};
        sinks[k] = observer_sink(&observers[k]);
    }
    LadderOptions frames = o->ladder;
    frames.every = needs_unwrapping(setup, &o->quantity) ? (double)NAN : frames.every;
    Ladder ladder;
    const Status status = ladder_visit(&ladder, trial->solver, setup, &frames, sinks, error);
    for (size_t k = 0; k < values->count; k++) {
        values->value[k] = observers[k].value;
        values->rounding[k] = observers[k].rounding;
        values->roundings[k] = 2 * (double)ladder.steps[k] + 8;
        observer_free(&observers[k]);
    }
    return status;
}

// One run of a chaotic motion has a statistic that scatters from rung to rung, on any solver.
static Status is_chaotic(const Trial *trial, double h, bool *chaotic, Error *error)
{
    const Frame start = case_first_frame(trial->setup);
    const Solver *solver = trial->reference ? trial->reference : trial->solver;
    const double length = frame_length_scale(&trial->setup->box, &trial->traits, &start);
    double growth = 0;
    const Status status =
        growth_of_a_nudge(trial, h, fmax(1e-9, 16 * rounding_unit(solver)) * length, &growth, error);
    *chaotic = growth > CHAOTIC_GROWTH;
    return status == STATUS_BLEW_UP ? STATUS_OK : status;
}

// One rounding of a solver's state may have the effect of this many, since it recurs and goes another way
// than a nudge.
#define NUDGE_MARGIN 10

typedef struct {
    Values reference; // no rungs if there is none to compare with
    LimitGap gap;
    double of_method; // how far the limit of the model's other method is; NaN unless the scheme is the
                      // solver's own
    bool is_missed;   // and neither noise nor a sensitive motion explains that
} Comparison;

static bool is_noisy(const Trial *trial)
{
    return trial->traits.has_noise || trial->solver->claim.stochastic;
}

static LimitGap gap_between(const Values *v, const Values *reference, double order)
{
    Samples s = {1, v->count, v->value, .exact = (double)NAN};
    for (size_t k = 0; k < v->count; k++) {
        s.h[k] = v->h[k];
        s.most_rounding[k] = v->roundings[k] * v->rounding[k];
    }
    return limit_gap_of(&s, reference->value, order);
}

// How far the reference's limit moves with a nudged start, and for a scheme of its own, with the other
// method.
static Status gap_of_a_twin(const Trial *trial, Trial twin, const Options *o, const Values *reference,
                            double order, double *gap, Error *error)
{
    const Frame start = case_first_frame(trial->setup);
    const double length = frame_length_scale(&trial->setup->box, &trial->traits, &start);
    Case nudged;
    TRY(nudged_copy(&nudged, trial->setup, fmax(1e-9, 16 * rounding_unit(trial->solver)) * length, 1, error));
    if (trial->reference_of_limit)
        nudged.model->change_method(nudged.parameters);
    twin.setup = &nudged;
    Values values;
    const Status status = measure(&twin, o, &values, error);
    if (status == STATUS_OK)
        *gap = gap_between(&values, reference, order).gap;
    case_free(&nudged);
    return status;
}

static Status compare_values(const Trial *trial, Solver *reference, const Options *o, const Values *v,
                             double order, Comparison *c, Error *error)
{
    Trial ours = *trial;
    ours.solver = ours.reference = reference;
    TRY(measure(&ours, o, &c->reference, error));
    c->gap = gap_between(v, &c->reference, order);
    const bool may_miss = limit_is_missed(c->gap) && !is_noisy(trial);
    double of_twin = 0;
    if (may_miss || trial->reference_of_limit)
        TRY(gap_of_a_twin(trial, ours, o, &c->reference, order, &of_twin, error));
    c->of_method = trial->reference_of_limit ? of_twin : (double)NAN;
    if (!may_miss || fabs(c->gap.gap) <= c->gap.allowed + NUDGE_MARGIN * fabs(of_twin))
        return STATUS_OK;
    bool chaotic = false;
    TRY(is_chaotic(&ours, v->h[v->count - 1], &chaotic, error));
    c->is_missed = !chaotic;
    return STATUS_OK;
}

// A known value takes the place of the reference. A reference that cannot run the ladder has no limit to
// offer.
static Status compare(const Trial *trial, const Options *o, const Values *v, double order, Comparison *c,
                      Error *error)
{
    Solver *reference = trial->reference ? trial->reference : trial->reference_of_limit;
    *c = (Comparison){0};
    if (!reference || solver_can(trial->solver, DEFINES_THE_STEP) || o->exact.count > 0 ||
        trial_expects_fault(trial))
        return STATUS_OK;
    const Status status = compare_values(trial, reference, o, v, order, c, error);
    if (status != STATUS_BLEW_UP && status != STATUS_UNSUPPORTED)
        return status;
    *c = (Comparison){0};
    return STATUS_OK;
}

static void keep_as_sample(const Trial *trial, const Options *o, const Values *v, const Comparison *c,
                           Result *result)
{
    static const char *const COLUMNS[SAMPLE_WIDTH + 1] = {"h",         "value", "rounding", "most_rounding",
                                                          "reference", NULL};
    table_start(&result->series, "sample", COLUMNS);
    for (size_t k = 0; k < v->count; k++)
        table_add_row(&result->series,
                      (double[]){v->h[k], v->value[k], sqrt(v->roundings[k]) * v->rounding[k],
                                 v->roundings[k] * v->rounding[k],
                                 c->reference.count > 0 ? c->reference.value[k] : (double)NAN});
    if (c->reference.count > 0 && !isnan(c->of_method))
        result_set_metric(result, "method_gap", c->of_method);
    if (c->is_missed) {
        result_set_metric(result, "misses_limit", 1);
        result_set_metric(result, "limit_gap", c->gap.gap);
        result_set_metric(result, "allowed_gap", c->gap.allowed);
    }
    if (!isnan(o->tolerance))
        result_set_metric(result, "tolerance", o->tolerance);
    if (trial_expects_fault(trial))
        result_set_metric(result, "expects_fault", 1);
    FORMAT(result->outcome, OUTCOME_SAMPLE);
    FORMAT(result->measured, "%.4g", v->value[v->count - 1]);
    result_conclude(result, VERDICT_SKIP, "this is one sample; the mean of the ensemble is judged");
}

static LadderErrors errors_of(const Values *v, double exact)
{
    const bool is_known = !isnan(exact);
    LadderErrors d = {.count = v->count - !is_known, .uncertainty = is_known ? 0 : (double)INFINITY};
    memcpy(d.h, v->h, sizeof d.h);
    for (size_t k = 0; k < d.count; k++) {
        d.error[k] = fabs(v->value[k] - (is_known ? exact : v->value[k + 1]));
        d.rounding[k] =
            v->roundings[k] * v->rounding[k] + (is_known ? 0 : v->roundings[k + 1] * v->rounding[k + 1]);
        d.least_rounding = fmax(d.least_rounding, 2 * v->rounding[k]);
        d.scale = fmax(d.scale, fabs(v->value[k]));
        d.worst[k].particle = SIZE_MAX;
    }
    if (!is_known) {
        const double order = order_of_differences(d.h, d.error, d.count);
        even_out_differences(d.h, order, d.error, d.count);
        even_out_differences(d.h, order, d.rounding, d.count);
    }
    return d;
}

static Status judge_one_run(const Trial *trial, const Options *o, const Values *v, const Comparison *c,
                            const Demand *demand, Result *result, Error *error)
{
    static const char *const COLUMNS[] = {"h", "error", "order", "floor", NULL};
    const double exact = exact_value(trial->setup, o);
    Trial alone = *trial;
    alone.reference = NULL;
    LadderErrors d = errors_of(v, exact);
    d.in_double = d.error;
    const OrderVerdict found = order_judge(&d, demand, &alone);
    OrderVerdict finding = found;
    FORMAT(finding.text, "the %s is %.6g at h = %s. Its %s: %.500s", QUANTITY_TITLES[o->quantity.of],
           v->value[v->count - 1], number_step(v->h[v->count - 1]).text,
           isnan(exact) ? "differences between rungs" : "errors", found.text);
    order_report(&d, demand, &finding, &alone, "observable", COLUMNS, result);
    observable_table_start(&result->series);
    for (size_t k = 0; k < v->count; k++) {
        const bool has_order = k > 0 && k < d.count && d.error[k] > 0 && d.error[k - 1] > 0;
        observable_table_add(&result->series,
                             (ObservedRung){v->h[k], k < d.count ? d.error[k] : (double)NAN,
                                            has_order ? local_order(d.h, d.error, k) : (double)NAN,
                                            k >= finding.fitted, (double)NAN, v->value[k], (double)NAN});
    }
    result_set_metric(result, "self_convergence", isnan(exact));
    const bool fails = finding.verdict == VERDICT_FAIL, has_noise = is_noisy(trial),
               is_compared = c->reference.count > 0 && result->verdict != VERDICT_FAIL;
    if (is_compared)
        limit_gap_report(c->gap, c->is_missed, result);
    else if (isnan(exact))
        mark_self_convergence(result);
    else
        result_add_reason(result, ". The exact value is %.6g", exact);
    if (is_compared && c->is_missed) {
        result->unanswered = false;
        return STATUS_OK;
    }
    bool chaotic = false;
    if (fails && !has_noise)
        TRY(is_chaotic(trial, v->h[v->count - 1], &chaotic, error));
    if (chaotic || (has_noise && (fails || !isnan(exact)))) {
        result_conclude(result, VERDICT_SKIP, "%s", finding.text);
        trial_withhold(trial, result,
                       chaotic ? "the motion amplifies tiny changes, as chaos does, so one run need not "
                                 "converge; give 'seeds'"
                               : "one path of the noise does not show the mean; give 'seeds'");
    } else if (is_compared && limit_is_missed(c->gap) && result->verdict == VERDICT_PASS) {
        trial_withhold(trial, result,
                       "noise, or a motion that is sensitive to its start or to the method, could explain "
                       "that distance in one run; give 'seeds'");
    } else if (isnan(exact) && finding.verdict == VERDICT_PASS && isnan(finding.asymptote.fit.order)) {
        trial_withhold(trial, result,
                       "without 'exact', a right value cannot be told from one that ignores h");
    }
    explain_noisy_velocity(result, finding.asymptote.fit.order, result);
    return STATUS_OK;
}

static Status judge(const Trial *trial, Result *result, Error *error)
{
    Options o = *(const Options *)trial->options;
    TRY(fill_in(trial->setup, &o, error));
    if (o.quantity.of == OF_CONTACTS && contact_range(trial->setup, &o.quantity) == 0)
        return FAIL(error, STATUS_UNSUPPORTED, "these particles never touch each other");
    Values values;
    TRY(measure(trial, &o, &values, error));
    double order = o.order;
    if (isnan(order))
        TRY(promised_order_with_noise(trial, &o.ladder, &order, error));
    result_set_metric(result, "quantity", o.quantity.of);
    result_set_metric(result, "value", values.value[values.count - 1]);
    result_set_metric(result, "expected_order", order);
    if (o.exact.count > 0)
        result_set_metric(result, "exact", exact_value(trial->setup, &o));
    if (trial->traits.has_noise && reads_velocities(&o.quantity))
        result_set_metric(result, "noisy_velocity", 1);
    Comparison comparison;
    TRY(compare(trial, &o, &values, order, &comparison, error));
    if (trial->in_ensemble) {
        keep_as_sample(trial, &o, &values, &comparison, result);
        return STATUS_OK;
    }
    const Demand demand = observable_demand(order, o.tolerance);
    return judge_one_run(trial, &o, &values, &comparison, &demand, result, error);
}

static const char *why_unsuited(const Trial *trial)
{
    for (size_t i = 0; i < trial->setup->particles.count; i++)
        if (!trial->setup->particles.fixed[i])
            return NULL;
    return "all particles are fixed";
}

// It has nothing to measure unless it is told what.
static bool never(const Case *setup)
{
    (void)setup;
    return false;
}

static void drop_constants(void *options)
{
    Options *o = options;
    o->order = o->tolerance = (double)NAN;
}

const Check observable_check = {
    .name = "observable",
    .summary = "a statistic of the particles, or its mean over seeds, converges at the expected order",
    .options = OPTIONS,
    .options_size = sizeof(Options),
    .metrics = METRICS(ORDER_METRICS, "expected_order", "self_convergence", "quantity", "value", "exact",
                       "tolerance", "expects_fault", "limit", "limit_low", "limit_high", "limit_distance",
                       "absolute_differences", "noisy_velocity", "method_gap", "misses_limit", "limit_gap",
                       "allowed_gap"),
    .judge = judge,
    .judge_ensemble = judge_ensemble_mean,
    .needs = CAN_STEP,
    .runs_by_default = never,
    .why_unsuited = why_unsuited,
    .complete = complete,
    .drop_constants = drop_constants,
    .uses_ladder = true,
    .load = ladder_load,
};
