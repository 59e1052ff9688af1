#include "opencl/run/space.h"

#include "opencl/run/tilt.h"

// Cell coordinates stay within this, so that sums of them fit an int.
#define FARTHEST_CELL 0x1p29

// A folded periodic axis must hold one search: two ranges, and a cell more at each end.
#define SMALLEST_PERIODIC_FOLD 32

typedef struct {
    double cells; // across the box; 0 in free space and on an open axis
    double entries;
    bool folded;
} AxisPlan;

static AxisPlan plan_axis(const Box *box, const Particles *particles, int axis, double width)
{
    if (axis >= box->dimension)
        return (AxisPlan){1, 1, false};
    if (box->bounded && !box->open[axis]) {
        const double cells = fmax(1, fmin(floor(box_side(box, axis) / width), FARTHEST_CELL));
        return (AxisPlan){cells, cells, false};
    }
    double least = (double)INFINITY, most = -least;
    for (size_t i = 0; i < particles->count; i++) {
        least = fmin(least, particles->x[i].e[axis]);
        most = fmax(most, particles->x[i].e[axis]);
    }
    const double spanned = fmin(fmax((most - least) / width + 2, 4), FARTHEST_CELL);
    return (AxisPlan){0, exp2(ceil(log2(spanned))), true};
}

// Halves the longest table axis until memory follows the particle count.
static void fold_to_budget(AxisPlan axes[3], double budget)
{
    while (axes[0].entries * axes[1].entries * axes[2].entries > budget) {
        AxisPlan *longest = &axes[0];
        for (int axis = 1; axis < 3; axis++)
            if (axes[axis].entries > longest->entries)
                longest = &axes[axis];
        longest->entries = exp2(ceil(log2(longest->entries)) - 1);
        longest->folded = true;
    }
}

static void set_tilt_and_shear(DeviceBox *result, const Box *box)
{
    const Vec tilt = device_tilt(box), given = box_tilt(box);
    result->tilt = to_real4(tilt, 0);
    for (int k = 0; k < 3; k++)
        result->slope.s[k] = given.e[k] == 0 ? 0 : given.e[k] / box_side(box, k == 0 ? 1 : 2);
    result->shear = box->shear;
    result->sliding_speed = box->shear * box_side(box, 1);
    if (vec_is_zero(tilt) && box->shear == 0)
        return;
    // A search goes up to two periods along an edge, and a sheared box leans by up to half a side.
    const double lean = box->shear != 0 ? box_side(box, 0) / 2 : fabs(tilt.e[0]) + fabs(tilt.e[1]);
    result->longest_period = 2 * (result->longest_period + fmax(lean, fabs(tilt.e[2])));
    for (int axis = 0; axis < 3; axis++)
        if (box->periodic[axis])
            result->shortest_period = fmin(result->shortest_period, box_side(box, axis));
}

// The sides are rounded first, so that all that follows from them agrees with the box that the device has.
static DeviceBox device_box(Precision precision, const Box *box)
{
    DeviceBox result = {.shortest_period = (double)INFINITY};
    for (int axis = 0; axis < 3; axis++) {
        const double side = to_real(precision, box_side(box, axis));
        const bool periodic = box->periodic[axis], walled = box_has_walls(box, axis);
        result.period.s[axis] = periodic ? side : 0;
        result.per_period.s[axis] = periodic ? 1 / side : 0;
        result.lower_wall.s[axis] = walled ? 0 : -(double)INFINITY;
        result.upper_wall.s[axis] = walled ? side : (double)INFINITY;
        result.longest_period = fmax(result.longest_period, result.period.s[axis]);
    }
    set_tilt_and_shear(&result, box);
    return result;
}

static void set_axis(Space *space, Precision precision, const Box *box, int axis, AxisPlan plan, double width)
{
    const bool periodic = box->periodic[axis];
    if (periodic) // a seam then always ends a run of entries
        plan.cells = plan.entries * floor(plan.cells / plan.entries);
    if (periodic || box_has_walls(box, axis))
        width = to_real(precision, box_side(box, axis)) / plan.cells;
    space->cell_size.s[axis] = width;
    space->per_cell_size.s[axis] = 1 / width;
    space->least_cell.s[axis] = periodic ? -plan.cells : plan.cells > 0 ? 0 : -FARTHEST_CELL;
    space->greatest_cell.s[axis] = periodic         ? 2 * plan.cells - 1
                                   : plan.cells > 0 ? plan.cells - 1
                                                    : FARTHEST_CELL;
    space->cells_per_period.s[axis] = periodic ? (int)plan.cells : 0;
    space->entries.s[axis] = (int)plan.entries;
    space->fold_mask.s[axis] = plan.folded ? (int)plan.entries - 1 : -1;
}

void space_plan_cells(Space *space, Precision precision, const Box *box, const Particles *particles,
                      double range, CellShape shape, double most_entries)
{
    // The kernels search a few roundings beyond the range; a cell covers that too.
    const RealType *type = real_type(precision);
    const double cell = range > 0 ? range + 28 * type->roundoff * box_longest_side(box) : type->largest;
    const double widths[3] = {cell * shape.along_x, cell * shape.across, cell * shape.across};
    AxisPlan axes[3];
    for (int axis = 0; axis < 3; axis++)
        axes[axis] = plan_axis(box, particles, axis, widths[axis]);
    fold_to_budget(axes, most_entries);
    for (int axis = 0; axis < 3; axis++)
        set_axis(space, precision, box, axis, axes[axis], widths[axis]);
    space->table_size = table_size_for((unsigned)(axes[0].entries * axes[1].entries * axes[2].entries));
}

Space space_plan(Precision precision, const Box *box, const Particles *particles, double range,
                 CellShape shape)
{
    Space space = {.box = device_box(precision, box),
                   .range = range,
                   .least_range = range,
                   .plane_count = range > 0 ? 3 : 0,
                   .count = (unsigned)particles->count,
                   .dimension = (unsigned)box->dimension};
    const double floor = box_has_seam(box) ? pow(SMALLEST_PERIODIC_FOLD, 3) : 64;
    space_plan_cells(&space, precision, box, particles, range, shape,
                     fmin(4 * (double)particles->count + floor, 0x1p31));
    return space;
}
