// One number from a run: a statistic of its free particles, at the end or averaged over time.
#pragma once

#include "checks/trial.h"

enum { OF_MSD, OF_GYRATION, OF_CONTACTS, OF_KINETIC_ENERGY, OF_FORMULA };
extern const char *const QUANTITY_NAMES[];  // as users write the built-in ones
extern const char *const QUANTITY_TITLES[]; // of all, for a sentence

enum { REDUCE_MEAN, REDUCE_SUM, REDUCE_RMS, REDUCE_MAX, REDUCE_MIN };
extern const char *const REDUCTION_NAMES[];

typedef struct {
    int of, reduce;
    Formula formula;
    double gap; // a pair is in contact up to 1 + gap times the sum of its radii
} Quantity;

// How far from each other two particles can be in contact. 0 if they never are.
double contact_range(const Case *setup, const Quantity *quantity);

// Whether positions must be followed through the seams, which takes a frame at every step.
bool needs_unwrapping(const Case *setup, const Quantity *quantity);

bool reads_velocities(const Quantity *quantity);

// Fill in the members up to `speed_error`, and leave the rest 0.
typedef struct {
    const Trial *trial;
    const Quantity *quantity;
    long first, stride;              // the steps that are averaged over
    double place_error, speed_error; // of one rounding
    double value, rounding;          // the mean so far, and how far one rounding of the state can move it
    long samples;
    Vec *x, *start_shift; // unwrapped; and what joins a cluster that starts across a seam
    Pool pool;
} Observer;

FrameSink observer_sink(Observer *observer);
void observer_free(Observer *observer);
