#include "study/generated/coverage.h"

#include "util/number.h"

#include <string.h>

#define LIMITS_KEY "solver_limits"
#define FAMILY_PREFIX "generated-"

enum { MOST_COLUMNS = 8 };

static void widen(Coverage *coverage, Property property, double reach)
{
    if (!(reach > 0))
        return;
    coverage->least[property] = coverage->most[property] > 0 ? fmin(coverage->least[property], reach) : reach;
    coverage->most[property] = fmax(coverage->most[property], reach);
}

void coverage_add(Coverage *coverage, const GeneratedCase *generated, const Result *result)
{
    coverage->cases++;
    coverage->ratio = fmax(coverage->ratio, result_metric(result, "ratio"));
    coverage->cross_seam_pairs += fmax(0, result_metric(result, "cross_seam_pairs"));
    coverage->crossings += fmax(0, result_metric(result, "crossings"));
    for (Property property = 0; property < PROPERTY_COUNT; property++) {
        const double reach = generated_case_reach(generated, property);
        // A twin may have compared only the first few steps.
        widen(coverage, property,
              property == PUSH_STEPS ? fmin(reach, result_metric(result, "steps")) : reach);
    }
}

static NumberText value_text(Property property, double least, double most)
{
    NumberText value;
    if (!(most > 0))
        FORMAT(value.text, "-");
    else if (PROPERTY_NAMES[property].is_flag)
        FORMAT(value.text, "yes");
    else if (PROPERTY_NAMES[property].is_unit && least < most)
        FORMAT(value.text, "2^%d..2^%d", ilogb(least), ilogb(most));
    else if (PROPERTY_NAMES[property].is_unit)
        FORMAT(value.text, "2^%d", ilogb(most));
    else
        FORMAT(value.text, most < 100 ? "%.2g" : "%.0f", most);
    return value;
}

static Metric least_metric(Property property)
{
    Metric metric = {.value = 0};
    FORMAT(metric.name, "least_%s", PROPERTY_NAMES[property].name);
    return metric;
}

void coverage_report(const Coverage *coverage, size_t left_out, Result *result)
{
    result_conclude(result, VERDICT_PASS, "it passed %zu generated cases", coverage->cases);
    result_set_metric(result, "cases", (double)coverage->cases);
    result_set_metric(result, "cases_left_out", (double)left_out);
    result_set_metric(result, "worst_ratio", coverage->ratio);
    if (coverage->cross_seam_pairs + coverage->crossings > 0) {
        result_set_metric(result, "cross_seam_pairs", coverage->cross_seam_pairs);
        result_set_metric(result, "crossings", coverage->crossings);
    }
    FORMAT(result->measured, "%zu cases", coverage->cases);
    FORMAT(result->limit, "none fails");
    const char *separator = ", up to these values. ";
    for (Property property = 0; property < PROPERTY_COUNT; property++) {
        const double least = coverage->least[property], most = coverage->most[property];
        if (most == 0)
            continue;
        result_set_metric(result, PROPERTY_NAMES[property].name, most);
        if (PROPERTY_NAMES[property].is_unit)
            result_set_metric(result, least_metric(property).name, least);
        result_add_reason(result, "%s%s: %s", separator, PROPERTY_NAMES[property].phrase,
                          value_text(property, least, most).text);
        separator = "; ";
    }
    if (left_out > 0)
        result_add_reason(result, ". There was no time for %zu more", left_out);
}

void describe_generated_case(Text *text, const GeneratedCase *generated)
{
    text_printf(text, "%dD", generated->recipe.dimension);
    for (Property property = 0; property < PROPERTY_COUNT; property++) {
        const double reach = generated_case_reach(generated, property);
        if (reach > 0)
            text_printf(text, ", %s: %s", PROPERTY_NAMES[property].phrase,
                        value_text(property, reach, reach).text);
    }
}

