#include "checks/order/table_verdict.h"
#include "cli/cli.h"
#include "cli/terminal.h"
#include "experiment/settings.h"
#include "report/escape.h"
#include "tools/overlay.h"

#include <math.h>

static json_t *number_or_null(double value)
{
    return isnan(value) ? json_null() : json_real(value);
}

static json_t *finding_to_json(const RefinementFinding *finding)
{
    return json_pack("{s:s, s:o, s:o, s:o, s:o, s:s}", "verdict", OUTCOME_NAMES[finding->outcome], "order",
                     number_or_null(finding->order), "limit", number_or_null(finding->limit), "gci",
                     number_or_null(finding->gci), "uncertainty", number_or_null(finding->uncertainty),
                     "reason", finding->reason);
}

static Status print_json(const RefinementFile *file, const RefinementFinding *findings, size_t worst,
                         Error *error)
{
    json_t *object = finding_to_json(&findings[worst]), *columns = json_object();
    bool whole = object && (file->count == 1 || json_object_set(object, "columns", columns) == 0);
    for (size_t k = 0; k < file->count && whole; k++) {
        json_t *name = text_to_json(file->columns[k].name);
        whole = json_object_set_new(columns, json_string_value(name), finding_to_json(&findings[k])) == 0;
        json_decref(name);
    }
    if (whole) {
        json_dumpf(object, stdout, 0);
        putchar('\n');
    }
    json_decref(columns);
    json_decref(object);
    return whole ? STATUS_OK : OUT_OF_MEMORY(error);
}

static void print_text(const RefinementTable *table, const RefinementFinding *finding)
{
    const size_t width = character_count(table->name);
    printf("%12s  %*s", "h", width < 18 ? (int)(18 - width) : 0, "");
    write_terminal_text(stdout, table->name, " ");
    printf("  %8s\n", "order");
    for (size_t k = 0; k < table->count; k++) {
        printf("%12.6g  %18.12g", table->h[k], table->value[k]);
        printf(isnan(finding->local_orders[k]) ? "\n" : "  %8.3f\n", finding->local_orders[k]);
    }
    printf(isnan(finding->order) ? "\norder  none\n" : "\norder  %.6f\n", finding->order);
    printf(isnan(finding->limit) ? "limit  none\n" : "limit  %.10g\n", finding->limit);
    if (!isnan(finding->gci))
        printf("GCI    %.6g%%, or +-%.3g\n", 100 * finding->gci, finding->uncertainty);
    else if (!isnan(finding->uncertainty))
        printf("GCI    +-%.3g, about a value of 0\n", finding->uncertainty);
    else if (!table->of_errors)
        printf("GCI    none\n");
    printf("%s: %s\n", OUTCOME_NAMES[finding->outcome], finding->reason);
}

// A failure outranks a column that shows nothing.
static int severity(const RefinementFinding *finding)
{
    return finding->verdict == VERDICT_FAIL ? 2 : finding->verdict == VERDICT_SKIP;
}

static Status draw(const Arguments *arguments, const RefinementFile *file, const RefinementFinding *findings,
                   Error *error)
{
    json_t *ladders = json_array();
    Status status = overlay_add_table(ladders, arguments->operands[0], file, findings, error);
    fflush(stdout);
    if (status == STATUS_OK)
        status = draw_ladders(arguments, ladders, arguments->json ? stderr : stdout, error);
    json_decref(ladders);
    return status;
}

static int order(const Arguments *arguments)
{
    static RefinementFile file;
    static RefinementFinding findings[COUNT_OF(file.columns)];
    Error error;
    const FigureStyle *style = &arguments->style;
    const bool asks_for_figure =
        style->latex || style->width > 0 || style->plots || arguments->title || arguments->labels.count > 0;
    Status status =
        asks_for_figure && !arguments->out
            ? FAIL(&error, STATUS_BAD_INPUT, "the options of a figure need --out DIR, where it goes")
            : refinement_file_read(arguments->operands[0], &file, &error);
    if (status != STATUS_OK)
        return conclude(status, &error);
    write_warnings(stderr, &file.warnings);
    size_t worst = 0;
    for (size_t k = 0; k < file.count; k++) {
        refinement_judge(&file.columns[k], &findings[k]);
        worst = severity(&findings[k]) > severity(&findings[worst]) ? k : worst;
    }
    if (arguments->json)
        status = print_json(&file, findings, worst, &error);
    for (size_t k = 0; k < file.count && !arguments->json; k++) {
        fputs(k > 0 ? "\n" : "", stdout);
        print_text(&file.columns[k], &findings[k]);
    }
    if (status == STATUS_OK && arguments->out)
        status = draw(arguments, &file, findings, &error);
    if (status != STATUS_OK && findings[worst].verdict == VERDICT_FAIL)
        notice(error.message);
    if (status == STATUS_OK && findings[worst].verdict == VERDICT_SKIP)
        status = FAIL(&error, STATUS_CANNOT_RUN, "the column '%s' does not show whether it converges",
                      file.columns[worst].name);
    return findings[worst].verdict == VERDICT_FAIL ? EXIT_CHECK_FAILED : conclude(status, &error);
}

const Command order_command = {
    .name = "order",
    .operands = "TABLE",
    .summary = "Gives the order, limit and GCI of an h,value or h,error table from any code.",
    .fewest_operands = 1,
    .most_operands = 1,
    .options = TAKES("json", "out", "label", "title", FIGURE_OPTIONS),
    .run = order,
};
