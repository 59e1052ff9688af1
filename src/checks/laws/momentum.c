// Only outer forces change the total momentum, in each direction until a boundary may have pushed that way.
// In a first-order model they set it. The jumps on a sliding seam are added back.
#include "checks/error_map.h"
#include "checks/laws/evidence.h"
#include "checks/one_step.h"
#include "checks/order/sensitivity.h"
#include "checks/reach.h"
#include "search/cell_list.h"
#include "search/search_pairs.h"
#include "util/threads.h"

// As shares of the velocity scale. Pair terms cancel exactly, which leaves the rounding of each particle's
// sums.
#define DOUBLE_LIMIT 1e-13
#define SINGLE_LIMIT 2e-6

// An error is no rounding if it stays within this share of itself while the step is halved this often.
#define SAME_ERROR 0.25
enum { HALVINGS = 3 };

typedef struct {
    const Trial *trial;
    Result *result;
    double total_mass, speed_scale;
    double samples;  // over how many equal particles the mean is, in effect
    double contacts; // the most neighbors that a hard sphere starts with
    Vec initial;     // mean velocity
    double jumps,
        jump_sizes;  // what crossings took from the mean along x, and the terms that were rounded for it
    double taken_up; // the mean velocity that boundaries have added
    double tightest_limit;
    long steps;                     // in which some direction was judged
    Reading beyond_sums;            // the largest error that only v = (x - x_old)/h excuses
    Vec excess, excess_beyond_sums; // of the mean velocity: after the last step, and at that error
    LimitTest test;
    Evidence evidence;
} MomentumBalance;

typedef struct {
    Vec velocity, force;
    double speed, force_size; // root mean squares
    double force_error_bound; // the mean rounding within a formula, and its change within a step
} Means;

// Another scheme may take the outer force anywhere in the step: at its end, or where the free move leads.
static double change_of_force(const Case *now, const Frame *frame, size_t i, Vec f)
{
    Case later = *now;
    case_set_start(&later, now->start + now->step);
    const Vec flown = vec_step(now->particles.x[i], now->step, f), free = box_wrap(&later.box, flown, NULL);
    // The flow's jump on a sliding seam is no change.
    const Vec at_end = vec_add(now->model->outer_force(&later, i, frame->x[i]),
                               box_image_velocity(&later.box, flown, frame->x[i])),
              if_free = vec_add(now->model->outer_force(&later, i, free),
                                box_image_velocity(&later.box, flown, free));
    return vec_norm(vec_sub(at_end, f)) + vec_norm(vec_sub(if_free, f));
}

// In long double, so that a million terms add no error of their own.
typedef struct {
    long double velocity[3], force[3];
    double squared_speed, squared_force, force_error_bound;
} Sums;

static inline Sums sum_of(Sums a, Sums b)
{
    for (int axis = 0; axis < 3; axis++) {
        a.velocity[axis] += b.velocity[axis];
        a.force[axis] += b.force[axis];
    }
    a.squared_speed += b.squared_speed;
    a.squared_force += b.squared_force;
    a.force_error_bound += b.force_error_bound;
    return a;
}

static inline Sums terms_of(const MomentumBalance *balance, const Case *now, const Frame *frame, size_t i)
{
    const Trial *trial = balance->trial;
    const double share = trial_mass(trial, i) / balance->total_mass;
    const Vec x = now->particles.x[i], f = now->model->outer_force(now, i, x);
    Sums terms = {.squared_speed = share * vec_dot(frame->v[i], frame->v[i]),
                  .squared_force = share * vec_dot(f, f)};
    for (int axis = 0; axis < 3; axis++) {
        terms.velocity[axis] = (long double)(share * frame->v[i].e[axis]);
        terms.force[axis] = (long double)(share * f.e[axis]);
    }
    if (trial->traits.first_order && trial_has_own_step(trial))
        terms.force_error_bound += share * change_of_force(now, frame, i, f);
    if (trial->traits.force_error_bound)
        terms.force_error_bound +=
            share * trial->traits.force_error_bound(now, i, x, now->start, 4 * trial->solver->roundoff);
    return terms;
}

