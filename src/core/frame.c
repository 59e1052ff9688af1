#include "core/frame.h"

#include "util/pool.h"
#include "util/threads.h"

#include <stdlib.h>

Status frame_create(Frame *frame, size_t count, Error *error)
{
    *frame = (Frame){.count = count, .x = calloc(2 * count + 1, sizeof(Vec))};
    if (!frame->x)
        return OUT_OF_MEMORY(error);
    prefer_huge_pages(frame->x, 2 * count * sizeof(Vec));
    frame->v = frame->x + count;
    return STATUS_OK;
}

void frame_assign(Frame *target, const Frame *source)
{
    target->step = source->step;
    target->time = source->time;
    copy_items(target->x, source->x, source->count, sizeof(Vec));
    copy_items(target->v, source->v, source->count, sizeof(Vec));
    if (target->columns && source->columns)
        copy_items(target->columns, source->columns, source->count, sizeof(Columns));
}

Status frame_copy(Frame *copy, const Frame *source, Error *error)
{
    TRY(frame_create(copy, source->count, error));
    if (source->columns && !(copy->columns = calloc(source->count + 1, sizeof(Columns)))) {
        frame_free(copy);
        return OUT_OF_MEMORY(error);
    }
    frame_assign(copy, source);
    return STATUS_OK;
}

void frame_free(Frame *frame)
{
    free(frame->x);
    free(frame->columns);
    *frame = (Frame){0};
}

Status trajectory_append(Trajectory *trajectory, const Frame *frame, Error *error)
{
    if (!array_reserve(&trajectory->frames, &trajectory->capacity, trajectory->count + 1, sizeof(Frame)))
        return OUT_OF_MEMORY(error);
    Frame *copy = &trajectory->frames[trajectory->count];
    TRY(frame_copy(copy, frame, error));
    if (trajectory->count++ > 0 && copy[-1].step + 1 == copy->step)
        copy->past = (Past){copy[-1].x, copy[-1].v};
    return STATUS_OK;
}

static Status append_received(void *trajectory, const Frame *frame, Error *error)
{
    return trajectory_append(trajectory, frame, error);
}

FrameSink trajectory_sink(Trajectory *trajectory)
{
    return (FrameSink){append_received, trajectory};
}

void trajectory_free(Trajectory *trajectory)
{
    for (size_t k = 0; k < trajectory->count; k++)
        frame_free(&trajectory->frames[k]);
    free(trajectory->frames);
    *trajectory = (Trajectory){0};
}
