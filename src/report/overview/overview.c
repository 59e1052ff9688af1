#include "report/overview/overview.h"

#include "models/models.h"
#include "report/point_settings.h"
#include "report/result_json.h"
#include "util/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define BOTH "both"

enum { MOST_EXPERIMENTS_NAMED = 12 };

static bool is_backend(const char *backend, const char *name)
{
    return strcmp(backend, name) == 0;
}

typedef struct {
    char text[MAX_NAME + 128];
} ResultKey;

static ResultKey key_of(const char *experiment, const char *check, const char *backend)
{
    ResultKey key;
    FORMAT(key.text, "%s\n%s\n%s", experiment, check, backend);
    return key;
}

// An ensemble's own metrics are medians, so its worst margins are those of its seeds.
static void widen_by_seeds(const Report *report, Margins *margins)
{
    json_t *indices = json_object();
    for (size_t k = 0; k < report->result_count; k++) {
        const Result *result = &report->results[k];
        json_object_set_new_nocheck(indices, key_of(result->experiment, result->check, result->backend).text,
                                    json_integer((json_int_t)k));
    }
    size_t s;
    const json_t *seed;
    json_array_foreach (json_object_get(report->provenance, "seed_results"), s, seed) {
        const json_t *index = json_object_get(
            indices,
            key_of(string_at(seed, "experiment"), string_at(seed, "check"), string_at(seed, "backend")).text);
        if (!index || strcmp(string_at(seed, "verdict"), VERDICT_NAMES[VERDICT_SKIP]) == 0)
            continue;
        const size_t k = (size_t)json_integer_value(index);
        margins[k] = margins_worst(margins[k], margins_of(metric_at(seed, "order"), metric_at(seed, "ratio"),
                                                          report->results[k].limit));
    }
    json_decref(indices);
}

// A family of generated cases has the ratio of its worst case.
static Margins *measure_margins(const Report *report, Pool *pool)
{
    Margins *margins = POOL_NEW(pool, Margins, report->result_count);
    for (size_t k = 0; k < report->result_count && margins; k++) {
        const Result *result = &report->results[k];
        margins[k] = margins_of(result_metric(result, "order"),
                                fmax(result_metric(result, "ratio"), result_metric(result, "worst_ratio")),
                                result->limit);
    }
    if (margins)
        widen_by_seeds(report, margins);
    return margins;
}

// A recorded run has no definition, but its other checks tell of seams. A grid fills its box.
static bool meets_seam(const Overview *overview, size_t index)
{
    const Report *report = overview->report;
    const Result *result = &report->results[index];
    const json_t *definition = overview->origins[index].definition;
    if (result_metric(result, "crossings") > 0 || result_metric(result, "cross_seam_pairs") > 0)
        return true;
    for (const Result *other = report->results; !definition && other < report->results + report->result_count;
         other++)
        if (strcmp(other->experiment, result->experiment) == 0 &&
            (result_metric(other, "wraps") > 0 || (strcmp(other->check, "seam") == 0 && has_verdict(other))))
            return true;
    return strcmp(string_at(definition, "model"), mac_model.name) == 0 &&
           strpbrk(string_at(json_object_get(definition, "box"), "periodic"), "xyz");
}

// The summary of a sweep counts only if it says something that none of its points does.
static bool repeats_a_point(const Overview *overview, size_t index)
{
    const Report *report = overview->report;
    const Result *summary = &report->results[index];
    for (size_t k = 0; k < report->result_count && overview->origins[index].sums_up_sweep; k++) {
        const Result *point = &report->results[k];
        if (is_point_of(point->experiment, summary->experiment) && point->verdict == summary->verdict &&
            point->unanswered == summary->unanswered && strcmp(point->check, summary->check) == 0 &&
            is_backend(point->backend, summary->backend))
            return true;
    }
    return false;
}

