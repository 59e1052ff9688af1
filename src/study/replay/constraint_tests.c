#include "study/replay/constraint_tests.h"

#include "models/xpbd.h"

#include <string.h>

// A step can need a few constraints as a chain, which is no threshold.
enum { FEWEST_FOR_A_THRESHOLD = 8, MOST_DROP_ATTEMPTS = 96 };

static Effect attempt_without(Shrinker *shrinker, size_t first, size_t count)
{
    Candidate fewer;
    if (!candidate_start(&fewer, shrinker, NULL))
        return FAILURE_UNSURE;
    Constraints *all = &fewer.setup.constraints;
    const size_t end = first + count < all->count ? first + count : all->count;
    memmove(all->items + first, all->items + end, (all->count - end) * sizeof *all->items);
    all->count -= end - first;
    return attempt(shrinker, &fewer);
}

bool drop_constraints(Shrinker *shrinker)
{
    const Constraints *all = &shrinker->reduction->setup.constraints;
    const size_t before = all->count;
    int attempts = 0;
    for (size_t block = all->count; block > 0; block = block > 1 ? (block + 1) / 2 : 0)
        for (size_t first = 0;
             first < all->count && attempts < MOST_DROP_ATTEMPTS && shrinker_has_time(shrinker); attempts++)
            if (attempt_without(shrinker, first, block) != FAILURE_STAYS)
                first += block;
    return all->count == before;
}

static bool holds(const Constraint *constraint, uint32_t particle)
{
    for (int m = 0; m < constraint->size; m++)
        if (constraint->particle[m] == particle)
            return true;
    return false;
}

// The particle that is in every constraint, or REMOVED_PARTICLE.
static uint32_t hub_of(const Constraints *all)
{
    for (int m = 0; m < all->items[0].size; m++) {
        size_t k = 1;
        while (k < all->count && holds(&all->items[k], all->items[0].particle[m]))
            k++;
        if (k == all->count)
            return all->items[0].particle[m];
    }
    return REMOVED_PARTICLE;
}

// The first constraint gives way to a distance between two particles, neither of which is the hub.
static Effect probe_with_another(Shrinker *shrinker, uint32_t hub)
{
    Candidate other;
    if (shrinker->reduction->setup.particles.count < 3 || !candidate_start(&other, shrinker, NULL))
        return FAILURE_UNSURE;
    Case *setup = &other.setup;
    const uint32_t i = hub == 0, j = hub <= 1 ? 2 : 1;
    setup->constraints.items[0] =
        (Constraint){CONSTRAINT_DISTANCE,
                     2,
                     {i, j},
                     .rest = box_distance(&setup->box, setup->particles.x[i], setup->particles.x[j])};
    return probe(shrinker, &other);
}

bool name_constraint_threshold(Shrinker *shrinker, Needs *needs)
{
    const Constraints *all = &shrinker->reduction->setup.constraints;
    Candidate fewer;
    if (all->count < FEWEST_FOR_A_THRESHOLD)
        return false;
    if (!candidate_start(&fewer, shrinker, NULL))
        return true;
    fewer.setup.constraints.items[0] = all->items[--fewer.setup.constraints.count];
    if (probe(shrinker, &fewer) != FAILURE_GOES)
        return true;
    const uint32_t hub = hub_of(all);
    const Effect effect = probe_with_another(shrinker, hub);
    if (effect == FAILURE_STAYS)
        needs_add(needs, NEED_COUNT, "more than %zu constraints", all->count - 1);
    else if (effect == FAILURE_GOES && hub != REMOVED_PARTICLE)
        needs_add(needs, NEED_CROWD, "more than %zu constraints on one particle", all->count - 1);
    return true;
}

// The first three are the kinds.
typedef enum { PART_COMPLIANCE = CONSTRAINT_VOLUME + 1, PART_DAMPING, PART_COUNT } ConstraintPart;

// False if the constraints lack the part. A kind must leave others, or it stands for all constraints.
static bool take_out(Constraints *all, int part, bool is_whole)
{
    size_t kept = 0, changed = 0;
    for (size_t k = 0; k < all->count; k++) {
        Constraint c = all->items[k];
        double *value = part == PART_COMPLIANCE ? &c.compliance : part == PART_DAMPING ? &c.damping : NULL;
        changed += value ? *value != 0 : (int)c.kind == part;
        if (value)
            *value = 0;
        if (value || (int)c.kind != part)
            all->items[kept++] = c;
    }
    all->count = kept;
    return changed > 0 && (kept > 0 || !is_whole);
}

static bool goes_without(Shrinker *shrinker, const Case *whole, int part)
{
    Candidate candidate;
    if (!candidate_start(&candidate, shrinker, whole))
        return false;
    if (take_out(&candidate.setup.constraints, part, whole != NULL))
        return probe(shrinker, &candidate) == FAILURE_GOES;
    case_free(&candidate.setup);
    return false;
}

bool fails_without_radii(Shrinker *shrinker)
{
    Candidate points;
    if (case_largest_diameter(&shrinker->reduction->setup) == 0)
        return true;
    if (!candidate_start(&points, shrinker, NULL))
        return false;
    memset(points.setup.particles.radius, 0,
           points.setup.particles.count * sizeof *points.setup.particles.radius);
    return probe(shrinker, &points) == FAILURE_STAYS;
}

void test_constraints(Shrinker *shrinker, const Case *whole, bool tests_stiffness, Needs *needs)
{
    // Without the whole case, any kind would seem to be needed that the replay happens to have.
    for (int part = whole ? 0 : PART_COMPLIANCE; part < (tests_stiffness ? PART_COUNT : PART_COMPLIANCE);
         part++) {
        if (!goes_without(shrinker, NULL, part) || (whole && !goes_without(shrinker, whole, part)))
            continue;
        if (part < PART_COMPLIANCE)
            needs_add(needs, NEED_OTHER, "'kind: %s'", CONSTRAINT_KIND_NAMES[part]);
        else
            needs_add(needs, NEED_OTHER, part == PART_COMPLIANCE ? "'compliance'" : "'damping'");
    }
}
