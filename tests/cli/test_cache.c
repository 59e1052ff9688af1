// A rerun reuses all that it may, and nothing else.
#include "support/program.h"

#include <string.h>

#define VERIFY "pbdcheck verify --no-figures "
#define REFERENCE VERIFY "--backend reference "
#define OWN_SOLVER VERIFY "--backend external --solver 'sh solver.sh' "
#define SAME_FILES "diff -r -x '.pbdcheck-*' -x index.html "

#define FROM_FILE "model: pbd\nparticles: {file: pair.csv}\ntime: {end: 1, step: 2^-5}\n"
#define PAIR "x,y,fx\n3,4.3,1\n4.5,4,0\n"

static void assert_computed(Printed printed)
{
    assert_null(strstr(printed.out, "Reused"));
}

// The solver counts its runs in `calls`, and then does as `before` says. No rung is too short to keep.
static void write_solver(const char *before)
{
    scratch_file("before.sh", before);
    scratch_file("calls", "");
    scratch_file("solver.sh",
                 "if [ \"$1\" = run ]; then echo >> calls; sleep 0.03; . ./before.sh; fi\n"
                 "python3 \"$PROJECT/examples/solver.py\" \"$@\" | sed 's/\"serve\": true, //'\n");
}

static size_t calls(void)
{
    return strlen(read_whole(scratch_path("calls")));
}

TEST(a_rerun_writes_the_same_files_as_any_number_of_threads_without_the_cache)
{
    const char *suite = "pbd-walls-2d seam-pair pbd-ties";
    assert_computed(assert_exit(0, "OMP_NUM_THREADS=1 " VERIFY "%s --no-cache --out plain", suite));
    assert_exit(1, "test -e plain/.pbdcheck-cache");
    assert_exit(0, "OMP_NUM_THREADS=5 OMP_WAIT_POLICY=passive " VERIFY "%s --out kept", suite);
    assert_exit(0, SAME_FILES "plain kept");
    const char *reuse = strstr(assert_exit(0, VERIFY "%s --out kept", suite).out, "Reused ");
    assert_non_null(reuse);
    char *rest;
    const long reused = strtol(reuse + strlen("Reused "), &rest, 10);
    assert_int_equal(reused, strtol(rest + strlen(" of "), NULL, 10));
    assert_exit(0, SAME_FILES "plain kept");
    assert_computed(assert_exit(0, REFERENCE "pbd-ties --out kept --no-cache"));
}

TEST(whatever_determines_a_result_is_in_its_key_and_its_name_is_not)
{
    scratch_file("pair.csv", PAIR);
    scratch_file("a.yaml", FROM_FILE "checks: [momentum]\n");
    assert_computed(assert_exit(0, REFERENCE "a.yaml"));
    assert_contains(
        assert_exit(0, "mkdir far && cp a.yaml far/b.yaml && cp pair.csv far && " REFERENCE "far/b.yaml").out,
        "Reused 1 of 1 results");
    assert_string_equal(text_at(saved_result("results", "momentum", "reference"), "experiment"), "b");
    static const char *const CHANGES[] = {"time.end=2",          "parameters.radius=0.5000000000000001",
                                          "parameters.sweeps=2", "checks.momentum.seam=false",
                                          "skip_unsuited=true",  "nudge.by=1e-9"};
    for (size_t k = 0; k < COUNT_OF(CHANGES); k++)
        assert_computed(assert_exit(0, REFERENCE "a.yaml --set %s", CHANGES[k]));
    assert_computed(assert_exit(0, "sed -i s/4.3/4.2/ pair.csv && " REFERENCE "a.yaml"));
    assert_computed(assert_exit(0, "cp \"$(command -v pbdcheck)\" rebuilt && echo >> rebuilt && "
                                   "./rebuilt verify --no-figures --backend reference a.yaml"));
}

TEST(a_damaged_or_foreign_entry_is_computed_again)
{
    static const char *const DAMAGE[] = {
        ": > $f",
        "truncate -s -1 $f",
        "echo >> $f",
        "printf X | dd of=$f bs=1 seek=70 conv=notrunc",
        "cp $(grep -l momentum ../../other/.pbdcheck-cache/*) $f",
    };
    scratch_file("pair.csv", PAIR);
    scratch_file("a.yaml", FROM_FILE "checks: [momentum]\n");
    assert_exit(0, REFERENCE "a.yaml --out other --set time.end=2 && " REFERENCE
                             "a.yaml --out sound && cp -r sound hurt");
    for (size_t k = 0; k < COUNT_OF(DAMAGE); k++) {
        assert_exit(0, "cd hurt/.pbdcheck-cache && for f in *; do %s || exit; done", DAMAGE[k]);
        assert_computed(assert_exit(0, REFERENCE "a.yaml --out hurt"));
        assert_exit(0, SAME_FILES "sound hurt");
    }
    const Printed printed =
        assert_exit(0, "mkdir blocked && touch blocked/.pbdcheck-cache && " REFERENCE "a.yaml --out blocked");
    assert_contains(printed.err, "a rerun will repeat some work");
}

