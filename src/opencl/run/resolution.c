#include "opencl/run/resolution.h"

#include "opencl/run/tilt.h"
#include "util/number.h"
#include "util/threads.h"

#include <inttypes.h>

// The kernels square lengths, speeds and rates. Those squares must stay normal numbers down to a rounding of
// the case's own scale, and up to many times it.
#define SMALLEST_SCALE(precision) ((precision) == PRECISION_DOUBLE ? 0x1p-400 : 0x1p-38)
#define LARGEST_SCALE(precision) ((precision) == PRECISION_DOUBLE ? 0x1p400 : 0x1p48)

// The share of a particle's way that rounding may take.
#define TOLERATED_LOSS 0.01

// A loss that is negligible beside the range may take this share of the longest way, as in a faint wave.
#define TOLERATED_SMALL_LOSS 0.05

// A particle that loses less than this share of the range is as good as at rest.
#define AT_REST 0x1p-16

// Particles this many times further from 0 than from each other get their own origin, needed or not.
#define FAR_AWAY 256

// Where reals lie further apart than this share of the range, a move that neighbors cause counts too.
// Elsewhere it cannot be told from the noise of particles at rest.
#define COARSE_SPACING 0x1p-13

// A ladder runs down to the rounding floor on purpose, so a finer view is judged by the step that was given.
// Every view then has the same origin, too.
typedef struct {
    const Case *setup;
    Traits traits;
    double range; // of the interactions, or of the constraints between points
    double h, duration;
    double roundoff; // of the solver's sums
} Motion;

static Motion motion_of(const Case *setup, Precision precision)
{
    const Case whole = case_as_given(setup); // radii may grow
    const Traits traits = setup->model->traits(&whole);
    const bool given = setup->given_step > 0;
    return (Motion){
        setup,
        traits,
        traits.range > 0 ? traits.range : traits.constraint_length,
        given ? setup->given_step : setup->step,
        given ? setup->given_duration : case_duration(setup),
        real_type(precision)->roundoff *
            (precision == PRECISION_COMPENSATED && !traits.follows_impacts ? ROUNDOFF_SINGLE : 1)};
}

static Status require_scale(Precision precision, const char *what, double scale, Error *error)
{
    if (scale == 0 || (scale >= SMALLEST_SCALE(precision) && scale <= LARGEST_SCALE(precision)))
        return STATUS_OK;
    return FAIL(
        error, STATUS_CANNOT_RUN,
        "%s precision cannot square %s near %.2g. Choose units that bring them between %.0e and %.0e, "
        "or use --backend reference",
        real_type(precision)->name, what, scale, SMALLEST_SCALE(precision), LARGEST_SCALE(precision));
}

Status require_squarable_units(const Case *setup, Precision precision, Error *error)
{
    const Motion motion = motion_of(setup, precision);
    const double length = motion.range > 0 ? motion.range : motion.traits.extent;
    TRY(require_scale(precision, "lengths", length, error));
    if (motion.traits.first_order)
        return STATUS_OK;
    TRY(require_scale(precision, "speeds", length / motion.h, error));
    return require_scale(precision, "rates", 1 / motion.h, error);
}

// How a particle would move on its own.
typedef struct {
    Vec velocity, acceleration;
} FreeFlight;

static FreeFlight free_flight(const Motion *motion, size_t i)
{
    const Case *setup = motion->setup;
    if (setup->particles.fixed[i])
        return (FreeFlight){0};
    const Vec force = setup->model->outer_force(setup, i, setup->particles.x[i]);
    return motion->traits.first_order ? (FreeFlight){.velocity = force}
                                      : (FreeFlight){setup->particles.v[i], force};
}

static double mean_speed(const Motion *motion, const FreeFlight *flight, int axis)
{
    return fabs(flight->velocity.e[axis]) + motion->duration / 2 * fabs(flight->acceleration.e[axis]);
}

static double spacing_at(const Motion *motion, double value)
{
    // Clearing the mantissa is several times faster than the library, and this runs for each particle.
    union {
        double value;
        uint64_t bits;
    } power = {value};
    power.bits &= UINT64_C(0x7ff) << 52;
    return 2 * motion->roundoff * (isnormal(value) ? power.value : exp2(logb(value)));
}

// What a sum of numbers with this spacing, a power of two, gets wrong of a term.
static double dropped(double term, double spacing)
{
    return fabs(term) < 0x1p30 * spacing ? fabs(term - spacing * rint(term / spacing)) : 0;
}

typedef struct {
    double lost, way;
    size_t particle;
} Loss;

