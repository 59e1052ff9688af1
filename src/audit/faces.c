#include "audit/faces.h"

double face_gap(const Box *box, int axis, bool upper, Vec x)
{
    if (!box_is_tilted(box))
        return box_face_gap(box, axis, upper, x);
    const double fraction = box_fractions(box, x).e[axis];
    return (upper ? 1 - fraction : fraction) * box_width(box, axis);
}

static size_t count_outside(const Box *box, const Particles *particles)
{
    size_t count = 0;
    for (size_t i = 0; i < particles->count; i++) {
        const Vec fractions = box_fractions(box, particles->x[i]);
        for (int axis = 0; axis < 2; axis++)
            count += box->periodic[axis] && (fractions.e[axis] < 0 || fractions.e[axis] > 1);
    }
    return count;
}

Box faces_of(const Snapshot *snapshot)
{
    const Box *box = &snapshot->box;
    Box cell = *box, upright = *box;
    cell.shear = upright.shear = 0;
    if (box->shear != 0)
        box_set_tilt(&cell, vec(snapshot->cell.edge[1].e[0], 0, 0));
    const Vec tilt = box_tilt(&cell);
    const bool is_of_lammps = snapshot->run.is_dump && !snapshot->is_run_output;
    if (!box_is_tilted(&cell) || is_of_lammps || !box->periodic[0] || (tilt.e[2] != 0 && !box->periodic[1]))
        return cell;
    box_set_tilt(&upright, vec(0, 0, 0));
    const size_t outside_cell = count_outside(&cell, &snapshot->particles),
                 outside_upright = count_outside(&upright, &snapshot->particles);
    return (box->shear != 0 ? outside_upright <= outside_cell : 4 * outside_upright < outside_cell) ? upright
                                                                                                    : cell;
}
