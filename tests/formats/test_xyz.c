#include "formats/reading.h"

#define CUBE "Lattice=\"8 0 0 0 8 0 0 0 8\""

TEST(plain_frames_have_free_comments_and_no_box)
{
    ParticleReader *reader = open_path(scratch_file(
        "input",
        " 2\n\nO 1 2 3 extra\n8 4 5 6\n\n1\n i = 3, time = 1.5, it's \"lattice=fcc lattice=fcc\n7 8 9\n\n"));
    Snapshot s = {0};
    assert_true(next_frame(reader, &s) && !s.box.bounded && s.box.dimension == 3 && !s.has_time);
    assert_vec(s.particles.x[1], 4, 5, 6);
    assert_true(next_frame(reader, &s) && s.line == 6 && s.time == 1.5 && !s.box.bounded);
    assert_vec(s.particles.x[0], 7, 8, 9);
    assert_false(next_frame(reader, &s));
    particle_reader_close(reader);
    particles_free(&s.particles);
}

TEST(the_box_comes_from_the_comment)
{
    static const struct {
        const char *comment;
        bool periodic[3];
    } CASES[] = {
        {CUBE, {true, true, true}},
        {CUBE " pbc=\"T F T\"", {true, false, true}},
        {"PBC=F " CUBE, {false, false, false}},
        {"pbc = [True, False, False] lattice=[[8,0,0],[0,8,0],[0,0,8]]", {true, false, false}},
        {"Lattice='8,0 0,0 0,0 0,0 8,0 0,0 0,0 0,0 8,0' pbc={0 1 1}", {false, true, true}},
        {"Lattice=\"8 0 0 4.9e-16 8 0 4.9e-16 4.9e-16 8\"", {true, true, true}},
        {CUBE " note=\"was \\\" pbc=F\" flag", {true, true, true}},
        {CUBE " lattice=fcc origin=\"a database\" dimension=bulk properties=elastic", {true, true, true}},
        {"lattice=3.61 origin=\"2019 survey\" " CUBE " LATTICE=\"1 2\" PBC=F pbc=T", {true, true, true}},
    };
    for (size_t k = 0; k < COUNT_OF(CASES); k++) {
        char content[200];
        FORMAT(content, "1\n%s Origin=\"-1 -2 -3\"\nH 9 4 4\n", CASES[k].comment);
        Snapshot s = read_first(content);
        assert_true(s.box.bounded);
        assert_vec(box_sides(&s.box), 8, 8, 8);
        assert_vec(s.box.origin, -1, -2, -3);
        assert_memory_equal(s.box.periodic, CASES[k].periodic, sizeof s.box.periodic);
        assert_vec(s.particles.x[0], 9, 4, 4);
        particles_free(&s.particles);
    }
}

TEST(properties_place_the_columns)
{
    Snapshot s = read_first(
        "2\nProperties=tag:S:1:charge:R:2:id:I:1:pos:R:3:masses:R:1:momenta:R:3:move_mask:L:1 step=7\n"
        "\"a b\" 0 0 9 1 2 3 4 4 8 12 F\nc 0 0 5 0 0 0 1 0 0 0 T\n");
    assert_true(s.has_velocity && s.has_step && s.step == 7 && s.particles.id[1] == 9);
    assert_vec(s.particles.x[1], 1, 2, 3);
    assert_vec(s.particles.v[1], 1, 2, 3);
    assert_true(!s.particles.fixed[0] && s.particles.fixed[1]);
    particles_free(&s.particles);
}

TEST(momenta_without_masses_give_no_velocity)
{
    Snapshot s = read_first("1\nProperties=species:S:1:pos:R:3:momenta:R:3\nAr 1 2 3 4 5 6\n");
    assert_true(!s.has_velocity && vec_is_zero(s.particles.v[0]));
    assert_contains(s.warnings.lines, "input:2: momenta without masses give no velocities");
    particles_free(&s.particles);
}

