// A body's mesh, and the constraints and links between particles.
#pragma once

#include "viewer/draw/sketch.h"

// What can be seen of a shot's mesh.
typedef struct {
    Mesh mesh;     // segments and triangles
    bool *covered; // by particle: it is in a face or within a solid. NULL without faces
    double edge;   // the mean length of an edge
} Body;

// Free it even if this fails.
Status body_of(const Shot *shot, Body *body, Error *error);
void body_free(Body *body);

// An element that crosses a seam is drawn whole on each side.
void sketch_faces(Sketch *sketch, const Pane *pane, const Body *body);
void sketch_links(Sketch *sketch, const Pane *pane, const Body *body);

// The edges of both, for a state that lies over another.
void sketch_wires(Sketch *sketch, const Pane *pane, const Body *body);
