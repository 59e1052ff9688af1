#include "models/constraint_geometry.h"

// In these, e[m] leads from the constraint's particle 0 to its particle m. They leave out gradient[0].

static ConstraintState distance(const Vec *e)
{
    return (ConstraintState){vec_norm(e[1]), .gradient = {[1] = vec_unit(e[1])}};
}

static Vec turned_left(Vec a)
{
    return vec(-a.e[1], a.e[0], 0);
}

static ConstraintState joint(const Vec *e)
{
    const Vec first = e[1], second = vec_sub(e[2], e[1]);
    if (vec_is_zero(first) || vec_is_zero(second))
        return (ConstraintState){0};
    const Vec by_first = vec_scale(-1 / vec_dot(first, first), turned_left(first)),
              by_second = vec_scale(1 / vec_dot(second, second), turned_left(second));
    return (ConstraintState){atan2(vec_cross(first, second).e[2], vec_dot(first, second)),
                             .gradient = {[1] = vec_sub(by_first, by_second), by_second}};
}

static ConstraintState hinge(const Vec *e)
{
    const Vec n1 = vec_cross(e[1], e[2]), n2 = vec_cross(e[3], e[1]);
    if (vec_is_zero(n1) || vec_is_zero(n2))
        return (ConstraintState){0};
    const double length = vec_norm(e[1]);
    const Vec by_2 = vec_scale(-length / vec_dot(n1, n1), n1),
              by_3 = vec_scale(-length / vec_dot(n2, n2), n2);
    // The ends of the edge bear each wing's gradient as the ends of a lever do.
    const Vec by_1 = vec_step(vec_scale(vec_dot(e[2], e[1]), by_2), vec_dot(e[3], e[1]), by_3);
    return (ConstraintState){atan2(vec_dot(vec_cross(n1, n2), e[1]) / length, vec_dot(n1, n2)),
                             .gradient = {[1] = vec_scale(-1 / (length * length), by_1), by_2, by_3}};
}

static ConstraintState area(const Vec *e)
{
    return (ConstraintState){
        vec_cross(e[1], e[2]).e[2] / 2,
        .gradient = {[1] = vec_scale(-0.5, turned_left(e[2])), vec_scale(0.5, turned_left(e[1]))}};
}

static ConstraintState volume(const Vec *e)
{
    ConstraintState state = {.value = vec_dot(vec_cross(e[1], e[2]), e[3]) / 6};
    for (int m = 1; m < 4; m++)
        state.gradient[m] = vec_scale(1.0 / 6, vec_cross(e[m % 3 + 1], e[(m + 1) % 3 + 1]));
    return state;
}

// How fast the sliding of the images changes the measure. `e` holds the edges by minimum image.
static double image_rate(const Constraint *constraint, const Box *box, const Vec *x, const Vec *moved,
                         const Vec *e, const Vec *gradient)
{
    double rate = 0;
    for (int m = 1; m < constraint->size; m++) {
        const size_t i = constraint->particle[m], j = constraint->particle[0];
        const Vec plain = vec_add(vec_sub(x[i], x[j]), moved ? vec_sub(moved[i], moved[j]) : vec(0, 0, 0));
        rate += vec_dot(gradient[m], box_image_velocity(box, plain, e[m]));
    }
    return rate;
}

ConstraintState constraint_state(const Constraint *constraint, const Box *box, const Vec *x, const Vec *moved)
{
    Vec e[MAX_CONSTRAINT_PARTICLES] = {0};
    const bool is_flat = constraint->size == 3, is_bend = constraint->kind == CONSTRAINT_BEND;
    for (int m = 1; m < constraint->size; m++) {
        const int from = constraint_anchor(constraint, m);
        const size_t i = constraint->particle[m], j = constraint->particle[from];
        Vec r = box_separation(box, x[i], x[j]);
        if (moved)
            r = box_separation(box, r, vec_sub(moved[j], moved[i]));
        e[m] = vec_add(e[from], r);
    }
    ConstraintState state = constraint->size == 2 ? distance(e)
                            : is_bend             ? (is_flat ? joint(e) : hinge(e))
                            : is_flat             ? area(e)
                                                  : volume(e);
    for (int m = 1; m < constraint->size; m++)
        state.gradient[0] = vec_sub(state.gradient[0], state.gradient[m]);
    if (box->shear != 0)
        state.image_rate = image_rate(constraint, box, x, moved, e, state.gradient);
    state.value -= constraint->rest;
    if (is_bend)
        state.value = remainder(state.value, 2 * M_PI);
    return state;
}
