#include "reference/xpbd_contacts.h"

#include "models/xpbd.h"

void contacts_create(Contacts *contacts, const Case *setup, Pool *pool)
{
    contacts->range = case_largest_diameter(setup);
    const size_t count = contacts->range > 0 ? setup->particles.count : 0;
    contacts->unequal_radii = radii_if_unequal(setup->particles.radius, count);
    contacts->x = POOL_NEW(pool, Vec, count);
    contacts->before = POOL_NEW(pool, Vec, count);
    contacts->overlap = POOL_NEW(pool, double, count);
}

Status contacts_begin(Contacts *contacts, const Simulation *s, Error *error)
{
    const Obstacles *obstacles = &((const XpbdParameters *)s->setup->parameters)->obstacles;
    contacts->boundaries_move = s->box.shear != 0 || obstacles->moving_wall_count > 0;
    if (contacts->boundaries_move) {
        const Box start = box_at(&s->box, s->t);
        boundaries_list(&contacts->earlier, &start, obstacles);
        round_walls(&s->rounding, s->setup, obstacles, &contacts->earlier);
    }
    return find_boundaries(s, obstacles, &contacts->boundaries, error);
}

// The change of the relative displacement `moved` at a contact: a push along the normal, and the friction
// that it allows. `share` is the part of the overlap that is resolved, and the most of the slip that friction
// takes.
static Vec response(const Case *setup, Gap gap, double share, Vec moved)
{
    const double push = -share * gap.distance,
                 friction = ((const XpbdParameters *)setup->parameters)->friction;
    const Vec slip = vec_step(moved, -vec_dot(moved, gap.normal), gap.normal);
    const double loss = vec_is_zero(slip) ? 0 : fmin(share, friction * push / vec_norm(slip));
    return vec_step(vec_scale(push, gap.normal), -loss, slip);
}

static Gap pair_gap(const Contacts *contacts, const Simulation *s, size_t i, size_t j)
{
    const Case *setup = s->setup;
    const Vec a = contacts->x[i], b = contacts->x[j], r = box_separation(&s->box, a, b);
    const double distance = vec_norm(r);
    const bool coincide = vec_is_zero(r) || rounds_to_nothing(&s->rounding, setup, a, b, distance);
    return (Gap){distance - (setup->particles.radius[i] + setup->particles.radius[j]),
                 coincide ? vec(i < j ? -1 : 1, 0, 0) : vec_unit(r)};
}

// A displacement is taken in the image that its position is wrapped to.
static void place(Contacts *contacts, const Simulation *s, const Vec *b, const Vec *d, size_t i)
{
    const Vec x = vec_add(b[i], d[i]);
    contacts->x[i] = box_wrap(&s->box, x, NULL);
    contacts->before[i] = d[i];
    if (s->box.shear != 0)
        contacts->before[i] = vec_step(d[i], -s->h, box_image_velocity(&s->box, x, contacts->x[i]));
}

static void sum_overlaps(Contacts *contacts, const Simulation *s, size_t i)
{
    contacts->overlap[i] = 0;
    FOR_EACH_NEIGHBOR (j, s->neighbors.of[i])
        contacts->overlap[i] += fmax(0, -pair_gap(contacts, s, i, j).distance);
}

// 2b.
static void meet_particles(const Contacts *contacts, const Simulation *s, size_t i, Vec b, Vec *d)
{
    const double w_i = particles_mobility(&s->setup->particles, i);
    FOR_EACH_NEIGHBOR (j, s->neighbors.of[i]) {
        const Gap gap = pair_gap(contacts, s, i, j);
        if (w_i == 0 || !(gap.distance < 0))
            continue;
        const double w_j = particles_mobility(&s->setup->particles, j);
        const double share =
            -gap.distance * (w_i + w_j) / (w_i * contacts->overlap[i] + w_j * contacts->overlap[j]);
        Vec moved = vec_sub(contacts->before[i], contacts->before[j]);
        if (s->box.shear != 0)
            moved = vec_step(moved, -s->h, box_image_velocity(&s->box, contacts->x[i], contacts->x[j]));
        const Vec change = response(s->setup, gap, share, moved);
        add_to_move(&s->rounding, s->setup, i, b, d, vec_scale(w_i / (w_i + w_j), change));
    }
}

// 2c.
static void meet_boundaries(const Contacts *contacts, const Simulation *s, size_t i, Vec b, Vec *d)
{
    for (size_t k = 0; k < contacts->boundaries.count && !is_fixed(s, i); k++) {
        Gap gap = boundary_gap(&contacts->boundaries, k, vec_add(b, *d));
        gap.distance -= s->setup->particles.radius[i];
        if (!(gap.distance < 0))
            continue;
        const Vec travel = contacts->boundaries_move
                               ? boundary_travel(&contacts->earlier, &contacts->boundaries, k, vec_add(b, *d))
                               : vec(0, 0, 0);
        add_to_move(&s->rounding, s->setup, i, b, d, response(s->setup, gap, 1, vec_sub(*d, travel)));
    }
}

Status contacts_resolve(Contacts *contacts, Simulation *s, const Vec *b, Vec *d, Error *error)
{
    if (contacts->range > 0) {
        FOR_EACH_PARTICLE(i, s->count, place(contacts, s, b, d, i));
        round_positions(&s->rounding, s->setup, &s->box, contacts->x);
        const Reach reach = {contacts->unequal_radii, 0, contacts->range};
        TRY(neighbors_find_sized(&s->neighbors, &s->box, contacts->x, s->count, reach, error));
        FOR_EACH_PARTICLE(i, s->count, sum_overlaps(contacts, s, i));
        FOR_EACH_PARTICLE(i, s->count, meet_particles(contacts, s, i, b[i], &d[i]));
    }
    if (contacts->boundaries.count > 0)
        FOR_EACH_PARTICLE(i, s->count, meet_boundaries(contacts, s, i, b[i], &d[i]));
    return STATUS_OK;
}
