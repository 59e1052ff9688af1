#include "checks/fluid/water_column.h"

#include "checks/fluid/fluid_levels.h"
#include "models/pbf.h"

#include <gsl/gsl_sort_double.h>
#include <gsl/gsl_statistics_double.h>

// The share of the water that locates the front. Spray of much less than this hardly moves it.
#define LEADING_SHARE 0.01

// A block's center is half its size from the corner, whether or not the particles are on a lattice.
static Vec block_size(const Case *setup)
{
    Vec sum = vec(0, 0, 0);
    for (size_t i = 0; i < setup->particles.count; i++)
        sum = vec_add(sum, vec_sub(setup->particles.x[i], setup->box.origin));
    const double scale = 2 / (double)setup->particles.count;
    return vec(scale * sum.e[0], scale * sum.e[1], box_side(&setup->box, 2));
}

// A finer level repeats the block's arrangement, and with it the hole that an obstacle leaves.
static bool nears_an_obstacle(const Case *setup, double spacing)
{
    Boundaries all;
    boundaries_list(&all, &setup->box, &pbf_parameters(setup)->obstacles);
    for (size_t k = all.wall_count; k < all.count; k++)
        for (size_t i = 0; i < setup->particles.count; i++)
            if (boundary_gap(&all, k, setup->particles.x[i]).distance < spacing)
                return true;
    return false;
}

const char *water_column_find(const Case *setup, WaterColumn *column)
{
    if (!pbf_parameters(setup) || !box_has_walls(&setup->box, 0) || !box_has_walls(&setup->box, 1))
        return "it needs pbf in a box with walls along x and y";
    if (box_has_open_axis(&setup->box))
        return "the water would spill along the open axis";
    const PbfParameters *p = setup->parameters;
    if (!(p->gravity.e[1] < 0) || p->gravity.e[0] != 0 || p->gravity.e[2] != 0)
        return "it needs gravity along -y";
    const Particles *particles = &setup->particles;
    const Vec size = block_size(setup);
    const double spacing = block_spacing(setup, size);
    // A block that stands off a wall seems larger than it is, and so too thinly filled.
    bool fills_block = block_is_filled(setup, size);
    for (size_t i = 0; i < particles->count; i++) {
        if (!vec_is_zero(particles->v[i]) || !vec_is_zero(particles->force[i]))
            return "the water must start at rest, with no force but gravity";
        const Vec beyond = vec_sub(particles->x[i], vec_add(setup->box.origin, size));
        fills_block = fills_block && fmax(beyond.e[0], beyond.e[1]) < spacing / 2;
    }
    if (nears_an_obstacle(setup, spacing))
        return "the water must start a spacing clear of the obstacles";
    *column = (WaterColumn){size, size.e[0] / sqrt(-p->gravity.e[1] * size.e[1])};
    return fills_block ? NULL : "the water must fill a block in the corner at the box's origin";
}

// Each particle counts as the middle of the water that it stands for.
static double line_behind(const double *sorted, size_t count, double share)
{
    const double rank = fmax(share * (double)count - 0.5, 0);
    return gsl_stats_quantile_from_sorted_data(sorted, 1, count, 1 - rank / fmax((double)count - 1, 1));
}

// A wedge holds four times the water in twice the length, which gives its tip from two lines behind it.
double surge_front(double *distances, size_t count)
{
    gsl_sort(distances, 1, count);
    return 2 * line_behind(distances, count, LEADING_SHARE) -
           line_behind(distances, count, 4 * LEADING_SHARE);
}
