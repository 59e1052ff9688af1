#include "viewer/player/series.h"

#include "models/energy.h"
#include "viewer/player/comparison.h"

#include <string.h>

static void add_mass(PlayerSample *sample, int side, double mass, Vec v)
{
    for (int axis = 0; axis < 3; axis++)
        sample->momentum[side][axis] += mass * v.e[axis];
    sample->kinetic[side] += mass * vec_dot(v, v) / 2;
    sample->motion += side == 0 ? mass * vec_norm(v) : 0;
}

static double total_energy(const Variant *variant, const Frame *frame, double kinetic, double work)
{
    if (!variant->has_energy || (variant->traits.reports_energy && !frame->columns))
        return (double)NAN;
    if (!variant->traits.reports_energy)
        return kinetic + elastic_energy(&variant->setup, frame) + work;
    double sum = 0;
    for (size_t i = 0; i < frame->count; i++)
        sum += frame->columns[i].e[ENERGY_COLUMN];
    return sum;
}

static void add_frame(PlayerSample *sample, int side, const Variant *variant, const Frame *frame, double work)
{
    const Case *setup = &variant->setup;
    const bool has_masses = !setup->model || setup->model->uses.mass;
    for (size_t i = 0; i < frame->count; i++)
        add_mass(sample, side, has_masses ? setup->particles.mass[i] : 1, frame->v[i]);
    sample->energy[side] = total_energy(variant, frame, sample->kinetic[side], work);
}

static PlayerSample sample_of(const Instant *instant, CompareMode mode)
{
    const Variant *variant = instant->variant;
    const Grid *grid = &instant->fields.grid;
    PlayerSample sample = {.time = instant->frame.time, .energy[1] = (double)NAN};
    add_frame(&sample, 0, variant, &instant->frame, instant->work);
    const double cell_mass = box_volume(&variant->setup.box) / fmax(1, (double)grid->count);
    FOR_EACH_CELL (cell, grid)
        add_mass(&sample, 0, cell_mass, fields_center_velocity(&instant->fields, &cell));
    if (mode != COMPARE_OFF)
        add_frame(&sample, 1, variant, reference_frame(instant, mode), reference_work(instant, mode));
    else
        add_mass(&sample, 1, (double)NAN, vec(0, 0, 0));
    return sample;
}

void series_note(Series *series, const Instant *instant, CompareMode mode)
{
    if (instant->lacks_velocities)
        return;
    size_t k = series->count;
    while (k > 0 && series->steps[k - 1] >= instant->step)
        k--;
    if (k < series->count && (series->steps[k] != instant->step || mode == COMPARE_OFF))
        return;
    if (k == MOST_SAMPLES) {
        series->count = --k;
        memmove(series->samples, series->samples + 1, k * sizeof *series->samples);
        memmove(series->steps, series->steps + 1, k * sizeof *series->steps);
    }
    series->count += k == series->count;
    series->samples[k] = sample_of(instant, mode);
    series->steps[k] = instant->step;
}

void series_cut(Series *series, long step)
{
    while (series->count > 0 && series->steps[series->count - 1] >= step)
        series->count--;
}
