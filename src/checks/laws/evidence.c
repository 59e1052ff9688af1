#include "checks/laws/evidence.h"

#include "checks/one_step.h"
#include "checks/order/sensitivity.h"
#include "util/threads.h"

// Twice the roundings of a step.
#define ROUNDINGS 16

static const struct {
    unsigned event;
    const char *lack, *advice;
} DEMANDS[] = {
    {EVENT_MOTION, "nothing moves by more than its rounding",
     "give the particles a force or a speed, near the origin"},
    {EVENT_TRAFFIC, "the seam went untested", "drive particles through it, or give the check 'seam: false'"},
    {EVENT_ACTION, "no particle meets another or a boundary", "aim them at each other, or run for longer"},
    {EVENT_EXCHANGE, "no particle pushes another along an axis without walls, or before a wall is touched",
     "aim them at each other, or run for longer"},
    {EVENT_IMPACT, "no particle bounces", "aim one at a wall or an obstacle, or run for longer"},
    {EVENT_BOUNDARY, "no particle reaches a boundary or crosses a seam", "aim one there, or run for longer"},
};

Vec directions_remove(const Directions *directions, Vec a)
{
    for (int k = 0; k < directions->count; k++)
        a = vec_step(a, -vec_dot(a, directions->basis[k]), directions->basis[k]);
    return a;
}

// A small rest is mostly rounding, and is at right angles only after a second removal.
static void directions_add(Directions *directions, Vec unit)
{
    const Vec rest = directions_remove(directions, directions_remove(directions, unit));
    if (directions->count < 3 && vec_norm(rest) > 16 * ROUNDOFF_DOUBLE)
        directions->basis[directions->count++] = vec_unit(rest);
}

Evidence evidence_start(const Trial *trial, unsigned needed)
{
    const Case *setup = trial->setup;
    Evidence evidence = {.trial = trial, .steps = setup->steps, .needed = needed};
    boundaries_list(&evidence.boundaries, &setup->box, trial->traits.obstacles);
    for (size_t k = 0; k < evidence.boundaries.count; k++)
        directions_add(&evidence.closed, evidence.boundaries.items[k].normal);
    const bool has_pairs = trial_has_interactions(trial) && setup->particles.count > 1;
    if (!has_pairs)
        evidence.needed &= ~(unsigned)EVENT_EXCHANGE;
    if (!has_pairs && (trial->traits.range > 0 || evidence.boundaries.count == 0))
        evidence.needed &= ~(unsigned)EVENT_ACTION;
    if (!box_has_seam(&setup->box) || !((const CommonOptions *)trial->options)->seam)
        evidence.needed &= ~(unsigned)EVENT_TRAFFIC;
    return evidence;
}

// A boundary acts on a particle whose center is this near.
static double reach_of(const Trial *trial, size_t i, double t)
{
    return trial->traits.hard_spheres ? case_radius_at(trial->setup, i, t) : trial->traits.wall_range;
}

static double wall_margin(const Trial *trial)
{
    return own_length(trial->setup, &trial->traits) / 4;
}

double wall_reach(const Trial *trial, size_t i)
{
    return (case_growth(trial->setup) ? trial->traits.diameter / 2 : reach_of(trial, i, 0)) +
           wall_margin(trial);
}

// Along the direction, or along any axis if that is 0.
static double part_along(Vec a, Vec direction)
{
    return vec_is_zero(direction) ? vec_largest(a) : fabs(vec_dot(a, direction));
}

static double speed_along(const Trial *trial, const Case *now, const Frame *frame, size_t i, Vec direction)
{
    const double force = part_along(now->model->outer_force(now, i, now->particles.x[i]), direction);
    const double h = frame->time - now->start;
    const double flight =
        trial->traits.first_order ? force : part_along(now->particles.v[i], direction) + h * force;
    return fmax(flight, part_along(frame->v[i], direction));
}

typedef struct {
    const Trial *trial;
    const Case *now;
    const Frame *frame;
    const Boundaries *start, *end;
    double least_speed; // that any particle may have had within the step
} StepAtBoundaries;

static bool may_touch(const StepAtBoundaries *step, size_t k, size_t i)
{
    const Frame *frame = step->frame;
    const Vec from = step->now->particles.x[i];
    const double gap =
        fmin(fmin(boundary_gap(step->start, k, from).distance, boundary_gap(step->end, k, from).distance),
             boundary_gap(step->end, k, frame->x[i]).distance);
    const double speed = worst_of(step->least_speed,
                                  speed_along(step->trial, step->now, frame, i, step->end->items[k].normal));
    return !(gap > reach_of(step->trial, i, frame->time) + wall_margin(step->trial) +
                       2 * (frame->time - step->now->start) * speed);
}

