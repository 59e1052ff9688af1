#include "tools/fault_trials.h"

#include "checks/order/measured_ladder.h"
#include "experiment/settings.h"
#include "models/models.h"
#include "models/pbd.h"
#include "opencl/opencl.h"
#include "study/members.h"
#include "study/replay/shrink.h"

#define SECONDS_TO_EXPLAIN 10

bool is_law_check(const Check *check)
{
    return check == &symmetry_check || word_index(check->name, LAW_NAMES) >= 0;
}

// The same rungs, measured against each other. NULL if the ladder is too short for that, or the case brings
// an oracle along.
static void *self_convergence_options(const Case *setup, const PlannedCheck *planned, Pool *pool)
{
    const Check *check = planned->check;
    MeasuredOptions *options = pool_alloc(pool, 1, check->options_size);
    const SettingsForm form = {check->options, setup->box.dimension, "option", NULL};
    Error unfit;
    if (!options || settings_read(&form, &(Node){.kind = NODE_NULL}, options, &unfit) != STATUS_OK)
        return NULL;
    options->ladder = *(const LadderOptions *)planned->options;
    return check->complete(setup, options, &unfit) == STATUS_OK && !chosen_oracle(options) ? options : NULL;
}

// A check that expects a failure fails when its law holds, which is no catch by that law.
static void *options_alone(const Case *setup, const PlannedCheck *planned, Pool *pool)
{
    if (!is_law_check(planned->check) || ((const CommonOptions *)planned->options)->expect == EXPECT_FAIL)
        return NULL;
    return planned->check == &convergence_check && chosen_oracle(planned->options)
               ? self_convergence_options(setup, planned, pool)
               : planned->options;
}

static bool is_wanted(TrialChoice wanted, const Case *setup)
{
    if (setup->model->on_grid || (wanted.plain_only && setup->model == &pbd_model && !pbd_is_plain(setup)))
        return false;
    return word_index(setup->model->name, wanted.models) >= 0 &&
           !(wanted.upright_only && opencl_needs_general_program(setup));
}

static Status add_trials(FaultTrials *trials, Study *study, Error *error)
{
    const CheckNames checks = check_names(CHECKS);
    const Case *setup = &study->experiment.setup;
    for (PlannedCheck *planned = study->checks; planned < study->checks + study->check_count; planned++)
        trials->trials[trials->count++] =
            (FaultTrial){study, planned, options_alone(setup, planned, &trials->pool),
                         (size_t)word_index(planned->check->name, checks.names)};
    return trials->pool.failed ? OUT_OF_MEMORY(error) : backends_prepare(&trials->backends, setup, error);
}

Status fault_trials_open(FaultTrials *trials, Suite *suite, TrialChoice wanted, const BackendChoice *choice,
                         Error *error)
{
    *trials = (FaultTrials){0};
    size_t members = 0;
    for (size_t k = 0; k < suite->count; k++)
        members += member_count(&suite->studies[k]);
    trials->trials = POOL_NEW(&trials->pool, FaultTrial, members * MOST_CHECKS);
    if (trials->pool.failed)
        return OUT_OF_MEMORY(error);
    TRY(backends_open(&trials->backends, choice, true, error));
    for (Study *study = suite->studies; study < suite->studies + suite->count; study++)
        for (size_t k = 0; k < member_count(study) && !study->generation.family; k++)
            if (is_wanted(wanted, &member_at(study, k)->experiment.setup))
                TRY(add_trials(trials, member_at(study, k), error));
    return STATUS_OK;
}

void fault_trials_close(FaultTrials *trials)
{
    trajectory_free(&trials->recording.trajectory);
    backends_close(&trials->backends);
    pool_free(&trials->pool);
}

void fault_trials_judge(FaultTrials *trials, const FaultTrial *trial, Score score, bool explains,
                        Result *result)
{
    if (trials->recorded != trial->study) {
        trajectory_free(&trials->recording.trajectory);
        trials->recording = (Recording){0};
        trials->recorded = trial->study;
    }
    // It has no memo of the reference's. Nor is it listed, so that a lack of evidence is not a failure.
    PlannedCheck alone = {.check = trial->planned->check, .options = trial->options_alone};
    Counterexample counterexample = {0};
    const bool is_alone = score == LAWS_ALONE;
    judge_check(&trial->study->experiment.setup, is_alone ? &alone : trial->planned, trials->backends.other,
                is_alone ? NULL : &trials->backends.reference, &trials->recording, &counterexample, result);
    if (explains && result->verdict == VERDICT_FAIL) {
        const Failure failure = {&trial->study->experiment.setup, trial->planned, trials->backends.other,
                                 &trials->backends.reference, &counterexample};
        Reduction reduction;
        Error ignored; // the failure then has no hints
        (void)shrink_failure(&reduction, &failure, SECONDS_TO_EXPLAIN, result, &ignored);
        reduction_free(&reduction);
    }
    frame_free(&counterexample.state);
}