static Means means_of(const MomentumBalance *balance, const Frame *before, const Frame *frame)
{
    const Case now = case_from_frame(balance->trial->setup, before, 0);
    Sums sums = {0};
    FOLD_PARTICLES(Sums, sums, sum_of, i, frame->count, terms_of(balance, &now, frame, i));
    return (Means){vec((double)sums.velocity[0], (double)sums.velocity[1], (double)sums.velocity[2]),
                   vec((double)sums.force[0], (double)sums.force[1], (double)sums.force[2]),
                   sqrt(sums.squared_speed), sqrt(sums.squared_force), sums.force_error_bound};
}

// One rounding of a position, as a share of the velocity scale.
static double displacement_rounding(const MomentumBalance *balance, const Frame *frame)
{
    const Trial *trial = balance->trial;
    return trial->solver->roundoff * frame_length_scale(&trial->setup->box, &trial->traits, frame) /
           trial->setup->step / balance->speed_scale;
}

static double limit_at(const MomentumBalance *balance, const Frame *frame, const Means *means)
{
    const Trial *trial = balance->trial;
    const double u = trial->solver->roundoff, steps = (double)frame->step;
    const double limit = u < ROUNDOFF_SINGLE ? DOUBLE_LIMIT : SINGLE_LIMIT;
    // A correct solver may take v from a displacement, which costs a few roundings of L/h. A sweep in place
    // rounds once for each contact, which a mean over few heavy particles does not average away.
    if (trial->traits.first_order)
        return limit + means->force_error_bound / balance->speed_scale +
               4 * sqrt(fmax(1, balance->contacts / balance->samples)) *
                   displacement_rounding(balance, frame);
    // Adding the same h f again and again can round the same way each time. Other roundings walk at random.
    // A flight that follows impacts adds it in halves. The rounded weights of two states need not add up
    // to 1.
    const double kicks = trial->traits.follows_impacts || trial->traits.two_step ? 2 * steps : steps;
    const double piled_up =
        means->force_size > 0 || trial->traits.two_step ? kicks : 4 * sqrt(steps / balance->samples);
    return fmax(limit, piled_up * u);
}

// The speed of the images is rounded, and so is the normal of a plane, the same way each time.
static double boundary_allowance(const MomentumBalance *balance)
{
    const Obstacles *obstacles = balance->trial->traits.obstacles;
    const double along_planes = obstacles && obstacles->plane_count > 0 ? balance->taken_up : 0;
    return 4 * balance->trial->solver->roundoff * (balance->jump_sizes + along_planes) / balance->speed_scale;
}

// With inertia, a velocity that is taken from a displacement keeps the roundings of every step. They walk at
// random, but the fall h^2 f can round the same way each time, for all particles alike. So can the pull of a
// constraint, and each correction in place is a rounding of its own.
static double displacement_allowance(const MomentumBalance *balance, const Frame *frame, const Means *means)
{
    const Traits *traits = &balance->trial->traits;
    if (traits->first_order || !traits->velocity_from_positions)
        return 0;
    const double steps = (double)frame->step, walk = 4 * fmax(1, 2 * sqrt(steps / balance->samples));
    // Grains that travel in lasting contact can round their common move the same way at each step.
    const double of_travel = traits->hard_spheres ? 2 * steps * balance->trial->solver->roundoff : 0;
    const bool is_steady = means->force_size > 0 || traits->corrections > 0;
    return of_travel + (is_steady ? fmax(walk, 2 * steps) : walk) *
                           (sqrt(fmax(1, traits->corrections / 2)) + balance->contacts / 4) *
                           displacement_rounding(balance, frame);
}

