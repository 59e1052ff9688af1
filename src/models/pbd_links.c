// pbd's `links`, as a user writes them, and the constraints that they stand for.
#include "models/pbd.h"

#include "util/number.h"

typedef struct {
    long from, to; // ids
    double length;
    double stiffness; // NaN for a rod
} Link;

static const Parameter FIELDS[] = {
    {PARAMETER(Link, from, INTEGER), NULL, "the id of one particle", NOT_NEGATIVE, .required = true,
     .is_id = true},
    {PARAMETER(Link, to, INTEGER), NULL, "the id of the other", NOT_NEGATIVE, .required = true,
     .is_id = true},
    {PARAMETER(Link, length, NUMBER), NULL, "between the centers (as at the start if unset)", NOT_NEGATIVE},
    {PARAMETER(Link, stiffness, NUMBER), NULL, "makes it a spring (a rigid rod if unset)", NOT_NEGATIVE},
    {0},
};

void pbd_link_of(const Constraint *constraint, const Particles *particles, void *link)
{
    *(Link *)link =
        (Link){particles->id[constraint->particle[0]], particles->id[constraint->particle[1]],
               constraint->rest, constraint->kind == CONSTRAINT_SPRING ? constraint->stiffness : (double)NAN};
}

const ParameterItems PBD_LINKS = {.fields = FIELDS, .size = sizeof(Link)};

static Status add_link(Case *setup, const Link *link, Error *error)
{
    const Particles *particles = &setup->particles;
    const Box *box = &setup->box;
    const size_t i = particles_find(particles, link->from), j = particles_find(particles, link->to);
    if (i == particles->count || j == particles->count)
        return FAIL(error, STATUS_BAD_INPUT, "no particle has the id %ld",
                    i == particles->count ? link->from : link->to);
    if (i == j)
        return FAIL(error, STATUS_BAD_INPUT, "it needs two particles");
    const bool is_rod = isnan(link->stiffness);
    double length = isnan(link->length) ? box_distance(box, particles->x[i], particles->x[j]) : link->length;
    // Particles that were placed to touch may overlap by the rounding of their coordinates.
    const double touching = case_radius_at(setup, i, setup->start) + case_radius_at(setup, j, setup->start);
    const double rounding =
        16 * ROUNDOFF_DOUBLE * (touching + vec_largest(particles->x[i]) + box_longest_side(box));
    if (is_rod && length < touching && length > touching - rounding)
        length = touching;
    if (is_rod && length < touching)
        return FAIL(error, STATUS_BAD_INPUT,
                    "a rod of length %s would hold its particles, which touch at %g, in overlap; lengthen "
                    "it, or give it a 'stiffness'",
                    number_exact(length).text, touching);
    for (int axis = 0; axis < 3; axis++)
        if (box->periodic[axis] && 2 * length >= box_width(box, axis))
            return FAIL(error, STATUS_BAD_INPUT,
                        "its length, %g, must be under half the periodic box (%g along %c)", length,
                        box_side(box, axis), AXIS_NAMES[axis]);
    const Constraint constraint = {is_rod ? CONSTRAINT_DISTANCE : CONSTRAINT_SPRING,
                                   2,
                                   {(uint32_t)i, (uint32_t)j},
                                   length,
                                   .stiffness = is_rod ? 0 : link->stiffness};
    return constraints_append(&setup->constraints, constraint, error);
}

// Of two rods between one pair, neither would come first in a sweep. Finds the earliest rod that repeats
// another, or else gives the count.
static Status find_repeated_rod(const Case *setup, size_t *repeated, Error *error)
{
    const Constraints *all = &setup->constraints;
    const size_t count = setup->particles.count;
    Pool pool = {0};
    const ConstraintTable rods = constraint_table(all, CONSTRAINT_DISTANCE, count, &pool);
    size_t *last_joined_to = rods.first ? POOL_NEW(&pool, size_t, count) : NULL; // an index plus 1
    *repeated = all->count;
    for (size_t i = 0; i < count && last_joined_to; i++) {
        FOR_EACH_CONSTRAINT_OF (k, &rods, i) {
            const size_t j = constraint_partner(rods.entries[k], i),
                         rod = (size_t)(rods.entries[k] - all->items);
            if (last_joined_to[j] == i + 1 && rod < *repeated)
                *repeated = rod;
            last_joined_to[j] = i + 1;
        }
    }
    const Status status = pool.failed ? OUT_OF_MEMORY(error) : STATUS_OK;
    pool_free(&pool);
    return status;
}

static Status name_link(const Link *links, size_t k, Status status, Error *error)
{
    if (status != STATUS_OK)
        error_prefix(error, "link %zu, from %ld to %ld", k + 1, links[k].from, links[k].to);
    return status;
}

Status pbd_add_links(Case *setup, const ItemList *written, Error *error)
{
    const Link *links = written->items;
    for (size_t k = 0; k < written->count; k++)
        TRY(name_link(links, k, add_link(setup, &links[k], error), error));
    size_t repeated;
    TRY(find_repeated_rod(setup, &repeated, error));
    if (repeated < written->count)
        return name_link(links, repeated, FAIL(error, STATUS_BAD_INPUT, "these two already have a rod"),
                         error);
    return STATUS_OK;
}
