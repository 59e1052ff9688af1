#include "study/generated/recipe.h"

#include "models/boids.h"
#include "models/bounce.h"
#include "models/models.h"
#include "models/own.h"
#include "models/pbd.h"
#include "models/pbf.h"
#include "study/generated/xpbd_variants.h"

#include <string.h>

// Particles that have been moved after their scene are written out one by one.
#define MOST_PARTICLES_LISTED 4096

const PropertyName PROPERTY_NAMES[PROPERTY_COUNT] = {
    [PUSH_PARTICLES] = {"particles", .phrase = "particles"},
    [PUSH_NEIGHBORS] = {"neighbors", .phrase = "neighbors of one particle"},
    [PUSH_PER_CELL] = {"per_cell", .phrase = "particles in one cell"},
    [PUSH_CONSTRAINTS] = {"constraints", .phrase = "constraints of one particle"},
    [PUSH_PLANES] = {"planes", .phrase = "planes"},
    [PUSH_SPHERES] = {"spheres", .phrase = "spheres"},
    [PUSH_STEPS] = {"steps", .phrase = "steps"},
    [PUSH_LENGTH] = {"length_unit", .phrase = "unit of length", .is_unit = true},
    [PUSH_TIME] = {"time_unit", .phrase = "unit of time", .is_unit = true},
    [PUSH_MASS] = {"mass_unit", .phrase = "unit of mass", .is_unit = true},
    [PUSH_DISTANCE] = {"distance", .phrase = "ranges from the origin"},
    [PUSH_CELLS] = {"cells", .phrase = "cells along one axis"},
    [PUSH_ALL_CELLS] = {"all_cells", .phrase = "cells in all"},
    [PUSH_TRAVEL] = {"travel", .phrase = "ranges in one step"},
    [PUSH_RADIUS_RATIO] = {"radius_ratio", .phrase = "ratio of radii"},
    [PUSH_MASS_RATIO] = {"mass_ratio", .phrase = "ratio of masses"},
    [PUSH_ITERATIONS] = {"iterations", .phrase = "iterations"},
    [PUSH_IDS] = {"ids", .phrase = "largest id"},
    [PUSH_CLOCK] = {"clock", .phrase = "steps before the start"},
    [PUSH_RUNS] = {"runs", .phrase = "runs of one case"},
    [PUSH_TILT] = {"tilt", .phrase = "tilt, in sides"},
    [PUSH_STRAIN] = {"strain", .phrase = "strain"},
    [PUSH_OPEN] = {"open", .phrase = "ranges beyond an open face"},
    [PUSH_MOVING_WALLS] = {"moving_walls", .phrase = "moving walls"},
    [PUSH_SEAM_SPHERE] = {"seam_sphere", .phrase = "a sphere across a seam", .is_flag = true},
    [PUSH_TIES] = {"ties", .phrase = "exact ties", .is_flag = true},
    [PUSH_FIXED] = {"fixed", .phrase = "fixed particles", .is_flag = true},
    [PUSH_COLUMNS] = {"columns", .phrase = "unequal further columns", .is_flag = true},
};

const Family FAMILIES[] = {
    {"generated-pbd", &pbd_model, .variants = 2},
    {"generated-pbf", &pbf_model, .variants = 4},
    {"generated-boids", &boids_model, .variants = 8},
    {"generated-bounce", &bounce_model, .variants = 18},
    {"generated-neighbors", &boids_model, .is_search = true, .variants = 2},
    {"generated-xpbd", &xpbd_model, .variants = XPBD_VARIANTS},
    {"generated-own", &own_model, .variants = 2},
    {0},
};

// The fixed set has `draws` cases at each level. Four draws cover both dimensions with both main choices.
// Counts are primes, so that no block size divides them. The cheap levels come first.
typedef struct {
    Property property;
    double value;
    int draws;
} Level;

