#include "report/layout.h"

#include "report/curves/curves.h"
#include "report/curves/ladders.h"
#include "report/point_settings.h"
#include "util/assets.h"
#include "util/path.h"
#include "util/text.h"

#include <string.h>
#include <strings.h>

SafeName safe_name(const char *name)
{
    SafeName safe = {{0}};
    size_t length = 0;
    for (const char *c = name; *c && length + 1 < sizeof safe.text; c++) {
        if (*c != '-' && strchr(NAME_CHARACTERS, *c))
            safe.text[length++] = *c;
        else if (length > 0 && safe.text[length - 1] != '-')
            safe.text[length++] = '-';
    }
    if (length > 0 && safe.text[length - 1] == '-')
        safe.text[length - 1] = '\0';
    if (length == 0)
        FORMAT(safe.text, "unnamed");
    return safe;
}

static json_t *indices_of(const Layout *layout, const char *experiment)
{
    return json_object_get(layout->indices, saved_name(experiment).text);
}

Figure *figure_of(const Layout *layout, const char *experiment, size_t k)
{
    const json_t *index = json_array_get(indices_of(layout, experiment), k);
    return index ? &layout->figures[json_integer_value(index)] : NULL;
}

// Some file systems ignore case.
static bool is_taken(const Layout *layout, const char *experiment, const char *stem)
{
    const Figure *figure;
    for (size_t k = 0; (figure = figure_of(layout, experiment, k)); k++)
        if (strcasecmp(figure->stem, stem) == 0)
            return true;
    return false;
}

static const char *unused_stem(Layout *layout, const char *experiment, const char *name)
{
    const char *folder = folder_of(&layout->folders, experiment);
    const SafeName safe = safe_name(name);
    const char *stem = folder ? pool_printf(&layout->pool, "%s/%s", folder, safe.text) : NULL;
    for (size_t copy = 2; stem && is_taken(layout, experiment, stem); copy++)
        stem = pool_printf(&layout->pool, "%s/%s-%zu", folder, safe.text, copy);
    return stem;
}

static bool has_rows(const Table *table)
{
    return table->kind && table->rows > 0;
}

static void add_figure(Layout *layout, const char *experiment, const char *name, Series series)
{
    const char *stem = unused_stem(layout, experiment, name);
    if (!indices_of(layout, experiment))
        json_object_set_new(layout->indices, saved_name(experiment).text, json_array());
    if (!stem ||
        json_array_append_new(indices_of(layout, experiment), json_integer((json_int_t)layout->count)) != 0) {
        layout->pool.failed = true;
        return;
    }
    layout->figures[layout->count++] =
        (Figure){.experiment = experiment,
                 .definition = json_object_get(layout->definitions, experiment),
                 .stem = stem,
                 .series = {series},
                 .series_count = 1};
}

static bool can_join(const Figure *figure, const Result *result)
{
    const Series *first = &figure->series[0];
    return !figure->of_points && first->result && first->table == &first->result->series &&
           figure->series_count < MAX_SERIES && strcmp(figure->experiment, result->experiment) == 0 &&
           strcmp(first->result->check, result->check) == 0 &&
           strcmp(first->table->kind, result->series.kind) == 0 &&
           first->table->width == result->series.width;
}

static void place_series(Layout *layout, const Result *result)
{
    const Series series = {result, &result->series};
    Figure *figure;
    for (size_t k = 0; (figure = figure_of(layout, result->experiment, k)); k++) {
        if (can_join(figure, result)) {
            figure->series[figure->series_count++] = series;
            return;
        }
    }
    add_figure(layout, result->experiment, result->check, series);
}

static bool sums_up_ladders(const Layout *layout, const Report *report, const Result *sweep)
{
    if (!json_object_get(json_object_get(layout->definitions, sweep->experiment), "vary"))
        return false;
    for (const Result *point = report->results; point < sweep; point++)
        if (is_ladder_table(&point->series) && is_point_of(point->experiment, sweep->experiment) &&
            strcmp(point->check, sweep->check) == 0 && strcmp(point->backend, sweep->backend) == 0)
            return true;
    return false;
}

static void place_curves(Layout *layout, const Result *sweep)
{
    const Series series = {sweep, &sweep->series};
    Figure *figure;
    for (size_t k = 0; (figure = figure_of(layout, sweep->experiment, k)); k++) {
        if (figure->of_points && strcmp(figure->series[0].result->check, sweep->check) == 0) {
            if (figure->series_count < MAX_SERIES)
                figure->series[figure->series_count++] = series;
            return;
        }
    }
    char name[sizeof sweep->check + sizeof CURVES_ENDING];
    FORMAT(name, "%s" CURVES_ENDING, sweep->check);
    add_figure(layout, sweep->experiment, name, series);
    if (!layout->pool.failed)
        layout->figures[layout->count - 1].of_points = true;
}

SafeName error_map_name(const char *check, const char *backend)
{
    SafeName name;
    FORMAT(name.text, "%s-%s-map", check, backend);
    return name;
}

Status layout_plan(Layout *layout, const Report *report, const json_t *saved, Error *error)
{
    *layout = (Layout){.indices = json_object(), .definitions = json_object()};
    TRY(folders_open(&layout->folders, saved, error));
    layout->figures = POOL_NEW(&layout->pool, Figure, report->experiment_count + 3 * report->result_count);
    if (!layout->figures)
        return OUT_OF_MEMORY(error);
    for (size_t k = 0; k < report->experiment_count; k++) {
        const ExperimentRecord *record = &report->experiments[k];
        if (record->definition &&
            json_object_set_nocheck(layout->definitions, record->name, record->definition) != 0)
            return OUT_OF_MEMORY(error);
        if (has_rows(&record->scene))
            add_figure(layout, record->name, "scene", (Series){NULL, &record->scene});
    }
    for (size_t k = 0; k < report->result_count; k++) {
        const Result *result = &report->results[k];
        if (sums_up_ladders(layout, report, result))
            place_curves(layout, result);
        if (has_rows(&result->series))
            place_series(layout, result);
        if (has_rows(&result->error_map)) {
            const SafeName name = error_map_name(result->check, result->backend);
            add_figure(layout, result->experiment, name.text, (Series){result, &result->error_map});
        }
    }
    return layout->pool.failed ? OUT_OF_MEMORY(error) : STATUS_OK;
}

void layout_free(Layout *layout)
{
    json_decref(layout->indices);
    json_decref(layout->definitions);
    folders_close(&layout->folders);
    pool_free(&layout->pool);
    *layout = (Layout){0};
}

bool figure_shows(const Figure *figure, const Table *table)
{
    for (size_t k = 0; k < figure->series_count; k++)
        if (figure->series[k].table == table)
            return true;
    return false;
}

bool has_plot_template(const char *kind)
{
    return asset_text(path_in("plots", kind, ".gp").text) != NULL;
}

Path pack_path(const char *folder, const char *stem)
{
    Path path;
    FORMAT(path.text, "%s/%.*s/" PACK_FILE, folder, (int)strcspn(stem, "/"), stem);
    return path;
}

bool is_figure_stem(const char *path)
{
    const size_t folder = strspn(path, NAME_CHARACTERS);
    if (folder == 0 || path[folder] != '/')
        return false;
    const size_t name = strspn(path + folder + 1, NAME_CHARACTERS);
    return name > 0 && path[folder + 1 + name] == '\0';
}
