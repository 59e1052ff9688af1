// The start and the end of a viewed run.
#pragma once

#include "viewer/player/viewed_run.h"

// Loads what the request names, and shows its first state. The second call does the rest, which may be slow.
void viewed_open(ViewedRun *run);
void viewed_begin(ViewedRun *run);

void viewed_close(ViewedRun *run);
