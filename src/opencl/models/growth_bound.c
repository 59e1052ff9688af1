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

static double bound_in_pieces(const Case *setup, long pieces)
{
    const double span = case_duration(setup) / (double)pieces;
    double radius = 0;
    for (size_t i = 0; i < setup->particles.count; i++) {
        Bindings bindings = case_bindings(setup, i, vec(0, 0, 0), vec(0, 0, 0), setup->start);
        bindings.of[VARIABLE_RADIUS] = setup->particles.radius[i];
        for (long k = 0; k < pieces; k++) {
            bindings.of[VARIABLE_T] = setup->start + (double)k * span;
            radius = fmax(radius, formula_upper_bound(case_growth(setup), &bindings,
                                                      setup->start + (double)(k + 1) * span));
        }
    }
    return 2 * radius;
}

// An infinite radius ends the run, and needs no search.
static double largest_of_all_steps(const Case *setup)
{
    double largest = 0;
    for (long step = 0; step <= setup->steps; step++) {
        for (size_t i = 0; i < setup->particles.count; i++) {
            const double radius = case_radius_at(setup, i, case_time(setup, step));
            largest = isfinite(radius) ? fmax(largest, radius) : largest;
        }
    }
    return 2 * largest;
}

// Trying every step could take the host longer than the run takes the device, so that is the last resort.
static double growth_bound(const Case *setup, const Case *given, double sampled)
{
    for (long pieces = 1; pieces <= 8 || 8 * pieces < given->steps; pieces *= 8) {
        const double bound = bound_in_pieces(given, pieces);
        if (isfinite(bound) && bound <= LOOSEST * sampled)
            return bound;
    }
    return fmax(largest_of_all_steps(given), largest_of_all_steps(setup));
}

// The bound sizes the cells, and so orders the sums. It is that of the given run, so that a shorter one gives
// the same bits and the rungs of a ladder share a plan.
double diameter_bound(const Case *setup)
{
    if (!case_growth(setup))
        return case_largest_diameter(setup);
    const Case given = case_as_given(setup);
    const double bound = growth_bound(setup, &given, case_largest_diameter(&given));
    return fmin(bound, widest_particle(&setup->box));
}
