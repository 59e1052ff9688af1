#include "report/baseline.h"

#include "report/escape.h"
#include "report/folders.h"
#include "report/result_json.h"
#include "report/verdict_table.h"

#include <string.h>

// Rounding errors differ by a factor of two or three between devices, and far below the limit their growth
// means nothing.
static const double RATIO_GROWTH = 4, RATIO_WORTH_NOTING = 0.25;

// The width of the range in which a first-order fit passes, [0.95, 1.05].
static const double ORDER_DROP = 0.1;

// A saved name has had its invalid bytes replaced.
static bool is_same_name(const char *one, const char *other)
{
    return strcmp(saved_name(one).text, saved_name(other).text) == 0;
}

static void rename_point(char name[MAX_NAME], const json_t *old_full_names, const json_t *new_names)
{
    const SavedName full =
        saved_name(*string_at(old_full_names, name) ? string_at(old_full_names, name) : name);
    format_into(name, MAX_NAME, "%s",
                *string_at(new_names, full.text) ? string_at(new_names, full.text) : full.text);
}

void baseline_rename_points(Report *baseline, const Report *current)
{
    json_t *full_names = json_object_get(current->provenance, FULL_NAMES_KEY), *new_names = json_object(),
           *full;
    const char *name;
    json_object_foreach (full_names, name, full)
        json_object_set_new(new_names, json_string_value(full), json_string(name));
    const json_t *old_full_names = json_object_get(baseline->provenance, FULL_NAMES_KEY);
    for (size_t k = 0; k < baseline->experiment_count; k++)
        rename_point(baseline->experiments[k].name, old_full_names, new_names);
    for (size_t k = 0; k < baseline->result_count; k++)
        rename_point(baseline->results[k].experiment, old_full_names, new_names);
    json_object_del(baseline->provenance, FULL_NAMES_KEY);
    json_decref(new_names);
}

static const Result *find_same(const Report *report, const Result *wanted)
{
    for (size_t k = 0; k < report->result_count; k++) {
        const Result *result = &report->results[k];
        if (strcmp(result->check, wanted->check) == 0 && strcmp(result->backend, wanted->backend) == 0 &&
            is_same_name(result->experiment, wanted->experiment))
            return result;
    }
    return NULL;
}

static bool was_run(const Report *report, const char *experiment)
{
    for (size_t k = 0; k < report->experiment_count; k++)
        if (is_same_name(report->experiments[k].name, experiment))
            return true;
    for (size_t k = 0; k < report->result_count; k++)
        if (is_same_name(report->results[k].experiment, experiment))
            return true;
    return false;
}

// Each of these describes one kind of change, or adds nothing. `now` is NULL if the result is missing.
typedef void Describe(Text *change, const Result *before, const Result *now);

static void describe_verdicts(Text *change, const Result *before, const Result *now)
{
    text_printf(change, "%s -> %s", VERDICT_NAMES[before->verdict],
                now ? VERDICT_NAMES[now->verdict] : "missing");
    if (now && now->verdict == VERDICT_SKIP && *now->reason)
        text_printf(change, " (%s)", now->reason);
    else if (now && *before->measured && *now->measured)
        text_printf(change, " (%s -> %s)", before->measured, now->measured);
}

static void describe_regression(Text *change, const Result *before, const Result *now)
{
    if (before->verdict == VERDICT_PASS && (!now || (now->verdict != VERDICT_PASS && !result_is_spared(now))))
        describe_verdicts(change, before, now);
}

static void describe_improvement(Text *change, const Result *before, const Result *now)
{
    if (before->verdict != VERDICT_PASS && now && now->verdict == VERDICT_PASS)
        describe_verdicts(change, before, now);
}

static void describe_drift(Text *change, const Result *before, const Result *now)
{
    if (before->verdict != VERDICT_PASS || !now || now->verdict != VERDICT_PASS)
        return;
    const double old_ratio = result_metric(before, "ratio"), ratio = result_metric(now, "ratio");
    const double old_order = result_metric(before, "order"), order = result_metric(now, "order");
    if (ratio > RATIO_GROWTH * old_ratio && ratio > RATIO_WORTH_NOTING)
        text_printf(change, "%.2g -> %.2g of the limit", old_ratio, ratio);
    if (old_order - order > ORDER_DROP)
        text_printf(change, "%sorder %.3f -> %.3f", change->length ? ", " : "", old_order, order);
}

static size_t print_section(FILE *stream, const Report *baseline, const Report *current, const char *heading,
                            Describe *describe)
{
    size_t count = 0;
    for (size_t k = 0; k < baseline->result_count; k++) {
        const Result *before = &baseline->results[k], *now = find_same(current, before);
        Text change = {0};
        if (now || was_run(current, before->experiment))
            describe(&change, before, now);
        if (change.length > 0 || change.failed) {
            if (count++ == 0)
                fprintf(stream, "%s:\n", heading);
            fputs("    ", stream);
            result_print_name(stream, before);
            fputs(": ", stream);
            write_terminal_text(stream, text_string(&change), " ");
            fputc('\n', stream);
        }
        text_free(&change);
    }
    return count;
}

size_t baseline_print_changes(FILE *stream, const Report *baseline, const Report *current)
{
    const size_t regressions =
        print_section(stream, baseline, current, "Worse than the baseline", describe_regression);
    print_section(stream, baseline, current, "Still passing, with less margin", describe_drift);
    print_section(stream, baseline, current, "Better than the baseline", describe_improvement);
    // A low count tells the user that the baseline is of some other run, and proves nothing.
    size_t shared = 0;
    for (size_t k = 0; k < current->result_count; k++)
        shared += find_same(baseline, &current->results[k]) != NULL;
    fprintf(stream, "%zu regression%s; the baseline has %zu of this run's %zu results\n", regressions,
            regressions == 1 ? "" : "s", shared, current->result_count);
    return regressions;
}

// Asks any result of the experiment, since a check that is no longer listed has none of its own.
static bool may_skip(const Report *report, const char *experiment)
{
    for (size_t k = 0; k < report->result_count; k++)
        if (is_same_name(report->results[k].experiment, experiment))
            return report->results[k].may_skip;
    return false;
}

Status baseline_require_judged(const Report *baseline, const Report *current, Error *error)
{
    bool shared = false, all_may_skip = true;
    for (size_t k = 0; k < baseline->result_count; k++) {
        const Result *before = &baseline->results[k], *now = find_same(current, before);
        shared |= now && before->verdict != VERDICT_SKIP;
        if (before->verdict == VERDICT_FAIL && !has_verdict(now) && was_run(current, before->experiment) &&
            !may_skip(current, before->experiment))
            return FAIL(error, STATUS_CANNOT_RUN,
                        "%s: %s on %s failed in the baseline, and was not judged now%s%s", before->experiment,
                        before->check, before->backend, now ? ": " : "", now ? now->reason : "");
    }
    for (size_t k = 0; k < current->result_count; k++)
        all_may_skip &= current->results[k].may_skip;
    if (shared || all_may_skip)
        return STATUS_OK;
    return FAIL(error, STATUS_CANNOT_RUN,
                "the baseline shares no result with this run, so it shows nothing; results match by their "
                "experiment, check and backend");
}
