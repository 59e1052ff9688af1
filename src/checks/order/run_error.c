#include "checks/order/run_error.h"

const char *const NORM_NAMES[] = {"max", "mean", "rms", NULL};

static double particle_error(const ErrorMeasure *how, const Box *box, const Frame *a, const Frame *b,
                             size_t i)
{
    if (how->observable)
        return fabs(how->observable(how->setup, a) - how->observable(how->setup, b));
    return how->of_velocity ? vec_norm(box_relative_velocity(box, a->x[i], b->x[i], a->v[i], b->v[i]))
                            : box_distance(box, a->x[i], b->x[i]);
}

Status run_error(const ErrorMeasure *how, const Trajectory *run, const Trajectory *answer, Reading *reading,
                 Error *error)
{
    const size_t count = how->observable ? 1 : how->setup->particles.count;
    const size_t stride = (answer->count - 1) / (run->count - 1);
    if (stride * (run->count - 1) != answer->count - 1)
        return FAIL(error, STATUS_CANNOT_RUN, "a run of %zu frames cannot be compared with one of %zu",
                    run->count, answer->count);
    Pool pool = {0};
    double *largest = POOL_NEW(&pool, double, count);
    if (!largest)
        return OUT_OF_MEMORY(error);
    *reading = (Reading){0};
    double largest_rms = 0, mean = 0;
    for (size_t k = 1; k < run->count; k++) {
        const Box box = box_at(&how->setup->box, run->frames[k].time);
        double squares = 0;
        for (size_t i = 0; i < count; i++) {
            const double distance =
                particle_error(how, &box, &run->frames[k], &answer->frames[k * stride], i);
            squares += distance * distance;
            largest[i] = worst_of(largest[i], distance);
            if (is_worse(distance, reading->value))
                *reading = (Reading){distance, 0, run->frames[k].step, i};
        }
        largest_rms = worst_of(largest_rms, sqrt(squares / (double)count));
    }
    for (size_t i = 0; i < count; i++)
        mean += largest[i] / (double)count;
    pool_free(&pool);
    if (how->norm != NORM_MAX)
        reading->value = how->norm == NORM_MEAN ? mean : largest_rms;
    return STATUS_OK;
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
