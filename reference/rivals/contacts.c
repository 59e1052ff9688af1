#include "reference/rivals/contacts.h"

#include "util/pool.h"

#include <stdlib.h>

static void list_rods(Contacts *list, const double *mobility)
{
    for (const Rod *rod = list->rods.items; list->count < list->rods.count; rod++)
        list->items[list->count++] =
            (Contact){rod->turn, (uint32_t)rod->i,     (uint32_t)rod->j,
                      true,      .reach = rod->length, .mass = 1 / (mobility[rod->i] + mobility[rod->j])};
    list->first_pair = list->count;
}

static void list_pairs(Contacts *list, const Case *setup, const Box *box, const Vec *x,
                       const double *mobility)
{
    const double *radius = setup->particles.radius;
    for (size_t k = 0; k < list->order.count; k++) {
        const OrderedPair pair = list->order.pairs[k];
        const double reach = radius[pair.i] + radius[pair.j], w = mobility[pair.i] + mobility[pair.j];
        if (w > 0 && box_distance(box, x[pair.i], x[pair.j]) < reach + list->skin)
            list->items[list->count++] = (Contact){pair.turn, pair.i, pair.j, .reach = reach, .mass = 1 / w};
    }
    list->first_wall = list->count;
}

static void list_boundaries(Contacts *list, const Case *setup, const Boundaries *all, const Vec *x,
                            const double *mobility)
{
    const uint32_t count = (uint32_t)setup->particles.count;
    const bool walls_move = ((const PbdParameters *)setup->parameters)->obstacles.moving_wall_count > 0;
    for (size_t k = 0; k < all->count; k++) {
        const Boundary *boundary = &all->items[k];
        const bool exact = boundary->radius == 0 && !(walls_move && k < all->wall_count);
        for (uint32_t i = 0; i < count; i++) {
            const double radius = setup->particles.radius[i];
            const Gap gap = boundary_gap(all, k, x[i]);
            if (mobility[i] > 0 && gap.distance - radius < list->skin)
                list->items[list->count++] =
                    (Contact){(uint64_t)k << 32 | i,
                              i,
                              count,
                              .exact = exact,
                              .reach = radius,
                              .mass = 1 / mobility[i],
                              .normal = gap.normal,
                              .offset = -vec_dot(gap.normal, boundary->point) - radius};
        }
    }
}

// Contacts that were listed before keep their state. Both arrays are sorted by turn.
static void carry_over(Contact *fresh, size_t fresh_count, const Contact *old, size_t old_count)
{
    for (size_t k = 0, from = 0; k < fresh_count; k++) {
        while (from < old_count && old[from].turn < fresh[k].turn)
            from++;
        if (from < old_count && old[from].turn == fresh[k].turn)
            fresh[k] = old[from];
    }
}

Status contacts_renew(Contacts *list, const Case *setup, const Boundaries *all, const Vec *x,
                      const double *mobility, double range, Error *error)
{
    const size_t count = setup->particles.count;
    const Reach reach = {setup->particles.radius, list->skin, range + list->skin};
    TRY(neighbors_find_sized(&list->neighbors, &all->box, x, count, reach, error));
    TRY(pair_order_build(&list->order, &list->neighbors, count, setup->parameters, error));
    const size_t most = list->rods.count + list->order.count + all->count * count + 1;
    Contact *items = malloc(most * sizeof *items);
    if (!items)
        return OUT_OF_MEMORY(error);
    const Contacts old = *list;
    list->items = items;
    list->count = 0;
    list_rods(list, mobility);
    list_pairs(list, setup, &all->box, x, mobility);
    list_boundaries(list, setup, all, x, mobility);
    if (old.items) {
        const size_t rods = list->first_pair;
        carry_over(items, rods, old.items, rods);
        carry_over(items + rods, list->first_wall - rods, old.items + rods, old.first_wall - rods);
        carry_over(items + list->first_wall, list->count - list->first_wall, old.items + old.first_wall,
                   old.count - old.first_wall);
    }
    free(old.items);
    return STATUS_OK;
}

void contacts_free(Contacts *list)
{
    free(list->items);
    free(list->order.pairs);
    neighbors_free(&list->neighbors);
}
