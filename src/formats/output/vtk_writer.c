// A frame as a VTK unstructured grid, in XML or in the legacy format.
#include "formats/output/frame_writers.h"
#include "formats/output/value_writer.h"
#include "util/pool.h"

#include <stdlib.h>

enum { MAX_POINT_ARRAYS = 7 + MAX_COLUMNS };

// A further point, at which a cell that spans a seam has one of its particles.
typedef struct {
    Vec x, v;
    size_t particle;
} ImagePoint;

// The points are the particles, and then the images.
typedef struct {
    const Particles *particles;
    const Frame *frame;
    Box box;       // at the frame's time
    UnitCell cell; // likewise
    Mesh cells;    // the elements, and then a cell of one vertex for each particle that is in none
    ImagePoint *images;
    size_t image_count, image_capacity;
    bool may_have_images;
} Grid;

static Status add_element(Grid *grid, const Box *start, Element cell, Error *error)
{
    const Box *box = &grid->box;
    const Vec *x = grid->frame->x;
    // VTK wants a tetrahedron to have a positive volume. One that turns inside out later then shows.
    if (cell.size == TETRAHEDRON && element_measure(&cell, start, grid->particles->x) < 0)
        cell = (Element){TETRAHEDRON, {cell.vertex[1], cell.vertex[0], cell.vertex[2], cell.vertex[3]}};
    for (int m = 1; m < cell.size; m++) {
        const Vec first = x[cell.vertex[0]], own = x[cell.vertex[m]];
        if (!box_spans_seam(box, first, own))
            continue;
        if (!array_reserve(&grid->images, &grid->image_capacity, grid->image_count + 1, sizeof *grid->images))
            return OUT_OF_MEMORY(error);
        grid->images[grid->image_count] = (ImagePoint){
            vec_add(first, box_separation(box, own, first)),
            vec_add(grid->frame->v[cell.vertex[m]], box_image_velocity(box, first, own)), cell.vertex[m]};
        cell.vertex[m] = (uint32_t)(grid->frame->count + grid->image_count++);
    }
    return mesh_add(&grid->cells, cell, error);
}

static Status add_cells(Grid *grid, const Box *box, const Mesh *mesh, bool *is_in_element, Error *error)
{
    for (size_t k = 0; mesh && k < mesh->count; k++) {
        TRY(add_element(grid, box, mesh->items[k], error));
        for (int m = 0; m < mesh->items[k].size; m++)
            is_in_element[mesh->items[k].vertex[m]] = true;
    }
    grid->may_have_images = grid->cells.count > 0 && box_has_seam(box);
    for (size_t i = 0; i < grid->frame->count; i++)
        if (!is_in_element[i])
            TRY(mesh_add(&grid->cells, (Element){1, {(uint32_t)i}}, error));
    return STATUS_OK;
}

// At most one of the pointers is set. With none, it is the flag that marks an image.
typedef struct {
    const char *name;
    const Vec *vectors;
    const double *reals;
    const int64_t *wholes;
    const bool *flags;
    const Columns *columns;
    size_t column; // among those
} Array;

static bool holds_reals(Array array)
{
    return array.vectors || array.reals || array.columns;
}

static size_t list_point_arrays(const Grid *grid, Array *arrays)
{
    const Particles *particles = grid->particles;
    size_t count = 0;
    arrays[count++] = (Array){"id", .wholes = particles->id};
    arrays[count++] = (Array){"velocity", .vectors = grid->frame->v};
    if (all_have_radii(particles))
        arrays[count++] = (Array){"radius", .reals = particles->radius};
    arrays[count++] = (Array){"mass", .reals = particles->mass};
    arrays[count++] = (Array){"fixed", .flags = particles->fixed};
    arrays[count++] = (Array){"force", .vectors = particles->force};
    for (size_t k = 0; k < particles->column_names.count; k++)
        arrays[count++] = (Array){particles->column_names.of[k], .columns = particles->columns, .column = k};
    if (grid->may_have_images)
        arrays[count++] = (Array){.name = "image"};
    return count;
}

static size_t point_count(const Grid *grid)
{
    return grid->frame->count + grid->image_count;
}

