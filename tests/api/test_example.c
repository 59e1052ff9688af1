// examples/c-api, linked with the shared library as a user links it.
#include "support/program.h"
#include "util/text.h"

#include <string.h>

#define LINK \
    "-I\"$PROJECT/src/include\" -L'" LIBRARY_FOLDER "' -Wl,-rpath,'" LIBRARY_FOLDER "' -lpbdcheck -lm"

static int copy_example(__attribute__((unused)) void **state)
{
    assert_exit(0, "cp \"$PROJECT\"/examples/c-api/*.[ch] . && " USER_CC
                   " -c -I\"$PROJECT/src/include\" test_solver.c");
    return 0;
}

TEST(the_example_passes_and_leaves_reports)
{
    const Printed printed = assert_exit(0, "'" EXAMPLE_PATH "'");
    assert_contains(printed.out, "generated cases pass up to");
    assert_string_equal(printed.err, "");
    assert_contains(printed.out, "declined the case: it has only the lexicographic sweep");
    const json_t *results = json_object_get(saved_report("results"), "results"), *result;
    size_t k, passed = 0;
    json_array_foreach (results, k, result) {
        assert_string_equal(text_at(result, "backend"), "external");
        passed += strcmp(text_at(result, "verdict"), "pass") == 0;
    }
    assert_true(passed >= 25);
    assert_contains(read_whole(scratch_path("results/junit.xml")), "name=\"agreement (external)\" time=");
}

TEST(a_subtle_bug_fails_and_its_replay_does_too)
{
    static const char *const BUGS[][3] = {
        {"remainder(", "fmod(", "seam-pair"},
        {"normal * wj /", "normal * wi /", "pbd-sequence-3d"},
        {"- distance;", "- distance - 1e-9;", "pbd-sequence-2d"},
        {"axis == 0 ? -1 : 0", "0", "pbd-ties"},
    };
    for (size_t k = 0; k < COUNT_OF(BUGS); k++) {
        copy_with_edit("solver.c", "broken.c", BUGS[k][0], BUGS[k][1]);
        assert_exit(0, USER_CC " test_solver.o broken.c -o broken " LINK);
        assert_exit(1, "./broken %s", BUGS[k][2]);
        assert_contains(read_whole(scratch_path("results/junit.xml")), "<failure");
        const char *replay = text_at(saved_result("results", "agreement", "external"), "replay");
        assert_exit(0, "cp '%s' replay.yaml", replay);
        assert_exit(1, "./broken replay.yaml");
        assert_exit(0, "'" EXAMPLE_PATH "' replay.yaml");
    }
}

TEST(the_library_exports_the_header_and_nothing_else)
{
    const char *exported =
        assert_exit(0, "nm -D --defined-only -j '" LIBRARY_FOLDER "/libpbdcheck.so' | sort").out;
    const char *declared =
        assert_exit(0, "grep -o 'pbdcheck_[a-z_]*(' \"$PROJECT/src/include/pbdcheck.h\" | tr -d '(' | sort")
            .out;
    assert_contains(exported, "pbdcheck_verify\n");
    assert_string_equal(exported, declared);
    assert_exit(0,
                "for name in $(nm -D --defined-only -j '" LIBRARY_FOLDER "/libpbdcheck.so'); do "
                "grep -q \"$name(\" \"$PROJECT/docs/reference/c-api.md\" || { echo $name; exit 1; }; done");
}

TEST(a_users_names_do_not_replace_ours)
{
    scratch_file("clash.c", "#include <stdlib.h>\n"
                            "void text_append(void) { abort(); }\n"
                            "void vec_add(void) { abort(); }\n"
                            "void pool_alloc(void) { abort(); }\n"
                            "int MODELS;\n");
    assert_exit(0, USER_CC " -rdynamic test_solver.o solver.c clash.c -o clash " LINK " && ./clash slide");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_example_passes_and_leaves_reports),
        cmocka_unit_test(a_subtle_bug_fails_and_its_replay_does_too),
        cmocka_unit_test(the_library_exports_the_header_and_nothing_else),
        cmocka_unit_test(a_users_names_do_not_replace_ours),
    };
    return cmocka_run_group_tests(tests, copy_example, NULL);
}
