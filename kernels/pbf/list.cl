// Each particle's list of neighbors: how it is stored, and how a search fills it.
#pragma once

#include "../engine/lists.cl"
#include "../engine/neighbors.cl"

// A list ends in the particle's own index, and is padded with that to a multiple of four. Its stored length
// does not count those, and has two flags.
#define SPANS_SEAM 0x80000000U // some of its pairs may span a seam
#define IS_WIDE 0x40000000U    // some item has an upper half that is not 0

// An item is a neighbor's index less this. Neighbors are close in the sorted order, so most items fit in 16
// bits, and a pass then reads only half of a list. A small system has a shorter window, so that it also has
// lists of both kinds, and its checks cover what a large one runs.
DEVICE uint list_origin(const System *s, uint i)
{
    return i - min(s->space.count / 4, 0x8000U);
}

// The lower halves of the four items from k on. Their upper halves are one particle count further on.
DEVICE MEMORY uint2 *list_halves(const System *s, uint i, uint k)
{
    return (MEMORY uint2 *)s->list + ((size_t)(k / 2) * s->space.count + i);
}

DEVICE uint2 packed_halves(uint4 items)
{
    return (items.even & 0xffff) | items.odd << 16;
}

DEVICE uint4 unpacked_halves(uint2 halves)
{
    return (uint4)(halves.x & 0xffff, halves.x >> 16, halves.y & 0xffff, halves.y >> 16);
}

// A search finds a different number of neighbors in each batch, so the work-items of a warp would store their
// items at different times. They queue their words of marks instead, and store the whole list in step.
#define QUEUE_SIZE 16
#define LONGEST_QUEUE (QUEUE_SIZE - 4) // leaves room for the padding

typedef struct {
    uint head, tail; // of the queue, whose entries are words like `word`
    uint2 word;      // the item of the lowest bit, and the marks that are left
    uint found, stored;
    uint all_bits; // of the stored items
} ListWriter;

DEVICE void queue_marks(ListWriter *list, uint2 *queue, uint last_item, uint marks, bool goes_first)
{
    const bool at_head = goes_first && marks != 0;
    list->head -= at_head;
    queue[(at_head ? list->head : list->tail) % QUEUE_SIZE] = (uint2)(last_item, marks);
    list->tail += !at_head && marks != 0;
    list->found += popcount(marks);
}

DEVICE uint next_item(ListWriter *list, const uint2 *queue)
{
    if (list->word.y == 0)
        list->word = queue[list->head++ % QUEUE_SIZE];
    const uint bit = 31 - clz(list->word.y);
    list->word.y ^= 1U << bit;
    return list->word.x - bit;
}

// Leaves at most three items in the queue, unless the list is full.
DEVICE void store_fours(const System *s, uint i, ListWriter *list, const uint2 *queue)
{
    const uint end = min(list->found / 4 * 4, s->space.list_capacity);
#ifdef KEEP_LOOPS_ROLLED
#pragma unroll 1
#endif
    for (; list->stored < end; list->stored += 4) {
        uint4 items;
        items.x = next_item(list, queue);
        items.y = next_item(list, queue);
        items.z = next_item(list, queue);
        items.w = next_item(list, queue);
        list->all_bits |= items.x | items.y | items.z | items.w;
        MEMORY uint2 *halves = list_halves(s, i, list->stored);
        halves[0] = packed_halves(items);
        halves[s->space.count] = packed_halves(items >> 16);
    }
}

DEVICE void list_neighbors(const System *s, uint i, real range)
{
    const uint origin = list_origin(s, i);
    const real3 x = position_at_sort(s, i);
    uint2 queue[QUEUE_SIZE];
    ListWriter list = {.found = 0};
    FOR_EACH_BATCH (base, walk, s, x, range) {
        // With its own row first in every list, a warp starts by loading particles that lie side by side.
        queue_marks(&list, queue, base + 31 - origin, mark_neighbors(s, &walk, base, i, range),
                    i - base < 32);
        if (list.tail - list.head >= LONGEST_QUEUE)
            store_fours(s, i, &list, queue);
    }
    const uint length = list.found;
    do
        queue_marks(&list, queue, i - origin, 1, false);
    while (list.found % 4 != 0);
    store_fours(s, i, &list, queue);
    const bool spans_seam = box_is_near_seam(&s->space.box, x, (real3)(REAL(1.001) * range));
    s->list_length[i] = length | (spans_seam ? SPANS_SEAM : 0) | (list.all_bits > 0xffff ? IS_WIDE : 0);
    require_list_room(s, list.found);
}
