// Changes that each take one feature out of a case.
#pragma once

#include "models/boundaries.h"
#include "study/replay/attempt.h"

// A change that moves particles also moves them against the solver's cells, and a failure may go for that
// reason alone. So such a change has many variants, and a feature is needed only if all of them pass.
typedef struct {
    int axis, variant;
    double share; // of the way to go, up to 1
} Choice;

// False if the case lacks the feature, or the change has no such variant.
typedef bool Change(Candidate *candidate, Choice choice);

// Of the particles.
Change shake_ties, unfix, number_by_rank, equal_radii, equal_masses, slow_down, add_particles_before, gather,
    lay_pair_along_axis, bring_pair_near;

// Of the units, and the clock.
Change usual_length, usual_step, usual_mass, start_at_zero;

// Of the box.
Change move_near_origin, move_to_origin, widen_box, shorten_box, move_off_faces, slide_along_axis, turn_axes,
    mirror_axis;

// Of the boundaries.
Change drop_tilt, reduce_tilt, drop_shear, lessen_strain, close_axes, stop_walls, drop_planes, drop_spheres;

// Moves the particles, and with them the obstacles, targets and centers.
void shift_content(Case *setup, Vec shift);

// Those among the parameters, or NULL. A solver's own physics has obstacles that no case can change.
static inline Obstacles *case_obstacles(const Case *setup)
{
    const Traits traits = setup->model->traits(setup);
    return traits.keeps_setting ? NULL : (Obstacles *)traits.obstacles;
}

static inline bool has_moving_walls(const Case *setup)
{
    const Obstacles *obstacles = setup->model->traits(setup).obstacles;
    return obstacles && obstacles->moving_wall_count > 0;
}

// The lengths that a case's features are described by.
double longest_travel_in_a_step(const Case *setup);
double longest_distance(const Case *setup); // between two particles
double distance_from_origin(const Case *setup);

// The largest over the smallest of `count` positive values.
double spread_of(const double *values, size_t count);

// The velocity with which particle i would fly freely in the first step.
Vec flight_of(const Case *setup, const Traits *traits, size_t i);

enum { PLACE_VARIANTS = 32 };

// From 0 to 1, spread evenly over the variants.
static inline double variant_fraction(int variant)
{
    return fmod(0.5 + variant * (sqrt(5) - 1) / 2, 1);
}
