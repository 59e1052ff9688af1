// Tells the neighbors of a particle from the other candidates of a walk.
#pragma once

#include "walk.cl"

// A word of marks has one bit for each particle of a batch, the highest for the first.
#define FIRST_MARK 0x80000000U

// Where the last sort found a particle.
DEVICE real3 position_at_sort(const System *s, uint i)
{
    return (real3)(*plane_item(s, 0, i), *plane_item(s, 1, i), *plane_item(s, 2, i));
}

// A vector of each of four sorted particles.
typedef struct {
    real4 x, y, z;
} Vectors;

DEVICE Vectors load_vectors(const System *s, uint first_plane, uint index)
{
    const Vectors four = {*plane_four(s, first_plane, index), *plane_four(s, first_plane + 1, index),
                          *plane_four(s, first_plane + 2, index)};
    return four;
}

// r_ij. In this order of operations r_ji is its exact opposite, so two particles agree on being neighbors.
DEVICE real3 walk_separation(const Walk *walk, real3 other)
{
    return (walk->x - other) - walk->shift;
}

// The same from x, for the four sorted particles from 4 * index on.
DEVICE Vectors four_separations(const System *s, real3 x, real3 shift, uint index)
{
    const Vectors others = load_vectors(s, 0, index);
    const Vectors r = {x.x - others.x - shift.x, x.y - others.y - shift.y, x.z - others.z - shift.z};
    return r;
}

DEVICE real4 four_squares(const Vectors *r, real4 offset)
{
    return r->x * r->x + (r->y * r->y + (r->z * r->z + offset));
}

// Marks the batch's particles that belong to the run, but for i.
DEVICE uint mark_candidates(const Walk *walk, uint base, uint i)
{
    const uint from_begin = 0xffffffffU >> (max(walk->begin, base) - base);
    const uint before_end = 0xffffffffU << (32 - min(walk->end - base, 32U));
    const uint own = i - base < 32 ? FIRST_MARK >> (i - base) : 0;
    return from_begin & before_end & ~own;
}

// Appends the sign bit of a to the marks. Written like this, it is one instruction on a GPU.
DEVICE uint plus_sign(uint marks, real a)
{
    return (uint)(upsample(marks, SIGN_WORD(a)) >> 31);
}

DEVICE uint mark_shifted(const System *s, const Walk *walk, real3 shift, uint base, uint i, real range)
{
    uint marks = 0;
    uint tested = 0;
#ifdef KEEP_LOOPS_ROLLED // runs are short, and unrolling only costs registers
#pragma unroll 1
#endif
    do {
        const Vectors r = four_separations(s, walk->x, shift, (base + tested) / 4);
        const real4 excess = four_squares(&r, (real4)(-range * range)); // negative within the range
        marks = plus_sign(plus_sign(plus_sign(plus_sign(marks, excess.x), excess.y), excess.z), excess.w);
        tested += 4;
    } while (tested < min(walk->end - base, 32U));
    return marks << (32 - tested) & mark_candidates(walk, base, i);
}

// Most runs have no shift, and get a loop without its subtraction.
DEVICE uint mark_neighbors(const System *s, const Walk *walk, uint base, uint i, real range)
{
    return any(walk->shift != 0) ? mark_shifted(s, walk, walk->shift, base, i, range)
                                 : mark_shifted(s, walk, (real3)(0), base, i, range);
}

// Takes the first mark off, and gives its particle.
DEVICE bool next_mark(uint *marks, uint base, uint *j)
{
    const uint place = clz(*marks);
    *j = base + place;
    *marks &= 0x7fffffffU >> place;
    return place < 32;
}

// Runs the next statement for each sorted particle j that the last sort found within `range` of sorted
// particle i. Testing first and visiting after keeps the work-items of a warp in step.
#define FOR_EACH_NEIGHBOR(j, walk, s, i, range)                   \
    FOR_EACH_BATCH (base, walk, s, position_at_sort(s, i), range) \
        for (uint marks = mark_neighbors(s, &(walk), base, i, range), j; next_mark(&marks, base, &(j));)
