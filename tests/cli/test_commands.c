// Help, options, exit statuses, and machines that lack a driver, gnuplot or a terminal.
#include "support/program.h"

#include "util/files.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#define NO_OPENCL "mkdir -p no-drivers && OCL_ICD_VENDORS=no-drivers "
#define ON_REFERENCE "pbdcheck verify pair.yaml --backend reference "

static int write_experiment(__attribute__((unused)) void **state)
{
    scratch_file("pair.yaml", COLLISION "checks: [momentum, agreement]\n");
    return 0;
}

TEST(help_and_the_manual_cover_every_command_and_option)
{
    assert_string_equal(assert_exit(0, "pbdcheck --version").out, "pbdcheck " PBDCHECK_VERSION "\n");
    assert_contains(assert_exit(2, "pbdcheck").err, "Usage:");
    const char *manual = read_whole(PROJECT_ROOT "/docs/reference/commands.md"),
               *help = assert_exit(0, "pbdcheck --help").out;
    size_t commands = 0;
    for (const char *row = strstr(help, "\n  "); row; row = strstr(row + 1, "\n  "), commands++) {
        char name[64];
        FORMAT(name, "`%.*s", (int)strcspn(row + 3, " "), row + 3);
        assert_contains(manual, name);
        const char *page = strcmp(name, "`audit") == 0  ? read_whole(PROJECT_ROOT "/docs/reference/audit.md")
                           : strcmp(name, "`view") == 0 ? read_whole(PROJECT_ROOT "/docs/reference/view.md")
                                                        : "",
                   *options = assert_exit(0, "pbdcheck %s --help", name + 1).out;
        assert_string_equal(assert_exit(0, "pbdcheck help %s", name + 1).out, options);
        for (const char *option = strstr(options, " --"); option; option = strstr(option + 1, " --")) {
            FORMAT(name, "%.*s", (int)strspn(option + 1, "-abcdefghijklmnopqrstuvwxyz"), option + 1);
            assert_contains(strstr(page, name) ? page : manual, name);
        }
    }
    assert_true(commands >= 9);
}

TEST(a_wrong_command_line_exits_2_with_the_cause)
{
    static const char *const SLIPS[][2] = {
        {"verfy", "did you mean 'verify'"},
        {"verify --basline x", "did you mean 'baseline'"},
        {"verify -z", "unknown option 'z'"},
        {"verify --out", "--out needs a value"},
        {"verify --out ''", "not an empty word"},
        {"run --help=1", "--help takes no value"},
        {"verify --no-figures=1", "--no-figures takes no value"},
        {"verify nowhere.yaml", "nowhere.yaml: no such file"},
        {"verify slide.yaml", "slide.yaml: no such file"},
        {"verify pair.yaml --backend cuda", "unknown backend 'cuda'"},
        {"verify pair.yaml --backend external", "needs --solver"},
        {"verify pair.yaml --backend reference --device cpu", "do not go with"},
        {"verify pair.yaml --device cpu --solver true", "does not go with"},
        {"verify pair.yaml --solver \"a 'b\"", "unclosed quote"},
        {"verify pair.yaml --timeout 0", "positive number"},
        {"verify pair.yaml --kernels nowhere", "no kernel files"},
        {"verify pair.yaml --baseline pair.yaml", "pair.yaml:1"},
        {"run pair.yaml", "needs -o FILE"},
        {"run pair.yaml -o a.txt", "must end in .csv"},
        {"run pair.yaml -o a.csv --every 1.5", "whole number"},
        {"run pbd -o a.csv", "one experiment"},
        {"neighbors a.csv", "needs --cutoff"},
        {"compare a.csv", "usage: pbdcheck compare A B"},
        {"faults no-such-fault", "no-such-fault"},
        {"figures nowhere", "no saved results"},
        {"list scene", "did you mean 'scenes'"},
        {"export", "usage:"},
    };
    for (size_t k = 0; k < COUNT_OF(SLIPS); k++)
        assert_contains(assert_exit(2, "pbdcheck %s", SLIPS[k][0]).err, SLIPS[k][1]);
}

TEST(lists_name_what_is_built_in)
{
    const char *all = assert_exit(0, "pbdcheck list").out;
    for (const char *const *name =
             (const char *[]){"seam-pair", "sunflower:", "agreement:", "relaxation", NULL};
         *name; name++)
        assert_contains(all, *name);
    assert_null(strstr(assert_exit(0, "pbdcheck list scenes").out, "relaxation"));
    assert_contains(assert_exit(0, "pbdcheck devices").out, "(default)");
}

TEST(what_cannot_run_exits_3)
{
    assert_contains(assert_exit(3, "pbdcheck verify pair.yaml --device 99").err, "no OpenCL device");
    assert_contains(assert_exit(3, "pbdcheck run pair.yaml -o a.csv --device no-such-name").err,
                    "no-such-name");
    assert_contains(assert_exit(3, ON_REFERENCE "--no-figures --set 'checks=[agreement]'").err,
                    "nothing was checked");
    assert_contains(assert_exit(3, ON_REFERENCE "--out pair.yaml").err, "cannot make the folder");
    assert_contains(assert_exit(3, "pbdcheck list > /dev/full").err, "cannot write");
}

