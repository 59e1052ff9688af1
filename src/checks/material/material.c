// A material is the same whatever the step, the iteration count and the sweep.
#include "checks/material/extrapolation.h"
#include "checks/material/specimen.h"
#include "checks/order/ladder.h"
#include "models/models.h"
#include "models/xpbd.h"

typedef struct {
    CommonOptions common;
    double tolerance;
    bool variations;
} Options;

static const Parameter OPTIONS[] = {
    EXPECT_OPTION,
    {PARAMETER(Options, tolerance, NUMBER), "0.005", "the share by which a delivered value may be off",
     POSITIVE},
    {PARAMETER(Options, variations, FLAG), "true", "also try another iteration count, and another sweep"},
    {0},
};

static const char *const SPECIMEN_NAMES[SPECIMEN_KINDS] = {"distance", "bend",   "volume", "wall", "plane",
                                                           "sphere",   "hollow", "pair",   "fixed"};
static const char *const PROPERTY_NAMES[PROPERTIES] = {"stiffness", "damping", "drag", "friction"};

typedef struct {
    long iterations;
    int sweep;
} Variation;

enum { VARIATIONS = 3, MANY_ITERATIONS = 4 };

// The first is the case's own.
static Variation variation_of(const Case *setup, int index)
{
    const XpbdParameters *p = setup->parameters;
    return (Variation){index != 1           ? p->iterations
                       : p->iterations == 1 ? MANY_ITERATIONS
                                            : 1,
                       index != 2                ? p->sweep
                       : p->sweep == XPBD_JACOBI ? XPBD_LISTED
                                                 : XPBD_JACOBI};
}

// What one variation delivers of one property. All zero, it was not measured.
typedef struct {
    SpecimenKind specimen;
    Property property;
    Variation variation;
    Sequence sequence;
    Tendency tendency;
    double finest_step;
    char place[sizeof((Specimen *)NULL)->place];
} Delivery;

static double deviation(const Delivery *d)
{
    return fabs(d->tendency.limit - d->sequence.asked) / d->sequence.allowed;
}

static bool is_worse_delivery(const Delivery *a, const Delivery *b)
{
    static const int RANK[] = {[VERDICT_PASS] = 0, [VERDICT_SKIP] = 1, [VERDICT_FAIL] = 2};
    if (a->sequence.count == 0 || b->sequence.count == 0)
        return a->sequence.count > 0;
    if (a->tendency.verdict != b->tendency.verdict)
        return RANK[a->tendency.verdict] > RANK[b->tendency.verdict];
    return is_worse(deviation(a), deviation(b));
}

typedef struct {
    const Trial *trial;
    Result *result;
    Delivery worst[SPECIMEN_KINDS][PROPERTIES]; // of the variations
    Material at_own_step[SPECIMEN_KINDS];
    int tried, declined;
    Error refusal; // the last
} Survey;

static Status measure_rungs(const Trial *trial, const Specimen *specimen, size_t first, size_t count,
                            Material *delivered, Error *error)
{
    const LadderOptions steps = {.from = ldexp(specimen->setup.step, -(int)first),
                                 .to = ldexp(specimen->setup.step, 1 - (int)(first + count)),
                                 .every = (double)NAN};
    Ladder ladder;
    const Status status = ladder_run(&ladder, trial->solver, &specimen->setup, &steps, error);
    for (size_t k = 0; k < count && status == STATUS_OK; k++)
        delivered[first + k] = specimen->measure(&specimen->setup, &ladder.runs[k], ladder.h[k]);
    ladder_free(&ladder);
    return status;
}

// True if that leaves nothing for finer steps to decide.
static bool judge_rungs(const Survey *s, const Specimen *specimen, const Material *delivered, size_t count,
                        Delivery found[PROPERTIES])
{
    bool is_open = false;
    for (int property = 0; property < PROPERTIES; property++) {
        Delivery *d = &found[property];
        if (isnan(specimen->asked.of[property]) ||
            (d->sequence.count > 0 && d->tendency.verdict != VERDICT_SKIP))
            continue;
        d->sequence =
            (Sequence){count, .asked = specimen->asked.of[property],
                       ((const Options *)s->trial->options)->tolerance * specimen->scale.of[property]};
        for (size_t k = 0; k < count; k++)
            d->sequence.value[k] = delivered[k].of[property];
        d->tendency = tendency_of(&d->sequence);
        d->finest_step = ldexp(specimen->setup.step, 1 - (int)count);
        is_open |= d->tendency.verdict == VERDICT_SKIP;
    }
    return !is_open || count == MOST_VALUES;
}

