// Wavefront OBJ: vertices, polygons and lines. Textures, normals, groups and materials are passed over.
#include "formats/mesh/mesh_reader.h"

#include <inttypes.h>
#include <string.h>

static Status read_vertex(MeshReader *reader, Error *error)
{
    // A weight or a color may follow the coordinates.
    const size_t count = reader->row.count - 1;
    if (count < 3 || count > 7)
        return FAIL_ON_LINE(error, &reader->lines,
                            "a vertex has x, y and z, and perhaps a color; this has %zu values", count);
    Vec x;
    TRY(mesh_read_point(reader, 1, 3, &x, error));
    for (size_t k = 4; k <= count; k++)
        if (!looks_like_number(reader->row.items[k]))
            return FAIL_ON_LINE(error, &reader->lines, "'%s' follows the vertex, and is not a number",
                                excerpt(reader->row.items[k]).text);
    return mesh_add_vertex(reader, (int64_t)reader->vertex_count + 1, x, error);
}

// A word such as 7, 7/2 or 7//3. A negative number counts back from the latest vertex.
static Status read_corner(MeshReader *reader, size_t place, uint32_t *index, Error *error)
{
    char *word = reader->row.items[place];
    *strchrnul(word, '/') = '\0';
    const bool counts_back = *word == '-';
    int64_t number;
    TRY(value_read_whole(&reader->values, "a vertex's number", word + counts_back, &number, error));
    if (number == 0)
        return FAIL_ON_LINE(error, &reader->lines, "there is no vertex 0: OBJ counts from 1");
    if (counts_back && (uint64_t)number > reader->vertex_count)
        return FAIL_ON_LINE(error, &reader->lines,
                            "there is no vertex -%" PRId64 ": only %zu come before this line", number,
                            reader->vertex_count);
    return mesh_find_vertex(reader, counts_back ? (int64_t)reader->vertex_count + 1 - number : number, index,
                            error);
}

static Status read_face(MeshReader *reader, Error *error)
{
    const size_t count = reader->row.count - 1;
    if (count < 3 || count > MAX_POLYGON_CORNERS)
        return FAIL_ON_LINE(error, &reader->lines, "a face has 3 to %d vertices, not %zu",
                            MAX_POLYGON_CORNERS, count);
    uint32_t corners[MAX_POLYGON_CORNERS];
    for (size_t k = 0; k < count; k++)
        TRY(read_corner(reader, k + 1, &corners[k], error));
    return mesh_add_polygon(reader, corners, count, error);
}

static Status read_line(MeshReader *reader, Error *error)
{
    if (reader->row.count < 3)
        return FAIL_ON_LINE(error, &reader->lines, "a line needs at least 2 vertices");
    Element segment = {.size = SEGMENT};
    TRY(read_corner(reader, 1, &segment.vertex[1], error));
    for (size_t place = 2; place < reader->row.count; place++) {
        segment.vertex[0] = segment.vertex[1];
        TRY(read_corner(reader, place, &segment.vertex[1], error));
        TRY(mesh_add_element(reader, segment, error));
    }
    return STATUS_OK;
}

static Status read_statement(MeshReader *reader, Error *error)
{
    static const char *const PASSED_OVER[] = {"vt",     "vn",         "vp",        "p",        "g",
                                              "o",      "s",          "mg",        "usemtl",   "mtllib",
                                              "usemap", "maplib",     "bevel",     "c_interp", "d_interp",
                                              "lod",    "shadow_obj", "trace_obj", NULL};
    static const char *const FREE_FORM[] = {"cstype", "deg", "curv", "curv2", "surf", NULL};
    const char *keyword = reader->row.items[0];
    if (strcmp(keyword, "v") == 0)
        return read_vertex(reader, error);
    if (strcmp(keyword, "f") == 0)
        return read_face(reader, error);
    if (strcmp(keyword, "l") == 0)
        return read_line(reader, error);
    if (word_index(keyword, PASSED_OVER) >= 0)
        return STATUS_OK;
    if (word_index(keyword, FREE_FORM) >= 0)
        return FAIL_ON_LINE(error, &reader->lines,
                            "free-form curves and surfaces are not read; export them as polygons");
    return FAIL_ON_LINE(error, &reader->lines, "'%s' starts no line of an OBJ file%s", excerpt(keyword).text,
                        reader->vertex_count == 0 ? "; " MESH_FORMATS : "");
}

Status obj_read(MeshReader *reader, Error *error)
{
    while (reader->row.count > 0) {
        TRY(read_statement(reader, error));
        TRY(mesh_next_row(reader, error));
    }
    return STATUS_OK;
}