static void write_items(FILE *stream, const Grid *grid, Array array)
{
    const size_t count = grid->frame->count;
    for (size_t k = 0; k < point_count(grid); k++) {
        const ImagePoint *image = k < count ? NULL : &grid->images[k - count];
        const size_t i = image ? image->particle : k;
        if (array.vectors)
            write_vector(stream, " ",
                         to_file_axes(&grid->cell, image && array.vectors == grid->frame->x ? image->x
                                                   : image && array.vectors == grid->frame->v
                                                       ? image->v
                                                       : array.vectors[i]),
                         3);
        else if (array.reals || array.columns)
            write_real(stream, "", array.reals ? array.reals[i] : array.columns[i].e[array.column]);
        else
            write_whole(stream, "",
                        array.wholes  ? array.wholes[i]
                        : array.flags ? array.flags[i]
                                      : image != NULL);
        fputc('\n', stream);
    }
}

static void write_vertices(FILE *stream, const Mesh *cells, bool with_sizes)
{
    for (size_t k = 0; k < cells->count; k++) {
        if (with_sizes)
            write_whole(stream, "", cells->items[k].size);
        for (int m = 0; m < cells->items[k].size; m++)
            write_whole(stream, m > 0 || with_sizes ? " " : "", cells->items[k].vertex[m]);
        fputc('\n', stream);
    }
}

static void write_types(FILE *stream, const Mesh *cells)
{
    static const char *const TYPES[] = {
        [1] = "1\n", [SEGMENT] = "3\n", [TRIANGLE] = "5\n", [TETRAHEDRON] = "10\n"};
    for (size_t k = 0; k < cells->count; k++)
        fputs(TYPES[cells->items[k].size], stream);
}

static size_t vertex_total(const Mesh *cells)
{
    size_t total = 0;
    for (size_t k = 0; k < cells->count; k++)
        total += (size_t)cells->items[k].size;
    return total;
}

static void begin_xml_array(FILE *stream, Array array, size_t count)
{
    fprintf(stream, "<DataArray type=\"%s\" Name=\"%s\"%s NumberOfTuples=\"%zu\" format=\"ascii\">\n",
            holds_reals(array) ? "Float64" : "Int64", array.name,
            array.vectors ? " NumberOfComponents=\"3\"" : "", count);
}

static void write_xml_array(FILE *stream, const Grid *grid, Array array)
{
    begin_xml_array(stream, array, point_count(grid));
    write_items(stream, grid, array);
    fputs("</DataArray>\n", stream);
}

static void write_xml_cells(FILE *stream, const Mesh *cells)
{
    begin_xml_array(stream, (Array){.name = "connectivity"}, vertex_total(cells));
    write_vertices(stream, cells, false);
    fputs("</DataArray>\n", stream);
    begin_xml_array(stream, (Array){.name = "offsets"}, cells->count);
    int64_t end = 0;
    for (size_t k = 0; k < cells->count; k++) {
        write_whole(stream, "", end += cells->items[k].size);
        fputc('\n', stream);
    }
    fputs("</DataArray>\n", stream);
    begin_xml_array(stream, (Array){.name = "types"}, cells->count);
    write_types(stream, cells);
    fputs("</DataArray>\n", stream);
}

// Arrays of the whole data set. Only a box that is more than its sides gets them.
static void write_box(FILE *stream, const Grid *grid, bool legacy)
{
    const Box *box = &grid->box;
    const UnitCell *cell = &grid->cell;
    if (!box_is_general(box, cell))
        return;
    const struct {
        const char *name;
        int width;
        Vec values;
    } arrays[] = {{"box_origin", 3, cell->origin},
                  {"box_edge_a", 3, cell->edge[0]},
                  {"box_edge_b", 3, cell->edge[1]},
                  {"box_edge_c", 3, cell->edge[2]},
                  {"box_periodic", 3, vec(box->periodic[0], box->periodic[1], box->periodic[2])},
                  {"box_open", 3, vec(box->open[0], box->open[1], box->open[2])},
                  {"box_shear", 1, vec(box->shear, 0, 0)}};
    if (legacy)
        fprintf(stream, "FIELD box %zu\n", COUNT_OF(arrays));
    for (size_t k = 0; k < COUNT_OF(arrays); k++) {
        if (legacy)
            fprintf(stream, "%s 1 %d double\n", arrays[k].name, arrays[k].width);
        else
            begin_xml_array(stream, (Array){arrays[k].name, .reals = arrays[k].values.e},
                            (size_t)arrays[k].width);
        write_vector(stream, " ", arrays[k].values, arrays[k].width);
        fputs(legacy ? "\n" : "\n</DataArray>\n", stream);
    }
}

