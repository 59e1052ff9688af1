#include "checks/order/measured_ladder.h"

#include "checks/order/oracle_answer.h"
#include "core/random.h"

// As a share of the particles' own length: far above an adaptive oracle's error, with room to grow.
#define NUDGE 1e-7

void choose_own_oracle(const Case *setup, MeasuredOptions *options)
{
    const char *own = setup->model->traits(setup).oracle;
    if (options->oracle < 0 && own)
        options->oracle = word_index(own, ORACLE_NAMES);
}

bool has_formulas(const MeasuredOptions *options)
{
    return options->oracle == word_index("exact", ORACLE_NAMES);
}

Status measured_ladder_complete(const Case *setup, void *options, Error *error)
{
    MeasuredOptions *o = options;
    choose_own_oracle(setup, o);
    const Oracle *oracle = chosen_oracle(o);
    if (!oracle)
        return ladder_complete(setup, &o->ladder, 4, false, error);
    TRY(answer_require_model(setup, o->oracle, error));
    TRY(ladder_complete(setup, &o->ladder, 3, !oracle->numerical, error));
    if (isnan(o->resolution) && oracle->numerical && !oracle->adaptive)
        o->resolution = 2 * o->ladder.to;
    return case_admits_step(setup, o->resolution, "'resolution'", error);
}

Status consult_chosen_oracle(const Trial *trial, Error *error)
{
    const MeasuredOptions *o = trial->options;
    const OracleRequest request = {ladder_intervals(trial->setup, &o->ladder), o->resolution};
    return chosen_oracle(o) ? answer_consult(trial, o->oracle, &request, error) : STATUS_OK;
}

// The nudge goes into the velocities, since the positions must meet the rigid constraints.
Status growth_in_the_answer(const Trial *trial, double *growth, Error *error)
{
    const Case *setup = trial->setup;
    const double nudge = NUDGE * own_length(setup, &trial->traits);
    Case nudged;
    TRY(case_copy(&nudged, setup, error));
    Random random = {.seed = 1};
    for (Vec *v = nudged.particles.v; v < nudged.particles.v + nudged.particles.count; v++)
        *v = vec_step(*v, nudge / case_duration(setup), random_in_cube(&random, setup->box.dimension));
    Memo memo = {0};
    const Status status =
        consult_chosen_oracle(&(Trial){&nudged, .options = trial->options, .memo = &memo}, error);
    const Trajectory *plain = &trial->memo->answer.trajectory, *other = &memo.answer.trajectory;
    double early = 0, apart = 0;
    for (size_t k = 1; k < other->count; k++) {
        const Box box = box_at(&setup->box, other->frames[k].time);
        for (size_t i = 0; i < setup->particles.count; i++)
            apart = fmax(apart, box_distance(&box, plain->frames[k].x[i], other->frames[k].x[i]));
        early = k == 1 || 4 * k < other->count ? apart : early;
    }
    // A nudge that takes the case out of the oracle's reach has decided a tie.
    *growth = status == STATUS_UNSUPPORTED ? (double)INFINITY : early > 0 ? apart / early : 0;
    trajectory_free(&memo.answer.trajectory);
    case_free(&nudged);
    return status == STATUS_UNSUPPORTED ? STATUS_OK : status;
}

static ErrorMeasure error_measure(const Trial *trial, bool of_velocity)
{
    const MeasuredOptions *o = trial->options;
    const Oracle *oracle = chosen_oracle(o);
    return (ErrorMeasure){trial->setup, o->norm, of_velocity, oracle ? oracle->observable : NULL};
}

Status measure_rungs(const Trial *trial, const Ladder *ladder, const Ladder *standard, bool of_velocity,
                     Reading *errors, Error *error)
{
    const MeasuredOptions *o = trial->options;
    const Oracle *oracle = chosen_oracle(o);
    TRY(consult_chosen_oracle(trial, error));
    const ErrorMeasure how = error_measure(trial, of_velocity);
    for (size_t k = 0; k < measured_rungs(o, ladder); k++)
        TRY(run_error(&how, &ladder->runs[k],
                      oracle ? &trial->memo->answer.trajectory : &standard->runs[k + 1], &errors[k], error));
    return STATUS_OK;
}

// A run whose frames take the places of the last run's.
typedef struct {
    Trajectory *kept;
    size_t received;
    int sum_count;
    ErrorSum sums[2]; // of the last run's distances from this one, in position and velocity
} NextRung;

static Status replace_frame(void *context, const Frame *frame, Error *error)
{
    NextRung *next = context;
    const size_t k = next->received++;
    if (k == next->kept->count)
        return trajectory_append(next->kept, frame, error);
    for (int which = 0; which < next->sum_count && k > 0; which++)
        error_sum_add(&next->sums[which], &next->kept->frames[k], frame);
    frame_assign(&next->kept->frames[k], frame);
    return STATUS_OK;
}

static Status measure_next_rung(const Trial *trial, Solver *solver, Ladder *ladder, size_t k,
                                Reading *const errors[2], Error *error)
{
    const MeasuredOptions *o = trial->options;
    const ErrorMeasure how[] = {error_measure(trial, false), error_measure(trial, true)};
    const int wanted = errors[1] ? 2 : 1;
    NextRung next = {&ladder->runs[ladder->count - 1], .sum_count = k > 0 && !chosen_oracle(o) ? wanted : 0};
    Status status = STATUS_OK;
    for (int which = 0; which < next.sum_count && status == STATUS_OK; which++)
        status = error_sum_start(&next.sums[which], &how[which], error);
    if (status == STATUS_OK)
        status = ladder_visit_rungs(ladder, k, 1, solver, trial->setup, &o->ladder,
                                    &(FrameSink){replace_frame, &next}, error);
    for (int which = 0; which < 2 && errors[which] && next.sum_count > 0; which++)
        errors[which][k - 1] = error_sum_end(&next.sums[which]);
    for (int which = 0; which < wanted && chosen_oracle(o) && status == STATUS_OK; which++)
        status = run_error(&how[which], next.kept, &trial->memo->answer.trajectory, &errors[which][k], error);
    if (status == STATUS_OK && !trial->reference)
        ladder->travel[k] = farthest_move(trial->setup, next.kept);
    return status;
}

Status measure_rungs_in_turn(const Trial *trial, Solver *solver, Ladder *ladder, Reading *const errors[2],
                             Error *error)
{
    TRY(ladder_start(ladder, trial->setup, trial->options, error));
    TRY(consult_chosen_oracle(trial, error));
    for (size_t k = 0; k < ladder->count; k++)
        TRY(measure_next_rung(trial, solver, ladder, k, errors, error));
    return STATUS_OK;
}
