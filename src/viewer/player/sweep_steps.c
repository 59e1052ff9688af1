#include "viewer/player/sweep_steps.h"

#include "models/models.h"
#include "tools/film/projections.h"

// A step may have millions of projections. So none is stored, and the step is taken anew up to the wanted
// one.
typedef struct {
    const Instant *start;
    size_t wanted;
    SweepSteps found;
} Lookup;

bool sweep_steps_suit(const Variant *variant)
{
    const size_t count = variant->setup.particles.count;
    return variant->setup.model == &pbd_model && count > 0 && count <= MOST_PARTICLES_STEPPED;
}

// A particle's velocity is its move since the step began, over h, as it will be at the step's end.
static Status receive(void *context, const Projection *projection, Error *error)
{
    Lookup *lookup = context;
    SweepSteps *found = &lookup->found;
    if (projection->kind != WITHIN_STEP || ++found->shown < lookup->wanted)
        return STATUS_OK;
    const Instant *start = lookup->start;
    const Case *setup = &start->variant->setup;
    const Box box = box_at(&setup->box, projection->time);
    TRY(instant_create(&found->instant, start->variant, &start->frame, NULL, error));
    Frame *frame = &found->instant->frame;
    frame->time = projection->time;
    for (size_t i = 0; i < frame->count; i++) {
        frame->x[i] = box_wrap(&box, projection->x[i], NULL);
        frame->v[i] = vec_scale(1 / setup->step, box_separation(&box, frame->x[i], start->frame.x[i]));
    }
    for (int k = 0; k < 2; k++)
        found->pair[k] = projection->pair ? (long)projection->pair[k] : -1;
    FORMAT(found->caption, "%s", projection->caption);
    return FAIL(error, STATUS_UNSUPPORTED, "the rest is not needed");
}

Status sweep_steps_next(SweepSteps *sweep, const Instant *start, Error *error)
{
    Lookup lookup = {start, .wanted = sweep->shown + 1};
    const Case view = case_from_frame(&start->variant->setup, &start->frame, 1);
    const Status status = projections_show(&view, 1, (ProjectionSink){receive, &lookup, false}, NULL, error);
    sweep_steps_end(sweep);
    if (lookup.found.instant)
        *sweep = lookup.found;
    return lookup.found.instant ? STATUS_OK : status;
}

void sweep_steps_end(SweepSteps *sweep)
{
    instant_release(sweep->instant);
    *sweep = (SweepSteps){0};
}
