// Whether more iterations bring a step of xpbd to the backward Euler step.
#include "checks/order/order_fit.h"
#include "checks/trial.h"
#include "models/models.h"
#include "models/xpbd.h"
#include "reference/oracles/backward_euler.h"

typedef struct {
    CommonOptions common;
    long iterations;
} Options;

static const Parameter OPTIONS[] = {
    EXPECT_OPTION,
    {PARAMETER(Options, iterations, INTEGER), "1024", "the most iterations to try", POSITIVE},
    {0},
};

// The case's step, a quarter of it and a sixteenth.
enum { RUNGS = 3 };

// A gap is the distance from the backward Euler step, as a share of what the constraints do in that step.
// Its limit is the share that `material` allows, which single precision can still resolve.
#define LARGEST_GAP 5e-3

typedef struct {
    double h[RUNGS], correction[RUNGS];
    double gap[RUNGS], gap_before[RUNGS]; // with the most iterations, and with half as many
    Vec *moved, *in_flight;
} Gaps;

static Status measure_gap(const Trial *trial, const Case *step, const Vec *moved, double *gap, Error *error)
{
    Trajectory run = {0};
    const Status status = trial_run(trial, step, 0, trajectory_sink(&run), error);
    const Box box = box_at(&step->box, case_time(step, 1));
    *gap = 0;
    for (size_t i = 0; i < step->particles.count && status == STATUS_OK; i++)
        *gap = worst_of(*gap, box_distance(&box, run.frames[run.count - 1].x[i],
                                           vec_add(step->particles.x[i], moved[i])));
    trajectory_free(&run);
    return status;
}

static Status measure_rung(const Trial *trial, Gaps *gaps, int k, Table *table, Error *error)
{
    XpbdParameters parameters = *(const XpbdParameters *)trial->setup->parameters;
    Case step = *trial->setup;
    step.parameters = &parameters;
    step.step = gaps->h[k] = ldexp(step.step, -2 * k);
    step.steps = 1;
    TRY(backward_euler_step(&step, gaps->moved, gaps->in_flight, error));
    for (size_t i = 0; i < step.particles.count; i++)
        gaps->correction[k] =
            fmax(gaps->correction[k], vec_norm(vec_sub(gaps->moved[i], gaps->in_flight[i])));
    const long most = ((const Options *)trial->options)->iterations;
    for (parameters.iterations = 1; parameters.iterations <= most; parameters.iterations *= 2) {
        gaps->gap_before[k] = gaps->gap[k];
        TRY(measure_gap(trial, &step, gaps->moved, &gaps->gap[k], error));
        gaps->gap[k] /= gaps->correction[k];
        table_add_row(table, (double[]){step.step, (double)parameters.iterations, gaps->gap[k]});
    }
    return STATUS_OK;
}

// Why a gap over the limit need not be a fault, or NULL.
static const char *why_undecided(const Trial *trial, const Gaps *gaps)
{
    const Frame start = case_first_frame(trial->setup);
    const double rounding =
        8 * rounding_unit(trial->solver) * frame_length_scale(&trial->setup->box, &trial->traits, &start);
    int k = RUNGS - 1;
    while (k > 0 && !(gaps->gap[k] * gaps->correction[k] > 8 * rounding))
        k--;
    if (k == 0)
        return "the constraints do little more in a step than rounding does; give a longer step, or a start "
               "under load";
    if (local_order(gaps->h, gaps->correction, (size_t)k) < SLOWEST_TREND)
        return "the start misses a rigid constraint";
    if (!(gaps->gap[k] > 0.9 * gaps->gap_before[k]) || gaps->gap_before[k] == 0)
        return "the iterations have not settled; raise 'iterations'";
    // Rounding can only hide a fall, so the rungs that it spoils count here too.
    for (; k < RUNGS; k++)
        if (gaps->gap[k] < gaps->gap[k - 1] / 2)
            return "the gap still falls with the step; give a shorter one";
    return NULL;
}

static void conclude(const Trial *trial, const Gaps *gaps, Result *result)
{
    int best = 0;
    for (int k = 1; k < RUNGS; k++)
        best = gaps->gap[k] < gaps->gap[best] ? k : best;
    const double gap = gaps->gap[best];
    result_set_metric(result, "ratio", gap / LARGEST_GAP);
    result_set_metric(result, "gap", gaps->gap[0]);
    FORMAT(result->measured, "gap %.2g", gap);
    FORMAT(result->limit, "%g", LARGEST_GAP);
    result_conclude(result, VERDICT_PASS,
                    "with the most iterations, a step of %s misses the backward Euler step by %.2g of "
                    "what the constraints do, and the limit is %g",
                    number_step(gaps->h[best]).text, gap, LARGEST_GAP);
    trial_conclude(trial, result, gap <= LARGEST_GAP);
    const char *why = gap <= LARGEST_GAP ? NULL : why_undecided(trial, gaps);
    if (why)
        trial_withhold(trial, result, why);
}

static Status judge(const Trial *trial, Result *result, Error *error)
{
    static const char *const COLUMNS[] = {"h", "iterations", "gap", NULL};
    Pool pool = {0};
    const size_t count = trial->setup->particles.count;
    Gaps gaps = {.moved = POOL_NEW(&pool, Vec, count), .in_flight = POOL_NEW(&pool, Vec, count)};
    Status status = pool.failed ? OUT_OF_MEMORY(error) : STATUS_OK;
    table_start(&result->series, "implicit-step", COLUMNS);
    for (int k = 0; k < RUNGS && status == STATUS_OK; k++)
        status = measure_rung(trial, &gaps, k, &result->series, error);
    if (status == STATUS_OK)
        conclude(trial, &gaps, result);
    pool_free(&pool);
    return status;
}

static const char *why_unsuited(const Trial *trial)
{
    return trial->setup->model != &xpbd_model || trial->setup->constraints.count == 0
               ? "it is for the constraints of xpbd"
           : xpbd_has_contacts(trial->setup) ? "Newton's method knows no contacts"
                                             : NULL;
}

const Check implicit_step_check = {
    .name = "implicit-step",
    .summary = "more iterations bring an xpbd step near the backward Euler step",
    .options = OPTIONS,
    .options_size = sizeof(Options),
    .metrics = METRICS("ratio", "gap"),
    .judge = judge,
    .needs = CAN_STEP,
    .why_unsuited = why_unsuited,
};
