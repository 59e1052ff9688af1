#include "study/replay/attempt.h"

#include "checks/laws/evidence.h"
#include "util/threads.h"

#include <string.h>

bool candidate_start(Candidate *candidate, const Shrinker *shrinker, const Case *setup)
{
    Error ignored;
    *candidate = (Candidate){.reach = shrinker->reach,
                             .fade = 1,
                             .has_shifted_twin = shrinker->reduction->check.check == &translation_check};
    return case_copy(&candidate->setup, setup ? setup : &shrinker->reduction->setup, &ignored) == STATUS_OK;
}

bool shrinker_has_time(const Shrinker *shrinker)
{
    return seconds_now() + shrinker->last_seconds < shrinker->deadline;
}

double failure_margin(const Result *result)
{
    const double ratio = result_metric(result, "ratio");
    return isnan(ratio) ? (double)INFINITY : ratio;
}

void shrinker_focus(Shrinker *shrinker, double reach)
{
    const PlannedCheck *planned = &shrinker->reduction->check;
    if (planned->check->focus)
        planned->check->focus(planned->options, &(Counterexample){.cutoff = reach});
}

static bool has_room_for_constraints(const Case *setup)
{
    for (size_t k = 0; k < setup->constraints.count; k++)
        if (setup->constraints.items[k].size == 2 &&
            setup->constraints.items[k].rest >= box_longest_range(&setup->box))
            return false;
    return true;
}

// A replay must load again, and only the model knows what it takes. Constraints were completed before.
static bool is_valid(const Candidate *candidate, const Check *check)
{
    Case plain;
    Error error;
    if (case_copy(&plain, &candidate->setup, &error) != STATUS_OK)
        return false;
    Completion completion = {.lattice_spacing = (double)NAN, .bad_parameter = ""};
    const bool valid =
        plain.particles.count > 0 && box_check(&plain.box, &error) == STATUS_OK &&
        has_room_for_constraints(&plain) &&
        (!plain.model->complete || plain.model->complete(&plain, &completion, &error) == STATUS_OK) &&
        (!check->focus || candidate->reach <= box_longest_range(&plain.box));
    case_free(&plain);
    return valid;
}

// Limits grow with the coordinates, which can hide a fault without removing it.
static double bluntness(const Case *setup, double reach)
{
    const Traits traits = setup->model->traits(setup);
    const Frame first = case_first_frame(setup);
    return frame_length_scale(&setup->box, &traits, &first) / reach;
}

static bool blew_up(const Result *result)
{
    return strcmp(result->measured, NOT_FINITE) == 0;
}

static Effect effect_of(const Shrinker *shrinker, const Candidate *candidate, const Result *result)
{
    const double margin = failure_margin(&shrinker->result);
    if (result->verdict == shrinker->result.verdict)
        return blew_up(result) == blew_up(&shrinker->result) &&
                       failure_margin(result) >= fmin(CLEAR_FAILURE, 0.9 * margin)
                   ? FAILURE_STAYS
                   : FAILURE_UNSURE;
    const double widening = bluntness(&candidate->setup, candidate->reach) /
                            bluntness(&shrinker->reduction->setup, shrinker->reach);
    const bool ran_right = result->verdict == VERDICT_PASS || strcmp(result->measured, NO_EVIDENCE) == 0;
    return ran_right && margin >= CLEAR_FAILURE * candidate->fade * fmax(1, widening) ? FAILURE_GOES
                                                                                      : FAILURE_UNSURE;
}

// Charges the shrinker for a large candidate. Small ones go on after its allowance is spent.
static bool may_afford(Shrinker *shrinker, const Case *setup)
{
    const double work = case_is_large(setup) ? load_of_run(setup).work : 0;
    if (work > shrinker->large_work)
        return false;
    shrinker->large_work -= work;
    return true;
}

static Effect try_candidate(Shrinker *shrinker, Candidate *candidate, bool adopts)
{
    Case *setup = &candidate->setup;
    FOR_EACH_PARTICLE(i, setup->particles.count,
                      box_wrap_particle(&setup->box, &setup->particles.x[i], &setup->particles.v[i], NULL));
    if (!shrinker_has_time(shrinker) || !may_afford(shrinker, setup) ||
        !is_valid(candidate, shrinker->reduction->check.check)) {
        case_free(setup);
        return FAILURE_UNSURE;
    }
    const double started = seconds_now();
    Recording recording = {0};
    Counterexample counterexample = {0};
    Result result;
    shrinker_focus(shrinker, candidate->reach);
    judge_check(setup, &shrinker->reduction->check, shrinker->solver, shrinker->reference, &recording,
                &counterexample, &result);
    trajectory_free(&recording.trajectory);
    result_free(&result);
    shrinker->last_seconds = seconds_now() - started;
    const Effect effect = effect_of(shrinker, candidate, &result);
    const bool adopted = adopts && effect == FAILURE_STAYS;
    case_free(adopted ? &shrinker->reduction->setup : setup);
    frame_free(adopted ? &shrinker->counterexample.state : &counterexample.state);
    if (adopted) {
        shrinker->reduction->setup = *setup;
        shrinker->reach = candidate->reach;
        shrinker->result = result;
        shrinker->counterexample = counterexample;
    }
    return effect;
}

Effect attempt(Shrinker *shrinker, Candidate *candidate)
{
    return try_candidate(shrinker, candidate, true);
}

Effect probe(Shrinker *shrinker, Candidate *candidate)
{
    return try_candidate(shrinker, candidate, false);
}
