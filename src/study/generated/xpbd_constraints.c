#include "study/generated/xpbd_constraints.h"

#include "models/constraint_geometry.h"
#include "models/xpbd.h"
#include "search/cell_list.h"
#include "study/generated/xpbd_variants.h"

// An edge is at most this many spacings long, and this share of half a period.
#define LONGEST_EDGE 1.6
#define SHARE_OF_HALF_PERIOD 0.9

// A bend or a volume is left out if the gradient of one of its particles differs from the usual by this
// factor.
#define FLATTEST 6

// A float solver needs some room on either side of a constraint's numbers.
#define WIDEST_NUMBER 0x1p100

typedef struct {
    const GeneratedCase *generated;
    Case *setup;
    Random random;
    double spacing;
    bool only_springs;
    bool may_flatten; // a volume may lose its gradient, where only its compliance keeps the step finite
    int *load;        // by particle, how many constraints it has
    int most_load;
} Tying;

static bool by_chance(Tying *t, double share)
{
    return random_between(&t->random, 0, 1) < share;
}

static bool fits_a_float(double value)
{
    return value == 0 || (value < WIDEST_NUMBER && value > 1 / WIDEST_NUMBER);
}

// `softness` is the a of the step over its S, so that it does not depend on units.
static Status add(Tying *t, Constraint c, double softness, Error *error)
{
    Case *setup = t->setup;
    const ConstraintState start = constraint_state(&c, &setup->box, setup->particles.x, NULL);
    const double size = pow(t->spacing, constraint_length_power(&c)), h = setup->step;
    const double usual = size / t->spacing / (c.kind == CONSTRAINT_VOLUME ? (c.size == 4 ? 6 : 2) : 1);
    const bool has_ties = t->generated->recipe.pushed[PUSH_TIES] > 0;
    double S = 0;
    for (int m = 0; m < c.size; m++) {
        const double gradient = vec_norm(start.gradient[m]) / usual;
        if (!has_ties && c.size > 2 && !(gradient < FLATTEST && gradient * FLATTEST > 1))
            return STATUS_OK;
        S += usual * usual / setup->particles.mass[c.particle[m]];
    }
    // A rod of length 0 between two grains would leave each contact's normal to rounding.
    c.rest = c.size == 2 && start.value == 0 && setup->particles.radius[c.particle[0]] > 0 ? t->spacing
                                                                                           : start.value;
    if (!t->generated->layout.by_laws && by_chance(t, 0.5))
        c.rest += c.size == 2 ? -random_between(&t->random, 0, 0.1) * c.rest
                              : random_between(&t->random, -0.2, 0.2) * usual * t->spacing;
    c.compliance = softness * S * h * h;
    if (!t->only_springs && softness > 0 && by_chance(t, 0.5))
        c.damping = random_between(&t->random, 0.1, 1) * h / c.compliance;
    if (!fits_a_float(S) || !fits_a_float(c.compliance) || !fits_a_float(c.damping))
        return STATUS_OK;
    for (int m = 0; m < c.size; m++)
        t->load[c.particle[m]]++;
    return xpbd_add_constraint(setup, c, error);
}

// Another scheme may be explicit, and then needs many steps for a swing.
static double softness_of(Tying *t, ConstraintKind kind)
{
    if (t->generated->layout.by_laws)
        return 100 * exp2(random_between(&t->random, 0, 3));
    const bool may_be_rigid = !t->only_springs && !(t->may_flatten && kind != CONSTRAINT_DISTANCE);
    return may_be_rigid && by_chance(t, 0.3) ? 0
                                             : exp2(random_between(&t->random, t->may_flatten ? 1 : -4, 6));
}

static ConstraintKind kind_of(Tying *t)
{
    // `classic` has no compliance, and bdf2 cannot be judged once a particle is thrown over many periods.
    const XpbdVariant *variant = xpbd_variant(&t->generated->recipe);
    const bool may_throw = (variant->is_classic && t->may_flatten) ||
                           (variant->is_bdf2 && t->generated->recipe.pushed[PUSH_TRAVEL] > 0);
    if (t->only_springs || may_throw || by_chance(t, 0.5))
        return CONSTRAINT_DISTANCE;
    return by_chance(t, 0.5) ? CONSTRAINT_BEND : CONSTRAINT_VOLUME;
}

