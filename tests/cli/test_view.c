// What `view` does before it needs the window's program.
#include "support/program.h"

#define NO_DISPLAY "env -u DISPLAY -u WAYLAND_DISPLAY "

TEST(without_a_display_it_points_to_animate)
{
    assert_contains(assert_exit(3, NO_DISPLAY "pbdcheck view seam-pair").err, "pbdcheck animate");
    assert_contains(assert_exit(3, NO_DISPLAY "pbdcheck view seam-pair --frames 1 --screenshot a.png").err,
                    "--offscreen");
}

TEST(bad_options_are_named)
{
    static const char *const CASES[][2] = {
        {"--screenshot a.png", "--screenshot needs --frames"},
        {"--offscreen", "--offscreen needs --frames"},
        {"--frames 2 --every 1", "--every needs --screenshot"},
        {"--frames 1 --screenshot a.yaml", "must end in .png"},
        {"--frames 0", "--frames must be"},
        {"--size 800", "--size takes"},
        {"--size 800x600x2", "--size takes"},
        {"--size 8x6", "--size takes"},
        {"--size 99999999999999999999x600", "--size takes"},
        {"--color sped", "speed"},
        {"--compare both", "step, run"},
    };
    for (size_t k = 0; k < COUNT_OF(CASES); k++)
        assert_contains(assert_exit(2, NO_DISPLAY "pbdcheck view seam-pair %s", CASES[k][0]).err,
                        CASES[k][1]);
}

TEST(the_windows_program_is_sought_beside_pbdcheck_and_then_in_the_path)
{
    static const char VIEW[] = "PATH=\"$PWD/other\" alone/pbdcheck view --frames 1 'a b' --offscreen";
    assert_exit(0, "mkdir alone other && cp '%s' alone", PROGRAM_PATH);
    assert_contains(assert_exit(3, "%s", VIEW).err, "scripts/view");
    scratch_file("other/pbdcheck-view", "#!/bin/sh\nprintf '[%s]' \"$@\"; exit 7\n");
    assert_contains(assert_exit(7, "chmod +x other/* && %s", VIEW).out, "[a b]");
    scratch_file("alone/pbdcheck-view", "#!/bin/sh\nexit 8\n");
    assert_exit(8, "chmod +x alone/* && %s", VIEW);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(without_a_display_it_points_to_animate),
        cmocka_unit_test(bad_options_are_named),
        cmocka_unit_test(the_windows_program_is_sought_beside_pbdcheck_and_then_in_the_path),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
