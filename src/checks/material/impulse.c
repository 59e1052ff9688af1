// Newton's second law, particle by particle and step by step. The forces are taken along the solver's own
// path, so any consistent scheme passes, chaos does no harm, and a constraint that is lost shows at any
// scale.
#include "checks/error_map.h"
#include "checks/limit.h"
#include "checks/step_contacts.h"
#include "models/constraint_geometry.h"
#include "models/xpbd.h"

#include <string.h>

// A scheme may take a force anywhere in the step, or a little outside it.
#define CHANGES_OF_FORCE 1.5
#define SHARE_OF_FORCE 0x1p-4

// An implicit step weakens a force by S h²/α, and a relaxed sweep by this multiple of that.
#define WEAKENING 8

// The step does not resolve a constraint whose gradient changes by this share, or whose angle nears a half
// turn.
#define FASTEST_TURN 0.25
#define WIDEST_ANGLE 3

#define ROUNDINGS 8 // of a position in one step, in uL, besides one for each correction

// A scheme with a memory carries this share of one step's error into the next.
#define MEMORY 0.5

// All are accelerations.
typedef struct {
    Vec net;
    double gross, strongest; // the sum and the largest of the constraints' parts
    double doubt;
    double corrections;
} Forces;

typedef struct {
    const Trial *trial;
    Result *result;
    StepContacts step;
    Boundaries boundaries[2]; // at both ends of the step
    Forces *forces;
    double *limits, *ratios;
    bool *has_touched;
    LimitTest test;
    long last_sharp_step; // in which the loss of some constraint would have shown
} Balance;

// A constraint at both ends of the step.
typedef struct {
    ConstraintState at[2];
    double spring[2], damper[2];
} Ends;

static Ends ends_of(const Balance *b, const Constraint *c)
{
    const Case *setup = b->trial->setup;
    Ends e = {0};
    for (int end = 0; end < 2; end++) {
        const Frame *frame = end ? b->step.after : b->step.before;
        e.at[end] = constraint_state(c, &b->boundaries[end].box, frame->x, NULL);
        e.damper[end] = -c->damping * e.at[end].image_rate;
        e.spring[end] = e.at[end].value / c->compliance;
        for (int m = 0; m < c->size; m++)
            if (!setup->particles.fixed[c->particle[m]])
                e.damper[end] += c->damping * vec_dot(e.at[end].gradient[m], frame->v[c->particle[m]]);
    }
    return e;
}

static double largest_force(const Ends *e)
{
    return fmax(fabs(e->spring[0]), fabs(e->spring[1])) + fmax(fabs(e->damper[0]), fabs(e->damper[1]));
}

// At half a period an edge jumps to another image, and may jump back within the step.
static bool nears_half_a_period(const Balance *b, size_t i, size_t j)
{
    const Case *setup = b->trial->setup;
    const Frame *before = b->step.before;
    const Box *box = &b->boundaries[0].box;
    const Vec edge = box_separation(box, before->x[i], before->x[j]),
              rate = box_relative_velocity(box, before->x[i], before->x[j], before->v[i], before->v[j]);
    const double travel =
        setup->step * vec_norm(rate) + step_deflection(&b->step, i) + step_deflection(&b->step, j);
    for (int axis = 0; axis < setup->box.dimension; axis++)
        if (setup->box.periodic[axis] &&
            fabs(edge.e[axis]) + 2 * travel + b->step.rounding > box_side(&setup->box, axis) / 2)
            return true;
    return false;
}

static bool is_resolved(const Balance *b, const Constraint *c, const Ends *e)
{
    for (int m = 1; m < c->size; m++)
        if (nears_half_a_period(b, c->particle[m], c->particle[constraint_anchor(c, m)]))
            return false;
    const double slope = constraint_slope(c, &e->at[0]);
    for (int m = 0; m < c->size; m++)
        if (!(vec_norm(vec_sub(e->at[1].gradient[m], e->at[0].gradient[m])) < FASTEST_TURN * slope))
            return false;
    return c->kind != CONSTRAINT_BEND || fmax(fabs(e->at[0].value), fabs(e->at[1].value)) < WIDEST_ANGLE;
}

