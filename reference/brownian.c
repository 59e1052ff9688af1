// The Levy-Ciesielski series: an increment is a sum of normal numbers, each weighted by the change of its
// tent function. Those changes are exact, so a short step late in a run keeps its digits.
#include "reference/brownian.h"

#include "util/threads.h"

#include <Random123/philox.h>
#include <string.h>

// Octaves this far before the end add less than a rounding.
enum { OCTAVES_THAT_COUNT = 110 };

// Beyond this many particles, keeping a row for each depth would take over 100 MB.
enum { MOST_PARTICLES_KEPT = 1 << 17 };

// The time 2^exponent (1 + part).
typedef struct {
    int exponent;
    double part; // a multiple of 2^-32 in [0, 1]
} Instant;

static Instant instant_of(double time)
{
    if (!(time >= 0x1p-1022))
        return (Instant){-1022, 0};
    const int exponent = ilogb(time);
    return (Instant){exponent, ldexp(round(ldexp(time, BROWNIAN_DEPTH - exponent)), -BROWNIAN_DEPTH) - 1};
}

// Box and Muller's method.
static Vec normal_vector(const Brownian *paths, size_t i, uint32_t octave, uint32_t node)
{
    const uint64_t id = (uint64_t)paths->id[i];
    const philox4x32_ctr_t bits =
        philox4x32(((philox4x32_ctr_t){{(uint32_t)id, (uint32_t)(id >> 32), node, octave}}),
                   ((philox4x32_key_t){{paths->seed, 0}}));
    double u[4];
    for (int k = 0; k < 4; k++)
        u[k] = ((bits.v[k] >> 8) + 1) * 0x1p-24;
    const double length = sqrt(-2 * log(u[0])), angle = 2 * M_PI * u[1];
    return vec(length * cos(angle), length * sin(angle),
               paths->dimension == 3 ? sqrt(-2 * log(u[2])) * cos(2 * M_PI * u[3]) : 0);
}

// dW_i += weight Z_i(octave, node)
static void add_term(Brownian *paths, int exponent, uint32_t node, size_t row, double weight, Vec *dW)
{
    if (weight == 0)
        return;
    row = row < paths->rows ? row : 0;
    const uint32_t octave = (uint32_t)(exponent + 1023);
    const uint64_t name = (uint64_t)octave << 32 | node;
    Vec *z = paths->normals + row * paths->count;
    if (paths->held[row] != name)
        FOR_EACH_PARTICLE(i, paths->count, z[i] = normal_vector(paths, i, octave, node));
    paths->held[row] = name;
    FOR_EACH_PARTICLE(i, paths->count, dW[i] = vec_step(dW[i], weight, z[i]));
}

static double tent(double y)
{
    return y < 0.5 ? y : 1 - y;
}

// From the part a of an octave to the part b.
static void add_octave(Brownian *paths, int exponent, double a, double b, Vec *dW)
{
    double length = ldexp(1, exponent), pieces = 1;
    add_term(paths, exponent, 0, BROWNIAN_DEPTH, sqrt(length) * (b - a), dW);
    for (size_t depth = 0; depth < BROWNIAN_DEPTH; depth++) {
        const double first = floor(a * pieces), last = floor(b * pieces);
        const double at_a = tent(a * pieces - first), at_b = tent(b * pieces - last);
        if (first != last && at_a == 0 && at_b == 0) // and so it is at every greater depth
            return;
        if (first != last)
            add_term(paths, exponent, (uint32_t)(pieces + first), depth, -sqrt(length) * at_a, dW);
        if (last < pieces)
            add_term(paths, exponent, (uint32_t)(pieces + last), depth,
                     sqrt(length) * (first == last ? at_b - at_a : at_b), dW);
        length /= 2;
        pieces *= 2;
    }
}

void brownian_increments(Brownian *paths, double from, double to, Vec *dW)
{
    memset(dW, 0, paths->count * sizeof *dW);
    Instant start = instant_of(from);
    const Instant end = instant_of(to);
    if (start.exponent < end.exponent - OCTAVES_THAT_COUNT)
        start = (Instant){end.exponent - OCTAVES_THAT_COUNT, 0};
    for (int exponent = start.exponent; exponent <= end.exponent; exponent++) {
        const double a = exponent == start.exponent ? start.part : 0,
                     b = exponent == end.exponent ? end.part : 1;
        if (a < b)
            add_octave(paths, exponent, a, b, dW);
    }
}

Brownian brownian_create(const Case *setup, uint32_t seed, Pool *pool)
{
    const size_t count = setup->particles.count;
    const size_t rows = count <= MOST_PARTICLES_KEPT && setup->steps > 1 ? BROWNIAN_DEPTH + 1 : 1;
    return (Brownian){seed,  setup->box.dimension,
                      count, setup->particles.id,
                      rows,  .normals = POOL_NEW(pool, Vec, rows * count)};
}

Vec brownian_increment(uint32_t seed, int64_t id, int dimension, double from, double to)
{
    Vec normal, dW;
    Brownian path = {seed, dimension, 1, &id, 1, .normals = &normal};
    brownian_increments(&path, from, to, &dW);
    return dW;
}