static void write_xml(FILE *stream, const Grid *grid)
{
    const Frame *frame = grid->frame;
    fputs("<?xml version=\"1.0\"?>\n<VTKFile type=\"UnstructuredGrid\" version=\"0.1\">\n"
          "<UnstructuredGrid>\n<FieldData>\n",
          stream);
    begin_xml_array(stream, (Array){"TimeValue", .reals = &frame->time}, 1);
    write_real(stream, "", frame->time);
    fputs("\n</DataArray>\n", stream);
    begin_xml_array(stream, (Array){.name = "step"}, 1);
    write_whole(stream, "", frame->step);
    fputs("\n</DataArray>\n", stream);
    write_box(stream, grid, false);
    fprintf(stream, "</FieldData>\n<Piece NumberOfPoints=\"%zu\" NumberOfCells=\"%zu\">\n<Points>\n",
            point_count(grid), grid->cells.count);
    write_xml_array(stream, grid, (Array){"position", .vectors = frame->x});
    fputs("</Points>\n<Cells>\n", stream);
    write_xml_cells(stream, &grid->cells);
    fputs("</Cells>\n<PointData Vectors=\"velocity\">\n", stream);
    Array arrays[MAX_POINT_ARRAYS];
    const size_t array_count = list_point_arrays(grid, arrays);
    for (size_t k = 0; k < array_count; k++)
        write_xml_array(stream, grid, arrays[k]);
    fputs("</PointData>\n</Piece>\n</UnstructuredGrid>\n</VTKFile>\n", stream);
}

static void write_legacy(FILE *stream, const Grid *grid)
{
    const size_t count = point_count(grid);
    const Mesh *cells = &grid->cells;
    write_whole(stream, "# vtk DataFile Version 3.0\npbdcheck step ", grid->frame->step);
    write_real(stream, " time ", grid->frame->time);
    fputs("\nASCII\nDATASET UNSTRUCTURED_GRID\n", stream);
    write_box(stream, grid, true);
    fprintf(stream, "POINTS %zu double\n", count);
    write_items(stream, grid, (Array){.vectors = grid->frame->x});
    fprintf(stream, "CELLS %zu %zu\n", cells->count, cells->count + vertex_total(cells));
    write_vertices(stream, cells, true);
    fprintf(stream, "CELL_TYPES %zu\n", cells->count);
    write_types(stream, cells);
    Array arrays[MAX_POINT_ARRAYS];
    const size_t array_count = list_point_arrays(grid, arrays);
    // As a field, because by default VTK reads only the first of several SCALARS or VECTORS.
    fprintf(stream, "POINT_DATA %zu\nFIELD particles %zu\n", count, array_count);
    for (size_t k = 0; k < array_count; k++) {
        fprintf(stream, "%s %d %zu %s\n", arrays[k].name, arrays[k].vectors ? 3 : 1, count,
                holds_reals(arrays[k]) ? "double" : "long");
        write_items(stream, grid, arrays[k]);
    }
}

Status vtk_write_frame(FILE *stream, bool legacy, const Box *box, const UnitCell *cell,
                       const Particles *particles, const Mesh *mesh, const Frame *frame, Error *error)
{
    Grid grid = {.particles = particles,
                 .frame = frame,
                 .box = box_at(box, frame->time),
                 .cell = cell_of_frame(cell, box, frame)};
    bool *is_in_element = calloc(frame->count + 1, sizeof *is_in_element);
    const Status status =
        is_in_element ? add_cells(&grid, box, mesh, is_in_element, error) : OUT_OF_MEMORY(error);
    if (status == STATUS_OK)
        (legacy ? write_legacy : write_xml)(stream, &grid);
    free(is_in_element);
    free(grid.images);
    mesh_free(&grid.cells);
    return status;
}
