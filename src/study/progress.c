#include "study/progress.h"

#include "util/text.h"

#include <string.h>

// The rest of a check is its oracle and its sums.
#define MOST_DONE_BY_RUNS 0.9

// A family of generated cases takes about as long as this many steps of the small quick experiments.
#define FAMILY_WORK 2e5

void suite_progress_start(SuiteProgress *overall, Progress progress, double total)
{
    *overall = (SuiteProgress){progress, pthread_self(), PTHREAD_MUTEX_INITIALIZER, .total = total};
}

void suite_progress_stop(SuiteProgress *overall)
{
    pthread_mutex_destroy(&overall->lock);
}

void suite_progress_report(SuiteProgress *overall)
{
    if (!pthread_equal(pthread_self(), overall->reporter))
        return;
    char activity[sizeof overall->activity];
    pthread_mutex_lock(&overall->lock);
    memcpy(activity, overall->activity, sizeof activity);
    const double done = overall->done, total = overall->total;
    pthread_mutex_unlock(&overall->lock);
    progress_report(&overall->progress, activity, done, fmax(total, 1));
}

static void credit(CheckProgress *check_progress, double work, double most)
{
    SuiteProgress *overall = check_progress->overall;
    pthread_mutex_lock(&overall->lock);
    work = fmin(work, most - check_progress->done);
    check_progress->done += work;
    overall->done += work;
    memcpy(overall->activity, check_progress->activity, sizeof overall->activity);
    pthread_mutex_unlock(&overall->lock);
    suite_progress_report(overall);
}

CheckProgress check_progress_begin(SuiteProgress *overall, const Study *study, const PlannedCheck *planned,
                                   const Solver *solver, Effort effort)
{
    CheckProgress check_progress = {overall, .work = effort.work, .steps = effort.steps};
    FORMAT(check_progress.activity, "%s: %s on %s", study->name, planned->check->name, solver->name);
    if (effort.work > 0) // a check that will be skipped is not what the user waits for
        credit(&check_progress, 0, 0);
    return check_progress;
}

CheckProgress family_progress_begin(SuiteProgress *overall, const Study *study, const Solver *solver)
{
    CheckProgress check_progress = {overall, .work = FAMILY_WORK};
    FORMAT(check_progress.activity, "%s on %s", study->name, solver->name);
    credit(&check_progress, 0, 0);
    return check_progress;
}

void check_progress_reach(CheckProgress *check_progress, double share)
{
    credit(check_progress, share * check_progress->work - check_progress->done, check_progress->work);
}

void check_progress_advance(CheckProgress *check_progress, const Case *setup, long steps)
{
    const double share = load_of_run(setup).size * (double)steps / fmax(check_progress->steps, 1),
                 most = MOST_DONE_BY_RUNS * check_progress->work;
    credit(check_progress, share * most, most);
}

void check_progress_end(CheckProgress *check_progress, bool reused)
{
    if (!reused && check_progress->work > 0) {
        credit(check_progress, check_progress->work, check_progress->work);
        return;
    }
    pthread_mutex_lock(&check_progress->overall->lock);
    check_progress->overall->total -= check_progress->work;
    pthread_mutex_unlock(&check_progress->overall->lock);
}

static Load check_load(const Study *study, const PlannedCheck *planned)
{
    const Case *setup = &study->experiment.setup;
    return planned->check->load ? planned->check->load(setup, planned->options) : load_of_run(setup);
}

static Load total_load(const Study *study)
{
    Load all = {0};
    for (size_t k = 0; k < study->check_count; k++)
        all = load_of_both(all, check_load(study, &study->checks[k]));
    return all;
}

double check_work(const Study *study, const PlannedCheck *planned)
{
    return check_load(study, planned).work;
}

double study_work(const Study *study)
{
    return study->generation.family ? FAMILY_WORK : total_load(study).work;
}

// Checks hold a few runs at once, each of 4e6 states at most, beside the solver's lists of neighbors.
double study_bytes(const Study *study)
{
    const Load load = total_load(study);
    return 8 * 2 * sizeof(Vec) * fmin(load.work, 4e6) + 4096 * load.size;
}
