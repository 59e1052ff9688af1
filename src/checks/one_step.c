// A particle passes if its error is within the plain bound, which is that of one step's rounding. If one does
// not, the step is repeated from states that are nudged by rounding. These repeats, the probes, show how far
// the step amplifies rounding, and which branches rounding can flip, with no knowledge of the model.
#include "checks/one_step.h"

#include "checks/patch.h"
#include "models/boundaries.h"
#include "util/threads.h"

// Position, wrap and the sums of a step each round a few times, and OpenCL allows 3 ulp in sqrt and division.
#define ROUNDINGS_PER_STEP 8

// A branch that rounding flips is taken by about every third probe or more, so this many do not miss it.
enum { PROBES = 64 };
enum { HURRIED_PROBES = 8, FEW_PARTICLES = 64 };

// Amplified rounding has a long tail, which a run of millions of particle steps reaches. So a step gets more
// probes if its particles are wrong by no more than these factors.
enum { MOST_PROBES = 1024 };
#define NEAR_MISS 1.5
#define NEAR_MISS_OF_BRANCHES 4
#define NEAR_MISS_OF_CHAOS 32
#define NEAREST_MISS 1.125 // beyond this, a large system gets only a quarter of those probes

// In plain bounds. Probes that scatter this far have passed a near collision, whose tail is the longest.
#define CHAOTIC_SPREAD 1000

// A batch of seeds shares one patch, whose radius is in interaction ranges.
enum { MOST_SEEDS = 8, WIDEST_PATCH = 24 };

// After this many batches, probing the whole system is cheaper.
enum { FEWEST_BATCHES = 24, PARTICLES_PER_BATCH = 4096 };

// In plain bounds. Outcomes further apart than this are different branches, not amplified rounding.
#define BRANCH_GAP 8

typedef struct {
    double x, v;
} Bounds;

// What the probes showed about one particle. Distances are in plain bounds.
typedef struct {
    Bounds bound, error, spread;
    double nearest_probe;
    Vec other_x, other_v; // the first outcome on another branch
    bool has_other, scattered;
    bool is_judged; // it must pass before the probing ends
} ProbeSpread;

typedef struct {
    const StepStandard *standard;
    const Frame *before, *after;
    StepFinding *finding;
    Box start, end; // at the two times of the step
    Case now;       // that starts where the step does
    LengthScales scales;
    ProbeSpread *spreads;
    Frame nudged, outcome;
    void *nudged_parameters;
} StepJudgement;

static Status keep_frame(void *target, const Frame *frame, Error *error)
{
    (void)error;
    frame_assign(target, frame);
    return STATUS_OK;
}

static Status standard_step(const StepStandard *standard, const Case *setup, const Frame *state,
                            double injected, Frame *outcome, Error *error)
{
    Run run = {case_from_frame(setup, state, 1), 0, {keep_frame, outcome}, NULL};
    run.setup.past = state->past;
    const Status status = injected > 0
                              ? solver_run_with_rounding(standard->solver, &run, 1,
                                                         &(InjectedRounding){.relative = injected}, error)
                              : standard->solver->run(standard->solver, &run, error);
    if (status == STATUS_BLEW_UP)
        error_prefix(error, "from the solver's state at step %ld, in the %s", state->step,
                     standard->solver->name);
    return status;
}

// Between two boundaries, a solver that follows every impact goes on until the hops are as low as its
// rounding. Its velocity is then uncertain by the speed of such a hop.
static double collapse_speed(const StepStandard *standard, Vec x, double reach, double gravity, double height)
{
    if (!standard->traits->follows_impacts)
        return 0;
    Boundaries all;
    boundaries_list(&all, &standard->setup->box, standard->traits->obstacles);
    size_t near = 0;
    for (size_t k = 0; k < all.count; k++)
        near += boundary_gap(&all, k, x).distance < reach;
    return near >= 2 ? sqrt(2 * gravity * height) : 0;
}

