// Gmsh's .msh as text, in the versions 2.2 and 4.1. Only the nodes and the elements are read.
#include "formats/mesh/mesh_reader.h"

#include <inttypes.h>
#include <string.h>

enum { GMSH_POINT = 15 };

static Status read_version(MeshReader *reader, bool *has_blocks, Error *error)
{
    TRY(mesh_require_row(reader, "the format's version", 3, error));
    const char *version = reader->row.items[0];
    *has_blocks = strcmp(version, "4.1") == 0;
    if (!*has_blocks && word_index(version, (const char *[]){"2", "2.0", "2.1", "2.2", NULL}) < 0)
        return FAIL_ON_LINE(error, &reader->lines,
                            "version %s of Gmsh's format is not read; save it as 4.1 or 2.2",
                            excerpt(version).text);
    if (strcmp(reader->row.items[1], "0") != 0)
        return FAIL_ON_LINE(
            error, &reader->lines,
            "a binary Gmsh file is not read; save it as text, with 'gmsh FILE -save -o text.msh' or "
            "meshio's binary=False");
    return STATUS_OK;
}

static Status read_count(MeshReader *reader, const char *what, size_t words, size_t place, int64_t *count,
                         Error *error)
{
    TRY(mesh_require_row(reader, what, words, error));
    if (reader->row.count > words)
        return FAIL_ON_LINE(error, &reader->lines, "this line has %zu numbers, too many for %s",
                            reader->row.count, what);
    return mesh_read_whole(reader, place, what, count, error);
}

static Status read_node(MeshReader *reader, Error *error)
{
    int64_t number;
    Vec x;
    TRY(read_count(reader, "a node", 4, 0, &number, error));
    TRY(mesh_read_point(reader, 1, 3, &x, error));
    return mesh_add_vertex(reader, number, x, error);
}

// All the numbers of a block come first, and then all its coordinates.
static Status read_node_block(MeshReader *reader, Error *error)
{
    int64_t count, number;
    TRY(read_count(reader, "the head of a block of nodes", 4, 3, &count, error));
    const size_t first = reader->vertex_count;
    for (int64_t k = 0; k < count; k++) {
        TRY(read_count(reader, "a node's number", 1, 0, &number, error));
        TRY(mesh_add_vertex(reader, number, vec(0, 0, 0), error));
    }
    for (size_t i = first; i < reader->vertex_count; i++) {
        TRY(mesh_require_row(reader, "a node's place", 3, error));
        TRY(mesh_read_point(reader, 0, 3, &reader->vertices[i].x, error));
        reader->vertices[i].line = reader->lines.number;
    }
    return STATUS_OK;
}

static Status add_element(MeshReader *reader, int64_t type, size_t place, Error *error)
{
    static const Cell CELLS[] = {CELL_SEGMENT, CELL_TRIANGLE, CELL_QUADRANGLE, CELL_TETRAHEDRON};
    static const char *const SOLIDS[] = {"a hexahedron", "a prism", "a pyramid"};
    if (type == GMSH_POINT)
        return STATUS_OK;
    if (type >= 1 && type <= 4)
        return mesh_read_cell(reader, CELLS[type - 1], place, 0, error);
    return FAIL_ON_LINE(error, &reader->lines,
                        "this element has the type %" PRId64 ", %s; " ONLY_SIMPLE_CELLS, type,
                        type >= 5 && type <= 7 ? SOLIDS[type - 5] : "which is unknown or of a higher order");
}

static Status read_element(MeshReader *reader, Error *error)
{
    int64_t type, tags;
    TRY(mesh_require_row(reader, "an element", 4, error));
    TRY(mesh_read_whole(reader, 1, "the element's type", &type, error));
    TRY(mesh_read_whole(reader, 2, "the number of tags", &tags, error));
    return add_element(reader, type, 3 + (size_t)tags, error);
}

static Status read_element_block(MeshReader *reader, Error *error)
{
    int64_t type, count;
    TRY(read_count(reader, "the head of a block of elements", 4, 3, &count, error));
    TRY(mesh_read_whole(reader, 2, "the elements' type", &type, error));
    for (int64_t k = 0; k < count; k++) {
        TRY(mesh_require_row(reader, "an element", 2, error));
        TRY(add_element(reader, type, 1, error));
    }
    return STATUS_OK;
}

static Status read_items(MeshReader *reader, bool has_blocks, Status (*read_item)(MeshReader *, Error *),
                         Error *error)
{
    int64_t count;
    TRY(read_count(reader, "the section's count", has_blocks ? 4 : 1, 0, &count, error));
    for (int64_t k = 0; k < count; k++)
        TRY(read_item(reader, error));
    return STATUS_OK;
}

// A section that was read must end at once.
static Status find_end(MeshReader *reader, const char *name, bool was_read, Error *error)
{
    for (;;) {
        TRY(mesh_next_row(reader, error));
        if (reader->row.count == 0)
            return FAIL_ON_LINE(error, &reader->lines, "the file ends before $End%s; is it cut short?", name);
        const char *word = reader->row.items[0];
        if (starts_with(word, "$End") && strcmp(excerpt(word + strlen("$End")).text, name) == 0)
            return STATUS_OK;
        if (was_read)
            return FAIL_ON_LINE(error, &reader->lines, "$End%s should come here; is a count above too small?",
                                name);
    }
}

static Status read_section(MeshReader *reader, bool *has_blocks, Error *error)
{
    const char *word = reader->row.items[0];
    if (*word != '$')
        return FAIL_ON_LINE(error, &reader->lines, "'%s' is outside every section", excerpt(word).text);
    if (strcmp(word, "$NOD") == 0 || strcmp(word, "$ParametricNodes") == 0)
        return FAIL_ON_LINE(error, &reader->lines,
                            "the section %s is not read; save the mesh in Gmsh's format 4.1", word);
    const Excerpt name = excerpt(word + 1);
    enum { FORMAT_SECTION, NODES, ELEMENTS };
    const int section = word_index(name.text, (const char *[]){"MeshFormat", "Nodes", "Elements", NULL});
    if (section == FORMAT_SECTION)
        TRY(read_version(reader, has_blocks, error));
    if (section == NODES && reader->mesh.count > 0)
        return FAIL_ON_LINE(error, &reader->lines, "all nodes must come before the elements");
    if (section == NODES) {
        TRY(read_items(reader, *has_blocks, *has_blocks ? read_node_block : read_node, error));
        TRY(mesh_sort_vertices(reader, error));
    }
    if (section == ELEMENTS)
        TRY(read_items(reader, *has_blocks, *has_blocks ? read_element_block : read_element, error));
    return find_end(reader, name.text, section >= 0, error);
}

Status gmsh_read(MeshReader *reader, Error *error)
{
    for (bool has_blocks = false; reader->row.count > 0;) {
        TRY(read_section(reader, &has_blocks, error));
        TRY(mesh_next_row(reader, error));
    }
    return STATUS_OK;
}