// One constraint of particle i with some of its neighbors, if enough of them have room for it.
static Status tie(Tying *t, size_t i, Neighborhood near, Error *error)
{
    Constraint c = {.kind = kind_of(t), .particle = {(uint32_t)i}};
    c.size = constraint_size(c.kind, t->setup->box.dimension);
    int found = 1;
    const size_t first = near.count > 0 ? random_bits(&t->random) % near.count : 0;
    for (size_t k = 0; k < near.count && found < c.size; k++) {
        const uint32_t j = near.j[(first + k) % near.count];
        if (t->load[j] < t->most_load)
            c.particle[found++] = j;
    }
    if (found < c.size || t->load[i] >= t->most_load)
        return STATUS_OK;
    if (constraint_anchor(&c, c.size - 1) > 0) { // a joint's edges meet at its middle particle
        c.particle[0] = c.particle[1];
        c.particle[1] = (uint32_t)i;
    }
    return add(t, c, softness_of(t, c.kind), error);
}

// The spokes are so soft that together they move the hub no further than one rigid spoke would. Only the last
// is stiff, so that its place in the sweep matters.
static double spoke_softness(Tying *t, size_t i)
{
    const size_t count = t->setup->particles.count;
    return i + 1 == count && !t->generated->layout.by_laws
               ? 1
               : (double)count * fmax(1, softness_of(t, CONSTRAINT_DISTANCE) / 16);
}

static Status tie_to_hub(Tying *t, Error *error)
{
    const size_t count = t->setup->particles.count, hub = count / 2;
    for (size_t i = 0; i < count; i++) {
        Constraint spoke = {.kind = CONSTRAINT_DISTANCE, .size = 2};
        spoke.particle[i % 2] = (uint32_t)hub;
        spoke.particle[1 - i % 2] = (uint32_t)i;
        if (i != hub)
            TRY(add(t, spoke, spoke_softness(t, i), error));
    }
    // Particle 0 is a second hub. Each of its spokes takes a lower color than the earlier one of the same
    // particle, so the order of the sweep shows whether the last colors are kept apart.
    const XpbdParameters *p = t->setup->parameters;
    for (size_t i = 2; i < count && p->sweep == XPBD_COLORED && !t->generated->layout.by_laws; i++)
        if (i != hub)
            TRY(add(t, (Constraint){.kind = CONSTRAINT_DISTANCE, .size = 2, .particle = {0, (uint32_t)i}},
                    spoke_softness(t, i), error));
    return STATUS_OK;
}

static Status tie_neighbors(Tying *t, Error *error)
{
    const Case *setup = t->setup;
    const size_t count = setup->particles.count;
    const double reach =
        fmin(LONGEST_EDGE * t->spacing, SHARE_OF_HALF_PERIOD * box_longest_range(&setup->box));
    Neighbors neighbors = {0};
    Status status = neighbors_find(&neighbors, &setup->box, setup->particles.x, count, reach, error);
    for (size_t k = 0; k < 2 * count && status == STATUS_OK; k++)
        status = tie(t, k % count, neighbors.of[k % count], error);
    neighbors_free(&neighbors);
    return status;
}

Status generated_constraints_add(const GeneratedCase *generated, double unit, Case *setup, Error *error)
{
    const Recipe *recipe = &generated->recipe;
    const double *pushed = recipe->pushed;
    const Held held = xpbd_variant(recipe)->held;
    if (held == HELD_BY_NOTHING)
        return STATUS_OK;
    const XpbdParameters *p = setup->parameters;
    const double stable = p->sweep == XPBD_JACOBI ? 1 / p->relaxation : (double)INFINITY,
                 allowed = recipe->claim->limits.neighbors > 0 ? recipe->claim->limits.neighbors : stable;
    Pool pool = {0};
    Tying t = {generated,
               setup,
               generated->random,
               generated->layout.spacing * unit,
               .only_springs = held == HELD_BY_SPRINGS || recipe->level == PARAMETERS_PLAIN,
               .may_flatten = pushed[PUSH_TIES] + pushed[PUSH_TRAVEL] + pushed[PUSH_STEPS] +
                                  pushed[PUSH_NEIGHBORS] + pushed[PUSH_PER_CELL] >
                              0,
               .load = POOL_NEW(&pool, int, setup->particles.count),
               .most_load = (int)fmin(MOST_GENERATED_CONSTRAINTS, fmin(stable, allowed))};
    const Status status = !t.load                        ? OUT_OF_MEMORY(error)
                          : pushed[PUSH_CONSTRAINTS] > 0 ? tie_to_hub(&t, error)
                                                         : tie_neighbors(&t, error);
    pool_free(&pool);
    return status;
}
