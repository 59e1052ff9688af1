// A brief run draws few figures. The data and the values of the others wait in one compressed file for each
// experiment, which `pbdcheck figures` unpacks.
#pragma once

#include "report/layout.h"

// An object whose keys are the stems of the figures that a report's run leaves packed, or NULL if memory runs
// out. Call it while the folder still has the files of the run before.
json_t *packed_figures_choose(const Report *report, const Layout *layout, const char *folder);

// Moves the saved tables of those figures into packs, with the values for their scripts.
Status packed_figures_save(const Layout *layout, const json_t *packed, const char *folder, Error *error);

// Writes the tables and scripts of those figures that are packed, and removes their packs.
Status packed_figures_unpack(const char *folder, json_t *stems, Error *error);
