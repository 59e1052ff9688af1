#include "checks/step_contacts.h"

static Vec flight_of(const StepContacts *step, size_t i)
{
    return vec_scale(step->setup->particles.fixed[i] ? 0 : step->setup->step, step->before->v[i]);
}

double step_deflection(const StepContacts *step, size_t i)
{
    const Box box = box_at(&step->setup->box, step->after->time);
    return box_distance(&box, step->after->x[i], vec_add(step->before->x[i], flight_of(step, i)));
}

Status step_contacts_find(StepContacts *step, const Frame *before, const Frame *after, Error *error)
{
    const double diameter = case_largest_diameter(step->setup);
    step->before = before;
    step->after = after;
    if (diameter == 0)
        return STATUS_OK;
    double travel = step->rounding;
    for (size_t i = 0; i < before->count; i++)
        travel = fmax(travel, vec_norm(flight_of(step, i)) + step_deflection(step, i));
    const Box box = box_at(&step->setup->box, before->time);
    const double slide = step->setup->step * fabs(box.shear) * box_side(&box, 1);
    const double gap = 4 * travel + 2 * slide;
    const Reach reach = {step->setup->particles.radius, gap + step->rounding,
                         fmin(diameter + gap, box_longest_range(&box))};
    return neighbors_find_sized(&step->near, &box, before->x, before->count, reach, error);
}

bool step_pair_touches(const StepContacts *step, size_t i, size_t j)
{
    const Case *setup = step->setup;
    const Box box = box_at(&setup->box, step->before->time);
    const Vec *x = step->before->x, start = box_separation(&box, x[i], x[j]);
    const Vec flight = vec_step(vec_sub(flight_of(step, i), flight_of(step, j)), -setup->step,
                                box_image_velocity(&box, x[i], x[j]));
    const double nearest = fmin(vec_norm(start), vec_norm(vec_add(start, flight))),
                 doubt = vec_norm(flight) / 4 + step_deflection(step, i) + step_deflection(step, j);
    return nearest - doubt - step->rounding <= setup->particles.radius[i] + setup->particles.radius[j];
}

static Neighborhood near_to(const StepContacts *step, size_t i)
{
    return step->near.of ? step->near.of[i] : (Neighborhood){0};
}

size_t step_partner_count(const StepContacts *step, size_t i)
{
    size_t count = 0;
    FOR_EACH_NEIGHBOR (j, near_to(step, i))
        count += step_pair_touches(step, i, j);
    return count;
}

typedef struct {
    StepContacts step;
    bool *is_source, *follows; // by particle
} Influence;

static Status spread(void *context, const Frame *before, const Frame *frame, Error *error)
{
    Influence *influence = context;
    StepContacts *step = &influence->step;
    if (!before)
        return STATUS_OK;
    TRY(step_contacts_find(step, before, frame, error));
    for (size_t i = 0; i < frame->count; i++)
        influence->is_source[i] = influence->follows[i] || step_partner_count(step, i) > 1;
    for (size_t i = 0; i < frame->count; i++)
        FOR_EACH_NEIGHBOR (j, near_to(step, i))
            influence->follows[i] |=
                (influence->is_source[i] || influence->is_source[j]) && step_pair_touches(step, i, j);
    return STATUS_OK;
}

static bool is_tied_to_any(const Constraints *all, size_t particle, const bool *marked)
{
    for (const Constraint *c = all->items; c < all->items + all->count; c++) {
        bool holds = false, has_marked = false;
        for (int m = 0; m < c->size; m++) {
            holds |= c->particle[m] == particle;
            has_marked |= marked[c->particle[m]];
        }
        if (holds && has_marked)
            return true;
    }
    return false;
}

bool follows_simultaneous_contacts(Solver *solver, const Case *setup, long step, size_t particle)
{
    Case part = *setup;
    part.steps = step;
    Pool pool = {0};
    Error ignored;
    const size_t count = setup->particles.count;
    Influence influence = {{.setup = setup}, POOL_NEW(&pool, bool, count), POOL_NEW(&pool, bool, count)};
    const bool follows =
        !pool.failed && particle < count &&
        visit_run(solver, &part, spread, &influence, &ignored) == STATUS_OK &&
        (influence.follows[particle] || is_tied_to_any(&setup->constraints, particle, influence.follows));
    neighbors_free(&influence.step.near);
    pool_free(&pool);
    return follows;
}
