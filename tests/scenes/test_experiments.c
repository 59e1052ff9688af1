// The built-in experiments do what their names promise.
#include "checks/ladder.h"
#include "harness/suite.h"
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
                if (fabs(jump) > box->size.e[axis] / 2) {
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
    for (size_t i = 0; i < setup->particles.count && setup->model->laws(setup).hard_spheres; i++)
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

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(seam_experiments_have_traffic_both_ways_through_every_face_and_the_corner),
        cmocka_unit_test(quick_experiments_are_cheap_even_for_a_solver_that_tries_all_pairs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
