#include "checks/order/violations.h"

#include "models/boundaries.h"
#include "models/constraint_geometry.h"
#include "models/pbd.h"
#include "search/search_pairs.h"
#include "search/size_classes.h"
#include "util/threads.h"

#include <stdlib.h>

// A share of the usual diameter. Pairs are listed anew when two moves, and the slide of the images, could use
// it up.
#define SKIN 0.25

static Status list_near_pairs(Violations *v, const Frame *frame, Error *error)
{
    const Case *setup = v->trial->setup;
    const double *radius = case_growth(setup) ? NULL : setup->particles.radius;
    double diameter = v->trial->traits.diameter;
    for (size_t i = 0; i < frame->count && !radius; i++)
        diameter = fmax(diameter, 2 * case_radius_at(setup, i, frame->time));
    const Box box = box_at(&setup->box, frame->time);
    const double slid = fabs(box.shear) * box_side(&box, 1) * (frame->time - v->listed.time);
    size_t strayed = 0;
    if (v->listed.x && diameter == v->trial->traits.diameter)
        FIND_PARTICLE(strayed, i, frame->count,
                      !(2 * box_distance(&box, frame->x[i], v->listed.x[i]) + slid <= v->skin));
    if (strayed == frame->count)
        return STATUS_OK;
    // The search refuses a cutoff over half a period, which leaves a tight box less skin.
    const double cutoff = fmin(diameter + SKIN * (radius ? usual_diameter(radius, frame->count) : diameter),
                               box_longest_range(&setup->box));
    v->skin = cutoff - diameter;
    if (!v->listed.x)
        TRY(frame_create(&v->listed, frame->count, error));
    v->listed.time = frame->time;
    FOR_EACH_PARTICLE(i, frame->count, v->listed.x[i] = box_wrap(&box, frame->x[i], NULL));
    Particles particles = setup->particles;
    particles.x = v->listed.x;
    pairs_free(&v->near);
    v->near = (PairList){0};
    return search_touching(&(Search){&box, &particles, cutoff}, radius, fmax(v->skin, v->rounding), &v->near,
                           error);
}

// Whether particle i moved otherwise than the outer force alone would have moved it.
static bool was_held_back(const Violations *v, const Frame *frame, size_t i)
{
    const Case *setup = v->trial->setup;
    if (frame->step == 0 || setup->particles.fixed[i])
        return false;
    const Box start = box_at(&setup->box, v->before.time), end = box_at(&setup->box, frame->time);
    const Vec from = box_wrap(&start, v->before.x[i], NULL);
    if (!v->trial->traits.first_order) {
        const Vec flight = vec_step(v->before.v[i], v->step, setup->model->outer_force(setup, i, from));
        const Vec landing = vec_step(v->before.x[i], v->step, flight);
        return v->step * vec_norm(box_relative_velocity(&end, frame->x[i], landing, frame->v[i], flight)) >
               v->rounding / 8;
    }
    const Vec force = pbd_outer_force(setup, i, from, setup->start + (double)v->before.step * v->step);
    return box_distance(&end, frame->x[i], vec_step(from, v->step, force)) > v->rounding / 8;
}

static void note(Violations *v, int kind, double violation, const Frame *frame, size_t i, size_t j)
{
    if (violation > v->worst[kind].value)
        v->worst[kind] = (Reading){violation, 0, frame->step, i};
    if (!v->loaded[kind] && violation >= -v->rounding)
        v->loaded[kind] = violation > v->rounding || was_held_back(v, frame, i) || was_held_back(v, frame, j);
}

// Whether `note` could have anything to record. Threads work out the violations, and only these few are
// noted.
static bool is_notable(const Violations *v, int kind, double violation)
{
    return violation > v->worst[kind].value || (!v->loaded[kind] && violation >= -v->rounding);
}

// The largest overlap of particle i with a later one. Each is noted if `noting`.
static double overlaps_of(Violations *v, const Box *box, const Frame *frame, size_t i, bool noting)
{
    const Case *setup = v->trial->setup;
    const bool *fixed = setup->particles.fixed;
    const double radius = case_radius_at(setup, i, frame->time);
    double largest = -(double)INFINITY;
    for (size_t k = v->near.first[i]; k < v->near.first[i + 1]; k++) {
        const size_t j = v->near.neighbors[k].j;
        if (j < i || (fixed[i] && fixed[j]))
            continue;
        const double overlap =
            radius + case_radius_at(setup, j, frame->time) - box_distance(box, frame->x[i], frame->x[j]);
        largest = overlap > largest ? overlap : largest;
        if (noting)
            note(v, VIOLATION_OVERLAP, overlap, frame, i, j);
    }
    return largest;
}

