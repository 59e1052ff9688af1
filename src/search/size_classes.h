// Groups balls by size, so that each class can have cells that suit it.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { MOST_SIZE_CLASSES = 12 };

// Two balls are neighbors if their distance is under the sum of their radii plus the gap, and under the
// cutoff.
typedef struct {
    const double *radius; // NULL if all are alike: only the cutoff counts then
    double gap, cutoff;
} Reach;

typedef struct {
    double radius;           // the largest, if there are several classes
    double range;            // no two members, nor a member and a smaller ball, are neighbors beyond it
    const uint32_t *members; // in ascending order; NULL if the class holds all
    size_t count;
} SizeClass;

// Zero it before the first use, and free `members` after the last.
typedef struct {
    SizeClass of[MOST_SIZE_CLASSES]; // from the largest balls down
    size_t count;
    uint32_t *members;
    size_t capacity;
} SizeClasses;

// A single class has the cutoff for its range. False if memory runs out.
bool size_classes_find(SizeClasses *classes, Reach reach, size_t count, int dimension);

// A little more than the distance within which two balls are neighbors, so that rounding loses no pair.
static inline double reach_between(Reach reach, double radius, double other)
{
    const double range = (radius + other + reach.gap) * (1 + 0x1p-30);
    return range < reach.cutoff ? range : reach.cutoff;
}

// The radii if they differ, and otherwise NULL. It saves each search a look at them.
const double *radii_if_unequal(const double *radius, size_t count);

// A length for skins, which a few large balls must not set. It is the largest diameter, unless that is over
// four times the mean; then it is the mean.
double usual_diameter(const double *radius, size_t count);
