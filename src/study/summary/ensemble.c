#include "study/summary/ensemble.h"

#include "checks/check.h"
#include "study/summary/statistics.h"
#include "util/files.h"
#include "util/pool.h"
#include "util/text.h"

#include <string.h>

enum { MOST_SEEDS_NAMED = 24, FEWEST_RUNGS_SHOWN = 3 };

typedef struct {
    const Tally *tally;
    Sample sample;
    const Result *typical; // the first with a verdict, a pass if there is one; NULL if no seed is usable
    double *values;        // room for one per seed
    Result *summary;
} Ensemble;

static double seed_at(const Ensemble *ensemble, size_t k)
{
    return json_number_value(json_array_get(ensemble->sample.seeds, k));
}

static const char *members_noun(const Ensemble *ensemble)
{
    return ensemble->sample.files ? "files" : ensemble->sample.one_packing ? "nudges" : "seeds";
}

static bool is_flagged(const Result *result)
{
    return result->verdict == VERDICT_SKIP && strcmp(result->outcome, UNSURE_ORACLE) == 0;
}

static bool is_otherwise_skipped(const Result *result)
{
    return result->verdict == VERDICT_SKIP && !is_flagged(result);
}

static bool has_failed(const Result *result)
{
    return result->verdict == VERDICT_FAIL;
}

static bool has_error(const Result *result)
{
    return result->verdict == VERDICT_ERROR;
}

static size_t count_seeds(const Tally *tally, bool (*counts)(const Result *))
{
    size_t count = 0;
    for (size_t k = 0; k < tally->count; k++)
        count += counts(tally->results[k]);
    return count;
}

// NaN for each seed that has no verdict.
static double *gather_metric(const Ensemble *ensemble, const char *name)
{
    for (size_t k = 0; k < ensemble->tally->count; k++) {
        const Result *result = ensemble->tally->results[k];
        ensemble->values[k] = has_verdict(result) ? result_metric(result, name) : (double)NAN;
    }
    return ensemble->values;
}

static Band band_of_metric(const Ensemble *ensemble, const char *name)
{
    return band_of(gather_metric(ensemble, name), ensemble->tally->count);
}

// Sets a metric unless it is NaN, is set already, or the result has no room for more.
static void offer_metric(Result *summary, const char *name, double value)
{
    if (!isnan(value) && summary->metric_count < MAX_METRICS && isnan(result_metric(summary, name)))
        result_set_metric(summary, name, value);
}

static void set_order(const Ensemble *ensemble)
{
    Result *summary = ensemble->summary;
    const Estimate order = estimate_mean(gather_metric(ensemble, "order"), ensemble->tally->count);
    const Band band = band_of_metric(ensemble, "order");
    offer_metric(summary, "order", order.mean);
    offer_metric(summary, "order_low", order.low);
    offer_metric(summary, "order_high", order.high);
    offer_metric(summary, "order_median", band.median);
    if (isnan(order.mean))
        return;
    FORMAT(summary->measured, "order %.3f", order.mean);
    result_add_reason(summary, ". The mean order is %.3f", order.mean);
    if (!isnan(order.low))
        result_add_reason(summary, " (95%%: %.3f to %.3f), and the %s' range from %.3f to %.3f", order.low,
                          order.high, members_noun(ensemble), band.least, band.most);
}

static void set_band(const Ensemble *ensemble, const char *measure)
{
    static const char *const NAMES[] = {BAND_NAMES};
    Result *summary = ensemble->summary;
    const Band band = band_of_metric(ensemble, measure);
    const double values[] = {BAND_VALUES(band)};
    for (size_t k = 0; k < COUNT_OF(NAMES); k++)
        offer_metric(summary, NAMES[k], values[k]);
    offer_metric(summary, measure, band.median);
    result_add_reason(summary, ". The median %s is %.3g, with quartiles %.3g and %.3g", measure, band.median,
                      band.lower_quartile, band.upper_quartile);
}

static void set_judged_time(const Ensemble *ensemble)
{
    const double least = band_of_metric(ensemble, "judged_time").least;
    offer_metric(ensemble->summary, "judged_time", least);
    if (!isnan(least))
        result_add_reason(ensemble->summary, ". The shortest stretch that was judged is %.3g long", least);
}