// A total belongs to no particle. With a reference, this names the one that strayed most from its step.
static Status locate_failure(MomentumBalance *balance, const Frame *before, const Frame *frame, Error *error)
{
    const Trial *trial = balance->trial;
    TRY(trial_keep_counterexample(trial, before, 0, error));
    if (!trial->reference)
        return STATUS_OK;
    const StepStandard standard = {trial->setup, &trial->traits, trial->reference,
                                   rounding_unit(trial->solver), .any_tie_break = false};
    StepFinding finding;
    const Status status = judge_step(&standard, before, frame, &finding, error);
    if (status == STATUS_OK) {
        balance->test.first_bad.particle = step_finding_worst(&finding).particle;
        error_map_add(trial, frame, finding.ratios, balance->result);
    }
    step_finding_free(&finding);
    return status;
}

// Touching a wall that may have friction ends all directions. False if none is left.
static bool close_touched_directions(MomentumBalance *balance, const Frame *before, const Frame *frame)
{
    const Trial *trial = balance->trial;
    const bool is_rough = trial->traits.keeps_setting || trial->traits.rough_walls;
    evidence_close_touched(&balance->evidence, before, frame);
    return balance->evidence.closed.count < (is_rough ? 1 : trial->setup->box.dimension);
}

static Vec free_part(const MomentumBalance *balance, Vec a)
{
    return directions_remove(&balance->evidence.closed, a);
}

// A first-order model starts each step afresh, so only that step's jumps count.
static void add_jumps(MomentumBalance *balance, const Frame *before, const Frame *frame)
{
    const Trial *trial = balance->trial;
    const Box *box = &trial->setup->box;
    if (trial->traits.first_order)
        balance->jumps = balance->jump_sizes = 0;
    for (size_t i = 0; i < frame->count && box->shear != 0; i++) {
        const double share = trial_mass(trial, i) / balance->total_mass,
                     jump = box_shift(box, seam_crossings(trial->setup, before, frame, i), 0).dv.e[0];
        balance->jumps += share * jump;
        balance->jump_sizes += jump != 0 ? share * (fabs(jump) + fabs(frame->v[i].e[0])) : 0;
    }
}

// A leapfrog may report velocities half a step early or late, which shifts the mean by half a step's fall.
static void allow_half_step(MomentumBalance *balance, const Means *means)
{
    const Vec half = free_part(balance, vec_scale(balance->trial->setup->step / 2, means->force));
    const Vec excess = free_part(balance, vec_sub(means->velocity, vec_step(balance->initial, 2, half)));
    if (vec_norm(excess) > vec_norm(half) / 2)
        balance->initial = vec_step(balance->initial, vec_dot(excess, half) > 0 ? 1 : -1, half);
}

static Means add_frame(MomentumBalance *balance, const Frame *before, const Frame *frame)
{
    const Case *setup = balance->trial->setup;
    const bool first_order = balance->trial->traits.first_order;
    const Frame given = case_first_frame(setup); // not the solver's own, which it may have misread
    Means means = before ? means_of(balance, before, frame) : means_of(balance, &given, &given);
    if (!before) {
        balance->initial = means.velocity;
        balance->speed_scale = first_order ? 0 : means.speed;
        return means;
    }
    add_jumps(balance, before, frame);
    means.velocity.e[0] += balance->jumps;
    if (frame->step == 1 && !first_order && trial_has_own_step(balance->trial))
        allow_half_step(balance, &means);
    const double elapsed = (double)frame->step * setup->step;
    const Vec due = first_order ? means.force : vec_step(balance->initial, elapsed, means.force);
    balance->excess = free_part(balance, vec_sub(means.velocity, due));
    balance->taken_up =
        fmax(balance->taken_up, vec_norm(vec_sub(vec_sub(means.velocity, due), balance->excess)));
    balance->speed_scale =
        fmax(balance->speed_scale, fmax(means.speed, means.force_size * (first_order ? 1 : setup->step)));
    return means;
}