static OverviewRow *find_row(const Overview *overview, const char *model, const char *backend)
{
    for (OverviewRow *row = overview->rows; row < overview->rows + overview->row_count; row++)
        if (strcmp(row->model, model) == 0 && is_backend(row->backend, backend))
            return row;
    return NULL;
}

// The rows of a model stay together, with the reference's first.
static bool add_row(Overview *overview, const char *model, const char *backend)
{
    if (find_row(overview, model, backend))
        return true;
    if (!array_reserve(&overview->rows, &overview->row_capacity, overview->row_count + 1,
                       sizeof(OverviewRow)))
        return false;
    size_t place = overview->row_count++;
    for (; place > 0; place--) {
        const int order =
            word_index(overview->rows[place - 1].model, MODEL_NAMES) - word_index(model, MODEL_NAMES);
        if (order < 0 || (order == 0 && !is_backend(backend, "reference")))
            break;
        overview->rows[place] = overview->rows[place - 1];
    }
    overview->rows[place] = (OverviewRow){.model = model, .backend = backend};
    for (Question question = 0; question < QUESTION_COUNT; question++)
        overview->rows[place].answers[question] = census_empty();
    return true;
}

// Whether the reference and OpenCL of this model can share a row, by the rows of `apart`.
static bool answer_alike(const Overview *apart, const char *model)
{
    const OverviewRow *reference = find_row(apart, model, "reference"),
                      *device = find_row(apart, model, "opencl");
    for (Question question = 0; question < QUESTION_COUNT && reference && device; question++) {
        const Census *one = &reference->answers[question], *other = &device->answers[question];
        if (census_standing(other) < STANDS_PASSED ||
            (question != ASK_AGREEMENT &&
             (census_standing(one) != census_standing(other) || (one->at_seam > 0) != (other->at_seam > 0))))
            return false;
    }
    return reference && device;
}

static const char *row_backend(const Overview *apart, const char *model, const char *backend)
{
    const bool is_ours = is_backend(backend, "reference") || is_backend(backend, "opencl");
    return apart && is_ours && answer_alike(apart, model) ? BOTH : backend;
}

// With `apart` NULL, each backend gets its own rows.
static bool fill_rows(Overview *overview, const Margins *margins, const Overview *apart)
{
    const Report *report = overview->report;
    for (size_t k = 0; k < report->result_count; k++) {
        const char *model = origin_model(&overview->origins[k]);
        if (!add_row(overview, model, row_backend(apart, model, report->results[k].backend)))
            return false;
    }
    for (size_t k = 0; k < report->result_count; k++) {
        const Result *result = &report->results[k];
        const char *model = origin_model(&overview->origins[k]);
        OverviewRow *row = find_row(overview, model, row_backend(apart, model, result->backend));
        const Question question = question_of(result);
        overview->row_of[k] = (size_t)(row - overview->rows);
        if (!repeats_a_point(overview, k))
            census_add(&row->answers[question], result, margins[k],
                       question == ASK_MOMENTUM && meets_seam(overview, k));
    }
    return true;
}

static void choose_headings(Overview *overview)
{
    bool has_users_solver = false, can_agree = false;
    for (const OverviewRow *row = overview->rows; row < overview->rows + overview->row_count; row++) {
        overview->has_models |= *row->model != '\0';
        can_agree |=
            (*row->model && strcmp(row->model, own_model.name) != 0) || row->answers[ASK_AGREEMENT].total > 0;
        has_users_solver |=
            word_index(row->backend, (const char *[]){"reference", "opencl", BOTH, "all", NULL}) < 0;
    }
    overview->headings[ASK_CONVERGENCE] = "converges";
    overview->headings[ASK_MOMENTUM] = "momentum at seams";
    overview->headings[ASK_AGREEMENT] = !can_agree         ? NULL
                                        : has_users_solver ? "solver agrees"
                                                           : "device agrees";
    overview->headings[ASK_OTHERS] = "other checks";
}

