#include "study/generated/pacing.h"

#include "util/number.h"

// For all families together, unless the solver's limits say otherwise.
#define USUAL_SECONDS 60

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

double pacing_share(const Solver *solver)
{
    const Claim *claim = &solver->claim;
    if (!solver->from_user)
        return (double)INFINITY;
    return (claim->limits.seconds > 0 ? claim->limits.seconds : USUAL_SECONDS) /
           fmax(1, (double)claim->model_count);
}

void pacing_note(Pacing *pacing, double particles, double work, double seconds)
{
    pacing->overhead = pacing->most_work > 0 ? fmin(pacing->overhead, seconds) : seconds;
    // What the cheapest case takes is not all overhead.
    const double rate = (seconds - 0.9 * pacing->overhead) / work;
    if (particles >= pacing->most_particles) {
        pacing->most_particles = particles;
        pacing->count_rate = rate;
    }
    if (work >= pacing->most_work) {
        pacing->most_work = work;
        pacing->rate = rate;
    }
}

double pacing_predict(const Pacing *pacing, double particles, double work)
{
    if (pacing->most_work == 0)
        return 0;
    return pacing->overhead +
           work * fmax(pacing->rate, pacing->count_rate * particles / pacing->most_particles);
}
