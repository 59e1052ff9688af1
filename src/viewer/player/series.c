#include "viewer/player/series.h"

#include <string.h>

static void add_mass(PlayerSample *sample, int side, double mass, Vec v)
{
    for (int axis = 0; axis < 3; axis++)
        sample->momentum[side][axis] += mass * v.e[axis];
    sample->energy[side] += mass * vec_dot(v, v) / 2;
}

static void add_frame(PlayerSample *sample, int side, const Case *setup, const Frame *frame)
{
    const bool has_masses = !setup->model || setup->model->uses.mass;
    for (size_t i = 0; i < frame->count; i++)
        add_mass(sample, side, has_masses ? setup->particles.mass[i] : 1, frame->v[i]);
}

static PlayerSample sample_of(const Instant *instant, const Frame *reference)
{
    const Case *setup = &instant->variant->setup;
    const Grid *grid = &instant->fields.grid;
    PlayerSample sample = {.time = instant->frame.time};
    add_frame(&sample, 0, setup, &instant->frame);
    const double cell_mass = box_volume(&setup->box) / fmax(1, (double)grid->count);
    FOR_EACH_CELL (cell, grid)
        add_mass(&sample, 0, cell_mass, fields_center_velocity(&instant->fields, &cell));
    if (reference)
        add_frame(&sample, 1, setup, reference);
    else
        add_mass(&sample, 1, (double)NAN, vec(0, 0, 0));
    return sample;
}

void series_note(Series *series, const Instant *instant, const Frame *reference)
{
    size_t k = series->count;
    while (k > 0 && series->steps[k - 1] >= instant->step)
        k--;
    if (k < series->count && (series->steps[k] != instant->step || !reference))
        return;
    if (k == MOST_SAMPLES) {
        series->count = --k;
        memmove(series->samples, series->samples + 1, k * sizeof *series->samples);
        memmove(series->steps, series->steps + 1, k * sizeof *series->steps);
    }
    series->count += k == series->count;
    series->samples[k] = sample_of(instant, reference);
    series->steps[k] = instant->step;
}

void series_cut(Series *series, long step)
{
    while (series->count > 0 && series->steps[series->count - 1] >= step)
        series->count--;
}