static const Level LEVELS[] = {
    {PUSH_LENGTH, 0x1p-20, 8},
    {PUSH_LENGTH, 0x1p20, 8},
    {PUSH_TIME, 0x1p-20, 8},
    {PUSH_TIME, 0x1p20, 8},
    {PUSH_MASS, 0x1p-20, 4},
    {PUSH_MASS, 0x1p20, 4},
    {PUSH_DISTANCE, 300, 4},
    {PUSH_DISTANCE, 6000, 8},
    {PUSH_TRAVEL, 1.6, 8},
    {PUSH_TRAVEL, 11, 8},
    {PUSH_TRAVEL, 61, 16},
    {PUSH_RADIUS_RATIO, 4, 4},
    {PUSH_RADIUS_RATIO, 256, 4},
    {PUSH_MASS_RATIO, 300, 4},
    {PUSH_MASS_RATIO, 1e7, 4},
    {PUSH_TIES, 1, 24},
    {PUSH_FIXED, 1, 4},
    {PUSH_COLUMNS, 1, 4},
    {PUSH_IDS, 0x1p30, 4},
    {PUSH_CLOCK, 9001, 2},
    {PUSH_CLOCK, 0x1p22, 4},
    {PUSH_NEIGHBORS, 43, 4},
    {PUSH_PER_CELL, 71, 4},
    {PUSH_CELLS, 300, 4},
    {PUSH_CELLS, 4500, 12},
    {PUSH_ALL_CELLS, 2.5e6, 4},
    {PUSH_PARTICLES, 331, 4},
    {PUSH_ITERATIONS, 37, 4},
    {PUSH_STEPS, 607, 4},
    {PUSH_PARTICLES, 2203, 4},
    {PUSH_NEIGHBORS, 293, 4},
    {PUSH_PARTICLES, 17509, 4},
    {PUSH_NEIGHBORS, 1103, 2},
    {PUSH_PARTICLES, 100003, 2},
    {PUSH_PER_CELL, 1601, 2},
    {PUSH_STEPS, 4201, 2},
    {PUSH_RUNS, 12, 2},
    {PUSH_CONSTRAINTS, 71, 6},
    {PUSH_CONSTRAINTS, 1103, 4},
    {PUSH_PLANES, MAX_OBSTACLES, 4},
    {PUSH_SPHERES, MAX_OBSTACLES, 4},
};

// These have random numbers of their own, so that the other cases do not depend on what the solver takes.
static const Level BOUNDARY_LEVELS[] = {
    {PUSH_TILT, 0.5, 4},
    {PUSH_TILT, 2.625, 6},
    {PUSH_STRAIN, 0.75, 2},
    {PUSH_STRAIN, 1e6, 5},
    {PUSH_OPEN, 3, 2},
    {PUSH_OPEN, 3000, 2},
    {PUSH_MOVING_WALLS, MAX_WALLS, 4},
    {PUSH_SEAM_SPHERE, 1, 4},
    {PUSH_PLANES, MAX_OBSTACLES, 2},
    {PUSH_SPHERES, MAX_OBSTACLES, 2},
};

// These also have particles that cross several periods in a step, each of which adds an offset and a jump.
static const Level FAST_BOUNDARY_LEVELS[] = {{PUSH_STRAIN, 0.75, 2}, {PUSH_TILT, 0.5, 2}};
#define FAST_TRAVEL 23

static bool is_obstacle(Property property)
{
    return property == PUSH_PLANES || property == PUSH_SPHERES;
}

static bool is_of_another_family(const Family *family, Property property)
{
    return (property == PUSH_CONSTRAINTS || is_obstacle(property)) && family->model != &xpbd_model;
}

bool family_is_judged_by_laws(const Family *family, const Claim *claim)
{
    return family->model == &own_model || (claim->own_scheme && !family->is_search);
}

// A solver's own world fixes its units, and may fix its box and its count.
static bool suits_world(const World *world, Property property)
{
    switch (property) {
    case PUSH_STEPS:
    case PUSH_TRAVEL:
    case PUSH_IDS:
    case PUSH_RUNS:
    case PUSH_TIES:
    case PUSH_COLUMNS:
        return true;
    case PUSH_PARTICLES:
        return world->count == 0;
    case PUSH_NEIGHBORS:
        return world->count == 0 && !world_has_obstacles(world);
    case PUSH_DISTANCE:
    case PUSH_CELLS:
    case PUSH_ALL_CELLS:
        return world_is_roomy(world) && world->count == 0;
    default:
        return false;
    }
}

