// The total momentum is kept, but for gravity. Without velocities, it comes from the moves between frames.
#include "audit/law.h"

#include "util/text.h"

#include <stdlib.h>

// A pass needs a limit under this share of the momentum that the particles exchanged.
#define WIDEST_SHARE 0.05

// No wall is taken to act from further than this many spacings.
#define WALL_SPACINGS 3

// Roundings of random sign stay under this many times their root sum of squares.
#define ROUNDING_MARGIN 8

// A kick is this many times over the limit, and shows in no more intervals in a row than this.
#define KICK_RATIO 10
enum { LONGEST_KICK = 2 };

// Along one axis, over one interval or a row of them.
typedef struct {
    double change;                  // less that of gravity
    double first_error, last_error; // from printing, at the two ends
    double variance, bias;          // of the solver's own rounding
    double exchange;                // the sum of the squares of each particle's change
} Balance;

typedef struct {
    History history;
    Vec *earlier; // each particle's velocity in the sample before
    size_t capacity;
    bool has_earlier;
    double earlier_clock, earlier_error; // the latter for velocities that come from moves
    Balance totals[3];
    bool shown[3]; // the limit along this axis was sharp
    bool has_walls, has_fixed, space_is_unknown, masses_are_unknown, from_moves, lacks_times;
    size_t kept, kept_before_break, broken, broken_in_a_row, longest_break;
    size_t accelerations;
    Vec acceleration; // of the center of mass, beyond the given gravity
    bool is_unsteady;
    bool slips[3]; // crossings may change the momentum along this axis, by an amount that we do not know
    UnitCell cell;
} Momentum;

static double limit_of(const Balance *b)
{
    return b->first_error + b->last_error + ROUNDING_MARGIN * sqrt(b->variance) + b->bias;
}

static bool is_sharp(const Balance *b)
{
    return b->exchange > 0 && limit_of(b) <= WIDEST_SHARE * sqrt(b->exchange);
}

static bool all_equal(const double *values, size_t count)
{
    for (size_t i = 1; i < count; i++)
        if (values[i] != values[0] && !isnan(values[i]))
            return false;
    return true;
}

static bool may_touch_wall(const RunFacts *run, const Interval *interval, int axis)
{
    const RecordedFrame *frame = interval->after;
    const Particles *a = &interval->before->snapshot.particles, *b = &frame->snapshot.particles;
    if (!is_wall(frame, axis, false) && !is_wall(frame, axis, true))
        return false;
    if (frame->clock != CLOCK_TIME || !frame->snapshot.has_velocity)
        return true;
    double speed = 0, gap = (double)INFINITY;
    for (size_t i = 0; i < b->count; i++) {
        speed = fmax(speed, fmax(vec_norm(a->v[i]), vec_norm(b->v[i])));
        for (int side = 0; side < 2; side++)
            if (is_wall(frame, axis, side))
                gap = fmin(gap, face_gap(&frame->faces, axis, side, b->x[i]) -
                                    (isnan(b->radius[i]) ? 0 : b->radius[i]));
    }
    speed += vec_norm(run->options->gravity) * interval->span;
    return gap <= WALL_SPACINGS * run->scale.spacing + 2 * speed * interval->span;
}

// A slanted wall also pushes along the later axes.
static bool may_be_pushed(const RunFacts *run, const Interval *interval, int axis)
{
    for (int wall = 0; wall <= axis; wall++)
        if (box_face_normal(&interval->after->faces, wall).e[axis] != 0 &&
            may_touch_wall(run, interval, wall))
            return true;
    return false;
}

// Under shear, gives the earlier velocities the jumps of the crossings since. False if the frames are too far
// apart to count those.
static bool add_jumps(Momentum *m, const Interval *interval)
{
    const Box *box = &interval->after->snapshot.box;
    const Particles *a = &interval->before->snapshot.particles, *b = &interval->after->snapshot.particles;
    for (size_t i = 0; i < b->count && box->shear != 0; i++) {
        const Vec dx = interval->moves[i].dx;
        const double flight = interval->span * fmax(fabs(a->v[i].e[1]), fabs(b->v[i].e[1]));
        if (fmax(flight, fabs(dx.e[1])) > box_side(box, 1) / 4)
            return false;
        m->earlier[i] = vec_add(m->earlier[i], box_image_velocity(box, b->x[i], vec_add(a->x[i], dx)));
    }
    return true;
}

