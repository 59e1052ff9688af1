// Evidence that a run put its periodic faces to the test.
#pragma once

#include "checks/trial.h"

typedef struct {
    double crossings, pairs;
} SeamCount;

// Where some seams are tilted or slide, only those count: all other code passes the plain ones.
bool seam_counts(const Box *box, int axis);

// Whether the shortest way from a to b, both wrapped, crosses a seam that counts.
bool seam_lies_between(const Box *box, Vec a, Vec b);

// What takes x onto the lower face of each of these axes, along those axes alone.
Vec seam_shift(const Box *box, const bool axes[3], Vec x);

// Counts one step's crossings, and on some steps the interacting pairs across a seam. `before` may be NULL.
Status seam_count_step(SeamCount *count, const Trial *trial, const Case *setup, const Frame *before,
                       const Frame *frame, Error *error);

#define SEAM_METRICS "crossings", "cross_seam_pairs"
void seam_report(const SeamCount *count, const Box *box, Result *result);

// The periods that particle i passed in one step: those that best fit its velocity.
Image seam_crossings(const Case *setup, const Frame *before, const Frame *frame, size_t i);

// Adds them for each particle.
void seam_follow_images(const Case *setup, const Frame *before, const Frame *frame, Image *images);
