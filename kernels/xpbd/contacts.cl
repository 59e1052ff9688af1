// Contacts between particles, and with the boundaries. The table is searched afresh in each iteration, and no
// list is stored, so a particle may have any number of contacts. sorted_x.w holds a particle's G, and
// sorted_v what the other particles add to its move, both by id.
#pragma once

#include "../engine/neighbors.cl"
#include "moves.cl"

DEVICE void xpbd_bin(const System *s, const Rules *rules, uint i)
{
    bin(s, i, box_wrapped(&s->space.box, s->x[i].xyz + s->moves[i].xyz));
}
KERNEL_FOR(xpbd_bin)

// The table holds rounded positions. The search goes a few roundings further, and the exact separation
// decides.
DEVICE real search_range(const System *s, uint i)
{
    const real extent = largest(s->x[i].xyz) + largest(s->moves[i].xyz) + box_longest_period(&s->space.box);
    return s->space.range + 16 * ROUNDOFF * (s->space.range + extent);
}

DEVICE real4 pair_contact(const System *s, uint i, uint j)
{
    return ball_contact(separation(s, i, j), s->x[i].w + s->x[j].w, i < j ? -1 : 1);
}

// These two stages go by sorted place, so that neighboring work-items search the same cells.
DEVICE void xpbd_sum_overlaps(const System *s, const Rules *rules, uint place)
{
    const uint i = id_at_place(s, place);
    real G = 0;
    FOR_EACH_NEIGHBOR (other, walk, s, place, search_range(s, i))
        G += fmax(pair_contact(s, i, id_at_place(s, other)).w, REAL(0.0));
    s->sorted_x[i].w = G;
}
KERNEL_FOR(xpbd_sum_overlaps)

DEVICE void xpbd_collide(const System *s, const Rules *rules, uint place)
{
    const uint i = id_at_place(s, place);
    const real4 own = s->moves[i];
    const real G = s->sorted_x[i].w;
    real3 sum = (real3)(0);
    if (own.w != 0 && G > 0) {
        FOR_EACH_NEIGHBOR (other, walk, s, place, search_range(s, i)) {
            const uint j = id_at_place(s, other);
            const real4 contact = pair_contact(s, i, j);
            const real4 partner = s->moves[j];
            if (contact.w > 0)
                sum += contact_share(contact.w, own.w, G, partner.w, s->sorted_x[j].w) *
                       contact_response(contact, own.xyz - partner.xyz, rules->friction);
        }
    }
    s->sorted_v[i] = (real4)(sum, 0);
}
KERNEL_FOR(xpbd_collide)

DEVICE real4 boundary_contact(const System *s, uint boundary, real4 b, real3 d)
{
    const real4 point = s->boundaries[2 * boundary];
    if (point.w == 0)
        return plane_contact(b.xyz - point.xyz, d, s->boundaries[2 * boundary + 1].xyz, b.w);
    return sphere_contact(box_separation(&s->space.box, b.xyz, point.xyz, d), point.w, b.w);
}

// Out of the other particles, and then out of each boundary in turn.
DEVICE void xpbd_push_out(const System *s, const Rules *rules, uint i)
{
    real4 move = s->moves[i];
    if (move.w == 0)
        return;
    if (s->space.range > 0)
        move = add_to_move(s, i, move, s->sorted_v[i].xyz);
    for (uint boundary = 0; boundary < s->space.boundary_count; boundary++) {
        const real4 contact = boundary_contact(s, boundary, s->x[i], move.xyz + remainder_of(s, i));
        if (contact.w > 0)
            move = add_to_move(s, i, move, contact_response(contact, move.xyz, rules->friction));
    }
}
KERNEL_FOR(xpbd_push_out)
