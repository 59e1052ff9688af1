#include "audit/interval.h"

#include <gsl/gsl_statistics_double.h>

// Only the rounding that a run may have gathered depends on this.
#define GUESSED_STEPS_PER_FRAME 1000

// The box with the edges that are nearest to the old ones, since LAMMPS flips a tilt that passes half a side.
static Box without_flips(const Box *box, const Box *old)
{
    Vec edges[3];
    for (int later = 0; later < 3; later++) {
        edges[later] = box_edge(box, later);
        for (int axis = later - 1; axis >= 0; axis--)
            if (box->periodic[axis])
                edges[later] = vec_step(
                    edges[later],
                    -round((edges[later].e[axis] - box_edge(old, later).e[axis]) / box_side(box, axis)),
                    edges[axis]);
    }
    Box unflipped = *box;
    box_set_tilt(&unflipped, vec(edges[1].e[0], edges[2].e[0], edges[2].e[1]));
    return unflipped;
}

// Under shear, our unwrapped velocities are those of the unwrapped positions. Those of LAMMPS are not.
static Vec slip_between(const RecordedFrame *before, const RecordedFrame *after, double span)
{
    const Snapshot *then = &before->snapshot, *now = &after->snapshot;
    if (!then->box.bounded || !now->box.bounded)
        return vec(0, 0, 0);
    const Box unflipped = without_flips(&now->box, &then->box);
    const Vec change = without_rounding(vec_sub(box_tilt(&unflipped), box_tilt(&then->box)), after->length);
    Vec slip = vec(fabs(change.e[0]) + fabs(change.e[1]), fabs(change.e[2]), 0);
    if (now->run.unwrapped && !now->is_run_output)
        slip.e[0] += fabs(now->box.shear * box_side(&now->box, 1) * span);
    // A cell that turns takes our axes along.
    double turn = 0;
    for (int axis = 0; axis < 3; axis++) {
        const Vec unit = vec(axis == 0, axis == 1, axis == 2);
        turn += vec_norm(
            without_rounding(vec_sub(to_box_axes(&now->cell, unit), to_box_axes(&then->cell, unit)), 1));
    }
    return vec_step(slip, turn * after->length, vec(1, 1, 1));
}

// Where the images slide, a count of crossings adds their travel to a move. So there it is not used.
static bool has_still_images(const Interval *interval)
{
    const Snapshot *now = &interval->after->snapshot;
    return vec_is_zero(interval->slip) && (now->box.shear == 0 || now->is_run_output);
}

// A barostat carries the particles along as it deforms the box. That part of a move is left out. `reshaped`
// is the later box without flips, or NULL if it has not changed.
static Vec displacement(const Interval *interval, size_t i, size_t j, const Box *reshaped)
{
    const RecordedFrame *before = interval->before, *after = interval->after;
    const bool counted = before->counts_crossings && after->counts_crossings && has_still_images(interval);
    const Box *old = &before->snapshot.box, *box = &after->snapshot.box;
    Vec from = counted ? before->unwrapped[i] : before->snapshot.particles.x[i];
    if (before->snapshot.run.unwrapped && !has_still_images(interval))
        from = box_wrap(old, from, NULL);
    const Vec to = counted ? after->unwrapped[j] : after->snapshot.particles.x[j];
    const Vec plain = counted ? vec_sub(to, from) : box_separation(box, to, from);
    if (!reshaped)
        return plain;
    Vec carried = box_point(reshaped, box_fractions(old, from));
    for (int axis = box->dimension; axis < 3; axis++)
        carried.e[axis] = from.e[axis];
    const Vec rest = counted ? vec_sub(to, carried) : box_separation(box, to, carried);
    return vec_norm(rest) < vec_norm(plain) ? rest : plain;
}

static bool is_repeated(const Particles *p, size_t i)
{
    return (i > 0 && p->id[i - 1] == p->id[i]) || (i + 1 < p->count && p->id[i + 1] == p->id[i]);
}

