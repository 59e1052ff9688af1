#include "reference/injected_rounding.h"

#include "core/random.h"
#include "models/pbd.h"
#include "util/number.h"

#include <string.h>

// The noise depends on the position. So each perturbed run gets new noise, and particles that coincide get
// the same.
static Random seeded_by(Vec x, size_t stream)
{
    uint64_t words[3];
    memcpy(words, x.e, sizeof words);
    return (Random){words[0] + 3 * (words[1] << 21 | words[1] >> 43) + 5 * (words[2] << 42 | words[2] >> 22),
                    4 * stream};
}

Vec rounded_sum(const InjectedRounding *rounding, const Case *setup, size_t i, Vec x, Vec sum, double size)
{
    Random random = seeded_by(x, i);
    return vec_step(sum, rounding->relative * size, random_in_cube(&random, setup->box.dimension));
}

Vec rounded_outer_force(const InjectedRounding *rounding, const Case *setup, size_t i, Vec x, double t,
                        Vec force)
{
    const PbdParameters *p = setup->parameters;
    if (rounding->relative == 0 || p->field.dimension == 0)
        return force;
    Random random = seeded_by(x, i);
    const double bound = pbd_field_error_bound(setup, i, x, t, rounding->relative);
    return vec_step(force, bound, random_in_cube(&random, setup->box.dimension));
}

double rounded_pair_force(const InjectedRounding *rounding, const Case *setup, const Bindings *pair,
                          double push)
{
    if (rounding->relative == 0)
        return push;
    const double *of = pair->of, unit = rounding->relative;
    Random random = seeded_by(vec(of[VARIABLE_R], of[VARIABLE_RI], push), 0);
    const double bound = formula_error_bound(&((const PbdParameters *)setup->parameters)->pair_force, pair,
                                             &(Bindings){{[VARIABLE_T] = unit * of[VARIABLE_T]}}, unit);
    return push + bound * random_between(&random, -1, 1);
}

Status rounded_radii(const InjectedRounding *rounding, const Case *setup, const Vec *x, double t,
                     double *radii, double *diameter, Error *error)
{
    TRY(case_radii_at(setup, t, radii, diameter, error));
    for (size_t i = 0; i < setup->particles.count && rounding->relative != 0; i++) {
        Random random = seeded_by(x[i], 1);
        radii[i] += case_radius_error_bound(setup, i, t, rounding->relative) * random_between(&random, -1, 1);
        *diameter = fmax(*diameter, 2 * radii[i]);
    }
    return STATUS_OK;
}

void round_walls(const InjectedRounding *rounding, const Case *setup, const Obstacles *obstacles,
                 Boundaries *all)
{
    if (rounding->relative == 0 || rounding->drift != 0 || setup->particles.count == 0)
        return;
    const double t = all->box.time, unit = rounding->relative / 2;
    const Bindings bindings = {{[VARIABLE_T] = t}}, given = {{[VARIABLE_T] = unit * fabs(t)}};
    Random random = seeded_by(vec_add(setup->particles.x[0], vec(0, 0, t)), 3);
    for (size_t k = 0; k < obstacles->moving_wall_count; k++) {
        const MovingWall *moving = &obstacles->moving_walls[k];
        const int axis = moving->wall / 2, upper = moving->wall % 2;
        Vec error = random_in_cube(&random, all->box.dimension);
        for (int along = 0; along < all->box.dimension; along++)
            error.e[along] *= formula_error_bound(&moving->displacement.axes[along], &bindings, &given, unit);
        Boundary *wall = all->items;
        while (wall->normal.e[axis] != (upper ? -1 : 1))
            wall++;
        if (!vec_is_finite(error)) // as for the root of t at 0
            continue;
        wall->displacement = vec_add(wall->displacement, error);
        (upper ? &all->upper : &all->lower)->e[axis] = wall->point.e[axis] += error.e[axis];
    }
}

double rounded_range(const InjectedRounding *rounding, const Case *setup, const Vec *x, double range)
{
    // The perturbations of two particles add up to this share of half a period.
    const double share = 4 * rounding->relative;
    if (share == 0 || setup->particles.count == 0 || range * (1 + share) < box_longest_range(&setup->box))
        return range;
    Random random = seeded_by(x[0], 0);
    return range * (1 - random_between(&random, 0, share));
}

// Moves x a little and wraps it, but never across a sliding seam, where its velocity and its history would
// have to jump too.
static Vec displaced(const Box *box, Vec x, Vec to, Image *image)
{
    if (box->shear == 0)
        return box_wrap(box, to, image);
    if (to.e[1] < box->origin.e[1] || to.e[1] >= box_upper(box, 1))
        to.e[1] = x.e[1];
    Box layer = *box;
    layer.periodic[1] = false;
    return box_wrap(&layer, to, image);
}

void round_positions(const InjectedRounding *rounding, const Case *setup, const Box *box, Vec *x)
{
    if (rounding->relative == 0 || rounding->drift != 0) // a drift already stands for these errors
        return;
    for (size_t i = 0; i < setup->particles.count; i++) {
        // Only particles that start at one place are sure to stay there together.
        Random random = seeded_by(vec_step(x[i], 3, setup->particles.x[i]), 0);
        const double ulp = rounding->relative / 2 * rounding_length(box, x[i]);
        x[i] = displaced(box, x[i], vec_step(x[i], ulp, random_in_cube(&random, box->dimension)), NULL);
    }
}

