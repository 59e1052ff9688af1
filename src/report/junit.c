#include "report/junit.h"

#include "base/files.h"
#include "report/escape.h"
#include "report/path.h"

#include <string.h>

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
    if (result->verdict == VERDICT_PASS) {
        fputs("/>\n", stream);
        return;
    }
    static const char *const ELEMENTS[] = {
        [VERDICT_FAIL] = "failure", [VERDICT_SKIP] = "skipped", [VERDICT_ERROR] = "error"};
    const char *element = ELEMENTS[result->verdict];
    fprintf(stream, ">\n      <%s", element);
    write_attribute(stream, "message", result->reason);
    fputc('>', stream);
    // Some viewers show only the message and others only the content, so the reason is in both.
    write_line(stream, "", result->reason);
    write_line(stream, "measured: ", result->measured);
    write_line(stream, "limit: ", result->limit);
    write_line(stream, "replay: ", result->replay);
    fprintf(stream, "</%s>\n    </testcase>\n", element);
}

static void write_suite(FILE *stream, const Report *report, const char *experiment)
{
    size_t tests = 0, counts[VERDICT_ERROR + 1] = {0};
    for (size_t k = 0; k < report->result_count; k++)
        if (strcmp(report->results[k].experiment, experiment) == 0) {
            tests++;
            counts[report->results[k].verdict]++;
        }
    fputs("  <testsuite", stream);
    write_attribute(stream, "name", experiment);
    fprintf(stream, " tests=\"%zu\" failures=\"%zu\" errors=\"%zu\" skipped=\"%zu\">\n", tests,
            counts[VERDICT_FAIL], counts[VERDICT_ERROR], counts[VERDICT_SKIP]);
    for (size_t k = 0; k < report->result_count; k++)
        if (strcmp(report->results[k].experiment, experiment) == 0)
            write_case(stream, &report->results[k]);
    fputs("  </testsuite>\n", stream);
}

static bool is_first_of_experiment(const Report *report, size_t index)
{
    for (size_t k = index; k-- > 0;)
        if (strcmp(report->results[k].experiment, report->results[index].experiment) == 0)
            return false;
    return true;
}

Status junit_save(const Report *report, const Result *whole, const char *folder, Error *error)
{
    const Report extra = {.results = (Result *)whole, .result_count = whole != NULL};
    OutputFile file;
    TRY(output_open(&file, path_in(folder, JUNIT_FILE, "").text, error));
    fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n", file.stream);
    fprintf(file.stream, "<testsuites name=\"pbdcheck\" tests=\"%zu\" failures=\"%zu\" errors=\"%zu\">\n",
            report->result_count + extra.result_count,
            report_count(report, VERDICT_FAIL) + report_count(&extra, VERDICT_FAIL),
            report_count(report, VERDICT_ERROR) + report_count(&extra, VERDICT_ERROR));
    if (whole)
        write_suite(file.stream, &extra, whole->experiment);
    for (size_t k = 0; k < report->result_count; k++)
        if (is_first_of_experiment(report, k))
            write_suite(file.stream, report, report->results[k].experiment);
    fputs("</testsuites>\n", file.stream);
    return output_close(&file, STATUS_OK, error);
}
