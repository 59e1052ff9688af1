// A frame as a LAMMPS dump of the style custom.
#include "formats/output/frame_writers.h"
#include "formats/output/value_writer.h"
#include "formats/table/column_name.h"

#include <string.h>

// A dump always has three axes with a length. Those that we lack enclose the particles, as if shrink-wrapped.
static UnitCell enclosing_cell(const Box *box, const UnitCell *given, const Frame *frame)
{
    UnitCell cell = box->bounded ? cell_of_frame(given, box, frame) : (UnitCell){0};
    for (int axis = box->bounded ? box->dimension : 0; axis < 3; axis++) {
        double reach = 0.5;
        for (size_t i = 0; i < frame->count; i++)
            reach = fmax(reach, fabs(to_file_axes(given, frame->x[i]).e[axis]));
        cell.origin.e[axis] = -reach;
        cell.edge[axis].e[axis] = 2 * reach;
    }
    return cell;
}

// The newer header `abc origin` is used only where the older ones cannot hold the cell.
static void write_bounds(FILE *stream, const Box *box, const UnitCell *cell)
{
    const bool as_vectors = cell_is_general(cell), with_tilts = !box_is_upright(box);
    fprintf(stream, "ITEM: BOX BOUNDS%s", as_vectors ? " abc origin" : with_tilts ? " xy xz yz" : "");
    for (int axis = 0; axis < 3; axis++)
        fputs(box->periodic[axis] ? " pp" : box_has_walls(box, axis) ? " ff" : " ss", stream);
    const Vec tilt = vec(cell->edge[1].e[0], cell->edge[2].e[0], cell->edge[2].e[1]);
    for (int axis = 0; axis < 3; axis++) {
        if (as_vectors) {
            for (int k = 0; k < 3; k++)
                write_real(stream, k == 0 ? "\n" : " ", cell->edge[axis].e[k]);
            write_real(stream, " ", cell->origin.e[axis]);
            continue;
        }
        double lower = cell->origin.e[axis], upper = lower;
        for (int edge = 0; edge < 3; edge++) {
            lower += fmin(cell->edge[edge].e[axis], 0);
            upper += fmax(cell->edge[edge].e[axis], 0);
        }
        write_real(stream, "\n", lower);
        write_real(stream, " ", upper);
        if (with_tilts)
            write_real(stream, " ", tilt.e[axis]);
    }
}

void lammps_write_frame(FILE *stream, const Box *box, const Particles *particles, const Frame *frame,
                        TrajectoryNeeds needs)
{
    const bool has_radius = all_have_radii(particles);
    write_real(stream, "ITEM: TIME\n", frame->time);
    fprintf(stream, "\nITEM: TIMESTEP\n%ld\nITEM: NUMBER OF ATOMS\n%zu\n", frame->step, frame->count);
    const UnitCell cell = enclosing_cell(box, &needs.cell, frame);
    write_bounds(stream, box, &cell);
    fprintf(stream, "\nITEM: ATOMS id type %s vx vy vz fx fy fz%s mass fixed box_dimension%s%s",
            needs.unwrapped ? "xu yu zu" : "x y z", has_radius ? " radius" : "",
            box->shear != 0 ? " box_shear" : "", needs.lattice_spacing > 0 ? " lattice_spacing" : "");
    // The format has a place for the type.
    const ColumnNames *names = &particles->column_names;
    size_t type = 0;
    while (type < names->count && strcmp(column_name(names->of[type]).text, "type") != 0)
        type++;
    for (size_t k = 0; k < names->count; k++)
        if (k != type)
            fprintf(stream, " %s", names->of[k]);
    fputc('\n', stream);
    for (size_t i = 0; i < frame->count; i++) {
        write_whole(stream, "", particles->id[i]);
        write_real(stream, " ", type < names->count ? particles->columns[i].e[type] : 1);
        write_vector(stream, " ", to_file_axes(&needs.cell, frame->x[i]), 3);
        write_vector(stream, " ", to_file_axes(&needs.cell, frame->v[i]), 3);
        write_vector(stream, " ", to_file_axes(&needs.cell, particles->force[i]), 3);
        if (has_radius)
            write_real(stream, " ", particles->radius[i]);
        write_real(stream, " ", particles->mass[i]);
        write_whole(stream, " ", particles->fixed[i]);
        write_whole(stream, " ", box->dimension);
        if (box->shear != 0)
            write_real(stream, " ", box->shear);
        if (needs.lattice_spacing > 0)
            write_real(stream, " ", needs.lattice_spacing);
        for (size_t k = 0; k < names->count; k++)
            if (k != type)
                write_real(stream, " ", particles->columns[i].e[k]);
        fputc('\n', stream);
    }
}