Status interval_between(Interval *interval, const RecordedFrame *before, const RecordedFrame *after,
                        Error *error)
{
    *interval = (Interval){before, after, interval->moves, .capacity = interval->capacity};
    if (!before)
        return STATUS_OK;
    const Particles *a = &before->snapshot.particles, *b = &after->snapshot.particles;
    const long steps = before->moment.step < 0 ? 0 : after->moment.step - before->moment.step;
    interval->span = before->clock == after->clock ? after->moment.clock - before->moment.clock : 0;
    interval->steps = steps > 0 ? (double)steps : GUESSED_STEPS_PER_FRAME;
    // The later frame knows the file's digits better: a first frame is often round.
    interval->dx_error = 2 * after->position_error + after->roundoff * after->length * sqrt(interval->steps);
    if (before->length > after->length)
        interval->dx_error += fmin(before->position_error, 10 * after->position_error);
    // Without ids, rows can be matched only while their number stays.
    if (!(interval->span > 0) || b->count == 0 || (!after->snapshot.run.has_ids && a->count != b->count))
        return STATUS_OK;
    if (!array_reserve(&interval->moves, &interval->capacity, b->count, sizeof *interval->moves))
        return OUT_OF_MEMORY(error);
    const Box *old = &before->snapshot.box, *box = &after->snapshot.box;
    const bool is_reshaped =
        !box_equal(old, box) && old->bounded && box->bounded && old->dimension == box->dimension;
    const Box reshaped = is_reshaped ? without_flips(box, old) : *box;
    interval->slip = slip_between(before, after, interval->span);
    // The user's rate of shear meets times that are rounded.
    if (!after->snapshot.is_run_output)
        interval->dx_error += fabs(box->shear * box_side(box, 1)) * after->clock_error;
    for (size_t i = 0, j = 0; j < b->count; j++) {
        while (i < a->count && a->id[i] < b->id[j])
            i++;
        if (i == a->count || a->id[i] != b->id[j] || is_repeated(a, i) || is_repeated(b, j))
            continue;
        const Vec dx = displacement(interval, i, j, is_reshaped ? &reshaped : NULL);
        interval->moves[interval->count++] = (Move){(uint32_t)i, (uint32_t)j, dx};
        interval->farthest = fmax(interval->farthest, vec_norm(dx));
    }
    return STATUS_OK;
}

enum { SAMPLED_PARTICLES = 33, NEIGHBORS_IN_2D = 7, NEIGHBORS_IN_3D = 14 };

static double distance_to_neighbor(const Snapshot *snapshot, size_t i, size_t rank)
{
    const Particles *p = &snapshot->particles;
    double nearest[NEIGHBORS_IN_3D + 1]; // the first is the particle itself
    for (size_t k = 0; k <= rank; k++)
        nearest[k] = (double)INFINITY;
    for (size_t j = 0; j < p->count; j++) {
        const double distance = box_distance(&snapshot->box, p->x[i], p->x[j]);
        for (size_t k = rank + 1; k-- > 0 && distance < nearest[k];) {
            if (k < rank)
                nearest[k + 1] = nearest[k];
            nearest[k] = distance;
        }
    }
    return nearest[rank];
}

// The spacing comes from the neighbors, since a droplet or a pile fills little of its box.
Scale scale_of(const Snapshot *snapshot)
{
    const Particles *p = &snapshot->particles;
    Scale scale = {.dimension = particles_are_flat(p) ? 2 : snapshot->box.dimension,
                   .extent = box_longest_side(&snapshot->box)};
    for (int axis = 0; axis < 3 && !snapshot->box.bounded; axis++) {
        double least, greatest;
        particles_span(p, axis, &least, &greatest);
        scale.extent = fmax(scale.extent, greatest - least);
    }
    if (p->count < 2)
        return scale;
    const size_t usual = scale.dimension == 2 ? NEIGHBORS_IN_2D : NEIGHBORS_IN_3D;
    const size_t rank = p->count > usual ? usual : p->count - 1;
    double radii[SAMPLED_PARTICLES];
    for (size_t k = 0; k < SAMPLED_PARTICLES; k++)
        radii[k] = distance_to_neighbor(snapshot, k * p->count / SAMPLED_PARTICLES, rank);
    const double unit_ball = unit_ball_volume(scale.dimension);
    const double spacing =
        gsl_stats_median(radii, 1, SAMPLED_PARTICLES) * pow(unit_ball / (double)rank, 1.0 / scale.dimension);
    scale.spacing = isfinite(spacing) ? spacing : 0;
    Box box = snapshot->box;
    box.dimension = scale.dimension;
    scale.fills_box =
        box.bounded && (double)p->count * pow(scale.spacing, scale.dimension) > 0.65 * box_volume(&box);
    return scale;
}
