#include "checks/trial.h"

#include "models/boundaries.h"
#include "util/threads.h"

// A longer run is made again for each check, not kept: this many particle states take 200 MB.
#define MOST_STATES_RECORDED 4e6

double own_length(const Case *setup, const Traits *traits)
{
    (void)setup;
    const double size = traits->hard_spheres ? traits->diameter : traits->range;
    return size > 0 ? size : traits->constraint_length;
}

double length_scale(const Box *box, const Traits *traits, Vec x)
{
    double faces = fmax(vec_largest(box->origin), vec_largest(box_upper_corner(box)));
    for (int corner = 1; corner < 7 && box_is_tilted(box); corner++)
        faces = fmax(fmax(faces, vec_largest(box_tilt(box))),
                     vec_largest(box_point(box, vec(corner & 1, corner >> 1 & 1, corner >> 2))));
    const double own = box->bounded ? vec_largest(x) : vec_largest(x) + own_length(NULL, traits);
    return fmax(fmax(faces, box_longest_side(box)), fmax(own, traits->extent));
}

LengthScales length_scales(const Box *box, const Traits *traits)
{
    return (LengthScales){length_scale(box, traits, vec(0, 0, 0)),
                          box->bounded ? 0 : own_length(NULL, traits)};
}

double clock_extent(const Case *setup, const Solver *solver)
{
    const double time = fmax(fabs(setup->start), fabs(case_time(setup, setup->steps)));
    return fabs(setup->box.shear) * box_side(&setup->box, 1) * time * SLIDE_ROUNDING / rounding_unit(solver);
}

double frame_length_scale(const Box *box, const Traits *traits, const Frame *frame)
{
    double farthest = 0;
    FOLD_PARTICLES(double, farthest, fmax, i, frame->count, vec_largest(frame->x[i]));
    return length_scale(box, traits, vec(farthest, 0, 0));
}

static Status receive_if_finite(void *context, const Frame *frame, Error *error)
{
    const FiniteGuard *guard = context;
    size_t bad;
    FIND_PARTICLE(bad, i, frame->count, !vec_is_finite(frame->x[i]) || !vec_is_finite(frame->v[i]));
    if (bad < frame->count)
        return case_blew_up(guard->setup, frame->step, bad, error);
    return guard->next.receive(guard->next.context, frame, error);
}

FrameSink finite_guard(FiniteGuard *guard)
{
    return (FrameSink){receive_if_finite, guard};
}

Status trial_run(const Trial *trial, const Case *setup, long every, FrameSink sink, Error *error)
{
    FiniteGuard guard = {setup, sink};
    return trial->solver->run(trial->solver, &(Run){*setup, every, finite_guard(&guard), NULL}, error);
}

typedef struct {
    StepVisitor visit;
    void *context;
    Frame before, earlier;
} LiveVisit;

static Status visit_live(void *context, const Frame *frame, Error *error)
{
    LiveVisit *live = context;
    TRY(live->visit(live->context, frame->step > 0 ? &live->before : NULL, frame, error));
    const Frame spare = live->earlier;
    live->earlier = live->before;
    live->before = spare;
    frame_assign(&live->before, frame);
    live->before.past = frame->step > 0 ? (Past){live->earlier.x, live->earlier.v} : (Past){0};
    return STATUS_OK;
}

Status visit_run(Solver *solver, const Case *setup, StepVisitor visit, void *context, Error *error)
{
    LiveVisit live = {.visit = visit, .context = context};
    const Frame first = case_first_frame(setup);
    FiniteGuard guard = {setup, {visit_live, &live}};
    Status status = frame_copy(&live.before, &first, error);
    if (status == STATUS_OK)
        status = frame_copy(&live.earlier, &first, error);
    if (status == STATUS_OK)
        status = solver->run(solver, &(Run){*setup, 1, finite_guard(&guard), NULL}, error);
    frame_free(&live.before);
    frame_free(&live.earlier);
    return status;
}

Status trial_visit_steps(const Trial *trial, StepVisitor visit, void *context, Error *error)
{
    const Case *setup = trial->setup;
    if ((double)(setup->particles.count + 2) * (double)setup->steps > MOST_STATES_RECORDED)
        return visit_run(trial->solver, setup, visit, context, error);
    Recording *recording = trial->recording;
    if (!recording->made)
        recording->status =
            trial_run(trial, setup, 1, trajectory_sink(&recording->trajectory), &recording->error);
    recording->made = true;
    const Frame *frames = recording->trajectory.frames;
    for (size_t k = 0; k < recording->trajectory.count; k++)
        TRY(visit(context, k > 0 ? &frames[k - 1] : NULL, &frames[k], error));
    if (recording->status != STATUS_OK)
        *error = recording->error;
    return recording->status;
}

bool trial_pins_sliding_seam(const Trial *trial)
{
    const Traits *traits = &trial->traits;
    const Box *box = &trial->setup->box;
    const bool has_walls = box_has_walls(box, 2) || (traits->obstacles && traits->obstacles->plane_count > 0);
    return box->shear != 0 && (case_has_fixed(trial->setup) || traits->has_frame_of_rest ||
                               (traits->keeps_setting && has_walls));
}

// The result is no longer a failure that has a place and a replay.
static void restate(const Trial *trial, Result *result, Verdict verdict, const char *preface)
{
    Error reason;
    error_set(&reason, "%s", result->reason);
    result_conclude(result, verdict, "%s: %s", preface, reason.message);
    result_drop_metric(result, "ratio");
    result->failed_step = 0;
    table_free(&result->error_map);
    frame_free(&trial->counterexample->state);
}

void trial_conclude(const Trial *trial, Result *result, bool held)
{
    result->verdict = held != trial_expects_fault(trial) ? VERDICT_PASS : VERDICT_FAIL;
    if (!trial_expects_fault(trial))
        return;
    restate(trial, result, result->verdict, held ? "the expected fault did not show" : "as expected");
    FORMAT(result->limit, LIMIT_MUST_FAIL);
}

void trial_withhold(const Trial *trial, Result *result, const char *why)
{
    restate(trial, result, VERDICT_SKIP, why);
}

void trial_require_sharp_limit(const Trial *trial, Result *result, double share)
{
    if (result->verdict == VERDICT_PASS && !trial_expects_fault(trial) && share > WIDEST_LIMIT)
        trial_withhold(
            trial, result,
            "rounding at these coordinates and this step makes the limit too wide to show a fault");
}

Status trial_keep_counterexample(const Trial *trial, const Frame *state, double cutoff, Error *error)
{
    if (trial->counterexample->state.x)
        return STATUS_OK;
    TRY(frame_copy(&trial->counterexample->state, state, error));
    trial->counterexample->cutoff = cutoff;
    return STATUS_OK;
}
