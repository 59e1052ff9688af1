// The host's answer to a Search, in double.
#pragma once

#include "core/solver.h"

// On success the caller frees `pairs`, in which each particle's neighbors are sorted.
Status search_pairs(const Search *search, PairList *pairs, Error *error);

// Only those of the pairs with r < radius[i] + radius[j] + gap, at a cost that does not grow with the largest
// radius. With NULL for the radii, all of them.
Status search_touching(const Search *search, const double *radius, double gap, PairList *pairs, Error *error);
