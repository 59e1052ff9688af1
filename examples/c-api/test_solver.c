// Has pbdcheck judge world_step: on the quick suite, or on the experiments that the arguments name.
#include "solver.h"

#include <pbdcheck.h>
#include <stdio.h>
#include <string.h>

static int step(PbdcheckCase *c, void *user)
{
    (void)user;
    if (strcmp(pbdcheck_text(c, "parameters.sweep"), "lexicographic") != 0)
        return pbdcheck_decline(c, "it has only the lexicographic sweep");
    const World world = {.count = pbdcheck_count(c),
                         .x = pbdcheck_column(c, "position"),
                         .v = pbdcheck_column(c, "velocity"),
                         .own_force = pbdcheck_column(c, "force"),
                         .radius = pbdcheck_column(c, "radius"),
                         .mass = pbdcheck_column(c, "mass"),
                         .fixed = pbdcheck_column(c, "fixed"),
                         .origin = pbdcheck_vector(c, "box.origin"),
                         .size = pbdcheck_vector(c, "box.size"),
                         .periodic = pbdcheck_vector(c, "box.periodic"),
                         .walls = pbdcheck_vector(c, "box.walls"),
                         .force = pbdcheck_vector(c, "parameters.force"),
                         .center = pbdcheck_vector(c, "parameters.center"),
                         .attraction = pbdcheck_number(c, "parameters.attraction"),
                         .sweeps = (int)pbdcheck_number(c, "parameters.sweeps")};
    world_step(&world, pbdcheck_number(c, "time.step"));
    return 0;
}

int main(int argc, char **argv)
{
    Pbdcheck *check = pbdcheck_new();
    pbdcheck_register(check, "pbd", step, NULL);
    pbdcheck_option(check, "precision", "double");
    pbdcheck_option(check, "description", "{\"limits\": {\"seconds\": 3}}"); // for the generated cases
    pbdcheck_option(check, "out", "results");
    for (int k = 1; k < argc; k++)
        pbdcheck_option(check, "experiment", argv[k]);
    const int status = pbdcheck_verify(check);
    fputs(pbdcheck_summary(check), stdout);
    pbdcheck_free(check);
    return status;
}
