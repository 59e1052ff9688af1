// The queues of the larger classes of size. One work-item would be slow to find and order thousands of
// partners, so each partner enters itself, and each item finds its own place: first within its block, and
// then among all.
#pragma once

#include "../engine/classes.cl"
#include "../engine/lists.cl"

#define ITEMS_PER_BLOCK 128U

// Where the items of i are: as they were entered (0), or in order within each block (1).
DEVICE MEMORY QueueItem *loose_items(const System *s, uint stage, uint i)
{
    return s->loose_items + stage * (size_t)s->space.long_item_count + first_long_item(s, i);
}

DEVICE ulong turn_of_item(QueueItem item)
{
    return upsample(item.turn[0], item.turn[1]);
}

DEVICE void enter_in_long_queue(const System *s, uint owner, uint partner, ulong turn)
{
    const uint k = atomic_inc(&s->long_lengths[owner]);
    const QueueItem item = {{(uint)(turn >> 32), (uint)turn}, partner};
    if (k < list_room(s, owner))
        loose_items(s, 0, owner)[k] = item;
    else
        require_room_of(s, owner, k + 1);
}

// Runs the next statement for this work-item's share of the items of all long lists.
#define FOR_OWN_LONG_ITEMS(item, s, first)                                                \
    for (LongItem item = long_item(s, first); (item).number < (s)->space.long_item_count; \
         (item) = long_item(s, (item).number + (s)->space.count))                         \
        if ((item).k < (s)->long_lengths[(item).owner])

// No two items of a queue have the same turn.
DEVICE void pbd_order_blocks(const System *s, const Rules *rules, uint first)
{
    FOR_OWN_LONG_ITEMS (own, s, first) {
        MEMORY const QueueItem *items = loose_items(s, 0, own.owner);
        const QueueItem item = items[own.k];
        const uint begin = own.k / ITEMS_PER_BLOCK * ITEMS_PER_BLOCK;
        const uint end = min(begin + ITEMS_PER_BLOCK, s->long_lengths[own.owner]);
        uint place = begin;
        for (uint k = begin; k < end; k++)
            place += turn_of_item(items[k]) < turn_of_item(item);
        loose_items(s, 1, own.owner)[place] = item;
    }
}
KERNEL_FOR_CLASSES(pbd_order_blocks)

DEVICE uint count_earlier(MEMORY const QueueItem *ordered, uint count, ulong turn)
{
    uint earlier = 0;
    for (uint step = ITEMS_PER_BLOCK; step > 0; step /= 2)
        earlier += earlier + step <= count && turn_of_item(ordered[earlier + step - 1]) < turn ? step : 0;
    return earlier;
}

DEVICE void pbd_merge_blocks(const System *s, const Rules *rules, uint first)
{
    FOR_OWN_LONG_ITEMS (own, s, first) {
        MEMORY const QueueItem *items = loose_items(s, 1, own.owner);
        const uint length = s->long_lengths[own.owner];
        uint place = 0;
        for (uint begin = 0; begin < length; begin += ITEMS_PER_BLOCK)
            place += count_earlier(items + begin, min(length - begin, ITEMS_PER_BLOCK),
                                   turn_of_item(items[own.k]));
        *list_item(s, own.owner, place) = items[own.k].partner;
        if (own.k == 0)
            s->list_length[own.owner] = length;
    }
}
KERNEL_FOR_CLASSES(pbd_merge_blocks)
