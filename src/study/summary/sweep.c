#include "study/summary/tally.h"

#include "study/summary/statistics.h"
#include "util/text.h"

#include <math.h>
#include <string.h>

enum { MOST_POINTS_NAMED = 8 };

static double metric_at(const Result *result, const char *name)
{
    return has_numbers(result) ? result_metric(result, name) : (double)NAN;
}

// A point that is no ensemble, or that has the mean of an observable, has a value but no band.
static Band band_at(const Result *result, const char *measure)
{
    const bool has_band = !isnan(metric_at(result, "median"));
    return (Band){metric_at(result, has_band ? "median" : measure), metric_at(result, "lower_quartile"),
                  metric_at(result, "upper_quartile"), metric_at(result, "least"), metric_at(result, "most")};
}

static void tabulate(const Tally *tally, const json_t *points, const char *measure, Result *summary)
{
    static const char *const COLUMNS[] = {"point",     "setting",    BAND_NAMES, "order",
                                          "order_low", "order_high", "failed",   NULL};
    table_start(&summary->series, "sweep", COLUMNS);
    double largest = (double)NAN;
    for (size_t k = 0; k < tally->count; k++) {
        const Result *result = tally->results[k];
        const json_t *number = json_object_get(json_array_get(points, k), "number");
        const bool has_measure = !isnan(metric_at(result, measure));
        const Band band = band_at(has_measure ? result : NULL, measure);
        largest = fmax(largest, band.median);
        table_add_row(
            &summary->series,
            (double[]){(double)k + 1, json_is_number(number) ? json_number_value(number) : (double)NAN,
                       BAND_VALUES(band), metric_at(result, "order"), metric_at(result, "order_low"),
                       metric_at(result, "order_high"), result && result->verdict == VERDICT_FAIL});
    }
    result_set_metric(summary, measure, largest);
}

static void name_points(const Tally *tally, Verdict verdict, const char *heading, Result *summary)
{
    size_t named = 0;
    for (size_t k = 0; k < tally->count; k++) {
        const Result *result = tally->results[k];
        if (!result || result->verdict != verdict)
            continue;
        if (named == 0)
            result_add_reason(summary, ". %s: %s", heading, result->experiment);
        else if (named < MOST_POINTS_NAMED)
            result_add_reason(summary, ", %s", result->experiment);
        named++;
    }
    if (named > MOST_POINTS_NAMED)
        result_add_reason(summary, " and %zu more", named - MOST_POINTS_NAMED);
}

// What the points' notes say holds for the sweep's numbers too.
static void add_note(const Tally *tally, Result *summary)
{
    static const char *const SHARES[] = {"self_convergence", "one_packing"};
    for (size_t k = 0; k < COUNT_OF(SHARES); k++) {
        const double share = tally_share(tally, SHARES[k]);
        if (!isnan(share))
            result_set_metric(summary, SHARES[k], share);
    }
    const Note note = result_note(summary);
    if (!*note.text)
        return;
    const size_t used = strlen(summary->measured);
    format_into(summary->measured + used, sizeof summary->measured - used, " %s", note.text);
    result_add_reason(summary, " %s", note.text);
}

void sweep_summarize(const Tally *tally, const json_t *points, Result *summary)
{
    const Verdict verdict = tally_verdict(tally);
    const Result *open = tally_first_unanswered(tally);
    if (verdict == VERDICT_SKIP && !tally_first(tally, VERDICT_PASS) && !tally_measure(tally)) {
        result_conclude(summary, verdict, "%s", (open ? open : tally_first(tally, verdict))->reason);
        return;
    }
    const size_t passed = tally_count(tally, VERDICT_PASS);
    result_conclude(summary, verdict, "%zu of %zu points pass", passed, tally->count);
    const size_t skipped = tally_count(tally, VERDICT_SKIP);
    if (skipped > 0)
        FORMAT(summary->measured, "%zu of %zu points, %zu skipped", passed, tally->count, skipped);
    else
        FORMAT(summary->measured, "%zu of %zu points", passed, tally->count);
    add_note(tally, summary);
    FORMAT(summary->limit, open ? "all are judged" : "none fails");
    result_set_metric(summary, "points", (double)tally->count);
    result_set_metric(summary, "points_failed", (double)tally_count(tally, VERDICT_FAIL));
    result_set_metric(summary, "points_skipped", (double)skipped);
    name_points(tally, VERDICT_FAIL, "Failed", summary);
    name_points(tally, VERDICT_ERROR, "Could not run", summary);
    name_points(tally, VERDICT_SKIP, "Skipped", summary);
    tally_explain_measure(tally, summary);
    const char *measure = tally_measure(tally);
    if (measure)
        tabulate(tally, points, measure, summary);
}
