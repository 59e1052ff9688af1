#include "report/index_page.h"

#include "base/files.h"
#include "report/escape.h"
#include "report/fault_matrix.h"
#include "report/gallery.h"
#include "report/html.h"
#include "report/repeat.h"
#include "report/report_json.h"

#include <stdint.h>
#include <string.h>

typedef struct {
    FILE *stream;
    const char *folder;
    const json_t *report, *results;
    json_t *sections; // by experiment: the "rows" of its results, and the index of its "record" if it has one
    Text options;     // that end each experiment's command
    Gallery gallery;
} Page;

static bool is_judged_as(const json_t *result, Verdict verdict)
{
    return strcmp(string_at(result, "verdict"), VERDICT_NAMES[verdict]) == 0;
}

static size_t count_verdicts(const Page *page, Verdict verdict)
{
    size_t count = 0;
    for (size_t k = 0; k < json_array_size(page->results); k++)
        count += is_judged_as(json_array_get(page->results, k), verdict);
    return count;
}

static size_t index_in(const json_t *number)
{
    return json_is_integer(number) ? (size_t)json_integer_value(number) : SIZE_MAX;
}

static const char *worst_verdict(const Page *page, const json_t *section)
{
    static const Verdict WORST_FIRST[] = {VERDICT_FAIL, VERDICT_ERROR, VERDICT_PASS};
    const json_t *rows = json_object_get(section, "rows");
    for (size_t v = 0; v < COUNT_OF(WORST_FIRST); v++)
        for (size_t k = 0; k < json_array_size(rows); k++)
            if (is_judged_as(json_array_get(page->results, index_in(json_array_get(rows, k))),
                             WORST_FIRST[v]))
                return VERDICT_NAMES[WORST_FIRST[v]];
    return VERDICT_NAMES[VERDICT_SKIP];
}

static void write_verdict(FILE *stream, const char *verdict)
{
    char tag[32];
    FORMAT(tag, "span class=\"verdict %s\"", word_index(verdict, VERDICT_NAMES) >= 0 ? verdict : "error");
    html_element(stream, tag, verdict);
}

static void write_header(const Page *page, const char *title)
{
    static const char *const FACTS[] = {"version", "solver",    "device",        "platform",   "driver",
                                        "kernels", "precision", "build_options", "kernel_hash"};
    fprintf(page->stream, "<header>\n<h1>%s</h1>\n<dl>", title);
    for (size_t k = 0; k < COUNT_OF(FACTS); k++) {
        if (!*string_at(page->report, FACTS[k]))
            continue;
        html_element(page->stream, "dt", FACTS[k]);
        html_element(page->stream, "dd", string_at(page->report, FACTS[k]));
    }
    fputs("</dl>\n</header>\n", page->stream);
}

static Status write_failure(Page *page, json_t *result, size_t index, Error *error)
{
    FILE *stream = page->stream;
    fputs("<section class=\"failure\">\n<h3>", stream);
    write_verdict(stream, string_at(result, "verdict"));
    fprintf(stream, " <a href=\"#result.%zu\">", index);
    write_xml_text(stream, string_at(result, "experiment"));
    fputs("</a>: ", stream);
    write_xml_text(stream, string_at(result, "check"));
    fputs(" on ", stream);
    write_xml_text(stream, string_at(result, "backend"));
    fputs("</h3>\n", stream);
    html_element(stream, "p class=\"reason\"", string_at(result, "reason"));
    html_element(stream, "pre title=\"replays the failure\"", string_at(result, "replay"));
    TRY(gallery_show(&page->gallery, json_pack("[O]", result), error));
    fputs("</section>\n", stream);
    return STATUS_OK;
}

static Status write_failures(Page *page, Error *error)
{
    static const Verdict FAILURES[] = {VERDICT_FAIL, VERDICT_ERROR};
    if (count_verdicts(page, VERDICT_FAIL) + count_verdicts(page, VERDICT_ERROR) > 0)
        fputs("<h2>Failures</h2>\n", page->stream);
    size_t k;
    json_t *result;
    for (size_t f = 0; f < COUNT_OF(FAILURES); f++)
        json_array_foreach (page->results, k, result)
            if (is_judged_as(result, FAILURES[f]))
                TRY(write_failure(page, result, k, error));
    return STATUS_OK;
}

static void write_row(FILE *stream, const json_t *result, size_t index)
{
    static const char *const CELLS[] = {"check", "backend", "measured", "limit", "reason"};
    fprintf(stream, "<tr id=\"result.%zu\"><td>", index);
    write_verdict(stream, string_at(result, "verdict"));
    for (size_t k = 0; k < COUNT_OF(CELLS); k++) {
        fprintf(stream, "</td><td class=\"%s\">", CELLS[k]);
        write_xml_text(stream, string_at(result, CELLS[k]));
    }
    fputs("</td></tr>\n", stream);
}