// A move counts as lost only if it is so both in free flight and at the particle's last velocity. One that
// neighbors or walls have sped up or stopped is thus left out. Without `last`, free flight alone counts.
static Loss loss_of(const Motion *motion, Vec origin, const Frame *last, size_t i)
{
    const Particles *particles = &motion->setup->particles;
    const FreeFlight flight = free_flight(motion, i);
    const double h = motion->h, T = motion->duration;
    Box box = motion->setup->box;
    box.origin = origin;
    const Vec first_place = upright_position(&box, particles->x[i]);
    const Vec last_place = last ? upright_position(&box, last->x[i]) : first_place;
    Vec lost, way;
    for (int axis = 0; axis < 3; axis++) {
        const double free = mean_speed(motion, &flight, axis), late = last ? fabs(last->v[i].e[axis]) : free;
        const double start = fabs(first_place.e[axis]);
        const double end = last ? fmin(fabs(last_place.e[axis]), start + T * free) : start;
        const double spacing = spacing_at(motion, fmax(start, end));
        const bool by_neighbors = vec_is_zero(flight.velocity) && vec_is_zero(flight.acceleration) &&
                                  spacing > COARSE_SPACING * motion->range;
        const double of_move =
            fmin(dropped(h * (by_neighbors ? late : free), spacing), dropped(h * late, spacing));
        const double of_kick = dropped(h * flight.acceleration.e[axis],
                                       spacing_at(motion, fmin(fabs(flight.velocity.e[axis]), late)));
        lost.e[axis] = T / h * (of_move + T / 2 * of_kick);
        way.e[axis] = T * fmax(free, late);
    }
    return (Loss){vec_norm(lost), vec_norm(way), i};
}

typedef struct {
    Loss worst;
    double longest_way;
} Losses;

static Losses losses_of(Loss loss)
{
    return (Losses){loss.lost > TOLERATED_LOSS * loss.way ? loss : (Loss){0}, loss.way};
}

static Losses larger_losses(Losses a, Losses b)
{
    return (Losses){b.worst.lost > a.worst.lost ? b.worst : a.worst, fmax(a.longest_way, b.longest_way)};
}

// The largest loss that is too much of its particle's way. It is 0 if that is still negligible beside both
// the longest way and the range.
static Loss worst_loss(const Motion *motion, Vec origin, const Frame *last)
{
    Losses all = {0};
    FOLD_PARTICLES(Losses, all, larger_losses, i, motion->setup->particles.count,
                   losses_of(loss_of(motion, origin, last, i)));
    const Loss worst = all.worst;
    const double longest = all.longest_way;
    const double range = motion->range;
    const double negligible =
        range > 0 ? fmin(TOLERATED_LOSS * range, TOLERATED_SMALL_LOSS * longest) : TOLERATED_LOSS * longest;
    return worst.lost > fmax(negligible, AT_REST * range) ? worst : (Loss){0};
}

// The middle of the particles along an axis, or 0 if some could come nearer to 0 than to it. There the shift
// would cost digits that the checks count on.
static double middle_along(const Motion *motion, int axis, bool *is_far)
{
    const Particles *particles = &motion->setup->particles;
    double least = (double)INFINITY, most = -least, speed = 0;
    for (size_t i = 0; i < particles->count; i++) {
        const FreeFlight flight = free_flight(motion, i);
        least = fmin(least, particles->x[i].e[axis]);
        most = fmax(most, particles->x[i].e[axis]);
        speed = fmax(speed, mean_speed(motion, &flight, axis));
    }
    const double middle = least / 2 + most / 2;
    const double reach = (most - least) / 2 + motion->range + motion->duration * speed;
    if (!(reach > 0 && fabs(middle) > 4 * reach))
        return 0;
    *is_far = *is_far || fabs(middle) > FAR_AWAY * reach;
    // A short binary number adds to a real exactly, and the seeds of an ensemble are likely to share it.
    const double unit = exp2(logb(reach));
    return unit * round(middle / unit);
}

Vec device_origin(const Case *setup, Precision precision)
{
    if (setup->box.bounded)
        return setup->box.origin;
    const Motion motion = motion_of(setup, precision);
    const Vec zero = vec(0, 0, 0);
    Vec middle = zero;
    bool is_far = false;
    for (int axis = 0; axis < setup->box.dimension; axis++)
        middle.e[axis] = middle_along(&motion, axis, &is_far);
    return is_far || (!vec_is_zero(middle) && worst_loss(&motion, zero, NULL).lost > 0) ? middle : zero;
}

Status require_resolved_motion(const Case *setup, Precision precision, const Frame *last, Error *error)
{
    Motion motion = motion_of(setup, precision);
    // A view that is coarser than the given step, or ends sooner, has lost less.
    motion.h = fmax(motion.h, setup->step);
    motion.duration = case_duration(setup);
    const Loss loss = worst_loss(&motion, setup->box.origin, last);
    if (loss.lost == 0)
        return STATUS_OK;
    const bool may_compensate = precision == PRECISION_SINGLE && !motion.traits.follows_impacts;
    return FAIL(
        error, STATUS_CANNOT_RUN,
        "%s precision cannot resolve the motion of particle %" PRId64
        ": at %.6g from the origin and with h = %s, rounding takes about %.2g of its way of %.2g. Use "
        "%s%sa longer step",
        real_type(precision)->name, setup->particles.id[loss.particle],
        vec_largest(vec_sub(last->x[loss.particle], setup->box.origin)), number_step(motion.h).text,
        loss.lost, loss.way, may_compensate ? "--precision compensated, " : "",
        precision == PRECISION_DOUBLE ? "" : "--precision double, --backend reference, or ");
}
