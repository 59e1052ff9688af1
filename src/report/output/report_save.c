#include "report/output/report_save.h"

#include "report/csv_tables.h"
#include "report/curves/curves.h"
#include "report/error_table.h"
#include "report/junit.h"
#include "report/output/documents.h"
#include "report/output/earlier.h"
#include "report/output/output_folder.h"
#include "report/output/packed_figures.h"
#include "report/page/index_page.h"
#include "report/plots/figure_files.h"
#include "report/plots/plot_script.h"
#include "report/plots/plot_values.h"
#include "report/point_settings.h"
#include "report/report_json.h"
#include "util/files.h"
#include "util/path.h"

static Status require_writable_experiment(const char *folder, const char *own, json_t *checks,
                                          const FigureStyle *style, Error *error)
{
    static const char *const BACKENDS[] = {"reference", "opencl", "external"};
    if (!file_exists(path_in(folder, own, "").text))
        return STATUS_OK;
    TRY(output_check(pack_path(folder, own).text, error));
    TRY(figure_require_writable(folder, path_in(own, "scene", "").text, style, error));
    for (void *entry = json_object_iter(checks); entry; entry = json_object_iter_next(checks, entry)) {
        const char *check = json_object_iter_key(entry);
        TRY(figure_require_writable(folder, path_in(own, check, "").text, style, error));
        TRY(figure_require_writable(folder, path_in(own, check, CURVES_ENDING).text, style, error));
        for (size_t k = 0; k < COUNT_OF(BACKENDS); k++)
            TRY(figure_require_writable(
                folder, path_in(own, error_map_name(check, BACKENDS[k]).text, "").text, style, error));
    }
    return STATUS_OK;
}

static Status require_writable_summaries(const char *folder, Error *error)
{
    const Path earlier = path_in(folder, EARLIER_FOLDER, ""), kept = path_in(earlier.text, EARLIER_FILE, "");
    TRY(output_check(path_in(folder, REPORT_FILE, "").text, error));
    TRY(output_check(path_in(folder, JUNIT_FILE, "").text, error));
    TRY(output_check(index_page_path(folder).text, error));
    TRY(require_writable_parent(kept.text, error));
    TRY(output_check(kept.text, error));
    for (const char *const *name = SUMMARY_FILES; *name; name++) {
        TRY(output_check(path_in(folder, *name, "").text, error));
        TRY(output_check(path_in(earlier.text, *name, "").text, error));
    }
    return STATUS_OK;
}

Status report_require_writable(const char *folder, json_t *plan, const FigureStyle *style, Error *error)
{
    TRY(require_writable_summaries(folder, error));
    json_t *saved = saved_experiments(folder);
    Folders folders;
    Status status = folders_open(&folders, saved, error);
    for (void *entry = json_object_iter(plan); entry && status == STATUS_OK;
         entry = json_object_iter_next(plan, entry)) {
        const char *own = folder_of(&folders, json_object_iter_key(entry));
        status = saved && own
                     ? require_writable_experiment(folder, own, json_object_iter_value(entry), style, error)
                     : OUT_OF_MEMORY(error);
    }
    folders_close(&folders);
    json_decref(saved);
    return status;
}

static Status save_json(const Report *report, const Layout *layout, const char *folder, Error *error)
{
    OutputFile file;
    TRY(output_open(&file, path_in(folder, REPORT_FILE, "").text, error));
    return output_close(&file, report_json_write(file.stream, report, layout, error), error);
}

static Status save_verdicts(const Report *report, const json_t *saved, const json_t *newer,
                            const char *folder, Error *error)
{
    json_t *settings = point_settings(saved, newer);
    const Status status =
        csv_save_verdicts(report, settings, path_in(folder, "verdicts.csv", "").text, error);
    json_decref(settings);
    return status;
}

static Status save_earlier_verdicts(const char *folder, const json_t *newer, Error *error)
{
    const Path own = path_in(folder, EARLIER_FOLDER, ""), path = path_in(own.text, EARLIER_FILE, "");
    if (!file_exists(path.text))
        return STATUS_OK;
    Report earlier;
    TRY(report_load(path.text, &earlier, error));
    json_t *saved = earlier_experiments(folder);
    const Status status = save_verdicts(&earlier, saved, newer, own.text, error);
    json_decref(saved);
    report_free(&earlier);
    return status;
}

