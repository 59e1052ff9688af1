// Fills the output folder, and clears what an earlier run left there.
#include "report/report.h"

#include "base/files.h"
#include "report/csv_tables.h"
#include "report/documents.h"
#include "report/junit.h"
#include "report/latex_tables.h"
#include "report/path.h"
#include "report/pictures.h"
#include "report/plot_script.h"
#include "report/plot_template.h"
#include "report/plot_values.h"
#include "report/report_json.h"

#include <unistd.h>

static Status save_json(const Report *report, const Layout *layout, const char *folder, Error *error)
{
    OutputFile file;
    TRY(output_open(&file, path_in(folder, REPORT_FILE, "").text, error));
    return output_close(&file, report_json_write(file.stream, report, layout, error), error);
}

static Status save_verdicts(const Report *report, const char *folder, Error *error)
{
    OutputFile file;
    TRY(output_open(&file, path_in(folder, "verdicts.csv", "").text, error));
    csv_write_verdicts(file.stream, report);
    return output_close(&file, STATUS_OK, error);
}

static Status save_figure(const Figure *figure, const char *folder, Error *error)
{
    for (size_t k = 0; k < figure->series_count; k++)
        if (figure->series[k].table->failed)
            return OUT_OF_MEMORY(error);
    const Path table = path_in(folder, figure->stem, ".csv");
    OutputFile file;
    TRY(make_parent_folders(table.text, error));
    pictures_remove(folder, figure->stem);
    TRY(output_open(&file, table.text, error));
    csv_write_figure(file.stream, figure);
    TRY(output_close(&file, STATUS_OK, error));

    const char *kind = figure->series[0].table->kind;
    if (!has_plot_template(kind))
        return STATUS_OK;
    Text values = {0};
    plot_values_append(&values, figure);
    const Status status = values.failed ? (Status)OUT_OF_MEMORY(error)
                                        : plot_script_save(path_in(folder, figure->stem, ".gp").text, kind,
                                                           text_string(&values), error);
    text_free(&values);
    return status;
}

// The user's own files and edited scripts stay, and so does a folder that holds any.
static void retire_figure(const char *folder, const char *stem)
{
    pictures_remove(folder, stem);
    plot_script_retire(path_in(folder, stem, ".gp").text);
    remove(path_in(folder, stem, LATEX_TABLE_ENDING).text);
    Path table = path_in(folder, stem, ".csv");
    remove(table.text);
    table.text[path_basename(table.text) - table.text] = '\0';
    rmdir(table.text);
}

// report.json comes first: if it cannot be written the earlier run stays intact, and if a later file cannot,
// the verdicts are safe and the next run knows what to clear.
static Status save_all(const Report *report, const Layout *layout, json_t *earlier, const char *folder,
                       Error *error)
{
    TRY(make_folders(folder, error));
    TRY(save_json(report, layout, folder, error));
    for (void *stem = json_object_iter(earlier); stem; stem = json_object_iter_next(earlier, stem))
        retire_figure(folder, json_object_iter_key(stem));
    TRY(junit_save(report, NULL, folder, error));
    TRY(save_verdicts(report, folder, error));
    for (size_t k = 0; k < layout->count; k++)
        TRY(save_figure(&layout->figures[k], folder, error));
    return documents_write(folder, error);
}

Status report_save(const Report *report, const char *folder, Error *error)
{
    if (!*folder)
        return FAIL(error, STATUS_BAD_INPUT, "the output folder's name is empty");
    // A missing or damaged earlier report lists nothing.
    json_t *earlier;
    Error unreadable;
    (void)report_json_figures(path_in(folder, REPORT_FILE, "").text, &earlier, &unreadable);
    Layout layout;
    Status status = layout_plan(&layout, report, error);
    if (status == STATUS_OK)
        status = save_all(report, &layout, earlier, folder, error);
    layout_free(&layout);
    json_decref(earlier);
    return status;
}