bool find_touches(const Trial *trial, const Frame *before, const Frame *frame, bool touched[MAX_BOUNDARIES])
{
    Case now = case_from_frame(trial->setup, before, 0);
    case_set_start(&now, before->time);
    const Box later = box_at(&now.box, frame->time);
    Boundaries start, end;
    boundaries_list(&start, &now.box, trial->traits.obstacles);
    boundaries_list(&end, &later, trial->traits.obstacles);
    // A constraint can throw a particle at a wall as fast as any other moves, and pull it back within the
    // step.
    double fastest = 0;
    if (trial->traits.constraint_length > 0 && end.count > 0)
        FOLD_PARTICLES(double, fastest, fmax, i, frame->count,
                       speed_along(trial, &now, frame, i, vec(0, 0, 0)));
    const StepAtBoundaries step = {trial, &now, frame, &start, &end, fastest};
    bool any = false;
    for (size_t k = 0; k < end.count; k++) {
        size_t first;
        FIND_PARTICLE(first, i, frame->count, may_touch(&step, k, i));
        touched[k] = first < frame->count;
        any |= touched[k];
    }
    return any;
}

// A velocity may change after the move, as by viscosity. If that is by much, it no longer tells how often a
// particle has crossed the sliding seam, and so how far it has jumped.
static bool hides_sliding_crossings(const Trial *trial, const Frame *before, const Frame *frame)
{
    const Box *box = &trial->setup->box;
    for (size_t i = 0; i < frame->count && box->shear != 0 && !trial->traits.first_order; i++)
        if (trial->setup->step * fabs(frame->v[i].e[1] - before->v[i].e[1]) > box_side(box, 1) / 4)
            return true;
    return false;
}

void evidence_close_touched(Evidence *evidence, const Frame *before, const Frame *frame)
{
    bool touched[MAX_BOUNDARIES] = {0};
    find_touches(evidence->trial, before, frame, touched);
    for (size_t k = 0; k < evidence->boundaries.count; k++) {
        const Boundary *boundary = &evidence->boundaries.items[k];
        if (touched[k] && boundary->radius == 0)
            directions_add(&evidence->closed, boundary->normal);
        for (int axis = 0; touched[k] && boundary->radius != 0 && axis < evidence->boundaries.box.dimension;
             axis++)
            directions_add(&evidence->closed, vec(axis == 0, axis == 1, axis == 2));
    }
    if (hides_sliding_crossings(evidence->trial, before, frame))
        directions_add(&evidence->closed, vec(1, 0, 0));
}

// A rod that is never strained turns nobody, and a field counts as free flight. But a wrong one would show.
// With inertia, a body can fly as one whether its constraints are solved or not.
static unsigned events_of_any_motion(const Case *setup, const Traits *traits)
{
    if (setup->constraints.count > 0 && traits->first_order)
        return EVENT_ACTION | EVENT_EXCHANGE;
    return traits->force_error_bound ? EVENT_ACTION : 0;
}

static unsigned events_of(const Evidence *evidence, const Case *now, const Frame *frame, size_t i,
                          bool differenced)
{
    if (now->particles.fixed[i])
        return 0;
    const Trial *trial = evidence->trial;
    const Traits *traits = &trial->traits;
    const Box *box = &evidence->boundaries.box;
    const Vec from = now->particles.x[i], x = frame->x[i], force = now->model->outer_force(now, i, from);
    const double h = now->step, rounding = ROUNDINGS * rounding_unit(trial->solver);
    const Vec flight = traits->first_order ? force : vec_step(now->particles.v[i], h, force);
    const double blur = rounding * length_scale(box, traits, x);
    // The jump on a sliding seam is no deflection, and neither is its rounding.
    const Vec jump = box_image_velocity(box, vec_step(from, h, frame->v[i]), x),
              turn = vec_sub(vec_add(frame->v[i], jump), flight);
    const double noise =
        rounding * (vec_norm(flight) + vec_norm(jump) + (traits->first_order ? 0 : h * vec_norm(force))) +
        (differenced ? blur / h : 0);
    unsigned events = box_spans_seam(box, from, x) ? EVENT_BOUNDARY : 0;
    if (box_distance(box, x, trial->setup->particles.x[i]) > blur)
        events |= EVENT_MOTION;
    if (events & EVENT_MOTION)
        events |= events_of_any_motion(now, traits);
    if (!(vec_norm(turn) > noise))
        return events;
    events |= EVENT_ACTION;
    for (size_t k = 0; k < evidence->boundaries.count; k++) {
        const Gap gap = boundary_gap(&evidence->boundaries, k, x);
        const double ahead = boundary_gap(&evidence->boundaries, k, vec_step(from, h, flight)).distance;
        if (fmin(gap.distance, ahead) <= reach_of(trial, i, frame->time) + blur &&
            vec_dot(turn, gap.normal) > noise)
            events |= EVENT_IMPACT | EVENT_BOUNDARY;
    }
    return vec_norm(directions_remove(&evidence->closed, turn)) > noise ? events | EVENT_EXCHANGE : events;
}

