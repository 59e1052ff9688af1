#include "checks/order/pointwise_limit.h"

#include "checks/order/measured_ladder.h"
#include "checks/order/oracle_answer.h"

#include <string.h>

enum { RUNGS = 4 };

// An event just beside a step, such as a jump of the field, leaves the same error on every rung that has this
// step. So a limit counts only if it comes back on this many ladders whose steps fall elsewhere.
enum { REPEATS = 3 };

// Of a particle's frames. At single frames, limits agree by chance, as where a term changes its sign.
#define LEAST_SHARE_OF_FRAMES 0.25

// Rungs that lie closer together would give limits that agree even without a constant.
#define LEAST_RATIO 1.9

// The finest rung and three more, coarsest first. The trajectories are borrowed.
typedef struct {
    double h[RUNGS];
    Trajectory runs[RUNGS];
} Rungs;

static bool pick_rungs(const Ladder *ladder, Rungs *picked)
{
    size_t first = RUNGS;
    for (size_t k = ladder->count; k-- > 0 && first > 0;) {
        if (first < RUNGS && ladder->h[k] < LEAST_RATIO * picked->h[first])
            continue;
        picked->h[--first] = ladder->h[k];
        picked->runs[first] = ladder->runs[k];
    }
    return first == 0;
}

// The error of a run's particle at the end of interval k of `intervals`.
static Vec error_at(const Trial *trial, const Trajectory *run, size_t i, size_t k, size_t intervals)
{
    const Trajectory *answer = &trial->memo->answer.trajectory;
    const Frame *frame = &run->frames[k * ((run->count - 1) / intervals)];
    const Box box = box_at(&trial->setup->box, frame->time);
    return box_separation(&box, frame->x[i], answer->frames[k * ((answer->count - 1) / intervals)].x[i]);
}

// With an error of c + a h + b h^p, each two rungs extrapolate to c plus a term in h^p. Without c, these
// limits shrink by 2^p from rung to rung. With it, they agree. Gives |c|, or 0.
static double constant_at(const Trial *trial, const Rungs *rungs, size_t i, size_t k)
{
    const Trajectory *runs = rungs->runs;
    const double *h = rungs->h;
    Vec errors[RUNGS], limits[RUNGS - 1];
    for (int rung = 0; rung < RUNGS; rung++)
        errors[rung] = error_at(trial, &runs[rung], i, k, runs[0].count - 1);
    for (int rung = 1; rung < RUNGS; rung++)
        limits[rung - 1] = vec_step(errors[rung], h[rung] / (h[rung - 1] - h[rung]),
                                    vec_sub(errors[rung], errors[rung - 1]));
    const double size = vec_norm(limits[2]);
    const bool agree = vec_norm(vec_sub(limits[1], limits[2])) <= size / 4 &&
                       vec_norm(vec_sub(limits[0], limits[2])) <= size;
    return agree ? size : 0;
}

static PointwiseLimit limit_of_particle(const Trial *trial, const Solver *solver, const Rungs *rungs,
                                        size_t i)
{
    const Trajectory *runs = rungs->runs;
    const long steps = case_with_step(trial->setup, rungs->h[RUNGS - 1]).steps;
    // A limit has the rounding of three runs, each of which can round a position twice a step.
    const double rounding = 3 * (2 * (double)steps + 8) * rounding_unit(solver) * trial->memo->length +
                            3 * ladder_slide_rounding(trial);
    PointwiseLimit largest = {.particle = i};
    size_t frames = 0;
    for (size_t k = 1; k < runs->count; k++) {
        const double constant = constant_at(trial, rungs, i, k);
        frames += constant > rounding;
        if (constant > largest.distance)
            largest = (PointwiseLimit){constant, i, runs->frames[k].time};
    }
    return (double)frames >= LEAST_SHARE_OF_FRAMES * (double)(runs->count - 1) ? largest
                                                                               : (PointwiseLimit){0};
}

// Clears the limits that do not come back when the run is cut into `more` intervals more.
static Status repeat(const Trial *trial, Solver *solver, const Rungs *rungs, long more,
                     PointwiseLimit *limits, Error *error)
{
    const long before = (long)rungs->runs[0].count - 1;
    LadderOptions options = {.every = case_duration(trial->setup) / (double)(before + more),
                             .steps = {.count = RUNGS}};
    for (size_t k = 0; k < RUNGS; k++)
        options.steps.value[k] =
            options.every * (double)before / (double)case_with_step(trial->setup, rungs->h[k]).steps;
    Memo memo = {.length = trial->memo->length};
    Trial again = *trial;
    again.memo = &memo;
    Ladder shifted;
    Rungs moved;
    Status status = ladder_run(&shifted, solver, trial->setup, &options, error);
    if (status == STATUS_OK)
        status = answer_consult(&again, ((const MeasuredOptions *)trial->options)->oracle,
                                &(OracleRequest){before + more, (double)NAN}, error);
    memcpy(moved.h, shifted.h, sizeof moved.h);
    memcpy(moved.runs, shifted.runs, sizeof moved.runs);
    for (size_t i = 0; i < trial->setup->particles.count && status == STATUS_OK; i++)
        if (fabs(limit_of_particle(&again, solver, &moved, i).distance - limits[i].distance) >
            limits[i].distance / 4)
            limits[i].distance = 0;
    ladder_free(&shifted);
    trajectory_free(&memo.answer.trajectory);
    return status;
}

static PointwiseLimit largest_limit(const PointwiseLimit *limits, size_t count)
{
    PointwiseLimit largest = {0};
    for (size_t i = 0; i < count; i++)
        if (limits[i].distance > largest.distance)
            largest = limits[i];
    return largest;
}

Status pointwise_limit(const Trial *trial, Solver *solver, const Ladder *ladder, PointwiseLimit *limit,
                       Error *error)
{
    const size_t count = trial->setup->particles.count;
    *limit = (PointwiseLimit){0};
    Rungs rungs;
    if (!pick_rungs(ladder, &rungs))
        return STATUS_OK;
    Pool pool = {0};
    PointwiseLimit *limits = POOL_NEW(&pool, PointwiseLimit, count);
    if (!limits)
        return OUT_OF_MEMORY(error);
    for (size_t i = 0; i < count; i++)
        limits[i] = limit_of_particle(trial, solver, &rungs, i);
    Status status = STATUS_OK;
    for (long more = 1; more <= REPEATS && status == STATUS_OK && largest_limit(limits, count).distance > 0;
         more++)
        status = repeat(trial, solver, &rungs, more, limits, error);
    *limit = largest_limit(limits, count);
    pool_free(&pool);
    return status;
}
