// The .node and .ele files of TetGen, and of Triangle in 2D. Each has a head line and numbered rows.
#include "formats/mesh/mesh_reader.h"

#include <inttypes.h>

// The head gives the number of rows, and of the coordinates or the vertices in each.
static Status read_head(MeshReader *reader, int64_t *count, int64_t *width, Error *error)
{
    if (reader->row.count < 2)
        return FAIL_ON_LINE(error, &reader->lines,
                            "the first line must give the number of rows and their width");
    TRY(mesh_read_whole(reader, 0, "the number of rows", count, error));
    return mesh_read_whole(reader, 1, "the width of a row", width, error);
}

static Status require_end(MeshReader *reader, int64_t count, Error *error)
{
    TRY(mesh_next_row(reader, error));
    return reader->row.count == 0
               ? STATUS_OK
               : FAIL_ON_LINE(error, &reader->lines,
                              "the first line counts %" PRId64 " rows, and this is one more", count);
}

static Status read_nodes(MeshReader *reader, Error *error)
{
    int64_t count, dimension, number;
    TRY(read_head(reader, &count, &dimension, error));
    if (dimension != 2 && dimension != 3)
        return FAIL_ON_LINE(error, &reader->lines, "the dimension must be 2 or 3, not %" PRId64, dimension);
    for (int64_t k = 0; k < count; k++) {
        Vec x;
        TRY(mesh_require_row(reader, "a node", (size_t)dimension + 1, error));
        TRY(mesh_read_whole(reader, 0, "the node's number", &number, error));
        TRY(mesh_read_point(reader, 1, (int)dimension, &x, error));
        TRY(mesh_add_vertex(reader, number, x, error));
    }
    TRY(require_end(reader, count, error));
    return mesh_sort_vertices(reader, error);
}

Status tetgen_read(MeshReader *reader, const char *elements_path, Error *error)
{
    TRY(read_nodes(reader, error));
    TRY(mesh_reader_open(reader, elements_path, error));
    int64_t count, size;
    TRY(read_head(reader, &count, &size, error));
    if (size != TRIANGLE && size != TETRAHEDRON)
        return FAIL_ON_LINE(error, &reader->lines,
                            "the elements have %" PRId64 " nodes, but " ONLY_SIMPLE_CELLS, size);
    for (int64_t k = 0; k < count; k++) {
        TRY(mesh_require_row(reader, "an element", (size_t)size + 1, error));
        TRY(mesh_read_cell(reader, size == TRIANGLE ? CELL_TRIANGLE : CELL_TETRAHEDRON, 1, SIZE_MAX, error));
    }
    return require_end(reader, count, error);
}
