// The checks that a fault is tried on, each with the reference and, if it is a law's, without.
#pragma once

#include "report/output/fault_matrix.h"
#include "solvers/backends.h"
#include "study/suite.h"

typedef struct {
    const Study *study;
    PlannedCheck *planned;
    void *options_alone; // those without an oracle; NULL if the laws alone do not have this trial
    size_t column;       // the check's place in CHECKS
} FaultTrial;

typedef struct {
    FaultTrial *trials;
    size_t count;
    const Study *recorded; // the trials of one experiment share its run, in both scores
    Recording recording;
    Backends backends;
    Pool pool;
} FaultTrials;

typedef struct {
    const char *const *models; // NULL-terminated
    bool plain_only;           // leaves out fields, adhesion and links, which need a program of their own
    bool upright_only;         // leaves out the boundaries that do too
} TrialChoice;

// Whether the check is one of the laws that a solver with its own physics is held to, or combines such laws.
bool is_law_check(const Check *check);

// Lists the trials and compiles their kernels. Close them even if this fails.
Status fault_trials_open(FaultTrials *trials, Suite *suite, TrialChoice wanted, const BackendChoice *choice,
                         Error *error);
void fault_trials_close(FaultTrials *trials);

// The caller frees the result.
void fault_trials_judge(FaultTrials *trials, const FaultTrial *trial, Score score, bool explains,
                        Result *result);
