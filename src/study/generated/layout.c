#include "study/generated/layout.h"

#include "models/boids.h"
#include "models/bounce.h"
#include "models/boundaries.h"
#include "models/models.h"
#include "models/own.h"
#include "models/pbd.h"
#include "models/pbf.h"
#include "study/generated/box_shape.h"
#include "study/generated/xpbd_constraints.h"
#include "study/generated/xpbd_variants.h"

#define USUAL_STEP 0x1p-5

// In ranges. The range may be half the box at most, and adhesion adds a quarter to it.
#define NARROWEST 2.125
#define NARROWEST_EXTENDED 2.625

// A float holds the faces exactly if they are multiples of this share of the range's power of two.
#define FACE_GRAIN 0x1p-4

// The most particle steps of a run, and of one whose faults need many steps to show, as with laws.
#define MOST_STATES 6e4
#define MOST_STATES_OF_LONG_RUN 3.1e5

#define MOST_PARTICLES_DENSE 4096

// The particles of a box that is far wider than they are many lie in groups of three along each edge.
enum { SPARSE_GROUP = 3, SPARSE_GROUPS = 23 };

static bool has_hard_spheres(const Recipe *recipe)
{
    return recipe->family->model == &pbd_model || recipe->family->model == &xpbd_model;
}

static void set_scales(const Recipe *recipe, Layout *l)
{
    const Model *model = recipe->family->model;
    const bool is_3d = recipe->dimension == 3;
    if (model == &own_model) {
        const World *world = &recipe->claim->world;
        l->range = world->range;
        l->spacing = world->spacing;
        l->speed = world->speed;
        l->step = world->step;
        return;
    }
    l->range = 1;
    l->step = USUAL_STEP;
    l->speed = (l->by_laws ? 0.0625 : 0.125) / l->step;
    l->spacing = model == &pbd_model   ? (l->by_laws ? 1.15 : 0.9)
                 : model == &pbf_model ? 0.45 + 0.1 * is_3d
                                       : 0.6 + 0.1 * is_3d;
    if (model == &xpbd_model) // an overlap at the start would turn into speed
        l->spacing = l->by_laws ? 1.3 : 0.9;
    if (recipe->pushed[PUSH_RADIUS_RATIO] > 0 && !l->by_laws)
        l->spacing = 0.5;
    if (l->is_thin && !l->by_laws)
        l->spacing = has_hard_spheres(recipe) ? 0.95 : 0.7 + 0.1 * is_3d;
    l->speed /= l->is_thin ? 2 : 1;
    // Uneven places can put over twice the mean number of neighbors around a particle.
    const double most = recipe->claim->limits.neighbors;
    if (most > 0)
        l->spacing =
            fmax(l->spacing, pow(3 * unit_ball_volume(recipe->dimension) / most, 1.0 / recipe->dimension));
}

// One group, with most of its particles within range of those in its middle.
static void make_crowd(const Recipe *recipe, Layout *l)
{
    l->in_one_cell = recipe->pushed[PUSH_PER_CELL] > 0;
    l->count = (long)fmax(fmax(recipe->pushed[PUSH_PER_CELL], recipe->pushed[PUSH_NEIGHBORS]),
                          recipe->pushed[PUSH_CONSTRAINTS] + (recipe->pushed[PUSH_CONSTRAINTS] > 0));
    l->group = (long)ceil(pow((double)l->count, 1.0 / recipe->dimension));
    const bool is_pbd = recipe->family->model == &pbd_model;
    l->spacing = fmin(l->spacing,
                      (l->in_one_cell || has_hard_spheres(recipe) ? 0.5 : 1.1) * l->range / (double)l->group);
    l->speed /= 8;
    // A sequential sweep over equal discs that all overlap is chaotic within one step. Small ones around a
    // heavy one are not.
    if (is_pbd && (recipe->variant % 2 == 0 || recipe->level == PARAMETERS_PLAIN)) {
        l->large = 0;
        l->radius_ratio = 8 / l->spacing;
        l->mass_ratio = 16 * (double)l->count;
    }
}

