// Single pairs, placed where the images of a tilted or sheared box are hardest to get right. A random group
// has such a pair only by chance.
#pragma once

#include "core/claim.h"

enum { MOST_PAIRED_PARTICLES = 18 };

// A whole case. It has no particles if the box does not allow it.
typedef struct {
    Vec x[MOST_PAIRED_PARTICLES], v[MOST_PAIRED_PARTICLES];
    size_t count;
    double start, steps;
} Pairs;

// Pairs that are nearly a range apart, at right angles to each periodic face. One of each lies just below the
// face, where a cell ends, so the other is two cells away if the cells are too thin.
Pairs pairs_across_faces(const Box *box, const World *world);

// A pair that passes through the corner just as the images have slid by a whole side. Before the minimum
// image, the two are then two sides apart along x.
Pairs pair_at_lap(const Box *box, const World *world);

// A pair at rest on either side of the sliding seam, which only the slide brings into range.
Pairs pair_at_rest(const Box *box, const World *world);