static void set_medians(const Ensemble *ensemble)
{
    // A median of these would mean nothing: they are indices, or belong to one seed's fit.
    static const char *const NO_MEDIAN[] = {
        "step",         "particle",        "order_low", "order_high", "replay_particles",
        "replay_steps", "asymptotic_from", NULL};
    for (size_t k = 0; k < ensemble->tally->count; k++) {
        const Result *result = ensemble->tally->results[k];
        for (size_t m = 0; m < result->metric_count && has_verdict(result); m++) {
            const char *name = result->metrics[m].name;
            if (word_index(name, NO_MEDIAN) < 0 && isnan(result_metric(ensemble->summary, name)))
                offer_metric(ensemble->summary, name, band_of_metric(ensemble, name).median);
        }
    }
}

static void name_seeds(const Ensemble *ensemble, bool (*counts)(const Result *), const char *heading)
{
    size_t named = 0;
    for (size_t k = 0; k < ensemble->tally->count; k++) {
        if (!counts(ensemble->tally->results[k]))
            continue;
        if (named == 0)
            result_add_reason(ensemble->summary, ". %s: %.0f", heading, seed_at(ensemble, k));
        else if (named < MOST_SEEDS_NAMED)
            result_add_reason(ensemble->summary, ", %.0f", seed_at(ensemble, k));
        named++;
    }
    if (named > MOST_SEEDS_NAMED)
        result_add_reason(ensemble->summary, " and %zu more", named - MOST_SEEDS_NAMED);
}

static void quote_first(const Ensemble *ensemble, Verdict verdict)
{
    const Tally *tally = ensemble->tally;
    const Result *first = tally_first(tally, verdict);
    for (size_t k = 0; k < tally->count; k++) {
        const char *file = json_string_value(json_array_get(ensemble->sample.files, k));
        if (tally->results[k] == first && file)
            result_add_reason(ensemble->summary, ". With file %zu, %s: %s", k + 1, path_basename(file),
                              first->reason);
        else if (tally->results[k] == first)
            result_add_reason(ensemble->summary, ". With seed %.0f: %s", seed_at(ensemble, k), first->reason);
    }
}

static bool is_ladder(const Table *table)
{
    return table->width > 2 && strcmp(table->columns[0], "h") == 0 &&
           word_index("floor", table->columns) >= 0;
}

// Seeds may refine their ladders differently. NULL if this one has no such rung.
static const double *rung_at(const Ensemble *ensemble, const Result *result, double h)
{
    const Table *table = &result->series;
    if (!has_verdict(result) || table->width != ensemble->typical->series.width)
        return NULL;
    for (size_t row = 0; row < table->rows; row++)
        if (table->cells[row * table->width] == h)
            return &table->cells[row * table->width];
    return NULL;
}

static Band band_of_cell(const Ensemble *ensemble, double h, size_t column)
{
    for (size_t k = 0; k < ensemble->tally->count; k++) {
        const double *rung = rung_at(ensemble, ensemble->tally->results[k], h);
        ensemble->values[k] = rung ? rung[column] : (double)NAN;
    }
    return band_of(ensemble->values, ensemble->tally->count);
}

// A seed that blew up has no ladder at all.
static bool is_common_rung(const Ensemble *ensemble, double h)
{
    for (size_t k = 0; k < ensemble->tally->count; k++) {
        const Result *result = ensemble->tally->results[k];
        if (has_verdict(result) && result->series.rows > 0 && !rung_at(ensemble, result, h))
            return false;
    }
    return true;
}

// A rung that some seeds lack is left out, if enough remain. Medians over different sets of seeds would
// distort the slope.
static void tabulate_rungs(const Ensemble *ensemble)
{
    static const char *const COLUMNS[] = {"h", BAND_NAMES, "floor", NULL};
    const Table *typical = &ensemble->typical->series;
    const size_t floor_column = (size_t)word_index("floor", typical->columns);
    size_t common = 0;
    for (size_t row = 0; row < typical->rows; row++)
        common += is_common_rung(ensemble, typical->cells[row * typical->width]);
    table_start(&ensemble->summary->series, "ensemble", COLUMNS);
    for (size_t row = 0; row < typical->rows; row++) {
        const double h = typical->cells[row * typical->width];
        if (common >= FEWEST_RUNGS_SHOWN && !is_common_rung(ensemble, h))
            continue;
        const Band band = band_of_cell(ensemble, h, 1);
        const bool at_floor = band_of_cell(ensemble, h, floor_column).median > 0;
        table_add_row(&ensemble->summary->series, (double[]){h, BAND_VALUES(band), at_floor});
    }
}