TEST(a_full_disk_leaves_the_old_file_and_no_part_of_the_new)
{
    scratch_file("disk/a.csv", "old");
    assert_contains(assert_exit(3, "ulimit -f 1 && pbdcheck run pair.yaml --every 1 -o disk/a.csv").err,
                    "cannot write");
    assert_string_equal(assert_exit(0, "ls -A disk && cat disk/a.csv").out, "a.csv\nold");
}

TEST(a_killed_run_leaves_the_old_file)
{
    scratch_file("killed.csv", "old");
    assert_exit(124, "timeout 0.5 pbdcheck run pair.yaml --set time.end=2^24 --every 64 -o killed.csv");
    assert_string_equal(read_whole(scratch_path("killed.csv")), "old");
}

TEST(without_opencl_the_reference_is_checked_and_never_stands_in)
{
    assert_exit(0, NO_OPENCL "pbdcheck verify pair.yaml --no-figures --out bare");
    assert_verdict("bare", "momentum", "reference", "pass");
    assert_verdict("bare", "momentum", "opencl", "skip");
    assert_contains(text_at(saved_result("bare", "agreement", "opencl"), "reason"), "OpenCL");
    scratch_file("point.csv", "x,y\n0,0\n");
    static const char *const ASKING[] = {"verify pair.yaml --backend opencl", "verify pair.yaml --device cpu",
                                         "run pair.yaml -o never.csv --backend opencl",
                                         "neighbors point.csv --cutoff 1 --backend opencl", "devices"};
    for (size_t k = 0; k < COUNT_OF(ASKING); k++)
        assert_contains(assert_exit(3, NO_OPENCL "pbdcheck %s", ASKING[k]).err, "OpenCL");
    assert_false(file_exists(scratch_path("never.csv")));
}

TEST(without_gnuplot_the_verdicts_stand_and_figures_come_later)
{
    const Printed printed = assert_exit(0, "program=$(command -v pbdcheck) && PATH=/nowhere \"$program\" "
                                           "verify pair.yaml --backend reference --out later");
    assert_contains(printed.out, "1 passed");
    assert_contains(printed.err, "gnuplot");
    assert_string_equal(strchr(printed.err, '\n'), "\n");
    assert_false(file_exists(scratch_path("later/pair/momentum.png")));
    assert_contains(assert_exit(0, "pbdcheck figures later").out, "2 figures");
    assert_exit(0, "test -s later/pair/momentum.png && test -s later/pair/scene.pdf");
}

static bool is_colored_on_a_terminal(const char *environment)
{
    const int terminal = posix_openpt(O_RDWR | O_NOCTTY);
    assert_true(terminal >= 0 && grantpt(terminal) == 0 && unlockpt(terminal) == 0);
    assert_exit(0, "%s " ON_REFERENCE "--no-figures > %s", environment, ptsname(terminal));
    Text shown = {0};
    char block[256];
    for (ssize_t got; (got = read(terminal, block, sizeof block)) > 0;)
        text_append(&shown, block, (size_t)got);
    close(terminal);
    assert_contains(text_string(&shown), "momentum");
    const bool colored = strchr(text_string(&shown), '\033') != NULL;
    text_free(&shown);
    return colored;
}

TEST(color_is_for_terminals_only)
{
    assert_true(is_colored_on_a_terminal("TERM=xterm NO_COLOR="));
    assert_false(is_colored_on_a_terminal("TERM=xterm NO_COLOR=1"));
    assert_false(is_colored_on_a_terminal("TERM=dumb NO_COLOR="));
    assert_null(strchr(assert_exit(0, "TERM=xterm NO_COLOR= " ON_REFERENCE "--no-figures").out, '\033'));
}

TEST(a_fault_that_only_a_listed_check_catches_gets_that_column)
{
    scratch_file("far.yaml",
                 "model: pbd\ntime: {end: 2, step: 2^-6}\n"
                 "particles: {list: [{x: 64, y: 64, fixed: true}, {x: 62.9, y: 64.3, fx: 1}]}\n"
                 "checks: [{precision: {oracle: sliding, from: 2^-12, to: 2^-14, every: 2^-4}}]\n");
    scratch_file("lost.yaml",
                 "summary: corrections are not compensated\nmodels: [pbd]\nexperiment: far.yaml\n"
                 "edits:\n- file: pbd/contact.cl\n  find: 'moved(s, i, x.xyz, correction)'\n"
                 "  replace: 'x.xyz + correction'\n");
    assert_contains(assert_exit(0, "pbdcheck faults lost.yaml --no-figures --out own").out,
                    "caught  precision\n");
    assert_contains(read_whole(scratch_path("own/faults.csv")), "lost,material,0,0,\nlost,precision,1,0,\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(help_and_the_manual_cover_every_command_and_option),
        cmocka_unit_test(a_wrong_command_line_exits_2_with_the_cause),
        cmocka_unit_test(lists_name_what_is_built_in),
        cmocka_unit_test(what_cannot_run_exits_3),
        cmocka_unit_test(a_full_disk_leaves_the_old_file_and_no_part_of_the_new),
        cmocka_unit_test(a_killed_run_leaves_the_old_file),
        cmocka_unit_test(without_opencl_the_reference_is_checked_and_never_stands_in),
        cmocka_unit_test(without_gnuplot_the_verdicts_stand_and_figures_come_later),
        cmocka_unit_test(color_is_for_terminals_only),
        cmocka_unit_test(a_fault_that_only_a_listed_check_catches_gets_that_column),
    };
    return cmocka_run_group_tests(tests, write_experiment, NULL);
}
