// What all the schemes share, so that their times differ only by how they resolve contacts: the Euler step,
// the list of contacts, and the arithmetic of one contact.
#pragma once

#include "core/scheme.h"
#include "reference/rivals/contacts.h"
#include "util/number.h"

typedef struct {
    const Case *setup;
    const Tuning *tuning;
    Effort *effort;
    size_t count;
    // These four have a last entry for the boundaries.
    Vec *start, *x; // before the step; after the Euler step, for the scheme to correct
    Vec *spare;
    double *mobility;
    Vec *force;
    double longest_drift;     // of the Euler step, or of a wall or an image in it
    double rounding;          // of a gap
    Boundaries before, after; // at the start and the end of the step
    Contacts contacts;
    Vec *listed_at;      // the positions at which the contacts were listed
    double displacement; // the largest distance from there, at the start of the step
    double peak_squared; // its largest square within the step, if the scheme's result depends on that
} Stepper;

typedef Status (*Resolve)(Stepper *s, Error *error);
Status stepper_run(Resolve resolve, const Tuning *tuning, const Run *run, Effort *effort, Error *error);

static inline void count_visits(Stepper *s, size_t visited, size_t acting)
{
    s->effort->work += (double)visited;
    s->effort->evaluations += (double)acting;
}

static inline double linear_gap(const Contact *c, const Vec *x)
{
    return c->offset + vec_dot(c->normal, vec_sub(x[c->i], x[c->j]));
}

// The gap at x, which also renews the normal. If `only_if_closed`, an open gap is given as 0, more cheaply.
static inline double true_gap(const Stepper *s, Contact *c, const Vec *x, bool only_if_closed)
{
    if (c->exact)
        return linear_gap(c, x);
    const Boundaries *all = x == s->start ? &s->before : &s->after;
    if (c->j == s->count) {
        const Gap gap = boundary_gap(all, contact_boundary(c), x[c->i]);
        c->normal = gap.normal;
        return gap.distance - c->reach;
    }
    const Vec r = box_separation(&all->box, x[c->i], x[c->j]);
    const double squared = vec_dot(r, r);
    if (only_if_closed && !c->rod && squared >= c->reach * c->reach)
        return 0;
    const double distance = sqrt(squared);
    c->normal = distance > 0 ? vec_scale(1 / distance, r) : vec(-1, 0, 0);
    return distance - c->reach;
}

static inline void linearize(const Stepper *s, Contact *c)
{
    const double gap = true_gap(s, c, s->start, false);
    c->offset = gap - vec_dot(c->normal, vec_sub(s->start[c->i], s->start[c->j]));
    // A moving wall, or an image under shear, closes some of the gap during the step.
    if (c->j == s->count && !c->exact)
        c->offset -=
            vec_dot(c->normal, boundary_travel(&s->before, &s->after, contact_boundary(c), s->start[c->i]));
    else if (c->j < s->count && s->before.box.shear != 0)
        c->offset -= s->setup->step *
                     vec_dot(c->normal, box_image_velocity(&s->before.box, s->start[c->i], s->start[c->j]));
}

static inline void push(Stepper *s, const Contact *c, double amount)
{
    const Vec impulse = vec_scale(amount, c->normal);
    s->x[c->i] = vec_step(s->x[c->i], s->mobility[c->i], impulse);
    s->x[c->j] = vec_step(s->x[c->j], -s->mobility[c->j], impulse);
}

static inline double squared_displacement(const Stepper *s, size_t i)
{
    const Vec d = vec_sub(s->x[i], s->listed_at[i]);
    return vec_dot(d, d);
}

// The largest |a[i] - b[i]|^2, or |a[i]|^2 if b is NULL. The sum detects a NaN without a branch in the loop.
static inline double longest_squared(const Vec *a, const Vec *b, size_t count)
{
    double longest = 0, sum = 0;
    for (size_t i = 0; i < count; i++) {
        const Vec v = b ? vec_sub(a[i], b[i]) : a[i];
        const double squared = vec_dot(v, v);
        longest = squared > longest ? squared : longest;
        sum += squared;
    }
    return isnan(sum) ? sum : longest;
}