static void set_particles(const Recipe *recipe, Layout *l)
{
    const double *pushed = recipe->pushed;
    const bool is_3d = recipe->dimension == 3;
    const SolverLimits *limits = &recipe->claim->limits;
    const double usual_jitter = !has_hard_spheres(recipe) ? 0.49 : l->is_thin ? 0.15 : 0.3;
    l->jitter = l->by_laws ? 0.1 : pushed[PUSH_TIES] > 0 ? 1 : usual_jitter;
    l->large = pushed[PUSH_RADIUS_RATIO] > 0 ? 0.125 : 0.3;
    l->radius_ratio = pushed[PUSH_RADIUS_RATIO] > 0 ? pushed[PUSH_RADIUS_RATIO]
                      : pushed[PUSH_TIES] > 0       ? 2
                                                    : 1.4;
    l->mass_ratio = pushed[PUSH_MASS_RATIO] > 0 ? pushed[PUSH_MASS_RATIO] : 4;
    l->count = pushed[PUSH_STEPS] > 0 ? (is_3d ? 23 : 13) : pushed[PUSH_RUNS] > 0 ? 1103 : is_3d ? 89 : 47;
    if (pushed[PUSH_PARTICLES] > 0)
        l->count = (long)pushed[PUSH_PARTICLES];
    if (recipe_obstacles(recipe) > 0)
        l->count = (long)recipe_obstacles(recipe);
    if (pushed[PUSH_CELLS] + pushed[PUSH_ALL_CELLS] > 0) {
        l->group = SPARSE_GROUP;
        l->count = (long)(SPARSE_GROUPS * pow(SPARSE_GROUP, recipe->dimension)) - 2;
    }
    if (pushed[PUSH_NEIGHBORS] + pushed[PUSH_PER_CELL] + pushed[PUSH_CONSTRAINTS] > 0)
        make_crowd(recipe, l);
    if (limits->particles > 0)
        l->count = (long)fmin((double)l->count, limits->particles);
    if (limits->neighbors > 0 && pushed[PUSH_STEPS] > 0) // in a long run, all may gather
        l->count = (long)fmin((double)l->count, limits->neighbors + 1);
    if (recipe->family->model == &own_model && recipe->claim->world.count > 0)
        l->count = recipe->claim->world.count;
}

static double margin_of(const Layout *l, int axis)
{
    return !l->is_free && box_has_walls(&l->box, axis) ? l->margin : 0;
}

static double sites_along(const Layout *l, int axis)
{
    return fmax(1, floor((box_side(&l->box, axis) - 2 * margin_of(l, axis)) / l->spacing));
}

static double capacity_of(const Layout *l)
{
    double capacity = 1;
    for (int axis = 0; axis < l->box.dimension; axis++) {
        const double along = sites_along(l, axis),
                     edge = l->group > 0 ? fmin((double)l->group, along) : along;
        capacity *= edge * floor(along / edge);
    }
    return capacity;
}

// A long run needs a seam to drift through, and a fast particle one to lap.
static void set_faces(const Recipe *recipe, Random *random, Layout *l)
{
    const bool needs_seam = recipe->pushed[PUSH_STEPS] + recipe->pushed[PUSH_TRAVEL] > 0;
    const uint64_t kind = random_bits(random) % 8;
    l->box = (Box){.dimension = recipe->dimension, .bounded = true};
    l->is_free = kind == 0 && !needs_seam && recipe->pushed[PUSH_PARTICLES] + recipe->pushed[PUSH_TIES] == 0;
    for (int axis = 0; axis < recipe->dimension; axis++)
        l->box.periodic[axis] = kind >= 5 || random_bits(random) % 2 || (needs_seam && axis == recipe->axis);
    // But a fast point that follows its impacts has most of them in a closed box.
    if (recipe->pushed[PUSH_TRAVEL] > 0 && recipe->family->model == &bounce_model && recipe->variant % 2 &&
        kind < 4)
        l->box.periodic[0] = l->box.periodic[1] = l->box.periodic[2] = false;
    const Space space = recipe_obstacles(recipe) > 0 ? SPACE_FREE
                        : xpbd_variant(recipe)       ? xpbd_variant(recipe)->space
                                                     : SPACE_ANY;
    for (int axis = 0; axis < recipe->dimension && space != SPACE_ANY; axis++) {
        l->box.periodic[axis] = space == SPACE_SEAMS;
        l->is_free = space == SPACE_FREE;
    }
    if (recipe->family->model == &own_model) {
        l->box = world_box(&recipe->claim->world, recipe->dimension);
        l->is_free = !l->box.bounded;
        l->box.bounded = true;
    }
    shape_faces(recipe, random, l);
}