static unsigned unseen(const Evidence *evidence)
{
    return evidence->needed & ~evidence->seen & ~(unsigned)EVENT_TRAFFIC;
}

static unsigned either(unsigned a, unsigned b)
{
    return a | b;
}

static void look_for_events(Evidence *evidence, const Frame *before, const Frame *frame)
{
    const Case now = case_from_frame(evidence->trial->setup, before, 0);
    const Trial *trial = evidence->trial;
    const Box later = box_at(&now.box, frame->time);
    boundaries_list(&evidence->boundaries, &later, trial->traits.obstacles);
    const bool looks_finely = trial_has_own_step(trial) && !trial->traits.first_order;
    const bool differenced = trial->traits.velocity_from_positions;
    // As a rule, the first few particles show all that is needed.
    for (size_t i = 0; i < frame->count && i < WORTH_THREADS && unseen(evidence); i++) {
        evidence->seen |= events_of(evidence, &now, frame, i, differenced);
        evidence->seen_finely |= looks_finely ? events_of(evidence, &now, frame, i, false) : 0;
    }
    if (frame->count <= WORTH_THREADS || !unseen(evidence))
        return;
    FOLD_PARTICLES(unsigned, evidence->seen, either, i, frame->count,
                   events_of(evidence, &now, frame, i, differenced));
    if (looks_finely)
        FOLD_PARTICLES(unsigned, evidence->seen_finely, either, i, frame->count,
                       events_of(evidence, &now, frame, i, false));
}

void evidence_add_step(Evidence *evidence, const Frame *before, const Frame *frame)
{
    if (!before)
        return;
    const unsigned lacking = unseen(evidence);
    look_for_events(evidence, before, frame);
    if (unseen(evidence) != lacking)
        evidence->latest = frame->step;
}

void evidence_add_steps(Evidence *evidence, const Trajectory *run, long first, long last)
{
    for (long step = first; step < last; step++)
        evidence_add_step(evidence, &run->frames[step], &run->frames[step + 1]);
}

static unsigned missing(const Evidence *evidence)
{
    const bool has_traffic = evidence->seam.crossings > 0 &&
                             (evidence->seam.pairs > 0 || !trial_has_interactions(evidence->trial));
    return unseen(evidence) | (has_traffic ? 0 : evidence->needed & EVENT_TRAFFIC);
}

typedef struct {
    Evidence *evidence;
    long first_step; // of the trial's case, at which the run starts
} Watch;

// The run ends as soon as it has shown all that is needed.
static Status watch_reference(void *context, const Frame *before, const Frame *frame, Error *error)
{
    const Watch *watch = context;
    Evidence *evidence = watch->evidence;
    Frame from = before ? *before : *frame, to = *frame;
    from.step += watch->first_step;
    to.step += watch->first_step;
    before = before ? &from : NULL;
    evidence_add_step(evidence, before, &to);
    evidence->steps = to.step;
    if (missing(evidence) & EVENT_TRAFFIC)
        TRY(seam_count_step(&evidence->seam, evidence->trial, evidence->trial->setup, before, &to, error));
    return missing(evidence) ? STATUS_OK : FAIL(error, STATUS_UNSUPPORTED, "nothing more is needed");
}

// Whether the reference shows all events in this one step, if it takes over from the solver there.
static bool shows_in_step(Evidence *evidence, long step)
{
    const Trial *trial = evidence->trial;
    Case lead = *trial->setup;
    lead.steps = step - 1;
    Trajectory ends = {0};
    Error ignored; // the reference's own run then decides
    if (trial_run(trial, &lead, 0, trajectory_sink(&ends), &ignored) == STATUS_OK) {
        const Case rest = case_from_frame(trial->setup, &ends.frames[ends.count - 1], 1);
        (void)visit_run(trial->reference, &rest, watch_reference, &(Watch){evidence, lead.steps}, &ignored);
    }
    trajectory_free(&ends);
    return !missing(evidence);
}

