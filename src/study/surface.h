// What a picture shows of a case's constraints: lines, and the triangles that can be seen from outside.
#pragma once

#include "core/case.h"

typedef struct {
    Mesh mesh;     // segments and triangles
    bool *covered; // by particle: it is in a face or within a solid, so it needs no disc. NULL without faces
    bool is_coarsened;
} Surface;

// Replaces the tetrahedra by the faces that only one of them has.
Status mesh_keep_outer_faces(Mesh *mesh, size_t vertex_count, Error *error);

// A mesh with more elements than can be told apart is coarsened. Free the surface even if this fails.
Status surface_of(const Case *setup, Surface *surface, Error *error);
void surface_free(Surface *surface);

static inline bool surface_hides(const Surface *surface, const Particles *particles, size_t i)
{
    return surface->covered && surface->covered[i] && !particles->fixed[i];
}

// Every this many of the particles that it does not hide get a disc, so that there are `most` or fewer.
size_t surface_stride(const Surface *surface, const Particles *particles, size_t most);

// ---- shapes.c

// plots/common/shapes.gp and plots/scene.gp have the same numbers.
typedef enum { SHAPE_DISC, SHAPE_SPHERE, SHAPE_LINE, SHAPE_FACE, SHAPE_WALLS } ShapeKind;

typedef struct {
    ShapeKind kind;
    bool is_image;  // a periodic copy
    Vec x, span[2]; // the center or one corner, and from there to the other corners
    double radius, speed;
} Shape;

// Gives each element, with its middle in the box, and its images that come within `margin` of the box. Solid
// spheres come with faces in 3D, since either may hide the other. `v` may be NULL.
void surface_shapes(const Surface *surface, const Case *setup, double time, const Vec *x, const Vec *v,
                    double margin, void (*take)(void *context, const Shape *shape), void *context);

// The box at this time, with each wall where it has moved to: its lower corner, and the span to its upper
// one.
Shape walls_shape(const Case *setup, double time);

// The shifts by whole periods at which something that reaches this far from the wrapped x meets the box. The
// first is 0.
size_t visible_images(const Box *box, Vec x, Vec reach, Vec shifts[27]);

// In 3D, how far toward the reader the middle of a disc, a line or a face is. Unused spans are 0.
double view_depth(Vec x, const Vec span[2]);
