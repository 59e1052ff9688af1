// The protocol, with solvers that misbehave. Each is a shell script around the example solver.
#include "support/program.h"

#include "util/files.h"

#define VERIFY "pbdcheck verify pair.yaml --no-figures --solver 'sh solver.sh' "
#define PLAIN "\"models\": [\"pbd\", \"neighbors\"], \"dimensions\": [2], \"precision\": \"double\""

// In `body`, `solve` writes the right output to $out, and `edit SCRIPT` applies sed to it.
static void write_solver(const char *description, const char *body)
{
    char script[2048];
    FORMAT(script,
           "verb=$1 case=$2 out=$3\n"
           "solve() { python3 \"$PROJECT/examples/solver.py\" \"$verb\" \"$case\" \"$out\"; }\n"
           "edit() { solve && sed -i \"$1\" \"$out\"; }\n"
           "if [ \"$verb\" = describe ]; then echo '{%s}'; exit; fi\n"
           "echo 'my last words' >&2\n%s\n",
           description, body);
    scratch_file("solver.sh", script);
    scratch_file("pair.yaml", COLLISION "checks: [momentum, agreement]\n");
}

static const char *reason_of(const char *check)
{
    return text_at(saved_result("results", check, "external"), "reason");
}

TEST(a_solver_that_breaks_the_protocol_is_an_error_and_other_results_are_kept)
{
    static const char *const FAULTS[][2] = {
        {"exit 5", "exited with status 5"},
        {"seq 100000 >&2; echo 'my last words' >&2; exit 1", "\n100000\n"},
        {"kill -s KILL $$", "crashed with signal 9"},
        {"true", "OUT.csv: cannot open"},
        {": > \"$out\"", "empty"},
        {"printf '\\001\\000\\377' > \"$out\"", "not text"},
        {"echo 'step,id,x,y' > \"$out\"", "vx"},
        {"edit '6s/,4.3,/,oops,/'", "OUT.csv:6:"},
        {"edit 7d", "particle 1 is missing from the frame of step 2"},
        {"edit /^3,/d", "the frame of step 3 is missing"},
        {"edit /^32,/d", "the frame of step 32 is missing"},
        {"edit 6p", "particle 0 comes again at step 2"},
        {"edit '6s/^2,0.125,0,/2,0.125,9,/'", "the case has no particle 9"},
        {"edit '$a33,9,0,1,1,0,0,0,0'", "the case has only 32 steps"},
    };
    for (size_t k = 0; k < COUNT_OF(FAULTS); k++) {
        write_solver(PLAIN, FAULTS[k][0]);
        assert_contains(assert_exit(3, VERIFY).out, "my last words");
        assert_verdict("results", "agreement", "external", "error");
        assert_contains(reason_of("agreement"), FAULTS[k][1]);
        assert_verdict("results", "momentum", "reference", "pass");
    }
}

TEST(a_solver_that_hangs_is_stopped_and_leaves_no_files)
{
    write_solver(PLAIN, "sleep 100");
    assert_exit(3, "mkdir temporary && TMPDIR=temporary " VERIFY "--timeout 1");
    assert_contains(reason_of("agreement"), "timed out after 1 s");
    assert_contains(reason_of("agreement"), "my last words");
    assert_verdict("results", "momentum", "reference", "pass");
    assert_exit(0, "rmdir temporary");
}

TEST(nan_fails_and_is_replayed_from_the_last_finite_state)
{
    assert_exit(0, "cp \"$PROJECT/examples/solver.py\" .");
    copy_with_edit("solver.py", "nan.py", "normal = unit(r) if any(r)", "normal = [math.nan] * 3 if any(r)");
    scratch_file("pair.yaml", COLLISION "checks: [agreement]\n");
    assert_exit(1, "pbdcheck verify pair.yaml --no-figures --solver 'python3 nan.py'");
    const json_t *result = saved_result("results", "agreement", "external");
    assert_contains(text_at(result, "reason"), "particle 0 is not finite at step 9");
    assert_near(metric_of(result, "replay_steps"), 1, 0);
    assert_contains(assert_exit(1, "%s --no-figures", text_at(result, "replay")).out, "not finite at step 1");
}

TEST(a_wrong_answer_fails_and_outranks_an_error)
{
    // This solver never moves its particles, and has no search.
    write_solver(PLAIN, "[ $verb = run ] && sed -i 's/\"step\": [^,]*/\"step\": 1e-300/' \"$case\" && solve");
    assert_exit(1, VERIFY "--set 'checks=[agreement, neighbors]'");
    assert_verdict("results", "agreement", "external", "fail");
    assert_verdict("results", "neighbors", "external", "error");
}

