#include "formats/reading.h"

#define START "ITEM: TIMESTEP\n40\nITEM: NUMBER OF ATOMS\n2\n"
#define BOX "ITEM: BOX BOUNDS pp fs pp\n-2 6\n0 4\n1 3\n"
#define ATOMS "ITEM: ATOMS id x y z\n1 0 1 2\n2 8 3 1.5\n"

TEST(every_form_gives_the_same_box_and_positions)
{
    static const char *const FORMS[] = {
        START BOX ATOMS,
        START BOX "ITEM: ATOMS zu element yu xu id\n1.5 C 3 8 2\n2 O 1 0 1\n",
        START BOX "ITEM: ATOMS xs ys zs \n0.25 0.25 0.5 \n1.25 0.75 0.25 \n",
        START BOX "ITEM: ATOMS xsu ysu zsu\n0.25 0.25 0.5\n1.25 0.75 0.25\n",
        START BOX "ITEM: ATOMS xu x y z ix iy iz\n16 0 1 2 2 0 0\n0 8 3 1.5 -1 0 0\n",
        START "ITEM: BOX BOUNDS xy xz yz pp mm pp\n-2 6 0\n0 4 0\n1 3 0\n" ATOMS,
        START "ITEM: BOX BOUNDS abc origin pp ff pp\n8 0 0 -2\n0 4 0 0\n0 0 2 1\n" ATOMS,
        START "ITEM: BOX BOUNDS xy xz yz pp ff pp\n-2 6 2.4e-16\n0 4 -1e-15\n1 3 1e-16\n" ATOMS,
        START "ITEM: BOX BOUNDS abc origin pp ff pp\n8 0 0 -2\n2e-16 4 0 0\n1e-16 1e-16 2 1\n" ATOMS,
    };
    for (size_t k = 0; k < COUNT_OF(FORMS); k++) {
        Snapshot s = read_first(FORMS[k]);
        assert_true(s.box.bounded && s.box.periodic[0] && !s.box.periodic[1] && s.box.periodic[2]);
        assert_true(s.step == 40 && s.box.dimension == 3 && !s.has_velocity);
        assert_vec(s.box.origin, -2, 0, 1);
        assert_vec(box_sides(&s.box), 8, 4, 2);
        assert_vec(s.particles.x[0], 0, 1, 2);
        assert_vec(s.particles.x[1], 8, 3, 1.5);
        particles_free(&s.particles);
    }
}

TEST(each_frame_has_its_own_box_and_columns)
{
    ParticleReader *reader = open_path(
        scratch_file("input", "ITEM: UNITS\nlj\n" START BOX ATOMS "ITEM: TIME\n0.5\n" START
                              "ITEM: BOX BOUNDS\n0 1\n0 2\n-0.5 0.5\n"
                              "ITEM: ATOMS x y vx vy diameter mass fy\n0 0 0 0 1 1 0\n1 1 2 3 5 6 7\n"));
    Snapshot s = {0};
    assert_true(next_frame(reader, &s) && !s.has_time);
    assert_true(next_frame(reader, &s) && s.has_time && s.time == 0.5 && s.line == 14);
    assert_true(s.box.dimension == 2 && s.box.periodic[1] && !s.box.periodic[2] && s.has_velocity);
    assert_vec(box_sides(&s.box), 1, 2, 0);
    assert_vec(s.particles.v[1], 2, 3, 0);
    assert_vec(s.particles.force[1], 0, 7, 0);
    assert_true(s.particles.id[1] == 1 && s.particles.radius[1] == 2.5 && s.particles.mass[1] == 6);
    assert_false(next_frame(reader, &s));
    particle_reader_close(reader);
    particles_free(&s.particles);
}

TEST(bad_input_names_the_line_and_the_cause)
{
    static const Refusal REFUSALS[] = {
        {START "ITEM: BOX BOUNDS xy xz yz pp pp pp\n0 1 0\n0 1 1.5\n0 1 0\n",
         "input:6: the box must have a positive, finite length along x, once its tilts"},
        {START "ITEM: BOX BOUNDS xy xz yz\n0 2 1\n0 1 0\n0 1 0\nITEM: ATOMS xs y z\n",
         "input:9: in a tilted box, xs needs ys too"},
        {START BOX "ITEM: ATOMS x y z box_dimension\n0 0 0 4\n", "input:10: box_dimension must be 2 or 3"},
        {START "ITEM: BOX BOUNDS abc origin\n1 0 0 0\n1 1 0 0\n0 1 0 0\n" ATOMS,
         "input:5: the cell's vectors span no volume"},
        {START "ITEM: BOX BOUNDS pp pf pp\n", "input:5: the boundary flag 'pf'"},
        {START "ITEM: BOX BOUNDS pp pp\n", "input:5: expected three boundary flags"},
        {START "ITEM: BOX BOUNDS\n1 0\n0 1\n0 1\n",
         "input:6: the box must have a positive, finite length along x"},
        {START "ITEM: BOX BOUNDS\n1\n", "input:6: expected 2 values for the box bounds"},
        {START BOX, "input:8: the file ends before ITEM: ATOMS"},
        {START ATOMS, "input:5: the frame has no ITEM: BOX BOUNDS"},
        {START START, "input:5: this ITEM is repeated or unknown"},
        {START BOX "ITEM: ATOMS id vx\n", "input:9: ITEM: ATOMS has no coordinates"},
        {START BOX "ITEM: ATOMS x y\n0 0\n" START,
         "input:11: the frame ends after 1 of the 2 particles that line 4"},
        {START BOX "ITEM: ATOMS x y\n0 0\n0", "input:11: the row has 1 value"},
        {START BOX "ITEM: ATOMS xs ys\n1e308 0\n0 0\n", "input:10: the scaled position"},
        {START BOX "ITEM: ATOMS x y diameter\n0 0 4e-324\n1 1 1\n", "input:10: the diameter is too small"},
        {START BOX ATOMS "3 0 0 0\n", "input:12: expected a new frame"},
        {START BOX "ITEM: ATOMS id x y\n4 0 0\n4 1 1\n", "input:11: id 4 is repeated; it is also on line 10"},
    };
    assert_refusals(REFUSALS, COUNT_OF(REFUSALS));
}

TEST(columns_that_are_not_read_are_named)
{
    static const char *const CASES[][2] = {
        {START BOX "ITEM: ATOMS type x y xu c_pe[1]\n1 0 0 0 0\n1 1 1 1 1\n",
         "input:9: these columns are not read: 'type', 'xu', 'c_pe[1]'\n"},
        {START BOX ATOMS, NULL},
    };
    assert_warnings(CASES, COUNT_OF(CASES));
}

TEST(point_particles_and_massless_sites_are_read)
{
    Snapshot s = read_first(START BOX "ITEM: ATOMS x y diameter mass\n0 0 0 1\n1 1 1 0\n");
    assert_true(s.particles.radius[0] == 0 && s.particles.radius[1] == 0.5 && s.particles.mass[1] == 0);
    assert_true(s.zero_radius_line == 10 && s.zero_mass_line == 11);
    particles_free(&s.particles);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_form_gives_the_same_box_and_positions),
        cmocka_unit_test(each_frame_has_its_own_box_and_columns),
        cmocka_unit_test(bad_input_names_the_line_and_the_cause),
        cmocka_unit_test(columns_that_are_not_read_are_named),
        cmocka_unit_test(point_particles_and_massless_sites_are_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