static bool applies(const Family *family, const Claim *claim, Property property)
{
    const Model *model = family->model;
    const bool by_laws = family_is_judged_by_laws(family, claim);
    if (is_of_another_family(family, property) ||
        (model == &own_model && !suits_world(&claim->world, property)))
        return false;
    switch (property) {
    case PUSH_NEIGHBORS:
    case PUSH_PER_CELL:
        return model != &bounce_model && !(by_laws && model->uses.radius && model != &own_model);
    case PUSH_ALL_CELLS:
        return model != &bounce_model;
    case PUSH_COLUMNS:
        return model == &own_model && claim->world.column_count > 0 && !claim->limits.equal_columns;
    case PUSH_MASS:
    case PUSH_RADIUS_RATIO:
    case PUSH_MASS_RATIO:
        return model == &pbd_model || model == &xpbd_model;
    case PUSH_ITERATIONS:
        return model == &pbd_model || model == &pbf_model || model == &xpbd_model;
    case PUSH_TRAVEL:
        return !family->is_search && (!by_laws || model == &own_model || claim->limits.travel > 0);
    case PUSH_TIES:
        return !by_laws || claim->limits.coincident;
    case PUSH_STEPS:
    case PUSH_TIME:
    case PUSH_CLOCK:
    case PUSH_FIXED:
        return !family->is_search;
    default:
        return true;
    }
}

// A solver's own world keeps its periodic axes, and its obstacles are its own.
static bool world_may_have(const World *world, Property property)
{
    const Box *box = &world->box;
    const bool may_change = box->bounded && world_is_roomy(world);
    switch (property) {
    case PUSH_TILT:
        return may_change && box->periodic[0] && box->shear == 0;
    case PUSH_STRAIN:
        return box->shear != 0 || (may_change && box->periodic[0] && box->periodic[1] && !box_is_tilted(box));
    case PUSH_OPEN:
        return (may_change || box_has_open_axis(box)) && !world_has_obstacles(world);
    default:
        return false;
    }
}

static bool takes_boundary(const Family *family, const Claim *claim, Property property)
{
    const Model *model = family->model;
    if (model == &own_model && !world_may_have(&claim->world, property))
        return false;
    switch (property) {
    case PUSH_TILT:
        return claim_takes(claim, TAKES_TILT);
    case PUSH_STRAIN:
        return claim_takes(claim, TAKES_SHEAR) && model != &bounce_model;
    case PUSH_OPEN:
        return claim_takes(claim, TAKES_OPEN);
    case PUSH_MOVING_WALLS:
        return claim_takes(claim, TAKES_MOVING_WALLS) && (model == &pbd_model || model == &xpbd_model);
    case PUSH_SEAM_SPHERE:
        return claim_takes(claim, TAKES_SPHERES) && model != &boids_model;
    default: // xpbd has its many obstacles among the other levels
        return claim_takes(claim, property == PUSH_PLANES ? TAKES_PLANES : TAKES_SPHERES) &&
               (model == &pbd_model || model == &pbf_model);
    }
}

// Unless it asks for more, a solver's own physics gets a dozen times its usual speed, while that moves a
// particle a small part of a range in a step. Its forces may be too stiff for more.
static double most_travel(const Family *family, const Claim *claim)
{
    const World *world = &claim->world;
    if (claim->limits.travel > 0 || family->model != &own_model)
        return claim->limits.travel;
    const double usual = world->speed * world->step / world->range;
    return fmax(usual, fmin(12 * usual, 0x1p-4));
}

