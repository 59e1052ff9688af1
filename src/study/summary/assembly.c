#include "study/summary/assembly.h"

#include "report/baseline.h"
#include "report/result_json.h"
#include "study/summary/ensemble.h"
#include "study/summary/tally.h"
#include "util/pool.h"
#include "util/text.h"

#include <math.h>
#include <string.h>

typedef struct {
    Report *report;
    const json_t *outline;
    json_t *seeds, *points; // the outline's
} Assembly;

size_t outline_member_count(const json_t *outline)
{
    return (size_t)json_integer_value(json_object_get(outline, "members"));
}

Status move_report(Report *target, Report *source, Error *error)
{
    for (size_t k = 0; k < source->experiment_count; k++)
        TRY(report_add_experiment(target, &source->experiments[k], error));
    for (size_t k = 0; k < source->result_count; k++)
        TRY(report_add_result(target, &source->results[k], error));
    return STATUS_OK;
}

static Result *find_alike(const Report *report, const Result *model)
{
    for (size_t k = 0; k < report->result_count; k++) {
        Result *result = &report->results[k];
        if (strcmp(result->check, model->check) == 0 && strcmp(result->backend, model->backend) == 0)
            return result;
    }
    return NULL;
}

static Status add_summary(const Assembly *assembly, const Report *parts, size_t count, const Sample *sample,
                          Result *summary, Report *target, Error *error)
{
    Pool pool = {0};
    const Tally tally = {POOL_NEW(&pool, Result *, count), count, string_at(assembly->outline, "measure")};
    if (!tally.results)
        return OUT_OF_MEMORY(error);
    for (size_t k = 0; k < count; k++)
        tally.results[k] = find_alike(&parts[k], summary);
    tally_mark_gaps(&tally);
    Status status = STATUS_OK;
    if (sample)
        status = ensemble_summarize(&tally, *sample, summary, error);
    else
        sweep_summarize(&tally, assembly->points, summary);
    summary->unanswered |= summary->verdict == VERDICT_SKIP && tally_first_unanswered(&tally);
    summary->may_skip = summary->not_offered = true;
    for (size_t k = 0; k < count; k++) {
        summary->may_skip &= !tally.results[k] || tally.results[k]->may_skip;
        summary->not_offered &= !tally.results[k] || tally.results[k]->not_offered;
    }
    pool_free(&pool);
    return status == STATUS_OK ? report_add_result(target, summary, error) : status;
}

// One result for each check and solver that any part has. `sample` is NULL if the parts are points.
static Status summarize(const Assembly *assembly, const Report *parts, size_t count, const Sample *sample,
                        const char *name, Report *target, Error *error)
{
    for (const Report *part = parts; part < parts + count; part++) {
        for (size_t k = 0; k < part->result_count; k++) {
            if (find_alike(target, &part->results[k]))
                continue;
            Result summary = {0};
            FORMAT(summary.experiment, "%s", name);
            FORMAT(summary.check, "%s", part->results[k].check);
            FORMAT(summary.backend, "%s", part->results[k].backend);
            TRY(add_summary(assembly, parts, count, sample, &summary, target, error));
        }
    }
    return STATUS_OK;
}

// Each seed's own numbers, which the summary's tables do not all show.
static void list_seed_results(Report *report, const char *name, json_t *seed, const Report *member)
{
    if (!json_object_get(report->provenance, "seed_results"))
        json_object_set_new(report->provenance, "seed_results", json_array());
    for (size_t k = 0; k < member->result_count; k++) {
        const Result *result = &member->results[k];
        json_t *metrics = json_object();
        for (size_t m = 0; m < result->metric_count; m++)
            if (isfinite(result->metrics[m].value))
                json_object_set_new(metrics, result->metrics[m].name, json_real(result->metrics[m].value));
        json_array_append_new(json_object_get(report->provenance, "seed_results"),
                              json_pack("{s:s, s:O, s:s, s:s, s:s, s:s, s:o}", "experiment", name, "seed",
                                        seed, "check", result->check, "backend", result->backend, "verdict",
                                        VERDICT_NAMES[result->verdict], "outcome", result->outcome, "metrics",
                                        metrics));
    }
}

