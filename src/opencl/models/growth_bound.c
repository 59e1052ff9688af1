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

// Trying every step could take the host longer than the run takes the device, so that is the last resort.
static double growth_bound(const Case *setup, double sampled)
{
    for (long pieces = 1; 8 * pieces < setup->steps; pieces *= 8) {
        const double bound = bound_in_pieces(setup, pieces);
        if (bound <= LOOSEST * sampled)
            return bound;
    }
    return case_largest_diameter_among(setup, setup->steps);
}

double diameter_bound(const Case *setup)
{
    const double sampled = case_largest_diameter(setup);
    if (!case_growth(setup) || sampled == 0)
        return sampled;
    const double bound = growth_bound(setup, sampled);
    // Rounded up, so that the rungs of a ladder share a plan.
    const double unit = exp2(logb(sampled) - 4);
    return fmin(isfinite(bound) ? unit * (floor(bound / unit + 0.3) + 1) : sampled,
                widest_particle(&setup->box));
}
