// About the center of mass, only outer forces change the angular momentum. In a first-order model, their
// torque sets it. This holds for a group that no boundary touches, and that does not meet itself through a
// seam.
#include "checks/laws/drift_ladder.h"
#include "checks/laws/run_comparison.h"
#include "util/threads.h"

// In ranges, how far the group must stay from its own images. A finer rung's particles go a little elsewhere.
#define APART 1.5

typedef struct {
    const Trial *trial;
    const Case *rung;
    Vec *x, *slide; // unwrapped, and the velocity of the image that it is in
    Vec initial, torque, impulse;
    double drift, scale, length, speed;
    bool finds_end; // of the stretch that can be judged
    long isolated_steps;
    Evidence evidence;
} Spin;

// Particle 0 tells which image of each other one belongs to the group.
static void unwrap_particle(const Spin *s, const Box *box, const Frame *before, const Frame *frame, size_t i)
{
    const Vec from = before ? before->x[i] : frame->x[0], slide = before ? s->slide[i] : vec(0, 0, 0);
    s->x[i] = vec_add(before ? vec_step(s->x[i], s->rung->step, slide) : from,
                      box_separation(box, frame->x[i], from));
    s->slide[i] = vec_add(slide, box_image_velocity(box, from, frame->x[i]));
}

static void unwrap(const Spin *s, const Frame *before, const Frame *frame)
{
    const Box box = box_at(&s->rung->box, frame->time);
    FOR_EACH_PARTICLE(i, frame->count, unwrap_particle(s, &box, before, frame, i));
}

// A ring of constraints through a seam pulls on its own image.
static bool winds_round_the_box(const Spin *s)
{
    const Box *box = &s->rung->box;
    for (size_t k = 0; k < s->rung->constraints.count; k++) {
        const Constraint *c = &s->rung->constraints.items[k];
        for (int m = 1; m < c->size; m++)
            if (box_spans_seam(box, s->x[c->particle[m]], s->x[c->particle[m - 1]]))
                return true;
    }
    return false;
}

static bool is_isolated(const Spin *s, const Frame *before, const Frame *frame)
{
    const Box *box = &s->rung->box;
    const Particles group = {.count = frame->count, .x = s->x};
    for (int axis = 0; axis < box->dimension; axis++) {
        double least, greatest;
        particles_span(&group, axis, &least, &greatest);
        if (box->periodic[axis] && greatest - least + APART * s->trial->traits.range > box_width(box, axis))
            return false;
    }
    bool touched[MAX_BOUNDARIES];
    return !before || (!find_touches(s->trial, before, frame, touched) && !winds_round_the_box(s));
}

typedef struct {
    Vec momentum, torque;
    double size, speed; // the root mean squares of the distance from the center, and of the speed
} Totals;

static Totals totals_of(const Spin *s, const Frame *frame)
{
    const Case now = case_from_frame(s->rung, frame, 0);
    double mass = 0;
    Vec center = vec(0, 0, 0);
    for (size_t i = 0; i < frame->count; i++) {
        mass += trial_mass(s->trial, i);
        center = vec_step(center, trial_mass(s->trial, i), vec_sub(s->x[i], s->x[0]));
    }
    center = vec_step(s->x[0], 1 / mass, center);
    Totals totals = {0};
    for (size_t i = 0; i < frame->count; i++) {
        const double share = trial_mass(s->trial, i) / mass;
        const Vec r = vec_sub(s->x[i], center), v = vec_add(frame->v[i], s->slide[i]);
        // Without inertia, the image's velocity is part of the flow that drives it.
        const Vec force =
            vec_step(now.model->outer_force(&now, i, frame->x[i]), s->trial->traits.first_order, s->slide[i]);
        totals.momentum = vec_step(totals.momentum, share, vec_cross(r, v));
        totals.torque = vec_step(totals.torque, share, vec_cross(r, force));
        totals.size += share * vec_dot(r, r);
        totals.speed += share * vec_dot(v, v);
    }
    totals.size = sqrt(totals.size);
    totals.speed = sqrt(totals.speed);
    return totals;
}

