// The parts of the agreement check.
#pragma once

#include "checks/one_step.h"

// Of the particle with the worst error.
Symptom symptom_of_step(const Trial *trial, const Frame *before, const Frame *after,
                        const StepFinding *finding);

// Runs the first `steps` again with fewer frames. The bits and the counts of seam crossings must be those of
// the trial's recording. If they are not, it fails `test` and sets *what.
Status judge_rerun(const Trial *trial, long steps, LimitTest *test, const char **what, Error *error);

// For a run that is too large to record: one with no frames in between must end in the same bits, `last`.
Status judge_last_frame(const Trial *trial, const Frame *last, LimitTest *test, const char **what,
                        Error *error);
