// The largest overlap of hard spheres, and the largest error in a rod's length, fall as h.
#include "checks/order/error_floor.h"
#include "checks/order/ladder_search.h"
#include "checks/order/noise_order.h"
#include "checks/order/violations.h"

#include <string.h>

typedef struct {
    LadderOptions ladder;
    double limit;
} Options;

static const Parameter OPTIONS[] = {
    LADDER_STEP_OPTIONS,
    {PARAMETER(LadderOptions, every, NUMBER), NULL,
     "the time that a start with overlaps gets to resolve them (an eighth of the run if unset)", POSITIVE},
    {PARAMETER(Options, limit, NUMBER), NULL, "the overlap must stay under this times h", POSITIVE},
    {0},
};

static const char *name_of(const Trial *trial, int kind)
{
    return kind == VIOLATION_OVERLAP  ? "the overlap"
           : trial->traits.is_elastic ? "the error of a rigid constraint"
                                      : "the error in a rod's length";
}

// A correction under one ulp is lost, so overlaps of a few ulp last, and add up along a chain of contacts.
#define ROUNDINGS 32

// A rod that is off by more than its own length is no rod, whatever finer steps would do.
#define LARGEST_STRAIN 1.0

typedef struct {
    LadderErrors measured[VIOLATION_KINDS];
    bool loaded[VIOLATION_KINDS]; // on the finest rung
    Reading strain;               // at the experiment's own step
    double grace;                 // the time at the start that is not judged
} Measurement;

static Status measure(const Trial *trial, Solver *solver, Measurement *m, Error *error)
{
    const Case *setup = trial->setup;
    const Frame start = case_first_frame(setup);
    const double length = frame_length_scale(&setup->box, &trial->traits, &start);
    LadderOptions options = ((const Options *)trial->options)->ladder;
    bool violated;
    TRY(starts_violated(trial, ROUNDINGS * DOUBLE_ROUNDING_UNIT * length + ladder_slide_rounding(trial),
                        &violated, error));
    *m = (Measurement){.grace = violated ? options.every : 0};
    options.every = (double)NAN;
    Violations rungs[MAX_RUNGS] = {0};
    FrameSink sinks[MAX_RUNGS];
    double h[MAX_RUNGS];
    for (size_t k = 0, count = ladder_steps(&options, h); k < count; k++) {
        rungs[k] = (Violations){trial, h[k], ROUNDINGS * rounding_unit(solver) * length,
                                .first_step = violated ? lround(m->grace / h[k]) : 1};
        sinks[k] = violations_sink(&rungs[k]);
    }
    Ladder ladder;
    Status status = ladder_start(&ladder, setup, &options, error);
    // A large case's rungs run in turn, so that only one holds its pairs.
    const size_t at_once = trial->is_large ? 1 : ladder.count;
    for (size_t first = 0; first < ladder.count && status == STATUS_OK; first += at_once) {
        status = ladder_visit_rungs(&ladder, first, at_once, solver, setup, &options, sinks + first, error);
        for (size_t k = first; k < first + at_once; k++)
            violations_free(&rungs[k]);
    }
    for (size_t k = 0; k < ladder.count; k++) {
        for (int kind = 0; kind < VIOLATION_KINDS; kind++) {
            LadderErrors *d = &m->measured[kind];
            d->count = ladder.count;
            d->in_double = trial->memo->reference_errors[kind];
            d->h[k] = ladder.h[k];
            d->worst[k] = rungs[k].worst[kind];
            d->error[k] = d->worst[k].value;
            m->loaded[kind] = rungs[k].loaded[kind];
        }
        if (ladder.h[k] == setup->step)
            m->strain = rungs[k].strain;
    }
    if (status == STATUS_OK && is_standard(trial, solver)) {
        // A solver must not widen its own bound, so without a reference the start gives the length.
        trial->memo->length = trial->reference ? rungs[ladder.count - 1].length : length;
        for (int kind = 0; kind < VIOLATION_KINDS; kind++)
            memcpy(trial->memo->reference_errors[kind], m->measured[kind].error, sizeof m->measured->error);
        trial->memo->has_reference_errors = trial->reference != NULL;
    }
    return status;
}