// Whether the moves give mean velocities: each must be the true one, and not a shorter way round the box.
static bool moves_are_reliable(const Interval *interval)
{
    const Box *box = &interval->after->snapshot.box;
    if (box_has_seam(box) && (box->shear != 0 || !box_equal(box, &interval->before->snapshot.box)))
        return false;
    if (!interval->after->space_is_known)
        return false;
    for (size_t k = 0; k < interval->count && !interval->after->counts_crossings; k++)
        for (int axis = 0; axis < 3; axis++)
            if (box->periodic[axis] && fabs(interval->moves[k].dx.e[axis]) > box_width(box, axis) / 4)
                return false;
    return true;
}

static Vec velocity_of(const Momentum *m, const Interval *interval, size_t i)
{
    return m->from_moves ? vec_scale(1 / interval->span, interval->moves[i].dx)
                         : interval->after->snapshot.particles.v[i];
}

static double error_of_moves(const Interval *interval)
{
    const double stretch = (interval->before->clock_error + interval->after->clock_error) / interval->span;
    return (interval->dx_error + stretch * interval->farthest) / interval->span;
}

// The earlier velocity was printed before any jump, and along the file's axes.
static double earlier_velocity_error(const Interval *interval, size_t i, int axis, double value)
{
    const Snapshot *then = &interval->before->snapshot;
    const double printed =
        then->cell.is_turned ? vec_norm(then->particles.v[i]) : then->particles.v[i].e[axis];
    return velocity_error(interval->after, i, then->box.shear != 0 || then->cell.is_turned ? printed : value);
}

// `scale` grows by the sum of the momenta's sizes.
static Balance balance_of(const Momentum *m, const RunFacts *run, const Interval *interval, int axis,
                          double elapsed, double *scale)
{
    const RecordedFrame *frame = interval->after;
    const Particles *p = &frame->snapshot.particles;
    const double gravity = frame->gravity.e[axis], u = frame->roundoff, steps = interval->steps;
    const bool masses_are_rounded = run->options->mass_count == 0 && !all_equal(p->mass, p->count);
    // A position-based step takes its velocities from differences of positions.
    const double noise_speed =
        frame->roundoff_is_shown && frame->clock == CLOCK_TIME ? frame->length * steps / interval->span : 0;
    const double move_error = error_of_moves(interval);
    Balance b = {0};
    for (size_t i = 0; i < p->count; i++) {
        const double mass = p->mass[i], before = m->earlier[i].e[axis],
                     now = velocity_of(m, interval, i).e[axis];
        const double change = mass * (now - before - gravity * elapsed),
                     speed = fmax(fabs(before), fabs(now));
        const double mass_error = masses_are_rounded ? digits_error(frame->mass_digits, mass) : 0;
        const double fall_error = mass * fabs(gravity) * frame->clock_error;
        b.change += change;
        b.exchange += change * change;
        b.first_error +=
            mass * (m->from_moves ? m->earlier_error : earlier_velocity_error(interval, i, axis, before)) +
            mass_error * fabs(before) + fall_error;
        b.last_error += mass * (m->from_moves ? move_error : velocity_error(frame, i, now)) +
                        mass_error * fabs(now) + fall_error;
        b.variance += steps * pow(u * mass * (speed + noise_speed), 2);
        // Gravity adds the same amount at every step, and so rounds the same way.
        b.bias += gravity != 0
                      ? steps * u * mass * (speed + noise_speed) + mass_error * fabs(gravity * elapsed)
                      : 0;
        *scale += mass * speed;
    }
    // What all particles gain alike, as from a field, is no exchange between them.
    b.exchange = fmax(0, b.exchange - b.change * b.change / (double)p->count);
    return b;
}

static void extend(Balance *total, const Balance *next)
{
    // An earlier frame that had too few digits to show its format would blunt all that follows.
    if (total->first_error == 0 || (total->first_error > 100 * next->first_error && !is_sharp(total)))
        *total = (Balance){.first_error = next->first_error};
    total->change += next->change;
    total->last_error = next->last_error;
    total->variance += next->variance;
    total->bias += next->bias;
    total->exchange += next->exchange;
}

