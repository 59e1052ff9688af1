// Runs the cases of one family on a solver, up to the first that fails.
#pragma once

#include "study/judging.h"

// Stands in for both stages of a plain study. The report gets one result for each check: its failure, or the
// ranges that it passed.
Status judge_family(Judging *judging, Error *error);
