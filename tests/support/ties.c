#include "support/ties.h"

#include "core/random.h"
#include "models/xpbd.h"
#include "support/testing.h"

// The nearest of some particles drawn at random, but for those that the constraint has.
static uint32_t partner(const Case *setup, const Constraint *constraint, int taken, Random *random)
{
    const Particles *p = &setup->particles;
    uint32_t best = 0;
    double least = (double)INFINITY;
    for (size_t draws = 0; draws < p->count / 4 || isinf(least); draws++) {
        const uint32_t j = (uint32_t)(random_bits(random) % p->count);
        double distance = box_distance(&setup->box, p->x[j], p->x[constraint->particle[0]]);
        for (int k = 0; k < taken; k++)
            distance = j == constraint->particle[k] ? (double)INFINITY : distance;
        best = distance < least ? j : best;
        least = fmin(least, distance);
    }
    return best;
}

void tie_at_random(Case *setup, size_t count, uint64_t seed)
{
    Random random = {seed, 0};
    const int dimension = setup->box.dimension;
    while (setup->constraints.count < count) {
        Constraint constraint = {.kind = (ConstraintKind)(setup->constraints.count % 3)};
        constraint.size = constraint.kind == CONSTRAINT_DISTANCE ? 2 : dimension + 1;
        constraint.particle[0] = (uint32_t)(random_bits(&random) % setup->particles.count);
        Vec e[3] = {vec(1, 0, 0), vec(0, 1, 0), vec(0, 0, 1)};
        for (int k = 1; k < constraint.size; k++) {
            constraint.particle[k] = partner(setup, &constraint, k, &random);
            e[k - 1] = box_separation(&setup->box, setup->particles.x[constraint.particle[k]],
                                      setup->particles.x[constraint.particle[0]]);
        }
        if (constraint.size > 2 && fabs(vec_dot(vec_cross(e[0], e[1]), e[2])) < 0.3)
            continue;
        constraint.rest = (double)NAN;
        constraint.compliance = random_bits(&random) % 4 ? random_between(&random, 0, 0.01) : 0;
        constraint.damping = random_bits(&random) % 2 ? random_between(&random, 0, 10) : 0;
        Error error;
        const Status status = xpbd_add_constraint(setup, constraint, &error);
        if (status == STATUS_BAD_INPUT) // too long for the box
            continue;
        assert_ok(status, &error);
        setup->constraints.items[setup->constraints.count - 1].rest *= random_between(&random, 0.95, 1.05);
    }
}
