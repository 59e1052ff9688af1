// Moreau's catching-up scheme: each Euler step is projected exactly onto the linearized constraints. It finds
// its contacts by brute force and has no sweeps, so it shares nothing with the solvers but the problem.
#include "models/obstacles.h"
#include "models/pbd.h"
#include "reference/oracles/complementarity.h"
#include "reference/oracles/moreau_forces.h"
#include "reference/oracles/oracles.h"
#include "util/number.h"
#include "util/pool.h"

#include <stdlib.h>
#include <string.h>

// The linear algebra is dense.
enum { MOST_PARTICLES = 400 };

// gap + normal.(move of i - move of j) >= 0, or = 0 for a rod. For a boundary, j is the particle count plus
// its number. The gap is less what a wall, or an image under shear, closes of it during the step.
typedef struct {
    size_t i, j;
    Vec normal;
    double gap;
} Contact;

typedef struct {
    const Case *setup;
    size_t count, partners;
    Vec *x, *drift, *move;
    double *mobility;        // by partner; 0 for walls and fixed particles
    double *last_multiplier; // by i and j, to start the next solve from
    Contact *contacts;
    size_t contact_count, rod_count; // the rods come first
    double *radius;                  // at the start of a step for its forces, and then at its end
    ConstraintTable rods;
    double rounding;          // of a gap
    Boundaries before, after; // at the start and the end of the step
} Scheme;

static const Obstacles *obstacles_of(const Case *setup)
{
    return &((const PbdParameters *)setup->parameters)->obstacles;
}

static Vec image_travel(const Scheme *s, size_t i, size_t j)
{
    return vec_scale(s->after.box.time - s->before.box.time,
                     box_image_velocity(&s->before.box, s->x[i], s->x[j]));
}

static Contact pair_contact(const Scheme *s, size_t i, size_t j, double length)
{
    const Vec r = box_separation(&s->before.box, s->x[i], s->x[j]), normal = vec_unit(r);
    return (Contact){i, j, normal, vec_norm(r) - length - vec_dot(normal, image_travel(s, i, j))};
}

static void list_rods(Scheme *s)
{
    s->rod_count = 0;
    for (size_t i = 0; i < s->count && s->rods.first; i++) {
        FOR_EACH_CONSTRAINT_OF (k, &s->rods, i) {
            const size_t j = constraint_partner(s->rods.entries[k], i);
            if (i < j && s->mobility[i] + s->mobility[j] > 0)
                s->contacts[s->rod_count++] = pair_contact(s, i, j, s->rods.entries[k]->rest);
        }
    }
}

static bool has_rod(const Scheme *s, size_t i, size_t j)
{
    FOR_EACH_CONSTRAINT_OF (k, &s->rods, i)
        if (constraint_partner(s->rods.entries[k], i) == j)
            return true;
    return false;
}

static void find_contacts(Scheme *s, double skin)
{
    const Box *box = &s->before.box;
    const double *radius = s->radius;
    list_rods(s);
    s->contact_count = s->rod_count;
    for (size_t i = 0; i < s->count; i++) {
        for (size_t j = i + 1; j < s->count; j++) {
            const Vec r = box_separation(box, s->x[i], s->x[j]);
            const double touching = radius[i] + radius[j],
                         near = touching + skin + fabs(image_travel(s, i, j).e[0]);
            if (vec_dot(r, r) < near * near && s->mobility[i] + s->mobility[j] > 0 && !has_rod(s, i, j))
                s->contacts[s->contact_count++] = pair_contact(s, i, j, touching);
        }
        for (size_t k = 0; k < s->before.count && s->mobility[i] > 0; k++) {
            const Gap gap = boundary_gap(&s->before, k, s->x[i]);
            const double closed = vec_dot(gap.normal, boundary_travel(&s->before, &s->after, k, s->x[i]));
            const Contact contact = {i, s->count + k, gap.normal, gap.distance - radius[i] - closed};
            if (contact.gap < skin)
                s->contacts[s->contact_count++] = contact;
        }
    }
}

static double coupling(const Scheme *s, const Contact *a, const Contact *b)
{
    const double shared = s->mobility[a->i] * ((a->i == b->i) - (a->i == b->j)) +
                          s->mobility[a->j] * ((a->j == b->j) - (a->j == b->i));
    return shared == 0 ? 0 : shared * vec_dot(a->normal, b->normal);
}

