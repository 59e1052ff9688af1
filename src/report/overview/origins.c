#include "report/overview/origins.h"

#include "report/point_settings.h"
#include "report/result_json.h"

Origin *origins_of(const Report *report, Pool *pool)
{
    Origin *origins = POOL_NEW(pool, Origin, report->result_count);
    json_t *definitions = json_object();
    for (size_t e = 0; e < report->experiment_count && origins; e++) {
        const ExperimentRecord *record = &report->experiments[e];
        json_object_set_nocheck(definitions, record->name, record->definition);
        for (size_t k = 0; k < report->result_count && json_object_get(record->definition, "vary"); k++)
            if (is_point_of(report->results[k].experiment, record->name))
                origins[k].sweep = record;
    }
    for (size_t k = 0; k < report->result_count && origins; k++) {
        origins[k].definition = json_object_get(definitions, report->results[k].experiment);
        origins[k].sums_up_sweep = json_object_get(origins[k].definition, "vary") != NULL;
    }
    json_decref(definitions);
    return origins;
}

const char *origin_model(const Origin *origin)
{
    return string_at(origin->definition, "model");
}
