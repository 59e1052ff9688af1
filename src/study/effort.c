#include "study/effort.h"

#include "checks/one_step.h"
#include "study/progress.h"
#include "util/number.h"

// A frame is fetched, converted, tested and compared, which takes about as long as this many copies of it.
#define COPIES_PER_FRAME 6

// A run starts with an upload, and ends with freeing it all.
#define FRAMES_PER_START 3

// A ladder of self-convergence has this many runs, and frames in each.
enum { RUNGS = 6, FRAMES_PER_RUNG = 9 };

// How many particle states a twin's run has at most, and the fewest steps.
#define STATES_OF_A_TWIN 2e6
enum { FEWEST_STEPS_OF_A_TWIN = 2 };

// The checks that compare a few short runs, with their usual number. A run of more particles counts for more.
static const struct {
    const Check *check;
    double runs;
} SHORT_CHECKS[] = {
    {&translation_check, 2},      {&tiling_check, 9},     {&lattice_check, 3}, {&symmetry_check, 7},
    {&mirror_check, 2},           {&rotation_check, 2},   {&drift_check, 2},   {&relabeling_check, 2},
    {&locality_check, 1},         {&continuity_check, 2}, {&repeat_check, 3},  {&restart_check, 2},
    {&angular_momentum_check, 1},
};

// A search, with the test of its pairs, in steps of the reference.
#define COST_OF_SEARCHES 6

// Where `agreement` probes a step whole, it takes about this many steps for it.
enum { PROBES = 4 };

static Status ignore_frame(void *context, const Frame *frame, Error *error)
{
    (void)context, (void)frame, (void)error;
    return STATUS_OK;
}

double measure_frame_pace(Solver *reference, const Case *setup)
{
    Error ignored; // the checks report it
    Run pilot = {*setup, 0, {ignore_frame, NULL}, NULL};
    pilot.setup.steps = 1;
    const Frame first = case_first_frame(setup);
    Frame copy;
    const double started = seconds_now();
    (void)frame_copy(&copy, &first, &ignored);
    frame_free(&copy);
    const double copied = seconds_now();
    (void)reference->run(reference, &pilot, &ignored);
    return fmin(4, COPIES_PER_FRAME * (copied - started) / fmax(seconds_now() - copied, 1e-9));
}

static Effort effort_of_ladder(const Study *study, const PlannedCheck *planned, const Solver *solver,
                               Pace pace)
{
    const double steps = check_work(study, planned), size = load_of_run(&study->experiment.setup).size;
    const double frames = RUNGS * FRAMES_PER_START * size +
                          (planned->check == &overlap_check ? steps : RUNGS * FRAMES_PER_RUNG * size);
    const double once = steps * pace.step + frames * pace.frame;
    if (!study_is_large(study) || solver_can(solver, DEFINES_THE_STEP))
        return (Effort){once, steps};
    // The ladder may have to be run in double too, which takes twice as long on a GPU. A float's
    // self-convergence mostly needs that.
    const double chance =
        planned->check == &convergence_check && solver->roundoff >= ROUNDOFF_SINGLE ? 0.75 : 0.25;
    const double in_double = steps * fmin(2 * pace.step, 1) + frames * pace.frame + 2 * size;
    return (Effort){once + chance * in_double, (1 + chance) * steps};
}

Effort check_effort(const Study *study, PlannedCheck *planned, Solver *solver, Solver *reference, Pace pace)
{
    const Case *setup = &study->experiment.setup;
    const Check *check = planned->check;
    if (!check_will_run(setup, planned, solver, reference))
        return (Effort){0};
    if (check->uses_ladder && !setup->model->on_grid)
        return effort_of_ladder(study, planned, solver, pace);
    const Load run = load_of_run(setup);
    const double work = check_work(study, planned), per_step = pace.step + pace.frame,
                 start = FRAMES_PER_START * pace.frame * run.size;
    for (size_t k = 0; k < COUNT_OF(SHORT_CHECKS); k++) {
        const double steps = fmin(work, fmax(STATES_OF_A_TWIN, FEWEST_STEPS_OF_A_TWIN * run.size));
        if (check == SHORT_CHECKS[k].check)
            return (Effort){SHORT_CHECKS[k].runs * (steps * per_step + start), SHORT_CHECKS[k].runs * steps};
    }
    if (check == &neighbors_check)
        return (Effort){work * pace.step + start + COST_OF_SEARCHES * run.size, work};
    const double of_reference =
        check != &agreement_check ? 0 : work * (run.size > MOST_PARTICLES_PROBED_WHOLE ? 1 : PROBES);
    return (Effort){work * per_step + start + of_reference, work + of_reference};
}