static void tabulate_seeds(const Ensemble *ensemble, const char *measure)
{
    static const char *const COLUMNS[] = {"seed", "value", "failed", NULL};
    const double *values = gather_metric(ensemble, measure);
    table_start(&ensemble->summary->series, "seeds", COLUMNS);
    for (size_t k = 0; k < ensemble->tally->count; k++)
        if (has_verdict(ensemble->tally->results[k]))
            table_add_row(&ensemble->summary->series, (double[]){seed_at(ensemble, k), values[k],
                                                                 has_failed(ensemble->tally->results[k])});
}

static void describe_usable(const Ensemble *ensemble)
{
    const Tally *tally = ensemble->tally;
    Result *summary = ensemble->summary;
    const char *measure = tally_measure(tally);
    set_order(ensemble);
    if (measure)
        set_band(ensemble, measure);
    set_judged_time(ensemble);
    set_medians(ensemble);
    // Each seed has a limit of its own, unless they all share one.
    bool same_limit = true, same_outcome = true;
    for (size_t k = 0; k < tally->count; k++) {
        if (!has_verdict(tally->results[k]))
            continue;
        same_limit = same_limit && strcmp(tally->results[k]->limit, ensemble->typical->limit) == 0;
        same_outcome = same_outcome && strcmp(tally->results[k]->outcome, ensemble->typical->outcome) == 0;
    }
    FORMAT(summary->limit, "%s", same_limit ? ensemble->typical->limit : "each seed's own");
    FORMAT(summary->outcome, "%s", same_outcome ? ensemble->typical->outcome : "mixed");
    if (is_ladder(&ensemble->typical->series))
        tabulate_rungs(ensemble);
    else if (measure)
        tabulate_seeds(ensemble, measure);
}

static void adopt_failure(Result *failure, Result *summary)
{
    FORMAT(summary->replay, "%s", failure->replay);
    FORMAT(summary->view, "%s", failure->view);
    summary->failed_step = failure->failed_step;
    summary->error_map = failure->error_map;
    failure->error_map = (Table){0};
}

static void count_in_measured(const Ensemble *ensemble, size_t passed, size_t flagged)
{
    Result *summary = ensemble->summary;
    const Note note = result_note(summary);
    Text text = {0};
    text_printf(&text, "%s%s%zu of %zu %s", summary->measured, *summary->measured ? ", " : "", passed,
                ensemble->tally->count, members_noun(ensemble));
    if (flagged > 0)
        text_printf(&text, ", %zu flagged", flagged);
    FORMAT(summary->measured, "%s%s%s", text_string(&text), *note.text ? " " : "", note.text);
    text_free(&text);
}

static void set_counts(const Ensemble *ensemble, size_t used)
{
    const Tally *tally = ensemble->tally;
    Result *summary = ensemble->summary;
    result_set_metric(summary, "seeds", (double)tally->count);
    result_set_metric(summary, "seeds_used", (double)used);
    result_set_metric(summary, "seeds_failed", (double)count_seeds(tally, has_failed));
    result_set_metric(summary, "seeds_flagged", (double)count_seeds(tally, is_flagged));
    if (ensemble->sample.files)
        result_set_metric(summary, "files", (double)tally->count);
    if (ensemble->sample.one_packing)
        result_set_metric(summary, "one_packing", 1);
}

static void mention_one_packing(const Ensemble *ensemble)
{
    if (ensemble->sample.one_packing)
        result_add_reason(ensemble->summary,
                          ". All are one packing, so their spread shows what a nudge does, and not "
                          "how packings differ; for that, give a list of files");
}

static bool is_sample(const Result *result)
{
    return strcmp(result->outcome, OUTCOME_SAMPLE) == 0;
}