static double within_limits(const Family *family, const Claim *claim, Property property, double value)
{
    const SolverLimits *limits = &claim->limits;
    const double crowd = fmin(limits->neighbors > 0 ? limits->neighbors : value,
                              limits->particles > 0 ? limits->particles : value);
    // Each obstacle has a particle, and takes some room.
    const double obstacles = floor(fmin(limits->obstacles > 0 ? limits->obstacles : value,
                                        fmin(limits->particles > 0 ? limits->particles : value,
                                             limits->distance > 0 ? fmax(1, limits->distance / 6) : value)));
    const double all[PROPERTY_COUNT] = {[PUSH_PARTICLES] = limits->particles,
                                        [PUSH_NEIGHBORS] = crowd,
                                        [PUSH_PER_CELL] = crowd,
                                        [PUSH_CONSTRAINTS] = crowd,
                                        [PUSH_PLANES] = obstacles,
                                        [PUSH_SPHERES] = obstacles,
                                        [PUSH_STEPS] = floor(limits->steps),
                                        [PUSH_LENGTH] = limits->units,
                                        [PUSH_TIME] = limits->units,
                                        [PUSH_MASS] = limits->units,
                                        [PUSH_DISTANCE] = limits->distance,
                                        [PUSH_CELLS] = limits->cells,
                                        [PUSH_TRAVEL] = most_travel(family, claim),
                                        [PUSH_RADIUS_RATIO] = limits->ratio,
                                        [PUSH_MASS_RATIO] = limits->ratio,
                                        [PUSH_IDS] = limits->ids,
                                        [PUSH_ITERATIONS] = floor(limits->iterations),
                                        [PUSH_TILT] = limits->tilt,
                                        [PUSH_STRAIN] = limits->strain,
                                        [PUSH_CLOCK] = floor(limits->steps)};
    if (all[property] == 0)
        return value;
    const double unit = exp2(floor(log2(fmax(1, all[property]))));
    return PROPERTY_NAMES[property].is_unit ? fmax(1 / unit, fmin(value, unit)) : fmin(value, all[property]);
}

// Reynolds' boids, which refuse shear.
static bool has_rest_frame(const Recipe *recipe)
{
    return recipe->family->model == &boids_model && recipe->variant % 2 == 0;
}

bool recipe_suits_its_variant(const Recipe *recipe)
{
    const XpbdVariant *variant = xpbd_variant(recipe);
    if (has_rest_frame(recipe) && recipe->pushed[PUSH_STRAIN] > 0)
        return false;
    for (Property property = 0; property < PROPERTY_COUNT && variant; property++)
        if (recipe->pushed[property] > 0 && !xpbd_variant_has(variant, property))
            return false;
    return true;
}

enum { MOST_NOISY = 4096 };

bool recipe_suits_its_level(const Recipe *recipe)
{
    const double *pushed = recipe->pushed;
    return recipe->level != PARAMETERS_NOISY ||
           (pushed[PUSH_TIES] + pushed[PUSH_RUNS] == 0 &&
            fmax(pushed[PUSH_PARTICLES], pushed[PUSH_STEPS]) <= MOST_NOISY);
}

// Keeps the main choice if it can.
static void find_suitable_variant(Recipe *recipe)
{
    recipe->variant += has_rest_frame(recipe) && recipe->pushed[PUSH_STRAIN] > 0;
    for (int k = 0; k < recipe->family->variants && !recipe_suits_its_variant(recipe); k += 2)
        recipe->variant = (recipe->variant + 2) % recipe->family->variants;
}

Recipe recipe_usual(const Family *family, const Claim *claim, uint32_t seed)
{
    const bool only_3d = claim->takes_dimension[3] && !claim->takes_dimension[2];
    return (Recipe){family, claim, .dimension = only_3d ? 3 : 2, .level = PARAMETERS_RICH, .seed = seed};
}

static ParameterLevel richest_level(const Family *family)
{
    return family->model == &pbd_model && !family->is_search ? PARAMETERS_NOISY : PARAMETERS_EXTENDED;
}

// Consecutive draws differ in the dimension, the main choice and the axis.
static Recipe drawn(const Family *family, const Claim *claim, uint64_t draw, Random *random)
{
    Recipe recipe = recipe_usual(family, claim, (uint32_t)(random_bits(random) >> 33));
    if (claim->takes_dimension[2] == claim->takes_dimension[3])
        recipe.dimension = 2 + (int)(draw % 2);
    recipe.variant = (int)((draw + 1) / 2 % 2 + 2 * (random_bits(random) % (uint64_t)(family->variants / 2)));
    recipe.axis = (int)((recipe.dimension == 3 ? draw : draw / 4) % (uint64_t)recipe.dimension);
    recipe.form = (int)(draw / 2);
    const uint64_t eighth = random_bits(random) % 8;
    recipe.level = eighth == 0 ? PARAMETERS_EXTENDED : eighth == 4 ? richest_level(family) : PARAMETERS_RICH;
    return recipe;
}

