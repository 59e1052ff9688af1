#include "formats/mesh/mesh_reader.h"

#include "core/particles.h"
#include "util/pool.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

Status mesh_reader_open(MeshReader *reader, const char *path, Error *error)
{
    line_reader_close(&reader->lines);
    // No mesh format groups its digits.
    reader->values = (ValueReader){.lines = &reader->lines, .comma_is_decimal = true};
    TRY(line_reader_open(&reader->lines, path, error));
    TRY(mesh_next_row(reader, error));
    return reader->row.count > 0 ? STATUS_OK : FAIL_AT(error, path, 1, "the file is empty");
}

void mesh_reader_free(MeshReader *reader)
{
    line_reader_close(&reader->lines);
    words_free(&reader->row);
    free(reader->vertices);
    mesh_free(&reader->mesh);
}

Status mesh_next_row(MeshReader *reader, Error *error)
{
    Text *line = &reader->lines.line;
    bool found;
    reader->row.count = 0;
    TRY(line_reader_next_content(&reader->lines, &found, error));
    if (!found)
        return STATUS_OK;
    // In OBJ a backslash continues a line of numbers. After a name it may be part of a path.
    while (found && strchr("vfl", *skip_blanks(line->data)) && line->data[line->length - 1] == '\\') {
        line->data[line->length - 1] = ' ';
        TRY(line_reader_extend(&reader->lines, &found, error));
    }
    *strchrnul(line->data, '#') = '\0';
    return words_split(&reader->row, line->data, error);
}

static Status require_words(const MeshReader *reader, const char *what, size_t words, Error *error)
{
    return reader->row.count >= words
               ? STATUS_OK
               : FAIL_ON_LINE(error, &reader->lines, "%s needs %zu numbers, and this line has %zu", what,
                              words, reader->row.count);
}

Status mesh_require_row(MeshReader *reader, const char *what, size_t words, Error *error)
{
    TRY(mesh_next_row(reader, error));
    if (reader->row.count == 0)
        return FAIL_ON_LINE(error, &reader->lines, "the file ends where %s should follow; is it cut short?",
                            what);
    if (strchr("$EHPQTV", reader->row.items[0][0]))
        return FAIL_ON_LINE(error, &reader->lines, "'%s' comes where %s should; is a count above too large?",
                            excerpt(reader->row.items[0]).text, what);
    return require_words(reader, what, words, error);
}

Status mesh_read_whole(MeshReader *reader, size_t place, const char *name, int64_t *value, Error *error)
{
    return value_read_whole(&reader->values, name, reader->row.items[place], value, error);
}

Status mesh_read_point(MeshReader *reader, size_t place, int dimension, Vec *x, Error *error)
{
    *x = vec(0, 0, 0);
    for (int axis = 0; axis < dimension; axis++)
        TRY(value_read_real(&reader->values, (char[]){AXIS_NAMES[axis], '\0'},
                            reader->row.items[place + (size_t)axis], &x->e[axis], error));
    return STATUS_OK;
}

Status mesh_add_vertex(MeshReader *reader, int64_t number, Vec x, Error *error)
{
    if (reader->vertex_count == MAX_PARTICLES)
        return FAIL_ON_LINE(error, &reader->lines, "more vertices than the limit of %d", MAX_PARTICLES);
    if (!array_reserve(&reader->vertices, &reader->vertex_capacity, reader->vertex_count + 1,
                       sizeof *reader->vertices))
        return OUT_OF_MEMORY(error);
    reader->vertices[reader->vertex_count++] = (MeshVertex){number, x, reader->lines.number};
    return STATUS_OK;
}

static int by_number(const void *a, const void *b)
{
    const int64_t left = ((const MeshVertex *)a)->number, right = ((const MeshVertex *)b)->number;
    return (left > right) - (left < right);
}

Status mesh_sort_vertices(MeshReader *reader, Error *error)
{
    const MeshVertex *v = reader->vertices;
    if (reader->vertex_count > 0)
        qsort(reader->vertices, reader->vertex_count, sizeof *v, by_number);
    for (size_t i = 1; i < reader->vertex_count; i++)
        if (v[i].number == v[i - 1].number)
            return FAIL_AT(error, reader->lines.path, v[i].line, "vertex %" PRId64 " is also on line %ld",
                           v[i].number, v[i - 1].line);
    return STATUS_OK;
}

Status mesh_find_vertex(const MeshReader *reader, int64_t number, uint32_t *index, Error *error)
{
    const MeshVertex *all = reader->vertices;
    const size_t count = reader->vertex_count;
    if (count == 0)
        return FAIL_ON_LINE(error, &reader->lines, "no vertex comes before this element");
    // Most files number their vertices without gaps.
    const uint64_t place = (uint64_t)number - (uint64_t)all->number;
    const MeshVertex *found =
        place < count && all[place].number == number
            ? &all[place]
            : bsearch(&(MeshVertex){.number = number}, all, count, sizeof *all, by_number);
    if (!found)
        return FAIL_ON_LINE(error, &reader->lines,
                            "there is no vertex %" PRId64 "; the %zu so far go from %" PRId64 " to %" PRId64,
                            number, count, all->number, all[count - 1].number);
    *index = (uint32_t)(found - all);
    return STATUS_OK;
}

Status mesh_add_element(MeshReader *reader, Element element, Error *error)
{
    Vec x[TETRAHEDRON] = {0};
    for (int m = 0; m < element.size; m++)
        x[m] = reader->vertices[element.vertex[m]].x;
    if (element_is_flat(&(Element){element.size, {0, 1, 2, 3}}, &(Box){.dimension = 3}, x) &&
        reader->flat_count++ == 0)
        reader->first_flat_line = reader->lines.number;
    return mesh_add(&reader->mesh, element, error);
}

Status mesh_read_cell(MeshReader *reader, Cell cell, size_t place, size_t spare, Error *error)
{
    static const char *const NAMES[] = {"segment", "triangle", "quadrangle", "tetrahedron"};
    Element element = {.size = cell == CELL_SEGMENT ? 2 : cell == CELL_TRIANGLE ? 3 : 4};
    const size_t size = (size_t)element.size,
                 given = reader->row.count > place ? reader->row.count - place : 0;
    if (given < size || given - size > spare)
        return FAIL_ON_LINE(error, &reader->lines,
                            "a %s has %zu vertices, but this line has %zu numbers for them", NAMES[cell],
                            size, given);
    for (size_t m = 0; m < size; m++) {
        int64_t number;
        TRY(mesh_read_whole(reader, place + m, "a vertex's number", &number, error));
        TRY(mesh_find_vertex(reader, number, &element.vertex[m], error));
    }
    return cell == CELL_QUADRANGLE ? mesh_add_polygon(reader, element.vertex, size, error)
                                   : mesh_add_element(reader, element, error);
}
