// Counts the close pairs that cross the seam of one axis, and those that cross the planes parallel to it.
#pragma once

#include "search/cell_list.h"

// Pairs are counted within each of RADII distances, which fall from the range to a sixteenth of it. The
// planes are grouped in slices, which cover the box, or of a large box the part around the seam.
enum { RADII = 48, SLICES = 512, PAIR_SLOTS = 1 << 18 };

// Each count is a sum over the frames so far. Zero it first.
typedef struct {
    int axis;
    double range, reach; // the slices go from -reach to reach, with the seam at 0
    size_t frames;
    double seam[RADII];
    // Every plane of a slice is crossed by at least the pairs that span the slice, and at most those that
    // touch it. The bounds matter in a crystal, where a count peaks sharply at each layer.
    double spanning[RADII][SLICES + 1], touching[RADII][SLICES + 1];
    double particles[SLICES + 1], particles_at_seam; // within the range of the slice, and of the seam
    double particles_at_face[2]; // within an eighth of the range of the lower, and the upper
    // For the seam and the plane opposite: how many different pairs were counted, and how often.
    double distinct[2][RADII], opposite[RADII];
    unsigned char closest[2][PAIR_SLOTS]; // by a hash of the pair: how many radii it has been within
} PlaneCounts;

double plane_counts_radius(const PlaneCounts *counts, size_t radius);
double plane_counts_position(const PlaneCounts *counts, size_t slice);

// Adds a frame, whose positions are wrapped at `faces`. Its own counts at the seam are also added to `seam`.
void plane_counts_add(PlaneCounts *counts, const Box *box, const Box *faces, const Vec *x, const int64_t *id,
                      size_t count, const Neighbors *neighbors, double seam[RADII]);

// Call it once, after the last frame and before reading any count.
void plane_counts_finish(PlaneCounts *counts);
