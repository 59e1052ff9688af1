#include "checks/order/run_error.h"

#include "util/threads.h"

const char *const NORM_NAMES[] = {"max", "mean", "rms", NULL};

static double particle_error(const ErrorMeasure *how, const Box *box, const Frame *a, const Frame *b,
                             size_t i)
{
    if (how->observable)
        return fabs(how->observable(how->setup, a) - how->observable(how->setup, b));
    return how->of_velocity ? vec_norm(box_relative_velocity(box, a->x[i], b->x[i], a->v[i], b->v[i]))
                            : box_distance(box, a->x[i], b->x[i]);
}

Status error_sum_start(ErrorSum *sum, const ErrorMeasure *how, Error *error)
{
    *sum = (ErrorSum){*how, .count = how->observable ? 1 : how->setup->particles.count};
    sum->distance = POOL_NEW(&sum->pool, double, sum->count);
    sum->largest = POOL_NEW(&sum->pool, double, sum->count);
    return sum->pool.failed ? OUT_OF_MEMORY(error) : STATUS_OK;
}

void error_sum_add(ErrorSum *sum, const Frame *frame, const Frame *answer)
{
    const Box box = box_at(&sum->how.setup->box, frame->time);
    FOR_EACH_PARTICLE(i, sum->count, sum->distance[i] = particle_error(&sum->how, &box, frame, answer, i));
    double squares = 0;
    for (size_t i = 0; i < sum->count; i++) {
        const double distance = sum->distance[i];
        squares += distance * distance;
        sum->largest[i] = worst_of(sum->largest[i], distance);
        if (is_worse(distance, sum->worst.value))
            sum->worst = (Reading){distance, 0, frame->step, i};
    }
    sum->largest_rms = worst_of(sum->largest_rms, sqrt(squares / (double)sum->count));
}

Reading error_sum_end(ErrorSum *sum)
{
    double mean = 0;
    for (size_t i = 0; i < sum->count && !sum->pool.failed; i++)
        mean += sum->largest[i] / (double)sum->count;
    pool_free(&sum->pool);
    if (sum->how.norm != NORM_MAX)
        sum->worst.value = sum->how.norm == NORM_MEAN ? mean : sum->largest_rms;
    return sum->worst;
}

Status run_error(const ErrorMeasure *how, const Trajectory *run, const Trajectory *answer, Reading *reading,
                 Error *error)
{
    const size_t stride = (answer->count - 1) / (run->count - 1);
    if (stride * (run->count - 1) != answer->count - 1)
        return FAIL(error, STATUS_CANNOT_RUN, "a run of %zu frames cannot be compared with one of %zu",
                    run->count, answer->count);
    ErrorSum sum;
    const Status status = error_sum_start(&sum, how, error);
    for (size_t k = 1; k < run->count && status == STATUS_OK; k++)
        error_sum_add(&sum, &run->frames[k], &answer->frames[k * stride]);
    *reading = error_sum_end(&sum);
    return status;
}

double farthest_move(const Case *setup, const Trajectory *run)
{
    double farthest = 0;
    for (const Frame *frame = run->frames; frame < run->frames + run->count; frame++) {
        const Box box = box_at(&setup->box, frame->time);
        for (size_t i = 0; i < frame->count; i++)
            farthest = fmax(farthest, box_distance(&box, frame->x[i], run->frames[0].x[i]));
    }
    return farthest;
}
