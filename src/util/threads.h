// Loops that threads share when they are long.
#pragma once

#include <omp.h>
#include <stdbool.h>
#include <stddef.h>
#include <string.h>

// Loops over fewer particles than this are not worth sharing among threads.
#define WORTH_THREADS 2048

// Runs the statement for each i below count, on all threads if `shared`. The iterations must be independent,
// so that any number of threads gives the same bits.
//
// A static schedule gives a thread the same particles in each loop, which its cache still holds.
// OpenMP's `if` clause would still open a region, whose system call is a large part of a small system's step.
// NOLINTBEGIN(bugprone-macro-parentheses): `i` is the name being declared
// clang-format off
#define LOOP_SHARED_IF(shared, i, count, statement)                            \
    do {                                                                       \
        const size_t count_ = (count);                                         \
        if (shared) {                                                          \
            _Pragma("omp parallel for schedule(static)")                       \
            for (size_t i = 0; i < count_; i++)                                \
                (statement);                                                   \
        } else {                                                               \
            for (size_t i = 0; i < count_; i++)                                \
                (statement);                                                   \
        }                                                                      \
    } while (0)
// clang-format on
// NOLINTEND(bugprone-macro-parentheses)

#define FOR_EACH_PARTICLE(i, count, statement) LOOP_SHARED_IF((count) > WORTH_THREADS, i, count, statement)

// Work that is not one iteration per particle, such as a running sum, is cut into parts.
enum { MOST_PARTS = 256 };

typedef struct {
    size_t first, end;
} Part;

static inline size_t parts_for(size_t particles)
{
    return particles > WORTH_THREADS ? MOST_PARTS : 1;
}

static inline Part part_of(size_t count, size_t part, size_t parts)
{
    return parts == 1 ? (Part){0, count} : (Part){count * part / parts, count * (part + 1) / parts};
}

#define FOR_EACH_PART(part, parts, statement) LOOP_SHARED_IF((parts) > 1, part, parts, statement)

// Sets total = combine(total, value) for each i in turn. A long loop does so within each part, and then over
// the parts. These do not depend on the threads, and so neither does the rounding of a sum.
// NOLINTBEGIN(bugprone-macro-parentheses)
// clang-format off
#define FOLD_PARTICLES(Type, total, combine, i, count, value)                  \
    do {                                                                       \
        const size_t count_ = (count);                                         \
        if (count_ > WORTH_THREADS) {                                          \
            Type of_[MOST_PARTS];                                              \
            _Pragma("omp parallel for schedule(static)")                       \
            for (size_t k_ = 0; k_ < MOST_PARTS; k_++) {                       \
                const Part part_ = part_of(count_, k_, MOST_PARTS);            \
                size_t i = part_.first;                                        \
                Type own_ = (value);                                           \
                for (i++; i < part_.end; i++)                                  \
                    own_ = combine(own_, (value));                             \
                of_[k_] = own_;                                                \
            }                                                                  \
            for (size_t k_ = 0; k_ < MOST_PARTS; k_++)                         \
                (total) = combine((total), of_[k_]);                           \
        } else {                                                               \
            for (size_t i = 0; i < count_; i++)                                \
                (total) = combine((total), (value));                           \
        }                                                                      \
    } while (0)

// Sets `found` to the first i that meets the condition, or else to count.
#define FIND_PARTICLE(found, i, count, condition)                              \
    do {                                                                       \
        const size_t count_ = (count);                                         \
        size_t first_ = 0;                                                     \
        for (size_t i = 0; i < count_ && i < WORTH_THREADS && !(condition); i++) \
            first_++;                                                          \
        if (first_ == WORTH_THREADS) {                                         \
            first_ = count_;                                                   \
            _Pragma("omp parallel for schedule(static) reduction(min : first_)") \
            for (size_t i = WORTH_THREADS; i < count_; i++)                    \
                if (i < first_ && (condition))                                 \
                    first_ = i;                                                \
        }                                                                      \
        (found) = first_;                                                      \
    } while (0)
// clang-format on
// NOLINTEND(bugprone-macro-parentheses)

// For FOLD_PARTICLES.
#define SUM_OF(a, b) ((a) + (b))

static inline void copy_part(void *target, const void *source, size_t size, Part part)
{
    memcpy((char *)target + part.first * size, (const char *)source + part.first * size,
           (part.end - part.first) * size);
}

// Like memcpy. Most of the time of a large copy goes into touching new pages, which threads share too.
static inline void copy_items(void *target, const void *source, size_t count, size_t size)
{
    const size_t parts = count > 16 * WORTH_THREADS ? MOST_PARTS : count > 0;
    FOR_EACH_PART(part, parts, copy_part(target, source, size, part_of(count, part, parts)));
}