static Status observe_contacts(Violations *v, const Frame *frame, Error *error)
{
    if (v->trial->traits.diameter == 0)
        return STATUS_OK;
    TRY(list_near_pairs(v, frame, error));
    const Box box = box_at(&v->trial->setup->box, frame->time);
    FOR_EACH_PARTICLE(i, frame->count, v->lengths[i] = overlaps_of(v, &box, frame, i, false));
    for (size_t i = 0; i < frame->count; i++)
        if (is_notable(v, VIOLATION_OVERLAP, v->lengths[i]))
            overlaps_of(v, &box, frame, i, true);
    return STATUS_OK;
}

// An angle or a volume counts as the distance that would mend it. NaN unless the constraint is rigid.
static double rod_error(const Constraint *link, const Box *box, const Frame *frame)
{
    if (!is_rigid(link))
        return (double)NAN;
    const ConstraintState C = constraint_state(link, box, frame->x, NULL);
    const double slope = link->kind == CONSTRAINT_DISTANCE ? 1 : constraint_slope(link, &C);
    return slope > 0 ? fabs(C.value) / slope : 0;
}

static void observe_rods(Violations *v, const Frame *frame)
{
    const Case *setup = v->trial->setup;
    const Particles *particles = &setup->particles;
    const Constraints *links = &setup->constraints;
    const Box box = box_at(&setup->box, frame->time);
    FOR_EACH_PARTICLE(k, links->count, v->lengths[k] = rod_error(&links->items[k], &box, frame));
    for (size_t k = 0; k < links->count; k++) {
        const double off = v->lengths[k];
        if (isnan(off))
            continue;
        const Constraint *link = &links->items[k];
        const size_t i = link->particle[0], j = link->particle[1];
        note(v, VIOLATION_ROD, off, frame, i, j);
        if (link->kind == CONSTRAINT_DISTANCE && link->rest > 0 && off / link->rest > v->strain.value &&
            !(particles->fixed[i] && particles->fixed[j]))
            v->strain = (Reading){off / link->rest, 0, frame->step, i};
    }
}

static Status receive(void *context, const Frame *frame, Error *error)
{
    Violations *v = context;
    const Trial *trial = v->trial;
    const size_t links = trial->setup->constraints.count;
    if (!v->lengths && !(v->lengths = calloc(frame->count + links + 1, sizeof *v->lengths)))
        return OUT_OF_MEMORY(error);
    v->length = fmax(v->length, frame_length_scale(&trial->setup->box, &trial->traits, frame));
    if (frame->step >= v->first_step) {
        TRY(observe_contacts(v, frame, error));
        observe_rods(v, frame);
    }
    // The last state serves only to find a load.
    if ((v->loaded[VIOLATION_OVERLAP] || trial->traits.diameter == 0) &&
        (v->loaded[VIOLATION_ROD] || links == 0))
        return STATUS_OK;
    if (!v->before.x)
        TRY(frame_create(&v->before, frame->count, error));
    frame_assign(&v->before, frame);
    return STATUS_OK;
}

FrameSink violations_sink(Violations *violations)
{
    return (FrameSink){receive, violations};
}

void violations_free(Violations *violations)
{
    pairs_free(&violations->near);
    frame_free(&violations->listed);
    frame_free(&violations->before);
    free(violations->lengths);
    violations->lengths = NULL;
}

// A boundary pushes such a particle into its neighbors, however short the step.
static bool reaches_into_a_boundary(const Trial *trial, double rounding)
{
    const Particles *p = &trial->setup->particles;
    Boundaries all;
    boundaries_list(&all, &trial->setup->box, trial->traits.obstacles);
    for (size_t i = 0, nearest; i < p->count; i++)
        if (!p->fixed[i] && case_radius_at(trial->setup, i, trial->setup->start) -
                                    boundaries_clearance(&all, p->x[i], &nearest) >
                                rounding)
            return true;
    return false;
}

Status starts_violated(const Trial *trial, double rounding, bool *violated, Error *error)
{
    Violations start = {.trial = trial};
    const Frame first = case_first_frame(trial->setup);
    const Status status = receive(&start, &first, error);
    *violated = fmax(start.worst[VIOLATION_OVERLAP].value, start.worst[VIOLATION_ROD].value) > rounding ||
                reaches_into_a_boundary(trial, rounding);
    violations_free(&start);
    return status;
}
