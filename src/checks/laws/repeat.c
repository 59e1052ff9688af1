// Equal runs give equal bits.
#include "checks/laws/run_comparison.h"
#include "util/threads.h"

// A race may go the same way twice.
enum { REPEATS = 2 };

typedef struct {
    const Trajectory *first;
    bool differs;
    long step; // this and the rest are of the first difference
    size_t particle;
    double position, velocity;
} Repetition;

static bool has_same_state(const Frame *a, const Frame *b, size_t i)
{
    bool same = vec_is_zero(vec_sub(a->x[i], b->x[i])) && vec_is_zero(vec_sub(a->v[i], b->v[i]));
    for (size_t k = 0; k < MAX_COLUMNS && a->columns && b->columns; k++)
        same &= a->columns[i].e[k] == b->columns[i].e[k];
    return same;
}

static Status compare_frame(void *context, const Frame *frame, Error *error)
{
    (void)error;
    Repetition *repetition = context;
    const Frame *first = &repetition->first->frames[frame->step];
    if (repetition->differs)
        return STATUS_OK;
    size_t k;
    FIND_PARTICLE(k, i, frame->count, !has_same_state(first, frame, i));
    if (k < frame->count)
        *repetition = (Repetition){repetition->first,
                                   true,
                                   frame->step,
                                   k,
                                   vec_norm(vec_sub(first->x[k], frame->x[k])),
                                   vec_norm(vec_sub(first->v[k], frame->v[k]))};
    return STATUS_OK;
}

static Status compare(const Trial *trial, const Case *part, const Trajectory *first, Result *result,
                      Error *error)
{
    Repetition repetition = {.first = first};
    for (int k = 0; k < REPEATS && !repetition.differs; k++)
        TRY(trial_run(trial, part, 1, (FrameSink){compare_frame, &repetition}, error));
    result_set_metric(result, "steps", (double)part->steps);
    FORMAT(result->measured, repetition.differs ? "unequal" : "equal");
    FORMAT(result->limit, "equal");
    result_conclude(result, VERDICT_PASS, "%d runs of %ld steps give equal bits", REPEATS + 1, part->steps);
    if (repetition.differs) {
        result_conclude(result, VERDICT_FAIL,
                        "particle %" PRId64
                        " at step %ld: two equal runs differ, by %.3g in position and %.3g in velocity",
                        trial_id(trial, repetition.particle), repetition.step, repetition.position,
                        repetition.velocity);
        result_set_metric(result, "step", (double)repetition.step);
        result_set_metric(result, "particle", (double)trial_id(trial, repetition.particle));
    }
    trial_conclude(trial, result, !repetition.differs);
    Evidence evidence = evidence_start(trial, EVENT_MOTION | EVENT_ACTION);
    evidence.steps = part->steps;
    evidence_add_steps(&evidence, first, 0, part->steps);
    return evidence_require(&evidence, result, error);
}

// A failure keeps no counterexample: a smaller case may not show a race again.
static Status judge(const Trial *trial, Result *result, Error *error)
{
    const Case part = compared_part(trial, 1);
    Trajectory first = {0};
    Status status = run_of_part(trial, &part, &first, error);
    if (status == STATUS_OK)
        status = compare(trial, &part, &first, result, error);
    trajectory_free(&first);
    return status;
}

static const Parameter OPTIONS[] = {EXPECT_OPTION, STEPS_OPTION, {0}};

const Check repeat_check = {
    .name = "repeat",
    .summary = "equal runs give equal bits",
    .options = OPTIONS,
    .options_size = sizeof(ComparisonOptions),
    .metrics = METRICS("steps", "step", "particle"),
    .judge = judge,
    .laws = LAW(REPEAT),
    .needs = CAN_STEP,
};
