// Two states that differ by a rounding must still be together after one step. A correct solver jumps only at
// a tie, such as a pair exactly at its cutoff. So each state is first shaken out of any tie, and a jump
// counts only if the same particle makes it after each of several shakes, whatever the size of the nudge.
#include "checks/laws/run_comparison.h"
#include "core/random.h"
#include "util/threads.h"

enum { STATES = 8, SHAKES = 3 };

// As a share of the particles' size.
#define SHAKE 1e-2

// In uL: the nudge to either side, and how far one step may take the two apart.
#define NUDGE 2
#define LIMIT 256

// A stiff step amplifies a nudge that is this much larger in proportion. A jump stays as it is.
#define LARGER_NUDGE 64
#define STIFF_GROWTH 8

typedef struct {
    const Trial *trial;
    Boundaries boundaries; // at the end of the step that is tried
    Case shaken;
    bool *is_free; // of each particle: it is not fixed, and no boundary is near
    double *jumps, *small, *large;
    double judged; // particle steps
    LimitTest test;
    Pool pool;
} Continuity;

// One particle is put on every seam, or in free space on the origin, where a search goes wrong most often.
static bool is_put_on_seam(const Continuity *c, int axis)
{
    const Box *box = &c->shaken.box;
    return c->trial->laws.holds[LAW_TRANSLATION] && axis < box->dimension && !box_has_walls(box, axis) &&
           !(axis == 1 && trial_pins_sliding_seam(c->trial));
}

// A solver's own physics may blow up within its obstacles.
static bool leads_into_own_obstacle(const Continuity *c, const Frame *state, Vec shift)
{
    size_t nearest;
    for (size_t i = 0; i < state->count && c->trial->traits.keeps_setting; i++)
        if (boundaries_clearance(&c->boundaries, vec_add(state->x[i], shift), &nearest) <
            fmin(c->trial->traits.wall_range, boundaries_clearance(&c->boundaries, state->x[i], &nearest)) -
                SHAKE * c->trial->traits.range)
            return true;
    return false;
}

typedef struct {
    const Frame *state;
    size_t chosen;
    bool on_seam[3];
    Vec shift;
    double size;
    Random random;
} Shake;

// Each particle draws its own stretch of the random numbers.
static Random random_of(Random random, size_t i, int dimension)
{
    random.drawn += i * (size_t)dimension;
    return random;
}

static void shake_particle(Continuity *c, const Shake *shake, size_t i)
{
    const Box *box = &c->shaken.box;
    const Frame *state = shake->state;
    Particles *particles = &c->shaken.particles;
    const Vec x = vec_add(state->x[i], shake->shift);
    Random random = random_of(shake->random, i, box->dimension);
    Vec noise = random_in_cube(&random, box->dimension);
    for (int axis = 0; axis < box->dimension && i == shake->chosen; axis++)
        noise.e[axis] *= !shake->on_seam[axis] && !box_is_tilted(box);
    size_t nearest;
    const bool is_clear =
        boundaries_clearance(&c->boundaries, x, &nearest) >
        wall_reach(c->trial, i) + 2 * (shake->size + c->shaken.step * vec_norm(state->v[i]));
    c->is_free[i] = is_clear && !particles->fixed[i];
    particles->x[i] = vec_step(x, is_clear ? shake->size : 0, noise);
    particles->v[i] = state->v[i];
    if (state->columns)
        particles->columns[i] = state->columns[i];
}

// The chosen particle stays on its seams, so the fixed ones must move too, or a tie with them would stay.
static void shake_all(Continuity *c, const Frame *state, size_t chosen, Random *random)
{
    const Box *box = &c->shaken.box;
    Shake shake = {state,
                   chosen,
                   {is_put_on_seam(c, 0), is_put_on_seam(c, 1), is_put_on_seam(c, 2)},
                   .size = SHAKE * comparison_length(c->trial),
                   .random = *random};
    if (leads_into_own_obstacle(c, state, seam_shift(box, shake.on_seam, state->x[chosen])))
        shake.on_seam[0] = shake.on_seam[1] = shake.on_seam[2] = false;
    shake.shift = seam_shift(box, shake.on_seam, state->x[chosen]);
    FOR_EACH_PARTICLE(i, state->count, shake_particle(c, &shake, i));
    *random = random_of(*random, state->count, box->dimension);
}

