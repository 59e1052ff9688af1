#include "opencl/live/feed.h"

#include <stdatomic.h>
#include <stdlib.h>

// A triple buffer. Each thread has one slot, and swaps it with the one between them.
enum { SLOTS = 3, IS_NEW = 4 };

struct PointFeed {
    Points slots[SLOTS];
    unsigned draft, taken;
    atomic_uint between; // a slot, and IS_NEW
};

Status feed_create(PointFeed **feed, Error *error)
{
    if (!(*feed = calloc(1, sizeof **feed)))
        return OUT_OF_MEMORY(error);
    (*feed)->taken = 1;
    atomic_init(&(*feed)->between, 2);
    return STATUS_OK;
}

void points_release(Points *points)
{
    if (points->on_host) {
        clEnqueueUnmapMemObject(points->queue, points->staging, points->on_host, 0, NULL, NULL);
        clFinish(points->queue);
    }
    if (points->staging)
        clReleaseMemObject(points->staging);
    if (points->buffer)
        clReleaseMemObject(points->buffer);
    if (points->queue)
        clReleaseCommandQueue(points->queue);
    *points = (Points){0};
}

void feed_destroy(PointFeed *feed)
{
    for (size_t k = 0; feed && k < SLOTS; k++)
        points_release(&feed->slots[k]);
    free(feed);
}

bool feed_is_empty(PointFeed *feed)
{
    return !(atomic_load(&feed->between) & IS_NEW);
}

Points *feed_draft(PointFeed *feed)
{
    return &feed->slots[feed->draft];
}

void feed_publish(PointFeed *feed)
{
    static atomic_ulong publications; // of all feeds, so that a serial also tells feeds apart
    feed->slots[feed->draft].serial = ++publications;
    feed->draft = atomic_exchange(&feed->between, feed->draft | IS_NEW) % IS_NEW;
}

const Points *feed_take(PointFeed *feed)
{
    if (!feed_is_empty(feed))
        feed->taken = atomic_exchange(&feed->between, feed->taken) % IS_NEW;
    return feed->slots[feed->taken].serial > 0 ? &feed->slots[feed->taken] : NULL;
}
