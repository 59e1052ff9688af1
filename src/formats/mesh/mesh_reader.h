// What the readers of all mesh formats share: rows of words, numbered vertices, and cells.
#pragma once

#include "core/mesh.h"
#include "formats/table/value_reader.h"
#include "formats/table/words.h"
#include "util/path.h"

enum { MAX_POLYGON_CORNERS = 1024 };

typedef struct {
    int64_t number;
    Vec x;
    long line;
} MeshVertex;

typedef struct {
    LineReader lines;
    ValueReader values;
    Words row; // the current line; it has no words at the end of the file
    MeshVertex *vertices;
    size_t vertex_count, vertex_capacity;
    Mesh mesh;
    size_t flat_count; // of the elements that have no length, area or volume
    long first_flat_line;
} MeshReader;

// Goes on to another file, and to its first row.
Status mesh_reader_open(MeshReader *reader, const char *path, Error *error);
void mesh_reader_free(MeshReader *reader);

// Skips blank lines and comments.
Status mesh_next_row(MeshReader *reader, Error *error);

// The same for a row of `what`, which must come, and have at least this many words.
Status mesh_require_row(MeshReader *reader, const char *what, size_t words, Error *error);

// These read from the row's word at `place`, which must exist.
Status mesh_read_whole(MeshReader *reader, size_t place, const char *name, int64_t *value, Error *error);
Status mesh_read_point(MeshReader *reader, size_t place, int dimension, Vec *x, Error *error);

Status mesh_add_vertex(MeshReader *reader, int64_t number, Vec x, Error *error);

// Call this once, between the vertices and the cells, unless their numbers are known to rise.
Status mesh_sort_vertices(MeshReader *reader, Error *error);
Status mesh_find_vertex(const MeshReader *reader, int64_t number, uint32_t *index, Error *error);

Status mesh_add_element(MeshReader *reader, Element element, Error *error);

// Cuts a polygon, which may be concave, into triangles. This changes `corners`.
Status mesh_add_polygon(MeshReader *reader, uint32_t *corners, size_t count, Error *error);

typedef enum { CELL_SEGMENT, CELL_TRIANGLE, CELL_QUADRANGLE, CELL_TETRAHEDRON } Cell;

// Adds the cell whose vertices' numbers start at `place`. Up to `spare` words may follow them.
Status mesh_read_cell(MeshReader *reader, Cell cell, size_t place, size_t spare, Error *error);

#define ONLY_SIMPLE_CELLS "only first-order lines, triangles, quadrangles and tetrahedra are read"
#define MESH_FORMATS "a mesh must be OBJ, Gmsh's .msh, Medit's .mesh, or TetGen's .node and .ele"

// Each starts at the file's first row.
Status obj_read(MeshReader *reader, Error *error);
Status gmsh_read(MeshReader *reader, Error *error);
Status medit_read(MeshReader *reader, Error *error);
Status tetgen_read(MeshReader *reader, const char *elements_path, Error *error);