static void note_interval(Momentum *m, bool broken, bool sharp)
{
    if (broken && m->broken++ == 0)
        m->kept_before_break = m->kept;
    m->broken_in_a_row = broken ? m->broken_in_a_row + 1 : 0;
    if (m->broken_in_a_row > m->longest_break)
        m->longest_break = m->broken_in_a_row;
    m->kept += !broken && sharp;
}

static void note_acceleration(Momentum *m, const Particles *p, Vec change, double elapsed)
{
    double mass = 0;
    for (size_t i = 0; i < p->count; i++)
        mass += p->mass[i];
    const Vec acceleration = vec_scale(1 / (mass * elapsed), change);
    if (m->accelerations++ == 0)
        m->acceleration = acceleration;
    m->is_unsteady |= !(vec_norm(vec_sub(acceleration, m->acceleration)) < vec_norm(m->acceleration) / 100);
}

static void compare_samples(Momentum *m, const RunFacts *run, const Interval *interval, double elapsed)
{
    const Moment moment = interval->after->moment;
    Observation worst = {0};
    Vec excess = vec(0, 0, 0);
    double scale = 0;
    bool broken = false, sharp = false;
    const bool knows_jumps = add_jumps(m, interval);
    for (int axis = 0; axis < interval->after->snapshot.box.dimension; axis++) {
        Balance *total = &m->totals[axis];
        m->slips[axis] |= interval->slip.e[axis] > 0;
        if (m->slips[axis] || (axis == 0 && !knows_jumps) || may_be_pushed(run, interval, axis)) {
            *total = (Balance){0};
            continue;
        }
        const Balance own = balance_of(m, run, interval, axis, elapsed, &scale);
        extend(total, &own);
        worst = worse_observation(worst, (Observation){fabs(own.change), limit_of(&own), moment, -1, axis});
        worst =
            worse_observation(worst, (Observation){fabs(total->change), limit_of(total), moment, -1, axis});
        excess.e[axis] = fabs(own.change) > limit_of(&own) ? own.change : 0;
        broken |= excess.e[axis] != 0;
        sharp |= is_sharp(&own);
        m->shown[axis] |= is_sharp(&own) || is_sharp(total);
    }
    if (!(scale > 0 && isfinite(scale)))
        return;
    worst.value /= scale;
    worst.limit /= scale;
    history_observe(&m->history, worst);
    note_interval(m, broken, sharp);
    note_acceleration(m, &interval->after->snapshot.particles, excess, elapsed);
}

static void note_circumstances(Momentum *m, const RunFacts *run, const RecordedFrame *frame)
{
    const Particles *p = &frame->snapshot.particles;
    const RunDetails *details = &frame->snapshot.run;
    for (int axis = 0; axis < 3; axis++)
        m->has_walls |= is_wall(frame, axis, false) || is_wall(frame, axis, true);
    for (size_t i = 0; i < p->count; i++)
        m->has_fixed |= p->fixed[i];
    m->cell = frame->snapshot.cell;
    m->space_is_unknown |= !frame->space_is_known;
    m->masses_are_unknown |= details->lacks_masses && (!details->has_types || details->several_types ||
                                                       !all_equal(p->radius, p->count));
    m->lacks_times |= frame->clock != CLOCK_TIME && !vec_is_zero(run->options->gravity);
}

static Status observe(void *state, const RunFacts *run, const Interval *interval, Error *error)
{
    Momentum *m = state;
    const RecordedFrame *frame = interval->after;
    const size_t count = frame->snapshot.particles.count;
    note_circumstances(m, run, frame);
    const bool from_moves = !frame->snapshot.has_velocity,
               is_whole = count > 0 && keeps_all_particles(interval);
    const bool has_sample = from_moves ? is_whole && moves_are_reliable(interval) : count > 0;
    const double clock = frame->moment.clock - (from_moves ? interval->span / 2 : 0);
    if (has_sample && is_whole && m->has_earlier && from_moves == m->from_moves && !m->lacks_times)
        compare_samples(m, run, interval, clock - m->earlier_clock);
    else
        m->totals[0] = m->totals[1] = m->totals[2] = (Balance){0};
    m->from_moves = from_moves;
    m->has_earlier = has_sample;
    if (!has_sample)
        return STATUS_OK;
    if (!array_reserve(&m->earlier, &m->capacity, count, sizeof *m->earlier))
        return OUT_OF_MEMORY(error);
    for (size_t i = 0; i < count; i++)
        m->earlier[i] = velocity_of(m, interval, i);
    m->earlier_clock = clock;
    m->earlier_error = from_moves ? error_of_moves(interval) : 0;
    return STATUS_OK;
}

