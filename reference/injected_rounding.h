// Errors that the reference adds when a check asks what a lower precision could do to a run. They cover what
// perturbing the input cannot show. With an InjectedRounding of zeros, none of these changes anything.
#pragma once

#include "core/solver.h"
#include "models/boundaries.h"

// Perturbs a sum for particle i at x. `size` is the sum of its terms' lengths. Some terms cancel whatever the
// input, such as opposite headings, and the direction of their sum is then all rounding error.
Vec rounded_sum(const InjectedRounding *rounding, const Case *setup, size_t i, Vec x, Vec sum, double size);

// Perturbs pbd's outer force on particle i, since the formula of a field can lose digits by cancellation.
Vec rounded_outer_force(const InjectedRounding *rounding, const Case *setup, size_t i, Vec x, double t,
                        Vec force);

// Likewise for the value of its pair force.
double rounded_pair_force(const InjectedRounding *rounding, const Case *setup, const Bindings *pair,
                          double push);

// Likewise for the radii that its growth gives at the time t. See case_radii_at.
Status rounded_radii(const InjectedRounding *rounding, const Case *setup, const Vec *x, double t,
                     double *radii, double *diameter, Error *error);

// Perturbs the displacements of the moving walls, whose formulas can lose digits too.
void round_walls(const InjectedRounding *rounding, const Case *setup, const Obstacles *obstacles,
                 Boundaries *all);

// The largest length that takes part in rounding a position near x.
static inline double rounding_length(const Box *box, Vec x)
{
    return fmax(vec_largest(x), fmax(box_longest_side(box), vec_largest(box_tilt(box))));
}

// Shortens a search's range if it is half a period. A pair at that distance would otherwise be in range after
// any perturbation, through one image or the other.
double rounded_range(const InjectedRounding *rounding, const Case *setup, const Vec *x, double range);

// Perturbs the positions within a step. If two particles nearly coincide there, rounding decides the
// direction between them.
void round_positions(const InjectedRounding *rounding, const Case *setup, const Box *box, Vec *x);

// Perturbs the moves of a pair after its projection. A sweep in place rounds a position once for each
// contact.
void round_projection(const InjectedRounding *rounding, const Case *setup, const Vec *x, Vec *dx, size_t i,
                      size_t j);

// Rounds particle i's move from x, after `change` was added to it. A solver that stores x plus the move loses
// every small change, which noise would not show. One that sums the move keeps the rounding of a large
// change.
Vec rounded_move(const InjectedRounding *rounding, const Case *setup, size_t i, Vec x, Vec move, Vec change);

static inline void add_to_move(const InjectedRounding *rounding, const Case *setup, size_t i, Vec x,
                               Vec *move, Vec change)
{
    *move = vec_add(*move, change);
    if (rounding->relative != 0 && rounding->drift == 0)
        *move = rounded_move(rounding, setup, i, x, *move, change);
}

// Perturbs a constraint's error, which is the difference of its rounded measure and its rounded rest. An edge
// is also rounded with the relative move of its ends, and `travel` sums those moves times their gradients.
double rounded_constraint_error(const InjectedRounding *rounding, const Constraint *constraint, const Vec *x,
                                double error, double travel);

// Whether a length at the points a and b counts as 0, if it is no more than rounding. Many points may gather,
// as in a corner. So in some runs all such lengths count as 0, in some half of them do, and in some none.
bool rounds_to_nothing(const InjectedRounding *rounding, const Case *setup, Vec a, Vec b, double length);

// Takes a point that was pushed out of a boundary a little further. A grazing ball then hits it elsewhere.
Vec rounded_push_out(const InjectedRounding *rounding, Vec from, Vec to, double extent);

// Perturbs a constant of the particle at x. Its error adds up if a step applies it many times.
double rounded_constant(const InjectedRounding *rounding, Vec x, double value);

// By how much a lower precision widens the tolerance within which a point is on a boundary.
double rounded_tolerance_factor(const InjectedRounding *rounding, Vec x);

// Moves each particle after a step, always in the same direction, as biased rounding does.
void add_drift(const InjectedRounding *rounding, const Case *setup, const Box *box, Vec *x, Image *image);
