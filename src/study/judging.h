// Runs the checks of one plain study, or takes their results from the cache.
#pragma once

#include "study/progress.h"
#include "study/schedule.h"
#include "study/verify.h"

typedef struct {
    const VerifyRequest *request;
    Backends backends;
    SuiteProgress overall;
    size_t failures; // so far, and the time that was spent on shrinking them
    double shrinking_seconds;
    double frame_pace; // as in a Pace, of the first large case; 0 until then
} Verification;

typedef struct {
    Verification *verification;
    Study *study;
    Report *report; // gets the study's record and results
    bool takes_scene;
    Report early;                   // the reference's results, until the other solver's join them
    Cache *cache;                   // NULL if nothing of this study can be kept
    Digest fingerprint;             // of its case
    Effort efforts[2][MOST_CHECKS]; // of each check, on the reference and on the other solver
} Judging;

// The stages of a task of the schedule. The first touches no solver but the reference.
Status judge_reference(Judging *judging, Schedule *schedule, size_t task, Error *error);
Status judge_other(Judging *judging, Schedule *schedule, size_t task, Error *error);

// Fills in the efforts, and returns the work of all.
double judging_plan(Judging *judging);
