// The distance between a run and an answer.
#pragma once

#include "checks/limit.h"

// The largest over particles and frames; the mean of each particle's largest; the largest frame's root mean
// square.
enum { NORM_MAX, NORM_MEAN, NORM_RMS };
extern const char *const NORM_NAMES[];

typedef struct {
    const Case *setup;
    int norm;
    bool of_velocity;
    double (*observable)(const Case *setup, const Frame *frame); // if given, frames are compared by it alone
} ErrorMeasure;

// The distance between two runs, gathered from a pair of frames at a time.
typedef struct {
    ErrorMeasure how;
    size_t count;
    double *distance, *largest; // of each particle: in the last pair, and in all
    double largest_rms;
    Reading worst;
    Pool pool;
} ErrorSum;

// End the sum even if this fails.
Status error_sum_start(ErrorSum *sum, const ErrorMeasure *how, Error *error);
void error_sum_add(ErrorSum *sum, const Frame *frame, const Frame *answer);
Reading error_sum_end(ErrorSum *sum);

// The answer's frames are evenly spaced and include the run's. The reading names the worst particle and step.
Status run_error(const ErrorMeasure *how, const Trajectory *run, const Trajectory *answer, Reading *reading,
                 Error *error);

// The largest distance of a particle from its first place, by minimum image.
double farthest_move(const Case *setup, const Trajectory *run);