typedef struct {
    const Level *levels;
    size_t count;
    bool are_boundaries;
    double travel; // that all its cases have too, or 0
    Random random;
} LevelSet;

// One draw of each level that has so many. Returns their number.
static size_t draw_levels(const Family *family, const Claim *claim, LevelSet *set, int draw, Recipe *recipes)
{
    double before[PROPERTY_COUNT] = {0};
    size_t count = 0;
    for (const Level *level = set->levels; level < set->levels + set->count; level++) {
        const Property property = level->property;
        if (!set->are_boundaries && is_of_another_family(family, property))
            continue;
        Recipe recipe = drawn(family, claim, (uint64_t)draw, &set->random);
        recipe.pushed[property] = within_limits(family, claim, property, level->value);
        if (set->travel > 0)
            recipe.pushed[PUSH_TRAVEL] = set->travel;
        const int draws =
            xpbd_variant(&recipe) && level->draws < XPBD_SWEEP_COUNT ? XPBD_SWEEP_COUNT : level->draws;
        if (draw >= draws || !(set->are_boundaries ? takes_boundary : applies)(family, claim, property) ||
            recipe.pushed[property] == before[property])
            continue;
        before[property] = recipe.pushed[property];
        // Of the parameters, only some extensions read the clock.
        if (property == PUSH_CLOCK && draw < 2)
            recipe.level = richest_level(family);
        if (xpbd_variant(&recipe))
            recipe.variant = xpbd_variant_of_draw(&recipe, property, draw);
        find_suitable_variant(&recipe);
        recipes[count++] = recipe;
    }
    return count;
}

size_t recipes_fixed(const Family *family, const Claim *claim, uint32_t seed, int most_draws, Recipe *recipes)
{
    const bool takes_any_travel = applies(family, claim, PUSH_TRAVEL) && most_travel(family, claim) == 0;
    // The boundaries come first, since their cases are all small.
    LevelSet sets[] = {{BOUNDARY_LEVELS, COUNT_OF(BOUNDARY_LEVELS), true, 0, {.seed = ~(uint64_t)seed}},
                       {FAST_BOUNDARY_LEVELS,
                        takes_any_travel ? COUNT_OF(FAST_BOUNDARY_LEVELS) : 0,
                        true,
                        FAST_TRAVEL,
                        {.seed = ~(uint64_t)seed << 32}},
                       {LEVELS, COUNT_OF(LEVELS), false, 0, {.seed = seed}}};
    size_t count = 0;
    // Draw 1 goes first. It has the parallel sweep, which a sequential one would leave no time for.
    for (int turn = 0; turn < most_draws; turn++)
        for (size_t k = 0; k < COUNT_OF(sets); k++)
            count += draw_levels(family, claim, &sets[k], turn < 2 ? 1 - turn : turn, recipes + count);
    return count;
}

// Between an eighth of a level and the level itself, or for a unit any power of two up to it.
static double random_value(Property property, double level, Random *random)
{
    if (PROPERTY_NAMES[property].is_unit)
        return exp2(round(log2(level) * random_between(random, 0.25, 1)));
    const double value = fmax(1, level * exp2(random_between(random, -3, 0)));
    return property == PUSH_TRAVEL ? value : round(value);
}

// The particles among obstacles are placed one by one, which leaves only these to push.
static bool goes_with_obstacles(Property property)
{
    return PROPERTY_NAMES[property].is_unit || property == PUSH_ITERATIONS || property == PUSH_CLOCK;
}

