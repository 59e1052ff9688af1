// Which figures a report has, and where their files go.
#pragma once

#include "report/folders.h"
#include "report/report.h"
#include "util/path.h"
#include "util/pool.h"

#define LATEX_TABLE_ENDING "-table.tex"
#define FAULT_MATRIX_STEM "faults"

typedef struct {
    const Result *result; // NULL for a scene
    const Table *table;
} Series;

enum { MAX_SERIES = 8 };

// The tables that share one CSV file and one picture.
typedef struct {
    const char *experiment;
    const json_t *definition; // NULL if the report has no record of the experiment
    const char *stem;         // "FOLDER/NAME" within the output folder, without an extension
    Series series[MAX_SERIES];
    size_t series_count;
    bool of_points; // it draws the ladders of a sweep's points, and not the tables of its series
} Figure;

typedef struct {
    Figure *figures;
    size_t count;
    json_t *indices, *definitions; // by experiment: the list of its figures, and its definition
    Folders folders;
    Pool pool;
} Layout;

// The layout points into the report. `saved` has the experiments that the output folder holds, or is NULL.
// Free the layout also after a failure.
Status layout_plan(Layout *layout, const Report *report, const json_t *saved, Error *error);
void layout_free(Layout *layout);

// The experiment's figure of this number, or NULL past its last.
Figure *figure_of(const Layout *layout, const char *experiment, size_t k);

bool figure_shows(const Figure *figure, const Table *table);

// Whether there is a built-in script that draws tables of this kind.
bool has_plot_template(const char *kind);

// The file in which the undrawn figures of this figure's experiment are packed.
#define PACK_FILE "undrawn.json.gz"
Path pack_path(const char *folder, const char *stem);

// Whether `path` could be a figure's stem. Any such path stays within the output folder.
bool is_figure_stem(const char *path);

// No dot, so that a name is never "..", hidden, or one of the files at the top of the output folder.
#define NAME_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-"

typedef struct {
    char text[72];
} SafeName;

// A name that any file system and shell take. Each run of other characters becomes one dash, or nothing at
// either end.
SafeName safe_name(const char *name);

SafeName error_map_name(const char *check, const char *backend);