static double grain_of(const Recipe *recipe, const Layout *l)
{
    return exp2(floor(log2(l->range))) * (recipe->pushed[PUSH_TIES] > 0 ? 0.5 : FACE_GRAIN);
}

static double narrowest_of(const Recipe *recipe, const Layout *l)
{
    return l->range * (recipe->level >= PARAMETERS_EXTENDED || l->by_laws ? NARROWEST_EXTENDED : NARROWEST);
}

static void set_sides(const Recipe *recipe, Random *random, Layout *l)
{
    const double *pushed = recipe->pushed, grain = grain_of(recipe, l);
    const double most =
        l->range * (recipe->claim->limits.cells > 0 ? recipe->claim->limits.cells : (double)INFINITY);
    double sites_left = (double)l->count;
    for (int axis = 0; axis < recipe->dimension; axis++) {
        const int axes_left = recipe->dimension - axis;
        const double along =
            ceil(pow(sites_left, 1.0 / axes_left) * (axes_left > 1 ? random_between(random, 0.75, 1.25) : 1));
        double side = (along + random_between(random, 0.01, 0.5)) * l->spacing + 2 * margin_of(l, axis);
        sites_left /= along;
        if (l->group > 0)
            side = fmax(l->range * random_between(random, 2.5, 5), (double)(l->group + 2) * l->spacing) +
                   2 * margin_of(l, axis);
        if (pushed[PUSH_ALL_CELLS] > 0)
            side = fmin(most - grain, l->range * pow(pushed[PUSH_ALL_CELLS], 1.0 / recipe->dimension) *
                                          random_between(random, 1, 1.05));
        if (pushed[PUSH_CELLS] > 0 && axis == recipe->axis)
            side = fmin(most - grain, l->range * (pushed[PUSH_CELLS] + random_between(random, 0, 1)));
        side = grain * ceil(fmax(side, narrowest_of(recipe, l)) / grain);
        // Only in such a box is a float solver held to a tie at its cutoff.
        const bool is_exact =
            pushed[PUSH_TIES] > 0 && recipe->family->model == &boids_model && recipe->variant % 2 == 0;
        box_set_side(&l->box, axis, is_exact ? exp2(ceil(log2(side))) : side);
    }
}

// A tilt changes the volume, and up to a point the count follows that, unless it is set by other things.
static void set_edges(const Recipe *recipe, Random *random, Layout *l)
{
    const Box before = l->box;
    set_sides(recipe, random, l);
    const double capacity = capacity_of(l), most = recipe->claim->limits.particles;
    shape_tilt(recipe, &before, narrowest_of(recipe, l), grain_of(recipe, l), random, l);
    if (recipe->pushed[PUSH_TILT] > 0 && l->group == 0 &&
        recipe->pushed[PUSH_PARTICLES] + recipe->pushed[PUSH_STEPS] == 0 &&
        !(recipe->family->model == &own_model && recipe->claim->world.count > 0))
        l->count = (long)fmin(ceil((double)l->count * fmin(2, capacity_of(l) / capacity)),
                              most > 0 ? most : (double)INFINITY);
}

