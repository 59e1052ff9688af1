#include "viewer/player/coloring.h"

#include "search/cell_list.h"

#include <float.h>
#include <string.h>

// Errors beyond 10 to this power share the last color.
#define LARGEST_ERROR_POWER 6

// Points with a range are counted within it. Others get a radius that holds a dozen or two of them.
static double density_radius(const Instant *instant, const Box *box)
{
    const Variant *variant = instant->variant;
    const Frame *frame = &instant->frame;
    Vec least, most;
    for (int axis = 0; axis < 3; axis++)
        particles_span(&(Particles){.count = frame->count, .x = frame->x}, axis, &least.e[axis],
                       &most.e[axis]);
    const double side =
        box->bounded ? pow(box_volume(box), 1.0 / box->dimension) : vec_largest(vec_sub(most, least));
    const double spacing = side / pow((double)frame->count, 1.0 / box->dimension);
    const double radius =
        variant->traits.range > 0 && variant->traits.diameter == 0 ? variant->traits.range : 2 * spacing;
    return fmin(radius > 0 ? radius : 1, box_longest_range(box));
}

// With the weight (1 - q^2)^3, whose mean over the ball is 1/4 in 2D and 16/105 in 3D.
static Status find_densities(const Instant *instant, double *values, Error *error)
{
    const Frame *frame = &instant->frame;
    const Box box = box_at(&instant->variant->setup.box, frame->time);
    const double radius = density_radius(instant, &box);
    const double volume = unit_ball_volume(box.dimension) * pow(radius, box.dimension) *
                          (box.dimension == 2 ? 0.25 : 16.0 / 105);
    Pool pool = {0};
    Vec *x = POOL_NEW(&pool, Vec, frame->count);
    for (size_t i = 0; x && i < frame->count; i++)
        x[i] = box_wrap(&box, frame->x[i], NULL); // a wrong solver may not have
    Neighbors neighbors = {0};
    const Status status =
        x ? neighbors_find(&neighbors, &box, x, frame->count, radius, error) : OUT_OF_MEMORY(error);
    for (size_t i = 0; i < frame->count && status == STATUS_OK; i++) {
        double sum = 1;
        FOR_EACH_NEIGHBOR (j, neighbors.of[i]) {
            const double q = box_distance(&box, x[i], x[j]) / radius, w = 1 - q * q;
            sum += w * w * w;
        }
        values[i] = sum / volume;
    }
    neighbors_free(&neighbors);
    pool_free(&pool);
    return status;
}

static const char *color_cells(const Fields *fields, ColorBy by, double *values)
{
    FOR_EACH_CELL (cell, &fields->grid)
        values[cell.id] = by == COLOR_DENSITY ? fields->values[FIELD_DYE][cell.at]
                                              : vec_norm(fields_center_velocity(fields, &cell));
    return by == COLOR_DENSITY ? "dye" : "speed";
}

// All errors within the bound get the first color, so that a right solver shows no pattern.
static const char *color_particles(const Instant *instant, ColorBy by, double *values)
{
    static const char *const LABELS[] = {[COLOR_SPEED] = "speed",
                                         [COLOR_DENSITY] = "number density",
                                         [COLOR_ID] = "id",
                                         [COLOR_ERROR] = "log10(error / bound)"};
    for (size_t i = 0; i < instant->frame.count && by != COLOR_DENSITY; i++) {
        const double ratio = instant->errors ? instant->errors[i] : 0;
        values[i] = by == COLOR_SPEED ? vec_norm(instant->frame.v[i])
                    : by == COLOR_ID  ? (double)instant->variant->setup.particles.id[i]
                    : ratio <= 1      ? 0
                                      : fmin(LARGEST_ERROR_POWER, log10(ratio));
    }
    return LABELS[by];
}

// The next of 1, 1.5, 2, 3, 5 and 7 times a power of ten.
static double round_up(double value)
{
    static const double STEPS[] = {1, 1.5, 2, 3, 5, 7, 10};
    const double power = pow(10, floor(log10(value)));
    size_t k = 0;
    while (k + 1 < COUNT_OF(STEPS) && STEPS[k] * power < value * (1 - 1e-6))
        k++;
    return fmin(DBL_MAX, STEPS[k] * power);
}

Status coloring_of(const Instant *instant, ColorBy by, const Coloring *previous, Pool *pool,
                   Coloring *coloring, Error *error)
{
    const bool on_grid = variant_is_grid(instant->variant);
    const size_t count = on_grid ? instant->fields.grid.count : instant->frame.count;
    double *values = POOL_NEW(pool, double, count);
    if (!values)
        return OUT_OF_MEMORY(error);
    if (!on_grid && by == COLOR_DENSITY && count > 0)
        TRY(find_densities(instant, values, error));
    const char *label =
        on_grid ? color_cells(&instant->fields, by, values) : color_particles(instant, by, values);
    double most = 0;
    for (size_t i = 0; i < count; i++)
        most = values[i] > most ? fmin(values[i], DBL_MAX) : most;
    *coloring = (Coloring){values, label, 0, most > 0 ? round_up(most) : 1};
    if (!on_grid && by == COLOR_ID && count > 0) {
        coloring->least = values[0];
        coloring->most = fmax(most, coloring->least + 1);
    } else if (by == COLOR_ERROR) {
        coloring->most = fmax(1, ceil(most));
    } else if (previous->label && strcmp(previous->label, label) == 0 && most <= previous->most &&
               most > previous->most / 3) {
        coloring->most = previous->most;
    }
    return STATUS_OK;
}
