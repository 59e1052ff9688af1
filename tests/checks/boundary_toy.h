// Soft, viscous particles on every boundary, in a model that the reference knows nothing of. The solver takes
// nothing from the box but its numbers.
#pragma once

#include "checks/toy.h"
#include "models/obstacles.h"

typedef struct {
    Constants constants;
    Obstacles obstacles;
    double friction; // the share of its slip that a particle loses on a wall, per speed of its impact
} Surroundings;

#define SOFT_RANGE 1.0

static inline Laws soft_laws(const Case *setup)
{
    Laws laws = laws_declare(PARTICLE_LAWS);
    laws_respect_boundaries(&((const Surroundings *)setup->parameters)->obstacles, &setup->box, &laws);
    return laws;
}

static inline Traits soft_traits(const Case *setup)
{
    const Surroundings *p = setup->parameters;
    return (Traits){.range = SOFT_RANGE,
                    .rough_walls = p->friction > 0,
                    .keeps_setting = !obstacles_in(setup),
                    .obstacles = &p->obstacles};
}

static inline Vec no_force(const Case *setup, size_t i, Vec x)
{
    (void)setup, (void)i, (void)x;
    return vec(0, 0, 0);
}

static const Parameter SOFT_PARAMETERS[] = {OBSTACLE_PARAMETERS(Surroundings),
                                            {PARAMETER(Surroundings, constants, CONSTANTS), NULL, ""},
                                            MOVING_WALLS_PARAMETER(Surroundings),
                                            {0}};

// The second has no parameters, so its obstacles are its own, and no twin can move them.
static const Model SOFT_MODELS[] = {{.name = "soft",
                                     .parameters = SOFT_PARAMETERS,
                                     .parameters_size = sizeof(Surroundings),
                                     .laws = soft_laws,
                                     .traits = soft_traits,
                                     .outer_force = no_force},
                                    {.name = "own",
                                     .parameters = &SOFT_PARAMETERS[COUNT_OF(SOFT_PARAMETERS) - 1],
                                     .parameters_size = sizeof(Surroundings),
                                     .laws = soft_laws,
                                     .traits = soft_traits,
                                     .outer_force = no_force}};

typedef enum {
    SOUND,
    ROUNDS_EACH_AXIS,
    CELLS_BY_EDGE,
    WRAPS_UPRIGHT,
    NO_JUMP_ON_CROSSING,
    NO_JUMP_IN_PAIRS,
    OFFSET_A_STEP_LATE,
    OFFSET_IN_FLOAT,
    BLIND_BEYOND_OPEN_FACES,
    PLANE_DRAGS,
    SPHERE_WITHOUT_IMAGES,
    WALL_SPEED_LEFT_OUT,
    WALL_A_STEP_LATE,
} BoundaryFault;

typedef struct {
    Solver solver;
    BoundaryFault fault;
} Soft;

typedef struct {
    BoundaryFault fault;
    const Box *box;
    Vec edge[3];
    double speed; // of the image above
} Space;

static inline Space space_at(BoundaryFault fault, const Box *box, double time, double h)
{
    Space s = {
        fault, box, {box_edge(box, 0), box_edge(box, 1), box_edge(box, 2)}, box->shear * box_side(box, 1)};
    const Vec slide = vec(s.speed * (fault == OFFSET_A_STEP_LATE ? time - h : time), 0, 0);
    s.edge[1].e[0] += fmod((fault == OFFSET_IN_FLOAT ? toy_to_float(slide) : slide).e[0], s.edge[0].e[0]);
    return s;
}

// Also gives the velocity of the image that it takes.
static inline Vec soft_separation(const Space *s, Vec a, Vec b, Vec *image_velocity)
{
    const Vec plain = vec_sub(a, b);
    Vec r = plain;
    for (int axis = 2; axis >= 0; axis--) {
        const double n =
            s->box->periodic[axis]
                ? round((s->fault == ROUNDS_EACH_AXIS ? plain : r).e[axis] / s->edge[axis].e[axis])
                : 0;
        r = vec_step(r, -n, s->edge[axis]);
        if (axis == 1)
            *image_velocity = vec(s->fault == NO_JUMP_IN_PAIRS ? 0 : n * s->speed, 0, 0);
    }
    return r;
}

