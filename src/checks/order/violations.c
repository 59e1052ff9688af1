#include "checks/order/violations.h"

#include "models/boundaries.h"
#include "models/constraint_geometry.h"
#include "models/pbd.h"
#include "search/search_pairs.h"

// A share of the largest diameter. Pairs are listed anew when two moves, and the slide of the images, could
// use it up.
#define SKIN 0.25

static Status list_near_pairs(Violations *v, const Frame *frame, Error *error)
{
    const Case *setup = v->trial->setup;
    double diameter = v->trial->traits.diameter;
    for (size_t i = 0; i < frame->count && case_growth(setup); i++)
        diameter = fmax(diameter, 2 * case_radius_at(setup, i, frame->time));
    // The search refuses a cutoff over half a period, which leaves a tight box less skin.
    const double cutoff = fmin((1 + SKIN) * diameter, box_longest_range(&setup->box));
    const Box box = box_at(&setup->box, frame->time);
    const double slid = fabs(box.shear) * box_side(&box, 1) * (frame->time - v->listed.time);
    bool stale = !v->listed.x || diameter > v->trial->traits.diameter;
    for (size_t i = 0; i < frame->count && !stale; i++)
        stale = !(2 * box_distance(&box, frame->x[i], v->listed.x[i]) + slid <= cutoff - diameter);
    if (!stale)
        return STATUS_OK;
    if (!v->listed.x)
        TRY(frame_create(&v->listed, frame->count, error));
    v->listed.time = frame->time;
    for (size_t i = 0; i < frame->count; i++)
        v->listed.x[i] = box_wrap(&box, frame->x[i], NULL);
    Particles particles = setup->particles;
    particles.x = v->listed.x;
    pairs_free(&v->near);
    v->near = (PairList){0};
    return search_pairs(&(Search){&box, &particles, cutoff}, &v->near, error);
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

static Status observe_contacts(Violations *v, const Frame *frame, Error *error)
{
    const Case *setup = v->trial->setup;
    const Particles *particles = &setup->particles;
    if (v->trial->traits.diameter == 0)
        return STATUS_OK;
    TRY(list_near_pairs(v, frame, error));
    const Box box = box_at(&setup->box, frame->time);
    for (size_t i = 0; i < frame->count; i++) {
        const double radius = case_radius_at(setup, i, frame->time);
        for (size_t k = v->near.first[i]; k < v->near.first[i + 1]; k++) {
            const size_t j = v->near.neighbors[k].j;
            if (j < i || (particles->fixed[i] && particles->fixed[j]))
                continue;
            const double distance = box_distance(&box, frame->x[i], frame->x[j]);
            note(v, VIOLATION_OVERLAP, radius + case_radius_at(setup, j, frame->time) - distance, frame, i,
                 j);
        }
    }
    return STATUS_OK;
}

static void observe_rods(Violations *v, const Frame *frame)
{
    const Case *setup = v->trial->setup;
    const Particles *particles = &setup->particles;
    const Box box = box_at(&setup->box, frame->time);
    for (size_t k = 0; k < setup->constraints.count; k++) {
        const Constraint *link = &setup->constraints.items[k];
        const size_t i = link->particle[0], j = link->particle[1];
        if (!is_rigid(link))
            continue;
        // An angle or a volume counts as the distance that would mend it.
        const ConstraintState C = constraint_state(link, &box, frame->x, NULL);
        const bool is_rod = link->kind == CONSTRAINT_DISTANCE;
        const double slope = is_rod ? 1 : constraint_slope(link, &C),
                     off = slope > 0 ? fabs(C.value) / slope : 0;
        note(v, VIOLATION_ROD, off, frame, i, j);
        if (is_rod && link->rest > 0 && off / link->rest > v->strain.value &&
            !(particles->fixed[i] && particles->fixed[j]))
            v->strain = (Reading){off / link->rest, 0, frame->step, i};
    }
}

static Status receive(void *context, const Frame *frame, Error *error)
{
    Violations *v = context;
    const Trial *trial = v->trial;
    v->length = fmax(v->length, frame_length_scale(&trial->setup->box, &trial->traits, frame));
    if (frame->step >= v->first_step) {
        TRY(observe_contacts(v, frame, error));
        observe_rods(v, frame);
    }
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
