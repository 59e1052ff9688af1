// A frame as extended XYZ.
#include "formats/output/frame_writers.h"
#include "formats/output/value_writer.h"

// Under shear, the Lattice has the tilt of this instant, so that other programs find the right images.
static void write_box(FILE *stream, const Box *box, const UnitCell *cell)
{
    if (box->bounded) {
        for (int k = 0; k < 9; k++)
            write_real(stream, k == 0 ? "Lattice=\"" : " ", cell->edge[k / 3].e[k % 3]);
        for (int axis = 0; axis < 3; axis++)
            write_real(stream, axis == 0 ? "\" Origin=\"" : " ",
                       axis < box->dimension ? cell->origin.e[axis] : 0);
        fputs("\" ", stream);
    }
    fprintf(stream, "pbc=\"%c %c %c\" dimension=%d", box->periodic[0] ? 'T' : 'F',
            box->periodic[1] ? 'T' : 'F', box->periodic[2] ? 'T' : 'F', box->dimension);
    // As letters, since ASE writes a list of flags back in another form.
    if (box_has_open_axis(box))
        fprintf(stream, " box_open=%s%s%s", box->open[0] ? "x" : "", box->open[1] ? "y" : "",
                box->open[2] ? "z" : "");
    if (box->shear != 0)
        write_real(stream, " box_shear=", box->shear);
}

void xyz_write_frame(FILE *stream, const Box *box, const Particles *particles, const Frame *frame,
                     TrajectoryNeeds needs)
{
    const bool has_radius = all_have_radii(particles);
    fprintf(stream, "%zu\n", frame->count);
    const UnitCell cell = cell_of_frame(&needs.cell, box, frame);
    write_box(stream, box, &cell);
    fprintf(stream, " Properties=species:S:1:pos:R:3:id:I:1:velo:R:3%s:masses:R:1:fixed:L:1:force:R:3",
            has_radius ? ":radius:R:1" : "");
    for (size_t k = 0; k < particles->column_names.count; k++)
        fprintf(stream, ":%s:R:1", particles->column_names.of[k]);
    write_whole(stream, " step=", frame->step);
    write_real(stream, " time=", frame->time);
    if (needs.lattice_spacing > 0)
        write_real(stream, " lattice_spacing=", needs.lattice_spacing);
    fputc('\n', stream);
    for (size_t i = 0; i < frame->count; i++) {
        fputc('X', stream); // readers want a chemical symbol, and this one stands for none
        write_vector(stream, " ", to_file_axes(&cell, frame->x[i]), 3);
        write_whole(stream, " ", particles->id[i]);
        write_vector(stream, " ", to_file_axes(&cell, frame->v[i]), 3);
        if (has_radius)
            write_real(stream, " ", particles->radius[i]);
        write_real(stream, " ", particles->mass[i]);
        fputs(particles->fixed[i] ? " T" : " F", stream);
        write_vector(stream, " ", to_file_axes(&cell, particles->force[i]), 3);
        for (size_t k = 0; k < particles->column_names.count; k++)
            write_real(stream, " ", particles->columns[i].e[k]);
        fputc('\n', stream);
    }
}
