// How much of the work is done. Any thread may add to it, but only the one that started it reports.
#pragma once

#include "study/effort.h"

#include <pthread.h>

// Work is counted in steps of particles or cells.
typedef struct {
    Progress progress;
    pthread_t reporter;
    pthread_mutex_t lock;
    double done, total;
    char activity[256];
} SuiteProgress;

void suite_progress_start(SuiteProgress *overall, Progress progress, double total);
void suite_progress_stop(SuiteProgress *overall);
void suite_progress_report(SuiteProgress *overall);

// One check on one solver, as a part of the whole.
typedef struct {
    SuiteProgress *overall;
    double work, done;
    double steps; // of particles, that its runs are expected to take
    char activity[256];
} CheckProgress;

CheckProgress check_progress_begin(SuiteProgress *overall, const Study *study, const PlannedCheck *planned,
                                   const Solver *solver, Effort effort);
void check_progress_advance(CheckProgress *check_progress, const Case *setup, long steps);

// The same for all cases of a family, which tell the share that is done.
CheckProgress family_progress_begin(SuiteProgress *overall, const Study *study, const Solver *solver);
void check_progress_reach(CheckProgress *check_progress, double share);

// Reused work leaves the total, so that it does not count as speed.
void check_progress_end(CheckProgress *check_progress, bool reused);

// Estimates for one solver, the same on every machine.
double check_work(const Study *study, const PlannedCheck *planned);
double study_work(const Study *study);

// A generous guess at the memory that judging it takes.
double study_bytes(const Study *study);