TEST(bad_input_names_the_line_and_the_cause)
{
    static const Refusal REFUSALS[] = {
        {"1\nLattice=\"8 0 0 0 8 0 0 0.08.0\"\nH 0 0 0\n", "input:2: Lattice has 8 values, not 9"},
        {"1\nLattice=\"8 0 0 0 8 0 0 0 0.08.0\"\nH 0 0 0\n", "input:2: Lattice is '0.08.0'"},
        {"1\nLattice=\"1 2 3 2 4 6 0 0 8\"\nH 0 0 0\n", "input:2: the cell's vectors span no volume"},
        {"1\nLattice=\"8 0 1 0 8 0 0 0 0\"\nH 0 0 0\n",
         "input:2: the frame is 2D, but the cell's vector a has a z"},
        {"1\nLattice=\"8 0 0 1 8 0 0 0 8\" box_shear=1 time=0.25\nH 0 0 0\n",
         "input:1: the tilt xy is 1, but the shear makes it 2 at time 0.25"},
        {"1\n" CUBE " pbc=T box_open=y\nH 0 0 0\n", "input:1: y cannot be both periodic and open"},
        {"1\nLattice=\"8 0 0 0 0 0 0 0 8\"\nH 0 0 0\n", "positive length along y"},
        {"1\nLattice=\"8 0 0 0 8 0 0 0 0\"\nH 0 0 1\n", "input:3: z is 1, but must be 0 in a 2D frame"},
        {"1\nLattice=\"8 0 0 0 8 0 0 0 8\nH 0 0 0\n", "input:2: the quote or bracket after 'Lattice='"},
        {"1\n" CUBE " Origin=\"0 0 2^1023\"\nH 0 0 0\n", "input:1: a double cannot hold both faces"},
        {"1\n" CUBE " pbc=\"T T\"\nH 0 0 0\n", "input:2: pbc has 2 values, not 3"},
        {"1\n" CUBE " pbc=\"T T maybe\"\nH 0 0 0\n", "input:2: pbc is 'maybe'"},
        {"1\n" CUBE " Lattice=\"9 0 0 0 9 0 0 0 9\"\nH 0 0 0\n",
         "input:2: the comment gives 'Lattice' two values"},
        {"1\nLattice=\"0 0 0 0 8 0 0 0 8\" pbc=T\nH 0 0 0\n", "positive length along x"},
        {"1\nProperties=species:S:1\nH\n", "input:2: Properties has no 'pos'"},
        {"1\nProperties=pos:R\n0 0 0\n", "input:2: Properties must be name:type:count"},
        {"1\nProperties=pos:R:3:a:R:99999999999\n0 0 0\n", "is not at 'a'"},
        {"1\nProperties=pos:R:4\n0 0 0 0\n", "input:2: Properties gives 'pos' 4 columns"},
        {"1\nProperties=pos:R:3\n0 0 0 0\n", "input:3: the row has 4 values"},
        {"1\n\nH 0 0\n", "input:3: the row has 3 values"},
        {"1\nx y z radius\n1.5 0 0 0.5\n", "input:3: the row starts with the number '1.5'"},
        {"2\nx y z radius\n0 0 0 0.5\n-3 0 0 0.5\n", "input:4: the row starts with the number '-3'"},
        {"1\nid type x y z\n1 1 4 5 6\n", "input:3: the row starts with the number '1'"},
        {"1\n", "input:1: the file ends after a count line"},
        {"999999999\n\nH 0 0 0\n", "input:3: the file ends after 1 of the 999999999 particles"},
        {"99999999999\n\n", "input:1: the particle count 99999999999 is over the limit"},
        {"-2\n\n", "input:1: the particle count is '-2', which is negative"},
        {"1\n\nH 0 0 0\nH 1 1 1\n", "input:4: expected a new frame after the 1 particles"},
        {"1\n\nH 0 0 0\n1\n\nH 0 nan 0\n", "input:6: y is 'nan'"},
    };
    assert_refusals(REFUSALS, COUNT_OF(REFUSALS));
}

