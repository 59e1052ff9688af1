// Balls that start on a surface must slide freely, or rest.
#include "checks/laws/energy.h"
#include "checks/order/order_fit.h"

// A position that a user typed is on a surface if it is within this share of the lengths involved.
#define ON_SURFACE 1e-12

// Roundings of the velocity per step, which can all go the same way.
#define ROUNDINGS 8

// Jitter is a speed of a few h g, so its order is 1, less what an unfinished transient costs.
#define LOWEST_JITTER_ORDER 0.8

typedef struct {
    const Trial *trial;
    const Boundaries *boundaries;
    size_t *plane; // that each ball slides on, or SIZE_MAX
    LimitTest test;
    size_t sliders;
} SlidingState;

static Vec along(Vec a, Vec normal)
{
    return vec_step(a, -vec_dot(a, normal), normal);
}

static size_t plane_under(const SlidingState *sliding, size_t i)
{
    const Case *setup = sliding->trial->setup;
    const Vec x = setup->particles.x[i], v = setup->particles.v[i], gravity = gravity_of(setup, i);
    size_t k;
    const double clearance = boundaries_clearance(sliding->boundaries, x, &k);
    if (setup->particles.fixed[i] ||
        !(fabs(clearance) <= ON_SURFACE * length_scale(&setup->box, &sliding->trial->traits, x)) ||
        sliding->boundaries->items[k].radius != 0)
        return SIZE_MAX;
    const Vec n = sliding->boundaries->items[k].normal;
    const bool moves = vec_norm(along(v, n)) + vec_norm(along(gravity, n)) > 0;
    return moves && vec_dot(gravity, n) < 0 && fabs(vec_dot(v, n)) <= ON_SURFACE * vec_norm(v) ? k : SIZE_MAX;
}

static Status visit_sliders(void *context, const Frame *before, const Frame *frame, Error *error)
{
    (void)error;
    SlidingState *sliding = context;
    const Case *setup = sliding->trial->setup;
    const double h = setup->step, t = (double)frame->step * h;
    for (size_t i = 0; i < frame->count && before; i++) {
        const Vec gravity = gravity_of(setup, i);
        const double reach = 2 * h * (vec_norm(before->v[i]) + h * vec_norm(gravity));
        for (size_t k = 0; k < sliding->boundaries->count; k++)
            if (k != sliding->plane[i] && boundary_gap(sliding->boundaries, k, before->x[i]).distance < reach)
                sliding->plane[i] = SIZE_MAX;
        if (sliding->plane[i] == SIZE_MAX)
            continue;
        sliding->sliders += frame->step == 1;
        const Vec lost = along(vec_sub(frame->v[i], vec_step(setup->particles.v[i], t, gravity)),
                               sliding->boundaries->items[sliding->plane[i]].normal);
        const double speed = vec_norm(setup->particles.v[i]) + t * vec_norm(gravity);
        limit_observe(&sliding->test, (Reading){vec_norm(lost),
                                                ROUNDINGS * (double)frame->step *
                                                    rounding_unit(sliding->trial->solver) * speed,
                                                frame->step, i});
    }
    return STATUS_OK;
}

Status judge_sliding(const Trial *trial, const Boundaries *boundaries, Result *result, Error *error)
{
    Pool pool = {0};
    SlidingState sliding = {trial, boundaries,
                            .plane = POOL_NEW(&pool, size_t, trial->setup->particles.count)};
    if (!sliding.plane)
        return OUT_OF_MEMORY(error);
    for (size_t i = 0; i < trial->setup->particles.count; i++)
        sliding.plane[i] = plane_under(&sliding, i);
    const Status status = trial_visit_steps(trial, visit_sliders, &sliding, error);
    pool_free(&pool);
    TRY(status);
    result_set_metric(result, "sliding_balls", (double)sliding.sliders);
    if (sliding.test.failed) {
        limit_report(&sliding.test, trial, "the speed that a sliding ball has lost", result);
    } else if (sliding.sliders > 0) {
        result_add_reason(result, "; %zu sliding balls keep sliding", sliding.sliders);
    }
    return STATUS_OK;
}

// Whether `pull` is more than rounding, and leads into none of the surfaces with these normals.
static bool is_free_way(Vec pull, double g, const Vec *normals, size_t count)
{
    for (size_t k = 0; k < count; k++)
        if (vec_dot(pull, normals[k]) < -64 * ROUNDOFF_DOUBLE * g)
            return false;
    return vec_norm(pull) > ON_SURFACE * g;
}

// A ball that is not held starts to fall freely, along one surface, or along the edge where two meet.
static bool is_held(Vec gravity, const Vec *normals, size_t count)
{
    const double g = vec_norm(gravity);
    bool moves = g == 0 || is_free_way(gravity, g, normals, count);
    for (size_t j = 0; j < count && !moves; j++) {
        const Vec on_surface = along(gravity, normals[j]);
        moves = is_free_way(on_surface, g, normals, count);
        for (size_t k = 0; k < j && !moves; k++) {
            const Vec edge = vec_cross(normals[j], normals[k]);
            moves =
                vec_norm(edge) > ON_SURFACE &&
                is_free_way(vec_scale(vec_dot(gravity, edge) / vec_dot(edge, edge), edge), g, normals, count);
        }
    }
    return !moves;
}