static Status visit(void *context, const Frame *before, const Frame *frame, Error *error)
{
    (void)error;
    Spin *s = context;
    const bool first_order = s->trial->traits.first_order;
    unwrap(s, before, frame);
    if (s->finds_end) {
        if (frame->step != s->isolated_steps + 1 || !is_isolated(s, before, frame))
            return STATUS_OK;
        s->isolated_steps = frame->step;
        evidence_add_step(&s->evidence, before, frame);
    }
    const Totals now = totals_of(s, frame);
    const double h = s->rung->step;
    if (before)
        s->impulse = vec_step(s->impulse, h,
                              first_order ? vec_sub(now.momentum, s->torque)
                                          : vec_scale(0.5, vec_add(s->torque, now.torque)));
    else
        s->initial = now.momentum;
    s->torque = now.torque;
    s->drift =
        worst_of(s->drift, first_order ? vec_norm(s->impulse) / case_duration(s->rung)
                                       : vec_norm(vec_sub(now.momentum, vec_add(s->initial, s->impulse))));
    if (s->finds_end && (before || !first_order)) { // one scale serves all rungs
        s->scale = fmax(s->scale, now.size * now.speed);
        s->speed = fmax(s->speed, now.speed);
        s->length = fmax(s->length, frame_length_scale(&s->rung->box, &s->trial->traits, frame));
    }
    return STATUS_OK;
}

static Status measure(void *context, Solver *solver, const Case *rung, Drift *drift, Error *error)
{
    const Spin *whole = context;
    Spin s = {whole->trial, rung, .x = whole->x, .slide = whole->slide};
    TRY(visit_run(solver, rung, visit, &s, error));
    *drift = (Drift){s.drift / whole->scale, drift_rounding(s.trial, rung, whole->length, whole->speed)};
    return STATUS_OK;
}

static Status judge_group(Spin *s, Result *result, Error *error)
{
    const Trial *trial = s->trial;
    Case part = compared_part(trial, 1);
    s->rung = &part;
    TRY(visit_run(trial->solver, &part, visit, s, error));
    part.steps = s->evidence.steps = s->isolated_steps;
    if (part.steps <= 0 || !(s->scale > 0))
        return FAIL(
            error, STATUS_UNSUPPORTED,
            "it needs a moving group that is clear of the walls, and does not meet itself through a seam");
    TRY(judge_drift(trial, LAW_ANGULAR_MOMENTUM, &part, measure, s, "the angular momentum", result, error));
    if (part.steps < trial->setup->steps)
        result_add_reason(result, ". The first %ld of %ld steps are judged", part.steps, trial->setup->steps);
    return evidence_require(&s->evidence, result, error);
}

static Status judge(const Trial *trial, Result *result, Error *error)
{
    Pool pool = {0};
    Spin s = {trial,
              .x = POOL_NEW(&pool, Vec, trial->setup->particles.count),
              .slide = POOL_NEW(&pool, Vec, trial->setup->particles.count),
              .finds_end = true,
              .isolated_steps = -1,
              .evidence = evidence_start(trial, EVENT_MOTION | EVENT_ACTION)};
    const Status status = pool.failed ? OUT_OF_MEMORY(error) : judge_group(&s, result, error);
    pool_free(&pool);
    return status;
}

static const Parameter OPTIONS[] = {EXPECT_OPTION, STEPS_OPTION, {0}};

const Check angular_momentum_check = {
    .name = "angular-momentum",
    .summary = "only outer forces change the angular momentum, up to the solver's order",
    .options = OPTIONS,
    .options_size = sizeof(ComparisonOptions),
    .metrics = METRICS(DRIFT_METRICS),
    .judge = judge,
    .laws = LAW(ANGULAR_MOMENTUM),
    .needs = CAN_STEP,
};
