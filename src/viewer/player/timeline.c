#include "viewer/player/timeline.h"

#include <stdlib.h>

enum { FEWEST_KEPT = 3 };

Status instant_create(Instant **instant, Variant *variant, const Frame *frame, const Fields *fields,
                      Error *error)
{
    Instant *made = *instant = calloc(1, sizeof *made);
    if (!made)
        return OUT_OF_MEMORY(error);
    *made = (Instant){1, variant_hold(variant), variant->first_step + frame->step,
                      .frame = {.step = frame->step, .time = frame->time}};
    const Status status = fields             ? fields_copy(&made->fields, fields, error)
                          : frame->count > 0 ? frame_copy(&made->frame, frame, error)
                                             : STATUS_OK;
    if (status != STATUS_OK) {
        instant_release(made);
        *instant = NULL;
    }
    return status;
}

Instant *instant_hold(Instant *instant)
{
    instant->references++;
    return instant;
}

void instant_release(Instant *instant)
{
    if (!instant || --instant->references > 0)
        return;
    frame_free(&instant->frame);
    frame_free(&instant->expected);
    frame_free(&instant->own_run);
    fields_free(&instant->fields);
    free(instant->errors);
    variant_release(instant->variant);
    free(instant);
}

static size_t instant_bytes(const Instant *instant)
{
    const size_t count = instant->frame.count;
    return (count + instant->expected.count + instant->own_run.count) * 2 * sizeof(Vec) +
           (instant->frame.columns ? count * sizeof(Columns) : 0) +
           (instant->errors ? count * sizeof(double) : 0) +
           instant->fields.grid.stored * FIELD_COUNT * sizeof(double);
}

Instant *timeline_before(const Timeline *timeline, size_t steps)
{
    const Instant *now = timeline_now(timeline);
    Instant *before = steps <= timeline->at ? timeline->items[timeline->at - steps] : NULL;
    return before && before->variant == now->variant && before->step + (long)steps == now->step ? before
                                                                                                : NULL;
}

static void drop_from(Timeline *timeline, size_t place)
{
    while (timeline->count > place)
        instant_release(timeline->items[--timeline->count]);
}

// The newest state's variant is needed with or without a timeline, so it does not count.
static size_t count_that_fits(const Timeline *timeline)
{
    size_t bytes = 0, kept = 0;
    for (; kept < timeline->count && kept < MOST_KEPT; kept++) {
        Instant *const *item = &timeline->items[timeline->count - 1 - kept];
        bytes += instant_bytes(*item) +
                 (kept > 0 && item[0]->variant != item[1]->variant ? variant_bytes(item[0]->variant) : 0);
        if (bytes > timeline->memory && kept >= FEWEST_KEPT)
            break;
    }
    return kept;
}

void timeline_put(Timeline *timeline, size_t place, Instant *instant)
{
    drop_from(timeline, place);
    timeline->items[timeline->count++] = instant;
    const size_t dropped = timeline->count - count_that_fits(timeline);
    for (size_t k = 0; k < dropped; k++)
        instant_release(timeline->items[k]);
    timeline->count -= dropped;
    for (size_t k = 0; k < timeline->count && dropped > 0; k++)
        timeline->items[k] = timeline->items[k + dropped];
    timeline->at = timeline->count - 1;
}

void timeline_cut(Timeline *timeline)
{
    drop_from(timeline, timeline->at + 1);
}

void timeline_seek(Timeline *timeline, long step)
{
    for (size_t k = 0; k < timeline->count; k++)
        if (fabs((double)timeline->items[k]->step - (double)step) <
            fabs((double)timeline_now(timeline)->step - (double)step))
            timeline->at = k;
}

void timeline_free(Timeline *timeline)
{
    drop_from(timeline, 0);
    timeline->at = 0;
}
