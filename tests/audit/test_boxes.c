// Runs in tilted, rotated and sheared boxes: sound ones pass, and planted faults are found.
#include "audit/discs.h"

TEST(sound_runs_in_a_tilted_or_rotated_cell_pass)
{
    for (Layout layout = DUMP; layout <= CSV; layout++) {
        RECORD("run", .seed = layout, .layout = layout, .tilt = layout % 2 ? -7 : 4,
               .turn = layout == XYZ ? 2 : 0, .every = 0.08);
        assert_exit(0, "pbdcheck audit --no-figures --out out run --require count,jumps,momentum,seam %s",
                    layout == CSV ? "--box 10,10 --tilt -7" : "");
        assert_audit("containment", layout == DUMP_UNWRAPPED ? "skip" : "pass");
    }
}

TEST(faults_in_a_tilted_cell_are_found)
{
    RECORD("run", .fault = MISSES_SEAM, .seed = 1, .tilt = 4, .end = 16, .every = 0.08);
    AUDIT(1, "run");
    assert_reason("seam", "the seam of x");
    RECORD("run", .fault = TELEPORTS, .layout = XYZ, .tilt = 4, .turn = 2, .end = 1);
    AUDIT(1, "run");
    assert_reason("jumps", "particle 17");
    RECORD("run", .fault = LEAKS, .walls = true, .tilt = 4, .end = 4);
    AUDIT(1, "run");
    assert_audit("containment", "fail");
}

TEST(gravity_is_along_the_axes_of_the_file)
{
    RECORD("run", .layout = XYZ, .format = "%.17g", .turn = M_PI / 2, .gravity = 0.5, .end = 1);
    AUDIT(0, "run --require momentum --gravity 0.5,0 --without seam");
    AUDIT(1, "run --require momentum --gravity 0,-0.5 --without seam");
    assert_reason("momentum", "--gravity 0.5,");
}

// The tilt goes through two flips.
TEST(a_tilt_that_changes_raises_no_alarm_and_hides_no_jump)
{
    const Layout layouts[] = {DUMP, DUMP_UNWRAPPED, XYZ};
    for (size_t k = 0; k < COUNT_OF(layouts); k++) {
        RECORD("run", .seed = k, .layout = layouts[k], .shear = 0.2);
        AUDIT(0, "run --require jumps,momentum,seam");
        assert_reason("momentum", "along y. Along x the images slide");
        AUDIT(0, "run --require jumps,momentum,seam --shear 0.2");
        assert_reason("momentum", layouts[k] == DUMP_UNWRAPPED ? "along y" : "along xy");
    }
    assert_contains(AUDIT(2, "run --shear 0.3").err,
                    "run:103: the tilt xy is 0.08, but the shear makes it 0.12");
    RECORD("run", .fault = TELEPORTS, .shear = 0.2, .end = 1);
    AUDIT(1, "run");
    assert_reason("jumps", "particle 18");
}

TEST(faults_at_the_sliding_seam_are_found)
{
    RECORD("run", .fault = MISSES_JUMP, .layout = CSV, .shear = 0.2, .end = 2);
    AUDIT(1, "run --box 10,10 --shear 0.2 --require momentum");
    assert_reason("momentum", "along x");
    RECORD("run", .fault = MISSES_SEAM, .seed = 1, .shear = 0.1, .end = 16, .every = 0.08);
    AUDIT(1, "run");
    assert_reason("seam", "the seam of y");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sound_runs_in_a_tilted_or_rotated_cell_pass),
        cmocka_unit_test(faults_in_a_tilted_cell_are_found),
        cmocka_unit_test(gravity_is_along_the_axes_of_the_file),
        cmocka_unit_test(a_tilt_that_changes_raises_no_alarm_and_hides_no_jump),
        cmocka_unit_test(faults_at_the_sliding_seam_are_found),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
