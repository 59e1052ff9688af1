// What a user's solver claims, if it is not that it takes the manual's step.
#pragma once

#include "core/box.h"
#include "core/laws.h"
#include "core/particles.h"

enum { MAX_COLUMN_NAME = 32 };

// The boundaries that reach a user's solver only if it lists them under `supports`. Sets are joined by |.
typedef enum {
    TAKES_TILT = 1 << 0,
    TAKES_SHEAR = 1 << 1,
    TAKES_OPEN = 1 << 2,
    TAKES_PLANES = 1 << 3,
    TAKES_SPHERES = 1 << 4,
    TAKES_MOVING_WALLS = 1 << 5,
} BoundaryExtension;

static inline unsigned box_extensions(const Box *box)
{
    return (box_is_tilted(box) ? TAKES_TILT : 0U) | (box->shear != 0 ? TAKES_SHEAR : 0U) |
           (box_has_open_axis(box) ? TAKES_OPEN : 0U);
}

// The setting of a solver that has physics of its own.
typedef struct {
    Box box; // in the largest dimension that the solver takes
    bool resizable;
    double range, spacing, speed, step;
    Vec gravity;
    long count; // the only number of particles that it takes, or 0
    size_t column_count;
    char column_names[MAX_COLUMNS][MAX_COLUMN_NAME];
    Columns usual;
    const struct Obstacles *obstacles[4]; // by dimension, or NULL; they belong to the solver
} World;

// What a description may give under `limits`, to keep generated cases within what the code promises.
// clang-format off
#define SOLVER_LIMITS(X) \
    X(particles) X(neighbors) X(steps) X(units) X(distance) X(cells) X(travel) X(ratio) X(ids) \
    X(iterations) X(obstacles) X(tilt) X(strain) X(seconds)
// clang-format on

#define LIMIT_NAME(name) #name,
#define DECLARE_LIMIT(name) double name;
typedef struct {
    SOLVER_LIMITS(DECLARE_LIMIT) // each 0 unless it is given
    bool coincident;             // an own scheme or physics takes particles at one place
    bool equal_columns;          // a further column must keep its usual value, as a type must
} SolverLimits;

// All zero, it claims only the manual's step.
typedef struct {
    bool own_physics;  // it takes the model `own`
    bool takes_others; // it also takes another model, or offers a search
    bool own_scheme;   // it solves the other models by a method of its own
    bool takes_dimension[4];
    bool lists_laws;
    unsigned laws; // those that it lists
    double order;
    bool stochastic;
    bool wraps; // it keeps the positions of `own` within the periodic faces
    SolverLimits limits;
    size_t model_count;         // in its description, with the search as one
    bool search_inclusive;      // its search counts a pair at exactly the cutoff
    bool search_under_half_box; // its search takes only cutoffs of less than half the box
    unsigned lacks;             // the BoundaryExtensions that it does not list; our backends lack none
    World world;
} Claim;

// Whether the solver takes all of a set of BoundaryExtension.
static inline bool claim_takes(const Claim *claim, unsigned extensions)
{
    return (claim->lacks & extensions) == 0;
}

// Random forces break all but these.
#define STOCHASTIC_LAWS (LAW(MOMENTUM) | LAW(CONTAINMENT) | LAW(REPEAT))

static inline Box world_box(const World *world, int dimension)
{
    Box box = world->box;
    box.dimension = dimension;
    if (dimension == 2) {
        box_flatten(&box);
        box.periodic[2] = false;
    }
    return box;
}

// Asks a solver only when the answer is needed, since that may start a program. If all zero, there is none.
typedef struct {
    Status (*ask)(void *context, const Claim **claim, Error *error);
    void *context;
} ClaimSource;

static inline Status claim_ask(const ClaimSource *source, const Claim **claim, Error *error)
{
    static const Claim NOTHING = {0};
    *claim = &NOTHING;
    return source->ask ? source->ask(source->context, claim, error) : STATUS_OK;
}
