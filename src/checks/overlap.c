// The largest overlap of hard spheres falls as h.
#include "checks/ladder.h"
#include "checks/unsettled.h"

#include <string.h>

typedef struct {
    LadderOptions ladder;
    double limit;
} Options;

static const Parameter OPTIONS[] = {
    LADDER_OPTIONS,
    {PARAMETER(Options, limit, NUMBER), NULL, "the overlap must stay under this times h", POSITIVE},
    {0},
};

// First order, less what the coarse rungs of a crowd lose before they are asymptotic. Faster is fine.
#define LOWEST_ORDER 0.8

// A correction under one ulp is lost, so overlaps of a few ulp last, and add up along a chain of contacts.
#define ROUNDINGS 32

static Status widen_to_overlaps(const Trial *trial, const Frame *frame, Reading *worst, Error *error)
{
    Case view = case_from_frame(trial->setup, frame, 0);
    const Particles *particles = &view.particles;
    for (size_t i = 0; i < frame->count; i++)
        frame->x[i] = box_wrap(&view.box, frame->x[i], NULL);
    PairList pairs;
    TRY(trial->reference->neighbors(trial->reference, &(Search){&view.box, particles, trial->laws.range},
                                    &pairs, error));
    for (size_t i = 0; i < frame->count; i++) {
        for (size_t k = pairs.first[i]; k < pairs.first[i + 1]; k++) {
            const size_t j = pairs.neighbors[k].j;
            const double overlap = particles->radius[i] + particles->radius[j] - pairs.neighbors[k].distance;
            if (overlap > worst->value && !(particles->fixed[i] && particles->fixed[j]))
                *worst = (Reading){overlap, 0, frame->step, i};
        }
    }
    pairs_free(&pairs);
    return STATUS_OK;
}

static Status measure(const Trial *trial, Solver *solver, Ladder *ladder, Descent *d, Error *error)
{
    Status status =
        ladder_run(ladder, solver, trial->setup, &((const Options *)trial->options)->ladder, error);
    *d = (Descent){.count = ladder->count, .h = ladder->h, .in_double = trial->memo->reference_errors[0]};
    for (size_t k = 0; k < ladder->count && status == STATUS_OK; k++) {
        for (size_t frame = 1; frame < ladder->runs[k].count && status == STATUS_OK; frame++)
            status = widen_to_overlaps(trial, &ladder->runs[k].frames[frame], &d->worst[k], error);
        d->error[k] = d->worst[k].value;
    }
    if (status == STATUS_OK && solver == trial->reference) {
        Memo *memo = trial->memo;
        const Trajectory *finest = &ladder->runs[ladder->count - 1];
        for (size_t frame = 0; frame < finest->count; frame++)
            memo->length = fmax(memo->length,
                                frame_length_scale(&trial->setup->box, &trial->laws, &finest->frames[frame]));
        memcpy(memo->reference_errors[0], d->error, sizeof d->error);
        memo->has_reference_errors = true;
    }
    ladder_free(ladder);
    return status;
}

static Status measure_overlaps(const Trial *trial, Descent *descent, Error *error)
{
    Ladder ladder;
    const Status status = measure(trial, trial->solver, &ladder, descent, error);
    descent->h = NULL;
    return status;
}

static Status judge(const Trial *trial, Result *result, Error *error)
{
    static const char *const COLUMNS[] = {"h", "overlap", "order", "floor", NULL};
    Ladder ladder, in_double;
    Descent descent, reference_descent;
    TRY(measure(trial, trial->solver, &ladder, &descent, error));
    if (!trial->memo->has_reference_errors)
        TRY(measure(trial, trial->reference, &in_double, &reference_descent, error));
    descent.scale = trial->laws.range;
    for (size_t k = 0; k < descent.count; k++)
        descent.rounding[k] = ROUNDINGS * rounding_unit(trial->solver) * trial->memo->length;
    const Demand demand = {LOWEST_ORDER, (double)INFINITY, 1, ((const Options *)trial->options)->limit};
    const DescentFinding finding = descent_judge(&descent, &demand, trial);
    descent_report(&descent, &demand, &finding, trial, "overlap", COLUMNS, result);
    result_set_metric(result, "expected_order", 1);
    return trial->listed ? STATUS_OK
                         : excuse_unsettled_setup(&descent, &demand, measure_overlaps, trial, result, error);
}

static Status complete(const Case *setup, void *options, Error *error)
{
    return ladder_complete(setup, &((Options *)options)->ladder, 3, false, error);
}

static const char *objection(const Case *setup, const Laws *laws, bool listed)
{
    (void)listed;
    return laws->hard_spheres && setup->particles.count > 1 ? NULL : "there are no hard spheres to overlap";
}

const Check overlap_check = {"overlap",
                             "the largest overlap falls as h",
                             OPTIONS,
                             sizeof(Options),
                             objection,
                             complete,
                             judge,
                             .uses_ladder = true,
                             .load = ladder_load};
