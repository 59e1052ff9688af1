// An answer to a case that owes nothing to the scheme under test.
#pragma once

#include "core/case.h"

typedef struct {
    long intervals;    // the answer is wanted at this many even steps over the run, and at its start
    double resolution; // the time step of a numerical oracle
} OracleRequest;

typedef struct {
    Trajectory trajectory;
    double uncertainty; // how far a numerical oracle is from itself at half the resolution
    bool is_singular;   // it was declined, since the forces of the true motion have no bound
} Answer;

typedef struct {
    const char *model, *summary;
    bool numerical, has_velocity;
    bool adaptive; // a numerical one that chooses its own steps, and so can follow a motion into chaos
    // Fills the zeroed frames of the answer, or declines the case with STATUS_UNSUPPORTED and the reason.
    Status (*solve)(const Case *setup, const OracleRequest *request, Answer *answer, Error *error);
    // Optional: the oracle knows only this one velocity-like number of a frame, and frames are compared by
    // it.
    double (*observable)(const Case *setup, const Frame *frame);
} Oracle;

// Defined with the oracles themselves, in the same order. Both are NULL-terminated.
extern const Oracle *const ORACLES[];
extern const char *const ORACLE_NAMES[];
