#include "opencl/models/growth_bound.h"

// A bound this far above the sampled diameters costs the searches little.
#define LOOSEST 1.25

double widest_particle(const Box *box)
{
    double widest = box_longest_range(box);
    for (int axis = 0; axis < box->dimension; axis++)
        if (box_has_walls(box, axis))
            widest = fmin(widest, box_width(box, axis));
    return widest;
}

static double bound_in_pieces(const Case *setup, size_t i, long pieces)
{
    const double span = case_duration(setup) / (double)pieces;
    Bindings bindings = case_bindings(setup, i, vec(0, 0, 0), vec(0, 0, 0), setup->start);
    bindings.of[VARIABLE_RADIUS] = setup->particles.radius[i];
    double radius = 0;
    for (long k = 0; k < pieces; k++) {
        bindings.of[VARIABLE_T] = setup->start + (double)k * span;
        radius = fmax(radius, formula_upper_bound(case_growth(setup), &bindings,
                                                  setup->start + (double)(k + 1) * span));
    }
    return radius;
}

// An infinite radius ends the run, and needs no search.
static double largest_of_all_steps(const Case *setup, size_t i)
{
    double largest = 0;
    for (long step = 0; step <= setup->steps; step++) {
        const double radius = case_radius_at(setup, i, case_time(setup, step));
        largest = isfinite(radius) ? fmax(largest, radius) : largest;
    }
    return largest;
}

double radius_bound(const RadiusBounds *bounds, size_t i)
{
    const Case *setup = bounds->setup;
    if (!case_growth(setup))
        return setup->particles.radius[i];
    return fmin(bounds->diameter / 2, bounds->pieces > 0 ? bound_in_pieces(&bounds->given, i, bounds->pieces)
                                                         : fmax(largest_of_all_steps(&bounds->given, i),
                                                                largest_of_all_steps(setup, i)));
}

static double largest_diameter(const Case *setup, long pieces)
{
    const RadiusBounds unlimited = {setup, case_as_given(setup), pieces, (double)INFINITY};
    double radius = 0;
    for (size_t i = 0; i < setup->particles.count; i++)
        radius = fmax(radius, radius_bound(&unlimited, i));
    return 2 * radius;
}

// The bounds size the cells, and so order the sums. They are those of the given run, so that a shorter one
// gives the same bits and the rungs of a ladder share a plan. Trying every step could take the host longer
// than the run takes the device, so that is the last resort.
RadiusBounds radius_bounds(const Case *setup)
{
    const Case given = case_as_given(setup);
    const double sampled = case_largest_diameter(&given), widest = widest_particle(&setup->box);
    if (!case_growth(setup))
        return (RadiusBounds){setup, given, 0, sampled};
    for (long pieces = 1; pieces <= 8 || 8 * pieces < given.steps; pieces *= 8) {
        const double bound = largest_diameter(setup, pieces);
        if (isfinite(bound) && bound <= LOOSEST * sampled)
            return (RadiusBounds){setup, given, pieces, fmin(bound, widest)};
    }
    return (RadiusBounds){setup, given, 0, fmin(largest_diameter(setup, 0), widest)};
}
