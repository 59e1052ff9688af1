#include "search/unequal_pairs.h"

#include "search/candidates.h"
#include "util/threads.h"

#include <stdlib.h>
#include <string.h>

// Most groups have no larger ball nearby, and a long one finds that out for many at once.
enum { LARGEST_GROUP = 32 };

typedef struct {
    uint32_t small, large;
} Pair;

typedef struct FoundPairs {
    Pair *items;
    size_t count, capacity;
    bool failed;
} FoundPairs;

static bool add_pairs_with(FoundPairs *found, const SortedCells *small, Part group, uint32_t large, Vec x,
                           Vec shift, Reach reach)
{
    const size_t room = found->count + LARGEST_GROUP;
    if (room > found->capacity && !array_reserve(&found->items, &found->capacity, room, sizeof(Pair)))
        return false;
    size_t count = found->count;
    for (size_t slot = group.first; slot < group.end; slot++) {
        const Vec r = vec_add(vec_sub(x, sorted_position(small, slot)), shift);
        const double range = reach_between(reach, reach.radius[large], reach.radius[small->index[slot]]);
        found->items[count] = (Pair){small->index[slot], large};
        count += vec_dot(r, r) < range * range;
    }
    found->count = count;
    return true;
}

// Most candidates are too far from the whole group, which one test shows.
static bool may_reach(Bounds group, Vec x, double range)
{
    double squared = 0;
    for (int a = 0; a < 3; a++) {
        const double below = group.least.e[a] - x.e[a], above = x.e[a] - group.most.e[a];
        const double outside = below > 0 ? below : above > 0 ? above : 0;
        squared += outside * outside;
    }
    return squared < 1.01 * range * range;
}

static bool search_class(FoundPairs *found, Candidates *near, const SortedCells *small, Part slots,
                         double small_radius, const SortedCells *large, double large_range, Reach reach)
{
    for (Part group = {slots.first, slots.first}; group.first < slots.end; group.first = group.end) {
        const size_t limit =
            group.first + LARGEST_GROUP < slots.end ? group.first + LARGEST_GROUP : slots.end;
        group.end = candidates_gather(near, small, (Part){group.first, limit}, large, large_range);
        if (group.end == 0)
            return false;
        for (size_t r = 0; r < near->run_count; r++) {
            const SlotRun run = near->runs[r];
            for (size_t slot = run.first; slot < run.end; slot++) {
                const uint32_t j = large->index[slot];
                const Vec x = sorted_position(large, slot);
                if (may_reach(near->group, vec_add(x, run.shift),
                              reach_between(reach, reach.radius[j], small_radius)) &&
                    !add_pairs_with(found, small, group, j, x, run.shift, reach))
                    return false;
            }
        }
    }
    return true;
}

static void search_part(FoundPairs *result, const SizeClasses *classes, const SortedCells *sorted,
                        Reach reach, size_t part, size_t parts)
{
    FoundPairs found = {result->items, 0, result->capacity, false}; // threads must not share a cache line
    Candidates near = {0};
    for (size_t small = 1; small < classes->count; small++)
        for (size_t large = 0; large < small && !found.failed; large++)
            found.failed =
                !search_class(&found, &near, &sorted[small], part_of(sorted[small].count, part, parts),
                              classes->of[small].radius, &sorted[large], classes->of[large].range, reach);
    free(near.runs);
    *result = found;
}

// A counting sort of both ends of each pair.
static bool list_by_particle(UnequalPairs *pairs, size_t count, size_t parts)
{
    if (!array_reserve(&pairs->first, &pairs->first_capacity, count + 1, sizeof *pairs->first))
        return false;
    size_t *first = memset(pairs->first, 0, (count + 1) * sizeof *first);
    for (const FoundPairs *found = pairs->found; found < pairs->found + parts; found++) {
        if (found->failed)
            return false;
        for (size_t k = 0; k < found->count; k++) {
            first[found->items[k].small]++;
            first[found->items[k].large]++;
        }
    }
    for (size_t i = 0; i < count; i++)
        first[i + 1] += first[i];
    if (!array_reserve(&pairs->partners, &pairs->partner_capacity, first[count] + 1, sizeof *pairs->partners))
        return false;
    for (const FoundPairs *found = pairs->found; found < pairs->found + parts; found++) {
        for (size_t k = 0; k < found->count; k++) {
            const Pair pair = found->items[k];
            pairs->partners[--first[pair.small]] = pair.large;
            pairs->partners[--first[pair.large]] = pair.small;
        }
    }
    return true;
}

bool unequal_pairs_find(UnequalPairs *pairs, const SizeClasses *classes, const SortedCells *sorted,
                        size_t count, Reach reach)
{
    if (!pairs->found && !(pairs->found = calloc(MOST_PARTS, sizeof *pairs->found)))
        return false;
    const size_t parts = parts_for(count);
    FOR_EACH_PART(part, parts, search_part(&pairs->found[part], classes, sorted, reach, part, parts));
    return list_by_particle(pairs, count, parts);
}

void unequal_pairs_free(UnequalPairs *pairs)
{
    for (size_t part = 0; part < MOST_PARTS && pairs->found; part++)
        free(pairs->found[part].items);
    free(pairs->found);
    free(pairs->first);
    free(pairs->partners);
    *pairs = (UnequalPairs){0};
}
