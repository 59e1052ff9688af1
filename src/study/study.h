// An experiment with its checks, read and validated.
#pragma once

#include "checks/check.h"
#include "core/result.h"
#include "experiment/experiment.h"

typedef enum { LARGE_BY_COUNT, LARGE_ALWAYS, LARGE_NEVER } Largeness;

typedef struct {
    const Check *check;
    void *options;
    bool listed;
    bool asked;       // listed by a user, so that its law counts whatever the solver declares
    bool of_our_step; // it expects a fault of the manual's step, which the solver does not claim to take
    bool is_rerun;    // as in a Trial
    bool in_ensemble; // likewise
    Memo memo;
    const char *file; // where its options stand
    long line;
    Largeness largeness;
    Solver *witness; // as in a Trial
} PlannedCheck;

// Makes a study stand for the generated cases of a family. Its own case is the family's usual one.
typedef struct {
    const struct Family *family; // NULL for a plain study
    Overrides overrides;         // borrowed from whoever loaded the suite
    uint32_t seed;
    bool is_paced;       // the solver gets only the cases that fit its share of time
    double hunt_seconds; // if not 0, random cases are drawn for this long, in place of the fixed set
} Generation;

typedef struct Study {
    Experiment experiment;
    char name[MAX_NAME]; // unique within a suite
    bool built_in;       // one of ours, by its name or as an unedited file
    // Set for a built-in one with a boundary that the user's solver lacks. It is one skip, and nothing is
    // run.
    const char *why_passed_over;
    PlannedCheck *checks;
    size_t check_count;
    struct Study *members; // of a sweep or an ensemble, once members_load has made them; else NULL
    size_t member_count;
    Generation generation;
    Largeness largeness;
} Study;

// Whether its checks spare the reference whole runs.
bool study_is_large(const Study *study);

// As experiment_load. Free the study even if this fails.
Status study_load(Study *study, const char *path, const char *text, const Overrides *overrides, Error *error);
void study_free(Study *study);

// For a study that we wrote for this solver: its checks count only as far as the solver declares their laws.
void study_mark_built_in(Study *study);

// Drops what its checks have worked out for all solvers.
void study_forget(Study *study);

// Reads and validates the checks of a study whose experiment is loaded.
Status study_plan_checks(Study *study, Error *error);

// {NAME: OPTIONS}, with every default filled in.
json_t *check_to_json(const Check *check, const void *options, int dimension);
json_t *study_definition(const Study *study);

// The laws that the solver does not claim for this case.
unsigned undeclared_laws(const Case *setup, const Solver *solver);

// False if judge_check would skip the check without a run.
bool check_will_run(const Case *setup, PlannedCheck *planned, Solver *solver, Solver *reference);

// Calls check_judge with what the model declares about this case. The reference may be NULL.
void judge_check(const Case *setup, PlannedCheck *planned, Solver *solver, Solver *reference,
                 Recording *recording, Counterexample *counterexample, Result *result);
