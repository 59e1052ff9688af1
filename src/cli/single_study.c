#include "cli/cli.h"
#include "cli/terminal.h"
#include "report/escape.h"
#include "study/inputs.h"

Status load_single_study(const char *command, const Arguments *arguments, Suite *suite,
                         Destination **destination, Error *error)
{
    TRY(suite_load(suite, arguments->operands, 1, &arguments->overrides, error));
    if (suite->count != 1)
        return FAIL_AT(error, arguments->operands[0], 0, "%s takes one experiment, and these are %zu",
                       command, suite->count);
    if (suite->studies->generation.family)
        return FAIL_AT(error, arguments->operands[0], 0,
                       "%s takes one experiment, and this name stands for many", command);
    write_warnings(stderr, &suite->studies->experiment.warnings);
    TRY(destination_open(destination, arguments->out, DESTINATION_FILE, notice, error));
    TRY(inputs_protect(*destination, suite, &arguments->backends, arguments->style.plots, error));
    return output_check(arguments->out, error);
}
