// A replay must be small, fail with the bug, and pass without it.
#include "support/program.h"

#include <string.h>

typedef struct {
    const char *right, *wrong, *experiment, *check, *diagnosis;
    int most_particles;
} Bug;

TEST(bugs_in_the_example_shrink_to_one_step_of_a_few_particles)
{
    static const Bug BUGS[] = {
        {"origin + (x[axis] - origin) % side", "origin", "seam-pair", "agreement", "the overshoot is lost",
         1},
        {"origin + (x[axis] - origin) % side", "x[axis] % side", "pbd-seams-2d", "containment",
         "over the limit", 1},
        {"    s.v = [scale(", "    s.wrap()\n    s.v = [scale(", "seam-pair", "momentum", "needs a seam", 1},
        {"overlap * w[i] /", "overlap * w[j] /", "pbd-seams-2d", "momentum", "total momentum", 2},
        {"combinations(range(len", "combinations(range(1, len", "pbd-ties", "neighbors",
         "particle 0 is never a neighbor", 2},
        {"add(correction, s.clamp(i))", "add(correction, s.clamp(i), 0)", "pbf-textbook-2d", "agreement",
         "a wall clamp is left out of the velocity", 1},
        {"(h if compliant else 1)", "1", "pbf-seams-2d", "agreement", "'viscosity'", 2},
        {"v[axis] *= -s.parameters[\"restitution\"]",
         "v[axis] *= -1; v[:] = scale(v, s.parameters[\"restitution\"])", "boids-walls", "agreement",
         "the bounce damps the whole velocity", 1},
        {"overlap > 0 and", "overlap > 0.01 and", "slide", "convergence", "order", 2},
    };
    assert_exit(0, "cp \"$PROJECT/examples/solver.py\" right.py");
    for (const Bug *bug = BUGS; bug < BUGS + COUNT_OF(BUGS); bug++) {
        copy_with_edit("right.py", "mine.py", bug->right, bug->wrong);
        assert_exit(1,
                    "pbdcheck verify %s --set 'checks=[%s]' --backend external --solver 'python3 mine.py' "
                    "--no-figures",
                    bug->experiment, bug->check);
        const json_t *result = saved_result("results", bug->check, "external");
        assert_contains(text_at(result, "reason"), bug->diagnosis);
        assert_in_range(metric_of(result, "replay_particles"), 1, bug->most_particles);
        assert_near(metric_of(result, "replay_steps"), 1, 0);
        assert_exit(1, "%s --no-figures", text_at(result, "replay"));
        assert_exit(0, "cp right.py mine.py && %s --no-figures", text_at(result, "replay"));
    }
}

TEST(a_large_case_that_cannot_shrink_is_replayed_from_a_particle_file)
{
    scratch_file("large.yaml",
                 "model: pbd\nparticles: {scene: sunflower, count: 1001}\nparameters: {attraction: 1}\n"
                 "time: {end: 2^-6, step: 2^-8}\nchecks: [{momentum: {expect: fail}}]\n");
    assert_exit(1, "pbdcheck verify large.yaml --backend reference --no-figures");
    assert_exit(1, "%s --no-figures", text_at(saved_result("results", "momentum", "reference"), "replay"));
    assert_contains(read_whole(scratch_path("results/replay/large-momentum-reference.yaml")), "file:");
    assert_exit(0, "pbdcheck run large.yaml -o a.csv && pbdcheck run "
                   "results/replay/large-momentum-reference.yaml -o b.csv && cmp a.csv b.csv");
}

#define VERIFY_MINE "pbdcheck verify case.yaml --backend external --solver 'python3 mine.py' --no-figures"

// Returns the text of the replay, which must still fail, and what pbdcheck warned of while it ran.
static const char *replay_of(const char *experiment, const char *right, const char *wrong,
                             const char **warnings)
{
    scratch_file("case.yaml", experiment);
    assert_exit(0, "rm -rf results && cp \"$PROJECT/examples/solver.py\" right.py");
    copy_with_edit("right.py", "mine.py", right, wrong);
    assert_exit(1, VERIFY_MINE);
    const char *command = text_at(saved_result("results", "agreement", "external"), "replay");
    *warnings = assert_exit(1, "%s --no-figures", command).err;
    return read_whole(scratch_path("results/replay/case-agreement-external.yaml"));
}

TEST(a_replay_has_only_the_columns_that_its_model_reads)
{
    const char *warnings;
    const char *replay =
        replay_of(COLLISION "checks: [agreement]\n", "overlap > 0 and", "overlap > 0.2 and", &warnings);
    assert_contains(replay, "fx:");
    assert_null(strstr(replay, "vx:"));
    assert_null(strstr(warnings, "no use for"));

    replay = replay_of("model: boids\nbox: {size: [8, 8], periodic: none}\ntime: {end: 1, step: 2^-4}\n"
                       "particles: {list: [{x: 7.9, y: 4, vx: 0.6, vy: 0.6, fx: 1, radius: 0.1, mass: 2}]}\n"
                       "checks: [agreement]\n",
                       "v[axis] *= -s.parameters[\"restitution\"]", "v[axis] *= -1", &warnings);
    assert_contains(replay, "vx:");
    assert_false(strstr(replay, "fx:") || strstr(replay, " radius:") || strstr(replay, "mass:"));
    assert_null(strstr(warnings, "no use for"));
}

TEST(a_replay_keeps_a_column_that_the_bug_reads)
{
    const char *warnings;
    const char *replay = replay_of(COLLISION "checks: [agreement]\n", "add(s.force[i], force)",
                                   "add(add(s.force[i], s.v[i]), force)", &warnings);
    assert_contains(replay, "vx:");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bugs_in_the_example_shrink_to_one_step_of_a_few_particles),
        cmocka_unit_test(a_large_case_that_cannot_shrink_is_replayed_from_a_particle_file),
        cmocka_unit_test(a_replay_has_only_the_columns_that_its_model_reads),
        cmocka_unit_test(a_replay_keeps_a_column_that_the_bug_reads),
    };
    return cmocka_run_group_tests(tests, prepare_python, NULL);
}
