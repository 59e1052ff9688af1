#include "report/curves/curve_values.h"

#include "report/curves/ladders.h"
#include "report/escape.h"
#include "report/plots/plot_values.h"
#include "report/result_json.h"
#include "util/files.h"

#include <math.h>
#include <stdint.h>
#include <string.h>

enum { LONGEST_NAME = 48 }; // in characters: what the key of a single column has room for

typedef struct {
    Text *values;
    const Captions *captions;
    const Arrangement *a;
    Pool pool;
} Writer;

static const char *keep(Writer *w, Text *text)
{
    const char *kept = text->failed ? NULL : pool_printf(&w->pool, "%s", text_string(text));
    w->values->failed |= !kept;
    text_free(text);
    return kept ? kept : "";
}

static bool is_drawn(const Arrangement *a, size_t k)
{
    return a->places[k].panel > 0 && json_array_size(ladder_rungs(json_array_get(a->ladders, k))) > 0;
}

// The least and the most that a metric is among the drawn ladders, with `absent` for one that lacks it.
typedef struct {
    double least, most;
} Range;

static Range metric_range(const Arrangement *a, const char *name, double absent)
{
    Range range = {(double)INFINITY, -(double)INFINITY};
    for (size_t k = 0; k < json_array_size(a->ladders); k++) {
        const double given = metric_at(ladder_result(json_array_get(a->ladders, k)), name);
        const double value = isnan(given) ? absent : given;
        if (is_drawn(a, k))
            range = (Range){fmin(range.least, value), fmax(range.most, value)};
    }
    return range;
}

// Names that are too long lose their keys. If that is not enough they are numbered, since they may be cut to
// the same text.
static void append_names(Writer *w, const char *array, bool of_panels)
{
    const Arrangement *a = w->a;
    const char *names[MOST_CURVES + MOST_PANELS];
    const size_t count = of_panels ? a->panels : a->curves;
    for (size_t attempt = 0, longest = SIZE_MAX; attempt < 3 && longest > LONGEST_NAME; attempt++) {
        longest = 0;
        for (size_t n = 0; n < count; n++) {
            size_t k = 0;
            while (k < json_array_size(a->ladders) &&
                   (of_panels ? a->places[k].panel : a->places[k].curve) != n + 1)
                k++;
            Text name = {0};
            if (attempt == 2)
                text_printf(&name, "%zu: ", n + 1);
            caption_append(&name, w->captions, json_array_get(a->ladders, k),
                           of_panels ? a->panel_keys : a->curve_keys, attempt > 0);
            names[n] = keep(w, &name);
            longest = character_count(names[n]) > longest ? character_count(names[n]) : longest;
        }
    }
    plot_values_append_strings(w->values, array, names, count);
}

static void append_decimal(Text *text, double value)
{
    text_printf(text, "%s%.2f", value <= -0.005 ? "−" : "", fabs(value));
}

// The order, and whatever keeps the reader from taking it at face value.
static const char *finding_of(Writer *w, const json_t *ladder, bool marks_self)
{
    const json_t *result = ladder_result(ladder);
    const char *outcome = string_at(result, "outcome"), *verdict = string_at(result, "verdict");
    const double order = metric_at(result, "order");
    const double low = metric_at(result, "order_low"), high = metric_at(result, "order_high");
    Text text = {0};
    if (json_array_size(ladder_rungs(ladder)) == 0 && !*outcome)
        text_printf(&text, "no ladder");
    if (!isnan(order)) {
        text_printf(&text, "%s%s", w->a->panels == 1 ? "order " : "",
                    metric_at(result, "absolute_differences") > 0 ? "≥ " : "");
        append_decimal(&text, order);
    }
    if (!isnan(order + low + high) && w->a->panels == 1) {
        text_printf(&text, " [");
        append_decimal(&text, low);
        text_printf(&text, ", ");
        append_decimal(&text, high);
        text_printf(&text, "]");
    }
    if (*outcome && strcmp(outcome, "converging") != 0)
        text_printf(&text, "%s%s", text.length ? ", " : "", outcome);
    if (marks_self && metric_at(result, "self_convergence") > 0)
        text_printf(&text, " (self)");
    if (*verdict && strcmp(verdict, "pass") != 0)
        text_printf(&text, "%s(%s)", text.length ? " " : "", verdict);
    return keep(w, &text);
}

// Both are by panel, then by curve. A slope of 0 gets no triangle.
static void append_findings(Writer *w, bool marks_self)
{
    const Arrangement *a = w->a;
    const char *findings[MOST_PANELS * MOST_CURVES];
    double slopes[MOST_PANELS * MOST_CURVES] = {0};
    for (size_t n = 0; n < COUNT_OF(findings); n++)
        findings[n] = "";
    for (size_t k = 0; k < json_array_size(a->ladders); k++) {
        if (a->places[k].panel == 0)
            continue;
        const json_t *ladder = json_array_get(a->ladders, k), *result = ladder_result(ladder);
        const size_t n = (a->places[k].panel - 1) * a->curves + a->places[k].curve - 1;
        const double expected = metric_at(result, "expected_order"), order = metric_at(result, "order");
        findings[n] = finding_of(w, ladder, marks_self);
        slopes[n] = isnan(order) ? 0 : !isnan(expected) ? expected : fmax(0, round(2 * order) / 2);
    }
    plot_values_append_strings(w->values, "finding", findings, a->panels * a->curves);
    text_printf(w->values, "array slope[%zu] = [", a->panels * a->curves);
    for (size_t n = 0; n < a->panels * a->curves; n++)
        text_printf(w->values, "%s%.3e", n ? ", " : "", slopes[n]);
    text_printf(w->values, "]\n");
}

