#include "study/claims/own_places.h"

#include "core/random.h"

enum { SAMPLES = 4096, MOST_PER_OBSTACLE = 16 };

// In spacings: a group this far from every obstacle has room.
#define ROOM 8

// The part of space that is searched for room, as a box.
typedef struct {
    Boundaries all;
    Box bounds;
    bool is_whole; // no free space lies beyond the bounds
} Region;

// Within the smallest hollow sphere; else within the box; else around the planes and spheres.
static Region region_of(const Box *box, const Obstacles *obstacles, double spacing)
{
    Region region = {.bounds = *box, .is_whole = box->bounded};
    boundaries_list(&region.all, box, obstacles);
    const Boundary *around = NULL;
    for (const Boundary *b = region.all.items; b < region.all.items + region.all.count; b++)
        if (b->radius < 0 ? !around || around->radius >= 0 || b->radius > around->radius
                          : !around && !box->bounded)
            around = b;
    if (around) {
        region.is_whole = around->radius < 0;
        const double half = fabs(around->radius) + (region.is_whole ? 0 : 2 * ROOM * spacing);
        const Vec diagonal = vec(half, half, box->dimension == 3 ? half : 0);
        region.bounds =
            box_upright(box->dimension, vec_sub(around->point, diagonal), vec_scale(2, diagonal), "none");
    }
    return region;
}

static Vec sample(const Region *region, Random *random)
{
    const Vec offset = random_in_cube(random, region->bounds.dimension);
    return box_point(&region->bounds, vec_step(vec(0.5, 0.5, 0.5), 0.5, offset));
}

static double clearance(const Region *region, Vec x)
{
    size_t nearest;
    return boundaries_clearance(&region->all, x, &nearest);
}

double capacity_of(const Box *box, const Obstacles *obstacles, double spacing)
{
    double sites = box->bounded ? 1 : (double)INFINITY, free_share = 0, cell = 1;
    for (int axis = 0; axis < box->dimension; axis++) {
        const double cells = floor(box_side(box, axis) / spacing);
        sites *= box->bounded ? fmax(1, cells - box_has_walls(box, axis)) : 1;
        cell *= cells >= 1 ? box_side(box, axis) / cells : spacing;
    }
    const Region region = region_of(box, obstacles, spacing);
    Random random = {.seed = 1};
    for (int k = 0; k < SAMPLES && obstacles; k++)
        free_share += (clearance(&region, sample(&region, &random)) >= spacing) / (double)SAMPLES;
    return obstacles && region.is_whole
               ? fmin(sites, fmax(2, floor(0.8 * free_share * box_volume(&region.bounds) / cell)))
               : sites;
}

static Vec freest_place(const Region *region, double spacing)
{
    Vec best = box_center(&region->bounds);
    double room = clearance(region, best);
    Random random = {.seed = 1};
    for (int k = 0; k < SAMPLES && room < 4 * ROOM * spacing; k++) {
        const Vec x = sample(region, &random);
        if (clearance(region, x) > room) {
            best = x;
            room = clearance(region, x);
        }
    }
    return best;
}

static Vec seam_corner(const Box *box)
{
    return box_point(box,
                     vec(box->periodic[0] ? 0 : 0.5, box->periodic[1] ? 0 : 0.5, box->periodic[2] ? 0 : 0.5));
}

Targets target_among_obstacles(const Box *box, const Obstacles *obstacles, double spacing, bool anywhere)
{
    const Region region = region_of(box, obstacles, spacing);
    if (!obstacles || (!anywhere && box_has_seam(box) && clearance(&region, seam_corner(box)) > -spacing))
        return (Targets){0};
    return (Targets){{{freest_place(&region, spacing), vec(0, 0, 0)}}, 1};
}

double count_out_of_reach(const Box *box, const Obstacles *obstacles, const World *world, Vec center)
{
    const Region region = region_of(box, obstacles, world->spacing);
    const double radius = fmax(0, (clearance(&region, center) - 1.25 * world->range) / world->spacing - 1.5);
    return fmax(4, floor(unit_ball_volume(box->dimension) * pow(radius, box->dimension)));
}

