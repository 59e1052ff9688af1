// The motion that the reference tends to as h falls. A solver with a scheme of its own must tend to it too.
#pragma once

#include "checks/order/ladder_search.h"

typedef struct {
    const char *why_none; // NULL if the set-up has one limit, and the reference comes near it
    double remainder;     // how far the reference's finest run may still be from the limit
    double spread;        // how far its four finest runs, and those of its other method, may be from that run
    double at_same_step;  // how far from that run it is at the solver's finest step
    Reading distance[MAX_RUNGS]; // of each of the solver's runs from the finest
    double error[MAX_RUNGS];     // and from the solver's next finer one
} ModelLimit;

// Measures the solver's `runs`, whose distances from each other are `errors`, against the reference.
Status model_limit_measure(const Trial *trial, const Ladder *runs, const LadderErrors *errors,
                           ModelLimit *limit, Error *error);

// Turns a verdict on self-convergence into one on convergence to the limit. False if it cannot.
bool model_limit_judge(const Trial *trial, const ModelLimit *limit, LadderVerdict *verdict, Result *result);