// A solver may evaluate a pair's formula once for each of the two, and round it differently. This is dear, so
// it is added only to a limit that would otherwise be missed.
static Status allow_pair_rounding(const MomentumBalance *balance, const Frame *before, Reading *reading,
                                  Error *error)
{
    const Trial *trial = balance->trial;
    const Traits *traits = &trial->traits;
    if (!traits->pair_error_bound || reading->value <= reading->limit)
        return STATUS_OK;
    const Case now = case_from_frame(trial->setup, before, 0);
    const double unit = 4 * trial->solver->roundoff,
                 slack = unit * frame_length_scale(&now.box, traits, before);
    PairList pairs;
    const Search search = {&now.box, &now.particles,
                           fmin(traits->range + slack, box_longest_range(&now.box))};
    TRY(search_touching(&search, now.particles.radius, traits->gap + slack, &pairs, error));
    for (size_t i = 0; i < before->count; i++)
        for (const Neighbor *n = &pairs.neighbors[pairs.first[i]]; n < &pairs.neighbors[pairs.first[i + 1]];
             n++)
            reading->limit += traits->pair_error_bound(&now, i, n->j, n->distance, now.start, slack, unit) /
                              balance->total_mass / balance->speed_scale;
    pairs_free(&pairs);
    return STATUS_OK;
}

static Status visit(void *context, const Frame *before, const Frame *frame, Error *error)
{
    MomentumBalance *balance = context;
    const Case *setup = balance->trial->setup;
    if (before && !close_touched_directions(balance, before, frame))
        return STATUS_OK;
    balance->steps = frame->step;
    TRY(seam_count_step(&balance->evidence.seam, balance->trial, setup, before, frame, error));
    evidence_add_step(&balance->evidence, before, frame);
    const Means means = add_frame(balance, before, frame);
    if (!before || balance->speed_scale == 0)
        return STATUS_OK;
    Reading reading = {vec_norm(balance->excess) / balance->speed_scale,
                       limit_at(balance, frame, &means) + boundary_allowance(balance), frame->step,
                       NO_PARTICLE};
    TRY(allow_pair_rounding(balance, before, &reading, error));
    balance->tightest_limit = fmin(balance->tightest_limit, reading.limit);
    if (reading.value > reading.limit && reading.value > balance->beyond_sums.value) {
        balance->beyond_sums = reading;
        balance->excess_beyond_sums = balance->excess;
    }
    reading.limit += displacement_allowance(balance, frame, &means);
    history_add(balance->result, setup, reading);
    return limit_observe(&balance->test, reading) ? locate_failure(balance, before, frame, error) : STATUS_OK;
}

static Status visit_finer(void *context, const Frame *before, const Frame *frame, Error *error)
{
    (void)error;
    add_frame(context, before, frame);
    return STATUS_OK;
}

// The rounding of a position, divided by h, is another one at each step size. An unequal force is the same. A
// solver that takes all of v from positions is left out, since it can lose the same small force at every
// size.
static bool is_same_at_finer_steps(const MomentumBalance *balance)
{
    if (!trial_has_own_step(balance->trial) || may_difference_velocities(balance->trial))
        return false;
    const Vec excess = balance->excess_beyond_sums;
    Case setup = *balance->trial->setup;
    setup.steps = balance->beyond_sums.step;
    Trial trial = *balance->trial;
    trial.setup = &setup;
    for (int k = 0; k < HALVINGS; k++) {
        setup = case_with_step(&setup, setup.step / 2);
        MomentumBalance finer = {&trial, .total_mass = balance->total_mass, .evidence = balance->evidence};
        Error ignored; // a solver that cannot take these steps keeps the wider limit
        if (visit_run(trial.solver, &setup, visit_finer, &finer, &ignored) != STATUS_OK ||
            !(vec_norm(vec_sub(finer.excess, excess)) < SAME_ERROR * vec_norm(excess)))
            return false;
    }
    return true;
}

static void report_displacements(const MomentumBalance *balance, Result *result)
{
    if (balance->beyond_sums.value > 0 && !balance->test.failed)
        result_conclude(result, VERDICT_PASS,
                        "the relative error of the total momentum reaches %.2g, where sums alone would lose "
                        "%.2g. That is within the cost of v = (x - x_old)/h, which takes on the rounding of "
                        "x; adding each correction "
                        "over h to v avoids it",
                        balance->beyond_sums.value, balance->beyond_sums.limit);
}

