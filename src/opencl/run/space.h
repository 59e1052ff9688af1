// Lays out the device's space and cell table for a box and its particles.
#pragma once

#include "core/box.h"
#include "core/particles.h"
#include "kernels/engine/layout.h"
#include "opencl/precision.h"

// A cell's sides in ranges. Cells that are thin along x let a row end close to the search's sphere. Wide ones
// across mean fewer rows.
typedef struct {
    double along_x, across;
} CellShape;

#define CELLS_FOR_COSTLY_PAIRS ((CellShape){0.125, 1})
#define CELLS_FOR_MANY_NEIGHBORS ((CellShape){0.25, 1})
#define CELLS_FOR_FEW_NEIGHBORS ((CellShape){0.25, 2})
#define CELLS_FOR_A_SKIN ((CellShape){0.375, 2.5})

// A range of 0 needs no table.
Space space_plan(Precision precision, const Box *box, const Particles *particles, double range,
                 CellShape shape);

// With one more entry for the end, and padded for the sort.
static inline unsigned table_size_for(unsigned entries)
{
    return entries / 8 * 8 + 8;
}

// Plans only the cells and the table anew, with no more entries than this.
void space_plan_cells(Space *space, Precision precision, const Box *box, const Particles *particles,
                      double range, CellShape shape, double most_entries);

static inline real4 to_real4(Vec a, double w)
{
    return (real4){{a.e[0], a.e[1], a.e[2], w}};
}

// A point in the device's coordinates.
static inline real4 point_to_real4(const Box *box, Vec x, double w)
{
    return to_real4(vec_sub(x, box->origin), w);
}