static Bounds plain_bounds(const StepJudgement *judgement, size_t i)
{
    const StepStandard *standard = judgement->standard;
    const Case *setup = standard->setup;
    const Frame *expected = &judgement->finding->expected;
    const double h = setup->step, rounding = ROUNDINGS_PER_STEP * standard->unit;
    const double before_speed = standard->traits->first_order ? 0 : vec_norm(judgement->before->v[i]);
    const double speed = fmax(before_speed, vec_norm(expected->v[i]));
    const double L = fmax(wrapped_length(&setup->box, h * speed),
                          fmax(length_scale_at(judgement->scales, judgement->before->x[i]),
                               length_scale_at(judgement->scales, expected->x[i])));
    const double kick = h * vec_norm(setup->model->outer_force(&judgement->now, i, judgement->before->x[i]));
    const double collapse =
        collapse_speed(standard, expected->x[i], h * (speed + kick), kick / h, rounding * L);
    // Never quite 0, even for a boid at rest: the probes are measured in it.
    const double from_positions =
        (standard->traits->velocity_from_positions ? 1 : standard->unit * standard->unit) * L / h;
    const double jump = fabs(setup->box.shear) * box_side(&setup->box, 1);
    return (Bounds){rounding * L + h * collapse,
                    rounding * (speed + jump + kick + from_positions) + collapse};
}

static double in_bounds(double distance, double bound)
{
    return distance == 0 ? 0 : distance / bound;
}

static double larger(Bounds a)
{
    return worst_of(a.x, a.v);
}

static Bounds each_apart(const StepJudgement *judgement, size_t i, Vec x, Vec v, Vec other_x, Vec other_v)
{
    const Bounds bound = judgement->spreads[i].bound;
    return (Bounds){
        in_bounds(box_distance(&judgement->end, x, other_x), bound.x),
        in_bounds(vec_norm(box_relative_velocity(&judgement->end, x, other_x, v, other_v)), bound.v)};
}

static double apart(const StepJudgement *judgement, size_t i, Vec x, Vec v, Vec other_x, Vec other_v)
{
    return larger(each_apart(judgement, i, x, v, other_x, other_v));
}

static void record_probe(StepJudgement *judgement, size_t i)
{
    const Frame *expected = &judgement->finding->expected;
    ProbeSpread *probes = &judgement->spreads[i];
    // Less the nudge itself, which the plain bound already covers.
    const Vec x = vec_sub(judgement->outcome.x[i],
                          box_separation(&judgement->start, judgement->nudged.x[i], judgement->before->x[i]));
    const Vec v = judgement->outcome.v[i];
    const Bounds each = each_apart(judgement, i, x, v, expected->x[i], expected->v[i]);
    const double deviation = larger(each);
    probes->spread = (Bounds){fmax(probes->spread.x, each.x), fmax(probes->spread.v, each.v)};
    probes->nearest_probe = fmin(probes->nearest_probe,
                                 apart(judgement, i, x, v, judgement->after->x[i], judgement->after->v[i]));
    if (deviation <= BRANCH_GAP)
        return;
    if (!probes->has_other) {
        probes->has_other = true;
        probes->other_x = x;
        probes->other_v = v;
    }
    // A deviation of a few gaps may be the tail of a wide cloud, not a branch.
    probes->scattered = probes->scattered || deviation < 4 * BRANCH_GAP ||
                        apart(judgement, i, x, v, probes->other_x, probes->other_v) > BRANCH_GAP;
}

// How many plain bounds the particle may be off. An uncertain velocity does not excuse a wrong position.
static Bounds allowance_of(const ProbeSpread *probes)
{
    const double error = larger(probes->error);
    if (error <= 1 || !isfinite(error))
        return (Bounds){1, 1};
    if (probes->has_other && !probes->scattered) { // two clean branches: either, but nothing between them
        const double allowance = BRANCH_GAP * error / fmax(probes->nearest_probe, 1);
        return (Bounds){allowance, allowance};
    }
    const double reach = probes->has_other ? 2 : 1;
    return (Bounds){1 + reach * probes->spread.x, 1 + reach * probes->spread.v};
}

