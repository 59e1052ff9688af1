#include "reference/oracles/oracles.h"

// clang-format off
#define ALL_ORACLES(ORACLE) \
    ORACLE("sliding", sliding) \
    ORACLE("chain", chain) \
    ORACLE("exact", exact) \
    ORACLE("moreau", moreau) \
    ORACLE("brownian", brownian) \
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

Status boundaries_at(const Case *setup, const Obstacles *obstacles, double time, Boundaries *all,
                     Error *error)
{
    const Box box = box_at(&setup->box, time);
    boundaries_list(all, &box, obstacles);
    for (size_t k = 0; k < all->wall_count; k++)
        if (!vec_is_finite(all->items[k].displacement))
            return DECLINE(error, "a wall's displacement is not finite at t = %g", time);
    return STATUS_OK;
}

Status require_clear_of_boundaries(const Case *setup, const Boundaries *all, const Vec *x,
                                   BoundaryRange known, Error *error)
{
    const Particles *p = &setup->particles;
    for (size_t k = 0; k < all->count; k++) {
        for (size_t i = 0; i < p->count && (k < known.first || k >= known.end); i++) {
            const double radius = setup->model->uses.radius ? p->radius[i] : 0;
            if (!p->fixed[i] && boundary_gap(all, k, x[i]).distance < radius * (1 - PREMISE_TOLERANCE))
                return DECLINE(error, "a particle reaches %s at t = %g",
                               k < all->wall_count ? "a wall" : "an obstacle", all->box.time);
        }
    }
    return STATUS_OK;
}

// Another image lies a whole width away across some pair of faces.
bool may_meet_again(const Box *box, Vec r, double reach)
{
    const Vec fractions = box_fractions(box, vec_add(box->origin, r));
    for (int axis = 0; axis < 3; axis++)
        if (box->periodic[axis] &&
            (1 - fabs(fractions.e[axis])) * box_width(box, axis) < reach * (1 - PREMISE_TOLERANCE))
            return true;
    return false;
}

Status sample_closed_form(const Case *setup, ClosedForm form, void *context, Answer *answer, Error *error)
{
    const Trajectory *path = &answer->trajectory;
    const OracleRequest request = {.intervals = (long)path->count - 1};
    const long samples = steps_per_interval(setup, &request, setup->step);
    const double spacing = case_duration(setup) / (double)request.intervals / (double)samples;
    const Obstacles *obstacles = setup->model->traits(setup).obstacles;
    for (size_t k = 0; k < path->count; k++) {
        Frame sample = path->frames[k];
        for (long left = k > 0 ? samples - 1 : 0; left >= 0; left--) {
            Boundaries now;
            sample.time = path->frames[k].time - (double)left * spacing;
            TRY(boundaries_at(setup, obstacles, sample.time, &now, error));
            TRY(form(setup, context, &now, &sample, error));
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
