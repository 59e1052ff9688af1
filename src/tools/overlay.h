// Draws saved ladders together: those of output folders, and tables from any code.
#pragma once

#include "checks/order/table_verdict.h"
#include "report/plots/figures.h"
#include "util/warnings.h"

// Appends a ladder, as report/curves/ladders.h describes it, for each column. `path` names them.
Status overlay_add_table(json_t *ladders, const char *path, const RefinementFile *file,
                         const RefinementFinding *findings, Error *error);

// The same for an output folder, or a table that is still to be read.
Status overlay_add(json_t *ladders, const char *path, Warnings *warnings, Error *error);

typedef struct {
    const char *folder;
    const char *const *inputs; // which must not be replaced
    size_t input_count;
    const json_t *choice;     // like an experiment's `figure`, or NULL
    const char *check;        // NULL for a figure of each check
    const FigureStyle *style; // NULL to write only tables and scripts
    void (*notice)(const char *message);
} OverlayRequest;

// Writes FOLDER/CHECK.csv and the rest of that figure's files, and enters CHECK in the object `stems`.
Status overlay_draw(const json_t *ladders, const OverlayRequest *request, json_t *stems, Error *error);
