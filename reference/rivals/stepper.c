#include "reference/rivals/stepper.h"

#include "reference/pbd_forces.h"

#include <string.h>

// A list is meant to last for this many steps, with a skin between these shares of the usual diameter. A new
// list costs about as much as ten sweeps.
#define STEPS_PER_LIST 32
#define THINNEST_SKIN 0.05
#define THICKEST_SKIN 0.3

typedef struct {
    Stepper stepper;
    Resolve resolve;
    double range;
    PbdForces forces;
    double move_per_step; // the growth of the displacement; NaN before the first step
    double travel;        // the most that a wall or an image has moved since the list was made
    double last_travel;   // its part in the current step
    long age;             // of the list, in steps
} Integration;

static Status renew_contacts(Integration *run, Error *error)
{
    Stepper *s = &run->stepper;
    const double usual = usual_diameter(s->setup->particles.radius, s->count);
    const double lasting = fmin(2 * STEPS_PER_LIST * run->move_per_step, THICKEST_SKIN * usual);
    s->contacts.skin = fmax(fmax(lasting, THINNEST_SKIN * usual), 3 * run->move_per_step);
    memcpy(s->listed_at, s->start, s->count * sizeof(Vec));
    s->displacement = 0;
    run->age = 0;
    run->travel = run->last_travel;
    TRY(contacts_renew(&s->contacts, s->setup, &s->before, s->start, s->mobility, run->range, error));
    s->effort->work += (double)(s->count + s->contacts.order.count);
    return STATUS_OK;
}

static void advance_boundaries(Integration *run, long step)
{
    Stepper *s = &run->stepper;
    const Obstacles *obstacles = &((const PbdParameters *)s->setup->parameters)->obstacles;
    if (s->setup->box.shear == 0 && obstacles->moving_wall_count == 0)
        return;
    const Box box = box_at(&s->setup->box, case_time(s->setup, step));
    s->before = s->after;
    boundaries_list(&s->after, &box, obstacles);
    run->last_travel = fabs(box.shear) * box_side(&box, 1) * s->setup->step;
    for (size_t k = 0; k < s->after.wall_count; k++)
        run->last_travel =
            worst_of(run->last_travel, vec_norm(vec_sub(s->after.items[k].point, s->before.items[k].point)));
    run->travel += run->last_travel;
    s->longest_drift = worst_of(s->longest_drift, run->last_travel); // a piston may be all that drives
}

static Status find_forces(Integration *run, double time, Error *error)
{
    Stepper *s = &run->stepper;
    TRY(pbd_free_velocities(&run->forces, s->start, time, s->force, error));
    s->longest_drift = s->setup->step * sqrt(longest_squared(s->force, NULL, s->count));
    return STATUS_OK;
}

static Status attempt_step(Integration *run, double *displacement, Error *error)
{
    Stepper *s = &run->stepper;
    for (size_t i = 0; i < s->count; i++)
        s->x[i] = vec_step(s->start[i], s->setup->step, s->force[i]);
    s->peak_squared = 0;
    s->effort->work += (double)s->count;
    TRY(run->resolve(s, error));
    if (effort_is_spent(s->effort))
        return FAIL(error, STATUS_UNSUPPORTED, "the budget is spent");
    *displacement = sqrt(longest_squared(s->x, s->listed_at, s->count));
    return STATUS_OK;
}

// The step's end becomes the next one's start. When a particle wraps, its earlier positions shift with it.
static void accept_step(Stepper *s)
{
    Vec *before = s->start;
    s->start = s->x;
    s->x = before;
    for (size_t i = 0; i < s->count && box_has_seam(&s->setup->box); i++) {
        const Vec wrapped = box_wrap(&s->after.box, s->start[i], NULL), shift = vec_sub(wrapped, s->start[i]);
        const Vec jump = box_image_velocity(&s->after.box, s->start[i], wrapped);
        s->start[i] = wrapped;
        s->listed_at[i] = vec_add(s->listed_at[i], shift);
        before[i] = vec_step(vec_add(before[i], shift), s->setup->step, jump);
    }
}

