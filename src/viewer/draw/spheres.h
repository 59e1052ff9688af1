// Spheres, or discs in 2D. Each pixel finds its own point on the surface, so the outline and the depth are
// exact at any zoom.
#pragma once

#include "viewer/draw/sketch.h"

// Up to this many spheres are sorted by depth, and get ghosts. More are too small for either to show.
enum { MOST_SORTED = 20000 };

// The shaders have the same numbers.
typedef enum {
    LOOK_SOLID,
    LOOK_GHOST,   // the part of a particle that a seam puts on the other side
    LOOK_OUTLINE, // a thin ring on the radius
    LOOK_HALO,    // a thick ring around it
    LOOK_HIDDEN,  // can only be picked
} Look;

// How a sphere is drawn. With an ink whose alpha is 0, it gets the color of its value.
typedef struct {
    float radius;
    Ink ink;
    uint32_t particle; // its index and 1, or 0 for what cannot be picked
    uint32_t look;
} SphereDetail;

// Spheres on the device. Their centers are origin + unit * place, and their radii are in that unit too.
typedef struct {
    GLuint place_buffer, detail_buffer; // four floats, the last of them the value; and a SphereDetail
    GLuint place_texture, detail_texture, z_order_texture, order_buffer;
    bool is_sorted;   // by depth, in the order buffer
    bool has_z_order; // the places are followed by their indices, in an order that mostly rises along z
    size_t count;
    Vec origin;
    double unit;
    double value_scale;    // from a value to its fraction of the color map
    double largest_radius; // in the unit
    bool has_details;      // else all are as `usual`
    SphereDetail usual;
} SphereSet;

void sphere_set_create(SphereSet *set);
void sphere_set_free(SphereSet *set);

// Spheres as the host gathers them. They are relative to the pane's target, so a list serves one camera.
typedef struct {
    SphereSet set;
    float (*places)[4];
    SphereDetail *details;
    size_t count, place_capacity, detail_capacity;
    bool failed; // memory ran out
} SphereList;

// `detail.radius` is filled in.
void sphere_list_add(SphereList *list, const Pane *pane, Vec x, double radius, float fraction,
                     SphereDetail detail);

// Moves what was gathered into the list's set.
const SphereSet *sphere_list_send(SphereList *list, const Pane *pane);
void sphere_list_free(SphereList *list);

typedef struct {
    GLuint exact_program, small_program, array;
    // Of more spheres than `many`, those with a radius of up to so many pixels are drawn as points.
    size_t many;
    double small_radius;
    bool is_picking; // a pixel then gets SphereDetail.particle in place of a color
} SpherePainter;

// Free it even if this fails.
Status sphere_painter_create(SpherePainter *painter, Error *error);
void sphere_painter_free(SpherePainter *painter);

void spheres_draw(const SpherePainter *painter, const SphereSet *set, const Pane *pane, Layer layer);

// A halo around one of them, over all else.
void spheres_ring(const SpherePainter *painter, const SphereSet *set, const Pane *pane, size_t index,
                  Ink ink);
