#include "checks/observables/quantity.h"

#include "checks/reach.h"
#include "search/search_pairs.h"

const char *const QUANTITY_NAMES[] = {"msd", "gyration", "contacts", "kinetic-energy", NULL};
const char *const QUANTITY_TITLES[] = {"mean squared displacement", "radius of gyration",
                                       "number of contacts per particle", "kinetic energy", "observable"};
const char *const REDUCTION_NAMES[] = {"mean", "sum", "rms", "max", "min", NULL};

typedef struct {
    double value, rounding;
} Rounded;

double contact_range(const Case *setup, const Quantity *quantity)
{
    const Traits traits = setup->model->traits(setup);
    return traits.hard_spheres ? (1 + quantity->gap) * traits.diameter : traits.range;
}

bool needs_unwrapping(const Case *setup, const Quantity *quantity)
{
    return box_has_seam(&setup->box) &&
           (quantity->of == OF_MSD || quantity->of == OF_GYRATION ||
            (quantity->of == OF_FORMULA && quantity->formula.variables & POSITION_VARIABLES));
}

bool reads_velocities(const Quantity *quantity)
{
    return quantity->of == OF_KINETIC_ENERGY ||
           (quantity->of == OF_FORMULA && quantity->formula.variables & VELOCITY_VARIABLES);
}

// Along a periodic axis, the mean of the particles' places taken as angles.
static Vec circular_center(const Case *setup)
{
    Vec center = vec(0, 0, 0);
    for (int axis = 0; axis < setup->box.dimension; axis++) {
        double sines = 0, cosines = 0;
        for (size_t i = 0; i < setup->particles.count; i++) {
            const double angle = 2 * M_PI * box_fractions(&setup->box, setup->particles.x[i]).e[axis];
            sines += setup->particles.fixed[i] ? 0 : sin(angle);
            cosines += setup->particles.fixed[i] ? 0 : cos(angle);
        }
        center.e[axis] = atan2(sines, cosines) / (2 * M_PI);
    }
    return box_point(&setup->box, center);
}

static Status start(Observer *o, Error *error)
{
    const Case *setup = o->trial->setup;
    const Particles *p = &setup->particles;
    o->x = pool_copy(&o->pool, p->x, p->count, sizeof *p->x);
    o->start_shift = POOL_NEW(&o->pool, Vec, p->count);
    if (o->pool.failed)
        return OUT_OF_MEMORY(error);
    if (o->quantity->of != OF_GYRATION || !box_has_seam(&setup->box))
        return STATUS_OK;
    const Vec center = circular_center(setup);
    for (size_t i = 0; i < p->count; i++)
        o->start_shift[i] = vec_sub(box_separation(&setup->box, p->x[i], center), vec_sub(p->x[i], center));
    return STATUS_OK;
}

// Not every solver counts crossings, so each particle is taken to its image nearest to where it was.
static Status follow(Observer *o, const Box *box, const Frame *frame, Error *error)
{
    const bool unwraps = needs_unwrapping(o->trial->setup, o->quantity);
    for (size_t i = 0; i < frame->count; i++) {
        const Vec move = box_separation(box, frame->x[i], o->x[i]);
        for (int axis = 0; axis < 3 && unwraps; axis++)
            if (box->periodic[axis] && fabs(move.e[axis]) > box_side(box, axis) / 4)
                return FAIL(error, STATUS_UNSUPPORTED,
                            "particle %" PRId64 " moves over a quarter of the box in one step, too far to be "
                            "followed through the seams; take smaller steps",
                            trial_id(o->trial, i));
        o->x[i] = unwraps ? vec_add(o->x[i], move) : frame->x[i];
    }
    return STATUS_OK;
}

static Vec velocity_in_the_flow(const Box *box, const Frame *frame, size_t i)
{
    return vec_sub(frame->v[i], box_flow(box, frame->x[i]));
}

static Rounded formula_at(const Observer *o, const Box *box, const Frame *frame, size_t i)
{
    const Case *setup = o->trial->setup;
    Bindings bindings = case_bindings(setup, i, o->x[i], velocity_in_the_flow(box, frame, i), frame->time),
             errors = {{0}};
    bindings.of[VARIABLE_T0] = setup->start;
    for (int axis = 0; axis < 3; axis++) {
        bindings.of[VARIABLE_X0 + axis] = setup->particles.x[i].e[axis];
        errors.of[VARIABLE_X + axis] = o->place_error;
        errors.of[VARIABLE_VX + axis] = o->speed_error;
    }
    const Formula *formula = &o->quantity->formula;
    return (Rounded){formula_value(formula, &bindings),
                     formula_error_bound(formula, &bindings, &errors, ROUNDOFF_DOUBLE)};
}

static Rounded square_of(Vec a, double error, double factor)
{
    return (Rounded){factor * vec_dot(a, a), factor * error * (2 * vec_norm(a) + error)};
}

static Rounded of_particle(const Observer *o, const Box *box, const Frame *frame, size_t i)
{
    if (o->quantity->of == OF_MSD)
        return square_of(vec_sub(o->x[i], o->trial->setup->particles.x[i]), o->place_error, 1);
    if (o->quantity->of == OF_KINETIC_ENERGY)
        return square_of(velocity_in_the_flow(box, frame, i), o->speed_error, trial_mass(o->trial, i) / 2);
    return formula_at(o, box, frame, i);
}