static Status write_command(const Page *page, size_t index, Error *error)
{
    Text command = {0};
    const Status status =
        repeat_write(page->folder, page->report, index, page->options.data, &command, error);
    html_element(page->stream, "pre title=\"repeats this experiment\"", text_string(&command));
    text_free(&command);
    return status;
}

static Status write_experiment(Page *page, const char *name, size_t number, Error *error)
{
    FILE *stream = page->stream;
    const json_t *section = json_object_get(page->sections, name), *row;
    const size_t record = index_in(json_object_get(section, "record"));
    fprintf(stream, "<section id=\"experiment.%zu\">\n", number);
    html_element(stream, "h3", name);
    TRY(write_command(page, record, error));
    fputs("<table>\n<thead><tr><th>verdict</th><th>check</th><th>backend</th><th>measured</th><th>limit</th>"
          "<th>reason</th></tr></thead>\n",
          stream);
    json_t *entries = json_array();
    size_t k;
    json_array_foreach (json_object_get(section, "rows"), k, row) {
        json_t *result = json_array_get(page->results, index_in(row));
        write_row(stream, result, index_in(row));
        json_array_append(entries, result);
    }
    fputs("</table>\n", stream);
    json_array_append(entries, json_array_get(json_object_get(page->report, "experiments"), record));
    TRY(gallery_show(&page->gallery, entries, error));
    fputs("</section>\n", stream);
    return STATUS_OK;
}

static json_t *section_of(Page *page, const char *name)
{
    if (!json_object_get(page->sections, name))
        json_object_set_new(page->sections, name, json_pack("{s:[]}", "rows"));
    return json_object_get(page->sections, name);
}

static Status write_experiments(Page *page, Error *error)
{
    const char *name;
    json_t *entry;
    size_t k, number = 0;
    int failed = 0;
    json_array_foreach (page->results, k, entry)
        failed |=
            json_array_append_new(json_object_get(section_of(page, string_at(entry, "experiment")), "rows"),
                                  json_integer((json_int_t)k));
    json_array_foreach (json_object_get(page->report, "experiments"), k, entry)
        failed |= json_object_set_new(section_of(page, string_at(entry, "name")), "record",
                                      json_integer((json_int_t)k));
    repeat_append_options(&page->options, page->folder, page->report);
    if (failed || page->options.failed)
        return OUT_OF_MEMORY(error);
    fputs("<h2>Experiments</h2>\n<nav>\n", page->stream);
    json_object_foreach (page->sections, name, entry) {
        fprintf(page->stream, "<a class=\"%s\" href=\"#experiment.%zu\">", worst_verdict(page, entry),
                number++);
        write_xml_text(page->stream, name);
        fputs("</a>\n", page->stream);
    }
    fputs("</nav>\n", page->stream);
    number = 0;
    json_object_foreach (page->sections, name, entry)
        TRY(write_experiment(page, name, number++, error));
    return STATUS_OK;
}

static Status write_page(Page *page, Error *error)
{
    char title[160] = "pbdcheck";
    if (page->report)
        FORMAT(title, "pbdcheck: %zu failed, %zu could not run, %zu passed, %zu skipped",
               count_verdicts(page, VERDICT_FAIL), count_verdicts(page, VERDICT_ERROR),
               count_verdicts(page, VERDICT_PASS), count_verdicts(page, VERDICT_SKIP));
    html_open(page->stream, title);
    write_header(page, title);
    TRY(write_failures(page, error));
    if (page->report)
        TRY(write_experiments(page, error));
    if (file_exists(path_in(page->folder, FAULT_MATRIX_STEM, ".gp").text)) {
        fputs("<h2>Planted faults</h2>\n", page->stream);
        TRY(gallery_show_stem(&page->gallery, FAULT_MATRIX_STEM, error));
    }
    html_close(page->stream);
    return STATUS_OK;
}

static bool is_users_own(const char *path)
{
    FILE *stream = fopen(path, "rbe");
    if (!stream)
        return false;
    char start[256] = "";
    const size_t length = fread(start, 1, sizeof start - 1, stream);
    fclose(stream);
    return length > 0 && !strstr(start, HTML_GENERATOR);
}

Path index_page_path(const char *folder)
{
    const Path usual = path_in(folder, "index", ".html");
    return is_users_own(usual.text) ? path_in(folder, "pbdcheck", ".html") : usual;
}

Status index_page_write(const char *folder, const json_t *report, Error *error)
{
    OutputFile file;
    TRY(output_open(&file, index_page_path(folder).text, error));
    Page page = {.stream = file.stream,
                 .folder = folder,
                 .report = report,
                 .results = json_object_get(report, "results"),
                 .sections = json_object(),
                 .gallery = {file.stream, folder, json_object()}};
    const Status status =
        page.sections && page.gallery.shown ? write_page(&page, error) : OUT_OF_MEMORY(error);
    json_decref(page.sections);
    json_decref(page.gallery.shown);
    text_free(&page.options);
    return output_close(&file, status, error);
}
