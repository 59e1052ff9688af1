#include "reference/reference.h"

#include "models/models.h"
#include "reference/mac/mac.h"
#include "reference/simulation.h"
#include "search/search_pairs.h"
#include "util/number.h"

static const ReferenceModel *const REFERENCE_MODELS[] = {
#define MODEL(name) &name##_reference,
#include "models/models.def"
#undef MODEL
};

static const InjectedRounding NO_ROUNDING = {0};

// SIZE_MAX if all are finite.
static size_t first_not_finite(const Simulation *s, Part part)
{
    for (size_t i = part.first; i < part.end; i++)
        if (!(vec_is_finite(s->x[i]) && vec_is_finite(s->v[i])))
            return i;
    return SIZE_MAX;
}

static Status require_finite(const Simulation *s, long step, Error *error)
{
    const size_t parts = parts_for(s->count);
    size_t found[MOST_PARTS];
    FOR_EACH_PART(part, parts, found[part] = first_not_finite(s, part_of(s->count, part, parts)));
    for (size_t part = 0; part < parts; part++)
        if (found[part] != SIZE_MAX)
            return case_blew_up(s->setup, step, found[part], error);
    return STATUS_OK;
}

static Status simulate(Simulation *s, const ReferenceModel *model, const Run *run, Error *error)
{
    const Case *setup = &run->setup;
    for (long step = 0;;) {
        const Frame frame = {step, case_time(setup, step), s->count, s->x, s->v, .image = s->image};
        TRY(run->sink.receive(run->sink.context, &frame, error));
        if (step == setup->steps)
            return STATUS_OK;
        for (const long next = next_frame_step(step, run->every, setup->steps); step < next; step++) {
            s->box.time = s->t = case_time(setup, step);
            s->end = case_time(setup, step + 1);
            TRY(model->step(s, error));
            TRY(require_finite(s, step + 1, error));
            add_drift(&s->rounding, setup, &s->box, s->x, s->image);
            progress_report(run->progress, "step", (double)step + 1, (double)setup->steps);
        }
    }
}

static Status run_one(const Run *run, const InjectedRounding *rounding, const IterationObserver *observer,
                      Error *error)
{
    const Particles *particles = &run->setup.particles;
    const ReferenceModel *model = REFERENCE_MODELS[model_index(run->setup.model)];
    Simulation s = {.setup = &run->setup,
                    .count = particles->count,
                    .box = box_at(&run->setup.box, run->setup.start),
                    .h = run->setup.step,
                    .rounding = *rounding,
                    .observer = observer};
    for (int axis = 0; axis < 3; axis++) {
        const bool has_seam = s.box.periodic[axis];
        s.lower.e[axis] = has_seam ? s.box.origin.e[axis] : -(double)INFINITY;
        s.upper.e[axis] = !has_seam               ? (double)INFINITY
                          : box_is_tilted(&s.box) ? s.lower.e[axis]
                                                  : box_upper(&s.box, axis);
    }
    s.x = pool_copy(&s.pool, particles->x, s.count, sizeof(Vec));
    s.v = pool_copy(&s.pool, particles->v, s.count, sizeof(Vec));
    s.image = POOL_NEW(&s.pool, Image, s.count);
    if (model->start)
        model->start(&s);
    const Status status = s.pool.failed ? OUT_OF_MEMORY(error) : simulate(&s, model, run, error);
    if (model->stop)
        model->stop(&s);
    neighbors_free(&s.neighbors);
    pool_free(&s.pool);
    return status;
}

Status reference_run_observed(const Run *run, const IterationObserver *observer, Error *error)
{
    return run_one(run, &NO_ROUNDING, observer, error);
}

static Status run_case(Solver *self, const Run *run, Error *error)
{
    (void)self;
    return run_one(run, &NO_ROUNDING, NULL, error);
}

// Of several failures, the first run's is reported.
static Status run_on_a_thread_each(const Run *runs, size_t count, const InjectedRounding *rounding,
                                   Error *error)
{
    Status status = STATUS_OK;
    size_t first_failed = count;
    // Backwards, because a ladder has its longest run last.
#pragma omp parallel for schedule(dynamic)
    for (size_t left = count; left > 0; left--) {
        Error own_error;
        const Status own = run_one(&runs[left - 1], rounding, NULL, &own_error);
#pragma omp critical(solver_failure)
        if (own != STATUS_OK && left - 1 < first_failed) {
            first_failed = left - 1;
            status = own;
            *error = own_error;
        }
    }
    return status;
}

static Status run_with_rounding(Solver *self, const Run *runs, size_t count, const InjectedRounding *rounding,
                                Error *error)
{
    (void)self;
    if (count > 1 && runs[0].setup.particles.count <= WORTH_THREADS)
        return run_on_a_thread_each(runs, count, rounding, error);
    // Large runs share their loops instead. Within a parallel region each loop would start its threads anew.
    for (size_t k = 0; k < count; k++)
        TRY(run_one(&runs[k], rounding, NULL, error));
    return STATUS_OK;
}

static Status run_together(Solver *self, const Run *runs, size_t count, Error *error)
{
    return run_with_rounding(self, runs, count, &NO_ROUNDING, error);
}

static Status find_pairs(Solver *self, const Search *search, PairList *pairs, Error *error)
{
    (void)self;
    return search_pairs(search, pairs, error);
}

Solver reference_solver(void)
{
    return (Solver){"reference",
                    ROUNDOFF_DOUBLE,
                    run_case,
                    run_together,
                    find_pairs,
                    .run_grid = mac_run,
                    .run_with_rounding = run_with_rounding,
                    .can = CAN_STEP | CAN_SEARCH | CAN_RUN_TOGETHER | CAN_REPEAT_BITWISE | CAN_RUN_GRID |
                           CAN_RUN_SCHEMES | CAN_INJECT_ROUNDING | DEFINES_THE_STEP};
}
