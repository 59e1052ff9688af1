// The sum of squared overlaps is minimized by projections with momentum, which is dropped whenever it leads
// uphill. The particles are taken a little larger than they are, so that the last overlap ends in finite
// time.
#include "experiment/start/relaxation.h"

#include "core/random.h"
#include "models/constraint_geometry.h"
#include "search/cell_list.h"
#include "util/number.h"

#include <inttypes.h>
#include <string.h>

#define FIRST_MARGIN 1e-3 // of the radii
#define LEAST_MARGIN 1e-16
#define SKIN 0.25 // of the usual diameter

// The particles are jammed if the sum has not fallen by a twentieth in this many iterations.
enum { PATIENCE = 400 };

typedef struct {
    Relaxation given;
    const Box *box;
    Vec *push, *velocity, *strayed; // the last is since the neighbors were listed
    double *pushes;                 // how many each particle got
    Neighbors neighbors;
    double diameter, usual_diameter, margin, rounding;
    double sum, deepest; // the sum is with the margin, and the deepest violation without
    size_t worst;
} State;

static void note(State *s, size_t i, double depth, double true_depth)
{
    s->sum += depth * depth;
    if (true_depth > s->deepest) {
        s->deepest = true_depth;
        s->worst = i;
    }
}

static void add_push(State *s, size_t i, double length, Vec direction)
{
    s->push[i] = vec_step(s->push[i], length, direction);
    s->pushes[i]++;
}

// Coincident particles part in a direction of the pair's own, so that a heap of them does not form a line.
static Vec parting(const State *s, size_t i, size_t j)
{
    Random random = {.seed = i < j ? i : j, .drawn = 64 * (i + j)};
    return vec_scale(i < j ? 1 : -1, random_direction(&random, s->box->dimension));
}

static void push_from_contacts(State *s, size_t i)
{
    const Particles *p = s->given.particles;
    const double *radius = s->given.radius;
    if (s->neighbors.of) {
        FOR_EACH_NEIGHBOR (j, s->neighbors.of[i]) {
            const Vec r = box_separation(s->box, p->x[i], p->x[j]);
            const double touching = radius[i] + radius[j], wanted = touching * (1 + s->margin);
            if (vec_dot(r, r) >= wanted * wanted)
                continue;
            const double distance = vec_norm(r);
            note(s, i, wanted - distance, touching - distance);
            add_push(s, i, wanted - distance, distance > 0 ? vec_scale(1 / distance, r) : parting(s, i, j));
        }
    }
    for (size_t k = 0; k < s->given.boundaries->count; k++) {
        const Gap gap = boundary_gap(s->given.boundaries, k, p->x[i]);
        const double depth = radius[i] * (1 + s->margin) - gap.distance;
        if (depth > 0) {
            note(s, i, depth, radius[i] - gap.distance);
            add_push(s, i, depth, gap.normal);
        }
    }
}

static void push_from_constraint(State *s, const Constraint *constraint)
{
    const Particles *p = s->given.particles;
    const ConstraintState C = constraint_state(constraint, s->box, p->x, NULL);
    if (constraint_mobility(constraint, &C, p) == 0)
        return;
    double squares = 0;
    for (int m = 0; m < constraint->size; m++)
        squares += vec_dot(C.gradient[m], C.gradient[m]) / 2;
    const double depth = fabs(C.value) / sqrt(squares);
    note(s, constraint->particle[0], depth, depth);
    for (int m = 0; m < constraint->size; m++)
        add_push(s, constraint->particle[m], -C.value / squares, C.gradient[m]);
}