// The particle's error over what it is allowed.
static double ratio_of(const ProbeSpread *probes)
{
    const Bounds allowance = allowance_of(probes);
    return worst_of(probes->error.x / allowance.x, probes->error.v / allowance.v);
}

static double near_miss_of(const ProbeSpread *probes)
{
    return probes->scattered && larger(probes->spread) > CHAOTIC_SPREAD ? NEAR_MISS_OF_CHAOS
           : probes->has_other                                          ? NEAR_MISS_OF_BRANCHES
                                                                        : NEAR_MISS;
}

static int probes_needed(const StepJudgement *judgement)
{
    const bool is_hurried = judgement->standard->is_rerun && judgement->before->count > FEW_PARTICLES;
    int needed = 0;
    for (const ProbeSpread *p = judgement->spreads; p < judgement->spreads + judgement->before->count; p++) {
        const double ratio = p->is_judged ? ratio_of(p) : 0;
        if (!(ratio <= 1 || ratio < near_miss_of(p)))
            return is_hurried ? HURRIED_PROBES : PROBES;
        const bool is_dear = judgement->before->count > FEW_PARTICLES && ratio > NEAREST_MISS;
        if (ratio > 1 && needed < MOST_PROBES)
            needed = is_dear ? MOST_PROBES / 4 : MOST_PROBES;
    }
    return needed;
}

typedef struct {
    Reading position, velocity;
    size_t undecided;
} Summary;

static Summary both_summaries(Summary a, Summary b)
{
    return (Summary){worse_reading(a.position, b.position), worse_reading(a.velocity, b.velocity),
                     a.undecided + b.undecided};
}

static Summary summary_of(const StepJudgement *judgement, size_t i)
{
    const Frame *after = judgement->after, *expected = &judgement->finding->expected;
    const ProbeSpread *probes = &judgement->spreads[i];
    const double ratio = judgement->finding->ratios[i] = ratio_of(probes);
    const size_t undecided = larger(probes->error) > 1 && probes->has_other && ratio <= 1;
    if (!probes->is_judged)
        return (Summary){.undecided = undecided};
    const Bounds allowance = allowance_of(probes);
    const Vec x = after->x[i], right_x = expected->x[i];
    const double x_error = box_distance(&judgement->end, x, right_x);
    const double v_error =
        vec_norm(box_relative_velocity(&judgement->end, x, right_x, after->v[i], expected->v[i]));
    return (Summary){{x_error, allowance.x * probes->bound.x, after->step, i},
                     {v_error, allowance.v * probes->bound.v, after->step, i},
                     undecided};
}

static void summarize(const StepJudgement *judgement)
{
    StepFinding *finding = judgement->finding;
    Summary all = {finding->position, finding->velocity, 0};
    FOLD_PARTICLES(Summary, all, both_summaries, i, judgement->after->count, summary_of(judgement, i));
    finding->position = all.position;
    finding->velocity = all.velocity;
    finding->undecided = all.undecided;
}

static Frame pool_frame(Pool *pool, size_t count)
{
    return (Frame){.count = count, .x = POOL_NEW(pool, Vec, count), .v = POOL_NEW(pool, Vec, count)};
}

// Returns how much the step changes the particle, in its plain bounds.
static double compare_particle(const StepJudgement *judgement, size_t i)
{
    const Frame *before = judgement->before, *after = judgement->after,
                *expected = &judgement->finding->expected;
    ProbeSpread *probes = &judgement->spreads[i];
    probes->bound = plain_bounds(judgement, i);
    probes->error = each_apart(judgement, i, after->x[i], after->v[i], expected->x[i], expected->v[i]);
    probes->nearest_probe = larger(probes->error);
    probes->is_judged = true;
    judgement->finding->ratios[i] = ratio_of(probes);
    const Bounds change =
        each_apart(judgement, i, before->x[i], before->v[i], expected->x[i], expected->v[i]);
    return judgement->standard->traits->first_order ? change.x : larger(change);
}

