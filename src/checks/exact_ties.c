#include "checks/exact_ties.h"

#include "models/boundaries.h"

// `digits` is how many binary digits a number may have on either side of the cutoff's first.
static bool is_short_binary(Vec a, double cutoff, int digits)
{
    a = vec_scale(ldexp(1, digits - ilogb(cutoff)), a);
    for (int axis = 0; axis < 3; axis++)
        if (fabs(a.e[axis]) > ldexp(1, 2 * digits) || a.e[axis] != floor(a.e[axis]))
            return false;
    return true;
}

static bool is_power_of_two(double length)
{
    return length == 0 || length == ldexp(1, ilogb(length));
}

bool distances_are_exact(const Trial *trial, const Box *box, const Vec *x, size_t count, double cutoff)
{
    const bool in_double = trial->solver->roundoff < ROUNDOFF_SINGLE;
    const int digits = in_double ? 12 : 4;
    const Vec sides = box_sides(box);
    // A float code with an approximate root is inclusive only at times, and can do no more than declare that.
    // In a tilted or sheared box, a right code may go through fractional coordinates, which are rounded.
    bool is_exact = cutoff > 0 && box_is_upright(box) &&
                    (in_double || !trial->solver->claim.search_inclusive) &&
                    is_short_binary(sides, cutoff, digits) && is_short_binary(box->origin, cutoff, digits) &&
                    is_short_binary(vec(cutoff, 0, 0), cutoff, digits);
    // Float codes often divide by the cutoff or by the sides, which is exact only for powers of two.
    for (int axis = 0; axis < 3; axis++)
        is_exact = is_exact && (in_double || (is_power_of_two(cutoff) && is_power_of_two(sides.e[axis])));
    for (size_t i = 0; i < count && is_exact; i++)
        is_exact = is_short_binary(x[i], cutoff, digits);
    return is_exact;
}

bool flight_is_exact(const Trial *trial, const Frame *state)
{
    const Case *setup = trial->setup;
    const Traits *traits = &trial->traits;
    if (trial_has_interactions(trial) || traits->follows_impacts || !traits->obstacles ||
        !setup->box.bounded || !box_is_upright(&setup->box) ||
        traits->obstacles->plane_count + traits->obstacles->sphere_count +
                traits->obstacles->moving_wall_count >
            0 ||
        !is_power_of_two(setup->step))
        return false;
    const double side = box_longest_side(&setup->box);
    bool is_exact =
        is_short_binary(box_sides(&setup->box), side, 6) && is_short_binary(setup->box.origin, side, 6);
    for (size_t i = 0; i < state->count && is_exact; i++)
        is_exact = is_short_binary(state->x[i], side, 6) &&
                   is_short_binary(vec_scale(setup->step, state->v[i]), side, 6) &&
                   vec_is_zero(setup->model->outer_force(setup, i, state->x[i]));
    return is_exact;
}
