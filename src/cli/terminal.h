// Messages, progress and exit statuses.
#pragma once

#include "core/solver.h"
#include "report/plots/figures.h"

#include <stdio.h>

// Prints the message unless the status is STATUS_OK, and returns the exit status that goes with it.
int conclude(Status status, const Error *error);

// One line on stderr, after "pbdcheck: ".
void notice(const char *message);

// The same while a line of progress may be open.
void notice_over_progress(const char *message);

bool wants_color(FILE *stream);

typedef struct {
    double started, last_shown;
    double first_work, first_work_time; // the first report of any work done
    bool on_terminal, line_is_open;
} ProgressLine;

// Shows the share done and the time left. On a terminal, one line that rewrites itself; in a log, a line now
// and then. Short work shows nothing.
Progress progress_line_start(ProgressLine *line);
void progress_line_clear(ProgressLine *line);

// Draws a folder's figures and says how many there are. A brief run has left some packed.
Status draw_figures(const char *folder, const FigureStyle *style, bool is_brief, Error *error);
