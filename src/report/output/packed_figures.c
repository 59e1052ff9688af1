#include "report/output/packed_figures.h"

#include "report/curves/ladders.h"
#include "report/output/documents.h"
#include "report/overview/overview.h"
#include "report/plots/figure_files.h"
#include "report/plots/plot_script.h"
#include "report/plots/plot_values.h"
#include "report/result_json.h"
#include "util/destination.h"
#include "util/files.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>
#include <zlib.h>

enum { LARGEST_PACK = 1 << 30 };

static bool has_failure(const Layout *layout, const Report *report, const Figure *scene)
{
    for (const Result *result = report->results; result < report->results + report->result_count; result++)
        if (result->verdict == VERDICT_FAIL && figure_of(layout, result->experiment, 0) == scene)
            return true;
    return false;
}

// A figure that was unpacked before stays so, since a paper may include it.
static bool is_wanted(const Overview *overview, const Layout *layout, const Figure *figure,
                      const char *folder)
{
    if (figure->of_points || !has_plot_template(figure->series[0].table->kind) ||
        file_exists(path_in(folder, figure->stem, ".gp").text) || figure_has_latex(folder, figure->stem))
        return true;
    if (!figure->series[0].result)
        return has_failure(layout, overview->report, figure);
    for (const Series *series = figure->series; series < figure->series + figure->series_count; series++)
        if (is_problem(series->result) || overview_features(overview, series->result))
            return true;
    return false;
}

json_t *packed_figures_choose(const Report *report, const Layout *layout, const char *folder)
{
    json_t *packed = json_object();
    if (!report_is_brief(report))
        return packed;
    Overview overview;
    Error ignored; // it can only run out of memory
    bool whole = overview_make(&overview, report, &ignored) == STATUS_OK;
    for (const Figure *figure = layout->figures; whole && figure < layout->figures + layout->count; figure++)
        whole = is_wanted(&overview, layout, figure, folder) ||
                json_object_set(packed, figure->stem, json_null()) == 0;
    overview_free(&overview);
    if (!whole)
        json_decref(packed);
    return whole ? packed : NULL;
}

// The table of a ladder stays, since errors.csv and the figures of several ladders are made from it.
static Status add_entry(json_t *pack, const Figure *figure, const char *folder, Error *error)
{
    const bool with_table = !is_ladder_table(figure->series[0].table);
    Text values = {0}, table = {0};
    plot_values_append(&values, figure);
    Status status = with_table
                        ? file_read(path_in(folder, figure->stem, ".csv").text, LARGEST_PACK, &table, error)
                        : STATUS_OK;
    json_t *entry = json_pack("{s:s, s:o}", "kind", figure->series[0].table->kind, "values",
                              json_text(text_string(&values)));
    const bool whole =
        !values.failed &&
        (!with_table || json_object_set_new(entry, "table", json_text(text_string(&table))) == 0);
    if ((json_object_set_new(pack, figure->stem, entry) != 0 || !whole) && status == STATUS_OK)
        status = OUT_OF_MEMORY(error);
    text_free(&values);
    text_free(&table);
    return status;
}

static int write_block(const char *bytes, size_t length, void *packing)
{
    return gzfwrite(bytes, 1, length, packing) == length ? 0 : -1;
}

static Status write_pack(const char *path, const json_t *pack, Error *error)
{
    OutputFile file;
    TRY(output_open(&file, path, error));
    gzFile packing = gzdopen(fcntl(fileno(file.stream), F_DUPFD_CLOEXEC, 0), "wb");
    const bool dumped = packing && json_dump_callback(pack, write_block, packing, JSON_INDENT(1)) == 0;
    const bool written = gzclose(packing) == Z_OK && dumped;
    return output_close(&file, written ? STATUS_OK : fail_to_write(path, errno, error), error);
}

static Status save_experiment(const Layout *layout, const char *experiment, const json_t *packed,
                              const char *folder, Error *error)
{
    json_t *pack = json_object();
    const Figure *figure;
    Status status = STATUS_OK;
    for (size_t k = 0; status == STATUS_OK && (figure = figure_of(layout, experiment, k)); k++)
        if (json_object_get(packed, figure->stem))
            status = add_entry(pack, figure, folder, error);
    if (status == STATUS_OK && json_object_size(pack) > 0)
        status = write_pack(pack_path(folder, figure_of(layout, experiment, 0)->stem).text, pack, error);
    for (void *entry = json_object_iter(pack); entry && status == STATUS_OK;
         entry = json_object_iter_next(pack, entry))
        if (json_object_get(json_object_iter_value(entry), "table"))
            output_remove(path_in(folder, json_object_iter_key(entry), ".csv").text);
    json_decref(pack);
    return status;
}

Status packed_figures_save(const Layout *layout, const json_t *packed, const char *folder, Error *error)
{
    Status status = STATUS_OK;
    Error later;
    for (void *entry = json_object_iter(layout->indices); entry;
         entry = json_object_iter_next(layout->indices, entry))
        keep_first(&status, error,
                   save_experiment(layout, json_object_iter_key(entry), packed, folder, &later), &later);
    return status;
}

static size_t read_block(void *bytes, size_t length, void *packing)
{
    const int count = gztell(packing) < LARGEST_PACK ? gzread(packing, bytes, (unsigned)length) : -1;
    return count < 0 ? (size_t)-1 : (size_t)count;
}

// The caller releases *pack, also after a failure.
static Status read_pack(const char *path, json_t **pack, Error *error)
{
    json_error_t problem;
    gzFile packing = gzopen(path, "rbe");
    *pack = packing ? json_load_callback(read_block, packing, 0, &problem) : NULL;
    int trouble = Z_OK;
    gzerror(packing, &trouble);
    if (gzclose(packing) != Z_OK || trouble != Z_OK || !json_is_object(*pack))
        return FAIL_AT(error, path, 0,
                       "the file is damaged or cannot be read; delete it, and run `verify` again");
    return STATUS_OK;
}

static Status unpack_figure(const char *folder, const char *stem, const json_t *entry, Error *error)
{
    const Path script = path_in(folder, stem, ".gp");
    if (file_exists(script.text) || !has_plot_template(string_at(entry, "kind")))
        return STATUS_OK;
    if (json_object_get(entry, "table"))
        TRY(file_write(path_in(folder, stem, ".csv").text, string_at(entry, "table"), error));
    return plot_script_save(script.text, string_at(entry, "kind"), string_at(entry, "values"), error);
}

// A pack may come from anywhere, so only figures that the report names are taken from it.
static Status unpack(const char *folder, const char *path, const json_t *stems, Error *error)
{
    json_t *pack;
    Status status = read_pack(path, &pack, error);
    for (void *entry = json_object_iter(pack); entry && status == STATUS_OK;
         entry = json_object_iter_next(pack, entry))
        if (json_object_get(stems, json_object_iter_key(entry)))
            status = unpack_figure(folder, json_object_iter_key(entry), json_object_iter_value(entry), error);
    json_decref(pack);
    if (status == STATUS_OK)
        output_remove(path);
    return status;
}

Status packed_figures_unpack(const char *folder, json_t *stems, Error *error)
{
    Status status = STATUS_OK;
    Error later;
    for (void *stem = json_object_iter(stems); stem; stem = json_object_iter_next(stems, stem)) {
        const Path path = pack_path(folder, json_object_iter_key(stem));
        if (is_figure_stem(json_object_iter_key(stem)) && file_opens_with(path.text, ""))
            keep_first(&status, error, unpack(folder, path.text, stems, &later), &later);
    }
    return status;
}
