// Reads a mesh from a file: OBJ, Gmsh, Medit or TetGen.
#pragma once

#include "core/mesh.h"
#include "core/particles.h"
#include "util/path.h"
#include "util/warnings.h"

// What becomes of vertices that have the same coordinates.
typedef enum { COINCIDENT_WARN, COINCIDENT_KEEP, COINCIDENT_WELD } Coincident;

typedef struct {
    Particles particles; // the vertices that some element has, sorted by their numbers, which are the ids
    Mesh mesh;           // with no repeats, and at least one element
    Path second_path;    // of a format that has two files; else empty
    Warnings warnings;
} MeshFile;

// The caller frees the particles and the mesh, even if this fails.
Status mesh_file_read(const char *path, Coincident coincident, MeshFile *file, Error *error);
