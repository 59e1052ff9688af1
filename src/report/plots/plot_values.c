#include "report/plots/plot_values.h"

#include "report/escape.h"
#include "report/report_json.h"
#include "util/files.h"
#include "util/number.h"
#include "util/pool.h"

#include <ctype.h>
#include <string.h>

void plot_values_append_string(Text *values, const char *name, const char *text)
{
    text_printf(values, "%s = ", name);
    append_gnuplot_string(values, text);
    text_printf(values, "\n");
}

void plot_values_append_strings(Text *values, const char *name, const char *const *texts, size_t count)
{
    text_printf(values, "array %s[%zu]\n", name, count);
    for (size_t k = 0; k < count; k++) {
        char element[64];
        FORMAT(element, "%s[%zu]", name, k + 1);
        plot_values_append_string(values, element, texts[k]);
    }
}

// Always with a point or an exponent, because gnuplot divides integers as integers.
static void append_real(Text *values, double value)
{
    const NumberText number = number_exact(value);
    text_printf(values, "%s%s", number.text, strpbrk(number.text, ".e") ? "" : ".0");
}

static void append_identifier(Text *values, const char *name)
{
    for (const char *c = name; *c; c++)
        text_append(values, isascii(*c) && isalnum((unsigned char)*c) ? c : "_", 1);
}

static void append_results(Text *values, const Figure *figure)
{
    const char *backends[MAX_SERIES], *verdicts[MAX_SERIES], *outcomes[MAX_SERIES];
    for (size_t k = 0; k < figure->series_count; k++) {
        const Result *result = figure->series[k].result;
        backends[k] = result->backend;
        verdicts[k] = VERDICT_NAMES[result->verdict];
        outcomes[k] = result->outcome;
    }
    plot_values_append_string(values, "check", figure->series[0].result->check);
    plot_values_append_strings(values, "backend", backends, figure->series_count);
    plot_values_append_strings(values, "verdict", verdicts, figure->series_count);
    plot_values_append_strings(values, "outcome", outcomes, figure->series_count);
    for (size_t k = 0; k < figure->series_count; k++) {
        const Result *result = figure->series[k].result;
        for (size_t m = 0; m < result->metric_count; m++) {
            if (!isfinite(result->metrics[m].value))
                continue;
            text_printf(values, "metric%zu_", k + 1);
            append_identifier(values, result->metrics[m].name);
            text_printf(values, " = ");
            append_real(values, result->metrics[m].value);
            text_printf(values, "\n");
        }
    }
}

// Three components; those that the JSON array lacks are 0.
static void append_vector(Text *values, const json_t *vector)
{
    for (size_t axis = 0; axis < 3; axis++) {
        text_printf(values, "%s", axis ? ", " : "");
        append_real(values, json_number_value(json_array_get(vector, axis)));
    }
}

// gnuplot has no nested arrays, so this is x, y and z of the first object, then of the second, and so on.
static void append_vectors(Text *values, const char *name, const json_t *objects, const char *key)
{
    text_printf(values, "array %s[%zu] = [", name, 3 * json_array_size(objects));
    for (size_t k = 0; k < json_array_size(objects); k++) {
        text_printf(values, "%s", k ? ", " : "");
        append_vector(values, json_object_get(json_array_get(objects, k), key));
    }
    text_printf(values, "]\n");
}

static void append_box(Text *values, const json_t *box)
{
    text_printf(values, "has_box = %d\narray box_origin[3] = [", json_is_object(box));
    append_vector(values, json_object_get(box, "origin"));
    text_printf(values, "]\narray box_size[3] = [");
    append_vector(values, json_object_get(box, "size"));
    text_printf(values, "]\narray box_tilt[3] = [");
    append_vector(values, json_object_get(box, "tilt"));
    text_printf(values, "]\nbox_shear = ");
    append_real(values, json_number_value(json_object_get(box, "shear")));
    text_printf(values, "\n");
    const char *open = json_string_value(json_object_get(box, "open"));
    plot_values_append_string(values, "open_axes", open ? open : "");
    const char *periodic = json_string_value(json_object_get(box, "periodic"));
    plot_values_append_string(values, "periodic",
                              periodic && strcmp(periodic, "all") != 0 ? periodic : "xyz");
}

static void append_obstacles(Text *values, const json_t *planes, const json_t *spheres)
{
    const size_t sphere_count = json_array_size(spheres);
    text_printf(values, "planes = %zu\nspheres = %zu\n", json_array_size(planes), sphere_count);
    if (json_array_size(planes) > 0) {
        append_vectors(values, "plane_point", planes, "point");
        append_vectors(values, "plane_normal", planes, "normal");
    }
    if (sphere_count == 0)
        return;
    append_vectors(values, "sphere_center", spheres, "center");
    text_printf(values, "array sphere_radius[%zu]\narray sphere_hollow[%zu]\n", sphere_count, sphere_count);
    for (size_t k = 0; k < sphere_count; k++) {
        const json_t *sphere = json_array_get(spheres, k);
        text_printf(values, "sphere_radius[%zu] = ", k + 1);
        append_real(values, json_number_value(json_object_get(sphere, "radius")));
        text_printf(values, "; sphere_hollow[%zu] = %d\n", k + 1,
                    json_is_true(json_object_get(sphere, "hollow")));
    }
}

