// A run with several solvers beside the reference. It goes through the suite once for each, and joins the
// reports.
#pragma once

#include "report/report.h"
#include "solvers/backends.h"

enum { MOST_SOLVERS = 7 };

typedef struct {
    BackendChoice choices[MOST_SOLVERS]; // the first also has the reference, if that is judged
    Solver *programs[MOST_SOLVERS];
    size_t count;
} Lineup;

// `backends` and `commands` are all the values of --backend and --solver, and `given` has the other options.
// If they name only one solver beside the reference, the lineup is `given` alone. It must not be moved.
Status lineup_open(Lineup *lineup, const BackendChoice *given, const char *const *backends,
                   size_t backend_count, const char *const *commands, size_t command_count, Error *error);
void lineup_close(Lineup *lineup);

// Moves the report of the solver at `index` into `whole`, which starts all zero. What that solver left
// unanswered as a whole becomes a result, since the others' verdicts would hide it.
Status lineup_join(const Lineup *lineup, size_t index, Report *part, Report *whole, Error *error);
