#include "models/pbd.h"

#include "models/models.h"

#include <inttypes.h>

static const char *const SWEEPS[] = {"lexicographic", "shuffled", "jacobi", NULL};

#define ROW(member, kind) PARAMETER(PbdParameters, member, kind)
static const Parameter PARAMETERS[] = {
    {ROW(sweep, CHOICE), "lexicographic", "the order of the projections", .choices = SWEEPS},
    {ROW(sweeps, INTEGER), "1", "sweeps per step", POSITIVE},
    {ROW(relaxation, NUMBER), "0.5", "the factor on a Jacobi sum", POSITIVE},
    {ROW(seed, INTEGER), NULL, "picks the shuffled order (1 if unset)", NOT_NEGATIVE, .extension = true},
    {ROW(radius, NUMBER), "0.5", "for particles that have none of their own", POSITIVE},
    {ROW(force, VECTOR), "0", "added to every particle's own force"},
    {ROW(attraction, NUMBER), "0", "the strength of the pull toward the center"},
    {ROW(center, POINT), "0", "the center of attraction"},
    {0},
};

static Status complete(Case *setup, Completion *completion, Error *error)
{
    PbdParameters *p = setup->parameters;
    const Box *box = &setup->box;
    if (p->sweep == SWEEP_SHUFFLED && p->seed < 0)
        p->seed = 1;
    for (size_t i = 0; i < setup->particles.count; i++) {
        double *radius = &setup->particles.radius[i];
        if (isnan(*radius))
            *radius = p->radius;
        for (int axis = 0; box->bounded && axis < box->dimension; axis++)
            if (2 * *radius > box->size.e[axis] * (box->periodic[axis] ? 0.5 : 1))
                return REJECT(completion, "radius", error,
                              "particle %" PRId64 " is %g wide, more than %s (%g along %c)",
                              setup->particles.id[i], 2 * *radius,
                              box->periodic[axis] ? "half the periodic box" : "the box", box->size.e[axis],
                              AXIS_NAMES[axis]);
    }
    return STATUS_OK;
}

static Laws laws(const Case *setup)
{
    const PbdParameters *p = setup->parameters;
    Laws laws = {.first_order = true, .hard_spheres = true, .velocity_from_positions = true};
    for (size_t i = 0; i < setup->particles.count; i++) {
        laws.range = fmax(laws.range, 2 * setup->particles.radius[i]);
        if (setup->particles.fixed[i])
            laws.no_momentum = laws.no_drift = "fixed particles hold the others back";
    }
    if (p->attraction != 0) {
        laws.extent = vec_largest(p->center);
        laws.no_translation = laws.no_tiling = laws.no_drift = "the attraction is tied to one place";
    }
    if (p->sweep != SWEEP_JACOBI)
        laws.no_tiling = laws.no_relabeling = "a sequential sweep's order follows the ids";
    return laws;
}

static Vec outer_force(const Case *setup, size_t i, Vec x)
{
    const PbdParameters *p = setup->parameters;
    return vec_step(vec_add(setup->particles.force[i], p->force), -p->attraction, vec_sub(x, p->center));
}

const Model pbd_model = {"pbd",      "first-order position-based dynamics of hard discs or spheres",
                         PARAMETERS, sizeof(PbdParameters),
                         complete,   laws,
                         outer_force};
