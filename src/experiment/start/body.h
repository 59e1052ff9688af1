// A body is particles with a mesh, from a scene or a file. Its options turn the mesh into constraints.
#pragma once

#include "experiment/experiment.h"
#include "experiment/settings.h"

typedef struct {
    double compliance, damping, bend_compliance, bend_damping;
    bool volume;
    double volume_compliance, volume_damping, stretch, mass, density;
    Vec velocity;
    double spin, speed;
    long seed;
} BodyOptions;

// All but `pinned` and `state`, which are no plain values.
extern const Parameter BODY_OPTIONS[];

// Reads the map `particles`: the options of the scene or the file that `form` describes, and the body's.
Status body_read_options(const Experiment *experiment, const SettingsForm *form, const Overrides *overrides,
                         void *own_options, BodyOptions *options, Error *error);

// Gives the case's mesh its pins, masses, velocities and constraints, and adds the options to the definition.
// Then moves it to its `state`, if it has one. The particles must not be wrapped yet.
Status body_complete(Experiment *experiment, const BodyOptions *options, Error *error);

// ---- body_constraints.c

Status body_add_constraints(Case *setup, const BodyOptions *options, Error *error);

// ---- pins.c

// Fixes the particles that the list names, and frees all others. `written` gets the list for a definition.
Status pins_read(const Node *list, Particles *particles, int dimension, json_t *written, Error *error);
