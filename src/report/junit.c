#include "report/junit.h"

#include "report/escape.h"
#include "util/destination.h"
#include "util/files.h"
#include "util/path.h"

// Some JUnit viewers show NaN without this attribute. Checks share their runs, so none has a time of its own.
#define NO_TIME " time=\"0\""

static Verdict shown(const Result *result)
{
    return result->unanswered ? VERDICT_ERROR : result->verdict;
}

static size_t count_shown(const Report *report, Verdict verdict)
{
    size_t count = 0;
    for (size_t k = 0; k < report->result_count; k++)
        count += shown(&report->results[k]) == verdict;
    return count;
}

static void write_attribute(FILE *stream, const char *name, const char *value)
{
    fprintf(stream, " %s=\"", name);
    write_xml_text(stream, value);
    fputc('"', stream);
}

static void write_line(FILE *stream, const char *label, const char *value)
{
    if (!*value)
        return;
    fputs(label, stream);
    write_xml_text(stream, value);
    fputc('\n', stream);
}

static void write_case(FILE *stream, const Result *result)
{
    char name[sizeof result->check + sizeof result->backend + 3];
    FORMAT(name, "%s (%s)", result->check, result->backend);
    fputs("    <testcase", stream);
    write_attribute(stream, "classname", result->experiment);
    write_attribute(stream, "name", name);
    fputs(NO_TIME, stream);
    if (result->verdict == VERDICT_PASS) {
        fputs("/>\n", stream);
        return;
    }
    static const char *const ELEMENTS[] = {
        [VERDICT_FAIL] = "failure", [VERDICT_SKIP] = "skipped", [VERDICT_ERROR] = "error"};
    const char *element = ELEMENTS[shown(result)];
    fprintf(stream, ">\n      <%s", element);
    write_attribute(stream, "message", result->reason);
    fputc('>', stream);
    // Some viewers show only the message and others only the content, so the reason is in both.
    write_line(stream, "", result->reason);
    write_line(stream, "measured: ", result->measured);
    write_line(stream, "limit: ", result->limit);
    write_line(stream, "replay: ", result->replay);
    write_line(stream, "view: ", result->view);
    fprintf(stream, "</%s>\n    </testcase>\n", element);
}

// `rows` lists the experiment's results by their indices.
static void write_suite(FILE *stream, const Report *report, const char *experiment, const json_t *rows)
{
    size_t k, counts[VERDICT_ERROR + 1] = {0};
    const json_t *row;
    json_array_foreach (rows, k, row)
        counts[shown(&report->results[json_integer_value(row)])]++;
    fputs("  <testsuite", stream);
    write_attribute(stream, "name", experiment);
    fprintf(stream, " tests=\"%zu\" failures=\"%zu\" errors=\"%zu\" skipped=\"%zu\"" NO_TIME ">\n",
            json_array_size(rows), counts[VERDICT_FAIL], counts[VERDICT_ERROR], counts[VERDICT_SKIP]);
    json_array_foreach (rows, k, row)
        write_case(stream, &report->results[json_integer_value(row)]);
    fputs("  </testsuite>\n", stream);
}

static bool write_suites(FILE *stream, const Report *report)
{
    json_t *suites = json_object();
    const json_t *rows;
    const char *name;
    int failed = 0;
    for (size_t k = 0; k < report->result_count; k++) {
        name = report->results[k].experiment;
        if (!json_object_get(suites, name))
            json_object_set_new_nocheck(suites, name, json_array());
        failed |= json_array_append_new(json_object_get(suites, name), json_integer((json_int_t)k));
    }
    json_object_foreach (suites, name, rows)
        write_suite(stream, report, name, rows);
    json_decref(suites);
    return !failed;
}

static Status write_file(const Report *report, const Result *whole, const char *path, Error *error)
{
    const Report extra = {.results = (Result *)whole, .result_count = whole != NULL};
    OutputFile file;
    TRY(output_open(&file, path, error));
    fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n", file.stream);
    fprintf(file.stream,
            "<testsuites name=\"pbdcheck\" tests=\"%zu\" failures=\"%zu\" errors=\"%zu\"" NO_TIME ">\n",
            report->result_count + extra.result_count,
            count_shown(report, VERDICT_FAIL) + count_shown(&extra, VERDICT_FAIL),
            count_shown(report, VERDICT_ERROR) + count_shown(&extra, VERDICT_ERROR));
    const bool written = (!whole || write_suites(file.stream, &extra)) && write_suites(file.stream, report);
    fputs("</testsuites>\n", file.stream);
    return output_close(&file, written ? STATUS_OK : OUT_OF_MEMORY(error), error);
}

Status junit_save(const Report *report, const Result *whole, const char *folder, Error *error)
{
    const Path path = path_in(folder, JUNIT_FILE, "");
    const Status status = write_file(report, whole, path.text, error);
    if (status != STATUS_OK)
        output_remove(path.text);
    return status;
}