TEST(a_pair_list_must_be_exact)
{
    static const char *const EDITS[] = {"/^1,0/d", "/^1,0/p", "1a0,0"};
    for (size_t k = 0; k < COUNT_OF(EDITS); k++) {
        char body[64];
        FORMAT(body, "edit '%s'", EDITS[k]);
        write_solver(PLAIN, body);
        assert_exit(1,
                    VERIFY "--set 'checks=[{neighbors: {start_only: true}}]' --set parameters.radius=1.25");
        assert_verdict("results", "neighbors", "external", "fail");
    }
}

TEST(a_search_is_held_to_what_it_declares_of_ties)
{
    const char *tie = "--set 'particles.list=[{x: 1, y: 1}, {x: 2, y: 1}, {x: 1, y: 1.5}]' "
                      "--set 'checks=[{neighbors: {start_only: true, cutoff: 1}}]'";
    for (int counts = 0; counts < 2; counts++) {
        for (int declares = 0; declares < 2; declares++) {
            write_solver(declares ? PLAIN ", \"search\": {\"inclusive\": true}" : PLAIN,
                         counts ? "solve; printf '0,1\\n1,0\\n' >> \"$out\"" : "solve");
            assert_exit(counts != declares, VERIFY "%s", tie);
            assert_contains(reason_of("neighbors"), counts == declares ? "match"
                                                    : counts           ? "wrongly lists"
                                                                       : "misses");
        }
    }
}

TEST(a_search_may_refuse_half_the_box_if_it_says_so)
{
    const char *picky = "grep -o '\"cutoff\": 3...' \"$case\" >> seen; "
                        "! grep -q '\"cutoff\": 4' \"$case\" && solve";
    write_solver(PLAIN, picky);
    assert_exit(3, VERIFY "--set 'checks=[neighbors]'");
    write_solver(PLAIN ", \"search\": {\"half_box\": false}", picky);
    assert_exit(0, VERIFY "--set 'checks=[neighbors]'");
    assert_contains(read_whole(scratch_path("seen")), "3.99");
}

TEST(rows_may_come_in_any_order_within_a_frame_and_frames_may_be_too_many)
{
    write_solver(PLAIN, "sed -i 's/\"every\": [0-9]*/\"every\": 1/' \"$case\" && edit '2{h;d};3G'");
    assert_exit(0, "pbdcheck run pair.yaml -o theirs.csv --every 5 --solver 'sh solver.sh'");
    // 32 steps of a few roundings each, at coordinates up to 8.
    assert_contains(assert_exit(0, "pbdcheck run pair.yaml -o ours.csv --every 5 && pbdcheck compare "
                                   "ours.csv theirs.csv --box 8,8 --tolerance 1e-13")
                        .out,
                    "2 particles in 8 frames\n");
}

TEST(the_declared_precision_sets_the_tolerance)
{
    const char *round_to_float = "solve && awk -F, -v OFS=, 'NR > 1 {for (k = 4; k <= NF; k++) $k = "
                                 "sprintf(\"%.8g\", $k)} 1' \"$out\" > rounded && mv rounded \"$out\"";
    write_solver("\"models\": [\"pbd\"], \"dimensions\": [2], \"precision\": \"single\"", round_to_float);
    assert_exit(0, VERIFY);
    write_solver(PLAIN, round_to_float);
    assert_exit(1, VERIFY "--set 'checks=[agreement]'");
}

TEST(a_case_goes_only_to_a_solver_that_claims_it)
{
    static const struct {
        const char *description, *options, *reason;
    } CASES[] = {
        {PLAIN, "", "this case: my last words"},
        {"\"models\": [\"pbf\"], \"dimensions\": [2], \"precision\": \"double\"", "",
         "'pbd' among its models"},
        {"\"models\": [\"pbd\"], \"dimensions\": [3], \"precision\": \"double\"", "",
         "2 among its dimensions"},
        {PLAIN ", \"supports\": {\"sweep\": [\"jacobi\"]}", "", "'sweep'"},
        {PLAIN ", \"supports\": {\"sweep\": \"jacobi\"}", "", "'sweep'"},
        {PLAIN ", \"supports\": {\"sweep\": [\"jacobi\"]}", "--set parameters.sweep=jacobi",
         "this case: my last words"},
        {PLAIN ", \"supports\": {\"sweeps\": false}", "--set parameters.sweeps=2", "'sweeps'"},
        {PLAIN, "--set parameters.sweep=shuffled", "'seed'"},
        {PLAIN ", \"supports\": {\"seed\": true}", "--set parameters.sweep=shuffled",
         "this case: my last words"},
    };
    for (size_t k = 0; k < COUNT_OF(CASES); k++) {
        write_solver(CASES[k].description, "exit 77");
        assert_contains(assert_exit(3, VERIFY "%s", CASES[k].options).err, "nothing was checked");
        assert_verdict("results", "agreement", "external", "skip");
        assert_contains(reason_of("agreement"), CASES[k].reason);
    }
}

