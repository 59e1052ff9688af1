// index.html: the overview, the failures, and then each experiment, folded, with its verdicts, its figures
// and its command.
#pragma once

#include "util/path.h"

#include <jansson.h>

// index.html, or pbdcheck.html if the user has an index.html there. The folder must be open.
Path index_page_path(const char *folder);

// `report` is the saved report.json, or NULL in a folder that has only the fault matrix. `earlier` is a
// report of the experiments of earlier runs, and `saved` one of all.
Status index_page_write(const char *folder, const json_t *report, const json_t *earlier, const json_t *saved,
                        Error *error);
