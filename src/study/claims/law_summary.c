#include "study/claims/law_summary.h"

#include "util/text.h"

#include <string.h>

#define KEY "own_physics"

// The most local first: a fault that breaks one of them often breaks those after it too.
static const Law ORDER[LAW_COUNT] = {LAW_CONTINUITY, LAW_LOCALITY,         LAW_CONTAINMENT, LAW_REPEAT,
                                     LAW_RELABELING, LAW_TRANSLATION,      LAW_TILING,      LAW_LATTICE,
                                     LAW_MIRROR,     LAW_ROTATION,         LAW_DRIFT,       LAW_RESTART,
                                     LAW_MOMENTUM,   LAW_ANGULAR_MOMENTUM, LAW_ENERGY,      LAW_CONVERGENCE};

typedef struct {
    unsigned declared, held, broken; // a law has held only if no experiment broke it
    bool lists_laws, whole;
} Tally;

void law_summary_record(const Claim *claim, bool whole, json_t *provenance)
{
    json_t *laws = claim->lists_laws ? json_array() : json_null();
    for (int law = 0; law < LAW_COUNT; law++)
        if (claim->laws >> law & 1 && (!claim->stochastic || STOCHASTIC_LAWS >> law & 1))
            json_array_append_new(laws, json_string(LAW_NAMES[law]));
    json_object_set_new(provenance, KEY, json_pack("{s:o, s:b}", "laws", laws, "all_laws_tried", whole));
}

static bool is_of_own_physics(const Report *report, const Result *result)
{
    const ExperimentRecord *record = report->experiments, *end = record + report->experiment_count;
    while (record < end && strcmp(record->name, result->experiment) != 0)
        record++;
    const char *model = record < end ? json_string_value(json_object_get(record->definition, "model")) : NULL;
    return model && strcmp(model, "own") == 0;
}

static bool tally_of(const Report *report, Tally *tally)
{
    const json_t *record = json_object_get(report->provenance, KEY), *laws = json_object_get(record, "laws");
    *tally = (Tally){.lists_laws = json_is_array(laws),
                     .whole = json_is_true(json_object_get(record, "all_laws_tried"))};
    for (size_t k = 0; k < json_array_size(laws); k++) {
        const char *name = json_string_value(json_array_get(laws, k));
        const int law = name ? word_index(name, LAW_NAMES) : -1;
        tally->declared |= law >= 0 ? 1U << law : 0;
    }
    for (const Result *result = report->results; record && result < report->results + report->result_count;
         result++) {
        const int law = word_index(result->check, LAW_NAMES);
        if (law < 0 || !is_of_own_physics(report, result))
            continue;
        if (result->verdict == VERDICT_PASS || strcmp(result->outcome, OUTCOME_HELD) == 0)
            tally->held |= 1U << law;
        if (result->verdict == VERDICT_FAIL || strcmp(result->outcome, OUTCOME_BROKEN) == 0)
            tally->broken |= 1U << law;
    }
    tally->held &= ~tally->broken;
    return record != NULL;
}

static void list_laws(Text *text, unsigned laws, const char *quote)
{
    for (size_t k = 0; k < LAW_COUNT; k++)
        if (laws >> ORDER[k] & 1)
            text_printf(text, "%s%s%s%s", text->length ? ", " : "", quote, LAW_NAMES[ORDER[k]], quote);
}

static void print_laws(FILE *stream, const char *label, unsigned laws)
{
    Text names = {0};
    list_laws(&names, laws, "");
    if (laws)
        fprintf(stream, "%-26s%s\n", label, text_string(&names));
    text_free(&names);
}

void law_summary_print(FILE *stream, const Report *report)
{
    Tally t;
    if (!tally_of(report, &t))
        return;
    fputc('\n', stream);
    print_laws(stream, "declared, and broken:", t.declared & t.broken);
    print_laws(stream, "declared, and kept:", t.declared & t.held);
    print_laws(stream, "declared, but not judged:", t.declared & ~t.held & ~t.broken);
    print_laws(stream, "not declared, but kept:", ~t.declared & t.held);
    print_laws(stream, "not declared, and broken:", ~t.declared & t.broken);
    const unsigned broken = t.declared & t.broken;
    if (broken & (broken - 1))
        fputs("One fault can break many laws. Start with the first, which is the most local.\n", stream);
}

Status law_summary_require_answers(const Report *report, Error *error)
{
    Tally t;
    if (!tally_of(report, &t))
        return STATUS_OK;
    const unsigned open = t.whole ? t.declared & ~t.held & ~t.broken : 0;
    const bool asks_nothing = !t.lists_laws && (t.whole || report_count(report, VERDICT_PASS) == 0);
    Text names = {0};
    list_laws(&names, asks_nothing ? t.held : open, asks_nothing ? "\"" : "");
    if (asks_nothing)
        error_set(error,
                  "the solver declares no laws. These held; add those that it is meant to keep to its "
                  "description:\n    \"laws\": [%s]",
                  text_string(&names));
    else
        error_set(error, "no experiment could judge these declared laws, for the reasons given above: %s",
                  text_string(&names));
    text_free(&names);
    return asks_nothing || open ? STATUS_CANNOT_RUN : STATUS_OK;
}
