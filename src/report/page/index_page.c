#include "report/page/index_page.h"

#include "report/escape.h"
#include "report/page/gallery.h"
#include "report/page/html.h"
#include "report/page/overview_table.h"
#include "report/page/repeat.h"
#include "report/report_json.h"
#include "util/destination.h"
#include "util/files.h"

#include <stdint.h>
#include <string.h>

// With more experiments than this, only sweeps are unfolded, and not their points.
enum { MOST_UNFOLDED = 8 };

typedef struct {
    FILE *stream;
    const char *folder;
    const json_t *report, *results;
    json_t *sections; // by experiment: the "rows" of its results, and the index of its "record" if it has one
    Text options;     // that end each experiment's command
    Folders folders;
    Gallery gallery;
    Overview overview;
    bool is_earlier; // while it shows the earlier experiments, which are then its report
} Page;

static bool is_judged_as(const json_t *result, Verdict verdict)
{
    if (json_is_true(json_object_get(result, "unanswered")))
        return verdict == VERDICT_ERROR;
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

static Verdict worst_verdict(const Page *page, const json_t *section)
{
    static const Verdict WORST_FIRST[] = {VERDICT_FAIL, VERDICT_ERROR, VERDICT_PASS};
    const json_t *rows = json_object_get(section, "rows");
    for (size_t v = 0; v < COUNT_OF(WORST_FIRST); v++)
        for (size_t k = 0; k < json_array_size(rows); k++)
            if (is_judged_as(json_array_get(page->results, index_in(json_array_get(rows, k))),
                             WORST_FIRST[v]))
                return WORST_FIRST[v];
    return VERDICT_SKIP;
}

static void write_verdict(FILE *stream, const json_t *result)
{
    const char *verdict =
        json_is_true(json_object_get(result, "unanswered")) ? "unanswered" : string_at(result, "verdict");
    char tag[32];
    FORMAT(tag, "span class=\"verdict %s\"", word_index(verdict, VERDICT_NAMES) >= 0 ? verdict : "error");
    html_element(stream, tag, verdict);
}

// The solver or the device stays in sight, and the rest is folded.
static void write_facts(FILE *stream, const json_t *run)
{
    static const char *const FACTS[] = {"version",  "solver",   "solver_2",  "solver_3",      "solver_4",
                                        "solver_5", "solver_6", "solver_7",  "device",        "platform",
                                        "driver",   "kernels",  "precision", "build_options", "kernel_hash"};
    const char *solver = string_at(run, "solver"), *device = string_at(run, "device");
    fprintf(stream, "<details class=\"facts\"><summary>%s",
            *solver   ? "Solver: "
            : *device ? "Device: "
                      : "About this run");
    write_xml_text(stream, *solver ? solver : device);
    fputs("</summary><dl>", stream);
    for (size_t k = 0; k < COUNT_OF(FACTS); k++) {
        if (!*string_at(run, FACTS[k]))
            continue;
        html_element(stream, "dt", FACTS[k]);
        html_element(stream, "dd", string_at(run, FACTS[k]));
    }
    fputs("</dl></details>\n", stream);
}

static Status write_failure(Page *page, json_t *result, size_t index, Error *error)
{
    FILE *stream = page->stream;
    fprintf(stream, "<section class=\"failure\" id=\"failure.%zu\">\n<h3>", index);
    write_verdict(stream, result);
    fprintf(stream, " <a href=\"#result.%zu\">", index);
    write_xml_text(stream, string_at(result, "experiment"));
    fputs("</a>: ", stream);
    write_xml_text(stream, string_at(result, "check"));
    fputs(" on ", stream);
    write_xml_text(stream, string_at(result, "backend"));
    fputs("</h3>\n", stream);
    html_element(stream, "p class=\"reason\"", string_at(result, "reason"));
    html_element(stream, "pre title=\"replays the failure\"", string_at(result, "replay"));
    html_element(stream, "pre title=\"shows it in the window\"", string_at(result, "view"));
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

// Keeps the HTML ids of earlier experiments apart from those of this run.
static const char *id_prefix(const Page *page)
{
    return page->is_earlier ? "earlier." : "";
}

static void write_row(const Page *page, const json_t *result, size_t index)
{
    FILE *stream = page->stream;
    static const char *const CELLS[] = {"check", "backend", "measured", "limit", "reason"};
    fprintf(stream, "<tr id=\"%sresult.%zu\"><td>", id_prefix(page), index);
    write_verdict(stream, result);
    for (size_t k = 0; k < COUNT_OF(CELLS); k++) {
        fprintf(stream, "</td><td class=\"%s\">", CELLS[k]);
        write_xml_text(stream, string_at(result, CELLS[k]));
    }
    fputs("</td></tr>\n", stream);
}

static Status write_command(Page *page, const char *name, const json_t *record, const json_t *results,
                            bool is_sound, Error *error)
{
    if (page->is_earlier) {
        text_free(&page->options);
        repeat_append_options(&page->options, page->folder, json_object_get(record, "run"), results);
    }
    const char *own = folder_of(&page->folders, name);
    // A brief run writes a file to repeat only what did not pass, and keeps current one that exists.
    if (own && is_sound && file_exists(pack_path(page->folder, own).text) &&
        !file_exists(repeat_path(page->folder, own).text))
        return STATUS_OK;
    Text command = {0};
    const Status status = own && !page->options.failed
                              ? repeat_write(page->folder, own, record, page->options.data, &command, error)
                              : OUT_OF_MEMORY(error);
    html_element(page->stream, "pre title=\"repeats this experiment\"", text_string(&command));
    text_free(&command);
    return status;
}

static Status write_experiment(Page *page, const char *name, bool unfolded, Error *error)
{
    FILE *stream = page->stream;
    const json_t *section = json_object_get(page->sections, name), *row;
    json_t *record = json_array_get(json_object_get(page->report, "experiments"),
                                    index_in(json_object_get(section, "record")));
    json_t *entries = json_array();
    size_t k;
    json_array_foreach (json_object_get(section, "rows"), k, row)
        json_array_append(entries, json_array_get(page->results, index_in(row)));
    const Verdict worst = worst_verdict(page, section);
    const bool is_sound = worst == VERDICT_PASS || worst == VERDICT_SKIP;
    fprintf(stream, "<details class=\"experiment%s\"%s>\n<summary><span class=\"verdict %s\">%s</span> ",
            page->is_earlier ? " earlier" : "", unfolded ? " open" : "", VERDICT_NAMES[worst],
            VERDICT_NAMES[worst]);
    html_element(stream, "h3", name);
    fputs("</summary>\n", stream);
    if (page->is_earlier)
        write_facts(stream, json_object_get(record, "run"));
    const Status status = write_command(page, name, record, entries, is_sound, error);
    fputs("<table "
          "class=\"results\">\n<thead><tr><th>verdict</th><th>check</th><th>backend</th><th>measured</"
          "th><th>limit</th>"
          "<th>reason</th></tr></thead>\n",
          stream);
    json_array_foreach (json_object_get(section, "rows"), k, row)
        write_row(page, json_array_get(entries, k), index_in(row));
    fputs("</table>\n", stream);
    json_array_append(entries, record);
    TRY(gallery_show(&page->gallery, entries, error));
    fputs("</details>\n", stream);
    return status;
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
    size_t k;
    int failed = 0;
    json_array_foreach (page->results, k, entry)
        failed |=
            json_array_append_new(json_object_get(section_of(page, string_at(entry, "experiment")), "rows"),
                                  json_integer((json_int_t)k));
    json_array_foreach (json_object_get(page->report, "experiments"), k, entry)
        failed |= json_object_set_new(section_of(page, string_at(entry, "name")), "record",
                                      json_integer((json_int_t)k));
    repeat_append_options(&page->options, page->folder, page->report, page->results);
    if (failed || page->options.failed)
        return OUT_OF_MEMORY(error);
    const bool are_few = json_object_size(page->sections) <= MOST_UNFOLDED;
    const bool is_in_full = !page->is_earlier && !report_is_brief(page->overview.report);
    json_object_foreach (page->sections, name, entry) {
        const json_t *record = json_array_get(json_object_get(page->report, "experiments"),
                                              index_in(json_object_get(entry, "record")));
        const bool is_sweep = json_object_get(json_object_get(record, "definition"), "vary") != NULL;
        TRY(write_experiment(page, name, is_in_full && (are_few || is_sweep), error));
    }
    return STATUS_OK;
}

static Status write_earlier(Page *page, const json_t *earlier, Error *error)
{
    page->is_earlier = true;
    page->report = earlier;
    page->results = json_object_get(earlier, "results");
    if (json_array_size(page->results) == 0)
        return STATUS_OK;
    json_object_clear(page->sections);
    fputs("<details>\n<summary><h2>Earlier experiments</h2></summary>\n<p>These are from earlier runs into "
          "this "
          "folder. They did not run this time, and the table at the top leaves them out.</p>\n",
          page->stream);
    TRY(write_experiments(page, error));
    fputs("</details>\n", page->stream);
    return STATUS_OK;
}

static json_int_t count_regressions(const Page *page)
{
    return json_integer_value(json_object_get(json_object_get(page->report, CHANGES_KEY), "regressions"));
}

static void write_title(const Page *page)
{
    char title[200] = "pbdcheck", regressions[48] = "";
    if (count_regressions(page) > 0)
        FORMAT(regressions, "%lld worse than the baseline, ", (long long)count_regressions(page));
    if (page->report)
        FORMAT(title, "pbdcheck: %s%s%zu failed, %zu could not run, %zu passed, %zu skipped", regressions,
               json_object_get(page->report, OPEN_KEY) ? "no full answer, " : "",
               count_verdicts(page, VERDICT_FAIL), count_verdicts(page, VERDICT_ERROR),
               count_verdicts(page, VERDICT_PASS), count_verdicts(page, VERDICT_SKIP));
    html_open(page->stream, title);
    fprintf(page->stream, "<h1>%s</h1>\n", title);
}

// What is wrong with the run as a whole may show in none of its results.
static void write_run_notes(const Page *page)
{
    size_t k;
    const json_t *question;
    json_array_foreach (json_object_get(page->report, OPEN_KEY), k, question)
        html_element(page->stream, "pre class=\"trouble\" title=\"unanswered\"",
                     json_is_string(question) ? json_string_value(question) : "");
    html_element(page->stream,
                 count_regressions(page) > 0 ? "pre class=\"trouble\" title=\"against the baseline\""
                                             : "pre title=\"against the baseline\"",
                 string_at(json_object_get(page->report, CHANGES_KEY), "changes"));
    write_facts(page->stream, page->report);
}

static Status write_summary_figures(Page *page, Error *error)
{
    const Report *report = page->overview.report;
    json_t *featured = json_array();
    for (Question question = 0; question < QUESTION_COUNT; question++)
        for (size_t k = 0; k < report->result_count; k++)
            if (question_of(&report->results[k]) == question &&
                overview_features(&page->overview, &report->results[k]))
                json_array_append(featured, json_array_get(page->results, k));
    if (json_array_size(featured) > 0)
        fputs("<h2>The closest passes</h2>\n<p class=\"note\">Each model's ladder with the least margin, and "
              "the "
              "runs that came nearest to the limits of momentum and agreement.</p>\n",
              page->stream);
    return gallery_show(&page->gallery, featured, error);
}

static Status write_run(Page *page, Error *error)
{
    const bool is_brief = report_is_brief(page->overview.report);
    overview_table_write(page->stream, &page->overview);
    write_run_notes(page);
    TRY(write_failures(page, error));
    if (is_brief)
        TRY(write_summary_figures(page, error));
    fprintf(page->stream, "<details%s>\n<summary><h2>Experiments</h2></summary>\n", is_brief ? "" : " open");
    TRY(write_experiments(page, error));
    fputs("</details>\n", page->stream);
    return STATUS_OK;
}

static Status write_page(Page *page, const json_t *earlier, Error *error)
{
    write_title(page);
    if (page->report)
        TRY(write_run(page, error));
    TRY(write_earlier(page, earlier, error));
    if (file_exists(path_in(page->folder, FAULT_MATRIX_STEM, ".gp").text)) {
        fputs("<h2>Planted faults</h2>\n", page->stream);
        TRY(gallery_show_stem(&page->gallery, FAULT_MATRIX_STEM, error));
    }
    html_close(page->stream);
    return STATUS_OK;
}

Path index_page_path(const char *folder)
{
    const Path usual = path_in(folder, "index", ".html");
    Error ignored;
    return output_check(usual.text, &ignored) == STATUS_OK ? usual : path_in(folder, "pbdcheck", ".html");
}

Status index_page_write(const char *folder, const json_t *report, const json_t *earlier, const json_t *saved,
                        Error *error)
{
    OutputFile file;
    TRY(output_open(&file, index_page_path(folder).text, error));
    Page page = {.stream = file.stream,
                 .folder = folder,
                 .report = report,
                 .results = json_object_get(report, "results"),
                 .sections = json_object(),
                 .gallery = {.stream = file.stream, .folder = folder, .shown = json_object()}};
    Report verdicts = {0};
    Status status = folders_open(&page.folders, saved, error);
    if (status == STATUS_OK && report)
        status = report_from_json(path_in(folder, REPORT_FILE, "").text, report, &verdicts, error);
    if (status == STATUS_OK)
        status = overview_make(&page.overview, &verdicts, error);
    if (status == STATUS_OK)
        status =
            page.sections && page.gallery.shown ? write_page(&page, earlier, error) : OUT_OF_MEMORY(error);
    overview_free(&page.overview);
    report_free(&verdicts);
    folders_close(&page.folders);
    json_decref(page.sections);
    json_decref(page.gallery.shown);
    text_free(&page.options);
    return output_close(&file, status, error);
}
