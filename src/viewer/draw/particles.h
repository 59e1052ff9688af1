// A frame's particles as spheres, and the marks on some of them.
#pragma once

#include "viewer/draw/body.h"
#include "viewer/draw/spheres.h"

// Particle i is sphere i of the set. `look` is LOOK_SOLID or LOOK_OUTLINE. `body` may be NULL.
const SphereSet *particles_send(SphereList *list, const Pane *pane, const Body *body, Look look);

// Rings around the marked, the moved and the picked particles, and lines from the last to its neighbors.
void draw_marks(const SpherePainter *painter, Sketch *sketch, const SphereSet *set, const Pane *pane);