static Status test_variation(Survey *s, Specimen *specimen, SpecimenKind kind, size_t which, int index,
                             Error *error)
{
    const Variation variation = variation_of(s->trial->setup, index);
    XpbdParameters *p = specimen->setup.parameters;
    p->iterations = variation.iterations;
    p->sweep = variation.sweep;
    Delivery found[PROPERTIES];
    for (int property = 0; property < PROPERTIES; property++) {
        found[property] = (Delivery){kind, (Property)property, .variation = variation};
        FORMAT(found[property].place, "%s", specimen->place);
    }
    Material delivered[MOST_VALUES];
    size_t count = FEWEST_VALUES;
    TRY(measure_rungs(s->trial, specimen, 0, count, delivered, error));
    for (; !judge_rungs(s, specimen, delivered, count, found); count++)
        TRY(measure_rungs(s->trial, specimen, count, 1, delivered, error));
    for (int property = 0; property < PROPERTIES; property++)
        if (is_worse_delivery(&found[property], &s->worst[kind][property]))
            s->worst[kind][property] = found[property];
    const bool adds_nothing = which > 0 && found[FRICTION].tendency.verdict == VERDICT_PASS;
    for (size_t k = 0; k < count && !adds_nothing; k++) {
        const double *is = delivered[k].of, *asked = specimen->asked.of;
        table_add_row(&s->result->series,
                      (double[]){kind, (double)variation.iterations, variation.sweep,
                                 ldexp(specimen->setup.step, -(int)k), is[STIFFNESS], asked[STIFFNESS],
                                 is[DAMPING], asked[DAMPING], is[DRAG], is[FRICTION], asked[FRICTION]});
    }
    return STATUS_OK;
}

// A solver may decline a specimen or a variation, and is then judged by the rest.
static Status test_specimen(Survey *s, SpecimenKind kind, size_t which, Error *error)
{
    const int variations = which == 0 && ((const Options *)s->trial->options)->variations ? VARIATIONS : 1;
    Specimen specimen;
    Status status = kind >= SPECIMEN_WALL
                        ? sliding_specimen(&specimen, s->trial, kind, which, error)
                        : spring_specimen(&specimen, s->trial->setup, (ConstraintKind)kind, false, error);
    for (int index = 0; index < variations && status == STATUS_OK && specimen.setup.particles.count > 0;
         index++) {
        s->tried++;
        status = test_variation(s, &specimen, kind, which, index, error);
        if (status == STATUS_NOT_OFFERED) {
            s->declined++;
            s->refusal = *error;
            status = STATUS_OK;
        }
    }
    case_free(&specimen.setup);
    if (status == STATUS_BLEW_UP)
        error_prefix(error, "on the %s specimen", SPECIMEN_NAMES[kind]);
    return status;
}

// This is only reported, so a run that is declined or unstable just gives no value.
static Status measure_at_own_step(Survey *s, SpecimenKind kind, Error *error)
{
    Specimen specimen;
    s->at_own_step[kind] = NO_MATERIAL;
    if (kind >= SPECIMEN_WALL) // friction has no time of its own to compare a step with
        return STATUS_OK;
    Status status = spring_specimen(&specimen, s->trial->setup, (ConstraintKind)kind, true, error);
    if (status == STATUS_OK && specimen.setup.particles.count > 0)
        status = measure_rungs(s->trial, &specimen, 0, 1, &s->at_own_step[kind], error);
    case_free(&specimen.setup);
    return status == STATUS_NOT_OFFERED || status == STATUS_BLEW_UP ? STATUS_OK : status;
}

// What is left of an extrapolation to 0 would only distract.
static double shown(const Delivery *d, double value)
{
    return fabs(value) <= d->sequence.allowed && d->sequence.asked == 0 ? 0 : value;
}

static void describe_worst(const Delivery *d, Result *result)
{
    const Tendency *t = &d->tendency;
    const Sequence *values = &d->sequence;
    const char *property = PROPERTY_NAMES[d->property];
    result_add_reason(result, "with %ld iteration%s and the %s sweep, the %s %s%s ", d->variation.iterations,
                      d->variation.iterations == 1 ? "" : "s", XPBD_SWEEPS[d->variation.sweep],
                      SPECIMEN_NAMES[d->specimen], property, d->place);
    if (t->settles)
        result_add_reason(result, "tends to %.4g", t->limit);
    else if (isinf(t->limit))
        result_add_reason(result, "is infinite");
    else if (isnan(t->limit))
        result_add_reason(result, "has no value, since the contact bears no load");
    else
        result_add_reason(result, "%s: it goes from %.4g at h = %s to %.4g at h = %s",
                          t->verdict == VERDICT_FAIL ? "depends on the step" : "has not settled",
                          values->value[0], number_step(ldexp(d->finest_step, (int)values->count - 1)).text,
                          t->limit, number_step(d->finest_step).text);
    result_add_reason(result, ", where %.4g was asked for", values->asked);
    if (d->property == DRAG)
        result_add_reason(result, ". That is the rate at which it loses a uniform velocity");
}

static void set_metric(Result *result, const Delivery *d, const char *suffix, double value)
{
    char name[sizeof result->metrics->name];
    FORMAT(name, "%s_%s%s", SPECIMEN_NAMES[d->specimen], PROPERTY_NAMES[d->property], suffix);
    result_set_metric(result, name, value);
}