static bool has_positions(const Table *table)
{
    return word_index("x", table->columns) >= 0;
}

void plot_values_append_space(Text *values, const json_t *definition)
{
    const json_t *parameters = json_object_get(definition, "parameters");
    plot_values_append_string(values, "model", string_at(definition, "model"));
    text_printf(values, "dimension = %d\n",
                json_number_value(json_object_get(definition, "dimension")) == 3 ? 3 : 2);
    append_box(values, json_object_get(definition, "box"));
    text_printf(values, "moving_walls = %zu\n", json_array_size(json_object_get(parameters, "moving_walls")));
    append_obstacles(values, json_object_get(parameters, "planes"), json_object_get(parameters, "spheres"));
}

static void append_setting(Text *name, json_t *value)
{
    const char *key;
    size_t index = 0;
    json_t *item;
    if (!json_is_array(value) && !json_is_object(value)) {
        const char *text = json_is_string(value) ? json_string_value(value) : "unset";
        text_printf(name, "%s", label_of_setting(text, NULL, ""));
        return;
    }
    text_printf(name, "(");
    json_object_foreach (value, key, item) {
        text_printf(name, "%s%s=", index++ ? " " : "", key);
        append_setting(name, item);
    }
    json_array_foreach (value, index, item) {
        text_printf(name, "%s", index ? " " : "");
        append_setting(name, item);
    }
    text_printf(name, ")");
}

static bool is_a_path(const char *text)
{
    const char *extension = strrchr(path_basename(text), '.');
    return *text == '/' || (extension && isalpha((unsigned char)extension[1]));
}

const char *label_of_setting(const char *text, const json_t *points, const char *key)
{
    const char *tail = is_a_path(text) ? path_basename(text) : text;
    size_t k;
    const json_t *point;
    json_array_foreach (points, k, point) {
        const char *other = string_at(point, key);
        while (tail > text && strcmp(other, text) != 0 &&
               (ends_with(other, tail - 1) || strcmp(other, tail) == 0))
            for (tail--; tail > text && tail[-1] != '/';)
                tail--;
    }
    return tail;
}

// Its values in the order of `keys`, with a dash for each that it leaves alone.
static const char *point_name(Pool *pool, json_t *keys, const json_t *points, const json_t *point)
{
    Text name = {0};
    for (void *key = json_object_iter(keys); key; key = json_object_iter_next(keys, key)) {
        json_t *value = json_object_get(point, json_object_iter_key(key));
        text_printf(&name, "%s%s", name.length ? ", " : "", value ? "" : "-");
        if (json_is_string(value))
            text_printf(&name, "%s",
                        label_of_setting(json_string_value(value), points, json_object_iter_key(key)));
        else if (value)
            append_setting(&name, value);
    }
    const char *kept = name.failed ? NULL : pool_printf(pool, "%s", text_string(&name));
    text_free(&name);
    return kept;
}

static void append_varied(Text *values, json_t *keys)
{
    static const char MOST[] = "parameters.";
    Text varied = {0};
    for (void *key = json_object_iter(keys); key; key = json_object_iter_next(keys, key)) {
        const char *path = json_object_iter_key(key);
        text_printf(&varied, "%s%s", varied.length ? ", " : "",
                    path + (starts_with(path, MOST) ? strlen(MOST) : 0));
    }
    plot_values_append_string(values, "varied", text_string(&varied));
    text_free(&varied);
}

static void append_points(Text *values, const json_t *points)
{
    Pool pool = {0};
    const char **names = POOL_NEW(&pool, const char *, json_array_size(points));
    json_t *keys = json_object(), *point;
    size_t k;
    json_array_foreach (points, k, point)
        json_object_update(keys, point);
    bool whole = names && keys;
    json_array_foreach (points, k, point)
        whole = whole && (names[k] = point_name(&pool, keys, points, point));
    append_varied(values, keys);
    if (whole)
        plot_values_append_strings(values, "point_names", names, json_array_size(points));
    values->failed = values->failed || !whole;
    json_decref(keys);
    pool_free(&pool);
}

// Appends `measure`, `varied` and `point_names`, each if the definition has it.
static void append_sweep(Text *values, const json_t *definition)
{
    const json_t *measure = json_object_get(definition, "measure"),
                 *points = json_object_get(definition, "vary");
    if (json_is_string(measure))
        plot_values_append_string(values, "measure", json_string_value(measure));
    if (json_array_size(points) > 0)
        append_points(values, points);
}

void plot_values_append(Text *values, const Figure *figure)
{
    // The layout's names need no escaping, and this one must not be cut.
    text_printf(values, "figure = '%s'\n", path_basename(figure->stem));
    plot_values_append_string(values, "experiment", figure->experiment);
    if (figure->series[0].result)
        append_results(values, figure);
    append_sweep(values, figure->definition);
    if (has_positions(figure->series[0].table))
        plot_values_append_space(values, figure->definition);
}