static void add_forces(Balance *b, const Constraint *c)
{
    const Case *setup = b->trial->setup;
    if (c->compliance == 0) {
        for (int m = 0; m < c->size; m++)
            b->forces[c->particle[m]].gross = (double)INFINITY;
        return;
    }
    const Ends e = ends_of(b, c);
    const double change = is_resolved(b, c, &e)
                              ? fabs(e.spring[1] - e.spring[0]) + fabs(e.damper[1] - e.damper[0])
                              : (double)INFINITY;
    for (int m = 0; m < c->size; m++) {
        const double w = particles_mobility(&setup->particles, c->particle[m]);
        const Vec first = e.at[0].gradient[m], last = e.at[1].gradient[m];
        const Vec mean = vec_step(vec_scale(-w * (e.spring[0] + e.damper[0]) / 2, first),
                                  -w * (e.spring[1] + e.damper[1]) / 2, last);
        const double slope = fmax(vec_norm(first), vec_norm(last));
        Forces *f = &b->forces[c->particle[m]];
        f->net = vec_add(f->net, mean);
        f->gross += w * slope * largest_force(&e);
        f->strongest = fmax(f->strongest, vec_norm(mean));
        f->doubt += w > 0 ? CHANGES_OF_FORCE * w *
                                (slope * change + largest_force(&e) * vec_norm(vec_sub(last, first)))
                          : 0;
        f->corrections += (double)((const XpbdParameters *)setup->parameters)->iterations;
    }
}

static double rounding_of(const Balance *b, size_t i)
{
    const Trial *trial = b->trial;
    return (ROUNDINGS + b->forces[i].corrections) * rounding_unit(trial->solver) *
           length_scale(&trial->setup->box, &trial->traits, b->step.after->x[i]);
}

// How far from its path a particle may be when the scheme takes the forces.
static double stray_of(const Balance *b, size_t i)
{
    const Case *setup = b->trial->setup;
    const Vec outer = setup->model->outer_force(setup, i, b->step.before->x[i]);
    return setup->particles.fixed[i] ? rounding_of(b, i)
           : b->has_touched[i]
               ? (double)INFINITY
               : setup->step * setup->step * (b->forces[i].gross + vec_norm(outer)) + rounding_of(b, i);
}

static void add_doubt_of_places(Balance *b, const Constraint *c)
{
    const Case *setup = b->trial->setup;
    if (c->compliance == 0)
        return;
    const XpbdParameters *p = setup->parameters;
    const Ends e = ends_of(b, c);
    const double h = setup->step,
                 weakening = fmax(WEAKENING, p->sweep == XPBD_JACOBI ? 1 / p->relaxation : 0);
    double stray =
        weakening * h * h * constraint_mobility(c, &e.at[1], &setup->particles) * largest_force(&e);
    for (int m = 0; m < c->size; m++)
        stray += 2 * vec_norm(e.at[1].gradient[m]) * stray_of(b, c->particle[m]);
    for (int m = 0; m < c->size; m++)
        b->forces[c->particle[m]].doubt += particles_mobility(&setup->particles, c->particle[m]) *
                                           vec_norm(e.at[1].gradient[m]) * stray *
                                           (1 / c->compliance + c->damping / h);
}

static bool touches_anything(const Balance *b, size_t i)
{
    const Case *setup = b->trial->setup;
    const double travel = setup->step * vec_norm(b->step.before->v[i]) + step_deflection(&b->step, i);
    const Vec x = b->step.before->x[i];
    for (size_t k = 0; k < b->boundaries[0].count; k++) {
        const Gap gap = boundary_gap(&b->boundaries[0], k, x);
        const double own =
            fabs(vec_dot(gap.normal, boundary_travel(&b->boundaries[0], &b->boundaries[1], k, x)));
        if (gap.distance <= setup->particles.radius[i] + 2 * (travel + own) + b->step.rounding)
            return true;
    }
    return step_partner_count(&b->step, i) > 0;
}