// A failure that is the solver's own comes first, and a kind that had no load last.
static int rank(const OrderVerdict *finding, bool loaded)
{
    if (finding->verdict == VERDICT_FAIL)
        return !finding->shared ? 6 : finding->undecided ? 4 : 5;
    return !loaded ? 0 : finding->verdict == VERDICT_SKIP ? 3 : finding->outcome == OUTCOME_EXACT ? 1 : 2;
}

static void refuse_strain(const Trial *trial, Reading strain, Result *result)
{
    FORMAT(result->measured, "strain %.2g", strain.value);
    FORMAT(result->limit, "%g", LARGEST_STRAIN);
    result_add_reason(
        result,
        ". At the experiment's own step, h = %s, a rod of particle %" PRId64
        " is stretched to %.3g times its length at step %ld; take a smaller step, or more sweeps",
        number_step(trial->setup->step).text, trial_id(trial, strain.particle), 1 + strain.value,
        strain.step);
    result->verdict = VERDICT_FAIL;
}

// No step can mend such a rod, so the cause is in the experiment.
static void name_rod_between_fixed_particles(const Trial *trial, double rounding, Result *result)
{
    const Case *setup = trial->setup;
    const Particles *particles = &setup->particles;
    for (size_t k = 0; k < setup->constraints.count; k++) {
        const Constraint *link = &setup->constraints.items[k];
        const size_t i = link->particle[0], j = link->particle[1];
        if (link->kind != CONSTRAINT_DISTANCE || !is_rigid(link) || !particles->fixed[i] ||
            !particles->fixed[j])
            continue;
        const double distance = box_distance(&setup->box, particles->x[i], particles->x[j]);
        if (fabs(distance - link->rest) > rounding) {
            result_add_reason(result,
                              ". A rod of length %.15g joins the fixed particles %" PRId64 " and %" PRId64
                              ", which are %.15g apart",
                              link->rest, trial_id(trial, i), trial_id(trial, j), distance);
            return;
        }
    }
}

// An impact leaves an overlap of first order, whatever the scheme.
static double promised_order(const Trial *trial, int kind)
{
    if (trial->traits.has_noise)
        return ORDER_OF_NOISY_CONTACTS;
    return trial->traits.is_elastic && kind == VIOLATION_ROD ? trial_promised_order(trial) : 1;
}

static Demand demand_of(const Trial *trial, int kind)
{
    const double limit = kind == VIOLATION_OVERLAP ? ((const Options *)trial->options)->limit : (double)NAN;
    return demand_of_promise(promised_order(trial, kind), limit);
}

static void bound_rounding(const Trial *trial, int kind, LadderErrors *d)
{
    d->is_one_sided = kind == VIOLATION_OVERLAP;
    d->slide_rounding = ladder_slide_rounding(trial);
    d->scale = own_length(trial->setup, &trial->traits);
    for (size_t k = 0; k < d->count; k++)
        d->rounding[k] = ROUNDINGS * rounding_unit(trial->solver) * trial->memo->length + d->slide_rounding;
}

// If so, the memo has the solver's own errors in place of the reference's.
static bool needs_no_reference(const Trial *trial, Measurement m)
{
    if (!trial->is_large)
        return false;
    const Frame start = case_first_frame(trial->setup);
    trial->memo->length = frame_length_scale(&trial->setup->box, &trial->traits, &start);
    bool passes = m.loaded[VIOLATION_OVERLAP] || m.loaded[VIOLATION_ROD];
    for (int kind = 0; kind < VIOLATION_KINDS; kind++) {
        LadderErrors *d = &m.measured[kind];
        const Demand demand = demand_of(trial, kind);
        bound_rounding(trial, kind, d);
        memcpy(trial->memo->reference_errors[kind], d->error, sizeof d->error);
        const bool is_absent = !m.loaded[kind] && largest_magnitude(d->error, d->count) == 0;
        passes &= is_absent || passes_unaided(d, &demand, trial);
    }
    return passes;
}

