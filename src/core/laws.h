// What a model declares about a case: the laws that its runs keep, and the traits of its scheme.
#pragma once

#include "core/vec.h"

#include <stdbool.h>
#include <stddef.h>

typedef enum {
    LAW_TRANSLATION,      // where things are does not matter, on a seam or off it
    LAW_LOCALITY,         // nothing acts from afar
    LAW_CONTINUITY,       // a nudge of one rounding does not become a jump in one step
    LAW_MIRROR,           // a mirrored case gives the mirrored run
    LAW_ROTATION,         // a turned case gives the turned run
    LAW_DRIFT,            // a uniform velocity only carries the run along
    LAW_RELABELING,       // the ids do not matter
    LAW_TILING,           // a periodic box evolves as its double does
    LAW_LATTICE,          // boxes with the same images give the same motion
    LAW_MOMENTUM,         // only walls and outer forces change the total
    LAW_ANGULAR_MOMENTUM, // likewise
    LAW_ENERGY,           // no more is gained than the integrator's error
    LAW_CONTAINMENT,      // no particle ends a step beyond a boundary
    LAW_CONVERGENCE,      // runs settle as the step falls
    LAW_RESTART,          // a run that is resumed from one of its frames goes on alike
    LAW_REPEAT,           // two equal runs give equal results
    LAW_COUNT
} Law;

extern const char *const LAW_NAMES[LAW_COUNT + 1]; // as users write them; NULL-terminated

// Sets of laws are written as LAW(MOMENTUM) | LAW(DRIFT).
#define LAW(name) (1U << LAW_##name)
#define ALL_LAWS ((1U << LAW_COUNT) - 1)
#define SYMMETRY_LAWS                                                                              \
    (LAW(TRANSLATION) | LAW(MIRROR) | LAW(ROTATION) | LAW(DRIFT) | LAW(RELABELING) | LAW(TILING) | \
     LAW(LATTICE))

// Those of particles that push each other in pairs, in a box.
#define PARTICLE_LAWS                                                                                        \
    (SYMMETRY_LAWS | LAW(LOCALITY) | LAW(CONTINUITY) | LAW(MOMENTUM) | LAW(CONTAINMENT) | LAW(CONVERGENCE) | \
     LAW(RESTART) | LAW(REPEAT))

// All zero, it claims nothing.
typedef struct {
    bool holds[LAW_COUNT];
    const char *why_not[LAW_COUNT]; // NULL if the law holds, or was never declared
} Laws;

Laws laws_declare(unsigned set);

// Takes laws away from a case. Of several reasons, the last is kept.
void laws_revoke(Laws *laws, unsigned set, const char *why);

struct Case;

// How a scheme works, and the lengths of a case. Checks size their limits by these, and claim none of them.
typedef struct {
    double range;             // no pair further apart interacts; 0 if particles ignore each other
    double diameter;          // of the largest particle; 0 if they are points
    double gap;               // no two hard spheres interact across a wider one
    double spacing;           // the usual distance between particles, if the model says; else 0
    double extent;            // the largest length among the parameters, which also takes part in rounding
    double wall_range;        // a wall acts on a point from this far; 0 if only on contact
    double constraint_length; // the mean edge of the constraints, if they give points their size; else 0
    double corrections;       // the most times that those constraints move one particle in a step
    bool first_order;         // forces set the velocity, which is then no part of the state
    bool hard_spheres;        // radii and masses count
    bool velocity_from_positions;  // position corrections, divided by h, enter the velocity
    bool two_step;                 // a step also reads the state before its start
    bool rough_walls;              // a wall also acts along itself
    bool has_frame_of_rest;        // a wall or a speed limit acts on velocities as the box itself has them
    bool meets_boundaries_in_turn; // once each, so that a later one can push a particle into an earlier one
    bool follows_impacts;          // bounces are found within a step
    bool freezes_pairs;            // the pairs of a step are found once, before the particles move on
    bool keeps_setting;    // its box and its outer force are given, so a twin can change only the particles
    bool leaves_unwrapped; // its solver need not wrap positions, so they were wrapped on reading
    bool reports_energy;   // each frame has it in a column
    bool has_noise;        // random forces act, along a path that the parameter `seed` picks
    size_t only_count;     // the one number of particles that it takes, or 0
    // Only the law of energy needs these three.
    bool pushes_out;                   // a particle that is inside a boundary is moved out of it
    bool explicit_euler;               // a step moves with the old velocity, so that free flight gains energy
    bool exact_flight;                 // free flight in a uniform field has no error, as with Verlet's method
    const struct Obstacles *obstacles; // may be NULL
    const char *oracle;                // the one that comes with the case, or NULL
    const char *usual_oracle;          // the one to try if none is named, or NULL
    const char *why_another_limit;     // if the scheme may miss the oracle's answer
    double order;                      // that the scheme promises; 0 stands for 1
    bool is_elastic; // its constraints have compliance and damping, and its contacts friction
    // Given if an outer force is a formula: how far off it may be, if each operation rounds by `unit`.
    double (*force_error_bound)(const struct Case *setup, size_t i, Vec x, double t, double unit);
    // Likewise for a force between i and j, whose distance r may be off by `slack`.
    double (*pair_error_bound)(const struct Case *setup, size_t i, size_t j, double r, double t, double slack,
                               double unit);
} Traits;
