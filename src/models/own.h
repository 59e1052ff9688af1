// The model of a solver that has physics of its own. Only that solver can run it.
#pragma once

#include "core/case.h"
#include "core/claim.h"
#include "models/models.h"

typedef struct {
    Claim claim;
    const char *written; // the experiment's `parameters` as JSON, which only the solver reads; borrowed
} OwnParameters;

// NULL for any other model.
static inline const Claim *own_claim(const Case *setup)
{
    return setup->model == &own_model ? &((const OwnParameters *)setup->parameters)->claim : NULL;
}

// The number of further columns that a case's particles have.
static inline size_t own_column_count(const Case *setup)
{
    return own_claim(setup) ? own_claim(setup)->world.column_count : 0;
}

// Those of its solver's world, or NULL.
static inline const struct Obstacles *own_obstacles(const Case *setup)
{
    return own_claim(setup) ? own_claim(setup)->world.obstacles[setup->box.dimension] : NULL;
}

// Whether its solver may leave positions beyond the periodic faces.
static inline bool own_leaves_unwrapped(const Case *setup)
{
    return own_claim(setup) && !own_claim(setup)->wraps;
}
