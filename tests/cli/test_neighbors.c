#include "support/program.h"

static const char *const BACKENDS[] = {"reference", "opencl"};

#define HEADER "i,j,distance\n"
#define ACROSS_X HEADER "0,1,0.5\n1,0,0.5\n"
#define ACROSS_X_AND_Y ACROSS_X "2,3,0.5\n3,2,0.5\n"
#define XYZ(comment) "4\n" comment "\nAr 0.25 4 4\nAr 7.75 4 4\nAr 4 0.25 4\nAr 4 7.75 4\n"
#define LATTICE "Lattice=\"8 0 0 0 8 0 0 0 8\""
#define FACES "x,y\n0.25,4\n7.75,4\n4,0.25\n4,7.75\n"
#define ROW "x,y\n0.5,4\n4,4\n5,4\n"

typedef struct {
    const char *name, *content, *options, *expected;
} Example;

// Every distance is exact in float.
TEST(pairs_are_printed_in_both_directions_and_sorted)
{
    static const Example EXAMPLES[] = {
        {"a.xyz", XYZ(LATTICE), "--cutoff 1", ACROSS_X_AND_Y},
        {"a.xyz", XYZ(LATTICE " pbc=\"T F T\""), "--cutoff 1", ACROSS_X},
        {"a.xyz", XYZ(LATTICE), "--cutoff 1 --periodic x", ACROSS_X},
        {"a.xyz", XYZ(LATTICE), "--cutoff 1 --box 8,16,8", ACROSS_X},
        {"a.xyz", XYZ("plain"), "--cutoff 1", HEADER},
        {"a.csv", FACES, "--cutoff 1 --box 8,8", ACROSS_X_AND_Y},
        {"a.csv", FACES, "--cutoff 1 --box 8,8 --periodic x", ACROSS_X},
        {"a.csv", FACES, "--cutoff 1 --box 8,8 --periodic none", HEADER},
        {"a.csv", ROW, "--cutoff 4 --box 8,8", HEADER "0,1,3.5\n0,2,3.5\n1,0,3.5\n1,2,1\n2,0,3.5\n2,1,1\n"},
        {"a.csv", "x,y\n", "--cutoff 1 --box 8,8", HEADER},
        {"a.csv", "y,id,x\n0,10,0\n0,9,-0.75\n", "--cutoff 1", HEADER "9,10,0.75\n10,9,0.75\n"},
    };
    for (const Example *e = EXAMPLES; e < EXAMPLES + COUNT_OF(EXAMPLES); e++) {
        scratch_file(e->name, e->content);
        for (size_t k = 0; k < COUNT_OF(BACKENDS); k++)
            assert_string_equal(
                assert_exit(0, "pbdcheck neighbors %s %s --backend %s", e->name, e->options, BACKENDS[k]).out,
                e->expected);
    }
}

TEST(bad_input_exits_2_and_prints_no_pairs)
{
    static const Example EXAMPLES[] = {
        {"a.csv", ROW, "--cutoff 4.001 --box 8,8", "more than half the periodic box"},
        {"a.csv", ROW, "--cutoff 0 --box 8,8", "--cutoff must be a positive number"},
        {"a.csv", ROW, "--cutoff nan", "--cutoff must be a positive number"},
        {"a.csv", ROW, "--cutoff 1 --box 8", "two or three positive sides"},
        {"a.csv", ROW, "--cutoff 1 --box 8,-8", "two or three positive sides"},
        {"a.csv", ROW, "--cutoff 1 --box 8,8,8,8", "two or three positive sides"},
        {"a.csv", ROW, "--cutoff 1 --box 8,8 --periodic z", "letters from 'xy'"},
        {"a.csv", ROW, "--cutoff 1 --periodic x", "needs a box"},
        {"a.csv", "x,y\n1,2\n1,nan\n", "--cutoff 1", "a.csv:3:"},
        {"a.xyz", XYZ(LATTICE), "--cutoff 1 --box 8,8", "has a z component"},
        {"a.xyz", XYZ("Lattice=\"8 0 0 0 8 0 0 0.08.0\""), "--cutoff 1", "a.xyz:2:"},
    };
    for (const Example *e = EXAMPLES; e < EXAMPLES + COUNT_OF(EXAMPLES); e++) {
        scratch_file(e->name, e->content);
        for (size_t k = 0; k < COUNT_OF(BACKENDS); k++) {
            const Printed printed =
                assert_exit(2, "pbdcheck neighbors %s %s --backend %s", e->name, e->options, BACKENDS[k]);
            assert_contains(printed.err, e->expected);
            assert_string_equal(printed.out, "");
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pairs_are_printed_in_both_directions_and_sorted),
        cmocka_unit_test(bad_input_exits_2_and_prints_no_pairs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
