// A frame's particles as spheres, and the marks on some of them.
#pragma once

#include "viewer/draw/body.h"
#include "viewer/draw/spheres.h"

// A list that is sent again only when it has to be, so that a large paused frame can be turned fluidly.
typedef struct {
    SphereList list;
    const Frame *frame;
    const Body *body;
    unsigned long setup_serial, frame_serial;
    double point_radius;
    Look look;
} KeptParticles;

// Particle i is sphere i of the set. `look` is LOOK_SOLID or LOOK_OUTLINE. `body` may be NULL.
const SphereSet *particles_send(KeptParticles *kept, const Pane *pane, const Body *body, Look look);

// Rings around the marked, the moved and the picked particles, and lines from the last to its neighbors.
void draw_marks(const SpherePainter *painter, Sketch *sketch, const SphereSet *set, const Pane *pane);