static Status judge_ladder(const Trial *trial, LadderVerdict *verdict, Result *result, Error *error)
{
    static const char *const COLUMNS[] = {"h", "overlap", "order", "floor", NULL};
    Measurement m, in_double;
    TRY(measure(trial, trial->solver, &m, error));
    const bool is_unaided = lacks_reference_errors(trial) && needs_no_reference(trial, m);
    if (lacks_reference_errors(trial) && !is_unaided)
        TRY(measure(trial, trial->reference, &in_double, error));
    Demand demands[VIOLATION_KINDS];
    OrderVerdict findings[VIOLATION_KINDS];
    int shown = VIOLATION_OVERLAP;
    for (int kind = 0; kind < VIOLATION_KINDS; kind++) {
        LadderErrors *d = &m.measured[kind];
        bound_rounding(trial, kind, d);
        demands[kind] = demand_of(trial, kind);
        findings[kind] = order_judge(d, &demands[kind], trial);
        if (rank(&findings[kind], m.loaded[kind]) > rank(&findings[shown], m.loaded[shown]))
            shown = kind;
    }
    if (rank(&findings[shown], m.loaded[shown]) == 0)
        return FAIL(error, STATUS_UNSUPPORTED,
                    "no contact and no rod ever holds a particle back, so a solver without them would pass");
    *verdict = (LadderVerdict){m.measured[shown], findings[shown], .unresolved = 0};
    for (const LadderErrors *d = m.measured; d < m.measured + VIOLATION_KINDS; d++)
        verdict->unresolved = fmax(verdict->unresolved, d->error[d->count - 1] / d->scale);
    FORMAT(findings[shown].text, "%s: %s", name_of(trial, shown), verdict->finding.text);
    order_report(&m.measured[shown], &demands[shown], &findings[shown], trial, "overlap", COLUMNS, result);
    name_rod_between_fixed_particles(trial, ROUNDINGS * DOUBLE_ROUNDING_UNIT * trial->memo->length, result);
    const int other = VIOLATION_KINDS - 1 - shown;
    if (m.loaded[other])
        result_add_reason(result, ". For %s: %s", name_of(trial, other), findings[other].text);
    if (m.grace > 0)
        result_add_reason(result, ". The start violates a constraint, so the run up to t = %g is left out",
                          trial->setup->start + m.grace);
    if (is_unaided)
        mark_unaided(result);
    result_set_metric(result, "expected_order", demands[shown].nominal);
    result_set_metric(result, "of_rods", shown == VIOLATION_ROD);
    if (m.strain.value > LARGEST_STRAIN && !trial_expects_fault(trial)) {
        refuse_strain(trial, m.strain, result);
        verdict->finding.shared = false; // finer rungs would not change it
    }
    return STATUS_OK;
}

static Status complete_ladder(const Case *setup, void *options, Error *error)
{
    LadderOptions *ladder = options;
    const bool has_grace = !isnan(ladder->every);
    TRY(ladder_complete(setup, ladder, 3, false, error));
    if (!has_grace)
        ladder->every = ceil(case_duration(setup) / 8 / setup->step) * setup->step;
    return STATUS_OK;
}

static const LadderCheck LADDER_CHECK = {sizeof(Options), complete_ladder, judge_ladder, NULL, NULL, NULL};

static Status complete(const Case *setup, void *options, Error *error)
{
    return ladder_validate(&LADDER_CHECK, setup, options, error);
}

static Status judge(const Trial *trial, Result *result, Error *error)
{
    return ladder_search(&LADDER_CHECK, trial, result, error);
}

static const char *why_unsuited(const Trial *trial)
{
    if (!trial->traits.hard_spheres || trial->setup->particles.count < 2)
        return "there are no hard spheres to overlap";
    for (size_t k = 0; k < trial->setup->constraints.count; k++)
        if (is_rigid(&trial->setup->constraints.items[k]))
            return NULL;
    return trial->traits.diameter > 0 ? NULL : "there are no radii and no rigid constraints";
}

static void drop_constants(void *options)
{
    ((Options *)options)->limit = (double)NAN;
}

const Check overlap_check = {
    .name = "overlap",
    .summary = "the largest overlap, and the strain of rods, fall as h",
    .options = OPTIONS,
    .options_size = sizeof(Options),
    .metrics = METRICS(LADDER_METRICS, "of_rods"),
    .judge = judge,
    .needs = CAN_STEP,
    .why_unsuited = why_unsuited,
    .complete = complete,
    .drop_constants = drop_constants,
    .uses_ladder = true,
    .load = ladder_load,
};
