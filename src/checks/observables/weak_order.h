// The order at which the mean of a statistic over seeds converges, and how sure that is.
#pragma once

#include "checks/order/order_verdict.h"

typedef enum { SHOWN, CLEAR, SURE, CONFIDENCE_LEVELS } Confidence;

// The same ladder for each of two or more seeds.
typedef struct {
    size_t seeds, rungs;  // 4 rungs or more
    const double *values; // seed by seed
    double h[MAX_RUNGS];
    double rounding[MAX_RUNGS], most_rounding[MAX_RUNGS]; // of a value: likely, and at worst
    double exact;                                         // NaN if it is not known
    double student[CONFIDENCE_LEVELS]; // quantiles of t, which the verdict fills in for itself
} Samples;

// A mean over the seeds, and its standard error.
typedef struct {
    double mean, error;
} Mean;

// Gathers a mean, sample by sample. Start with all 0.
typedef struct {
    double count, mean, squares;
} Moments;

void moments_add(Moments *moments, double x);
Mean moments_mean(Moments moments);

// The mean errors against the exact value, or the mean differences of neighboring rungs, seed by seed.
typedef struct {
    bool of_differences;
    size_t count;
    bool of_sizes;         // the terms are the means of absolute differences, whose order is a lower bound
    Mean terms[MAX_RUNGS]; // signed; differences are scaled to those from a run at h/2
    size_t clear, end;     // the terms that stand out from the noise
    size_t first;          // the first of those that is asymptotic; the fit starts there
    double order;          // NaN if fewer than three do
    double sampling, bend; // the two parts of the half-width of its 95% interval
    Verdict verdict;
    bool needs_seeds; // a skip that more seeds would decide; else finer rungs would
} WeakFit;

typedef enum {
    WEAK_CONVERGES,
    WEAK_EXACT, // the mean is the exact value at every step
    WEAK_WRONG_ORDER,
    WEAK_WRONG_LIMIT,
    WEAK_NOISE,       // the noise outweighs the differences
    WEAK_VAGUE_LIMIT, // the noise could hide a wrong limit
    WEAK_UNSETTLED,   // the order changes along the ladder
    WEAK_FLAT,        // the step changes no value by more than rounding
} WeakOutcome;

typedef struct {
    WeakOutcome outcome;
    Verdict verdict;
    WeakFit fit; // the one that decided
    Mean values[MAX_RUNGS];
    double limit, limit_margin; // the mean at h = 0, and the half-width of its 95% interval
} WeakVerdict;

WeakVerdict weak_order_judge(const Samples *samples, const Demand *demand);

// The quantile of t for a mean over these seeds.
double student(size_t seeds, Confidence level);

// The half-width of a mean's 95% interval, by Student's t.
double margin_of(Mean mean, size_t seeds);
