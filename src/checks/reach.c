#include "checks/reach.h"

#include "util/threads.h"

double *stretched_radii(const Case *setup, const Traits *traits, double t, double stretch, Pool *pool)
{
    const size_t count = setup->particles.count;
    double *radius = traits->hard_spheres ? POOL_NEW(pool, double, count) : NULL;
    if (radius)
        FOR_EACH_PARTICLE(i, count, radius[i] = stretch * case_radius_at(setup, i, t));
    return radius;
}

double usual_range(const Case *setup, const Traits *traits)
{
    Pool pool = {0};
    const double *radius = stretched_radii(setup, traits, case_time(setup, setup->steps), 1, &pool);
    const double usual = radius ? usual_diameter(radius, setup->particles.count) : traits->diameter;
    pool_free(&pool);
    return 4 * usual < traits->diameter ? fmin(traits->range, 2 * (usual + traits->gap)) : traits->range;
}