static Status take_plain_step(StepJudgement *judgement, Error *error)
{
    const StepStandard *standard = judgement->standard;
    const Frame *before = judgement->before;
    StepFinding *finding = judgement->finding;
    Frame *expected = &finding->expected;
    Pool *pool = &finding->pool;
    finding->ratios = POOL_NEW(pool, double, before->count);
    *expected = pool_frame(pool, before->count);
    judgement->spreads = POOL_NEW(pool, ProbeSpread, before->count);
    judgement->nudged = pool_frame(pool, before->count);
    judgement->nudged_parameters = pool_alloc(pool, 1, standard->setup->model->parameters_size);
    if (pool->failed)
        return OUT_OF_MEMORY(error);
    judgement->now = case_from_frame(standard->setup, before, 0);
    judgement->scales = length_scales(&standard->setup->box, standard->traits);
    judgement->start = box_at(&standard->setup->box, case_time(standard->setup, before->step));
    judgement->end = box_at(&standard->setup->box, case_time(standard->setup, before->step + 1));
    frame_assign(&judgement->nudged, before);
    judgement->nudged.past = before->past;
    FOR_EACH_PARTICLE(
        i, before->count,
        box_wrap_particle(&judgement->start, &judgement->nudged.x[i], &judgement->nudged.v[i], NULL));
    TRY(standard_step(standard, standard->setup, &judgement->nudged, 0, expected, error));
    FOLD_PARTICLES(double, finding->change, fmax, i, before->count, compare_particle(judgement, i));
    return STATUS_OK;
}

static Status run_probes(StepJudgement *judgement, Error *error)
{
    const StepStandard *standard = judgement->standard;
    const Frame *before = judgement->before;
    judgement->outcome = pool_frame(&judgement->finding->pool, before->count);
    if (judgement->finding->pool.failed)
        return OUT_OF_MEMORY(error);
    for (int probe = 0; probe < probes_needed(judgement); probe++) {
        nudge_state(standard, before, probe, &judgement->nudged);
        const Case setting = nudge_setting(standard, before->step, probe, judgement->nudged_parameters);
        TRY(standard_step(standard, &setting, &judgement->nudged, STATE_NUDGE * standard->unit,
                          &judgement->outcome, error));
        FOR_EACH_PARTICLE(i, before->count, record_probe(judgement, i));
    }
    return STATUS_OK;
}

// Probes the seeds within their patch, if the patch alone gives them the step that the whole does.
static Status probe_patch(StepJudgement *whole, const Patch *patch, bool *fits, Error *error)
{
    StepStandard standard = *whole->standard;
    standard.setup = &patch->setup;
    StepFinding finding = {0};
    StepJudgement part = {&standard, &patch->before, &patch->after, .finding = &finding};
    Status status = take_plain_step(&part, error);
    *fits = status == STATUS_OK;
    for (size_t k = 0; k < patch->before.count && *fits; k++) {
        const size_t i = patch->source[k];
        const Frame *expected = &whole->finding->expected;
        part.spreads[k].is_judged = patch->is_seed[k];
        *fits = !patch->is_seed[k] || apart(whole, i, finding.expected.x[k], finding.expected.v[k],
                                            expected->x[i], expected->v[i]) < 0.01;
    }
    if (*fits)
        status = run_probes(&part, error);
    for (size_t k = 0; k < patch->before.count && *fits; k++) {
        if (!patch->is_seed[k])
            continue;
        whole->spreads[patch->source[k]] = part.spreads[k];
        whole->finding->ratios[patch->source[k]] = ratio_of(&part.spreads[k]);
    }
    step_finding_free(&finding);
    return status;
}