static void set_origin(const Recipe *recipe, Random *random, Layout *l)
{
    const uint64_t kind = random_bits(random) % 3;
    const double grain = grain_of(recipe, l), far = recipe->pushed[PUSH_DISTANCE] * l->range;
    for (int axis = 0; axis < recipe->dimension; axis++) {
        const double side = box_side(&l->box, axis), near = l->range * random_between(random, -2, 2);
        double origin = kind == 0 ? 0 : kind == 1 ? -side / 2 : near;
        if (far > 0 && (axis == recipe->axis || kind != 0))
            origin = near > 0 ? fmax(0, far - side - near) : fmin(0, -far - near);
        l->box.origin.e[axis] = grain * round(origin / grain);
    }
}

// In free space, the region goes where a world's obstacles leave room.
static void move_clear_of(const Obstacles *obstacles, Layout *l)
{
    Boundaries all;
    boundaries_list(&all, &(Box){.dimension = l->box.dimension}, obstacles);
    const Vec center = box_center(&l->box);
    Vec clear = boundaries_push_out(&all, center, 0, box_longest_side(&l->box));
    for (size_t k = 0; k < obstacles->sphere_count; k++)
        clear = obstacles->spheres[k].hollow ? obstacles->spheres[k].center : clear;
    l->box.origin = vec_add(l->box.origin, vec_sub(clear, center));
}

static void set_motion(const Recipe *recipe, Random *random, Layout *l)
{
    const double *pushed = recipe->pushed;
    const bool is_own = recipe->family->model == &own_model;
    if (pushed[PUSH_TIES] > 0 && !is_own)
        l->speed = 0.5 / l->step;
    if (pushed[PUSH_TRAVEL] > 0)
        l->speed = pushed[PUSH_TRAVEL] * l->range / l->step;
    const double most = floor((l->by_laws || pushed[PUSH_STEPS] > 0 ? MOST_STATES_OF_LONG_RUN : MOST_STATES) /
                              ((double)l->count * fmax(1, l->neighbors / 32)));
    const double usual = pushed[PUSH_TIES] + pushed[PUSH_TRAVEL] + pushed[PUSH_RUNS] > 0 && !l->by_laws ? 3
                         : !l->by_laws                                                                  ? 5
                         : is_own                                                                       ? 32
                                                                                                        : 12;
    l->steps = (long)fmin(fmax(1 + l->by_laws, most), pushed[PUSH_STEPS] > 0 ? pushed[PUSH_STEPS] : usual);
    if (recipe->claim->limits.steps > 0)
        l->steps = (long)fmin((double)l->steps, ceil(recipe->claim->limits.steps));
    if (recipe->family->is_search)
        l->steps = 1;
    if (pushed[PUSH_STEPS] == 0)
        return;
    const double drift = l->by_laws || pushed[PUSH_TRAVEL] > 0 ? l->speed : 4 * l->speed;
    for (int axis = 0; axis < recipe->dimension && !l->is_free; axis++)
        l->drift.e[axis] = l->box.periodic[axis] * drift * random_between(random, 0.7, 1) *
                           (random_bits(random) % 2 ? 1 : -1);
    // Gravity along an axis without walls would soon take a particle further than a range in each step.
    for (int axis = 0; axis < recipe->dimension && is_own; axis++) {
        const double fall = fabs(recipe->claim->world.gravity.e[axis]) * l->step * l->step;
        if ((l->is_free || !box_has_walls(&l->box, axis)) && fall > 0)
            l->steps = (long)fmax(2, fmin((double)l->steps, l->range / 16 / fall));
    }
}

static double farthest_corner(const Box *box)
{
    double farthest = 0;
    for (int k = 0; k < 8; k++)
        farthest = fmax(farthest, vec_largest(box_point(box, vec(k & 1, k >> 1 & 1, k >> 2))));
    return farthest;
}

// Of the upright box around it.
static double longest_extent(const Box *box)
{
    const Vec tilt = box_tilt(box);
    return vec_largest(vec_add(box_sides(box), vec(fabs(tilt.e[0]) + fabs(tilt.e[1]), fabs(tilt.e[2]), 0)));
}

