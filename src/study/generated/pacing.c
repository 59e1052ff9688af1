#include "study/generated/pacing.h"

#include "util/number.h"

// For all families together, unless the solver's limits say otherwise.
#define USUAL_SECONDS 50
#define FAMILIES_OF_OUR_BACKENDS 6

typedef struct {
    TimedSolver *timed;
    FrameSink next;
} UntimedSink;

static Status receive_untimed(void *context, const Frame *frame, Error *error)
{
    const UntimedSink *sink = context;
    const double started = seconds_now();
    const Status status = sink->next.receive(sink->next.context, frame, error);
    sink->timed->seconds -= seconds_now() - started;
    return status;
}

static Status run_timed(Solver *self, const Run *run, Error *error)
{
    TimedSolver *timed = (TimedSolver *)self;
    Run inner = *run;
    inner.sink = (FrameSink){receive_untimed, &(UntimedSink){timed, run->sink}};
    const double started = seconds_now();
    const Status status = timed->wrapper.inner->run(timed->wrapper.inner, &inner, error);
    timed->seconds += seconds_now() - started;
    return status;
}

static Status search_timed(Solver *self, const Search *search, PairList *pairs, Error *error)
{
    TimedSolver *timed = (TimedSolver *)self;
    const double started = seconds_now();
    const Status status = timed->wrapper.inner->neighbors(timed->wrapper.inner, search, pairs, error);
    timed->seconds += seconds_now() - started;
    return status;
}

TimedSolver timed_solver(Solver *inner)
{
    TimedSolver timed = {solver_wrap(inner), 0};
    timed.wrapper.solver.run = run_timed;
    timed.wrapper.solver.neighbors = search_timed;
    return timed;
}

double pacing_share(const Solver *solver, double asked)
{
    const Claim *claim = &solver->claim;
    return (asked > 0                   ? asked
            : claim->limits.seconds > 0 ? claim->limits.seconds
                                        : USUAL_SECONDS) /
           (claim->model_count > 0 ? (double)claim->model_count : FAMILIES_OF_OUR_BACKENDS);
}

void pacing_note(Pacing *pacing, Cost cost, double seconds)
{
    pacing->overhead = pacing->overhead > 0 ? fmin(pacing->overhead, seconds) : seconds;
    for (CostKind kind = 0; kind < COST_KINDS; kind++) {
        // Of cases that are about as large, the quickest counts, since the first may have had to compile.
        const double largest = pacing->largest.of[kind];
        if (cost.of[kind] > 2 * largest ||
            (2 * cost.of[kind] >= largest && seconds * largest < pacing->seconds[kind] * cost.of[kind])) {
            pacing->largest.of[kind] = cost.of[kind];
            pacing->seconds[kind] = seconds;
        }
    }
}

double pacing_predict(const Pacing *pacing, Cost cost)
{
    double longest = 0;
    // What the quickest case takes is not all overhead.
    for (CostKind kind = 0; kind < COST_KINDS && pacing->overhead > 0; kind++)
        longest = fmax(longest, (pacing->seconds[kind] - 0.5 * pacing->overhead) * cost.of[kind] /
                                    pacing->largest.of[kind]);
    return pacing->overhead + longest;
}