TEST(a_bad_description_exits_3_with_the_cause)
{
    static const char *const FAULTS[][2] = {
        {"oops", "not JSON"},
        {"", "'models'"},
        {"\"models\": [\"pbd\"], \"dimensions\": 2", "'dimensions'"},
        {"\"models\": [\"pbd\"], \"dimensions\": [2], \"precision\": \"half\"", "'precision'"},
        {PLAIN ", \"supports\": []", "'supports'"},
        {PLAIN ", \"serve\": \"yes\"", "'serve' to be true or false"},
        {"\"models\": [\"PBD\"], \"dimensions\": [2], \"precision\": \"double\"", "did you mean 'pbd'?"},
    };
    for (size_t k = 0; k < COUNT_OF(FAULTS); k++) {
        write_solver(FAULTS[k][0], "");
        assert_contains(assert_exit(3, VERIFY).err, FAULTS[k][1]);
    }
    assert_contains(assert_exit(3, "pbdcheck verify pair.yaml --solver ./nowhere").err,
                    "cannot start './nowhere'");
}

TEST(banners_may_surround_the_description)
{
    static const char *const BANNERS[] = {"Solver 1.0\\n", "no newline", "{threads: 4} {\"a\": {}} {",
                                          "pbdcheck: "};
    for (size_t k = 0; k < COUNT_OF(BANNERS); k++) {
        char script[256];
        FORMAT(script, "printf '%s'; sh solver.sh \"$@\"; echo 'Total time: {0}'\n", BANNERS[k]);
        write_solver(PLAIN, "solve");
        scratch_file("loud.sh", script);
        assert_exit(0, "pbdcheck run pair.yaml -o a.csv --solver 'sh loud.sh'");
        write_solver(PLAIN ", \"supports\": {},\n\noops", "");
        assert_contains(assert_exit(3, "pbdcheck run pair.yaml -o a.csv --solver 'sh loud.sh'").err,
                        k == 0 ? "'oops', on line 4" : "'oops', on line 3");
    }
}

TEST(the_command_is_split_into_words_and_meets_no_shell)
{
    write_solver(PLAIN, "");
    scratch_file("my words.sh", "printf '[%s]' \"$@\" >&2; exit 1\n");
    assert_contains(
        assert_exit(3, "pbdcheck verify pair.yaml --solver 'sh \"my words.sh\" a\\ b \"\" $HOME >out *'").err,
        "[a b][][$HOME][>out][*][describe]");
}

TEST(the_case_file_has_every_key_and_default)
{
    write_solver(PLAIN, "cp \"$case\" seen.json; exit 77");
    assert_exit(
        3, "pbdcheck run pair.yaml -o a.csv --solver 'sh solver.sh' --set box.periodic=x --set "
           "'particles.list=[{id: 9, x: -1, y: 2, fixed: true}, {id: 4, x: 3, y: 4, mass: 2, radius: 1}]'");
    json_t *seen = json_load_file(scratch_path("seen.json"), 0, NULL);
    json_t *expected = json_loads(
        "{\"model\": \"pbd\", \"dimension\": 2, \"start\": 0.0, \"step\": 0.0625, \"steps\": 32, \"every\": "
        "32,"
        "\"count\": 2, \"cutoff\": null, \"box\": {\"size\": [8.0, 8.0], \"origin\": [0.0, 0.0], "
        "\"periodic\": [true, "
        "false]},"
        "\"parameters\": {\"sweep\": \"lexicographic\", \"sweeps\": 1, \"relaxation\": 0.5, \"seed\": null,"
        "\"radius\": 0.5, \"force\": [0.0, 0.0], \"attraction\": 0.0, \"center\": [0.0, 0.0],"
        "\"constants\": null, \"field\": null, \"exact\": null, \"adhesion\": 0.0, \"adhesion_range\": 0.25,"
        "\"pair_force\": null, \"pair_range\": null, \"diffusion\": 0.0, \"growth\": null, \"links\": []},"
        "\"particles\": {\"id\": [4, 9], \"x\": [3.0, 7.0], \"y\": [4.0, 2.0], \"z\": [0.0, 0.0],"
        "\"vx\": [0.0, 0.0], \"vy\": [0.0, 0.0], \"vz\": [0.0, 0.0], \"radius\": [1.0, 0.5], \"mass\": [2.0, "
        "1.0],"
        "\"fixed\": [0, 1], \"fx\": [0.0, 0.0], \"fy\": [0.0, 0.0], \"fz\": [0.0, 0.0]}}",
        0, NULL);
    assert_true(json_equal(seen, expected));
    json_decref(seen);
    json_decref(expected);
}

