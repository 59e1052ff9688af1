// Holds a value under its limit at every step, and remembers where it first was not.
#pragma once

#include "checks/trial.h"

#define NO_PARTICLE SIZE_MAX

typedef struct {
    double value, limit;
    long step;
    size_t particle; // an index, or NO_PARTICLE
} Reading;

typedef struct {
    Reading worst, first_bad;
    bool failed;
} LimitTest;

// 0 over 0 is 0; NaN stays.
static inline double reading_ratio(Reading reading)
{
    return reading.value == 0 ? 0 : reading.value / reading.limit;
}

// The one that is nearer to its limit, or further past it.
static inline Reading worse_reading(Reading a, Reading b)
{
    return b.limit == 0 && b.value == 0                   ? a
           : a.limit == 0 && a.value == 0                 ? b
           : is_worse(reading_ratio(b), reading_ratio(a)) ? b
                                                          : a;
}

// NaN is over any limit.
static inline bool reading_is_over(Reading reading)
{
    return !(reading.value <= reading.limit);
}

// True if this is the first reading over its limit.
bool limit_observe(LimitTest *test, Reading reading);

// Starts a table of time, value and limit.
void history_start(Result *result, const char *kind);
void history_add(Result *result, const Case *setup, Reading reading);

#define LIMIT_METRICS "value", "limit", "ratio", "step", "particle"

// Fills in the numbers and the reason, which speaks of `what`.
void limit_report(const LimitTest *test, const Trial *trial, const char *what, Result *result);

// A run that blew up after it had passed its limit is best explained by that failure, unless that would
// make it pass as the expected one.
static inline Status limit_failure_outranks(const LimitTest *test, const Trial *trial, Status status)
{
    return status == STATUS_BLEW_UP && test->failed && !trial_expects_fault(trial) ? STATUS_OK : status;
}
