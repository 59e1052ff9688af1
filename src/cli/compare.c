#include "tools/compare.h"

#include "cli/cli.h"
#include "cli/terminal.h"
#include "report/escape.h"
#include "util/number.h"

#include <inttypes.h>
#include <stdlib.h>

enum { ROWS_SHOWN = 10 };

static int present(const Arguments *arguments, const FileComparison *comparison)
{
    double fastest = 0;
    printf("%12s  %12s  %12s  %12s\n", "particle", "distance", "at step", "velocity");
    for (size_t k = 0; k < comparison->count; k++) {
        const Difference *row = &comparison->particles[k];
        fastest = worst_of(fastest, row->speed);
        if (k >= ROWS_SHOWN)
            continue;
        printf("%12" PRId64 "  %12.6g  %12ld", row->id, row->distance, row->frame);
        printf(isnan(row->speed) ? "\n" : "  %12.6g\n", row->speed);
    }
    printf("\n%zu particle%s in %zu frame%s", comparison->count, comparison->count == 1 ? "" : "s",
           comparison->frames, comparison->frames == 1 ? "" : "s");
    if (comparison->unmatched_frames > 0)
        printf("; %zu frame%s in one file only", comparison->unmatched_frames,
               comparison->unmatched_frames == 1 ? " is" : "s are");
    printf("\n");
    if (*comparison->mismatch.message) {
        printf("fail: the files are not of the same run\n");
        notice(comparison->mismatch.message);
        return EXIT_CHECK_FAILED;
    }
    Error error;
    const bool judges_velocity = !isnan(arguments->velocity_tolerance);
    if (comparison->count == 0 || (judges_velocity && isnan(fastest)))
        return conclude(FAIL(&error, STATUS_CANNOT_RUN, "nothing was checked: a file has no %s",
                             comparison->count ? "velocities" : "particles"),
                        &error);
    const double farthest = comparison->particles[0].distance;
    const bool passed =
        farthest <= arguments->tolerance && (!judges_velocity || fastest <= arguments->velocity_tolerance);
    printf("%s: the largest distance is %.6g, with a tolerance of %g", passed ? "pass" : "fail", farthest,
           arguments->tolerance);
    if (judges_velocity)
        printf("; the largest velocity difference is %.6g, with a tolerance of %g", fastest,
               arguments->velocity_tolerance);
    printf("\n");
    return passed ? EXIT_PASSED : EXIT_CHECK_FAILED;
}

static int compare(const Arguments *arguments)
{
    Error error;
    BoxAmendment amendment = {0};
    FileComparison comparison = {0};
    const char *amends = arguments->periodic ? "periodic"
                         : arguments->open   ? "open"
                         : arguments->tilt   ? "tilt"
                                             : NULL;
    Status status = amends && !arguments->box
                        ? FAIL(&error, STATUS_BAD_INPUT, "compare takes --%s only with --box", amends)
                        : read_box_options(arguments, &amendment, &error);
    if (status == STATUS_OK)
        status =
            compare_files(arguments->operands[0], arguments->operands[1], &amendment, &comparison, &error);
    for (size_t k = 0; k < COUNT_OF(comparison.warnings); k++)
        write_warnings(stderr, &comparison.warnings[k]);
    const int exit_status = status == STATUS_OK ? present(arguments, &comparison) : conclude(status, &error);
    free(comparison.particles);
    return exit_status;
}

const Command compare_command = {
    .name = "compare",
    .operands = "A B",
    .summary = "Compares two trajectories by id and minimum image, worst particle first.",
    .fewest_operands = 2,
    .most_operands = 2,
    .options = TAKES(BOX_OPTIONS, "tolerance", "velocity-tolerance"),
    .run = compare,
};
