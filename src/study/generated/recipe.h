// A generated case is a usual one with some properties pushed far. A recipe says which, and how far.
#pragma once

#include "core/case.h"
#include "core/claim.h"
#include "core/random.h"

// Lengths are in interaction ranges.
typedef enum {
    PUSH_PARTICLES,
    PUSH_NEIGHBORS,   // of one particle
    PUSH_PER_CELL,    // particles within half a range of the box's origin
    PUSH_CONSTRAINTS, // on one particle
    PUSH_PLANES,
    PUSH_SPHERES,
    PUSH_STEPS,
    PUSH_LENGTH, // this and the next two are units
    PUSH_TIME,
    PUSH_MASS,
    PUSH_DISTANCE,  // from the origin
    PUSH_CELLS,     // along one axis
    PUSH_ALL_CELLS, // in a box that is wide along every axis
    PUSH_TRAVEL,    // in one step
    PUSH_RADIUS_RATIO,
    PUSH_MASS_RATIO,
    PUSH_ITERATIONS,
    PUSH_IDS,   // the largest
    PUSH_CLOCK, // the steps before the start
    PUSH_RUNS,  // of the same case, since a race may show in few of them
    PUSH_TILT,  // in sides
    PUSH_STRAIN,
    PUSH_OPEN, // beyond an open face
    PUSH_MOVING_WALLS,
    PUSH_TIES, // this and the rest are 0 or 1
    PUSH_FIXED,
    PUSH_COLUMNS, // of a solver's own world, which then differ among particles
    PUSH_SEAM_SPHERE,
    PROPERTY_COUNT
} Property;

typedef struct {
    const char *name; // as a metric
    const char *phrase;
    bool is_unit, is_flag;
} PropertyName;

extern const PropertyName PROPERTY_NAMES[PROPERTY_COUNT];

// The cases of one model, or of the search.
typedef struct Family {
    const char *name; // of its experiment
    const Model *model;
    bool is_search;
    int variants; // of the model's choices; even, and odd ones take the other main choice
} Family;

extern const Family FAMILIES[]; // ends with a NULL name

// A solver that declines a case is offered one with plainer parameters.
typedef enum {
    PARAMETERS_PLAIN,
    PARAMETERS_RICH,
    PARAMETERS_EXTENDED,
    PARAMETERS_NOISY,
    PARAMETER_LEVELS
} ParameterLevel;

enum { MOST_VARIANTS = 20 };

typedef struct {
    const Family *family;
    const Claim *claim;
    double pushed[PROPERTY_COUNT]; // 0 where the property is as usual
    int dimension, variant;
    int axis; // along which the box is long or far
    int form; // of its boundaries, such as a solid or a hollow sphere
    ParameterLevel level;
    uint32_t seed; // picks all else
} Recipe;

// Whether the solver is held to laws, and not to the manual's step. Its cases start without deep overlaps.
bool family_is_judged_by_laws(const Family *family, const Claim *claim);

// Whether a case of its variant has all the properties that it pushes.
bool recipe_suits_its_variant(const Recipe *recipe);

// Noise would break exact ties, and is slow to draw for a large or long case.
bool recipe_suits_its_level(const Recipe *recipe);

static inline double recipe_obstacles(const Recipe *recipe)
{
    return recipe->pushed[PUSH_PLANES] + recipe->pushed[PUSH_SPHERES];
}

static inline bool world_has_obstacles(const World *world)
{
    return world->obstacles[2] || world->obstacles[3];
}

// Obstacles would not follow another box.
static inline bool world_is_roomy(const World *world)
{
    return (world->resizable || !world->box.bounded) && !world_has_obstacles(world);
}

Recipe recipe_usual(const Family *family, const Claim *claim, uint32_t seed);

// The fixed set, in which each case pushes one property. Every level of every property comes once before any
// comes again, so a slow solver gets the widest ranges first. Returns their number.
enum { MOST_FIXED_RECIPES = 320, MOST_DRAWS = 24 };
size_t recipes_fixed(const Family *family, const Claim *claim, uint32_t seed, int most_draws,
                     Recipe *recipes);

// Pushes up to four properties at once, each by a random amount. Half of the cases also get some of the
// boundaries that the solver takes.
Recipe recipe_random(const Family *family, const Claim *claim, Random *random);