static double one_rounding(const Continuity *c)
{
    const Frame first = case_first_frame(&c->shaken);
    return rounding_unit(c->trial->solver) * frame_length_scale(&c->shaken.box, &c->trial->traits, &first);
}

static void nudge_particle(Case *setup, size_t i, double nudge)
{
    Random random = random_of((Random){.seed = 1}, i, setup->box.dimension);
    Vec *x = &setup->particles.x[i];
    for (int axis = 0; axis < setup->box.dimension; axis++)
        x->e[axis] += random_bits(&random) & 1 ? nudge : -nudge;
    box_wrap_particle(&setup->box, x, &setup->particles.v[i], NULL);
}

static Status nudged_step(const Continuity *c, double nudge, Trajectory *run, Error *error)
{
    Case nudged;
    TRY(case_copy(&nudged, &c->shaken, error));
    FOR_EACH_PARTICLE(i, nudged.particles.count, nudge_particle(&nudged, i, nudge * c->is_free[i]));
    const Status status = trial_run(c->trial, &nudged, 1, trajectory_sink(run), error);
    case_free(&nudged);
    return status;
}

static Status distances_after_step(const Continuity *c, double nudge, double *distances, Error *error)
{
    Trajectory ahead = {0}, behind = {0};
    Status status = nudged_step(c, nudge, &ahead, error);
    if (status == STATUS_OK)
        status = nudged_step(c, -nudge, &behind, error);
    if (status == STATUS_OK)
        FOR_EACH_PARTICLE(i, c->shaken.particles.count,
                          distances[i] = c->is_free[i]
                                             ? state_distance(&c->shaken, &c->trial->traits, &ahead.frames[1],
                                                              &behind.frames[1], i)
                                             : 0);
    trajectory_free(&ahead);
    trajectory_free(&behind);
    return status;
}

static size_t largest_of(const double *values, size_t count)
{
    size_t largest = 0;
    for (size_t i = 1; i < count; i++)
        largest = values[i] > values[largest] ? i : largest;
    return largest;
}

// Lowers each particle's jump to what it is after this shake.
static Status lower_jumps(Continuity *c, double uL, Error *error)
{
    const size_t count = c->shaken.particles.count;
    TRY(distances_after_step(c, NUDGE * uL, c->small, error));
    const bool suspect = c->small[largest_of(c->small, count)] > LIMIT * uL;
    if (suspect)
        TRY(distances_after_step(c, LARGER_NUDGE * NUDGE * uL, c->large, error));
    for (size_t i = 0; i < count; i++)
        c->jumps[i] =
            suspect && c->large[i] > STIFF_GROWTH * c->small[i] ? 0 : fmin(c->jumps[i], c->small[i]);
    return STATUS_OK;
}

static Status judge_state(Continuity *c, const Frame *state, size_t chosen, Result *result, Error *error)
{
    case_set_start(&c->shaken, state->time);
    for (size_t i = 0; i < state->count; i++)
        c->jumps[i] = (double)INFINITY;
    Random random = {.seed = (uint64_t)state->step};
    Reading worst = {.value = (double)INFINITY, .step = state->step + 1};
    for (int k = 0; k < SHAKES && worst.value > worst.limit; k++) {
        shake_all(c, state, chosen, &random);
        const double uL = one_rounding(c);
        TRY(lower_jumps(c, uL, error));
        const size_t i = largest_of(c->jumps, state->count);
        worst = (Reading){c->jumps[i], LIMIT * uL, worst.step, i};
    }
    for (size_t i = 0; i < state->count; i++) {
        c->judged += c->is_free[i];
        c->jumps[i] /= worst.limit;
    }
    if (!limit_observe(&c->test, worst))
        return STATUS_OK;
    for (size_t i = 0; i < state->count; i++)
        c->shaken.particles.x[i] = box_wrap(&c->shaken.box, c->shaken.particles.x[i], NULL);
    const Frame shaken = case_first_frame(&c->shaken);
    error_map_add(c->trial, &shaken, c->jumps, result);
    return trial_keep_counterexample(c->trial, state, 0, error);
}