static Status reduce(const Observer *o, const Box *box, const Frame *frame, Rounded *all, Error *error)
{
    const int how = o->quantity->of == OF_KINETIC_ENERGY ? REDUCE_SUM : o->quantity->reduce;
    double count = 0;
    *all = (Rounded){0};
    for (size_t i = 0; i < frame->count; i++) {
        if (o->trial->setup->particles.fixed[i])
            continue;
        const Rounded one = of_particle(o, box, frame, i);
        if (!isfinite(one.value))
            return FAIL(error, STATUS_CANNOT_RUN, "the %s is not finite for particle %" PRId64 " at t = %g",
                        QUANTITY_TITLES[o->quantity->of], trial_id(o->trial, i), frame->time);
        if (how != REDUCE_MAX && how != REDUCE_MIN) {
            all->value += how == REDUCE_RMS ? one.value * one.value : one.value;
            all->rounding += one.rounding;
        } else if (count == 0 || (one.value > all->value) == (how == REDUCE_MAX)) {
            *all = one;
        }
        count++;
    }
    if (how == REDUCE_MEAN || how == REDUCE_RMS)
        *all = (Rounded){how == REDUCE_RMS ? sqrt(all->value / count) : all->value / count,
                         all->rounding / count};
    return STATUS_OK;
}

static Rounded radius_of_gyration(const Observer *o)
{
    const Particles *p = &o->trial->setup->particles;
    double mass = 0, squares = 0;
    Vec center = vec(0, 0, 0);
    for (size_t i = 0; i < p->count; i++) {
        if (p->fixed[i])
            continue;
        const double m = trial_mass(o->trial, i);
        const Vec offset = vec_sub(vec_add(o->x[i], o->start_shift[i]), center);
        squares += vec_dot(offset, offset) * m * mass / (mass + m);
        mass += m;
        center = vec_step(center, m / mass, offset);
    }
    return (Rounded){sqrt(squares / mass), o->place_error};
}

static Status count_contacts(const Observer *o, const Box *box, const Frame *frame, Rounded *all,
                             Error *error)
{
    const Case *setup = o->trial->setup;
    Particles particles = setup->particles;
    particles.x = o->x;
    for (size_t i = 0; i < frame->count; i++)
        o->x[i] = box_wrap(box, frame->x[i], NULL);
    Pool pool = {0};
    // With room for the pairs that are exactly at the gap.
    const double *reach =
        stretched_radii(setup, &o->trial->traits, frame->time, 1.001 * (1 + o->quantity->gap), &pool);
    PairList near = {0};
    const Search search = {box, &particles, contact_range(setup, o->quantity)};
    const Status status =
        pool.failed ? OUT_OF_MEMORY(error) : search_touching(&search, reach, 0, &near, error);
    pool_free(&pool);
    TRY(status);
    double contacts = 0, count = 0;
    for (size_t i = 0; i < frame->count; i++) {
        count += !particles.fixed[i];
        for (size_t k = near.first[i]; k < near.first[i + 1] && !particles.fixed[i]; k++) {
            const size_t j = near.neighbors[k].j;
            contacts += !o->trial->traits.hard_spheres ||
                        box_distance(box, o->x[i], o->x[j]) <=
                            (1 + o->quantity->gap) * (case_radius_at(setup, i, frame->time) +
                                                      case_radius_at(setup, j, frame->time));
        }
    }
    pairs_free(&near);
    *all = (Rounded){contacts / count, 0};
    return STATUS_OK;
}

static Status receive(void *context, const Frame *frame, Error *error)
{
    Observer *o = context;
    const Box box = box_at(&o->trial->setup->box, frame->time);
    if (!o->x)
        TRY(start(o, error));
    TRY(follow(o, &box, frame, error));
    if (frame->step < o->first || frame->step % o->stride != 0)
        return STATUS_OK;
    Rounded now;
    if (o->quantity->of == OF_GYRATION)
        now = radius_of_gyration(o);
    else
        TRY(o->quantity->of == OF_CONTACTS ? count_contacts(o, &box, frame, &now, error)
                                           : reduce(o, &box, frame, &now, error));
    // A formula that jumps has no bound at the jump, and must not excuse the whole ladder.
    now.rounding = (isfinite(now.rounding) ? now.rounding : 0) + DOUBLE_ROUNDING_UNIT * fabs(now.value);
    o->samples++;
    o->value += (now.value - o->value) / (double)o->samples;
    o->rounding += (now.rounding - o->rounding) / (double)o->samples;
    return isfinite(o->value) ? STATUS_OK
                              : FAIL(error, STATUS_CANNOT_RUN, "the %s overflows at t = %g",
                                     QUANTITY_TITLES[o->quantity->of], frame->time);
}

FrameSink observer_sink(Observer *observer)
{
    return (FrameSink){receive, observer};
}

void observer_free(Observer *observer)
{
    pool_free(&observer->pool);
}
