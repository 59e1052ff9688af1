// What pbdcheck reads back from an output folder. An input that starts with '{' is report.json, then after
// each form feed the next of FILES. Any other is the body of a shard or a cache entry.
#include "fuzz.h"

#include "report/baseline.h"
#include "report/curves/curves.h"
#include "report/curves/ladders.h"
#include "report/error_table.h"
#include "report/output/documents.h"
#include "report/plots/latex_figure.h"
#include "report/plots/svg.h"
#include "report/point_settings.h"
#include "report/report_json.h"
#include "study/cache/archive.h"
#include "util/files.h"

#include <stdlib.h>
#include <string.h>

static const char *const FILES[] = {"report.json", "a/b.csv", "a/b.gp", "drawn.svg"};

static void require_read_or_refused(Status status, const Error *error)
{
    if (status != STATUS_OK && status != STATUS_BAD_INPUT)
        broken("a saved file is read, or is bad input", error->message);
}

static void require_absent(const char *path, const char *markup)
{
    Text text = {0};
    Error error;
    if (file_read(path, SIZE_MAX, &text, &error) == STATUS_OK && strstr(text.data, markup))
        broken("a user's text stays text", path);
    text_free(&text);
    remove(path);
}

static void use_as_baseline(void)
{
    Report report;
    Error error;
    const Status status = report_load(FILES[0], &report, &error);
    require_read_or_refused(status, &error);
    if (status != STATUS_OK)
        return;
    FILE *printed = fopen("printed", "w");
    REQUIRE(printed);
    baseline_print_changes(printed, &report, &report);
    fclose(printed);
    require_absent("printed", "\033");
    report_free(&report);
}

// The first experiment's `figure` is the choice.
static void save_curves(const json_t *report)
{
    const json_t *record = json_array_get(json_object_get(report, "experiments"), 0);
    json_t *settings = point_settings(report, NULL), *ladders = json_array(), *unread = json_array();
    Error error;
    require_ok(ladders_read(".", report, settings, ladders, unread, &error), &error);
    if (curves_save(".", "a/c", ladders, definition_at(record, "definition.figure"), &error) == STATUS_OK)
        require_absent("a/c-table.tex", "\\USER");
    json_decref(json_pack("[ooo]", settings, ladders, unread));
}

static void tabulate_errors(void)
{
    json_t *report;
    Error error;
    if (report_json_read(FILES[0], &report, &error) == STATUS_OK) {
        json_t *table = error_table_read(".", report, report);
        require_ok(error_table_save(table, ERRORS_FILE, &error), &error);
        require_absent(ERRORS_FILE, "\033");
        json_decref(table);
        save_curves(report);
    }
    json_decref(report);
}

static void read_folder(Input input)
{
    Error error;
    require_ok(make_folders("a", &error), &error);
    const char *section = input.text;
    for (size_t k = 0; k < COUNT_OF(FILES); k++) {
        const size_t length = strcspn(section, "\f");
        put_file(FILES[k], section, length);
        section += length + (section[length] != '\0');
    }
    use_as_baseline();
    tabulate_errors();
    require_read_or_refused(latex_figure_prepare(".", "a/b", &error), &error);
    require_ok(svg_tidy("drawn.svg", &error), &error);
    require_read_or_refused(documents_write(".", DRAW_ALL, &error), &error);
    require_absent("index.html", "<USER");
    for (const char *const *path = (const char *[]){"verdicts.tex", "orders.tex", "a/b-table.tex", NULL};
         *path; path++)
        require_absent(*path, "\\USER");
}

// What is read can be written again, unless memory runs out.
static void read_body(Archive *archive, bool is_trajectory)
{
    Report report = {0};
    Trajectory trajectory = {0};
    Archive copy = {0};
    for (Archive **each = (Archive *[]){archive, &copy, NULL}; *each && !archive->failed; each++) {
        if (is_trajectory)
            archive_trajectory(*each, &trajectory);
        else
            archive_report(*each, &report);
    }
    REQUIRE(!copy.failed && copy.bytes.length <= 64 * archive->bytes.length);
    archive_free(&copy);
    trajectory_free(&trajectory);
    report_free(&report);
}

static void read_archive(Input input)
{
    Archive archive;
    Error error;
    REQUIRE(archive_load(&archive, INPUT_PATH, (Digest){0}, &error) == STATUS_BAD_INPUT);
    archive_free(&archive);
    // No mutation would get past the checksum, so it is made to fit.
    archive_bytes(&archive, (char *)input.text, input.size);
    require_ok(archive_save(&archive, "sealed", (Digest){0}, &error), &error);
    archive_free(&archive);
    for (int is_trajectory = 0; is_trajectory < 2; is_trajectory++) {
        require_ok(archive_load(&archive, "sealed", (Digest){0}, &error), &error);
        read_body(&archive, is_trajectory);
        archive_free(&archive);
    }
}

void fuzz_saved(Input input)
{
    (*input.text == '{' ? read_folder : read_archive)(input);
}
