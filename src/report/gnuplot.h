// Runs plot scripts through gnuplot.
#pragma once

#include "base/error.h"

#include <stddef.h>

enum { GNUPLOT_LARGEST_BATCH = 10 };

typedef struct {
    const char *stem; // the script's path without ".gp", in characters that need no quoting
    Status status;
    Error error;
} Drawing;

// STATUS_UNSUPPORTED unless a gnuplot that can run the scripts is in PATH.
Status gnuplot_probe(Error *error);

// Draws a batch, in one process unless a script fails, and sets the status of each drawing.
void gnuplot_draw(const char *folder, Drawing *drawings, size_t count);
