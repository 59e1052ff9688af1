// What is made from a saved folder for people to read: the figures, the page, and the tables for a paper.
#pragma once

#include "report/plots/figures.h"

// Records the outcome of a step, unless an earlier step has failed already.
static inline void keep_first(Status *status, Error *error, Status next, const Error *why)
{
    if (*status == STATUS_OK && next != STATUS_OK) {
        *status = next;
        *error = *why;
    }
}

// Needs report.json or the fault matrix. The page shows the figures that have been drawn, and the tables
// are those of the scope.
Status documents_write(const char *folder, FigureScope scope, Error *error);

// Bad input unless the folder has results that can be read.
Status figures_require_results(const char *folder, Error *error);
// As figures_draw_listed, for all figures of the style's scope; DRAW_ALL unpacks those of a brief run. Then
// it calls documents_write, also if a figure failed.
Status figures_draw(const char *folder, const FigureStyle *style, size_t *drawn, Error *error);
