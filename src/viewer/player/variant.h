// The experiment with the changes made so far, as a case that starts where the last of them was made. Once
// made, a variant does not change.
#pragma once

#include "experiment/experiment.h"
#include "viewer/player/player.h"

// What the controls can change.
typedef struct {
    json_t *parameters; // the YAML text of each one that is given; for `own`, of all under the key ""
    Box box;
    Vec seam; // how far it has slid, in edges
    double step;
    Constraints constraints;
    const char *new_constraints; // YAML that replaces those, or NULL; borrowed
} Settings;

typedef struct Variant {
    int references;
    unsigned long serial;           // set by its user, as are the controls
    const struct Variant *original; // the experiment as it was loaded; it outlives the others
    Case setup;                     // a recording has no model
    Traits traits;
    bool has_energy; // the model has a total energy, or its solver may report one
    Mesh mesh;       // as case_whole_mesh gives it
    long first_step;
    json_t *parameters;
    Vec seam;
    double lattice_spacing;
    const PlayerControl *controls;
    size_t control_count;
    Pool pool;
} Variant;

// Takes the experiment's case. The rest of the experiment must outlive the variant.
Status variant_of_experiment(Variant **variant, Experiment *experiment, Error *error);

// For a recorded frame.
Status variant_of_particles(Variant **variant, const Particles *particles, const Box *box, Error *error);

// Free the settings even if this fails.
Status settings_of(Settings *settings, const Variant *variant, Error *error);
void settings_free(Settings *settings);

// A variant with these settings that starts from `state`, which `from` has reached. It is validated as a file
// would be.
Status variant_revise(Variant **revised, const Variant *from, const Settings *settings, const Frame *state,
                      long step, Error *error);

// Moves a frame of `from` into the box of `to`.
void variant_wrap(const Variant *from, const Variant *to, Frame *frame);

Variant *variant_hold(Variant *variant);
void variant_release(Variant *variant); // takes NULL
size_t variant_bytes(const Variant *variant);

// NULL if the model has no such parameter.
const Parameter *parameter_named(const Case *setup, const char *name);

// An error in the text is reported under `key`.
Status value_parse(Pool *pool, const char *key, const char *text, Node **node, Error *error);

static inline bool variant_is_grid(const Variant *variant)
{
    return variant->setup.model && variant->setup.model->on_grid;
}