// The first member's definition becomes the ensemble's. Returns its list of files, if it has one.
static const json_t *define_ensemble(const Assembly *assembly, const Report *members)
{
    json_t *definition = members[0].experiments->definition;
    if (*string_at(assembly->outline, "measure"))
        json_object_set(definition, "measure", json_object_get(assembly->outline, "measure"));
    if (!json_is_true(json_object_get(assembly->outline, "of_files"))) {
        json_object_set(definition, "seeds", assembly->seeds);
        return NULL;
    }
    json_t *files = json_array();
    for (size_t k = 0; k < json_array_size(assembly->seeds); k++)
        json_array_append(
            files, json_object_get(json_object_get(members[k].experiments->definition, "particles"), "file"));
    // Files with different boxes or axes have no definition in common but the one that the user wrote.
    bool boxes_differ = false;
    for (size_t k = 1; k < json_array_size(assembly->seeds); k++)
        boxes_differ |=
            json_object_get(json_object_get(members[k].experiments->definition, "particles"), "axes") ||
            !json_equal(json_object_get(definition, "box"),
                        json_object_get(members[k].experiments->definition, "box"));
    if (boxes_differ && json_array_size(assembly->points) == 0) {
        json_object_clear(definition);
        json_object_update(definition, json_object_get(assembly->outline, "definition"));
    }
    json_t *particles = json_copy(json_object_get(definition, "particles"));
    json_object_set_new(particles, "file", files);
    json_object_set_new(definition, "particles", particles);
    return json_object_get(json_object_get(definition, "particles"), "file");
}

// The first seed's scene stands for the ensemble.
static Status assemble_point(const Assembly *assembly, size_t index, const char *name, Report *members,
                             Report *point, Error *error)
{
    const size_t count = json_array_size(assembly->seeds);
    if (count == 0)
        return move_report(point, members, error);
    for (size_t k = 0; k < count; k++)
        list_seed_results(assembly->report, name, json_array_get(assembly->seeds, k), &members[k]);
    ExperimentRecord *record = members[0].experiments;
    FORMAT(record->name, "%s", name);
    const Sample sample = {
        assembly->seeds, define_ensemble(assembly, members),
        json_is_true(json_array_get(json_object_get(assembly->outline, "one_packing"), index))};
    TRY(report_add_experiment(point, record, error));
    return summarize(assembly, members, count, &sample, name, point, error);
}

// The figure of a sweep labels its axis from the points, which the definition has as `vary`.
static Status assemble_sweep(const Assembly *assembly, const Report *points, Report *sweep, Error *error)
{
    ExperimentRecord record = {.definition = json_incref(json_object_get(assembly->outline, "definition"))};
    const char *name = string_at(assembly->outline, "name");
    FORMAT(record.name, "%s", name);
    TRY(report_add_experiment(sweep, &record, error));
    return summarize(assembly, points, json_array_size(assembly->points), NULL, name, sweep, error);
}

// `parts` has a place for each point, and one more for the whole.
static Status assemble_parts(const Assembly *assembly, Report *members, Report *parts, Error *error)
{
    const size_t points = json_array_size(assembly->points);
    for (size_t k = 0; k < points; k++)
        TRY(assemble_point(assembly, k, string_at(json_array_get(assembly->points, k), "name"),
                           members + k * (outline_member_count(assembly->outline) / points), &parts[k],
                           error));
    TRY(points > 0
            ? assemble_sweep(assembly, parts, &parts[points], error)
            : assemble_point(assembly, 0, string_at(assembly->outline, "name"), members, parts, error));
    for (size_t k = 0; k <= points; k++)
        TRY(move_report(assembly->report, &parts[k], error));
    return STATUS_OK;
}

