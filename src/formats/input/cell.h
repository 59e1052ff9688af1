// A box as a file gives it: any three vectors. A Box has a along x and b in the xy plane, so it may have axes
// of its own, which are the file's after a rotation.
#pragma once

#include "core/box.h"

// All zero, it stands for a file that has the box's axes.
typedef struct {
    Vec edge[3], origin; // along the file's axes
    bool is_turned;
    Vec axes[3];      // those of the box, if it is turned
    bool reversed[3]; // the box has the opposite edge, from the other face. That spares it a mirror image
} UnitCell;

// Finds the cell's axes, and gives the box its origin and edges in as many dimensions as it has. An edge of 0
// stays 0. The message has no place.
Status cell_to_box(UnitCell *cell, Box *box, Error *error);

// The box at its time, along the file's axes. What is still as the file gave it keeps its digits.
UnitCell cell_of_box(const UnitCell *given, const Box *box);

// Whether the cell says more than the box's sides, origin and tilt.
static inline bool cell_is_general(const UnitCell *cell)
{
    return cell->is_turned || cell->reversed[0] || cell->reversed[1] || cell->reversed[2];
}

static inline Vec to_box_axes(const UnitCell *cell, Vec a)
{
    return cell->is_turned
               ? vec(vec_dot(a, cell->axes[0]), vec_dot(a, cell->axes[1]), vec_dot(a, cell->axes[2]))
               : a;
}

static inline Vec to_file_axes(const UnitCell *cell, Vec a)
{
    return cell->is_turned ? vec_step(vec_step(vec_scale(a.e[0], cell->axes[0]), a.e[1], cell->axes[1]),
                                      a.e[2], cell->axes[2])
                           : a;
}

// Sets to 0 each component that is only the rounding of a rotation, or of a cosine of 90 degrees.
Vec without_rounding(Vec a, double scale);