Targets targets_apart(const Box *box, const Obstacles *obstacles, const World *world)
{
    Targets targets = target_among_obstacles(box, obstacles, world->spacing, false);
    if (targets.count == 0)
        return targets;
    const Region region = region_of(box, obstacles, world->spacing);
    const Vec middle = targets.items[0].center;
    const double away = fmin(clearance(&region, middle) / 2, 3 * world->spacing + world->range);
    for (targets.count = 0; targets.count < 2; targets.count++) {
        const Vec heading = vec(targets.count ? -1 : 1, 0, 0);
        targets.items[targets.count].center = vec_step(middle, -away, heading);
        targets.items[targets.count].heading = heading;
    }
    return targets;
}

static bool is_beyond_open_face(const Box *box, Vec x)
{
    const Vec fractions = box_fractions(box, x);
    for (int axis = 0; axis < 3; axis++)
        if (box->open[axis] && fabs(fractions.e[axis] - 0.5) > 0.5)
            return true;
    return false;
}

Targets targets_at_obstacles(const Box *box, const Obstacles *obstacles, double spacing)
{
    Targets targets = {0};
    if (!obstacles)
        return targets;
    const Region region = region_of(box, obstacles, spacing);
    const size_t fixed_count = obstacles->plane_count + obstacles->sphere_count;
    const size_t each =
        (size_t)fmax(1, fmin(MOST_PER_OBSTACLE, 32.0 / (double)(fixed_count + obstacles->moving_wall_count)));
    for (size_t k = 0; k < region.all.count; k++) {
        bool is_wanted = k >= region.all.wall_count;
        for (size_t m = 0; m < obstacles->moving_wall_count && k < region.all.wall_count; m++) {
            const int wall = obstacles->moving_walls[m].wall;
            is_wanted |= region.all.items[k].normal.e[wall / 2] == (wall % 2 ? -1 : 1);
        }
        Random random = {.seed = k + 1};
        // Each sample is moved to a spacing from the surface, and counts if no other boundary hides it there.
        for (size_t tries = 0, found = 0; is_wanted && tries < SAMPLES && found < each; tries++) {
            const Vec x = sample(&region, &random);
            const Gap gap = boundary_gap(&region.all, k, x);
            const Vec center = vec_step(x, spacing - gap.distance, gap.normal);
            if (!(clearance(&region, center) > 0.99 * spacing) || is_beyond_open_face(box, center))
                continue;
            targets.items[targets.count].center = center;
            targets.items[targets.count++].heading = vec_scale(-1, gap.normal);
            found++;
        }
    }
    return targets;
}

Targets targets_at_open_faces(const Box *box, double spacing)
{
    Targets targets = {0};
    for (int face = 0; face < 6; face++) {
        if (!box->open[face / 2])
            continue;
        Vec fractions = vec(0.5, 0.5, 0.5), heading = vec(0, 0, 0);
        fractions.e[face / 2] = face % 2;
        heading.e[face / 2] = face % 2 ? 1 : -1;
        targets.items[targets.count].center = vec_step(box_point(box, fractions), -spacing, heading);
        targets.items[targets.count++].heading = heading;
    }
    return targets;
}

bool walls_are_exposed(const Box *box, const Obstacles *obstacles)
{
    Boundaries all;
    boundaries_list(&all, box, obstacles);
    for (size_t wall = 0; wall < all.wall_count; wall++) {
        const Gap gap = boundary_gap(&all, wall, box_center(box));
        const Vec middle = vec_step(box_center(box), -gap.distance, gap.normal);
        bool is_free = true;
        for (size_t k = all.wall_count; k < all.count; k++)
            is_free &= boundary_gap(&all, k, middle).distance > 0;
        if (is_free)
            return true;
    }
    return false;
}

double steps_before_walls_close(const Box *box, const Obstacles *obstacles, double step, double steps)
{
    if (!obstacles || obstacles->moving_wall_count == 0)
        return steps;
    Boundaries first, later;
    boundaries_list(&first, box, obstacles);
    for (long taken = 8; (double)taken < steps; taken++) {
        const Box now = box_at(box, (double)taken * step);
        boundaries_list(&later, &now, obstacles);
        for (int axis = 0; axis < 3; axis++)
            if (box_has_walls(box, axis) &&
                !(fmax(later.lower.e[axis] - first.lower.e[axis],
                       first.upper.e[axis] - later.upper.e[axis]) <= box_side(box, axis) / 8))
                return (double)(taken - taken % 8);
    }
    return steps;
}
