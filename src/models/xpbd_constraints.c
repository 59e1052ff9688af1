// xpbd's `constraints`, as a user writes them.
#include "models/xpbd.h"

#include "models/constraint_geometry.h"

#include <inttypes.h>

const char *const CONSTRAINT_KIND_NAMES[] = {
    [CONSTRAINT_DISTANCE] = "distance", [CONSTRAINT_BEND] = "bend", [CONSTRAINT_VOLUME] = "volume", NULL};

typedef struct {
    int kind;
    IdList ids;
    double rest, compliance, damping;
} Written;

#define ROW(member, type) PARAMETER(Written, member, type)
static const Parameter FIELDS[] = {
    {ROW(kind, CHOICE), NULL, "what it holds", .choices = CONSTRAINT_KIND_NAMES, .required = true},
    {ROW(ids, IDS), NULL, "its particles", .required = true},
    {ROW(rest, NUMBER), NULL, "the value that it holds (as at the start if unset)"},
    {ROW(compliance, NUMBER), "0", "the inverse of its stiffness; 0 is rigid", NOT_NEGATIVE},
    {ROW(damping, NUMBER), "0", "the force per rate of change", NOT_NEGATIVE},
    {0},
};

const ParameterItems XPBD_CONSTRAINTS = {.fields = FIELDS, .size = sizeof(Written)};

void xpbd_constraint_of(const Constraint *constraint, const Particles *particles, void *item)
{
    Written *written = item;
    *written = (Written){(int)constraint->kind,
                         {.count = constraint->size},
                         constraint->rest,
                         constraint->compliance,
                         constraint->damping};
    for (int m = 0; m < constraint->size; m++)
        written->ids.id[m] = particles->id[constraint->particle[m]];
}

Status xpbd_add_constraint(Case *setup, Constraint constraint, Error *error)
{
    const Box *box = &setup->box;
    for (int m = 0; m < constraint.size; m++)
        for (int n = 0; n < m; n++)
            if (constraint.particle[m] == constraint.particle[n])
                return FAIL(error, STATUS_BAD_INPUT, "it names particle %" PRId64 " twice",
                            setup->particles.id[constraint.particle[m]]);
    if (isnan(constraint.rest)) {
        constraint.rest = 0;
        const ConstraintState start = constraint_state(&constraint, box, setup->particles.x, NULL);
        if (constraint.kind == CONSTRAINT_BEND && vec_is_zero(start.gradient[constraint.size - 1]))
            return FAIL(error, STATUS_BAD_INPUT,
                        "its particles form no angle at the start, so it needs a 'rest'");
        constraint.rest = start.value;
    }
    if (!isfinite(constraint.rest))
        return FAIL(error, STATUS_BAD_INPUT, "its value at the start is beyond the range of a double");
    if (constraint.kind == CONSTRAINT_BEND && fabs(constraint.rest) > 2 * M_PI)
        return FAIL(error, STATUS_BAD_INPUT,
                    "a bend's 'rest' is in radians, and must be within a full turn; %g degrees are %.7g",
                    constraint.rest, constraint.rest * M_PI / 180);
    if (constraint.kind == CONSTRAINT_DISTANCE && constraint.rest < 0)
        return FAIL(error, STATUS_BAD_INPUT, "a distance's 'rest' must be 0 or more");
    if (constraint.kind == CONSTRAINT_DISTANCE && constraint.rest >= box_longest_range(box))
        return FAIL(error, STATUS_BAD_INPUT, "its length, %g, must be under half the periodic box (%g)",
                    constraint.rest, box_longest_range(box));
    return constraints_append(&setup->constraints, constraint, error);
}

static Status add_written(Case *setup, const Written *written, Error *error)
{
    Constraint constraint = {.kind = (ConstraintKind)written->kind,
                             .size = constraint_size((ConstraintKind)written->kind, setup->box.dimension),
                             .rest = written->rest,
                             .compliance = written->compliance,
                             .damping = written->damping};
    if (written->ids.count != constraint.size)
        return FAIL(error, STATUS_BAD_INPUT, "a %s in %dD has %d ids, not %d",
                    CONSTRAINT_KIND_NAMES[written->kind], setup->box.dimension, constraint.size,
                    written->ids.count);
    for (int m = 0; m < constraint.size; m++) {
        const size_t i = particles_find(&setup->particles, written->ids.id[m]);
        if (i == setup->particles.count)
            return FAIL(error, STATUS_BAD_INPUT, "no particle has the id %ld", written->ids.id[m]);
        constraint.particle[m] = (uint32_t)i;
    }
    return xpbd_add_constraint(setup, constraint, error);
}

Status xpbd_add_written_constraints(Case *setup, Completion *completion, Error *error)
{
    const Written *written = completion->constraints.items;
    for (size_t k = 0; k < completion->constraints.count; k++) {
        const Status status = add_written(setup, &written[k], error);
        if (status != STATUS_OK) {
            completion->bad_parameter = "constraints";
            completion->bad_constraint = k + 1;
            error_prefix(error, "constraint %zu", k + 1);
            return status;
        }
    }
    return STATUS_OK;
}
