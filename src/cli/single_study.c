#include "cli/cli.h"
#include "report/escape.h"

Status load_single_study(const char *command, const Arguments *arguments, Suite *suite, Error *error)
{
    TRY(suite_load(suite, arguments->operands, 1, &arguments->overrides, error));
    if (suite->count != 1)
        return FAIL_AT(error, arguments->operands[0], 0, "%s takes one experiment, and these are %zu",
                       command, suite->count);
    write_cautions(stderr, &suite->studies->experiment.cautions);
    return STATUS_OK;
}
