#include "report/output/documents.h"

#include "report/curves/curves.h"
#include "report/latex/latex_tables.h"
#include "report/latex/summary_tables.h"
#include "report/output/earlier.h"
#include "report/output/output_folder.h"
#include "report/output/packed_figures.h"
#include "report/page/index_page.h"
#include "report/point_settings.h"
#include "report/report_json.h"
#include "util/files.h"
#include "util/path.h"

static Status write_tables(const char *folder, const json_t *report, const json_t *earlier, FigureScope scope,
                           Error *error)
{
    json_t *stems = json_object();
    const json_t *results = json_object_get(report, "results"), *older = json_object_get(earlier, "results");
    Error later;
    Status status = report_json_stems(results, stems, error);
    if (status == STATUS_OK && scope == DRAW_ALL)
        status = report_json_stems(older, stems, error);
    for (void *stem = json_object_iter(stems); stem; stem = json_object_iter_next(stems, stem))
        if (!ends_with(json_object_iter_key(stem), CURVES_ENDING)) // that table has the user's labels
            keep_first(&status, error, latex_table_from_csv(folder, json_object_iter_key(stem), &later),
                       &later);
    json_t *settings = point_settings(report, NULL), *older_settings = point_settings(earlier, report);
    keep_first(&status, error, summary_tables_write(folder, results, settings, &later), &later);
    if (json_array_size(older) > 0)
        keep_first(
            &status, error,
            summary_tables_write(path_in(folder, EARLIER_FOLDER, "").text, older, older_settings, &later),
            &later);
    json_decref(settings);
    json_decref(older_settings);
    json_decref(stems);
    return status;
}

Status documents_write(const char *folder, FigureScope scope, Error *error)
{
    const Path path = path_in(folder, REPORT_FILE, "");
    json_t *report = NULL, *earlier = earlier_experiments(folder), *saved = saved_experiments(folder);
    Error later;
    Status status = file_exists(path.text) ? report_json_read(path.text, &report, error) : STATUS_OK;
    if (status == STATUS_OK && !(earlier && saved))
        status = OUT_OF_MEMORY(error);
    if (status == STATUS_OK) {
        status =
            report && scope != DRAW_FAULTS ? write_tables(folder, report, earlier, scope, error) : STATUS_OK;
        keep_first(&status, error, index_page_write(folder, report, earlier, saved, &later), &later);
    }
    json_decref(report);
    json_decref(earlier);
    json_decref(saved);
    return status;
}

Status figures_require_results(const char *folder, Error *error)
{
    const Path path = path_in(folder, REPORT_FILE, "");
    if (!file_exists(path.text))
        return file_exists(path_in(folder, FAULT_MATRIX_STEM, ".gp").text)
                   ? STATUS_OK
                   : FAIL_AT(error, folder, 0, "no saved results here: neither %s nor %s.gp", REPORT_FILE,
                             FAULT_MATRIX_STEM);
    json_t *report;
    const Status status = report_json_read(path.text, &report, error);
    json_decref(report);
    return status;
}

static Status list_figures(const char *folder, const FigureStyle *style, json_t *stems, Error *error)
{
    json_t *report = NULL;
    Status status = STATUS_OK;
    if (style->scope == DRAW_RUN)
        status = report_json_read(path_in(folder, REPORT_FILE, "").text, &report, error);
    else if (style->scope == DRAW_ALL && !(report = saved_experiments(folder)))
        status = OUT_OF_MEMORY(error);
    if (status == STATUS_OK)
        status = report_json_figures(report, stems, error);
    json_decref(report);
    if (style->scope != DRAW_RUN && json_object_set(stems, FAULT_MATRIX_STEM, json_null()) != 0)
        return OUT_OF_MEMORY(error);
    return status;
}

Status figures_draw(const char *folder, const FigureStyle *style, size_t *drawn, Error *error)
{
    *drawn = 0;
    TRY(figures_require_results(folder, error));
    Destination *destination;
    json_t *stems = json_object();
    Status status = output_folder_open(&destination, folder, DESTINATION_FOLDER, NULL, error);
    if (status == STATUS_OK)
        status = list_figures(folder, style, stems, error);
    if (status == STATUS_OK) {
        Error later;
        status = style->scope == DRAW_ALL ? packed_figures_unpack(folder, stems, error) : STATUS_OK;
        keep_first(&status, error, figures_draw_listed(folder, style, stems, drawn, &later), &later);
        keep_first(&status, error, documents_write(folder, style->scope, &later), &later);
    }
    json_decref(stems);
    destination_close(destination);
    return status;
}