// Whether something was judged, and yet no check gave the metric that the experiment asks for.
static bool lacks_measure(const json_t *outline, const Report *members)
{
    const char *measure = string_at(outline, "measure");
    bool judged = false;
    for (const Report *member = members; member < members + outline_member_count(outline); member++)
        for (size_t k = 0; k < member->result_count; k++) {
            judged |= has_verdict(&member->results[k]);
            if (has_verdict(&member->results[k]) && !isnan(result_metric(&member->results[k], measure)))
                return false;
        }
    return *measure && judged;
}

static Status add_missing_measure(Report *report, const json_t *outline, Error *error)
{
    const bool may_skip = json_is_true(json_object_get(outline, "may_skip"));
    Result result = {.check = "measure", .backend = "all", .unanswered = !may_skip, .may_skip = may_skip};
    FORMAT(result.experiment, "%s", string_at(outline, "name"));
    result_conclude(&result, VERDICT_SKIP,
                    "none of the checks gave the metric '%.60s'; report.json has those that they gave",
                    string_at(outline, "measure"));
    return report_add_result(report, &result, error);
}

static Status assemble_study(Report *report, const json_t *outline, Report *members, Error *error)
{
    const Assembly assembly = {report, outline, json_object_get(outline, "seeds"),
                               json_object_get(outline, "points")};
    const size_t count = json_array_size(assembly.points) + 1;
    Pool pool = {0};
    Report *parts = POOL_NEW(&pool, Report, count);
    if (!parts)
        return OUT_OF_MEMORY(error);
    const bool unmeasured = json_array_size(assembly.points) + json_array_size(assembly.seeds) > 0 &&
                            lacks_measure(outline, members);
    Status status = assemble_parts(&assembly, members, parts, error);
    if (status == STATUS_OK && unmeasured)
        status = add_missing_measure(report, outline, error);
    for (size_t k = 0; k < count; k++)
        report_free(&parts[k]);
    pool_free(&pool);
    return status;
}

// Every seed that a definition holds, by experiment.
static json_t *seeds_of(const Report *report)
{
    json_t *seeds = json_object();
    for (size_t k = 0; k < report->experiment_count; k++) {
        const json_t *definition = report->experiments[k].definition;
        json_t *own = json_object();
        for (const char *const *part = (const char *[]){"particles", "nudge", "relax", "parameters", NULL};
             *part; part++) {
            json_t *seed = json_object_get(json_object_get(definition, *part), "seed");
            json_t *ensemble = strcmp(*part, "parameters") != 0 ? json_object_get(definition, "seeds") : NULL;
            if (json_is_integer(seed))
                json_object_set(own, *part, ensemble ? ensemble : seed);
        }
        if (json_object_size(own) > 0)
            json_object_set(seeds, report->experiments[k].name, own);
        json_decref(own);
    }
    return seeds;
}

// Baselines match an abbreviated point by its full name.
static void list_full_names(Report *report, const json_t *outline)
{
    size_t k;
    json_t *point;
    json_array_foreach (json_object_get(outline, "points"), k, point) {
        if (strcmp(string_at(point, "name"), string_at(point, "full_name")) == 0)
            continue;
        if (!json_object_get(report->provenance, FULL_NAMES_KEY))
            json_object_set_new(report->provenance, FULL_NAMES_KEY, json_object());
        json_object_set(json_object_get(report->provenance, FULL_NAMES_KEY), string_at(point, "name"),
                        json_object_get(point, "full_name"));
    }
}

Status assemble_report(Report *report, const json_t *outlines, Report *members, Error *error)
{
    size_t k;
    const json_t *outline;
    json_array_foreach (outlines, k, outline) {
        TRY(assemble_study(report, outline, members, error));
        list_full_names(report, outline);
        members += outline_member_count(outline);
    }
    json_object_set_new(report->provenance, "seeds", seeds_of(report));
    return STATUS_OK;
}
