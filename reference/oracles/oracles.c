#include "reference/oracles/oracles.h"

// clang-format off
#define ALL_ORACLES(ORACLE) \
    ORACLE("sliding", sliding) \
    ORACLE("chain", chain) \
    ORACLE("exact", exact) \
    ORACLE("moreau", moreau) \
    ORACLE("rk4", rk4) \
    ORACLE("shear-wave", shear_wave) \
    ORACLE("two-body", two_body) \
    ORACLE("ballistic", ballistic) \
    ORACLE("ode", ode) \
    ORACLE("modes", modes) \
    ORACLE("rod", rod) \
    ORACLE("contact", contact)
// clang-format on

#define ADDRESS_OF(name, symbol) &symbol##_oracle,
#define NAME_OF(name, symbol) name,

const Oracle *const ORACLES[] = {ALL_ORACLES(ADDRESS_OF) NULL};
const char *const ORACLE_NAMES[] = {ALL_ORACLES(NAME_OF) NULL};

void fly_as_pair(const Case *setup, Vec shift, Vec kick, Frame *frame)
{
    const Particles *p = &setup->particles;
    const double t = elapsed(setup, frame), both = particles_mobility(p, 0) + particles_mobility(p, 1);
    for (size_t i = 0; i < 2; i++) {
        const Vec v = start_velocity(setup, i), g = outer_acceleration(setup, i);
        const double share = (i == 0 ? -1 : 1) * particles_mobility(p, i) / both;
        frame->x[i] = vec_step(vec_step(p->x[i], t, vec_step(v, t / 2, g)), share, shift);
        frame->v[i] = vec_step(vec_step(v, t, g), share, kick);
    }
}

bool find_floor(const Boundaries *all, Vec gravity, size_t *floor)
{
    double hardest = 0;
    for (size_t k = 0; k < all->count; k++) {
        if (all->items[k].radius == 0 && -vec_dot(gravity, all->items[k].normal) > hardest) {
            hardest = -vec_dot(gravity, all->items[k].normal);
            *floor = k;
        }
    }
    return hardest > 0;
}

Status require_clear_of_walls(const Case *setup, const Answer *answer, bool count_radii, Error *error)
{
    const Box *box = &setup->box;
    for (size_t k = 0; k < answer->trajectory.count; k++) {
        const Frame *frame = &answer->trajectory.frames[k];
        for (size_t i = 0; i < frame->count; i++) {
            const double margin = count_radii ? setup->particles.radius[i] : 0;
            for (int axis = 0; axis < 3; axis++) {
                const double x = frame->x[i].e[axis];
                if (box_has_walls(box, axis) &&
                    (x - margin < box->origin.e[axis] || x + margin > box_upper(box, axis)))
                    return DECLINE(error, "a particle reaches a wall at t = %g", frame->time);
            }
        }
    }
    return STATUS_OK;
}

long steps_per_interval(const Case *setup, const OracleRequest *request, double step)
{
    const double ratio = case_duration(setup) / (double)request->intervals / step;
    return (long)fmax(1, fmin(ceil(ratio * (1 - PREMISE_TOLERANCE)), MAX_STEPS));
}

Status trajectory_copy(Trajectory *copy, const Trajectory *model, Error *error)
{
    *copy = (Trajectory){0};
    for (size_t k = 0; k < model->count; k++)
        TRY(trajectory_append(copy, &model->frames[k], error));
    return STATUS_OK;
}
