#include "tools/faults.h"

#include "cli/cli.h"
#include "cli/terminal.h"
#include "report/escape.h"
#include "report/output/fault_matrix.h"
#include "report/output/output_folder.h"
#include "report/plots/figure_files.h"
#include "study/inputs.h"

#include <string.h>

static void print_catches(const FaultMatrix *matrix, const FaultRow *row, Score score)
{
    for (size_t k = 0; k < matrix->check_count; k++)
        if (row->cells[score][k] == CELL_CAUGHT)
            printf(" %s", matrix->checks[k]);
}

static void print_laws_alone(const Fault *fault, const FaultOutcome *outcome, const FaultMatrix *matrix,
                             const FaultRow *row)
{
    printf("  by the laws alone%15s", "");
    if (outcome->caught[LAWS_ALONE])
        printf("caught ");
    else
        printf(fault->keeps_laws ? "keeps the laws" : fault->breaks[0] ? "MISSED" : "missed");
    print_catches(matrix, row, LAWS_ALONE);
    if (outcome->caught[LAWS_ALONE] && outcome->unbroken)
        printf(" (MISSED BY %s)", outcome->unbroken);
    if (outcome->caught[LAWS_ALONE] && fault->keeps_laws)
        printf(" (SAID TO KEEP THE LAWS)");
    printf("\n");
}

static void print_fault(const Fault *fault, const FaultOutcome *outcome, const FaultMatrix *matrix,
                        const FaultRow *row, bool laws_tried)
{
    write_terminal_text(stdout, fault->name, " ");
    printf("%*s", (int)fmax(1, 34 - (double)character_count(fault->name)), "");
    if (outcome->status != STATUS_OK) {
        printf("error   ");
        write_terminal_text(stdout, outcome->error.message, "\n    ");
        printf("\n");
        return;
    }
    printf(outcome->caught[WITH_REFERENCE] ? "caught " : "MISSED");
    print_catches(matrix, row, WITH_REFERENCE);
    if (outcome->caught[WITH_REFERENCE] && fault->suggests)
        printf(outcome->suggested ? " (cause named)" : " (CAUSE NOT NAMED)");
    printf("\n");
    if (laws_tried)
        print_laws_alone(fault, outcome, matrix, row);
}

static int print_scores(const FaultList *list, const FaultScores *scores, bool first_catch)
{
    size_t caught = 0, errors = 0, unmet = 0, breaking = 0, caught_alone = 0, keeping = 0;
    for (size_t k = 0; k < list->count; k++) {
        const Fault *fault = &list->faults[k];
        const FaultOutcome *outcome = &scores->outcomes[k];
        print_fault(fault, outcome, &scores->matrix, &scores->matrix.rows[k],
                    !first_catch || fault->breaks[0]);
        errors += outcome->status != STATUS_OK;
        unmet += outcome->status == STATUS_OK && !fault_is_as_described(fault, outcome);
        caught += outcome->caught[WITH_REFERENCE];
        caught_alone += outcome->caught[LAWS_ALONE];
        breaking += fault->breaks[0] || outcome->caught[LAWS_ALONE];
        keeping += fault->keeps_laws && !outcome->caught[LAWS_ALONE];
    }
    printf("\n%zu of %zu faults caught, %zu could not be tried\n", caught, list->count, errors);
    printf("The laws alone catch %zu of the %zu that break one; %zu keep the laws", caught_alone, breaking,
           keeping);
    if (breaking + keeping < list->count)
        printf(", and %zu do not say", list->count - breaking - keeping);
    printf("\n");
    return unmet > 0 ? EXIT_CHECK_FAILED : errors > 0 ? EXIT_CANNOT_RUN : EXIT_PASSED;
}

static int present(const Arguments *arguments, const char *folder, const FaultList *list,
                   const FaultScores *scores)
{
    if (arguments->first_catch)
        return print_scores(list, scores, true);
    Error error;
    const Status status = fault_matrix_save(folder, &scores->matrix, &error);
    const int judged = print_scores(list, scores, false), saved = conclude(status, &error);
    FigureStyle style = arguments->style;
    style.scope = DRAW_FAULTS;
    if (saved == EXIT_PASSED && !arguments->no_figures &&
        draw_figures(folder, &style, false, &error) != STATUS_OK)
        notice(error.message);
    return judged != EXIT_PASSED ? judged : saved;
}

static Status take_folder(const Arguments *arguments, const char *folder, Destination **destination,
                          Error *error)
{
    TRY(output_folder_open(destination, folder, DESTINATION_FOLDER, notice, error));
    TRY(inputs_protect(*destination, NULL, &arguments->backends, arguments->style.plots, error));
    return figure_require_writable(folder, FAULT_MATRIX_STEM,
                                   arguments->no_figures ? NULL : &arguments->style, error);
}

static int faults(const Arguments *arguments)
{
    const char *folder = output_folder(arguments);
    Error error;
    FaultList list;
    FaultScores scores = {0};
    Destination *destination = NULL;
    ProgressLine line;
    const Progress progress = progress_line_start(&line);
    Status status = faults_load(&list, arguments->operands, arguments->operand_count, &error);
    if (status == STATUS_OK && !arguments->first_catch)
        status = take_folder(arguments, folder, &destination, &error);
    if (status == STATUS_OK)
        status = faults_run(&list, &arguments->backends, arguments->first_catch, &progress, &scores, &error);
    progress_line_clear(&line);
    const int exit_status =
        status == STATUS_OK ? present(arguments, folder, &list, &scores) : conclude(status, &error);
    destination_close(destination);
    pool_free(&scores.pool);
    faults_free(&list);
    return exit_status;
}

const Command faults_command = {
    .name = "faults",
    .operands = "[FAULT...]",
    .summary = "Plants known bugs in the kernels, one at a time, and shows which checks catch each.",
    .most_operands = SIZE_MAX,
    .options = TAKES("out", KERNEL_OPTIONS, "first-catch", "no-figures", FIGURE_OPTIONS),
    .run = faults,
};
