// What each command does to the viewed run. A failure becomes its message.
#pragma once

#include "viewer/player/viewed_run.h"

void viewed_obey(ViewedRun *run, const PlayerCommand *command);

// `mode` is a CompareMode.
Status viewed_set_compare(ViewedRun *run, long mode, Error *error);

// Reloads edited kernels. Returns whether anything has changed.
bool viewed_watch(ViewedRun *run);