static const char *sample_note(Writer *w, const Sheet *rungs)
{
    const Range used = metric_range(w->a, "seeds_used", (double)NAN);
    const char *noun = metric_range(w->a, "one_packing", 0).most > 0 ? "nudges of one packing"
                       : metric_range(w->a, "files", 0).least > 0    ? "files"
                                                                     : "seeds";
    const bool has_quartiles = sheet_column(rungs, "lower_quartile") >= 0;
    Text text = {0};
    if (isfinite(used.least) && (has_quartiles || sheet_column(rungs, "error_low") >= 0)) {
        text_printf(&text, "%s %.0f", has_quartiles ? "median and quartiles of" : "95% intervals over",
                    used.least);
        if (used.most > used.least)
            text_printf(&text, " to %.0f", used.most);
        text_printf(&text, " %s", noun);
    }
    return keep(w, &text);
}

static void append_remarks(Writer *w, const Sheet *rungs)
{
    const Arrangement *a = w->a;
    char left_out[64] = "";
    if (a->left_out > 0)
        FORMAT(left_out, "%zu more ladders are only in the tables", a->left_out);
    const char *const remarks[] = {
        sample_note(w, rungs),
        metric_range(a, "absolute_differences", 0).most > 0 ? "≥: from absolute differences" : "", left_out,
        json_object_size(a->coinciding) ? "OpenCL coincides with the reference" : ""};
    plot_values_append_strings(w->values, "remark", remarks, COUNT_OF(remarks));
}

static bool curves_are_numbers(const Arrangement *a)
{
    bool numbers = json_object_size(a->curve_keys) == 1;
    for (size_t k = 0; numbers && k < json_array_size(a->ladders); k++) {
        json_t *value = ladder_value(json_array_get(a->ladders, k),
                                     json_object_iter_key(json_object_iter(a->curve_keys)));
        numbers = json_is_number(value);
        json_decref(value);
    }
    return numbers;
}

void curve_values_append(Text *values, const char *figure, const Captions *captions, const Sheet *rungs,
                         const json_t *title)
{
    const Arrangement *a = captions->arrangement;
    Writer w = {values, captions, a, {0}};
    const json_t *first = json_array_get(a->ladders, 0);
    const char *abscissa = sheet_column(rungs, "seconds") >= 0 ? "seconds" : "h";
    const bool has_quartiles = sheet_column(rungs, "lower_quartile") >= 0;
    const bool has_bars = sheet_column(rungs, "error_low") >= 0;
    const bool all_self = metric_range(a, "self_convergence", 0).least >= 1;
    text_printf(values, "figure = '%s'\n", figure);
    // A table has no experiment, and goes by its file's name.
    const char *subject =
        json_object_get(json_object_get(first, "keys"), "experiment") ? "experiment" : "run";
    bool is_shared = true;
    for (size_t k = 0; k < json_array_size(a->ladders); k++) {
        const char *own = string_at(json_object_get(json_array_get(a->ladders, k), "keys"), subject);
        is_shared =
            is_shared && (!*own || strcmp(own, string_at(json_object_get(first, "keys"), subject)) == 0);
    }
    plot_values_append_string(values, "experiment",
                              json_is_string(title) ? json_string_value(title)
                              : !is_shared          ? ""
                              : *subject == 'r'
                                  ? path_basename(string_at(json_object_get(first, "keys"), subject))
                                  : string_at(json_object_get(first, "keys"), subject));
    plot_values_append_string(values, "check", string_at(ladder_result(first), "check"));
    plot_values_append_string(values, "abscissa", abscissa);
    plot_values_append_string(values, "x_label", string_at(captions->labels, abscissa));
    plot_values_append_string(values, "y_label", string_at(captions->labels, "error"));
    plot_values_append_string(values, "lower_column",
                              has_quartiles ? "lower_quartile"
                              : has_bars    ? "error_low"
                                            : "error");
    plot_values_append_string(values, "upper_column",
                              has_quartiles ? "upper_quartile"
                              : has_bars    ? "error_high"
                                            : "error");
    text_printf(values,
                "against_itself = %d\nin_space = %d\nof_rods = %d\ngraded = %d\npanels_in_a_row = %zu\n",
                all_self, metric_range(a, "refines_space", 0).least > 0,
                metric_range(a, "of_rods", 0).least > 0, curves_are_numbers(a), a->panels_in_a_row);
    append_names(&w, "curve_name", false);
    append_names(&w, "panel_name", true);
    append_findings(&w, !all_self);
    append_remarks(&w, rungs);
    pool_free(&w.pool);
}
