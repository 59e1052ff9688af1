#include "viewer/draw/particles.h"

#include "study/surface.h"

// A body with more particles than this shows only its faces.
enum { MOST_AMONG_FACES = 64 };

static bool is_near_a_seam(const Box *box, Vec x, double radius)
{
    const Vec fractions = box_fractions(box, x);
    bool is_near = false;
    for (int axis = 0; axis < 3; axis++)
        is_near |=
            box->periodic[axis] && (0.5 - fabs(fractions.e[axis] - 0.5)) * box_width(box, axis) < radius;
    return is_near;
}

// So a particle slides through a seam, and one that jumps there is a bug.
static void add_ghosts(SphereList *list, const Pane *pane)
{
    const size_t count = list->count;
    if (pane->picture->shows_images || !box_has_seam(&pane->box) || count > MOST_SORTED)
        return;
    for (size_t i = 0; i < count; i++) {
        const Vec x = pane->frame->x[i];
        const double r = pane_radius(pane, i);
        SphereDetail detail = list->details[i];
        if (detail.look != LOOK_SOLID || !is_near_a_seam(&pane->box, x, r))
            continue;
        detail.look = LOOK_GHOST;
        Vec shifts[27];
        for (size_t k = visible_images(&pane->box, x, vec(r, r, r), shifts); k-- > 1;)
            if (!pane_hides_box(pane, shifts[k]))
                sphere_list_add(list, pane, vec_add(x, shifts[k]), r, list->places[i][3], detail);
    }
}

static const SphereSet *send_anew(SphereList *list, const Pane *pane, const Body *body, Look look)
{
    const Shot *shot = pane->shot;
    const Particles *given = &shot->setup->particles;
    const bool *covered = body && pane->frame->count > MOST_AMONG_FACES ? body->covered : NULL;
    for (size_t i = 0; i < pane->frame->count; i++) {
        const bool is_fixed = i < given->count && given->fixed[i],
                   has_radius = shot->radius && shot->radius[i] > 0;
        const bool is_covered = covered && covered[i] && !is_fixed && (pane_is_3d(pane) || !has_radius);
        const Ink ink = look == LOOK_OUTLINE ? INK(PICKED, 1)
                        : is_fixed           ? INK(FIXED, 1)
                                             : INK(PLAIN, !shot->values);
        sphere_list_add(list, pane, pane->frame->x[i], is_covered ? 0.4 * body->edge : pane_radius(pane, i),
                        shot->values ? pane_fraction(pane, (double)shot->values[i]) : 0,
                        (SphereDetail){0, ink, (uint32_t)i + 1, is_covered ? LOOK_HIDDEN : look});
    }
    add_ghosts(list, pane);
    return sphere_list_send(list, pane);
}

// Floats relative to an earlier target are still exact to a hundredth of a pixel while that is near.
static bool still_serves(const KeptParticles *kept, const Pane *pane)
{
    const SphereSet *set = &kept->list.set;
    return kept->frame == pane->frame && pane->frame->count > MOST_SORTED &&
           kept->setup_serial == pane->shot->setup_serial && kept->frame_serial == pane->shot->frame_serial &&
           kept->point_radius == pane->point_radius && vec_largest(pane_relative(pane, set->origin)) < 100;
}

const SphereSet *particles_send(KeptParticles *kept, const Pane *pane, const Body *body, Look look)
{
    if (kept->body == body && kept->look == look && still_serves(kept, pane))
        return &kept->list.set;
    *kept = (KeptParticles){
        kept->list,         pane->frame, body, pane->shot->setup_serial, pane->shot->frame_serial,
        pane->point_radius, look};
    return send_anew(&kept->list, pane, body, look);
}

// From each end toward the other's nearest image, which is one line unless a seam is between them.
static void sketch_pair(Sketch *sketch, const Pane *pane, size_t i, size_t j, Pen pen)
{
    if (!pane->frame || i >= pane->frame->count || j >= pane->frame->count)
        return;
    const Vec a = pane->frame->x[i], b = pane->frame->x[j], r = box_separation(&pane->box, b, a);
    sketch_line(sketch, pane, a, vec_add(a, r), pen);
    if (box_spans_seam(&pane->box, a, b))
        sketch_line(sketch, pane, b, vec_sub(b, r), pen);
}

void draw_marks(const SpherePainter *painter, Sketch *sketch, const SphereSet *set, const Pane *pane)
{
    const Shot *shot = pane->shot;
    const size_t neighbors = shot->picked >= 0 ? pane->neighbors.count : 0;
    for (size_t k = 0; k < neighbors; k++)
        sketch_pair(sketch, pane, (size_t)shot->picked, pane->neighbors.items[k],
                    (Pen){INK(NEIGHBOR, 0.8), 1.2, 0, 0});
    if (shot->moved[0] >= 0 && shot->moved[1] >= 0)
        sketch_pair(sketch, pane, (size_t)shot->moved[0], (size_t)shot->moved[1],
                    (Pen){INK(MOVED, 1), 2, 0, 0});
    sketch_draw(sketch, pane, LAYER_FLAT);
    for (size_t k = 0; k < neighbors; k++)
        spheres_ring(painter, set, pane, pane->neighbors.items[k], INK(NEIGHBOR, 1));
    for (size_t k = 0; k < COUNT_OF(shot->moved); k++)
        if (shot->moved[k] >= 0)
            spheres_ring(painter, set, pane, (size_t)shot->moved[k], INK(MOVED, 1));
    if (shot->picked >= 0)
        spheres_ring(painter, set, pane, (size_t)shot->picked, INK(PICKED, 1));
    for (size_t k = 0; k < pane->picture->marked.count; k++)
        spheres_ring(painter, set, pane, pane->picture->marked.items[k], INK(MARKED, 1));
}