// Particles leave along an edge, which may lean.
static double room_beyond(const SolverLimits *limits, const Layout *l)
{
    const double side = longest_extent(&l->box) / l->range;
    double room = (double)INFINITY;
    if (limits->distance > 0)
        room = limits->distance - farthest_corner(&l->box) / l->range - side;
    if (limits->cells > 0)
        room = fmin(room, limits->cells - 2 * side);
    return fmax(0, floor(room / (box_is_tilted(&l->box) ? 3 : 1)));
}

static bool is_within_limits(const SolverLimits *limits, const Layout *l)
{
    const double reach = farthest_corner(&l->box);
    return !(limits->cells > 0 && longest_extent(&l->box) > limits->cells * l->range) &&
           !(limits->distance > 0 && reach > limits->distance * l->range) &&
           !(limits->ids > 0 && (double)l->count > limits->ids);
}

bool layout_of(const Recipe *recipe, Random *random, Layout *l)
{
    *l = (Layout){.by_laws = family_is_judged_by_laws(recipe->family, recipe->claim)};
    l->is_thin = recipe->pushed[PUSH_PARTICLES] > MOST_PARTICLES_DENSE || recipe->pushed[PUSH_RUNS] > 0;
    set_scales(recipe, l);
    set_particles(recipe, l);
    l->neighbors = fmin((double)l->count,
                        unit_ball_volume(recipe->dimension) * pow(l->range / l->spacing, recipe->dimension));
    if (xpbd_variant(recipe) && !xpbd_variant(recipe)->has_radii)
        l->neighbors = MOST_GENERATED_CONSTRAINTS;
    set_faces(recipe, random, l);
    const World *world = recipe->family->model == &own_model ? &recipe->claim->world : NULL;
    // Momentum is judged only clear of the walls, and containment only at them.
    if (l->by_laws)
        l->margin = recipe->variant % 2 == 0 && (!world || (world->resizable && world_is_roomy(world)))
                        ? 1.5 * l->range
                        : l->spacing / 2;
    // Obstacles take the places of many, and may leave none in a corner.
    if (world && !l->is_free && world_has_obstacles(world) &&
        recipe->pushed[PUSH_PARTICLES] + (double)world->count == 0)
        l->count = (long)fmin(8 * (double)l->count, recipe->claim->limits.particles > 0
                                                        ? recipe->claim->limits.particles
                                                        : (double)INFINITY);
    if (!world || l->is_free || world_is_roomy(world)) {
        set_edges(recipe, random, l);
        set_origin(recipe, random, l);
        if (world && world->obstacles[recipe->dimension])
            move_clear_of(world->obstacles[recipe->dimension], l);
    } else if (l->group == 0 && !world_has_obstacles(world) && capacity_of(l) > 2 * (double)l->count) {
        l->group = (long)ceil(pow((double)l->count, 1.0 / recipe->dimension));
    }
    if (!world || world->count == 0)
        l->count = (long)fmin((double)l->count, capacity_of(l));
    set_motion(recipe, random, l);
    shape_shear(recipe, random, l);
    l->start = fmax(l->start, recipe->pushed[PUSH_CLOCK] * l->step);
    l->beyond = fmin(recipe->pushed[PUSH_OPEN], room_beyond(&recipe->claim->limits, l));
    // The axes of a solver's own world may not allow the boundaries.
    Error ignored;
    if (box_check(&l->box, &ignored) != STATUS_OK ||
        (recipe->pushed[PUSH_OPEN] > 0 && !box_has_open_axis(&l->box)))
        return false;
    return (double)l->count <= capacity_of(l) && is_within_limits(&recipe->claim->limits, l);
}

Cost layout_cost(const Recipe *recipe, const Layout *l)
{
    const double count = (double)l->count, sweeps = (double)l->steps *
                                                    fmax(1, recipe->pushed[PUSH_ITERATIONS] / 2) *
                                                    fmax(1, recipe->pushed[PUSH_RUNS]);
    return (Cost){{sweeps, sweeps * count * (l->neighbors + 16), sweeps * count * count}};
}
