// Draws the figures of a saved folder with gnuplot.
#pragma once

#include "base/error.h"

#include <stddef.h>

// Draws each figure that report.json lists, and the fault matrix if the folder has one, as PDF and PNG.
// STATUS_BAD_INPUT: the folder has no saved results. STATUS_UNSUPPORTED: there is no usable gnuplot.
// STATUS_CANNOT_RUN: some figures failed, and the message names the first; `drawn` counts the others.
Status figures_draw(const char *folder, size_t *drawn, Error *error);
