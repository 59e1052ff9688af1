#include "report/report.h"

#include "report/result_json.h"
#include "util/pool.h"

#include <stdlib.h>

static void record_free(ExperimentRecord *record)
{
    json_decref(record->definition);
    table_free(&record->scene);
}

Status report_add_experiment(Report *report, ExperimentRecord *record, Error *error)
{
    const bool room = array_reserve(&report->experiments, &report->experiment_capacity,
                                    report->experiment_count + 1, sizeof *record);
    if (room)
        report->experiments[report->experiment_count++] = *record;
    else
        record_free(record);
    record->definition = NULL;
    record->scene = (Table){0};
    return room ? STATUS_OK : OUT_OF_MEMORY(error);
}

Status report_add_result(Report *report, Result *result, Error *error)
{
    const bool room =
        array_reserve(&report->results, &report->result_capacity, report->result_count + 1, sizeof *result);
    if (room)
        report->results[report->result_count++] = *result;
    else
        result_free(result);
    result->series = result->error_map = (Table){0};
    return room ? STATUS_OK : OUT_OF_MEMORY(error);
}

size_t report_count(const Report *report, Verdict verdict)
{
    size_t count = 0;
    for (size_t k = 0; k < report->result_count; k++)
        count += report->results[k].verdict == verdict;
    return count;
}

bool report_is_brief(const Report *report)
{
    return json_is_true(json_object_get(report->provenance, BRIEF_KEY));
}

void report_leave_open(Report *report, const Error *question)
{
    if (!json_object_get(report->provenance, OPEN_KEY))
        json_object_set_new(report->provenance, OPEN_KEY, json_array());
    json_array_append_new(json_object_get(report->provenance, OPEN_KEY), json_text(question->message));
}

void report_free(Report *report)
{
    for (size_t k = 0; k < report->experiment_count; k++)
        record_free(&report->experiments[k]);
    for (size_t k = 0; k < report->result_count; k++)
        result_free(&report->results[k]);
    json_decref(report->provenance);
    free(report->experiments);
    free(report->results);
    *report = (Report){0};
}