TEST(a_users_solver_is_judged_anew_unless_it_has_an_id_and_the_same_files)
{
    scratch_file("own.yaml", COLLISION "checks: [agreement]\n");
    write_solver("");
    assert_exit(0, OWN_SOLVER "own.yaml");
    // An edit that pbdcheck cannot see, as in a module that the solver imports.
    write_solver("sed -i 's/\\[1.5,/[1.6,/' \"$2\"");
    assert_exit(1, OWN_SOLVER "own.yaml");

    write_solver("exit 9");
    assert_exit(3, OWN_SOLVER "own.yaml --solver-id v1");
    write_solver("");
    assert_computed(assert_exit(0, OWN_SOLVER "own.yaml --solver-id v1"));
    write_solver("exit 9");
    assert_contains(assert_exit(0, OWN_SOLVER "own.yaml --solver-id v1").out, "Reused 1 of 1");
    assert_exit(3, OWN_SOLVER "own.yaml --solver-id v2");
    assert_exit(3, "echo >> solver.sh && " OWN_SOLVER "own.yaml --solver-id v1");

    write_solver("echo >> solver.sh");
    assert_exit(0, OWN_SOLVER "own.yaml --solver-id v3");
    write_solver("exit 9"); // solver.sh is again as it was when that run began
    assert_exit(3, OWN_SOLVER "own.yaml --solver-id v3");
    assert_contains(assert_exit(2, REFERENCE "own.yaml --solver-id v1").err, "--solver-id needs --solver");
}

// Two seeds of four rungs each. The seventh run kills pbdcheck.
TEST(after_kill_9_only_the_run_in_flight_is_repeated)
{
    scratch_file("long.yaml", COLLISION "nudge: {by: 0.01}\nseeds: 2\n"
                                        "checks: [{convergence: {oracle: sliding, from: 2^-4, to: 2^-7}}]\n");
    const char *command = OWN_SOLVER "long.yaml --solver-id v1 --out";
    write_solver("[ $(wc -l < calls) = 7 ] && kill -s KILL $PPID");
    assert_exit(0, "TMPDIR=. %s resumed; test $? = 137", command);
    write_solver("");
    assert_contains(assert_exit(0, "%s resumed", command).out, "Reused 1 of 2 results, and 2 runs");
    assert_int_equal(calls(), 2);
    assert_exit(0, "%s whole --no-cache && " SAME_FILES "resumed whole", command);
}

TEST(a_failure_gets_its_replay_again)
{
    scratch_file("wrong.yaml", COLLISION "checks: [{momentum: {expect: fail}}]\n");
    assert_exit(1, REFERENCE "wrong.yaml --out failed");
    assert_exit(1, "rm -r failed/replay && " REFERENCE "wrong.yaml --out failed");
    assert_exit(1, "%s --no-figures", text_at(saved_result("failed", "momentum", "reference"), "replay"));
}

TEST(reused_times_say_that_they_are_old)
{
    const char *command =
        REFERENCE "slide --set 'checks=[{steps-or-sweeps: {sweeps: 2, tight: 0.02}}]' --out timed";
    assert_exit(0, "%s", command);
    assert_null(
        strstr(text_at(saved_result("timed", "steps-or-sweeps", "reference"), "reason"), "earlier run"));
    assert_exit(0, "%s", command);
    const json_t *reused = saved_result("timed", "steps-or-sweeps", "reference");
    assert_contains(text_at(reused, "reason"), "The times are from an earlier run");
    assert_near(metric_of(reused, "times_reused"), 1, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rerun_writes_the_same_files_as_any_number_of_threads_without_the_cache),
        cmocka_unit_test(whatever_determines_a_result_is_in_its_key_and_its_name_is_not),
        cmocka_unit_test(a_damaged_or_foreign_entry_is_computed_again),
        cmocka_unit_test(a_users_solver_is_judged_anew_unless_it_has_an_id_and_the_same_files),
        cmocka_unit_test(after_kill_9_only_the_run_in_flight_is_repeated),
        cmocka_unit_test(a_failure_gets_its_replay_again),
        cmocka_unit_test(reused_times_say_that_they_are_old),
    };
    return cmocka_run_group_tests(tests, prepare_python, NULL);
}
