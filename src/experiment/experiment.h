// An experiment file, read and validated into a case.
#pragma once

#include "core/case.h"
#include "experiment/variation.h"
#include "formats/input/cell.h"
#include "util/digest.h"
#include "util/warnings.h"

#include <jansson.h>

#define EXPERIMENT_FORMAT 1

typedef struct {
    const char *path, *name, *summary;
    bool quick;
    bool skip_unsuited; // skip, not fail, a check that does not suit the set-up; true with no `checks`
    bool may_skip;      // the file itself sets `skip_unsuited`, so skips are intended
    bool is_replay;     // as pbdcheck wrote it, so an odd start or an idle parameter is no slip of the user
    Case setup;
    const Node *root, *checks;  // checks is NULL if the file lists none
    json_t *particles;          // where they came from, with the defaults filled in
    const char *input_paths[2]; // the files that they were read from, or NULL
    json_t *nudge, *relax;      // with their defaults; NULL if there is none
    double lattice_spacing; // of the scene that the particles came from, also through a file; 0 if unknown
    UnitCell cell;          // of the particle file. If it is turned, the case is along the box's axes
    bool turns_vectors;     // the experiment gives its vectors along the file's axes, and not those
    Digest packing;         // of the positions before the nudge, if there is one
    const Node *source;     // the file after --set, before any point's changes
    Variation variation;
    Warnings warnings;
    Pool pool;
    ItemList written_constraints; // kept from experiment_open until experiment_complete
} Experiment;

// `text` is the file's content, or NULL to read it. Of a sweep or an ensemble, the case is the first
// member's. Free the experiment even if this fails.
Status experiment_load(Experiment *experiment, const char *path, const char *text, const Overrides *overrides,
                       Error *error);

// The same in two calls. The first reads all that it can without building a scene, so that a mistake is
// reported before millions of particles are made.
Status experiment_open(Experiment *experiment, const char *path, const char *text, const Overrides *overrides,
                       Error *error);
Status experiment_complete(Experiment *experiment, const Overrides *overrides, Error *error);

// One member, counted with the seeds running fastest. `whole` must outlive it. Free it even if this fails.
Status experiment_load_member(Experiment *member, const Experiment *whole, size_t index,
                              const Overrides *overrides, Error *error);

// The last part of loading, for a case whose particles and parameters are read: fills in the defaults that
// depend on other values, adds the written constraints, and rejects what the model does not take.
Status case_complete(Case *setup, Completion *completion, Error *error);

static inline bool experiment_repacks(const Experiment *experiment)
{
    return json_is_true(json_object_get(experiment->relax, "repack"));
}

// Reads this one key, and builds no particles.
Status experiment_is_quick(const char *path, const char *text, bool *quick, Error *error);

// Where a constraint of xpbd was given: the body's options, or an item of `constraints`.
typedef struct {
    const Node *map;
    const char *compliance, *damping; // their keys in that map
} ConstraintSource;

ConstraintSource constraint_source(const Experiment *experiment, size_t index);

void experiment_free(Experiment *experiment);