static Status save_errors(const char *folder, const json_t *report, const json_t *newer, const char *name,
                          Error *error)
{
    json_t *table = error_table_read(folder, report, newer);
    const Status status = error_table_save(table, path_in(folder, name, "").text, error);
    json_decref(table);
    return status;
}

// From the saved files, since those are all that is left of the earlier experiments.
static Status save_all_errors(const char *folder, const json_t *report, Error *error)
{
    json_t *earlier = earlier_experiments(folder);
    Status status = save_errors(folder, report, NULL, ERRORS_FILE, error);
    if (status == STATUS_OK && json_array_size(json_object_get(earlier, "results")) > 0)
        status = save_errors(folder, earlier, report, EARLIER_FOLDER "/" ERRORS_FILE, error);
    json_decref(earlier);
    return status;
}

static Status save_figure(const Figure *figure, const json_t *report, bool is_packed, const char *folder,
                          Error *error)
{
    for (size_t k = 0; k < figure->series_count; k++)
        if (figure->series[k].table->failed)
            return OUT_OF_MEMORY(error);
    const Path table = path_in(folder, figure->stem, ".csv");
    figure_remove(folder, figure->stem);
    if (figure->of_points) // their files are saved by now
        return curves_save_sweep(folder, figure->stem, report, saved_name(figure->experiment).text,
                                 figure->series[0].result->check, error);
    TRY(make_parent_folders(table.text, error));
    TRY(csv_save_figure(figure, report, table.text, error));

    const char *kind = figure->series[0].table->kind;
    if (is_packed || !has_plot_template(kind))
        return STATUS_OK;
    Text values = {0};
    plot_values_append(&values, figure);
    const Status status = values.failed ? (Status)OUT_OF_MEMORY(error)
                                        : plot_script_save(path_in(folder, figure->stem, ".gp").text, kind,
                                                           text_string(&values), error);
    text_free(&values);
    return status;
}

static void remove_outdated(const char *folder, json_t *stems)
{
    for (void *stem = json_object_iter(stems); stem; stem = json_object_iter_next(stems, stem)) {
        output_remove(pack_path(folder, json_object_iter_key(stem)).text);
        figure_remove(folder, json_object_iter_key(stem));
    }
}

// The earlier experiments and report.json are saved first: if either fails, the previous run stays intact.
// After that, one file that cannot be written does not stop the others.
static Status save_all(const Report *report, const Layout *layout, const json_t *saved, json_t *outdated,
                       const json_t *packed, const char *folder, Error *error)
{
    TRY(earlier_save(folder, saved, report, outdated, error));
    TRY(save_json(report, layout, folder, error));
    Error later;
    Status status = junit_save(report, NULL, folder, error);
    for (size_t k = 0; k < layout->count; k++)
        keep_first(&status, error, figure_remember_latex(folder, layout->figures[k].stem, &later), &later);
    remove_outdated(folder, outdated);
    json_t *written;
    keep_first(&status, error, report_json_read(path_in(folder, REPORT_FILE, "").text, &written, &later),
               &later);
    keep_first(&status, error, save_verdicts(report, written, NULL, folder, &later), &later);
    keep_first(&status, error, save_earlier_verdicts(folder, written, &later), &later);
    for (const Figure *figure = layout->figures; figure < layout->figures + layout->count; figure++)
        keep_first(
            &status, error,
            save_figure(figure, written, json_object_get(packed, figure->stem) != NULL, folder, &later),
            &later);
    keep_first(&status, error, packed_figures_save(layout, packed, folder, &later), &later);
    keep_first(&status, error, save_all_errors(folder, written, &later), &later);
    json_decref(written);
    keep_first(&status, error, documents_write(folder, DRAW_RUN, &later), &later);
    return status;
}

Status report_save(const Report *report, const char *folder, Error *error)
{
    Destination *destination;
    Layout layout = {0};
    Status status = output_folder_open(&destination, folder, DESTINATION_FOLDER, NULL, error);
    json_t *saved = saved_experiments(folder), *outdated = json_object();
    if (status == STATUS_OK)
        status = saved && outdated ? layout_plan(&layout, report, saved, error) : OUT_OF_MEMORY(error);
    json_t *packed = status == STATUS_OK ? packed_figures_choose(report, &layout, folder) : NULL;
    if (status == STATUS_OK)
        status =
            packed ? save_all(report, &layout, saved, outdated, packed, folder, error) : OUT_OF_MEMORY(error);
    json_decref(packed);
    layout_free(&layout);
    json_decref(saved);
    json_decref(outdated);
    destination_close(destination);
    return status;
}
