// A figure's gnuplot script: a block with the run's values, then the drawing, which the user may edit.
#pragma once

#include "base/error.h"

// The text of plots/KIND.gp, or NULL.
const char *plot_template(const char *kind);

// Writes the script. An existing one gets the new values, and keeps its drawing if that was edited.
Status plot_script_save(const char *path, const char *kind, const char *values, Error *error);

// Removes the script unless it was edited.
void plot_script_retire(const char *path);
