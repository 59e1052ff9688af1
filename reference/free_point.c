// The nearest free point lies on one, two or three boundaries at once, so each such set is tried in closed
// form.
#include "reference/flight.h"
#include "util/number.h"

double surface_tolerance(const Boundaries *all, Vec x)
{
    return 8 * ROUNDOFF_DOUBLE * fmax(all->extent, vec_largest(x));
}

// Where some boundaries meet: orthogonal planes n.y = offset, and at most one sphere. Coordinates are
// relative to the point that is being moved.
typedef struct {
    Vec normals[3];
    double offsets[3];
    int planes;
    Vec center;
    double radius; // 0 without a sphere
    size_t members[3];
    int member_count;
} Intersection;

static bool intersect_plane(Intersection *intersection, Vec normal, double offset)
{
    const double length = vec_norm(normal);
    for (int k = 0; k < intersection->planes; k++) {
        const double along = vec_dot(normal, intersection->normals[k]);
        normal = vec_step(normal, -along, intersection->normals[k]);
        offset -= along * intersection->offsets[k];
    }
    const double left = vec_norm(normal);
    if (!(left > 1e-12 * length)) // parallel, up to rounding
        return false;
    intersection->normals[intersection->planes] = vec_scale(1 / left, normal);
    intersection->offsets[intersection->planes++] = offset / left;
    return true;
}

static bool intersect_boundary(Intersection *intersection, const Boundaries *all, size_t index, Vec x)
{
    const Boundary *boundary = &all->items[index];
    intersection->members[intersection->member_count++] = index;
    if (boundary->radius == 0)
        return intersect_plane(intersection, boundary->normal, -boundary_gap(all, index, x).distance);
    const Vec center = box_separation(&all->box, boundary->point, x);
    const double radius = fabs(boundary->radius);
    if (intersection->radius == 0) {
        intersection->center = center;
        intersection->radius = radius;
        return true;
    }
    // Two spheres meet where one meets their radical plane.
    const double power = vec_dot(center, center) - radius * radius;
    const double first_power =
        vec_dot(intersection->center, intersection->center) - intersection->radius * intersection->radius;
    return intersect_plane(intersection, vec_sub(center, intersection->center), (power - first_power) / 2);
}

static Vec onto_planes(const Intersection *intersection, Vec y)
{
    for (int k = 0; k < intersection->planes; k++)
        y = vec_step(y, intersection->offsets[k] - vec_dot(intersection->normals[k], y),
                     intersection->normals[k]);
    return y;
}

// NaN if the sphere misses the planes.
static Vec nearest_point_of(const Intersection *intersection)
{
    const Vec foot = onto_planes(intersection, vec(0, 0, 0));
    if (intersection->radius == 0)
        return foot;
    const Vec center = onto_planes(intersection, intersection->center),
              off_plane = vec_sub(center, intersection->center);
    const double radius = sqrt(intersection->radius * intersection->radius - vec_dot(off_plane, off_plane));
    return vec_step(center, radius, vec_unit(vec_sub(foot, center)));
}

// At a sharp angle the closed form misses its boundaries by more than rounding. A Newton step mends that.
static Vec refined(const Intersection *intersection, const Boundaries *all, Vec y)
{
    Intersection tangents = {0};
    for (int k = 0; k < intersection->member_count; k++) {
        const Gap gap = boundary_gap(all, intersection->members[k], y);
        intersect_plane(&tangents, gap.normal, -gap.distance);
    }
    return vec_add(y, nearest_point_of(&tangents));
}

typedef struct {
    const Boundaries *all;
    Vec x, best;
    double best_distance, tolerance;
} NearestSearch;

static void try_intersections(NearestSearch *search, const Intersection *so_far, size_t first, int depth_left)
{
    for (size_t k = first; k < search->all->count; k++) {
        Intersection intersection = *so_far;
        if (fabs(boundary_gap(search->all, k, search->x).distance) >= search->best_distance ||
            !intersect_boundary(&intersection, search->all, k, search->x))
            continue;
        const Vec y =
            refined(&intersection, search->all, vec_add(search->x, nearest_point_of(&intersection)));
        // Of two points that are equally far up to rounding, the one on fewer boundaries is right.
        const double cost = vec_norm(vec_sub(y, search->x)) + search->tolerance * intersection.member_count;
        size_t nearest;
        if (cost < search->best_distance &&
            boundaries_clearance(search->all, y, &nearest) >= -search->tolerance) {
            search->best = y;
            search->best_distance = cost;
        }
        if (depth_left > 1)
            try_intersections(search, &intersection, k + 1, depth_left - 1);
    }
}

Vec nearest_free_point(const Boundaries *all, Vec x, Vec fallback)
{
    size_t deepest;
    if (!(boundaries_clearance(all, x, &deepest) < 0))
        return x;
    NearestSearch search = {all, x, fallback, (double)INFINITY, surface_tolerance(all, x)};
    const Gap gap = boundary_gap(all, deepest, x);
    const Vec straight_out = vec_step(x, -gap.distance, gap.normal);
    if (boundaries_clearance(all, straight_out, &deepest) >= -search.tolerance)
        return straight_out;
    try_intersections(&search, &(Intersection){0}, 0, all->box.dimension);
    return search.best;
}
