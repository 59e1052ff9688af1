#include "cli/cli.h"
#include "cli/terminal.h"
#include "report/output/documents.h"
#include "report/output/output_folder.h"
#include "study/inputs.h"

static Status redraw(const Arguments *arguments, Destination **destination, Error *error)
{
    const char *folder = arguments->operand_count > 0 ? arguments->operands[0] : "results";
    TRY(figures_require_results(folder, error));
    TRY(output_folder_open(destination, folder, DESTINATION_FOLDER, notice, error));
    TRY(inputs_protect(*destination, NULL, NULL, arguments->style.plots, error));
    return draw_figures(folder, &arguments->style, false, error);
}

static int figures(const Arguments *arguments)
{
    Error error;
    Destination *destination = NULL;
    const Status status = redraw(arguments, &destination, &error);
    destination_close(destination);
    return conclude(status, &error);
}

const Command figures_command = {
    .name = "figures",
    .operands = "[DIR]",
    .summary = "Draws all figures from saved results.",
    .most_operands = 1,
    .options = TAKES(FIGURE_OPTIONS),
    .run = figures,
};