static Status project(Scheme *s, double longest_drift, Error *error)
{
    const size_t size = s->contact_count;
    Pool pool = {0};
    double *A = POOL_NEW(&pool, double, size *size), *b = POOL_NEW(&pool, double, size),
           *l = POOL_NEW(&pool, double, size);
    for (size_t r = 0; r < size && !pool.failed; r++) {
        const Contact *contact = &s->contacts[r];
        for (size_t c = 0; c <= r; c++)
            A[r * size + c] = A[c * size + r] = coupling(s, contact, &s->contacts[c]);
        b[r] = contact->gap + vec_dot(contact->normal, vec_sub(s->drift[contact->i], s->drift[contact->j]));
        l[r] = s->last_multiplier[contact->i * s->partners + contact->j];
    }
    // A billionth of a step is far below the scheme's own error.
    const Complementarity problem = {size, A, b, 1e-9 * longest_drift + s->rounding, l, s->rod_count};
    const Status status = pool.failed ? OUT_OF_MEMORY(error) : complementarity_solve(&problem, error);
    memcpy(s->move, s->drift, s->partners * sizeof *s->move);
    for (size_t r = 0; r < size && status == STATUS_OK; r++) {
        const Contact *contact = &s->contacts[r];
        s->last_multiplier[contact->i * s->partners + contact->j] = l[r];
        s->move[contact->i] = vec_step(s->move[contact->i], s->mobility[contact->i] * l[r], contact->normal);
        s->move[contact->j] = vec_step(s->move[contact->j], -s->mobility[contact->j] * l[r], contact->normal);
    }
    pool_free(&pool);
    return status;
}

static double longest(const Vec *a, size_t count)
{
    double length = 0;
    for (size_t i = 0; i < count; i++)
        length = worst_of(length, vec_norm(a[i]));
    return length;
}

// Positions stay unwrapped, so under shear a drift gains the speed of its image.
static void find_drifts(Scheme *s, double h)
{
    const Box *box = &s->before.box;
    moreau_free_velocities(s->setup, box, s->x, s->radius, s->drift);
    for (size_t i = 0; i < s->count; i++) {
        if (box->shear != 0)
            s->drift[i] =
                vec_add(s->drift[i], box_image_velocity(box, s->x[i], box_wrap(box, s->x[i], NULL)));
        s->drift[i] = vec_scale(h, s->drift[i]);
    }
}

// Returns the largest change, or NaN if a radius is not positive.
static double grow(Scheme *s, double t)
{
    double change = 0;
    for (size_t i = 0; i < s->count; i++) {
        const double radius = case_radius_at(s->setup, i, t);
        change = worst_of(change, radius > 0 ? fabs(radius - s->radius[i]) : (double)NAN);
        s->radius[i] = radius;
    }
    return change;
}

static Status take_step(Scheme *s, double t, double h, Error *error)
{
    TRY(boundaries_at(s->setup, obstacles_of(s->setup), t, &s->before, error));
    TRY(boundaries_at(s->setup, obstacles_of(s->setup), t + h, &s->after, error));
    find_drifts(s, h);
    const double longest_drift = worst_of(longest(s->drift, s->count), grow(s, t + h));
    if (!isfinite(longest_drift))
        return DECLINE(error, "its own run blew up");
    // A pair beyond the skin can touch only if a particle moves by half the skin.
    double moved = longest_drift, skin;
    do {
        skin = 3 * moved + s->rounding;
        find_contacts(s, skin);
        TRY(project(s, longest_drift, error));
        moved = longest(s->move, s->count);
    } while (2 * moved > skin);
    for (size_t i = 0; i < s->count; i++)
        s->x[i] = vec_add(s->x[i], s->move[i]);
    return STATUS_OK;
}