static inline Vec soft_fractions(const Space *s, Vec x)
{
    Vec rest = vec_sub(x, s->box->origin), f = vec(0, 0, 0);
    for (int axis = s->box->dimension - 1; axis >= 0; axis--) {
        f.e[axis] = rest.e[axis] / s->edge[axis].e[axis];
        rest = vec_step(rest, -f.e[axis], s->edge[axis]);
    }
    return f;
}

// Whether a search by cells would try the pair.
static inline bool soft_tries(const Space *s, Vec a, Vec b, double cutoff)
{
    const Vec f = soft_fractions(s, a), g = soft_fractions(s, b);
    for (int axis = 0; axis < s->box->dimension; axis++) {
        const double cells = floor(vec_norm(s->edge[axis]) / cutoff),
                     apart = fabs(remainder(floor(f.e[axis] * cells) - floor(g.e[axis] * cells), cells));
        if ((s->fault == CELLS_BY_EDGE && apart > 1) ||
            (s->fault == BLIND_BEYOND_OPEN_FACES && s->box->open[axis] && fabs(f.e[axis] - 0.5) > 0.6))
            return false;
    }
    return true;
}

static inline void soft_wrap(const Space *s, Vec *x, Vec *v)
{
    const bool by_sides = s->fault == WRAPS_UPRIGHT || s->speed != 0;
    for (int axis = 2; axis >= 0; axis--) {
        const double f = by_sides ? (x->e[axis] - s->box->origin.e[axis]) / s->edge[axis].e[axis]
                                  : soft_fractions(s, *x).e[axis],
                     n = s->box->periodic[axis] ? floor(f) : 0;
        *x = vec_step(*x, -n, s->edge[axis]);
        v->e[0] -= axis == 1 && s->fault != NO_JUMP_ON_CROSSING ? n * s->speed : 0;
    }
}

// Puts a particle that is `gap` from a surface back on it, and stops it against the surface's own velocity.
static inline void soft_meet(double gap, Vec normal, Vec surface, double friction, Vec *x, Vec *v)
{
    if (gap >= 0)
        return;
    const Vec relative = vec_sub(*v, surface), slip = vec_step(relative, -vec_dot(relative, normal), normal);
    *x = vec_step(*x, -gap, normal);
    const double stop = fmax(0, -vec_dot(relative, normal));
    *v = vec_step(vec_step(*v, stop, normal), -fmin(1, friction * stop), slip);
}

static inline Vec soft_wall_at(const Obstacles *obstacles, int wall, double time)
{
    for (size_t k = 0; k < obstacles->moving_wall_count; k++)
        if (obstacles->moving_walls[k].wall == wall)
            return vector_formula_value(&obstacles->moving_walls[k].displacement,
                                        &(Bindings){{[VARIABLE_T] = time}});
    return vec(0, 0, 0);
}

static inline void soft_meet_all(const Space *s, const Surroundings *p, double time, double h, Vec *x, Vec *v)
{
    const Obstacles *o = &p->obstacles;
    const Vec rest = vec(0, 0, 0);
    for (int wall = 0; wall < 6; wall++) {
        const int axis = wall / 2;
        if (!box_has_walls(s->box, axis))
            continue;
        const Vec earlier = soft_wall_at(o, wall, time - h), now = soft_wall_at(o, wall, time);
        const double place = s->box->origin.e[axis] + wall % 2 * s->edge[axis].e[axis] +
                             (s->fault == WALL_A_STEP_LATE ? earlier : now).e[axis];
        Vec normal = rest;
        normal.e[axis] = wall % 2 ? -1 : 1;
        soft_meet((x->e[axis] - place) * normal.e[axis], normal,
                  s->fault == WALL_SPEED_LEFT_OUT ? rest : vec_scale(1 / h, vec_sub(now, earlier)),
                  p->friction, x, v);
    }
    for (size_t k = 0; k < o->plane_count; k++) {
        const Vec normal = vec_unit(o->planes[k].normal);
        soft_meet(vec_dot(vec_sub(*x, o->planes[k].point), normal), normal, rest,
                  s->fault == PLANE_DRAGS ? 1e-3 : 0, x, v);
    }
    for (size_t k = 0; k < o->sphere_count; k++) {
        Vec image = rest;
        const Vec r = s->fault == SPHERE_WITHOUT_IMAGES
                          ? vec_sub(*x, o->spheres[k].center)
                          : soft_separation(s, *x, o->spheres[k].center, &image);
        const double side = o->spheres[k].hollow ? -1 : 1;
        soft_meet(side * (vec_norm(r) - o->spheres[k].radius), vec_scale(side, vec_unit(r)), image, 0, x, v);
    }
}

