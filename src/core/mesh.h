// The shape of a body: segments, triangles and tetrahedra between particles.
#pragma once

#include "core/box.h"

#include <stddef.h>

enum { SEGMENT = 2, TRIANGLE, TETRAHEDRON };

typedef struct {
    int size;                     // how many vertices it has
    uint32_t vertex[TETRAHEDRON]; // indices of particles
} Element;

typedef struct {
    size_t count, capacity;
    Element *items;
} Mesh;

Status mesh_add(Mesh *mesh, Element element, Error *error);
void mesh_free(Mesh *mesh);

// Keeps the first of equal elements, and none that is an edge or a face of another.
Status mesh_drop_repeats(Mesh *mesh, size_t vertex_count, Error *error);

// Vertex i becomes new_index[i]. An element loses the vertices that it then repeats, and goes if one is left.
void mesh_renumber(Mesh *mesh, const uint32_t *new_index);

// Its length, area or volume, by minimum images. Only a volume has a sign.
double element_measure(const Element *element, const Box *box, const Vec *x);

// Mesh files often have six digits. An element that is thinner than this share of its size counts as flat.
#define FLAT_ELEMENT 1e-6
bool element_is_flat(const Element *element, const Box *box, const Vec *x);

// Some of an element's vertices, in rising order: a corner, an edge, a face or all of it.
typedef struct {
    uint32_t vertex[TETRAHEDRON];
    uint32_t element;
} MeshPart;

typedef struct {
    size_t count;
    MeshPart *items; // the caller frees these
} MeshParts;

// The parts with `size` vertices of all elements, sorted by their vertices and then by their element.
Status mesh_parts(const Mesh *mesh, int size, size_t vertex_count, MeshParts *parts, Error *error);

// The place after the last part that has the same vertices as the one at `first`.
size_t parts_next(const MeshParts *parts, size_t first);

// The vertex that the element has besides those of its part, which must be one fewer.
uint32_t part_opposite(const MeshPart *part, const Element *element);
