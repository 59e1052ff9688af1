// Lines and faces, given in the scene's coordinates. They are projected and clipped here, in double, so that
// they stay in place at any zoom.
#pragma once

#include "viewer/draw/shader.h"

typedef struct {
    Ink ink;
    double width; // in pixels, as are the next two
    double dash;  // the length of a dash, or 0 for a solid line
    double gap;
} Pen;

typedef struct {
    GLuint plain_program, field_program, array, buffer;
    struct SketchVertex *vertices;
    size_t count, capacity;
    bool failed; // memory ran out
} Sketch;

// Free it even if this fails.
Status sketch_create(Sketch *sketch, Error *error);
void sketch_free(Sketch *sketch);

void sketch_line(Sketch *sketch, const Pane *pane, Vec a, Vec b, Pen pen);
void sketch_arrow(Sketch *sketch, const Pane *pane, Vec from, Vec span, Pen pen);

// A face of a mesh, with a color at each corner. It is lit in 3D, and its edges show if it is large enough.
void sketch_face(Sketch *sketch, const Pane *pane, const Vec corners[3], const Ink inks[3]);

// A convex polygon of one color.
void sketch_polygon(Sketch *sketch, const Pane *pane, const Vec *corners, size_t count, Ink ink);

typedef enum {
    LAYER_SOLID,       // hides what is behind it
    LAYER_TRANSLUCENT, // is hidden by what is in front, and hides nothing
    LAYER_FLAT,        // lies over all that was drawn before, as everything does in 2D
} Layer;

void use_layer(const Pane *pane, Layer layer);

// Draws what was gathered, and forgets it.
void sketch_draw(Sketch *sketch, const Pane *pane, Layer layer);

// Draws at once the parallelogram at `corner`, in the colors of the fractions that UNIT_FIELD holds.
void sketch_field(Sketch *sketch, const Pane *pane, Vec corner, Vec across, Vec up);