static void explain_words(Overview *overview)
{
    bool has_margin = false, has_ratio = false, has_self = false;
    for (const OverviewRow *row = overview->rows; row < overview->rows + overview->row_count; row++) {
        for (Question question = 0; question < ASK_OTHERS; question++) {
            const Census *census = &row->answers[question];
            if (census_standing(census) != STANDS_PASSED)
                continue;
            has_margin |= question == ASK_CONVERGENCE && !isnan(census->margins.order_margin);
            has_self |= question == ASK_CONVERGENCE && census->self > 0;
            has_ratio |= question != ASK_CONVERGENCE && !isnan(census->margins.ratio);
        }
    }
    const char *const notes[] = {
        has_margin ? "margin: the least distance of an order from its limit" : NULL,
        has_ratio ? "of limit: the worst error, as a share of the error that is allowed" : NULL,
        has_self ? "(self): runs were compared only with each other, so they could agree on a wrong answer"
                 : NULL};
    for (size_t k = 0; k < COUNT_OF(notes); k++)
        if (notes[k])
            overview->notes[overview->note_count++] = notes[k];
}

static void name_negative_results(Overview *overview)
{
    const Report *report = overview->report;
    Text note = {0};
    const char *last = "";
    size_t count = 0;
    for (size_t k = 0; k < report->result_count; k++) {
        const ExperimentRecord *sweep = overview->origins[k].sweep;
        const char *name = sweep ? sweep->name : report->results[k].experiment;
        if (standing_of(&report->results[k]) != STANDS_EXPECTED || strcmp(last, name) == 0)
            continue;
        if (count++ < MOST_EXPERIMENTS_NAMED)
            text_printf(&note, "%s %s", count > 1 ? "," : "as expected: a fault is meant to show in", name);
        last = name;
    }
    if (count > MOST_EXPERIMENTS_NAMED)
        text_printf(&note, " and %zu more", count - MOST_EXPERIMENTS_NAMED);
    if (count > 0)
        overview->notes[overview->note_count++] = pool_printf(&overview->pool, "%s", text_string(&note));
    overview->pool.failed |= note.failed;
    text_free(&note);
}

Status overview_make(Overview *overview, const Report *report, Error *error)
{
    *overview = (Overview){.report = report};
    overview->origins = origins_of(report, &overview->pool);
    overview->row_of = POOL_NEW(&overview->pool, size_t, report->result_count);
    const Margins *margins = measure_margins(report, &overview->pool);
    if (!overview->origins || !overview->row_of || !margins)
        return OUT_OF_MEMORY(error);
    Overview apart = *overview;
    const bool filled = fill_rows(&apart, margins, NULL) && fill_rows(overview, margins, &apart);
    free(apart.rows);
    choose_headings(overview);
    explain_words(overview);
    name_negative_results(overview);
    return filled && !overview->pool.failed ? STATUS_OK : OUT_OF_MEMORY(error);
}

void overview_free(Overview *overview)
{
    free(overview->rows);
    pool_free(&overview->pool);
    *overview = (Overview){0};
}

Wording overview_wording(const OverviewRow *row, Question question)
{
    const Census *census = &row->answers[question];
    // The reference is what the others must agree with.
    if (question == ASK_AGREEMENT && census->total == 0 && is_backend(row->backend, "reference"))
        return (Wording){.tone = VERDICT_SKIP, .word = "-"};
    return wording_of(census, question);
}

bool overview_features(const Overview *overview, const Result *result)
{
    const Question question = question_of(result);
    const char *model = origin_model(&overview->origins[result - overview->report->results]);
    Closest closest = {0};
    for (const OverviewRow *row = overview->rows; row < overview->rows + overview->row_count; row++)
        if (question != ASK_CONVERGENCE || strcmp(row->model, model) == 0)
            closest = closer_of(closest, row->answers[question].closest_drawn);
    return question != ASK_OTHERS && closest.result == result;
}