static Status missing_in_reference(const Evidence *own, unsigned *events, Error *error)
{
    Evidence evidence = evidence_start(own->trial, own->needed);
    // The twins count the traffic of their shifted run too, so it is only asked for where the solver has
    // none.
    if (!(missing(own) & EVENT_TRAFFIC))
        evidence.needed &= ~(unsigned)EVENT_TRAFFIC;
    // Walls count for nothing here: the solver's own run has shown a push before any was touched.
    if (!(missing(own) & EVENT_EXCHANGE))
        evidence.closed.count = 0;
    Case setup = *own->trial->setup;
    setup.steps = own->steps;
    // A large case does not run the reference again for events that an earlier check saw there.
    Recording *recording = own->trial->recording;
    const bool is_shared = own->trial->is_large && evidence.closed.count == 0;
    *events = 0;
    if (is_shared && own->steps > 0 && !(evidence.needed & ~recording->first_events))
        return STATUS_OK;
    // Nor does it wait for a late event: it skips to the step in which the solver had it.
    Evidence late = evidence;
    Status status = STATUS_OK;
    if (own->trial->is_large && own->latest > 1 && !missing(own) && shows_in_step(&late, own->latest))
        evidence = late;
    else
        status =
            visit_run(own->trial->reference, &setup, watch_reference, &(Watch){.evidence = &evidence}, error);
    *events = missing(&evidence);
    if (is_shared && evidence.steps == 1)
        recording->first_events |= evidence.seen;
    return *events == 0 || status == STATUS_BLEW_UP ? STATUS_OK : status;
}

typedef struct {
    const Evidence *evidence;
    LimitTest test;
} StepReview;

static Status review_step(void *context, const Frame *before, const Frame *frame, Error *error)
{
    StepReview *review = context;
    const Trial *trial = review->evidence->trial;
    if (!before || review->test.failed || frame->step > review->evidence->steps)
        return STATUS_OK;
    const StepStandard standard = {trial->setup, &trial->traits, trial->reference,
                                   rounding_unit(trial->solver), .any_tie_break = true};
    StepFinding finding;
    const Status status = judge_step(&standard, before, frame, &finding, error);
    if (status == STATUS_OK)
        limit_observe(&review->test, step_finding_worst(&finding));
    step_finding_free(&finding);
    return status;
}

static size_t first_demand(unsigned events)
{
    size_t k = 0;
    while (k + 1 < COUNT_OF(DEMANDS) && !(events & DEMANDS[k].event))
        k++;
    return k;
}

// Rounding or chaos can take a correct run past an event of the reference's. Wrong steps may not.
static Status fail_if_avoided(const Evidence *evidence, unsigned avoided, Result *result, Error *error)
{
    StepReview review = {.evidence = evidence};
    TRY(trial_visit_steps(evidence->trial, review_step, &review, error));
    if (!review.test.failed)
        return STATUS_OK;
    limit_report(&review.test, evidence->trial, "the one-step error", result);
    result_add_reason(result, ". That is why %s, unlike in the reference's run",
                      DEMANDS[first_demand(avoided)].lack);
    return STATUS_OK;
}

static void report_lack(const Evidence *evidence, unsigned events, const char *whose, Result *result)
{
    const size_t k = first_demand(events);
    const bool at_seam = DEMANDS[k].event == EVENT_TRAFFIC;
    result_conclude(result, at_seam && evidence->trial->listed ? VERDICT_FAIL : VERDICT_SKIP, "%s%s", whose,
                    DEMANDS[k].lack);
    if (at_seam)
        result_add_reason(result, ", with %.0f crossings and %.0f cross-seam pairs%s",
                          evidence->seam.crossings, evidence->seam.pairs,
                          box_is_upright(&evidence->trial->setup->box) ? "" : " at tilted or sliding seams");
    if (evidence->steps < evidence->trial->setup->steps)
        result_add_reason(result, " in the %ld steps that are compared; raise 'steps', or %s",
                          evidence->steps, DEMANDS[k].advice);
    else
        result_add_reason(result, "; %s", DEMANDS[k].advice);
    result_drop_metric(result, "ratio");
    FORMAT(result->measured, at_seam ? "no seam traffic" : NO_EVIDENCE);
    FORMAT(result->limit, "some");
}

Status evidence_require(const Evidence *evidence, Result *result, Error *error)
{
    const Trial *trial = evidence->trial;
    if (result->verdict != VERDICT_PASS || trial_expects_fault(trial)) // a fault that showed is evidence
        return STATUS_OK;
    unsigned own = missing(evidence);
    if (own & evidence->seen_finely && !may_difference_velocities(trial))
        own &= ~evidence->seen_finely;
    unsigned in_reference = own;
    if (trial->reference && !solver_can(trial->solver, DEFINES_THE_STEP) && (own || !evidence->steps_agree))
        TRY(missing_in_reference(evidence, &in_reference, error));
    if (own & ~in_reference)
        TRY(fail_if_avoided(evidence, own & ~in_reference, result, error));
    if (result->verdict == VERDICT_PASS && (own | in_reference))
        report_lack(evidence, own ? own : in_reference, own ? "" : "in the reference's run, ", result);
    return STATUS_OK;
}
