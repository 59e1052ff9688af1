// Particles and trajectories as CSV.
#include "formats/input/particle_file.h"
#include "formats/output/frame_writers.h"
#include "formats/output/value_writer.h"
#include "util/number.h"

CsvColumns csv_columns_needed(const Box *box, const Particles *particles, TrajectoryNeeds needs)
{
    CsvColumns columns = {.radius = needs.radius && count_radii(particles) > 0,
                          .box = (needs.box && box->bounded) || box_is_general(box, &needs.cell),
                          .cell = cell_of_box(&needs.cell, box),
                          .lattice_spacing = needs.lattice_spacing,
                          .further = &particles->column_names};
    for (size_t i = 0; i < particles->count; i++) {
        columns.mass |= particles->mass[i] != 1;
        columns.fixed |= particles->fixed[i];
        columns.force |= !vec_is_zero(particles->force[i]);
    }
    // Zeros in every z are read as 2D.
    columns.dimension = !box->bounded && box->dimension == 3 && particles_are_flat(particles);
    return columns;
}

static void write_names(FILE *stream, const char *stem, int dimension)
{
    for (int axis = 0; axis < dimension; axis++)
        fprintf(stream, ",box_%s_%c", stem, AXIS_NAMES[axis]);
}

static void write_box_names(FILE *stream, const Box *box, const UnitCell *cell)
{
    static const char *const EDGES[] = {"edge_a", "edge_b", "edge_c"};
    for (int axis = 0; axis < 3 && axis < box->dimension && cell_is_general(cell); axis++)
        write_names(stream, EDGES[axis], box->dimension);
    if (!cell_is_general(cell))
        write_names(stream, "size", box->dimension);
    write_names(stream, "origin", box->dimension);
    write_names(stream, "periodic", box->dimension);
    if (box_has_open_axis(box))
        write_names(stream, "open", box->dimension);
    if (box_is_tilted(box) && !cell_is_general(cell))
        fputs(box->dimension == 2 ? ",box_tilt_xy" : ",box_tilt_xy,box_tilt_xz,box_tilt_yz", stream);
    fputs(box->shear != 0 ? ",box_shear" : "", stream);
}

static void write_further_names(FILE *stream, const ColumnNames *names)
{
    for (size_t k = 0; names && k < names->count; k++)
        fprintf(stream, ",%s", names->of[k]);
}

static void write_further(FILE *stream, const ColumnNames *names, const Particles *particles, size_t i)
{
    for (size_t k = 0; names && k < names->count; k++)
        write_real(stream, ",", particles->columns[i].e[k]);
}

void csv_write_header(FILE *stream, const Box *box, CsvColumns columns)
{
    fprintf(stream, "step,time,id,x,y,z,vx,vy,vz%s%s%s%s%s", columns.radius ? ",radius" : "",
            columns.mass ? ",mass" : "", columns.fixed ? ",fixed" : "", columns.force ? ",fx,fy,fz" : "",
            columns.dimension ? ",box_dimension" : "");
    fputs(columns.lattice_spacing > 0 ? ",lattice_spacing" : "", stream);
    if (columns.box)
        write_box_names(stream, box, &columns.cell);
    write_further_names(stream, columns.further);
    fputc('\n', stream);
}

static void write_radius(FILE *stream, double radius)
{
    if (isnan(radius))
        fputc(',', stream);
    else
        write_real(stream, ",", radius);
}

static void write_box(FILE *stream, const Box *box, const UnitCell *cell)
{
    for (int axis = 0; axis < box->dimension && cell_is_general(cell); axis++)
        write_vector(stream, ",", cell->edge[axis], box->dimension);
    if (!cell_is_general(cell))
        write_vector(stream, ",", box_sides(box), box->dimension);
    write_vector(stream, ",", cell->origin, box->dimension);
    for (int axis = 0; axis < box->dimension; axis++)
        write_whole(stream, ",", box->periodic[axis]);
    for (int axis = 0; axis < box->dimension && box_has_open_axis(box); axis++)
        write_whole(stream, ",", box->open[axis]);
    if (box_is_tilted(box) && !cell_is_general(cell))
        write_vector(stream, ",", box_tilt(box), box->dimension == 2 ? 1 : 3);
    if (box->shear != 0)
        write_real(stream, ",", box->shear);
}

void csv_write_frame(FILE *stream, const Box *box, const Particles *particles, const Frame *frame,
                     CsvColumns columns)
{
    char step_and_time[64];
    FORMAT(step_and_time, "%ld,%s,", frame->step, number_exact(frame->time).text);
    for (size_t i = 0; i < frame->count; i++) {
        write_whole(stream, step_and_time, particles->id[i]);
        write_vector(stream, ",", to_file_axes(&columns.cell, frame->x[i]), 3);
        write_vector(stream, ",", to_file_axes(&columns.cell, frame->v[i]), 3);
        if (columns.radius)
            write_radius(stream, particles->radius[i]);
        if (columns.mass)
            write_real(stream, ",", particles->mass[i]);
        if (columns.fixed)
            write_whole(stream, ",", particles->fixed[i]);
        if (columns.force)
            write_vector(stream, ",", to_file_axes(&columns.cell, particles->force[i]), 3);
        if (columns.dimension)
            write_whole(stream, ",", box->dimension);
        if (columns.lattice_spacing > 0)
            write_real(stream, ",", columns.lattice_spacing);
        if (columns.box)
            write_box(stream, box, &columns.cell);
        write_further(stream, columns.further, particles, i);
        fputc('\n', stream);
    }
}

Status particle_file_write_csv(const char *path, const Particles *particles, int dimension, Error *error)
{
    OutputFile file;
    TRY(output_open(&file, path, error));
    FILE *stream = file.stream;
    const bool has_radius = count_radii(particles) > 0, has_z = dimension == 3;
    fprintf(stream, "id,%s%s,mass,fixed,%s", has_z ? "x,y,z,vx,vy,vz" : "x,y,vx,vy",
            has_radius ? ",radius" : "", has_z ? "fx,fy,fz" : "fx,fy");
    write_further_names(stream, &particles->column_names);
    fputc('\n', stream);
    for (size_t i = 0; i < particles->count; i++) {
        write_whole(stream, "", particles->id[i]);
        write_vector(stream, ",", particles->x[i], dimension);
        write_vector(stream, ",", particles->v[i], dimension);
        if (has_radius)
            write_radius(stream, particles->radius[i]);
        write_real(stream, ",", particles->mass[i]);
        write_whole(stream, ",", particles->fixed[i]);
        write_vector(stream, ",", particles->force[i], dimension);
        write_further(stream, &particles->column_names, particles, i);
        fputc('\n', stream);
    }
    return output_close(&file, STATUS_OK, error);
}