static Status integrate(Scheme *s, long steps_per_frame, Trajectory *path, Error *error)
{
    const Particles *particles = &s->setup->particles;
    grow(s, s->setup->start);
    for (size_t i = 0; i < s->count; i++) {
        s->mobility[i] = particles_mobility(particles, i);
        s->rounding = fmax(s->rounding, 64 * ROUNDOFF_DOUBLE * (vec_largest(s->x[i]) + s->radius[i]));
    }
    // An obstacle's place is rounded too, and so is the slide of the images.
    const Box *box = &s->setup->box;
    s->rounding += ROUNDOFF_DOUBLE * (64 * obstacles_extent(obstacles_of(s->setup)) +
                                      4 * fabs(box->shear * box_side(box, 1) * box->time));
    find_contacts(s, 0);
    for (size_t k = 0; k < s->rod_count; k++)
        if (fabs(s->contacts[k].gap) > s->rounding)
            return DECLINE(error,
                           "a rod does not start at its length, and how it gets there depends on the scheme");
    for (size_t k = s->rod_count; k < s->contact_count; k++)
        if (s->contacts[k].gap < -s->rounding)
            return DECLINE(error, "the start has overlaps, and how they part depends on the scheme");
    const double h = case_duration(s->setup) / (double)(path->count - 1) / (double)steps_per_frame;
    for (size_t k = 0; k < path->count; k++) {
        for (long step = 0; step < steps_per_frame && k > 0; step++)
            TRY(take_step(s, path->frames[k - 1].time + (double)step * h, h, error));
        memcpy(path->frames[k].x, s->x, s->count * sizeof(Vec));
    }
    return STATUS_OK;
}

// Positions stay unwrapped, so that runs can be extrapolated.
static Status run_scheme(const Case *setup, long steps_per_frame, Trajectory *path, Error *error)
{
    Boundaries all;
    TRY(boundaries_at(setup, obstacles_of(setup), setup->start, &all, error));
    const size_t n = setup->particles.count, partners = n + all.count;
    Pool pool = {0};
    Scheme s = {.setup = setup, .count = n, .partners = partners, .before = all, .after = all};
    s.x = pool_copy(&pool, setup->particles.x, n, sizeof(Vec));
    s.drift = POOL_NEW(&pool, Vec, partners);
    s.move = POOL_NEW(&pool, Vec, partners);
    s.mobility = POOL_NEW(&pool, double, partners);
    s.last_multiplier = POOL_NEW(&pool, double, n *partners);
    s.contacts = POOL_NEW(&pool, Contact, n * partners);
    s.radius = POOL_NEW(&pool, double, n);
    s.rods = constraint_table(&setup->constraints, CONSTRAINT_DISTANCE, n, &pool);
    const Status status = pool.failed ? OUT_OF_MEMORY(error) : integrate(&s, steps_per_frame, path, error);
    pool_free(&pool);
    return status;
}

static void extrapolate(const Trajectory paths[3], Answer *answer)
{
    for (size_t k = 0; k < answer->trajectory.count; k++) {
        Frame *frame = &answer->trajectory.frames[k];
        const Vec *fine = paths[0].frames[k].x, *middle = paths[1].frames[k].x,
                  *coarse = paths[2].frames[k].x;
        for (size_t i = 0; i < frame->count; i++) {
            frame->x[i] = vec_add(fine[i], vec_sub(fine[i], middle[i]));
            const Vec rougher = vec_add(middle[i], vec_sub(middle[i], coarse[i]));
            answer->uncertainty = worst_of(answer->uncertainty, vec_norm(vec_sub(frame->x[i], rougher)));
        }
    }
}

static Status solve(const Case *setup, const OracleRequest *request, Answer *answer, Error *error)
{
    if (pbd_is_noisy(setup))
        return DECLINE(error, "it knows no noise");
    if (setup->particles.count > MOST_PARTICLES)
        return DECLINE(error, "it takes %d particles at most", MOST_PARTICLES);
    const long coarsest = steps_per_interval(setup, request, 2 * request->resolution);
    Trajectory paths[3];
    Status statuses[3];
    Error errors[3];
#pragma omp parallel for schedule(dynamic)
    for (int k = 0; k < 3; k++) {
        statuses[k] = trajectory_copy(&paths[k], &answer->trajectory, &errors[k]);
        if (statuses[k] == STATUS_OK)
            statuses[k] = run_scheme(setup, coarsest << (2 - k), &paths[k], &errors[k]);
    }
    Status status = STATUS_OK;
    for (int k = 0; k < 3 && status == STATUS_OK; k++)
        if ((status = statuses[k]) != STATUS_OK)
            *error = errors[k];
    if (status == STATUS_OK)
        extrapolate(paths, answer);
    for (int k = 0; k < 3; k++)
        trajectory_free(&paths[k]);
    return status;
}

const Oracle moreau_oracle = {"pbd", "Moreau's catching-up scheme, Richardson-extrapolated",
                              .numerical = true, .solve = solve};
