#include "opencl/run/moving.h"

#include "opencl/formula_source.h"

#include <string.h>

Slide slide_within(const Box *box, double time)
{
    Slide slide = {{0}};
    const double way = box->shear * box_side(box, 1) * time, side = box_side(box, 0);
    if (way == 0 || !isfinite(way / side))
        return slide;
    const double rest = fmod(fabs(way), side);
    slide.word[3] = (unsigned)fmod(rint((fabs(way) - rest) / side), 0x1p32);
    double fraction = rest / side;
    for (int k = 2; k >= 0; k--) {
        slide.word[k] = (unsigned)(fraction * 0x1p32);
        fraction = fraction * 0x1p32 - slide.word[k];
    }
    bool carry = true;
    for (int k = 0; k < 4 && way < 0; k++) {
        slide.word[k] = ~slide.word[k] + carry;
        carry = carry && slide.word[k] == 0;
    }
    return slide;
}

// By wall. False if any is not finite.
static bool displacements_at(const Obstacles *obstacles, double time, Vec displacements[MAX_WALLS])
{
    bool finite = true;
    for (size_t k = 0; k < obstacles->moving_wall_count; k++) {
        const MovingWall *moving = &obstacles->moving_walls[k];
        displacements[moving->wall] =
            vector_formula_value(&moving->displacement, &(Bindings){{[VARIABLE_T] = time}});
        finite = finite && vec_is_finite(displacements[moving->wall]);
    }
    return finite;
}

static WallStep wall_step(Precision precision, const Box *box, int wall, Vec before, Vec after)
{
    const int axis = wall / 2;
    const bool upper = wall % 2 == 1;
    if (!box_has_walls(box, axis))
        return (WallStep){.place = upper ? (double)INFINITY : -(double)INFINITY};
    const real2 place = to_two_float(precision, (upper ? box_side(box, axis) : 0) + after.e[axis]);
    const Vec travel = vec_sub(after, before);
    return (WallStep){place.s[0], place.s[1], {travel.e[0], travel.e[1], travel.e[2]}};
}

static Status upload_wall_path(Pipeline *pipeline, size_t system, const Case *setup, long steps_done,
                               Error *error)
{
    const Obstacles *obstacles = setup->model->traits(setup).obstacles;
    WallStep path[MAX_WALLS * STEPS_AHEAD] = {{0}};
    Vec before[MAX_WALLS] = {0}, after[MAX_WALLS] = {0};
    displacements_at(obstacles, case_time(setup, steps_done), before);
    for (long step = steps_done + 1; step <= steps_done + STEPS_AHEAD && step <= setup->steps; step++) {
        const bool finite = displacements_at(obstacles, case_time(setup, step), after);
        WallStep *walls = path + WALL_STEP_INDEX(step, 0);
        for (int wall = 0; wall < MAX_WALLS; wall++) {
            walls[wall] = wall_step(pipeline->plan.precision, &setup->box, wall, before[wall], after[wall]);
            before[wall] = after[wall];
        }
        if (!finite)
            walls->place = (double)NAN;
    }
    return pipeline_upload(pipeline, BUFFER_wall_path, system * COUNT_OF(path), COUNT_OF(path), path, error);
}

// The exponent and the first 32 bits of the fraction, after rounding.
static uint64_t path_time(const Case *setup, long step)
{
    const double time = case_time(setup, step);
    uint64_t bits;
    memcpy(&bits, &time, sizeof bits);
    return time > 0 ? (bits + (1U << 19)) >> 20 : 0;
}

static Status upload_noise_steps(Pipeline *pipeline, size_t system, const Case *setup, long steps_done,
                                 Error *error)
{
    NoiseStep steps[STEPS_AHEAD] = {{0}};
    for (long step = steps_done + 1; step <= steps_done + STEPS_AHEAD && step <= setup->steps; step++) {
        const uint64_t from = path_time(setup, step - 1), to = path_time(setup, step);
        steps[step % STEPS_AHEAD] =
            (NoiseStep){(unsigned)(from >> 32), (unsigned)from, (unsigned)(to >> 32), (unsigned)to};
    }
    return pipeline_upload(pipeline, BUFFER_noise_steps, system * STEPS_AHEAD, STEPS_AHEAD, steps, error);
}

Status upload_steps_ahead(Pipeline *pipeline, size_t system, const Case *setup, long steps_done, Error *error)
{
    if (pipeline->plan.space.has_moving_walls)
        TRY(upload_wall_path(pipeline, system, setup, steps_done, error));
    return pipeline->plan.space.has_noise ? upload_noise_steps(pipeline, system, setup, steps_done, error)
                                          : STATUS_OK;
}