void round_projection(const InjectedRounding *rounding, const Case *setup, const Vec *x, Vec *dx, size_t i,
                      size_t j)
{
    for (int k = 0; k < 2 && rounding->relative != 0 && rounding->drift == 0; k++) {
        const size_t moved = k == 0 ? i : j;
        Random random = seeded_by(x[moved], i + j - moved + 1);
        const double ulp = rounding->relative / 2 * rounding_length(&setup->box, x[moved]);
        if (!setup->particles.fixed[moved])
            dx[moved] = vec_step(dx[moved], ulp, random_in_cube(&random, setup->box.dimension));
    }
}

static Vec rounded_on_all_axes(const InjectedRounding *rounding, const Case *setup, size_t i, Vec x, Vec move,
                               Vec change)
{
    const Vec sum = vec_add(x, move);
    const double length = fmax(vec_largest(move), rounding_length(&setup->box, sum));
    // On one grid, the same changes would round the same way in every probe. So its spacing varies with the
    // start, and only particles that set out alike are sure to stay together.
    const double factor =
        0.25 + (double)(seeded_by(vec_step(x, setup->step, setup->particles.v[i]), 0).seed % 1021) / 600;
    const double ulp = isnormal(length) ? ldexp(factor * rounding->relative / 2, ilogb(length)) : 0;
    if (setup->particles.fixed[i] || ulp == 0)
        return move;
    for (int axis = 0; axis < setup->box.dimension; axis++)
        move.e[axis] = ulp * round(sum.e[axis] / ulp) - x.e[axis];
    const double noise = rounding->relative * vec_largest(change);
    // A crowd has too many small changes to draw for each. It is enough that unequal ones part two particles.
    if (noise < ulp / 16)
        return vec_step(move, rounding->relative, change);
    Random random = seeded_by(vec_step(change, 3, x), 0);
    return vec_step(move, noise, random_in_cube(&random, setup->box.dimension));
}

// What is left between two particles in a corner often lies along one axis, so some runs round no other.
Vec rounded_move(const InjectedRounding *rounding, const Case *setup, size_t i, Vec x, Vec move, Vec change)
{
    const Vec rounded = rounded_on_all_axes(rounding, setup, i, x, move, change);
    const uint64_t axis = seeded_by(setup->particles.x[0], 0).seed % 13;
    if (axis >= (uint64_t)setup->box.dimension)
        return rounded;
    move.e[axis] = rounded.e[axis];
    return move;
}

double rounded_constraint_error(const InjectedRounding *rounding, const Constraint *constraint, const Vec *x,
                                double error, double travel)
{
    if (rounding->relative == 0 || rounding->drift != 0)
        return error;
    Random random = seeded_by(x[constraint->particle[0]], constraint->particle[constraint->size - 1]);
    const double noise =
        rounding->relative * (fabs(constraint->rest) + fabs(error) + travel) * random_between(&random, -1, 1);
    // OpenCL allows 6 ulp in atan2, which is three times `relative`. An error of half a turn may take either
    // sign.
    return constraint->kind == CONSTRAINT_BEND ? remainder(error + 3 * noise, 2 * M_PI) : error + noise;
}

static bool is_within_rounding(const InjectedRounding *rounding, const Box *box, Vec a, double r)
{
    // The perturbations of two points add up to this many times `relative`.
    return r <= 6 * rounding->relative * rounding_length(box, a);
}

bool rounds_to_nothing(const InjectedRounding *rounding, const Case *setup, Vec a, Vec b, double length)
{
    if (rounding->relative == 0 || !is_within_rounding(rounding, &setup->box, a, length))
        return false;
    const uint64_t kind = seeded_by(setup->particles.x[0], 0).seed % 3;
    Random random = seeded_by(vec_add(a, b), 0);
    return kind == 0 || (kind == 1 && random_bits(&random) % 2);
}

Vec rounded_push_out(const InjectedRounding *rounding, Vec from, Vec to, double extent)
{
    Random random = seeded_by(to, 0);
    const double gap = rounding->relative * fmax(vec_largest(to), extent) * random_between(&random, 0, 1);
    return vec_step(to, gap, vec_unit(vec_sub(to, from)));
}

double rounded_constant(const InjectedRounding *rounding, Vec x, double value)
{
    Random random = seeded_by(x, 2);
    return rounding->drift != 0 ? value
                                : value * (1 + rounding->relative / 2 * random_between(&random, -1, 1));
}

double rounded_tolerance_factor(const InjectedRounding *rounding, Vec x)
{
    Random random = seeded_by(x, 1);
    return rounding->drift != 0
               ? 1
               : fmax(1, rounding->relative / 2 * random_between(&random, 0, 1) / ROUNDOFF_DOUBLE);
}

void add_drift(const InjectedRounding *rounding, const Case *setup, const Box *box, Vec *x, Image *image)
{
    if (rounding->drift == 0)
        return;
    Random random = {.seed = rounding->seed};
    for (size_t i = 0; i < setup->particles.count; i++) {
        const Vec direction = random_in_cube(&random, setup->box.dimension);
        if (!setup->particles.fixed[i])
            x[i] = displaced(box, x[i], vec_step(x[i], rounding->drift, direction), &image[i]);
    }
}