// Whether ball i starts still, on surfaces that carry its weight.
static bool starts_resting(const Trial *trial, const Boundaries *boundaries, size_t i)
{
    const Case *setup = trial->setup;
    const Vec x = setup->particles.x[i];
    if (setup->particles.fixed[i] || !vec_is_zero(setup->particles.v[i]))
        return false;
    const double tolerance = ON_SURFACE * length_scale(&setup->box, &trial->traits, x);
    Vec normals[MAX_BOUNDARIES];
    size_t count = 0;
    for (size_t k = 0; k < boundaries->count; k++) {
        const Gap gap = boundary_gap(boundaries, k, x);
        if (gap.distance < -tolerance)
            return false;
        if (gap.distance <= tolerance)
            normals[count++] = gap.normal;
    }
    return is_held(gravity_of(setup, i), normals, count);
}

enum { RESTING_RUNS = 3 }; // each at half the step of the last

typedef struct {
    const Trial *trial;
    Case resting;
    Reading worst;
} Jitter;

// The largest speed, or that of a fall from the largest displacement if it is higher.
static Status visit_resting(void *context, const Frame *before, const Frame *frame, Error *error)
{
    (void)error;
    Jitter *jitter = context;
    const Case *resting = &jitter->resting;
    const double g = vec_norm(gravity_of(resting, 0)), u = rounding_unit(jitter->trial->solver);
    for (size_t i = 0; i < frame->count && before; i++) {
        const Vec start = resting->particles.x[i];
        const double shift = box_distance(&resting->box, frame->x[i], start) -
                             ROUNDINGS * u * length_scale(&resting->box, &jitter->trial->traits, start);
        const double speed = fmax(vec_norm(frame->v[i]), sqrt(2 * g * fmax(shift, 0)));
        if (speed > jitter->worst.value)
            jitter->worst = (Reading){speed, 0, frame->step, i};
    }
    // A position that is off by its rounding tilts a curved surface's normal, and gravity then pulls along
    // it.
    jitter->worst.limit = ROUNDINGS * u * g * case_duration(resting);
    return STATUS_OK;
}

static void conclude_resting(const Trial *trial, const Case *resting, const Jitter *runs, Result *result)
{
    const bool must_be_still = trial->traits.follows_impacts;
    double h[RESTING_RUNS], jitter[RESTING_RUNS];
    Reading worst = {0};
    for (size_t k = 0; k < RESTING_RUNS; k++) {
        const Reading reading = runs[k].worst;
        h[k] = runs[k].resting.step;
        jitter[k] = fmax(reading.value, reading.limit);
        worst = worse_reading(worst, reading);
    }
    const bool still = worst.value <= worst.limit;
    const double order = order_fit(h, jitter, RESTING_RUNS).order;
    result_set_metric(result, "jitter", worst.value);
    if (!still)
        result_set_metric(result, "jitter_order", order);
    if (still) {
        result_add_reason(result, "; %zu resting balls stay at rest", resting->particles.count);
    } else if (!must_be_still && order >= LOWEST_JITTER_ORDER) {
        result_add_reason(result, "; %zu resting balls jitter at %.2g, which falls with order %.2f",
                          resting->particles.count, worst.value, order);
    } else {
        result_conclude(result, VERDICT_FAIL,
                        "particle %" PRId64
                        " at step %ld: a resting ball jitters at %.3g, with order %.2f in h; the limit is ",
                        resting->particles.id[worst.particle], worst.step, worst.value, order);
        result_add_reason(result, must_be_still ? "%.3g" : "an order of %.3g",
                          must_be_still ? worst.limit : LOWEST_JITTER_ORDER);
        FORMAT(result->measured, "jitter %.2g", worst.value);
        FORMAT(result->limit, must_be_still ? "rounding" : "falls as h");
    }
}

Status judge_resting(const Trial *trial, const Boundaries *boundaries, Result *result, Error *error)
{
    Case resting;
    TRY(case_copy(&resting, trial->setup, error));
    resting.steps = resting.steps < 256 ? resting.steps : 256; // jitter is steady within a few bounces
    size_t count = 0;
    for (size_t i = 0; i < trial->setup->particles.count; i++)
        if (starts_resting(trial, boundaries, i))
            particles_assign(&resting.particles, count++, &trial->setup->particles, i);
    resting.particles.count = count;
    Status status = STATUS_OK;
    result_set_metric(result, "resting_balls", (double)count);
    Jitter runs[RESTING_RUNS];
    for (int k = 0; k < RESTING_RUNS && status == STATUS_OK && count > 0; k++) {
        runs[k] = (Jitter){trial, .resting = case_with_step(&resting, ldexp(resting.step, -k))};
        status = visit_run(trial->solver, &runs[k].resting, visit_resting, &runs[k], error);
    }
    if (status == STATUS_OK && count > 0)
        conclude_resting(trial, &resting, runs, result);
    case_free(&resting);
    return status;
}
