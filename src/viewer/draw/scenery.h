// All that is not a particle, a body or a field: the box, its cells, walls, obstacles and the target.
#pragma once

#include "viewer/draw/spheres.h"

// What lies behind the particles: the inside of the box, or its far walls in 3D.
void sketch_backdrop(Sketch *sketch, const Pane *pane);

// The box's edges and walls. A wall is a solid line, a seam is dashed, and an open face is dotted.
void sketch_box(Sketch *sketch, const Pane *pane);

// As many cells along each axis as are at least the range wide. In 3D they are on the far faces.
void sketch_cells(Sketch *sketch, const Pane *pane);

// ---- obstacles.c

// Planes and hollow spheres go into the sketch, which is translucent, and solid spheres into the list.
void add_obstacles(Sketch *sketch, SphereList *spheres, const Pane *pane);

// In 2D, a line with strokes on its solid side. They move with `travel`.
void sketch_hatched(Sketch *sketch, const Pane *pane, Vec a, Vec b, Vec normal, Vec travel, Ink ink);

void sketch_target(Sketch *sketch, const Pane *pane);