TEST(what_is_not_read_is_named)
{
    static const char *const CASES[][2] = {
        {"1\nProperties=pos:R:3:raduis:R:1:vx:R:1\n0 0 0 1 1\n",
         "input:2: these properties are not read: 'raduis', 'vx'\n"},
        {"1\nLatice=\"8 0 0 0 8 0 0 0 8\"\nH 0 0 0\n",
         "input:2: the key 'Latice' is not read; did you mean 'Lattice'?\n"},
        {"1\npbc=\"T T F\"\nH 0 0 0\n", "input:2: pbc is not read, since no Lattice gives a box\n"},
        {"1\npbc=\"F F F\" Properties=species:S:1:pos:R:3:other_q:R:1\nH 0 0 0 1\n", NULL},
        {"1\nlattice_a=2 " CUBE " energy=-1 other_a=1\nH 0 0 0\n",
         "input:2: these keys are not read: 'lattice_a', 'energy'\n"},
        {"1\n" CUBE " origin=\"a database\"\nH 0 0 0\n", "these keys are not read: 'origin'\n"},
        {"1\ntime=1.5ps\nH 0 0 0\n", "input:2: the time is not read"},
        {"1\nE = -17.2, i = 3\nH 0 0 0\n", NULL},
        {"2\n\nH 0 0 0\nH 1 1 1 0.5\n", "input:4: the columns after z are not read"},
        {"1\nProperties=pos:R:3:label:S:1:forces:R:3:force:R:3\n0 0 0 a 1 1 1 2 2 2\n",
         "these properties are not read: 'label', 'forces'\n"},
    };
    assert_warnings(CASES, COUNT_OF(CASES));
}

TEST(a_slab_or_a_wire_is_open_where_its_cell_has_no_length)
{
    Snapshot s = read_first("2\nLattice=\"8 0 0 0 4 0 0 0 0\" pbc=\"T T F\"\nH 1 1 -3\nH 1 1 20\n");
    assert_true(s.box.dimension == 3 && s.open[2][0] && s.open[2][1] && !s.open[0][0] && s.box.periodic[1]);
    assert_true(s.box.origin.e[2] < -3 && box_upper(&s.box, 2) > 20 && s.particles.x[1].e[2] == 20);
    particles_free(&s.particles);
    s = read_first("1\nLattice=\"0 0 0 0 0 0 0 0 5\" pbc=\"F F T\"\nH 1 2 3\n");
    assert_true(s.open[0][0] && s.open[1][1] && !s.open[2][0] && s.box.periodic[2] &&
                box_side(&s.box, 2) == 5);
    particles_free(&s.particles);
    s = read_first("1\nLattice=\"8 0 0 0 4 0 0 0 0\" pbc=\"T T F\"\nH 1 1 0\n");
    assert_true(s.box.dimension == 2 && !s.open[2][0]);
    assert_vec(box_sides(&s.box), 8, 4, 0);
    particles_free(&s.particles);
}

TEST(a_move_mask_per_axis_fixes_what_cannot_move_at_all)
{
#define MASKED "Properties=pos:R:3:move_mask:L:3\n0 0 0 T T T\n1 0 0 F F F\n2 0 0 F F T\n"
    Snapshot s = read_first("3\n" MASKED);
    assert_true(!s.particles.fixed[0] && s.particles.fixed[1] && !s.particles.fixed[2]);
    assert_contains(s.warnings.lines, "input:5: move_mask is not read where it fixes only some axes");
    particles_free(&s.particles);
    s = read_first("3\ndimension=2 " MASKED);
    assert_true(!s.particles.fixed[0] && s.particles.fixed[1] && s.particles.fixed[2] && !*s.warnings.lines);
    particles_free(&s.particles);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(plain_frames_have_free_comments_and_no_box),
        cmocka_unit_test(the_box_comes_from_the_comment),
        cmocka_unit_test(properties_place_the_columns),
        cmocka_unit_test(momenta_without_masses_give_no_velocity),
        cmocka_unit_test(bad_input_names_the_line_and_the_cause),
        cmocka_unit_test(what_is_not_read_is_named),
        cmocka_unit_test(a_slab_or_a_wire_is_open_where_its_cell_has_no_length),
        cmocka_unit_test(a_move_mask_per_axis_fixes_what_cannot_move_at_all),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
