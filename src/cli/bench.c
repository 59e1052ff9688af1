#include "tools/bench.h"

#include "cli/cli.h"
#include "cli/terminal.h"

#include <string.h>

static void print_grids(const json_t *grids)
{
    static const char *const COLUMNS[] = {"ms_per_step", "ns_per_cell", "iterations", "dense_ms_per_step",
                                          "factored_ms_per_step"};
    printf("\n%-12s", "grid");
    for (size_t k = 0; k < COUNT_OF(COLUMNS); k++)
        printf("  %s", COLUMNS[k]);
    for (size_t row = 0; row < json_array_size(grids); row++) {
        const json_t *grid = json_array_get(grids, row), *value;
        printf("\n%-12s", json_string_value(json_object_get(grid, "grid")));
        for (size_t k = 0; k < COUNT_OF(COLUMNS) && (value = json_object_get(grid, COLUMNS[k])); k++)
            printf("  %*.4g", (int)strlen(COLUMNS[k]), json_number_value(value));
    }
    printf("\n");
}

static void print_figures(json_t *figures)
{
    const char *name;
    json_t *value;
    json_object_foreach (figures, name, value) {
        if (json_is_string(value))
            printf("%-20s %s\n", name, json_string_value(value));
        else if (json_is_number(value))
            printf(json_is_integer(value) ? "%-20s %.0f\n" : "%-20s %.5g\n", name, json_number_value(value));
    }
    if (json_object_get(figures, "grids"))
        print_grids(json_object_get(figures, "grids"));
    json_t *kernels = json_object_get(figures, "kernels");
    if (kernels)
        printf("\n%-22s %12s %10s\n", "kernel", "ms per step", "launches");
    json_object_foreach (kernels, name, value)
        printf("%-22s %12.4f %10.3g\n", name, json_real_value(json_object_get(value, "ms_per_step")),
               json_real_value(json_object_get(value, "launches_per_step")));
}

static int bench(const Arguments *arguments)
{
    const BenchRequest request = {arguments->operands[0], arguments->side,      arguments->profile,
                                  arguments->backends,    arguments->overrides, arguments->tilt,
                                  arguments->shear};
    json_t *figures;
    Error error;
    const Status status = bench_run(&request, &figures, &error);
    if (status != STATUS_OK)
        return conclude(status, &error);
    if (arguments->json) {
        json_dumpf(figures, stdout, JSON_REAL_PRECISION(7));
        printf("\n");
    } else {
        print_figures(figures);
    }
    json_decref(figures);
    return EXIT_PASSED;
}

const Command bench_command = {
    .name = "bench",
    .operands = "WORKLOAD",
    .summary =
        "Times a workload: pbd, pbf, boids, neighbors, settled-flock, dam-break, sizes, xpbd, study or mac.",
    .fewest_operands = 1,
    .most_operands = 1,
    .options = TAKES("side", "tilt", "shear", "json", "profile", "backend", KERNEL_OPTIONS, OVERRIDE_OPTIONS),
    .run = bench,
};
