#include "opencl/models/plans.h"

double tiny_square(Precision precision, double range)
{
    const RealType *type = real_type(precision);
    return fmax(pow(type->roundoff / 2, 4) * range * range, 2 * type->least_normal);
}

bool any_own_force(const Particles *particles)
{
    for (size_t i = 0; i < particles->count; i++)
        if (!vec_is_zero(particles->force[i]))
            return true;
    return false;
}

double mass_unit(const Particles *particles)
{
    for (size_t i = 0; i < particles->count; i++)
        if (!particles->fixed[i])
            return exp2(16 * round(logb(particles->mass[i]) / 16));
    return 1;
}

// From 1, in the order of WALL_NAMES.
static double wall_number(Vec normal)
{
    const int axis = normal.e[0] != 0 ? 0 : normal.e[1] != 0 ? 1 : 2;
    return 2 * axis + (normal.e[axis] > 0 ? 1 : 2);
}

double plan_boundaries(Plan *plan, const Box *box, const Obstacles *obstacles)
{
    Boundaries all;
    boundaries_list(&all, box, obstacles);
    double extent = 0;
    for (size_t k = 0; k < all.count; k++) {
        const Boundary *boundary = &all.items[k];
        plan->boundaries[2 * k] = point_to_real4(box, boundary->point, boundary->radius);
        plan->boundaries[2 * k + 1] =
            to_real4(boundary->normal, k < all.wall_count ? wall_number(boundary->normal) : 0);
        extent = fmax(extent, vec_largest(vec_sub(boundary->point, box->origin)) + fabs(boundary->radius));
    }
    plan->space.boundary_count = (unsigned)all.count;
    plan->passes = 1 + (double)all.count / 8;
    return extent;
}

void plan_obstacles(Plan *plan, const Box *box, const Obstacles *obstacles)
{
    plan_boundaries(plan, &(Box){.dimension = box->dimension, .origin = box->origin}, obstacles);
    plan->is_general = plan->space.boundary_count > 0;
}

FlightRules plan_flight(Plan *plan, const Box *box, const Obstacles *obstacles, int response,
                        double restitution)
{
    static const unsigned ON_HIT[] = {[RESPONSE_FLIP] = ON_HIT_FLIP,
                                      [RESPONSE_PUSH_OUT] = ON_HIT_PUSH_OUT,
                                      [RESPONSE_SETTLE] = ON_HIT_SETTLE,
                                      [RESPONSE_REVERSE] = ON_HIT_REVERSE,
                                      [RESPONSE_EXACT] = ON_HIT_EXACT};
    const double extent = plan_boundaries(plan, box, obstacles);
    return (FlightRules){.restitution = restitution, .extent = extent, .on_hit = ON_HIT[response]};
}

void plan_growing_lists(Plan *plan)
{
    plan->space.list_capacity = 8;
    plan->space.lists_grow = true;
}
