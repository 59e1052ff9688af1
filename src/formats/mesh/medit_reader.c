// Medit's .mesh as text: keywords, each with a count and that many rows. A row ends in a label.
#include "formats/mesh/mesh_reader.h"

#include <ctype.h>
#include <string.h>

// The number stands after its keyword, or on the next line.
static Status read_value(MeshReader *reader, const char *name, int64_t *value, Error *error)
{
    if (reader->row.count > 1)
        return mesh_read_whole(reader, 1, name, value, error);
    TRY(mesh_require_row(reader, name, 1, error));
    return mesh_read_whole(reader, 0, name, value, error);
}

static Status read_vertices(MeshReader *reader, int dimension, Error *error)
{
    int64_t count;
    TRY(read_value(reader, "the number of vertices", &count, error));
    for (int64_t k = 0; k < count; k++) {
        Vec x;
        TRY(mesh_require_row(reader, "a vertex with its label", (size_t)dimension + 1, error));
        TRY(mesh_read_point(reader, 0, dimension, &x, error));
        TRY(mesh_add_vertex(reader, (int64_t)reader->vertex_count + 1, x, error));
    }
    return STATUS_OK;
}

// `cell` is negative for a kind that is not read, of which there must be none.
static Status read_cells(MeshReader *reader, int cell, Error *error)
{
    const Excerpt keyword = excerpt(reader->row.items[0]);
    int64_t count;
    TRY(read_value(reader, "the number of elements", &count, error));
    if (cell < 0 && count > 0)
        return FAIL_ON_LINE(error, &reader->lines, "the file has %s, but " ONLY_SIMPLE_CELLS, keyword.text);
    for (int64_t k = 0; k < count; k++) {
        TRY(mesh_require_row(reader, "an element with its label",
                             cell == CELL_SEGMENT    ? 3
                             : cell == CELL_TRIANGLE ? 4
                                                     : 5,
                             error));
        TRY(mesh_read_cell(reader, (Cell)cell, 0, 1, error));
    }
    return STATUS_OK;
}

static bool is_other_cell(const char *keyword)
{
    static const char *const STARTS[] = {"Hexahedra",  "Prisms",          "Pyramids",   "EdgesP",
                                         "TrianglesP", "QuadrilateralsQ", "TetrahedraP"};
    for (size_t k = 0; k < COUNT_OF(STARTS); k++)
        if (starts_with(keyword, STARTS[k]))
            return true;
    return false;
}

Status medit_read(MeshReader *reader, Error *error)
{
    static const char *const CELLS[] = {[CELL_SEGMENT] = "Edges",
                                        [CELL_TRIANGLE] = "Triangles",
                                        [CELL_QUADRANGLE] = "Quadrilaterals",
                                        [CELL_TETRAHEDRON] = "Tetrahedra",
                                        NULL};
    int64_t dimension = 3;
    for (bool is_skipping = false; reader->row.count > 0;) {
        const char *keyword = reader->row.items[0];
        const int cell = word_index(keyword, CELLS);
        const bool is_keyword = isalpha((unsigned char)*keyword);
        if (!is_keyword && !is_skipping)
            return FAIL_ON_LINE(error, &reader->lines,
                                "a keyword should come here; is a count above too small?");
        is_skipping = false;
        if (strcmp(keyword, "End") == 0)
            break;
        if (strcmp(keyword, "Dimension") == 0)
            TRY(read_value(reader, "the dimension", &dimension, error));
        else if (strcmp(keyword, "Vertices") == 0)
            TRY(read_vertices(reader, (int)dimension, error));
        else if (cell >= 0 || is_other_cell(keyword))
            TRY(read_cells(reader, cell, error));
        else
            is_skipping = true;
        if (dimension != 2 && dimension != 3)
            return FAIL_ON_LINE(error, &reader->lines, "the dimension must be 2 or 3");
        TRY(mesh_next_row(reader, error));
    }
    return STATUS_OK;
}
