// A run's verdicts, and a figure's numbers, as CSV files. Each varied key gets a column.
#pragma once

#include "report/layout.h"

// `settings` is from point_settings.
Status csv_save_verdicts(const Report *report, const json_t *settings, const char *path, Error *error);

// `report` is the saved one.
Status csv_save_figure(const Figure *figure, const json_t *report, const char *path, Error *error);