// The particles that are furthest over their bounds, worst first.
static size_t list_suspects(const StepJudgement *judgement, size_t seeds[MOST_SEEDS])
{
    const double *ratios = judgement->finding->ratios;
    size_t count = 0;
    for (size_t i = 0; i < judgement->before->count; i++) {
        if (ratios[i] <= 1 || (count == MOST_SEEDS && !is_worse(ratios[i], ratios[seeds[count - 1]])))
            continue;
        size_t k = count < MOST_SEEDS ? count++ : count - 1;
        for (; k > 0 && is_worse(ratios[i], ratios[seeds[k - 1]]); k--)
            seeds[k] = seeds[k - 1];
        seeds[k] = i;
    }
    return count;
}

// The others were not probed, so they may be further over their plain bounds and still be right.
static void judge_only(StepJudgement *judgement, const size_t *seeds, size_t count)
{
    FOR_EACH_PARTICLE(i, judgement->before->count, judgement->spreads[i].is_judged = false);
    for (size_t k = 0; k < count; k++)
        judgement->spreads[seeds[k]].is_judged = true;
}

// A step is local, so a large system is probed only around its suspects, until one of them is wrong. Sets
// *done to false if patches cannot decide.
static Status probe_in_patches(StepJudgement *judgement, bool *done, Error *error)
{
    const StepStandard *standard = judgement->standard;
    size_t seeds[MOST_SEEDS];
    *done = false;
    const size_t batches = FEWEST_BATCHES + judgement->before->count / PARTICLES_PER_BATCH;
    for (size_t batch = 0; batch < batches && !*done; batch++) {
        const size_t count = list_suspects(judgement, seeds);
        bool fits = count == 0;
        for (int ranges = 3; !fits; ranges *= 2) {
            Patch patch;
            Status status = patch_cut(&patch, standard->setup, judgement->before, judgement->after, seeds,
                                      count, ranges * reach_of_a_step(standard->traits), error);
            const bool is_small = 2 * patch.before.count < judgement->before->count && ranges <= WIDEST_PATCH;
            if (status == STATUS_OK && is_small)
                status = probe_patch(judgement, &patch, &fits, error);
            patch_free(&patch);
            if (status != STATUS_OK || !is_small)
                return status;
        }
        *done = count == 0;
        for (size_t k = 0; k < count; k++)
            *done |= !(ratio_of(&judgement->spreads[seeds[k]]) <= 1);
        if (*done && count > 0)
            judge_only(judgement, seeds, count);
    }
    return STATUS_OK;
}

Status judge_step(const StepStandard *standard, const Frame *before, const Frame *after, StepFinding *finding,
                  Error *error)
{
    *finding = (StepFinding){.position.step = after->step, .velocity.step = after->step};
    StepJudgement judgement = {standard, before, after, .finding = finding};
    TRY(take_plain_step(&judgement, error));
    bool done = standard->is_exact;
    if (!done && before->count > MOST_PARTICLES_PROBED_WHOLE)
        TRY(probe_in_patches(&judgement, &done, error));
    if (!done)
        TRY(run_probes(&judgement, error));
    summarize(&judgement);
    return STATUS_OK;
}

bool frame_hides_periods(const Trial *trial, const Frame *frame)
{
    const Box *box = &trial->setup->box;
    const double period = 2 * box_longest_range(box), h = trial->setup->step;
    for (size_t i = 0; i < frame->count && trial->traits.two_step && frame->past.v; i++) {
        const Vec unwrapped = vec_step(frame->past.x[i], h, frame->v[i]);
        const Vec change = box_relative_velocity(box, frame->x[i], unwrapped, frame->v[i], frame->past.v[i]);
        if (!trial->setup->particles.fixed[i] && h * vec_norm(change) > period)
            return true;
    }
    return false;
}

void step_finding_free(StepFinding *finding)
{
    pool_free(&finding->pool);
}
