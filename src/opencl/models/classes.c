#include "opencl/models/classes.h"

#include "opencl/models/growth_bound.h"
#include "opencl/run/runs.h"

#include <stdlib.h>

// All these only set the speed.
enum {
    LEVELS = 64,               // of size, each a third of an octave below the one before
    FEWEST_TESTS_SAVED = 8192, // that are worth a class, and with it another program
    LONGEST_WHOLE_WALK = 48,   // in partners and rows
    MOST_PARTS_OF_ONE = 1024
};

// A further walk costs each particle as much as this many searches among its equals.
#define COST_OF_A_WALK 1.25

typedef struct {
    const Case *setup;
    double gap; // that every search adds to the radii
    CellShape shape;
    Plan *plan;
    DeviceClass *classes;
    int dimension;
} Planner;

static unsigned members_of(const DeviceClass *c)
{
    return c->end_place - c->first_place;
}

// In the cells of a larger class, closely packed balls would test `crowd` times what they need to. A class
// begins at a level if that matters for the octave below it.
static unsigned form_classes(const Planner *p, const RadiusBounds *bounds)
{
    const size_t count = p->setup->particles.count;
    const double widest = bounds->diameter + p->gap;
    double members[LEVELS + 2] = {0}, radius[LEVELS] = {0};
    for (size_t i = 0; i < count; i++) {
        const double own = radius_bound(bounds, i), size = 2 * own + p->gap;
        const size_t level = size >= widest ? 0 : (size_t)fmin(3 * log2(widest / size), LEVELS - 1);
        members[level]++;
        radius[level] = fmax(radius[level], own);
    }
    DeviceClass *last = p->classes;
    *last = (DeviceClass){.radius = bounds->diameter / 2};
    for (size_t level = 0; level < LEVELS; level++) {
        const double crowd = pow((2 * last->radius + p->gap) / (2 * radius[level] + p->gap), p->dimension);
        const double octave = members[level] + members[level + 1] + members[level + 2];
        const double saved = octave * (fmin(crowd, (double)(count - last->end_place)) - 1);
        if (members[level] > 0 && last->end_place > 0 && last + 1 < p->classes + MOST_CLASSES &&
            saved > FEWEST_TESTS_SAVED + COST_OF_A_WALK * (double)count) {
            last[1] = (DeviceClass){
                .radius = radius[level], .first_place = last->end_place, .end_place = last->end_place};
            last++;
        }
        last->end_place += (unsigned)members[level];
    }
    return (unsigned)(last - p->classes) + 1;
}

// The cells along an axis that a walk of one class meets in the table of another.
static double cells_met(const Planner *p, const DeviceClass *from, const DeviceClass *in, int axis)
{
    const double across = 2 * (from->radius + in->radius + p->gap) / in->cell_size.s[axis];
    return fmin(across + 1, in->entries.s[axis]);
}

static double entries_of(const DeviceClass *c)
{
    return (double)c->entries.s[0] * c->entries.s[1] * c->entries.s[2];
}

static double cells_met_by_larger(const Planner *p, const DeviceClass *in)
{
    double sum = 0;
    for (const DeviceClass *c = p->classes; c < in; c++)
        sum += members_of(c) * cells_met(p, c, in, 0) * cells_met(p, c, in, 1) * cells_met(p, c, in, 2);
    return sum;
}

// Where small balls are sparse among many large ones, cells of their own size would make the large ones'
// walks long. They are then widened.
static void plan_cells(const Planner *p, DeviceClass *c)
{
    const Space *all = &p->plan->space;
    const Box *box = &p->setup->box;
    double range = fmax(2 * c->radius + p->gap, 0x1p-20 * all->range);
    if (members_of(c) <= FEW_MEMBERS) // they share one cell
        range = fmax(range, box_longest_side(box) / p->shape.along_x);
    do {
        Space own = *all;
        space_plan_cells(&own, p->plan->precision, box, &p->setup->particles, range, p->shape,
                         4.0 * members_of(c) + 64);
        COPY_CELLS(*c, own);
        range *= 1.5;
    } while (cells_met_by_larger(p, c) > 64.0 * all->count);
}