// A thermostat or a field acts all the time. So momentum that is kept before and after a sudden change shows
// that there is none.
static bool is_kick(const Momentum *m)
{
    const Observation worst = m->history.worst;
    return m->kept_before_break > 0 && m->kept > m->kept_before_break && m->kept >= 3 * m->broken &&
           m->longest_break <= LONGEST_KICK && worst.value > KICK_RATIO * worst.limit;
}

static Finding explain_break(const Momentum *m, const RunFacts *run, Result *result)
{
    if (m->masses_are_unknown) {
        table_free(&result->series);
        result->metric_count = 0;
        *result->measured = *result->limit = '\0';
        return UNJUDGED(result,
                        "the file has no masses, and equal ones do not keep momentum. Record them, or "
                        "give --masses");
    }
    if (m->accelerations > 1 && !m->is_unsteady && run->clock == CLOCK_TIME) {
        const Vec g = vec_add(to_file_axes(&m->cell, m->acceleration), run->options->gravity);
        result_add_reason(result, ". The change is steady, as with --gravity %.4g,%.4g,%.4g", g.e[0], g.e[1],
                          g.e[2]);
    }
    if (m->has_walls || m->has_fixed) {
        result_add_reason(result, ". %s can do that",
                          m->has_walls ? "Gravity, or friction on the walls," : "Fixed particles");
        return FINDING_EXPLAINED;
    }
    if (is_kick(m) && !m->space_is_unknown) {
        result_add_reason(
            result, ". It is kept in %zu other intervals, so no thermostat or field is the cause", m->kept);
        return FINDING_BROKEN;
    }
    if (!run->options->required[AUDIT_MOMENTUM])
        result_add_reason(result, ". A thermostat, an outer force or frozen particles can do that");
    return FINDING_SUSPECT;
}

static const char *why_unjudged(const Momentum *m, const RunFacts *run)
{
    if (!run->moves)
        return why_still(run);
    if (m->history.count > 0)
        return "the particles exchange too little momentum for the file's digits to show a loss";
    if (m->slips[0] && !m->from_moves)
        return "the cell's tilt or direction changes, and a crossing may then change a velocity";
    if (m->has_walls && !m->from_moves)
        return "a wall may act along every axis, in every interval";
    return m->from_moves
               ? "the file has no velocities. Moves can stand in for them only over three close frames, "
                 "in a known box that keeps its size, and away from walls"
               : "no two frames have the same particles in motion";
}

static Finding conclude(void *state, const RunFacts *run, Result *result)
{
    Momentum *m = state;
    if (m->lacks_times) {
        result_add_reason(result, "gravity needs times, and the file has none: record them, or its steps and "
                                  "give --time-step");
        return FINDING_UNCLEAR;
    }
    char axes[4] = "";
    for (int axis = 0, count = 0; axis < 3; axis++)
        if (m->shown[axis])
            axes[count++] = AXIS_NAMES[axis];
    if (!m->history.failed && !*axes)
        return UNJUDGED(result, "%s", why_unjudged(m, run));
    history_report(&m->history, run->clock, "the relative change of momentum", result);
    if (m->history.failed)
        return explain_break(m, run, result);
    result_add_reason(result, ", along %s%s%s", axes, m->from_moves ? ", from the moves between frames" : "",
                      m->masses_are_unknown ? ", with equal masses" : "");
    if (m->slips[0])
        result_add_reason(result, ". Along x the images slide, and a crossing may change a velocity");
    return FINDING_HELD;
}

static void release(void *state)
{
    Momentum *m = state;
    table_free(&m->history.table);
    free(m->earlier);
}

const RecordedLaw momentum_law = {sizeof(Momentum), observe, conclude, release};
