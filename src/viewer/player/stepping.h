// Takes the viewed run one step on: to a kept state, a recorded one or a new one.
#pragma once

#include "viewer/player/viewed_run.h"

// As played, a large run stays on its device. Its points are then handed over when the window has taken the
// last ones, or with the third way always.
typedef enum { TO_HOST, AS_PLAYED, AS_PLAYED_AND_SHOWN } StepWay;

Status viewed_step(ViewedRun *run, StepWay way, Error *error);

// One step as playing takes it, with its comparison. A failure pauses.
void viewed_play(ViewedRun *run);
