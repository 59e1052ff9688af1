// The state of one reference run, and the few operations that all models' steps share. Observers and injected
// rounding act within these operations, so that the models need not mention them.
#pragma once

#include "models/boundaries.h"
#include "reference/injected_rounding.h"
#include "reference/reference.h"
#include "search/cell_list.h"
#include "util/pool.h"
#include "util/threads.h"

typedef struct {
    const Case *setup;
    size_t count;
    Box box;          // at the time that the positions belong to
    Vec lower, upper; // a point from the one up to the other needs no wrapping
    double h, t;      // the step's length, and the time at its start
    double end;       // the time at its end
    Vec *x, *v;
    Image *image;
    Neighbors neighbors;
    Pool pool;  // lasts for the run
    void *work; // the model's own variables
    InjectedRounding rounding;
    const IterationObserver *observer; // may be NULL
} Simulation;

typedef struct {
    void (*start)(Simulation *s); // allocates s->work from s->pool; may be NULL
    Status (*step)(Simulation *s, Error *error);
    void (*stop)(Simulation *s); // frees what is not in the pool; may be NULL
} ReferenceModel;

#define MODEL(name) extern const ReferenceModel name##_reference;
#include "models/models.def"
#undef MODEL

static inline bool is_fixed(const Simulation *s, size_t i)
{
    return s->setup->particles.fixed[i];
}

// r_ij = x_i - x_j, by minimum image.
static inline Vec separation(const Simulation *s, size_t i, size_t j)
{
    return box_separation(&s->box, s->x[i], s->x[j]);
}

// A step calls this once its positions are those of its end. Images and moving walls then move on too.
static inline void advance_clock(Simulation *s)
{
    s->box.time = s->end;
}

// Brings the walls and obstacles to the time of the positions. `all` is zero before the first call.
static inline Status find_boundaries(const Simulation *s, const Obstacles *obstacles, Boundaries *all,
                                     Error *error)
{
    all->box.time = s->box.time;
    if (all->box.dimension > 0 && obstacles->moving_wall_count == 0)
        return STATUS_OK;
    boundaries_list(all, &s->box, obstacles);
    for (size_t k = 0; k < all->wall_count; k++)
        if (!vec_is_finite(all->items[k].displacement))
            return FAIL(error, STATUS_BLEW_UP,
                        "the run blew up: a wall's displacement is not finite at t = %g", s->box.time);
    round_walls(&s->rounding, s->setup, obstacles, all);
    return STATUS_OK;
}

// A push out of an obstacle shrinks any error that x has, and adds one that grows with the depth.
static inline Vec push_out(const Simulation *s, const Boundaries *all, Vec x, double wall_margin,
                           double margin)
{
    const Vec free = boundaries_push_out(all, x, wall_margin, margin);
    if (s->rounding.relative == 0 || all->count == all->wall_count)
        return free;
    return rounded_sum(&s->rounding, s->setup, 0, x, free, vec_norm(vec_sub(free, x)));
}

static inline void wrap(Simulation *s, size_t i)
{
    const double *x = s->x[i].e, *lower = s->lower.e, *upper = s->upper.e;
    if (x[0] < lower[0] || x[0] >= upper[0] || x[1] < lower[1] || x[1] >= upper[1] || x[2] < lower[2] ||
        x[2] >= upper[2])
        box_wrap_particle(&s->box, &s->x[i], &s->v[i], &s->image[i]);
}

static inline Status find_neighbors(Simulation *s, double range, Error *error)
{
    return neighbors_find(&s->neighbors, &s->box, s->x, s->count,
                          rounded_range(&s->rounding, s->setup, s->x, range), error);
}

// The same for balls that are less than `gap` apart. `radius` may be NULL if all have the largest diameter.
static inline Status find_contacts(Simulation *s, const double *radius, double diameter, double gap,
                                   Error *error)
{
    const Reach reach = {radius, gap, rounded_range(&s->rounding, s->setup, s->x, diameter + gap)};
    return neighbors_find_sized(&s->neighbors, &s->box, s->x, s->count, reach, error);
}

// A model that iterates within its step calls this at the start of each iteration.
static inline void begin_iteration(Simulation *s)
{
    round_positions(&s->rounding, s->setup, &s->box, s->x);
    if (s->observer)
        s->observer->begin(s->observer->context, s->x);
}

// The unit vector of a sum over i's neighbors whose terms may cancel. `size` adds up the terms' lengths.
static inline Vec unit_of_sum(const Simulation *s, size_t i, Vec sum,
                              double (*size)(const Simulation *s, size_t i))
{
    if (s->rounding.relative == 0)
        return vec_unit(sum);
    return vec_unit(rounded_sum(&s->rounding, s->setup, i, s->x[i], sum, size(s, i)));
}