// Two properties that set the same thing, or that together pass what float can hold.
static bool clashes(const double *pushed, Property property, double value)
{
    static const Property SHAPES[] = {PUSH_NEIGHBORS, PUSH_PER_CELL,  PUSH_CONSTRAINTS,
                                      PUSH_CELLS,     PUSH_ALL_CELLS, PUSH_PARTICLES};
    for (Property other = 0; other < PROPERTY_COUNT; other++)
        if (pushed[other] > 0 && ((is_obstacle(property) && !goes_with_obstacles(other)) ||
                                  (is_obstacle(other) && !goes_with_obstacles(property))))
            return true;
    bool is_shape = false, has_shape = false;
    for (size_t k = 0; k < COUNT_OF(SHAPES); k++) {
        is_shape |= property == SHAPES[k];
        has_shape |= pushed[SHAPES[k]] > 0;
    }
    const double other_unit = property == PUSH_LENGTH ? pushed[PUSH_TIME]
                              : property == PUSH_TIME ? pushed[PUSH_LENGTH]
                                                      : 0;
    return pushed[property] > 0 || (is_shape && has_shape) ||
           (other_unit > 0 && (other_unit < 1) != (value < 1));
}

// Two properties that both set an axis or the clock, or a sphere that would take the place of a crowd.
static bool boundary_clashes(const Recipe *recipe, Property property)
{
    double all[PROPERTY_COUNT];
    memcpy(all, recipe->pushed, sizeof all);
    all[property] = 1;
    // The images' speed would come on top of the most that the solver takes.
    if (all[PUSH_STRAIN] > 0 && all[PUSH_TRAVEL] > 0 && most_travel(recipe->family, recipe->claim) > 0)
        return true;
    const double ends = all[PUSH_OPEN] + all[PUSH_MOVING_WALLS];
    return (all[PUSH_STRAIN] > 0 &&
            (all[PUSH_TILT] + all[PUSH_CLOCK] > 0 || (ends > 0 && recipe->dimension == 2))) ||
           (all[PUSH_OPEN] > 0 && all[PUSH_MOVING_WALLS] > 0) ||
           (all[PUSH_OPEN] + all[PUSH_SEAM_SPHERE] > 0 && all[PUSH_PARTICLES] > MOST_PARTICLES_LISTED) ||
           (all[PUSH_SEAM_SPHERE] > 0 &&
            all[PUSH_NEIGHBORS] + all[PUSH_PER_CELL] + all[PUSH_CONSTRAINTS] > 0);
}

static void add_random_boundaries(Recipe *recipe)
{
    Random random = {.seed = ~(uint64_t)recipe->seed};
    const Level *taken[COUNT_OF(BOUNDARY_LEVELS)];
    size_t count = 0;
    for (const Level *level = BOUNDARY_LEVELS; level < BOUNDARY_LEVELS + COUNT_OF(BOUNDARY_LEVELS); level++)
        if (takes_boundary(recipe->family, recipe->claim, level->property))
            taken[count++] = level;
    for (int left = (int)(random_bits(&random) % 6) - 2; left > 0 && count > 0; left--) {
        const Level *level = taken[random_bits(&random) % count];
        const Property property = level->property;
        const double value = property == PUSH_TILT || property == PUSH_STRAIN
                                 ? level->value * random_between(&random, 0.25, 1.5)
                                 : random_value(property, level->value, &random);
        if (clashes(recipe->pushed, property, value) || boundary_clashes(recipe, property))
            continue;
        Recipe with = *recipe;
        with.pushed[property] = within_limits(recipe->family, recipe->claim, property, value);
        find_suitable_variant(&with);
        if (recipe_suits_its_variant(&with))
            *recipe = with;
    }
}

Recipe recipe_random(const Family *family, const Claim *claim, Random *random)
{
    Recipe recipe = drawn(family, claim, random_bits(random) % 24, random);
    for (uint64_t left = random_bits(random) % 4 + 1; left > 0; left--) {
        const size_t k = random_bits(random) % COUNT_OF(LEVELS);
        const Property property = LEVELS[k].property;
        const double value = random_value(property, LEVELS[k].value, random);
        if (applies(family, claim, property) && !clashes(recipe.pushed, property, value))
            recipe.pushed[property] = within_limits(family, claim, property, value);
    }
    find_suitable_variant(&recipe);
    add_random_boundaries(&recipe);
    return recipe;
}
