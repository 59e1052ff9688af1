#pragma once

#include "experiment/experiment.h"
#include "formats/output/trajectory_writer.h"

// Reads `dimension`, `box` and `particles` into the experiment's case, except for a scene.
Status initial_state_read(Experiment *experiment, Error *error);

// Builds the scene, if there is one, and wraps the particles. A lattice gives its spacing.
Status initial_state_complete(Experiment *experiment, const Overrides *overrides, double *lattice_spacing,
                              Error *error);

// The columns that a trajectory needs if it is to replace this experiment's `particles`.
TrajectoryNeeds initial_state_needs(const Experiment *experiment);

// Drops a file's third axis, if nothing uses it.
Status flatten_to_2d(Box *box, const Particles *particles, Error *error);

// Reads the key `nudge`, if there is one, and moves the particles that are not fixed.
Status nudge_apply(Experiment *experiment, const Overrides *overrides, Error *error);

// Reads the key `relax`, if there is one, and removes the overlaps. The case must be complete.
Status relax_apply(Experiment *experiment, const Overrides *overrides, Error *error);
extern const Parameter RELAX_OPTIONS[];