enum { MOST_SOFT = 256 };

static inline void soft_step(const Soft *soft, const Case *setup, Frame *state)
{
    const double h = setup->step, end = case_time(setup, state->step + 1);
    const Space now = space_at(soft->fault, &setup->box, case_time(setup, state->step), h),
                later = space_at(soft->fault, &setup->box, end, h);
    Vec force[MOST_SOFT] = {0};
    for (size_t i = 0; i < state->count; i++) {
        for (size_t j = 0; j < i; j++) {
            Vec image;
            const Vec r = soft_separation(&now, state->x[i], state->x[j], &image);
            const double closeness = 1 - vec_norm(r) / SOFT_RANGE;
            if (closeness <= 0 || !soft_tries(&now, state->x[i], state->x[j], SOFT_RANGE))
                continue;
            const Vec push =
                vec_scale(closeness * closeness,
                          vec_step(vec_scale(20, r), -2, vec_sub(vec_sub(state->v[i], state->v[j]), image)));
            force[i] = vec_add(force[i], push);
            force[j] = vec_sub(force[j], push);
        }
    }
    for (size_t i = 0; i < state->count; i++) {
        Vec v = vec_step(state->v[i], h, force[i]), x = vec_step(state->x[i], h, v);
        soft_meet_all(&later, setup->parameters, end, h, &x, &v);
        soft_wrap(&later, &x, &v);
        const bool in_float = soft->solver.roundoff >= ROUNDOFF_SINGLE;
        state->x[i] = in_float ? toy_to_float(x) : x;
        state->v[i] = in_float ? toy_to_float(v) : v;
    }
    state->step++;
    state->time = end;
}

static inline Status soft_run(Solver *self, const Run *run, Error *error)
{
    const Frame first = case_first_frame(&run->setup);
    assert_true(first.count <= MOST_SOFT);
    Frame state;
    TRY(frame_copy(&state, &first, error));
    Status status = run->sink.receive(run->sink.context, &state, error);
    while (status == STATUS_OK && state.step < run->setup.steps) {
        for (const long next = next_frame_step(state.step, run->every, run->setup.steps); state.step < next;)
            soft_step((Soft *)self, &run->setup, &state);
        status = run->sink.receive(run->sink.context, &state, error);
    }
    frame_free(&state);
    return status;
}

enum { SOFT_COUNT = 24 };

static inline Status soft_search(Solver *self, const Search *search, PairList *pairs, Error *error)
{
    const Space s = space_at(((Soft *)self)->fault, search->box, search->box->time, 0);
    const Vec *x = search->particles->x;
    uint32_t counts[SOFT_COUNT] = {0};
    Neighbor found[SOFT_COUNT * SOFT_COUNT];
    size_t total = 0;
    for (uint32_t i = 0; i < SOFT_COUNT; i++) {
        for (uint32_t j = 0; j < SOFT_COUNT; j++) {
            Vec image;
            const double r = vec_norm(soft_separation(&s, x[i], x[j], &image));
            if (i != j && r < search->cutoff && soft_tries(&s, x[i], x[j], search->cutoff)) {
                found[total++] = (Neighbor){j, r};
                counts[i]++;
            }
        }
    }
    TRY(pairs_create(pairs, counts, SOFT_COUNT, error));
    memcpy(pairs->neighbors, found, total * sizeof *found);
    return STATUS_OK;
}

static inline Soft soft_solver(BoundaryFault fault, double roundoff)
{
    return (Soft){
        {.name = "soft",
         .roundoff = roundoff,
         .run = soft_run,
         .neighbors = soft_search,
         .can = CAN_STEP | CAN_SEARCH,
         .claim.world = {.resizable = true, .range = SOFT_RANGE, .spacing = SOFT_RANGE, .speed = 2}},
        fault};
}