// A mean without the seeds that blew up or were declined would be biased, so one such seed decides.
static Status judge_samples(const Ensemble *ensemble, const Check *check, Error *error)
{
    const Tally *tally = ensemble->tally;
    Result *summary = ensemble->summary;
    const bool is_whole = count_seeds(tally, is_sample) == tally->count;
    set_counts(ensemble, is_whole ? tally->count : 0);
    if (is_whole) {
        TRY(check->judge_ensemble(tally->results, tally->count, summary, error));
        summary->unanswered = summary->verdict == VERDICT_SKIP && !tally->results[0]->may_skip;
        mention_one_packing(ensemble);
        return STATUS_OK;
    }
    const Verdict verdict = tally_verdict(tally);
    size_t k = 0;
    while (k + 1 < tally->count && (is_sample(tally->results[k]) || tally->results[k]->verdict != verdict))
        k++;
    result_conclude(summary, verdict, "only %zu of %zu %s give a sample. With seed %.0f: %s",
                    count_seeds(tally, is_sample), tally->count, members_noun(ensemble), seed_at(ensemble, k),
                    tally->results[k]->reason);
    FORMAT(summary->measured, "%s", tally->results[k]->measured);
    FORMAT(summary->limit, "%s", tally->results[k]->limit);
    if (verdict == VERDICT_FAIL)
        adopt_failure(tally->results[k], summary);
    return STATUS_OK;
}

static void conclude(const Ensemble *ensemble)
{
    const Tally *tally = ensemble->tally;
    Result *summary = ensemble->summary;
    const size_t passed = tally_count(tally, VERDICT_PASS), flagged = count_seeds(tally, is_flagged);
    const Verdict verdict = tally_verdict(tally);
    set_counts(ensemble, count_seeds(tally, has_verdict));
    if (ensemble->typical) {
        result_conclude(summary, verdict, "%zu of %zu %s pass", passed, tally->count, members_noun(ensemble));
        offer_metric(summary, "self_convergence", tally_share(tally, "self_convergence"));
        describe_usable(ensemble);
        count_in_measured(ensemble, passed, flagged);
        mention_one_packing(ensemble);
        if (result_metric(summary, "self_convergence") > 0)
            result_add_reason(summary, ". This is self-convergence");
    } else {
        // With flagged seeds the check does apply, so having no usable seed is an error and no skip.
        result_conclude(summary, flagged > 0 ? VERDICT_ERROR : verdict, "no seed is usable");
    }
    name_seeds(ensemble, has_failed, "Failed");
    name_seeds(ensemble, has_error, "Could not run");
    name_seeds(ensemble, is_flagged, "Left out, since the oracle may bifurcate");
    name_seeds(ensemble, is_otherwise_skipped, "Left out as skipped");
    tally_explain_measure(tally, summary);
    quote_first(ensemble, verdict == VERDICT_PASS ? VERDICT_SKIP : verdict);
    if (verdict == VERDICT_FAIL)
        adopt_failure(tally_first(tally, VERDICT_FAIL), summary);
}

static bool skipped_alike(const Tally *tally)
{
    for (size_t k = 0; k < tally->count; k++)
        if (!is_otherwise_skipped(tally->results[k]) ||
            strcmp(tally->results[k]->reason, tally->results[0]->reason) != 0)
            return false;
    return true;
}

Status ensemble_summarize(const Tally *tally, Sample sample, Result *summary, Error *error)
{
    for (size_t k = 0; k < tally->count; k++)
        if (!tally->results[k])
            return FAIL(error, STATUS_CANNOT_RUN, "the seeds of %s differ in their checks",
                        summary->experiment);
    const int check = word_index(summary->check, check_names(CHECKS).names);
    if (check >= 0 && CHECKS[check]->judge_ensemble && count_seeds(tally, is_sample) > 0)
        return judge_samples(&(Ensemble){tally, sample, .summary = summary}, CHECKS[check], error);
    if (skipped_alike(tally)) {
        result_conclude(summary, VERDICT_SKIP, "%s", tally->results[0]->reason);
        return STATUS_OK;
    }
    Pool pool = {0};
    const Result *passed = tally_first(tally, VERDICT_PASS);
    const Ensemble ensemble = {tally, sample, passed ? passed : tally_first(tally, VERDICT_FAIL),
                               POOL_NEW(&pool, double, tally->count), summary};
    if (!ensemble.values)
        return OUT_OF_MEMORY(error);
    conclude(&ensemble);
    pool_free(&pool);
    return STATUS_OK;
}