static Status gather_pushes(State *s, Error *error)
{
    const Particles *p = s->given.particles;
    double farthest = 0;
    for (size_t i = 0; i < p->count; i++)
        farthest = fmax(farthest, vec_dot(s->strayed[i], s->strayed[i]));
    const double skin = SKIN * s->usual_diameter;
    if (s->diameter > 0 && (!s->neighbors.of || 2 * sqrt(farthest) > skin)) {
        const Reach reach = {s->usual_diameter < s->diameter ? s->given.radius : NULL,
                             FIRST_MARGIN * s->diameter + skin, (1 + FIRST_MARGIN) * s->diameter + skin};
        TRY(neighbors_find_sized(&s->neighbors, s->box, p->x, p->count, reach, error));
        memset(s->strayed, 0, p->count * sizeof *s->strayed);
    }
    memset(s->push, 0, p->count * sizeof *s->push);
    memset(s->pushes, 0, p->count * sizeof *s->pushes);
    s->sum = s->deepest = 0;
    for (size_t i = 0; i < p->count; i++)
        if (!p->fixed[i])
            push_from_contacts(s, i);
    for (size_t k = 0; s->given.constraints && k < s->given.constraints->count; k++) {
        const Constraint *constraint = &s->given.constraints->items[k];
        if (constraint->kind != CONSTRAINT_SPRING && (s->given.all_are_rigid || constraint->compliance == 0))
            push_from_constraint(s, constraint);
    }
    return STATUS_OK;
}

// `run` counts the iterations since the momentum was dropped.
static void move(State *s, double *run)
{
    Particles *p = s->given.particles;
    double power = 0;
    for (size_t i = 0; i < p->count; i++)
        power += vec_dot(s->push[i], s->velocity[i]);
    *run = power < 0 ? fmin(*run, 0) : *run + 1;
    const double momentum = *run > 0 ? *run / (*run + 3) : 0;
    for (size_t i = 0; i < p->count; i++) {
        if (p->fixed[i])
            continue;
        // A particle that is free of all contacts soon stops, so that it stays near its start.
        const double kept = momentum * (s->pushes[i] > 0 ? 1 : 0.5);
        s->velocity[i] = vec_step(vec_scale(kept, s->velocity[i]), 0.5 / fmax(s->pushes[i], 1), s->push[i]);
        s->strayed[i] = vec_add(s->strayed[i], s->velocity[i]);
        p->x[i] = vec_add(p->x[i], s->velocity[i]);
        box_wrap_particle(s->box, &p->x[i], &p->v[i], NULL);
    }
}

static Status minimize(State *s, Error *error)
{
    // A slight overlap ends within a few plain iterations, and momentum would overshoot it.
    double run = -10, earlier = (double)INFINITY, least = earlier;
    for (long iteration = 1;; iteration++) {
        TRY(gather_pushes(s, error));
        if (s->deepest <= s->rounding)
            return STATUS_OK;
        least = fmin(least, s->sum);
        if (iteration % PATIENCE == 0) {
            // Where particles must touch, as on a rod, it is only the margin that leaves no room.
            const bool has_stalled = !(least < 0.95 * earlier);
            if (has_stalled && (s->deepest > 30 * s->margin * s->diameter || s->margin < LEAST_MARGIN))
                return FAIL(
                    error, STATUS_BAD_INPUT,
                    "the particles jam, with particle %" PRId64 " still %.3g from a free place. Random "
                    "packings jam at a density of about %s, and sooner between walls",
                    s->given.particles->id[s->worst], s->deepest, s->box->dimension == 2 ? "0.84" : "0.64");
            s->margin *= has_stalled ? 0.01 : 1;
            earlier = has_stalled ? (double)INFINITY : least;
            least = (double)INFINITY;
        }
        move(s, &run);
    }
}

// The neighbor lists of an overfull space could take all memory before the jam showed.
static Status require_room(const Relaxation *relaxation, Error *error)
{
    const Boundaries *all = relaxation->boundaries;
    const int dimension = all->box.dimension;
    double room =
        all->box.bounded && !box_has_open_axis(&all->box) ? box_volume(&all->box) : (double)INFINITY;
    for (size_t k = 0; k < all->count; k++) {
        if (all->items[k].radius < 0)
            room = fmin(room, unit_ball_volume(dimension) * pow(-all->items[k].radius, dimension));
        if (all->items[k].motion)
            room = (double)INFINITY;
    }
    double covered = 0;
    for (size_t i = 0; i < relaxation->particles->count; i++)
        covered += relaxation->particles->fixed[i]
                       ? 0
                       : unit_ball_volume(dimension) * pow(relaxation->radius[i], dimension);
    return covered <= room ? STATUS_OK
                           : FAIL(error, STATUS_BAD_INPUT,
                                  "the particles take %.3g times the room that there is", covered / room);
}

