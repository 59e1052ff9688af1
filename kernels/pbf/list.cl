// Each particle's list of neighbors: how it is stored, and how a search fills it.
#pragma once

#include "../engine/lists.cl"
#include "../engine/neighbors.cl"

// A list ends in the particle's own index, and is padded with that to a multiple of four. Its stored length
// does not count those, and has two flags.
#define SPANS_SEAM 0x80000000U // some of its pairs may span a seam
#define IS_WIDE 0x40000000U    // it holds whole indices

// Neighbors are close in the sorted order. So most lists hold 16-bit offsets from this index, which halves
// what a pass reads. A small system has a shorter window, so that it also has lists of both kinds, and its
// checks cover what a large one runs.
DEVICE uint list_origin(const System *s, uint i)
{
    return i - min(s->space.count / 4, 0x8000U);
}

// Four items have two slots, of which offsets need only the first. The lists of LIST_BLOCK particles are
// interleaved slot by slot, and the constant strides let one pointer serve a whole list.
#define TO_SECOND_SLOT LIST_BLOCK
#define TO_NEXT_FOUR (2 * (size_t)LIST_BLOCK)

// The first slot of the four items from k on.
DEVICE MEMORY uint2 *list_slot(const System *s, uint i, uint k)
{
    const size_t block = (size_t)(i / LIST_BLOCK) * (s->space.list_capacity / 4);
    return (MEMORY uint2 *)s->list + (block + k / 4) * TO_NEXT_FOUR + i % LIST_BLOCK;
}

DEVICE uint2 packed_offsets(uint4 offsets)
{
    return offsets.even | offsets.odd << 16;
}

DEVICE uint4 unpacked_offsets(uint2 slot)
{
    return (uint4)(slot.x & 0xffff, slot.x >> 16, slot.y & 0xffff, slot.y >> 16);
}

// A search finds a different number of neighbors in each batch, so the work-items of a warp would store their
// items at different times. They queue their words of marks instead, and store the whole list in step.
#define QUEUE_SIZE 16
#define LONGEST_QUEUE (QUEUE_SIZE - 4) // leaves room for the padding

typedef struct {
    uint head, tail; // of the queue, whose entries are words like `word`
    uint2 word;      // the offset of the lowest bit, and the marks that are left
    uint found, stored;
    bool is_wide;
} ListWriter;

DEVICE uint highest_bit(uint marks)
{
    return 31 - clz(marks);
}

DEVICE void queue_marks(ListWriter *list, uint2 *queue, uint last_offset, uint marks, bool goes_first)
{
    const bool at_head = goes_first && marks != 0;
    list->head -= at_head;
    queue[(at_head ? list->head : list->tail) % QUEUE_SIZE] = (uint2)(last_offset, marks);
    list->tail += !at_head && marks != 0;
    list->found += popcount(marks);
    list->is_wide |= marks != 0 && last_offset - highest_bit(marks) > 0xffff - 31;
}

DEVICE uint next_offset(ListWriter *list, const uint2 *queue)
{
    if (list->word.y == 0)
        list->word = queue[list->head++ % QUEUE_SIZE];
    const uint bit = highest_bit(list->word.y);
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
        uint4 offsets;
        offsets.x = next_offset(list, queue);
        offsets.y = next_offset(list, queue);
        offsets.z = next_offset(list, queue);
        offsets.w = next_offset(list, queue);
        MEMORY uint2 *slot = list_slot(s, i, list->stored);
        *slot = list->is_wide ? list_origin(s, i) + offsets.lo : packed_offsets(offsets);
        if (list->is_wide)
            slot[TO_SECOND_SLOT] = list_origin(s, i) + offsets.hi;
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
        if (list.tail - list.head >= LONGEST_QUEUE) {
            list.is_wide = true; // since a later offset may not fit
            store_fours(s, i, &list, queue);
        }
    }
    const uint length = list.found;
    do
        queue_marks(&list, queue, i - origin, 1, false);
    while (list.found % 4 != 0);
    store_fours(s, i, &list, queue);
    const bool spans_seam = box_is_near_seam(&s->space.box, x, (real3)(REAL(1.001) * range));
    s->list_length[i] = length | (spans_seam ? SPANS_SEAM : 0) | (list.is_wide ? IS_WIDE : 0);
    require_list_room(s, list.found);
}