static void report_delivery(const Delivery *d, double at_own_step, bool is_first, Result *result)
{
    set_metric(result, d, "", d->tendency.limit);
    if (d->property == DRAG)
        return;
    set_metric(result, d, "_asked", d->sequence.asked);
    result_add_reason(result, "%s%s %s %.4g for %.4g", is_first ? ". Delivered as h falls: " : ", ",
                      SPECIMEN_NAMES[d->specimen], PROPERTY_NAMES[d->property], shown(d, d->tendency.limit),
                      d->sequence.asked);
    if (isnan(at_own_step))
        return;
    set_metric(result, d, "_at_step", at_own_step);
    result_add_reason(result, " (%.4g at the case's step)", shown(d, at_own_step));
}

static void report(const Survey *s, Result *result)
{
    const Delivery *worst = &s->worst[0][0];
    for (int k = 0; k < SPECIMEN_KINDS * PROPERTIES; k++)
        if (is_worse_delivery(&s->worst[k / PROPERTIES][k % PROPERTIES], worst))
            worst = &s->worst[k / PROPERTIES][k % PROPERTIES];
    const Verdict verdict = worst->tendency.verdict;
    result_conclude(result, verdict, "%s",
                    verdict == VERDICT_PASS ? "the material is the one asked for" : "");
    if (verdict != VERDICT_PASS)
        describe_worst(worst, result);
    const XpbdParameters *p = s->trial->setup->parameters;
    if (verdict == VERDICT_FAIL && worst->property != FRICTION && p->form == XPBD_CLASSIC)
        result_add_reason(result, ". " XPBD_CLASSIC_TURNS_RIGID);
    // A pass shows the first constant in the table of verdicts, since the nearest miss is often a mere 0.
    const Delivery *headline = worst;
    for (int k = 0, told = 0; k < SPECIMEN_KINDS * PROPERTIES; k++) {
        const Delivery *d = &s->worst[k / PROPERTIES][k % PROPERTIES];
        if (d->sequence.count == 0)
            continue;
        if (verdict == VERDICT_PASS && told == 0)
            headline = d;
        report_delivery(d, s->at_own_step[d->specimen].of[d->property], told++ == 0, result);
    }
    if (s->declined > 0)
        result_add_reason(result, ". The solver declined %d of %d variations: %s", s->declined, s->tried,
                          s->refusal.message);
    result_set_metric(result, "ratio", deviation(worst));
    FORMAT(result->measured, "%s %.4g", PROPERTY_NAMES[headline->property],
           shown(headline, headline->tendency.limit));
    FORMAT(result->limit, "%.4g +- %.2g", headline->sequence.asked, headline->sequence.allowed);
    if (verdict != VERDICT_SKIP)
        trial_conclude(s->trial, result, verdict == VERDICT_PASS);
}

static Status judge(const Trial *trial, Result *result, Error *error)
{
    static const char *const COLUMNS[] = {"specimen:distance,bend,volume,wall,plane,sphere,hollow,pair,fixed",
                                          "iterations",
                                          "sweep:listed,colored,jacobi",
                                          "h",
                                          "stiffness",
                                          "stiffness_asked",
                                          "damping",
                                          "damping_asked",
                                          "drag",
                                          "friction",
                                          "friction_asked",
                                          NULL};
    table_start(&result->series, "material", COLUMNS);
    Survey s = {trial, result, .tried = 0};
    for (int kind = 0; kind < SPECIMEN_KINDS; kind++) {
        // A solver may have code of its own for each wall.
        for (size_t which = 0; which < (kind == SPECIMEN_WALL && trial->traits.rough_walls ? 6 : 1); which++)
            TRY(test_specimen(&s, (SpecimenKind)kind, which, error));
        TRY(measure_at_own_step(&s, (SpecimenKind)kind, error));
    }
    if (s.tried == 0)
        return FAIL(error, STATUS_UNSUPPORTED, "there is no compliant constraint and no contact");
    if (s.declined == s.tried)
        return FAIL(error, STATUS_NOT_OFFERED, "%s", s.refusal.message);
    report(&s, result);
    return STATUS_OK;
}

static const char *why_unsuited(const Trial *trial)
{
    return trial->traits.is_elastic ? NULL : "only xpbd has a material";
}

static Load load(const Case *setup, const void *options)
{
    (void)setup;
    (void)options;
    return (Load){8, 2e4}; // the specimens are the same size in any case
}

static bool is_xpbd(const Case *setup)
{
    return setup->model == &xpbd_model;
}

const Check material_check = {
    .name = "material",
    .summary = "the stiffness, damping and friction that a solver delivers are those asked for",
    .options = OPTIONS,
    .options_size = sizeof(Options),
    .metrics =
        METRICS("ratio", "@(distance|bend|volume)_@(stiffness|damping)?(_asked|_at_step)",
                "@(distance|bend|volume)_drag", "@(wall|plane|sphere|hollow|pair|fixed)_friction?(_asked)"),
    .judge = judge,
    .laws = LAW(CONVERGENCE),
    .needs = CAN_STEP,
    .why_unsuited = why_unsuited,
    .runs_by_default = is_xpbd,
    .load = load,
};