void coverage_record_limits(const Claim *claim, json_t *provenance)
{
    json_t *limits = json_object();
#define RECORD_LIMIT(name)      \
    if (claim->limits.name > 0) \
        json_object_set_new(limits, #name, json_real(claim->limits.name));
    SOLVER_LIMITS(RECORD_LIMIT)
    if (json_object_size(limits) > 0)
        json_object_set(provenance, LIMITS_KEY, limits);
    json_decref(limits);
}

typedef struct {
    const char *name;
    Coverage coverage;
    double left_out;
} Column;

// Only `agreement` or `impulse` counts where it ran, since it sees most. A family that failed has no column.
static bool fill_column(Column *column, const Report *report, const Family *family)
{
    *column = (Column){.name = family->name + strlen(FAMILY_PREFIX)};
    bool is_settled = false;
    for (const Result *r = report->results; r < report->results + report->result_count; r++) {
        if (strcmp(r->experiment, family->name) != 0)
            continue;
        if (r->verdict == VERDICT_FAIL || r->verdict == VERDICT_ERROR)
            return false;
        if (strcmp(r->check, containment_check.name) == 0) { // `impulse` does not see obstacles
            widen(&column->coverage, PUSH_PLANES, result_metric(r, PROPERTY_NAMES[PUSH_PLANES].name));
            widen(&column->coverage, PUSH_SPHERES, result_metric(r, PROPERTY_NAMES[PUSH_SPHERES].name));
        }
        if (is_settled || !(result_metric(r, "cases") > 0))
            continue;
        is_settled = strcmp(r->check, agreement_check.name) == 0 || strcmp(r->check, impulse_check.name) == 0;
        column->coverage.cases++;
        column->left_out = result_metric(r, "cases_left_out");
        for (Property property = 0; property < PROPERTY_COUNT; property++) {
            widen(&column->coverage, property, result_metric(r, PROPERTY_NAMES[property].name));
            widen(&column->coverage, property, result_metric(r, least_metric(property).name));
        }
    }
    return column->coverage.cases > 0;
}

#define LABEL "%-28s"
#define CELL "%13s"

static void print_property(FILE *stream, Property property, const Column *columns, size_t count)
{
    bool is_reached = false;
    for (size_t k = 0; k < count; k++)
        is_reached |= columns[k].coverage.most[property] > 0;
    if (!is_reached)
        return;
    fprintf(stream, "\n" LABEL, PROPERTY_NAMES[property].phrase);
    for (size_t k = 0; k < count; k++)
        fprintf(stream, CELL,
                value_text(property, columns[k].coverage.least[property], columns[k].coverage.most[property])
                    .text);
}

static void print_table(FILE *stream, const Column *columns, size_t count)
{
    fprintf(stream, "\n" LABEL, "generated cases pass up to");
    for (size_t k = 0; k < count; k++)
        fprintf(stream, CELL, columns[k].name);
    for (Property property = 0; property < PROPERTY_COUNT; property++)
        print_property(stream, property, columns, count);
    fputc('\n', stream);
}

void coverage_print(FILE *stream, const Report *report, bool with_table)
{
    Column columns[MOST_COLUMNS];
    size_t count = 0;
    for (const Family *family = FAMILIES; family->name && count < MOST_COLUMNS; family++)
        count += fill_column(&columns[count], report, family);
    if (count == 0)
        return;
    if (with_table)
        print_table(stream, columns, count);
    double left_out = 0;
    for (size_t k = 0; k < count; k++)
        left_out += columns[k].left_out;
    const json_t *limits = json_object_get(report->provenance, LIMITS_KEY);
    const char *separator = "The solver's limits are ";
    for (const char *const *name = (const char *[]){SOLVER_LIMITS(LIMIT_NAME) NULL}; *name; name++) {
        if (json_object_get(limits, *name)) {
            fprintf(stream, "%s%s %.10g", separator, *name,
                    json_number_value(json_object_get(limits, *name)));
            separator = ", ";
        }
    }
    fputs(limits ? ".\n" : "", stream);
    if (left_out > 0)
        fprintf(stream,
                "%.0f generated cases did not fit the solver's share of time. `verify generated` runs them "
                "all.\n",
                left_out);
}
