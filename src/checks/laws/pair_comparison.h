// Holds a solver's neighbor pairs against brute force.
#pragma once

#include "checks/trial.h"

typedef struct {
    // These are directed. A clear pair is neither undecided nor coincident.
    size_t pairs, clear_pairs, seam_pairs, coincident, undecided;
    size_t missing, extra, repeated, misplaced;
    size_t extra_ties; // of the extra pairs, those at exactly the cutoff
    size_t apart[2];   // the last pair that was clear
    char first_fault[256];
    size_t first_particle;
} PairComparison;

// Adds to `comparison`, and sets faults[i] to the number of particle i's wrong pairs.
Status pairs_compare(PairComparison *comparison, const Trial *trial, const Search *search,
                     const PairList *pairs, double *faults, Error *error);

static inline size_t pair_fault_count(const PairComparison *comparison)
{
    return comparison->missing + comparison->extra + comparison->repeated + comparison->misplaced;
}

// If all wrong pairs are wrong in the same way.
Symptom pair_symptom(const PairComparison *comparison);
