// The example solvers are written apart from the reference, so each vouches for the other.
#include "support/program.h"

#include <string.h>

TEST(the_example_passes_the_quick_suite)
{
    const Printed printed =
        assert_exit(0, "pbdcheck verify --time 8 --backend external --no-figures --solver \"python3 "
                       "'$PROJECT/examples/solver.py'\"");
    assert_in_range(count_of(printed.out, "\n") + count_of(printed.err, "\n"), 1, 60);
    const json_t *results = json_object_get(saved_report("results"), "results"), *result;
    size_t k, passed = 0;
    json_array_foreach (results, k, result) {
        if (strcmp(text_at(result, "verdict"), "pass") == 0)
            passed++;
        else if (strstr(text_at(result, "reason"), "not declared, but it held"))
            assert_string_equal(text_at(result, "check"), "repeat");
        else
            assert_contains(text_at(result, "reason"), "the solver does not ");
    }
    assert_true(passed >= 80);
}

TEST(a_sweep_in_place_keeps_momentum_when_one_heavy_disc_touches_hundreds)
{
    scratch_file("heavy.yaml",
                 "model: pbd\nbox: {size: [2.8125, 4.5]}\ntime: {end: 0.01, step: 0.01}\n"
                 "particles: {scene: scatter, count: 293, seed: 1856845937, spacing: 0.02777777777775251, "
                 "jitter: 0.3, "
                 "group: 18, corner: true, drive: 1.5625, radius: 0.5, radius_ratio: 288, mass_ratio: 4688}\n"
                 "parameters: {sweeps: 2, radius: 0.001736111111111111, force: [0.2764488627966296, "
                 "0.1457129927578535]}\n"
                 "checks: [momentum: {seam: false}]\n");
    assert_exit(0, "cp \"$PROJECT/examples/solver.py\" in_place.py");
    assert_exit(0,
                "pbdcheck verify heavy.yaml --solver 'python3 in_place.py' --backend external --no-figures");
}

TEST(faults_in_the_velocity_jump_of_the_example_are_found)
{
    assert_exit(0, "cp \"$PROJECT/examples/solver.py\" sound.py");
    copy_with_edit("sound.py", "curl.py", "cross(g, s.relative_velocity(v, j, i))",
                   "cross(g, add(v[j], v[i], -1))");
    assert_contains(assert_exit(1,
                                "pbdcheck verify sheared-curl --set 'checks=[agreement]' --backend external "
                                "--no-figures --solver 'python3 curl.py'")
                        .out,
                    "agreement on external");
    copy_with_edit("sound.py", "once.py", "v[0] -= crossings *", "v[0] -= math.copysign(1, crossings) *");
    assert_contains(
        assert_exit(
            1, "pbdcheck verify generated-boids --backend external --no-figures --solver 'python3 once.py'")
            .out,
        "ranges in one step: 23");
}

// The solver lists only the features that its mistake needs.
TEST(mistakes_in_cell_models_are_found_with_no_other_feature)
{
    static const char *const MISTAKES[][4] = {
        {"pair-force-alone", "'pair_force'", "for j in others) for", "for j in others if w[j]) for"},
        {"pair-force-alone", "'pair_force'", "mass[j]}", "1 / (self.weight[j] or 1)}"},
        {"pair-force-alone", "'pair_force', 'shear'",
         "r, mass = self.separation(i, j), self.columns[\"mass\"]",
         "was, self.is_upright = self.is_upright, True; "
         "r, mass, self.is_upright = self.separation(i, j), self.columns['mass'], was"},
        {"pbd-pair-force", "'pair_force', 'columns'", "values[i] for",
         "values[i] // 1 if name == 'type' else values[i] for"},
        {"pbd-pair-force", "'pair_force', 'columns'", "values[i] for",
         "values[self.ids[i] % len(values) if name == 'type' else i] for"},
        {"pbd-growth", "'growth'", "self.names) for i",
         "self.names) if self.weight[i] else self.radius[i] for i"},
        {"pbd-growth", "'growth'", "self.names) for i", "self.names | {'id': i}) for i"},
        {"pbd-growth", "'growth'", "[evaluate(p[\"growth\"], self.row(i) | self.names) for",
         "[max(self.columns['radius'][i], evaluate(p['growth'], self.row(i) | self.names)) for"},
        {"growth-by-column", "'growth', 'columns'", "lambda a, b: a % b", "math.fmod"},
        {"pbd-noise", "'diffusion', 'seed'", "    s.set_time(end)\n    for _ in range(p[\"sweeps\"])",
         "    for i in set(range(len(x))) - set(movable):\n"
         "        x[i] = add(x[i], brownian(p['seed'], s.ids[i], s.time, end)[:2] + [0], 0.1)\n"
         "    s.set_time(end)\n    for _ in range(p['sweeps'])"},
        {"pbd-noise", "'diffusion', 'seed'", "brownian(p[\"seed\"],", "brownian(p['seed'] % 2**31,"}};
    assert_exit(0, "grep -v 'dict.fromkeys(.\"tilt' \"$PROJECT/examples/solver.py\" > all.py");
    for (size_t k = 0; k < COUNT_OF(MISTAKES); k++) {
        copy_with_edit("all.py", "few.py", "\"pair_force\", \"growth\", \"columns\", \"diffusion\", \"seed\"",
                       MISTAKES[k][1]);
        copy_with_edit("few.py", "wrong.py", MISTAKES[k][2], MISTAKES[k][3]);
        assert_contains(
            assert_exit(1,
                        "pbdcheck verify %s --set 'checks=[agreement]' --backend external --no-figures "
                        "--fail-fast --solver 'python3 wrong.py'",
                        MISTAKES[k][0])
                .out,
            "over the limit");
    }
}