// About how many partners and rows a member's walk has, if it is surrounded.
static double length_of_walk(const Planner *p, const DeviceClass *from)
{
    double length = 0;
    for (const DeviceClass *c = from + 1; c < p->classes + p->plan->space.class_count; c++) {
        const double ratio = (from->radius + c->radius + p->gap) / (2 * c->radius + p->gap);
        length += fmin(members_of(c), (p->dimension == 3 ? 12 : 6) * pow(ratio, p->dimension - 1)) +
                  cells_met(p, from, c, 1) * cells_met(p, from, c, 2);
    }
    return length;
}

// It then has no stages for parts and long lists, and a staged run must give the same bits.
static bool may_be_resident(const Space *space)
{
    return space->count <= LARGEST_RESIDENT_SYSTEM;
}

// More parts are each shorter, but one work-item must add them up, so their number follows the root of the
// length. They take the work-items of an ordinary stage, and on a CPU each costs as much as a particle.
void plan_parts(Plan *plan, const Case *setup)
{
    Space *space = &plan->space;
    const Planner *p =
        &(Planner){.setup = setup, .plan = plan, .classes = plan->classes, .dimension = setup->box.dimension};
    if (may_be_resident(space))
        return;
    for (DeviceClass *c = p->classes; c < p->classes + space->class_count; c++) {
        const double length = length_of_walk(p, c),
                     room = (space->count / 2.0 - space->part_count) / members_of(c);
        const double wanted = fmin(fmin(4 * sqrt(length), MOST_PARTS_OF_ONE), room / 2);
        if (length <= LONGEST_WHOLE_WALK || wanted < 8)
            return;
        const int rows = 1 << (ilogb(wanted) - 2), layers = p->dimension == 3 ? 1 << (ilogb(rows) / 2) : 1;
        c->parts = (int4){{4, rows / layers, layers, 4 * rows}};
        c->first_part = space->part_count;
        space->part_count += members_of(c) * 4 * (unsigned)rows;
        space->split_count = c->end_place;
    }
}

void plan_long_lists(Plan *plan)
{
    Space *space = &plan->space;
    for (size_t k = 0; k + 1 < space->class_count && !may_be_resident(space); k++) {
        DeviceClass *c = &plan->classes[k];
        c->list_capacity = 8;
        c->first_item = space->long_item_count;
        space->long_item_count += members_of(c) * c->list_capacity;
        space->long_count = c->end_place;
    }
}

void plan_space_for_balls(Plan *plan, const Case *setup, double gap, double least_reach, CellShape shape)
{
    const RadiusBounds bounds = radius_bounds(setup);
    const size_t count = setup->particles.count;
    Space *space = &plan->space;
    *space = space_plan(plan->precision, &setup->box, &setup->particles,
                        fmax(bounds.diameter + gap, least_reach), shape);
    space->range = space->least_range = bounds.diameter;
    if (bounds.diameter == 0 || (double)count * (double)count <= FEWEST_TESTS_SAVED)
        return;
    const Planner p = {setup, fmax(gap, least_reach), shape, plan, plan->classes, setup->box.dimension};
    const unsigned classes = form_classes(&p, &bounds);
    if (classes == 1)
        return;
    space->class_count = classes;
    space->least_range = fmax(2 * plan->classes[classes - 1].radius, 0x1p-20 * space->range);
    unsigned entries = 0;
    for (DeviceClass *c = plan->classes; c < plan->classes + classes; c++) {
        plan_cells(&p, c);
        c->first_entry = entries;
        entries += (unsigned)entries_of(c);
    }
    space->table_size = table_size_for(entries);
}

Status upload_classes(Pipeline *pipeline, size_t system, const Case *setup, Error *error)
{
    const Plan *plan = &pipeline->plan;
    const size_t count = plan->space.count, classes = plan->space.class_count;
    if (classes == 0)
        return STATUS_OK;
    TRY(pipeline_upload(pipeline, BUFFER_classes, system * classes, classes, plan->classes, error));
    unsigned *class_of = calloc(count, sizeof *class_of);
    if (!class_of)
        return OUT_OF_MEMORY(error);
    const RadiusBounds bounds = radius_bounds(setup);
    for (size_t i = 0; i < count; i++) {
        const double radius = radius_bound(&bounds, i);
        while (class_of[i] + 1 < classes && radius <= plan->classes[class_of[i] + 1].radius)
            class_of[i]++;
    }
    const Status status = pipeline_upload(pipeline, BUFFER_class_of, system * count, count, class_of, error);
    free(class_of);
    return status;
}
