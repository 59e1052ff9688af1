// The text of one frame in each output format. Write errors stay in the stream.
#pragma once

#include "core/frame.h"
#include "core/mesh.h"
#include "core/particles.h"
#include "formats/input/cell.h"

#include <stdio.h>

// What the next run needs from the file, because its experiment does not give it.
typedef struct {
    bool radius, box;       // XYZ has these in any case
    double lattice_spacing; // 0 if it is not needed
    UnitCell cell;          // of the file that the run started from. Vectors are written along its axes
    bool unwrapped;         // the positions are, which a dump says
} TrajectoryNeeds;

// `box` is at the start of the run. `particles` gives what a frame lacks: ids, radii, masses, fixed flags,
// forces and further columns.
void xyz_write_frame(FILE *stream, const Box *box, const Particles *particles, const Frame *frame,
                     TrajectoryNeeds needs);

void lammps_write_frame(FILE *stream, const Box *box, const Particles *particles, const Frame *frame,
                        TrajectoryNeeds needs);

// In XML or in the legacy format. `mesh` may be NULL.
Status vtk_write_frame(FILE *stream, bool legacy, const Box *box, const UnitCell *cell,
                       const Particles *particles, const Mesh *mesh, const Frame *frame, Error *error);

// The columns that a CSV trajectory has after step,time,id,x,y,z,vx,vy,vz.
typedef struct {
    bool radius, mass, fixed, force, box, dimension;
    double lattice_spacing; // the column's value, or 0 if there is none
    UnitCell cell;
    const ColumnNames *further;
} CsvColumns;

// The columns that a later run needs to go on from the file.
CsvColumns csv_columns_needed(const Box *box, const Particles *particles, TrajectoryNeeds needs);
void csv_write_header(FILE *stream, const Box *box, CsvColumns columns);
void csv_write_frame(FILE *stream, const Box *box, const Particles *particles, const Frame *frame,
                     CsvColumns columns);

// Whether the box is more than sides with seams or walls. Every format then carries it.
static inline bool box_is_general(const Box *box, const UnitCell *cell)
{
    return box->bounded && (!box_is_upright(box) || box_has_open_axis(box) || cell_is_general(cell));
}

static inline UnitCell cell_of_frame(const UnitCell *given, const Box *box, const Frame *frame)
{
    const Box now = box_at(box, frame->time);
    return cell_of_box(given, &now);
}

static inline size_t count_radii(const Particles *particles)
{
    size_t count = 0;
    for (size_t i = 0; i < particles->count; i++)
        count += isnan(particles->radius[i]) ? 0 : 1;
    return count;
}

// Only CSV has a way to leave out one particle's radius.
static inline bool all_have_radii(const Particles *particles)
{
    return count_radii(particles) == particles->count;
}