TEST(a_solver_that_claims_a_model_does_not_pass_on_its_search_alone)
{
    const char *checks =
        "--set 'checks=[agreement, {neighbors: {start_only: true}}]' --set parameters.radius=1.25";
    write_solver(PLAIN ", \"supports\": {\"sweep\": [\"gauss-seidel\"]}", "solve");
    assert_contains(assert_exit(3, VERIFY "%s", checks).err, "nothing was checked but the search");
    assert_verdict("results", "neighbors", "external", "pass");
    write_solver("\"models\": [\"neighbors\"], \"dimensions\": [2], \"precision\": \"double\"", "solve");
    assert_contains(assert_exit(3, VERIFY "%s", checks).err, "pair: agreement on external");
    assert_exit(0, VERIFY "%s --set skip_unsuited=true", checks);
    assert_exit(0, VERIFY "%s --set checks=null", checks);
}

TEST(fixed_particles_outside_pbd_reach_only_a_solver_that_lists_them)
{
#define BOUNCE "\"models\": [\"bounce\"], \"dimensions\": [2], \"precision\": \"double\""
    const char *ball =
        "--set model=bounce --set 'particles.list=[{x: 1, y: 1, fixed: 1}, {x: 3, y: 3, vx: 1}]'";
    write_solver(BOUNCE, "exit 5");
    assert_exit(3, VERIFY "%s", ball);
    assert_contains(reason_of("agreement"), "does not list 'fixed'");
    write_solver(BOUNCE ", \"supports\": {\"fixed\": true}", "exit 5");
    assert_exit(3, VERIFY "%s", ball);
    assert_contains(reason_of("agreement"), "exited with status 5");
}

TEST(keys_of_a_description_that_are_not_read_are_named)
{
    write_solver(PLAIN ", \"suports\": {}, \"supports\": {\"link\": true, \"fixed\": true, \"field\": true}",
                 "solve");
    assert_contains(assert_exit(0, VERIFY).err, "not read: 'suports', 'supports.link'\n");
}

TEST(junit_is_green_only_after_a_run_that_passed)
{
    const char *junit = scratch_path("results/junit.xml");
    write_solver(PLAIN, "solve");
    assert_exit(0, VERIFY "&& cp results/report.json good.json");
    assert_contains(read_whole(junit), "tests=\"3\" failures=\"0\" errors=\"0\"");
    assert_exit(3, "pbdcheck verify pair.yaml --solver ./nowhere");
    assert_contains(read_whole(junit), "tests=\"1\" failures=\"0\" errors=\"1\"");
    assert_verdict("results", "run", "all", "error");
    assert_exit(1, VERIFY "--set 'checks=[agreement]' --baseline good.json");
    assert_contains(read_whole(junit), "<failure message=\"worse than the baseline in 2 of");
    write_solver(PLAIN, "exit 77");
    assert_exit(3, VERIFY);
    assert_contains(read_whole(junit), "<error message=\"the solver does not support");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_solver_that_breaks_the_protocol_is_an_error_and_other_results_are_kept),
        cmocka_unit_test(a_solver_that_hangs_is_stopped_and_leaves_no_files),
        cmocka_unit_test(nan_fails_and_is_replayed_from_the_last_finite_state),
        cmocka_unit_test(a_wrong_answer_fails_and_outranks_an_error),
        cmocka_unit_test(a_pair_list_must_be_exact),
        cmocka_unit_test(a_search_is_held_to_what_it_declares_of_ties),
        cmocka_unit_test(a_search_may_refuse_half_the_box_if_it_says_so),
        cmocka_unit_test(rows_may_come_in_any_order_within_a_frame_and_frames_may_be_too_many),
        cmocka_unit_test(the_declared_precision_sets_the_tolerance),
        cmocka_unit_test(a_case_goes_only_to_a_solver_that_claims_it),
        cmocka_unit_test(a_bad_description_exits_3_with_the_cause),
        cmocka_unit_test(banners_may_surround_the_description),
        cmocka_unit_test(the_command_is_split_into_words_and_meets_no_shell),
        cmocka_unit_test(the_case_file_has_every_key_and_default),
        cmocka_unit_test(a_solver_that_claims_a_model_does_not_pass_on_its_search_alone),
        cmocka_unit_test(fixed_particles_outside_pbd_reach_only_a_solver_that_lists_them),
        cmocka_unit_test(keys_of_a_description_that_are_not_read_are_named),
        cmocka_unit_test(junit_is_green_only_after_a_run_that_passed),
    };
    return cmocka_run_group_tests(tests, prepare_python, NULL);
}
