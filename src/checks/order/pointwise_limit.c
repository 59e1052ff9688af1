#include "checks/order/pointwise_limit.h"

#include "checks/order/measured_ladder.h"
#include "checks/order/oracle_answer.h"

enum { RUNGS = 4 };

// An event just beside a step, such as a jump of the field, leaves the same error on every rung that has this
// step. So a limit counts only if it comes back on this many ladders whose steps fall elsewhere.
enum { REPEATS = 3 };

// Of a particle's frames. At single frames, limits agree by chance, as where a term changes its sign.
#define LEAST_SHARE_OF_FRAMES 0.25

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
static double constant_at(const Trial *trial, const Trajectory runs[RUNGS], size_t i, size_t k)
{
    Vec errors[RUNGS], limits[RUNGS - 1];
    for (int rung = 0; rung < RUNGS; rung++)
        errors[rung] = error_at(trial, &runs[rung], i, k, runs[0].count - 1);
    for (int rung = 1; rung < RUNGS; rung++)
        limits[rung - 1] = vec_step(errors[rung], 1, vec_sub(errors[rung], errors[rung - 1]));
    const double size = vec_norm(limits[2]);
    const bool agree = vec_norm(vec_sub(limits[1], limits[2])) <= size / 4 &&
                       vec_norm(vec_sub(limits[0], limits[2])) <= size;
    return agree ? size : 0;
}

static PointwiseLimit limit_of_particle(const Trial *trial, const Solver *solver, const Ladder *ladder,
                                        size_t i)
{
    const Trajectory *runs = ladder->runs + ladder->count - RUNGS;
    // A limit has the rounding of three runs, each of which can round a position twice a step.
    const double rounding =
        3 * (2 * (double)ladder->steps[ladder->count - 1] + 8) * rounding_unit(solver) * trial->memo->length +
        3 * ladder_slide_rounding(trial);
    PointwiseLimit largest = {.particle = i};
    size_t frames = 0;
    for (size_t k = 1; k < runs->count; k++) {
        const double constant = constant_at(trial, runs, i, k);
        frames += constant > rounding;
        if (constant > largest.distance)
            largest = (PointwiseLimit){constant, i, runs->frames[k].time};
    }
    return (double)frames >= LEAST_SHARE_OF_FRAMES * (double)(runs->count - 1) ? largest
                                                                               : (PointwiseLimit){0};
}

// Clears the limits that do not come back when the run is cut into `more` intervals more.
static Status repeat(const Trial *trial, Solver *solver, const Ladder *ladder, long more,
                     PointwiseLimit *limits, Error *error)
{
    const size_t first = ladder->count - RUNGS;
    const long before = (long)ladder->runs[first].count - 1;
    const double every = case_duration(trial->setup) / (double)(before + more),
                 from = every * (double)before / (double)ladder->steps[first];
    Memo memo = {.length = trial->memo->length};
    Trial again = *trial;
    again.memo = &memo;
    Ladder shifted;
    Status status =
        ladder_run(&shifted, solver, trial->setup,
                   &(LadderOptions){.from = from, .to = ldexp(from, 1 - RUNGS), .every = every}, error);
    if (status == STATUS_OK)
        status = answer_consult(&again, ((const MeasuredOptions *)trial->options)->oracle,
                                &(OracleRequest){before + more, (double)NAN}, error);
    for (size_t i = 0; i < trial->setup->particles.count && status == STATUS_OK; i++)
        if (fabs(limit_of_particle(&again, solver, &shifted, i).distance - limits[i].distance) >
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
    if (ladder->count < RUNGS)
        return STATUS_OK;
    Pool pool = {0};
    PointwiseLimit *limits = POOL_NEW(&pool, PointwiseLimit, count);
    if (!limits)
        return OUT_OF_MEMORY(error);
    for (size_t i = 0; i < count; i++)
        limits[i] = limit_of_particle(trial, solver, ladder, i);
    Status status = STATUS_OK;
    for (long more = 1; more <= REPEATS && status == STATUS_OK && largest_limit(limits, count).distance > 0;
         more++)
        status = repeat(trial, solver, ladder, more, limits, error);
    *limit = largest_limit(limits, count);
    pool_free(&pool);
    return status;
}