Status relax(const Relaxation *relaxation, Error *error)
{
    TRY(require_room(relaxation, error));
    const Particles *p = relaxation->particles;
    Pool pool = {0};
    State s = {.given = *relaxation,
               .box = &relaxation->boundaries->box,
               .push = POOL_NEW(&pool, Vec, p->count),
               .velocity = POOL_NEW(&pool, Vec, p->count),
               .strayed = POOL_NEW(&pool, Vec, p->count),
               .pushes = POOL_NEW(&pool, double, p->count),
               .usual_diameter = usual_diameter(relaxation->radius, p->count),
               .margin = FIRST_MARGIN};
    double extent = box_longest_side(s.box);
    for (size_t i = 0; i < p->count; i++) {
        s.diameter = fmax(s.diameter, 2 * relaxation->radius[i]);
        extent = fmax(extent, vec_largest(p->x[i]));
    }
    s.rounding = 16 * ROUNDOFF_DOUBLE * (extent + s.diameter);
    const Status status = pool.failed ? OUT_OF_MEMORY(error) : minimize(&s, error);
    neighbors_free(&s.neighbors);
    pool_free(&pool);
    return status;
}

// An open axis has no walls, but the packing is to lie between its faces.
static void close_open_faces(Boundaries *all)
{
    const Box *box = &all->box;
    for (int axis = 0; axis < box->dimension; axis++) {
        for (int upper = 0; upper < 2 && box->open[axis]; upper++)
            all->items[all->count++] =
                (Boundary){.point = vec_step(box->origin, upper, box_edge(box, axis)),
                           .normal = vec_scale(upper ? -1 : 1, box_face_normal(box, axis))};
        all->box.open[axis] = false;
    }
}

static Vec random_place(const Boundaries *all, const Packing *packing, Random *random)
{
    enum { TRIES = 1000 };
    Vec x;
    size_t nearest, tries = 0;
    do {
        const Vec cube = random_in_cube(random, all->box.dimension);
        x = packing->ball_radius > 0 ? vec_step(packing->center, packing->ball_radius, cube)
                                     : box_point(&all->box, vec_step(vec(0.5, 0.5, 0.5), 0.5, cube));
    } while (boundaries_clearance(all, x, &nearest) < 0 && ++tries < TRIES);
    return box_wrap(&all->box, x, NULL);
}

// Seeds are under 2^32. Adding this keeps the places apart from a scene's other numbers, and from a nudge's.
#define OWN_STREAM (UINT64_C(2) << 32)

Status pack(const Relaxation *relaxation, const Packing *packing, Error *error)
{
    Boundaries all = *relaxation->boundaries;
    if (packing->ball_radius == 0) {
        close_open_faces(&all);
    } else {
        TRY(box_admits_range(&all.box, packing->ball_radius, "the radius of the packing's ball", error));
        if (all.count == MAX_BOUNDARIES)
            return FAIL(error, STATUS_BAD_INPUT, "a ball needs one obstacle fewer than the limit");
        all.items[all.count++] = (Boundary){.point = packing->center, .radius = -packing->ball_radius};
    }
    Particles *p = relaxation->particles;
    Random random = {.seed = OWN_STREAM + packing->seed};
    for (size_t i = 0; i < p->count; i++)
        if (!p->fixed[i])
            p->x[i] = random_place(&all, packing, &random);
    Relaxation within = *relaxation;
    within.boundaries = &all;
    return relax(&within, error);
}