static Status blown_up(const Stepper *s, long step, Error *error)
{
    size_t i = 0;
    while (i + 1 < s->count && isfinite(squared_displacement(s, i)) && vec_is_finite(s->force[i]))
        i++;
    return case_blew_up(s->setup, step, i, error);
}

// A gap that is not listed can close only if two particles' moves and the travel add up to the skin. The step
// is then repeated.
static Status take_step(Integration *run, long step, Error *error)
{
    Stepper *s = &run->stepper;
    TRY(find_forces(run, case_time(s->setup, step - 1), error));
    advance_boundaries(run, step);
    if (!isfinite(s->longest_drift))
        return blown_up(s, step, error);
    if (isnan(run->move_per_step))
        run->move_per_step = s->longest_drift;
    if (2 * (s->displacement + 1.25 * run->move_per_step) + run->travel >= s->contacts.skin)
        TRY(renew_contacts(run, error));
    for (;;) {
        double displacement;
        TRY(attempt_step(run, &displacement, error));
        const double farthest = worst_of(displacement, sqrt(s->peak_squared)) + run->travel / 2;
        if (!isfinite(farthest))
            return blown_up(s, step, error);
        run->move_per_step = farthest / (double)++run->age;
        if (2 * farthest <= s->contacts.skin) {
            s->displacement = displacement;
            accept_step(s);
            return STATUS_OK;
        }
        for (Contact *c = s->contacts.items; c < contacts_end(&s->contacts); c++)
            c->multiplier = c->last_multiplier;
        TRY(renew_contacts(run, error));
    }
}

static Status integrate(Integration *integration, const Run *run, Error *error)
{
    Stepper *s = &integration->stepper;
    const Case *setup = s->setup;
    for (long step = 0;;) {
        for (size_t i = 0; i < s->count; i++)
            s->spare[i] = vec_scale(1 / setup->step, vec_sub(s->start[i], s->x[i]));
        const Frame frame = {step, case_time(setup, step), s->count, .x = s->start, .v = s->spare};
        TRY(run->sink.receive(run->sink.context, &frame, error));
        if (step == setup->steps)
            return STATUS_OK;
        for (const long next = next_frame_step(step, run->every, setup->steps); step < next; step++)
            TRY(take_step(integration, step + 1, error));
    }
}

Status stepper_run(Resolve resolve, const Tuning *tuning, const Run *run, Effort *effort, Error *error)
{
    const Particles *particles = &run->setup.particles;
    const size_t count = particles->count;
    if (case_growth(&run->setup) || pbd_is_noisy(&run->setup))
        return FAIL(error, STATUS_NOT_OFFERED, "the rival schemes know no growth and no noise");
    Integration integration = {{&run->setup, tuning, effort, .count = count},
                               resolve,
                               case_largest_diameter(&run->setup),
                               .move_per_step = (double)NAN};
    Stepper *s = &integration.stepper;
    boundaries_list(&s->before, &run->setup.box, &((const PbdParameters *)run->setup.parameters)->obstacles);
    s->after = s->before;
    Pool pool = {0};
    integration.forces = pbd_forces_create(&run->setup, &s->contacts.neighbors, &pool);
    s->contacts.rods = rods_create(&run->setup, &pool);
    s->start = POOL_NEW(&pool, Vec, count + 1);
    s->x = POOL_NEW(&pool, Vec, count + 1);
    s->spare = POOL_NEW(&pool, Vec, count + 1);
    s->listed_at = POOL_NEW(&pool, Vec, count + 1);
    s->mobility = POOL_NEW(&pool, double, count + 1);
    s->force = POOL_NEW(&pool, Vec, count);
    for (size_t i = 0; i < count && !pool.failed; i++) {
        s->start[i] = s->x[i] = particles->x[i];
        s->mobility[i] = particles_mobility(particles, i);
        s->rounding = fmax(s->rounding, 64 * ROUNDOFF_DOUBLE * (vec_largest(s->x[i]) + integration.range));
    }
    const Status status = pool.failed ? OUT_OF_MEMORY(error) : integrate(&integration, run, error);
    contacts_free(&s->contacts);
    pool_free(&pool);
    return status;
}
