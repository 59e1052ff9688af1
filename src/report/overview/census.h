// Counts the results that bear on one of the overview's questions, and keeps their worst margins.
#pragma once

#include "core/result.h"

typedef enum { ASK_CONVERGENCE, ASK_MOMENTUM, ASK_AGREEMENT, ASK_OTHERS, QUESTION_COUNT } Question;

Question question_of(const Result *result);

// A verdict, with passes and skips told apart by what they mean. The first that occurs in a group of results
// speaks for the group.
typedef enum {
    STANDS_FAILED,
    STANDS_ERROR,
    STANDS_UNANSWERED,
    STANDS_PASSED,
    STANDS_BROKEN,   // a law that the solver does not declare
    STANDS_EXPECTED, // the law is broken, as the experiment expects
    STANDS_HELD,     // a law that the solver does not declare
    STANDS_SKIPPED,
    STANDING_COUNT, // of a group with no result
} Standing;

Standing standing_of(const Result *result);

static inline bool is_problem(const Result *result)
{
    return standing_of(result) < STANDS_PASSED;
}

// Each is NaN if it is unknown.
typedef struct {
    double lowest_order, highest_order;
    double order_margin; // the least distance of an order from its limit
    double ratio;        // the largest error over its limit
} Margins;

// `limit` is the text of a result.
Margins margins_of(double order, double ratio, const char *limit);
Margins margins_worst(Margins a, Margins b);

// The pass with the least margin.
typedef struct {
    const Result *result; // NULL if none has a margin
    double closeness;     // grows as the margin shrinks
} Closest;

Closest closer_of(Closest a, Closest b);

enum { MOST_CHECKS_NAMED = 3 };

typedef struct {
    size_t total, counts[STANDING_COUNT];
    size_t self, statistics, exact, at_seam, in_the_limit; // among the passes
    Margins margins;                                       // of the passes
    Closest closest, closest_drawn;              // among all passes, and among those that have a figure
    const Result *failed[MOST_CHECKS_NAMED + 1]; // the first failure of each check; the last stands for more
    double failed_ratio;
} Census;

Census census_empty(void);
void census_add(Census *census, const Result *result, Margins margins, bool at_seam);
Standing census_standing(const Census *census);
