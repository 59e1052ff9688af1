// Contacts between particles, and with the boundaries. The table is searched afresh in each iteration, and no
// list is stored, so a particle may have any number of contacts. sorted_x.w holds a particle's G, and
// sorted_v what the other particles add to its move, both by id.
#pragma once

#include "../engine/classes.cl"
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

DEVICE real overlaps_in(const System *s, Part part)
{
    const uint i = id_at_place(s, part.place);
    real G = 0;
    FOR_EACH_PARTNER_IN (other, walk, s, part, search_range(s, i))
        G += fmax(pair_contact(s, i, id_at_place(s, other)).w, REAL(0.0));
    return G;
}

DEVICE void xpbd_sum_overlaps_of_part(const System *s, const Rules *rules, uint number)
{
    if (number < s->space.part_count)
        s->parts[number] = (real4)(overlaps_in(s, part_with_number(s, number)));
}
KERNEL_FOR_CLASSES(xpbd_sum_overlaps_of_part)

// This stage and xpbd_collide go by sorted place, so that neighboring work-items search the same cells.
DEVICE void xpbd_sum_overlaps(const System *s, const Rules *rules, uint place)
{
    s->sorted_x[id_at_place(s, place)].w =
        is_split(s, place) ? sum_of_parts(s, place).w : overlaps_in(s, whole_walk(place));
}
KERNEL_FOR(xpbd_sum_overlaps)

DEVICE real4 responses_in(const System *s, const Rules *rules, Part part)
{
    const uint i = id_at_place(s, part.place);
    const real4 own = s->moves[i];
    const real G = s->sorted_x[i].w;
    real3 sum = (real3)(0);
    if (own.w != 0 && G > 0) {
        FOR_EACH_PARTNER_IN (other, walk, s, part, search_range(s, i)) {
            const uint j = id_at_place(s, other);
            const real4 contact = pair_contact(s, i, j);
            real4 partner = s->moves[j];
            if (box_is_sheared(&s->space.box))
                partner.xyz += partner_image_move(s, rules, i, j);
            if (contact.w > 0)
                sum += contact_share(contact.w, own.w, G, partner.w, s->sorted_x[j].w) *
                       contact_response(contact, own.xyz - partner.xyz, rules->friction);
        }
    }
    return (real4)(sum, 0);
}

DEVICE void xpbd_collide_part(const System *s, const Rules *rules, uint number)
{
    if (number < s->space.part_count)
        s->parts[number] = responses_in(s, rules, part_with_number(s, number));
}
KERNEL_FOR_CLASSES(xpbd_collide_part)

DEVICE void xpbd_collide(const System *s, const Rules *rules, uint place)
{
    s->sorted_v[id_at_place(s, place)] =
        is_split(s, place) ? sum_of_parts(s, place) : responses_in(s, rules, whole_walk(place));
}
KERNEL_FOR(xpbd_collide)

// The wall that a plane stands for, if walls move. The w of its normal counts the walls from 1.
DEVICE bool is_moving_wall(const System *s, uint boundary, WallStep *wall)
{
    const uint number = has_moving_walls(s) ? (uint)s->boundaries[2 * boundary + 1].w : 0;
    if (number > 0)
        *wall = moving_walls(s)[number - 1];
    return number > 0;
}

DEVICE real4 boundary_contact(const System *s, uint boundary, real4 b, real3 d)
{
    const real4 point = s->boundaries[2 * boundary];
    const real3 normal = s->boundaries[2 * boundary + 1].xyz;
    WallStep wall;
    if (is_moving_wall(s, boundary, &wall))
        return plane_contact(b.xyz - wall.place, d - wall.rest, normal, b.w);
    if (point.w == 0)
        return plane_contact(b.xyz - point.xyz, d, normal, b.w);
    return sphere_contact(box_separation(&s->space.box, b.xyz, point.xyz, d), point.w, b.w);
}

// How far the boundary at x moves during the step. Under shear, the images of a sphere slide.
DEVICE real3 boundary_move(const System *s, const Rules *rules, uint boundary, real3 x)
{
    const real4 point = s->boundaries[2 * boundary];
    WallStep wall;
    if (is_moving_wall(s, boundary, &wall))
        return (real3)(wall.travel[0], wall.travel[1], wall.travel[2]);
    return point.w != 0 && GENERAL_BOUNDARIES ? image_move(s, rules, x - point.xyz) : (real3)(0);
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
        if (contact.w > 0) {
            const real3 D = move.xyz - boundary_move(s, rules, boundary, s->x[i].xyz + move.xyz);
            move = add_to_move(s, i, move, contact_response(contact, D, rules->friction));
        }
    }
}
KERNEL_FOR(xpbd_push_out)