TEST(a_scheme_that_settles_on_a_wrong_answer_is_refined_only_once)
{
    assert_exit(0, "cp \"$PROJECT/examples/solver.py\" ours.py");
    copy_with_edit("ours.py", "own.py", "\"serve\": True,", "'serve': True, 'scheme': 'own',");
    copy_with_edit("own.py", "weak.py", "(s.pair_force(i, j), w[i])", "(s.pair_force(i, j), w[i] / 2)");
    assert_contains(assert_exit(1, "pbdcheck verify growing-pair --set time.end=0.125 --backend external "
                                   "--no-figures --solver 'python3 weak.py'")
                        .out,
                    "At h = 2^-12 it is");
}

#define XPBD_AGREEMENT "pbdcheck verify --set 'checks=[agreement]' --backend external --no-figures "

TEST(the_xpbd_example_takes_the_models_step)
{
    assert_exit(0, "cp \"$PROJECT/examples/xpbd_solver.py\" right.py");
    const Printed printed = assert_exit(
        0, XPBD_AGREEMENT
        "--solver 'python3 right.py' xpbd-options-2d xpbd-seams-3d xpbd-extensions-2d xpbd-rarities");
    assert_contains(printed.out, " 0 failed, 0 skipped");
    copy_with_edit("right.py", "wrong.py", "multipliers[k] += delta", "pass");
    assert_exit(1, XPBD_AGREEMENT "--solver 'python3 wrong.py' --fail-fast xpbd-options-2d");
}

TEST(the_manuals_walk_through_leads_to_the_bug)
{
    const char *manual = read_whole(PROJECT_ROOT "/docs/guide/regression-test.md");
    assert_exit(0, "cp -r \"$PROJECT/examples\" .");
    const char *printed = "";
    size_t commands = 0;
    for (const char *line = strstr(manual, "\n    $ "); line;
         line = strstr(line + 1, "\n    $ "), commands++) {
        const char *command = line + strlen("\n    $ ");
        const int length = (int)strcspn(command, "\n");
        const bool shows_a_failure = command[length + 5] != '$';
        printed = assert_exit(shows_a_failure, "%.*s", length, command).out;
        assert_null(strstr(printed, "another scheme"));
    }
    assert_int_equal(commands, 5);
    assert_contains(printed, "2 particles in 2 frames");
    const json_t *result = saved_result("results", "agreement", "external");
    for (const char *const *part =
             (const char *[]){"The failure needs a seam", "Likely cause: pairs at the seam are missed",
                              "The replay has 2 particles and 1 step", NULL};
         *part; part++) {
        assert_contains(text_at(result, "reason"), *part);
        assert_contains(manual, *part);
    }
    assert_contains(manual, text_at(result, "replay"));
    assert_exit(0, "test -s results/crowd/agreement-external-map.png");
    assert_exit(1, "%s --no-figures", text_at(result, "replay"));
    assert_exit(0, "cp examples/solver.py mine.py && %s --no-figures", text_at(result, "replay"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_example_passes_the_quick_suite),
        cmocka_unit_test(a_sweep_in_place_keeps_momentum_when_one_heavy_disc_touches_hundreds),
        cmocka_unit_test(faults_in_the_velocity_jump_of_the_example_are_found),
        cmocka_unit_test(mistakes_in_cell_models_are_found_with_no_other_feature),
        cmocka_unit_test(a_scheme_that_settles_on_a_wrong_answer_is_refined_only_once),
        cmocka_unit_test(the_xpbd_example_takes_the_models_step),
        cmocka_unit_test(the_manuals_walk_through_leads_to_the_bug),
    };
    return cmocka_run_group_tests(tests, prepare_python, NULL);
}
