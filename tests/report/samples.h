// Small reports for the tests of this folder.
#pragma once

#include "support/testing.h"

#include "report/output/documents.h"
#include "report/output/report_save.h"
#include "report/report.h"
#include "util/files.h"

#include <math.h>
#include <string.h>

static const char *const LADDER_COLUMNS[] = {"h", "error", "order", "floor", NULL};

// Names that mean something to a path, a spreadsheet, XML, a terminal or gnuplot. If gnuplot ever ran one as
// a command, it would make the file `ran` beside the script.
static const char *const AWKWARD_NAMES[] = {
    "../up",
    "..",
    "",
    "report.json",
    "a/b",
    "A-B",
    "=1+1",
    "<a & \"b\">]]>",
    "two\nlines",
    "\033[2J\302\233red",
    "`touch ran`",
    "'`touch ran`",
    "a''`touch ran`",
    "@figure\\",
    "caf\303\251 \377\355\240\200",
};

static inline Result sample_result(const char *experiment, const char *check, const char *backend,
                                   Verdict verdict)
{
    Result result = {.verdict = verdict};
    FORMAT(result.experiment, "%s", experiment);
    FORMAT(result.check, "%s", check);
    FORMAT(result.backend, "%s", backend);
    return result;
}

static inline Result sample_ladder(const char *experiment, const char *backend, double order)
{
    Result result = sample_result(experiment, "convergence", backend, VERDICT_PASS);
    table_start(&result.series, "convergence", LADDER_COLUMNS);
    for (int rung = 1; rung <= 3; rung++) {
        const double h = ldexp(1, -rung);
        table_add_row(&result.series, (const double[]){h, pow(h, order), rung > 1 ? order : (double)NAN, 0});
    }
    result_set_metric(&result, "order", order);
    return result;
}

static inline void add_result(Report *report, Result result)
{
    Error error;
    assert_ok(report_add_result(report, &result, &error), &error);
}

static inline void save_and_free(Report *report, const char *scratch_name)
{
    Error error;
    assert_ok(report_save(report, scratch_path(scratch_name), &error), &error);
    report_free(report);
}

static inline void save_one_ladder(const char *scratch_name, const char *experiment, double order)
{
    Report report = {0};
    add_result(&report, sample_ladder(experiment, "reference", order));
    save_and_free(&report, scratch_name);
}

static inline bool scratch_exists(const char *name)
{
    return file_exists(scratch_path(name));
}

static inline const char *scratch_text(const char *name)
{
    return read_whole(scratch_path(name));
}

static inline void append_to_scratch(const char *name, const char *addition)
{
    Text text = {0};
    text_printf(&text, "%s%s", scratch_text(name), addition);
    scratch_file(name, text_string(&text));
    text_free(&text);
}