// -1 for a particle that is fixed or near a boundary.
static double turn_of(const Continuity *c, const Case *now, const Frame *state, size_t i)
{
    const Vec force = now->model->outer_force(now, i, state->x[i]);
    const Vec flight = c->trial->traits.first_order ? force : vec_step(state->v[i], now->step, force);
    size_t nearest;
    const bool is_free =
        !now->particles.fixed[i] && boundaries_clearance(&c->boundaries, state->x[i], &nearest) >
                                        wall_reach(c->trial, i) + 2 * now->step * vec_norm(flight);
    return is_free
               ? vec_norm(box_relative_velocity(&now->box, state[1].x[i], state->x[i], state[1].v[i], flight))
               : -1;
}

// The one that its step turns most from its course, since a search that loses it then shows.
static size_t most_deflected(Continuity *c, const Frame *state)
{
    const Case now = case_from_frame(c->trial->setup, state, 1);
    FOR_EACH_PARTICLE(i, state->count, c->small[i] = turn_of(c, &now, state, i));
    return largest_of(c->small, state->count);
}

static Status judge_run(Continuity *c, const Trajectory *run, Result *result, Error *error)
{
    const Trial *trial = c->trial;
    const size_t count = trial->setup->particles.count, steps = run->count - 1;
    TRY(case_copy(&c->shaken, trial->setup, error));
    c->shaken.steps = 1;
    c->is_free = POOL_NEW(&c->pool, bool, count);
    c->jumps = POOL_NEW(&c->pool, double, count);
    c->small = POOL_NEW(&c->pool, double, count);
    c->large = POOL_NEW(&c->pool, double, count);
    if (c->pool.failed)
        return OUT_OF_MEMORY(error);
    Evidence evidence =
        evidence_start(trial, EVENT_MOTION | (trial_has_interactions(trial) ? EVENT_ACTION : 0));
    evidence.steps = (long)steps;
    for (size_t step = 0; step < steps && !c->test.failed; step += (steps + STATES - 1) / STATES) {
        const Frame *state = &run->frames[step];
        const Box later = box_at(&trial->setup->box, state[1].time);
        boundaries_list(&c->boundaries, &later, trial->traits.obstacles);
        TRY(judge_state(c, state, most_deflected(c, state), result, error));
        evidence_add_step(&evidence, state, state + 1);
    }
    if (c->judged == 0)
        return FAIL(error, STATUS_UNSUPPORTED, "no particle is ever clear of the boundaries");
    limit_report(&c->test, trial, "the distance that one step makes of a rounding", result);
    trial_conclude(trial, result, !c->test.failed);
    // The reference's run may have its events at other steps.
    Trial alone = *trial;
    alone.reference = NULL;
    evidence.trial = &alone;
    TRY(evidence_require(&evidence, result, error));
    trial_require_sharp_limit(trial, result, c->test.worst.limit / comparison_length(trial));
    return STATUS_OK;
}

static Status judge(const Trial *trial, Result *result, Error *error)
{
    const Case part = compared_part(trial, 1);
    Continuity c = {.trial = trial};
    Trajectory run = {0};
    Status status = run_of_part(trial, &part, &run, error);
    if (status == STATUS_OK)
        status = judge_run(&c, &run, result, error);
    trajectory_free(&run);
    case_free(&c.shaken);
    pool_free(&c.pool);
    return status;
}

static const Parameter OPTIONS[] = {EXPECT_OPTION, STEPS_OPTION, {0}};

const Check continuity_check = {
    .name = "continuity",
    .summary = "a nudge of one rounding does not become a jump in one step",
    .options = OPTIONS,
    .options_size = sizeof(ComparisonOptions),
    .metrics = METRICS(LIMIT_METRICS),
    .judge = judge,
    .laws = LAW(CONTINUITY),
    .needs = CAN_STEP,
};
