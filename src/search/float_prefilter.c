#include "search/float_prefilter.h"

#include "util/simd.h"

#include <stdlib.h>
#include <string.h>

// A register holds half as many doubles as floats.
enum { HALF = LANES / 2 };
typedef double Doubles __attribute__((vector_size(HALF * sizeof(double)), aligned(sizeof(double))));
typedef float HalfFloats __attribute__((vector_size(HALF * sizeof(float)), aligned(sizeof(float))));
typedef float Floats __attribute__((vector_size(LANES * sizeof(float)), aligned(sizeof(float))));
typedef uint32_t Marks __attribute__((vector_size(LANES * sizeof(uint32_t))));

// Coordinates that matter are under 8, so each is rounded by at most 2^-22, and a squared distance near 1 by
// under 2^-19. This is 8 times that.
#define DOUBT 0x1p-16F
_Static_assert(LONGEST_GROUP_IN_RANGES + 1 < 8, "DOUBT must cover the rounding");

// Each lane keeps one bit for each of its particles.
enum { MARKS_PER_LANE = 32, BATCH = LANES * MARKS_PER_LANE };

// The four arrays share one block, aligned so that no load spans two cache lines.
static bool make_room(FloatPrefilter *prefilter, size_t needed)
{
    if (needed <= prefilter->capacity)
        return true;
    const size_t capacity = (2 * needed / LANES + 1) * LANES;
    float *block = aligned_alloc(sizeof(Floats), 4 * capacity * sizeof(float));
    if (!block)
        return false;
    free(prefilter->x[0]);
    for (size_t a = 0; a < 3; a++)
        prefilter->x[a] = block + a * capacity;
    prefilter->index = (uint32_t *)(block + 3 * capacity);
    prefilter->capacity = capacity;
    return true;
}

// Copies whole registers. The next run, or the padding, overwrites the excess.
WITH_WIDE_REGISTERS static void copy_runs(const FloatPrefilter *original)
{
    const FloatPrefilter prefilter = *original;
    const SortedCells sorted = *prefilter.sorted;
    const double per_range = 1 / prefilter.range;
    size_t count = 0;
    for (size_t r = 0; r < prefilter.near->run_count; r++) {
        const SlotRun run = prefilter.near->runs[r];
        for (size_t slot = run.first, k = count; slot < run.end; slot += HALF, k += HALF) {
            for (int a = 0; a < 3; a++) {
                const Doubles image = *(const Doubles *)&sorted.x[a][slot] + run.shift.e[a];
                *(HalfFloats *)&prefilter.x[a][k] =
                    __builtin_convertvector((image - prefilter.center.e[a]) * per_range, HalfFloats);
            }
            memcpy(&prefilter.index[k], &sorted.index[slot], HALF * sizeof *prefilter.index);
        }
        count += run.end - run.first;
    }
    for (int a = 0; a < 3; a++)
        *(Floats *)&prefilter.x[a][count] = (Floats){0} + INFINITY;
}

bool prefilter_fill(FloatPrefilter *prefilter, const SortedCells *sorted, const Candidates *near,
                    size_t first, double range)
{
    prefilter->sorted = sorted;
    prefilter->near = near;
    prefilter->range = range;
    prefilter->center = sorted_position(sorted, first);
    if (!make_room(prefilter, near->particles + LANES))
        return false;
    copy_runs(prefilter);
    return true;
}

static size_t pick_in_double(const FloatPrefilter *prefilter, size_t own, uint32_t *neighbors)
{
    const SortedCells *sorted = prefilter->sorted;
    const Vec x = sorted_position(sorted, own);
    size_t count = 0;
    for (const SlotRun *run = prefilter->near->runs; run < prefilter->near->runs + prefilter->near->run_count;
         run++) {
        for (size_t slot = run->first; slot < run->end; slot++) {
            // In this order r_ji is the exact opposite, so two particles agree on being neighbors.
            const Vec r = vec_add(vec_sub(sorted_position(sorted, slot), x), run->shift);
            neighbors[count] = sorted->index[slot];
            count += (vec_dot(r, r) < prefilter->range * prefilter->range) & (slot != own);
        }
    }
    return count;
}

// Marks those in range with a bit each and lists them afterwards, which leaves few branches to mispredict.
WITH_WIDE_REGISTERS size_t prefilter_pick(const FloatPrefilter *prefilter, size_t slot, uint32_t *neighbors)
{
    const Vec own =
        vec_scale(1 / prefilter->range, vec_sub(sorted_position(prefilter->sorted, slot), prefilter->center));
    const float x = (float)own.e[0], y = (float)own.e[1], z = (float)own.e[2];
    const float *xs = prefilter->x[0], *ys = prefilter->x[1], *zs = prefilter->x[2];
    const uint32_t i = prefilter->sorted->index[slot];
    const size_t candidates = prefilter->near->particles;
    size_t count = 0, own_place = 0, own_images = 0;
    for (size_t base = 0; base < candidates; base += BATCH) {
        Marks surely = {0}, possibly = {0};
        size_t k = base;
        for (const size_t end = base + BATCH < candidates ? base + BATCH : candidates; k < end; k += LANES) {
            const Floats dx = *(const Floats *)&xs[k] - x, dy = *(const Floats *)&ys[k] - y,
                         dz = *(const Floats *)&zs[k] - z;
            const Floats squared = dx * dx + dy * dy + dz * dz;
            surely = 2 * surely - (Marks)(squared < 1 - DOUBT);
            possibly = 2 * possibly - (Marks)(squared < 1 + DOUBT);
        }
        const Marks doubtful = surely ^ possibly;
        uint32_t error_bounds = 0;
        for (size_t lane = 0; lane < LANES; lane++)
            error_bounds |= doubtful[lane];
        if (error_bounds)
            return pick_in_double(prefilter, slot, neighbors);
        // The lowest bit is the latest. Two lanes to a word halve the number of loops to mispredict.
        for (size_t lane = 0; lane < LANES; lane += 2) {
            const uint32_t *last = prefilter->index + (k - LANES) + lane;
            for (uint64_t marks = (uint64_t)surely[lane + 1] << 32 | surely[lane]; marks != 0;
                 marks &= marks - 1) {
                const ptrdiff_t bit = __builtin_ctzll(marks);
                const uint32_t j = last[bit / MARKS_PER_LANE - LANES * (bit % MARKS_PER_LANE)];
                own_place = j == i ? count : own_place;
                own_images += j == i;
                neighbors[count++] = j;
            }
        }
    }
    // The particle itself is removed last, so that no store has to wait for the load before it.
    if (own_images != 1)
        return pick_in_double(prefilter, slot, neighbors);
    neighbors[own_place] = neighbors[count - 1];
    return count - 1;
}

void prefilter_free(FloatPrefilter *prefilter)
{
    free(prefilter->x[0]);
    *prefilter = (FloatPrefilter){0};
}
