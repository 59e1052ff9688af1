// The files that gnuplot makes of one figure. A stem is their path within `folder`, without the extension.
#pragma once

#include "base/error.h"

// A script appends this to the names of its outputs when figures_draw runs it.
#define UNFINISHED_SUFFIX ".part"

// Gives the unfinished pictures their names, if they are whole.
Status pictures_commit(const char *folder, const char *stem, Error *error);
void pictures_discard_unfinished(const char *folder, const char *stem);
void pictures_remove(const char *folder, const char *stem);