static Status judge_particles(Balance *b, Error *error)
{
    const Case *setup = b->trial->setup;
    const Frame *before = b->step.before, *after = b->step.after;
    const double h = setup->step;
    Reading worst = {.step = after->step};
    for (size_t i = 0; i < after->count; i++) {
        const Forces *f = &b->forces[i];
        const Vec outer = setup->model->outer_force(setup, i, before->x[i]);
        const double limit =
            h * (f->doubt + SHARE_OF_FORCE * (f->gross + vec_norm(outer))) + rounding_of(b, i) / h;
        b->limits[i] = b->has_touched[i] || setup->particles.fixed[i] || !isfinite(limit)
                           ? (double)INFINITY
                           : fmax(limit, MEMORY * b->limits[i]);
        b->ratios[i] = 0;
        if (isinf(b->limits[i]))
            continue;
        const Vec change = box_relative_velocity(
            &setup->box, after->x[i], vec_step(before->x[i], h, before->v[i]), after->v[i], before->v[i]);
        const Vec miss = vec_step(change, -h, vec_add(f->net, outer));
        const Reading reading = {vec_norm(miss), b->limits[i], after->step, i};
        b->ratios[i] = reading_ratio(reading);
        worst = worse_reading(worst, reading);
        if (h * f->strongest > 2 * b->limits[i])
            b->last_sharp_step = after->step;
    }
    if (worst.limit == 0)
        return STATUS_OK;
    history_add(b->result, setup, worst);
    if (!limit_observe(&b->test, worst))
        return STATUS_OK;
    error_map_add(b->trial, after, b->ratios, b->result);
    return trial_keep_counterexample(b->trial, before, 0, error);
}

static Status visit_step(void *context, const Frame *before, const Frame *frame, Error *error)
{
    Balance *b = context;
    const Trial *trial = b->trial;
    const Constraints *all = &trial->setup->constraints;
    if (!before)
        return STATUS_OK;
    b->step.rounding = ROUNDINGS * rounding_unit(trial->solver) *
                       frame_length_scale(&trial->setup->box, &trial->traits, frame);
    for (int end = 0; end < 2; end++) {
        const Box box = box_at(&trial->setup->box, (end ? frame : before)->time);
        boundaries_list(&b->boundaries[end], &box, trial->traits.obstacles);
    }
    TRY(step_contacts_find(&b->step, before, frame, error));
    memset(b->forces, 0, frame->count * sizeof *b->forces);
    for (size_t i = 0; i < frame->count; i++)
        b->has_touched[i] = b->has_touched[i] || touches_anything(b, i);
    for (size_t k = 0; k < all->count; k++)
        add_forces(b, &all->items[k]);
    for (size_t k = 0; k < all->count; k++)
        add_doubt_of_places(b, &all->items[k]);
    return judge_particles(b, error);
}

static void conclude(const Balance *b, Result *result)
{
    limit_report(&b->test, b->trial, "the change of velocity that the forces do not explain", result);
    result_set_metric(result, "steps", (double)b->last_sharp_step);
    trial_conclude(b->trial, result, !b->test.failed);
    if (b->test.failed || b->last_sharp_step > 0)
        return;
    result_conclude(
        result, VERDICT_SKIP,
        "no force is clear of contacts, rounding and the step's own error, so a lost one would not show");
    result_drop_metric(result, "ratio");
    FORMAT(result->measured, NO_EVIDENCE);
}

static Status judge(const Trial *trial, Result *result, Error *error)
{
    const Case *setup = trial->setup;
    const size_t count = setup->particles.count;
    Pool pool = {0};
    Balance b = {trial,
                 result,
                 {.setup = setup},
                 .forces = POOL_NEW(&pool, Forces, count),
                 .limits = POOL_NEW(&pool, double, count),
                 .ratios = POOL_NEW(&pool, double, count),
                 .has_touched = POOL_NEW(&pool, bool, count)};
    history_start(result, "impulse");
    const Status status =
        pool.failed ? OUT_OF_MEMORY(error)
                    : limit_failure_outranks(&b.test, trial, trial_visit_steps(trial, visit_step, &b, error));
    if (status == STATUS_OK)
        conclude(&b, result);
    neighbors_free(&b.step.near);
    pool_free(&pool);
    return status;
}

static const char *why_unsuited(const Trial *trial)
{
    if (!trial->traits.is_elastic || trial->setup->constraints.count == 0)
        return "there are no constraints of xpbd";
    const XpbdParameters *p = trial->setup->parameters;
    return p->form == XPBD_CLASSIC ? XPBD_CLASSIC_TURNS_RIGID : NULL;
}

static const Parameter OPTIONS[] = {EXPECT_OPTION, {0}};

const Check impulse_check = {
    .name = "impulse",
    .summary = "each step changes a particle's velocity as its forces ask",
    .options = OPTIONS,
    .options_size = sizeof(CommonOptions),
    .metrics = METRICS(LIMIT_METRICS, "steps"),
    .judge = judge,
    .needs = CAN_STEP,
    .why_unsuited = why_unsuited,
};
