#include "report/result_json.h"

#include "report/escape.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// A member that is left out here would be lost by the cache and by a merge.
_Static_assert(sizeof(Result) - 2 * sizeof(Table) - MAX_METRICS * sizeof(Metric) <= 4480,
               "add the new member of Result to result_to_json and result_from_json");

// JSON has no such numbers, so they are strings.
static const char *const NOT_FINITE[] = {"NaN", "inf", "-inf", NULL};

json_t *json_text(const char *text)
{
    char *copy = strdup(text);
    if (!copy)
        return NULL;
    utf8_repair(copy);
    json_t *string = json_string(copy);
    free(copy);
    return string;
}

static json_t *metrics_to_json(const Result *result)
{
    json_t *metrics = json_object();
    int failed = 0;
    for (size_t k = 0; k < result->metric_count; k++) {
        Metric metric = result->metrics[k];
        utf8_repair(metric.name);
        const char *word = NOT_FINITE[isnan(metric.value) ? 0 : metric.value > 0 ? 1 : 2];
        failed |= json_object_set_new(metrics, metric.name,
                                      isfinite(metric.value) ? json_real(metric.value) : json_string(word));
    }
    if (!failed)
        return metrics;
    json_decref(metrics);
    return NULL;
}

json_t *result_to_json(const Result *result)
{
    // clang-format off
    return json_pack("{s:o, s:o, s:o, s:s, s:b, s:b, s:b, s:o, s:o, s:o, s:o, s:o, s:o, s:o, s:I}",
                     "experiment", json_text(result->experiment),
                     "check", json_text(result->check),
                     "backend", json_text(result->backend),
                     "verdict", VERDICT_NAMES[result->verdict],
                     "unanswered", result->unanswered,
                     "not_offered", result->not_offered,
                     "may_skip", result->may_skip,
                     "reason", json_text(result->reason),
                     "metrics", metrics_to_json(result),
                     "outcome", json_text(result->outcome),
                     "measured", json_text(result->measured),
                     "limit", json_text(result->limit),
                     "replay", json_text(result->replay),
                     "view", json_text(result->view),
                     "failed_step", (json_int_t)result->failed_step);
    // clang-format on
}

const char *string_at(const json_t *object, const char *key)
{
    const char *string = json_string_value(json_object_get(object, key));
    return string ? string : "";
}

double metric_at(const json_t *result, const char *name)
{
    const json_t *metric = json_object_get(json_object_get(result, "metrics"), name);
    return json_is_number(metric) ? json_number_value(metric) : (double)NAN;
}

Status result_from_json(const json_t *object, Result *result, Error *error)
{
    static const char *const REQUIRED[] = {"experiment", "check", "backend", "verdict"};
    for (size_t k = 0; k < COUNT_OF(REQUIRED); k++)
        if (!json_is_string(json_object_get(object, REQUIRED[k])))
            return FAIL(error, STATUS_BAD_INPUT, "'%s' is missing or not a string", REQUIRED[k]);
    const int verdict = word_index(string_at(object, "verdict"), VERDICT_NAMES);
    if (verdict < 0) {
        describe_unknown(error, "verdict", string_at(object, "verdict"), VERDICT_NAMES);
        return STATUS_BAD_INPUT;
    }
    result_conclude(result, (Verdict)verdict, "%s", string_at(object, "reason"));
    FORMAT(result->experiment, "%s", string_at(object, "experiment"));
    FORMAT(result->check, "%s", string_at(object, "check"));
    FORMAT(result->backend, "%s", string_at(object, "backend"));
    FORMAT(result->outcome, "%s", string_at(object, "outcome"));
    FORMAT(result->measured, "%s", string_at(object, "measured"));
    FORMAT(result->limit, "%s", string_at(object, "limit"));
    FORMAT(result->replay, "%s", string_at(object, "replay"));
    FORMAT(result->view, "%s", string_at(object, "view"));
    result->unanswered = json_is_true(json_object_get(object, "unanswered"));
    result->not_offered = json_is_true(json_object_get(object, "not_offered"));
    result->may_skip = json_is_true(json_object_get(object, "may_skip"));
    result->failed_step = (long)json_integer_value(json_object_get(object, "failed_step"));
    json_t *metrics = json_object_get(object, "metrics"), *value;
    if (json_object_size(metrics) > MAX_METRICS)
        return FAIL(error, STATUS_BAD_INPUT, "more than %d metrics", MAX_METRICS);
    const char *name;
    json_object_foreach (metrics, name, value) {
        const char *word = json_string_value(value);
        if (word ? word_index(word, NOT_FINITE) < 0 : !json_is_number(value))
            return FAIL(error, STATUS_BAD_INPUT, "the metric '%.80s' is not a number", name);
        result_set_metric(result, name, word ? strtod(word, NULL) : json_number_value(value));
    }
    return STATUS_OK;
}

Note note_at(const json_t *result)
{
    return note_of_metrics(metric_at(result, "self_convergence"), metric_at(result, "one_packing"));
}
