// The built-in experiments do what their names promise.
#include "checks/laws/seam.h"
#include "checks/order/ladder.h"
#include "models/models.h"
#include "study/members.h"
#include "study/suite.h"
#include "support/cases.h"
#include "support/solvers.h"

#include <string.h>

typedef struct {
    int through_face[3][2], through_corner[2]; // down and up
} Traffic;

static Traffic traffic_of(const Box *box, const Trajectory *run)
{
    Traffic traffic = {0};
    for (const Frame *frame = run->frames + 1; frame <= last_frame(run); frame++) {
        for (size_t i = 0; i < frame->count; i++) {
            int crossed[2] = {0};
            for (int axis = 0; axis < box->dimension; axis++) {
                const double jump = frame->x[i].e[axis] - frame[-1].x[i].e[axis];
                if (fabs(jump) > box_side(box, axis) / 2) {
                    traffic.through_face[axis][jump < 0]++;
                    crossed[jump < 0]++;
                }
            }
            for (int up = 0; up < 2; up++)
                traffic.through_corner[up] += crossed[up] == box->dimension;
        }
    }
    return traffic;
}

// Only a contact makes a particle's velocity differ from its force.
static bool is_ever_pushed(const Case *setup, const Trajectory *run, size_t i)
{
    for (const Frame *frame = run->frames + 1; frame <= last_frame(run); frame++) {
        const Vec force = setup->model->outer_force(setup, i, frame[-1].x[i]);
        if (vec_norm(vec_sub(frame->v[i], force)) > 0.01 * vec_norm(force)) // far more than rounding
            return true;
    }
    return false;
}

static void assert_busy(const Study *study)
{
    const Case *setup = &study->experiment.setup;
    Trajectory run = run_of(the_reference(), setup, 1);
    const Traffic traffic = traffic_of(&setup->box, &run);
    for (int up = 0; up < 2; up++) {
        for (int axis = 0; axis < setup->box.dimension; axis++)
            if (traffic.through_face[axis][up] == 0)
                fail_msg("%s: nobody goes %s through the %c faces", study->name, up ? "up" : "down",
                         AXIS_NAMES[axis]);
        if (traffic.through_corner[up] == 0)
            fail_msg("%s: nobody goes %s through the corner", study->name, up ? "up" : "down");
    }
    for (size_t i = 0; i < setup->particles.count && setup->model->traits(setup).hard_spheres; i++)
        if (!is_ever_pushed(setup, &run, i))
            fail_msg("%s: particle %zu is never in contact", study->name, i);
    trajectory_free(&run);
}

static Suite quick_suite(void)
{
    Suite suite;
    Error error;
    assert_ok(suite_load(&suite, NULL, 0, &(Overrides){0}, &error), &error);
    return suite;
}

TEST(seam_experiments_have_traffic_both_ways_through_every_face_and_the_corner)
{
    Suite suite = quick_suite();
    int found = 0;
    for (const Study *study = suite.studies; study < suite.studies + suite.count; study++) {
        if (strstr(study->name, "-seams-") || strstr(study->name, "-sequence-")) {
            assert_busy(study);
            found++;
        }
    }
    assert_true(found >= 8); // Jacobi, sequential, pbf and boids, in 2D and 3D
    suite_free(&suite);
}

TEST(quick_experiments_are_cheap_even_for_a_solver_that_tries_all_pairs)
{
    Suite suite = quick_suite();
    assert_true(suite.count > 0);
    for (const Study *study = suite.studies; study < suite.studies + suite.count; study++) {
        const Case *setup = &study->experiment.setup;
        long steps = setup->steps;
        for (const PlannedCheck *planned = study->checks; planned < study->checks + study->check_count;
             planned++) {
            const long finest =
                planned->check->uses_ladder
                    ? case_with_step(setup, ((const LadderOptions *)planned->options)->to).steps
                    : 0;
            steps = finest > steps ? finest : steps;
        }
        const double work = pow((double)setup->particles.count, 2) * (double)steps;
        if (work >= 2e7)
            fail_msg("%s has %.3g pair steps", study->name, work);
    }
    suite_free(&suite);
}

// Any wrong answer shows an expected fault, so such a check alone would pass a solver that does nothing.
TEST(an_experiment_that_expects_a_fault_also_holds_the_solver_to_something)
{
    Suite suite;
    Error error;
    assert_ok(suite_load(&suite, (const char *[]){"experiments"}, 1, &(Overrides){0}, &error), &error);
    assert_true(suite.count > 100);
    for (const Study *study = suite.studies; study < suite.studies + suite.count; study++) {
        bool holds = false;
        for (size_t k = 0; k < study->check_count; k++)
            holds |= ((const CommonOptions *)study->checks[k].options)->expect == EXPECT_PASS;
        if (!holds)
            fail_msg("%s expects only faults", study->name);
    }
    suite_free(&suite);
}

TEST(the_quick_suite_has_ids_with_gaps_for_every_model)
{
    Suite suite = quick_suite();
    for (const Model *const *model = MODELS; *model != &own_model; model++) {
        bool has_gap = (*model)->on_grid;
        for (const Study *study = suite.studies; study < suite.studies + suite.count; study++) {
            const Case *setup = &study->experiment.setup;
            const size_t count = setup->particles.count;
            has_gap |=
                setup->model == *model && count > 0 && setup->particles.id[count - 1] >= (int64_t)count;
        }
        if (!has_gap)
            fail_msg("no quick experiment of %s has ids with gaps", (*model)->name);
    }
    suite_free(&suite);
}