// A heavy particle in a crowd can lose each of its many small pushes to rounding.
static Status count_contacts(MomentumBalance *balance, Error *error)
{
    const Case *setup = balance->trial->setup;
    const Traits *traits = &balance->trial->traits;
    if (!traits->hard_spheres || traits->range == 0)
        return STATUS_OK;
    const size_t count = setup->particles.count;
    Neighbors near = {0};
    Pool pool = {0};
    const double end = case_time(setup, setup->steps);
    const Reach reach = {stretched_radii(setup, traits, end, 1, &pool), usual_range(setup, traits),
                         traits->range};
    const Status status =
        pool.failed ? OUT_OF_MEMORY(error)
                    : neighbors_find_sized(&near, &setup->box, setup->particles.x, count, reach, error);
    pool_free(&pool);
    if (status == STATUS_OK)
        FOLD_PARTICLES(double, balance->contacts, fmax, i, count, (double)near.of[i].count);
    neighbors_free(&near);
    return status;
}

static Status judge(const Trial *trial, Result *result, Error *error)
{
    MomentumBalance balance = {.trial = trial,
                               .result = result,
                               .tightest_limit = (double)INFINITY,
                               .evidence =
                                   evidence_start(trial, EVENT_MOTION | EVENT_EXCHANGE | EVENT_TRAFFIC)};
    for (size_t i = 0; i < trial->setup->particles.count; i++)
        balance.total_mass += trial_mass(trial, i);
    double squared_shares = 0;
    for (size_t i = 0; i < trial->setup->particles.count; i++)
        squared_shares += pow(trial_mass(trial, i) / balance.total_mass, 2);
    balance.samples = 1 / squared_shares;
    TRY(count_contacts(&balance, error));
    balance.evidence.closed.count = 0;
    history_start(result, "momentum");
    TRY(limit_failure_outranks(&balance.test, trial, trial_visit_steps(trial, visit, &balance, error)));
    const Boundaries *all = &balance.evidence.boundaries;
    const char *barriers = all->count > all->wall_count ? "obstacles" : "walls";
    if (balance.steps == 0 && trial->setup->steps > 0)
        return FAIL(error, STATUS_UNSUPPORTED,
                    "%s take up momentum, and they are within reach from the start", barriers);
    const bool persists =
        !balance.test.failed && balance.beyond_sums.value > 0 && is_same_at_finer_steps(&balance);
    if (persists) {
        const Frame first = case_first_frame(trial->setup);
        limit_observe(&balance.test, balance.beyond_sums);
        TRY(trial_keep_counterexample(trial, &first, 0, error));
    }
    limit_report(&balance.test, trial, "the relative error of the total momentum", result);
    if (persists)
        result_add_reason(result, ". It is the same at shorter steps, so it is no rounding");
    report_displacements(&balance, result);
    if (balance.steps < trial->setup->steps && !balance.test.failed)
        result_add_reason(result, ", over the %ld steps before the %s are touched", balance.steps, barriers);
    seam_report(&balance.evidence.seam, &trial->setup->box, result);
    trial_conclude(trial, result, !balance.test.failed);
    TRY(evidence_require(&balance.evidence, result, error));
    trial_require_sharp_limit(trial, result, fmax(balance.tightest_limit, balance.beyond_sums.value));
    return STATUS_OK;
}

static const Parameter OPTIONS[] = {EXPECT_OPTION, SEAM_OPTION, {0}};

const Check momentum_check = {
    .name = "momentum",
    .summary = "only outer forces change the total momentum, at every step",
    .options = OPTIONS,
    .options_size = sizeof(CommonOptions),
    .metrics = METRICS(LIMIT_METRICS, SEAM_METRICS),
    .judge = judge,
    .laws = LAW(MOMENTUM),
    .needs = CAN_STEP,
};