// Whether the case sets the parameter, and leaves the other choices and all extensions alone.
static bool tries_with_default_choices(const Case *setup, const Parameter *tried)
{
    for (const Parameter *row = setup->model->parameters; row->name; row++) {
        const bool is_default = case_parameter_is_default(setup, row);
        if (row == tried ? is_default : !is_default && (row->type == PARAMETER_CHOICE || row->extension))
            return false;
    }
    return true;
}

static bool is_tried(const Suite *suite, const Model *model, int dimension, const Parameter *parameter)
{
    for (Study *study = suite->studies; study < suite->studies + suite->count; study++) {
        for (size_t k = 0; k < member_count(study); k++) {
            const Case *setup = &member_at(study, k)->experiment.setup;
            if (setup->model == model && setup->box.dimension == dimension &&
                tries_with_default_choices(setup, parameter))
                return true;
        }
    }
    return false;
}

// A solver that declares one dimension and the default choices must not get away with ignoring a number.
TEST(the_quick_suite_tries_each_number_in_each_dimension_with_the_default_choices)
{
    Suite suite = quick_suite();
    for (const Model *const *model = MODELS; *model != &own_model; model++) {
        for (const Parameter *row = (*model)->parameters; row->name && !(*model)->on_grid; row++) {
            const bool is_plain = row->type == PARAMETER_NUMBER || row->type == PARAMETER_INTEGER ||
                                  row->type == PARAMETER_FLAG || row->type == PARAMETER_VECTOR ||
                                  row->type == PARAMETER_POINT;
            const bool goes_with_extension = row->extension || strcmp(row->name, "adhesion_range") == 0 ||
                                             strcmp(row->name, "pair_range") == 0;
            for (int dimension = 2; dimension <= 3 && is_plain && !goes_with_extension; dimension++)
                if (!is_tried(&suite, *model, dimension, row))
                    fail_msg("no quick experiment sets %s of %s in %dD", row->name, (*model)->name,
                             dimension);
        }
    }
    suite_free(&suite);
}

// The settings that mean nothing without another.
static bool goes_with(const Parameter *row, const Parameter *tried)
{
    const bool shapes_path = strcmp(tried->name, "seed") == 0 || strcmp(tried->name, "target_frequency") == 0;
    return strcmp(row->name, "target") == 0 || (shapes_path && strcmp(row->name, "target_wander") == 0) ||
           (shapes_path && strcmp(row->name, "sweep") == 0) ||
           (strcmp(tried->name, "diffusion") == 0 && strcmp(row->name, "seed") == 0);
}

// Whether the case has this extension and no other. NULL stands for fixed particles.
static bool has_only(const Case *setup, const Parameter *tried)
{
    for (const Parameter *row = setup->model->parameters; row->name; row++) {
        const bool is_default = case_parameter_is_default(setup, row);
        if (row == tried ? is_default
                         : !is_default && (row->type == PARAMETER_CHOICE || row->extension) &&
                               !(tried && goes_with(row, tried)))
            return false;
    }
    return setup->model == &pbd_model || case_has_fixed(setup) == !tried; // every solver of pbd takes them
}

static bool meets_seam(const Case *setup)
{
    Trajectory run = run_of(the_reference(), setup, 1);
    const Trial trial = {setup, .traits = setup->model->traits(setup), .reference = the_reference()};
    SeamCount count = {0};
    Error error;
    for (const Frame *frame = run.frames + 1; frame <= last_frame(&run); frame++)
        assert_ok(seam_count_step(&count, &trial, setup, frame - 1, frame, &error), &error);
    trajectory_free(&run);
    return count.crossings > 0 && (count.pairs > 0 || trial.traits.range == 0);
}

static void assert_has_seam_case(const Suite *suite, const Model *model, int dimension,
                                 const Parameter *tried)
{
    for (Study *study = suite->studies; study < suite->studies + suite->count; study++) {
        for (size_t k = 0; k < member_count(study); k++) {
            const Study *member = member_at(study, k);
            const Case *setup = &member->experiment.setup;
            for (size_t c = 0; c < member->check_count; c++)
                if (member->checks[c].check == &agreement_check && setup->model == model &&
                    setup->box.dimension == dimension && has_only(setup, tried) && meets_seam(setup))
                    return;
        }
    }
    fail_msg("no quick experiment runs agreement across a seam with %s of %s in %dD",
             tried ? tried->name : "fixed", model->name, dimension);
}

TEST(each_extension_meets_the_seam_in_a_quick_case_that_needs_no_other)
{
    Suite suite = quick_suite();
    for (const Model *const *model = MODELS; *model != &own_model; model++) {
        for (int dimension = 2; dimension <= 3 && !(*model)->on_grid; dimension++) {
            for (const Parameter *row = (*model)->parameters; row->name; row++)
                if (row->extension)
                    assert_has_seam_case(&suite, *model, dimension, row);
            if (*model != &pbd_model && (*model)->uses.fixed) // there they are no extension
                assert_has_seam_case(&suite, *model, dimension, NULL);
        }
    }
    suite_free(&suite);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(seam_experiments_have_traffic_both_ways_through_every_face_and_the_corner),
        cmocka_unit_test(quick_experiments_are_cheap_even_for_a_solver_that_tries_all_pairs),
        cmocka_unit_test(an_experiment_that_expects_a_fault_also_holds_the_solver_to_something),
        cmocka_unit_test(the_quick_suite_has_ids_with_gaps_for_every_model),
        cmocka_unit_test(the_quick_suite_tries_each_number_in_each_dimension_with_the_default_choices),
        cmocka_unit_test(each_extension_meets_the_seam_in_a_quick_case_that_needs_no_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
