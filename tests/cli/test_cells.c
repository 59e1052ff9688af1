// Columns, pair forces and growth as a user meets them: files, errors, restarts, replays and other solvers.
#include "support/program.h"

#include "formats/input/particle_file.h"
#include "util/text.h"

#include <string.h>

#define VERIFY "pbdcheck verify own.yaml --no-figures --backend reference "
#define RUN "pbdcheck run own.yaml --backend reference "
#define VERIFY_SOLVER "pbdcheck verify own.yaml --no-figures --backend external --solver "

#define LIST "{list: [{x: 7.5, y: 4, type: 1}, {x: 0.6, y: 4.2, type: 2, mass: 2}, {x: 1, y: 5.2, type: 3}]}"
#define CELLS "pair_force: type_i*type_j*(ri + rj - r)/4\n  pair_range: 2\n  growth: radius*(1 + type*t/8)"

// The parameters start on line 6.
static void write_experiment(const char *particles, const char *parameters, const char *rest)
{
    char text[1024];
    FORMAT(
        text,
        "model: pbd\nbox: {size: [8, 8]}\nparticles: %s\ntime: {end: 1, step: 2^-4}\nparameters:\n  %s\n%s\n",
        particles, parameters, rest);
    scratch_file("own.yaml", text);
}

// The caller frees its particles. The type is its only further column.
static Snapshot last_frame_of(const char *name)
{
    Snapshot snapshot;
    Error error;
    assert_ok(particle_file_read_columns(scratch_path(name), (double)INFINITY, (const char *[]){"type", NULL},
                                         &snapshot, &error),
              &error);
    assert_int_equal(snapshot.particles.column_names.count, 1);
    return snapshot;
}

TEST(bad_input_names_the_line_and_the_cause)
{
    static const char *const WRONG[][3] = {
        {"pair_force: r", "", "own.yaml:6: 'pair_force' and 'pair_range'"},
        {"pair_range: 2", "", "own.yaml:6: 'pair_force' and 'pair_range'"},
        {"pair_force: r\n  pair_range: 4.5", "", "own.yaml:7: pair_range 4.5 is more"},
        {"pair_force: type_i*type\n  pair_range: 2", "", "column 8: unknown name 'type'"},
        {"pair_force: x\n  pair_range: 2", "", "unknown name 'x'"},
        {"pair_force: [r]\n  pair_range: 2", "", "pair_force must be a formula"},
        {"growth: radius - t", "", "own.yaml:6: at t = 0.5, 'growth' gives particle 0 the radius 0,"},
        {"growth: sqrt(0.3 - t)", "", "at t = 0.3125, 'growth' gives particle 0 the radius nan"},
        {"growth: type*t + 0.5", "", "at t = 0.5625, particle 2 is 4.375 wide, more than half"},
        {"growth: radius + t\n  links: [{from: 0, to: 1}]", "", "have outgrown the rod"},
        {"growth: radius + x", "", "unknown name 'x'"},
        {"sweeps: 1", "columns: [type, age]", "own.yaml:7: the particles have no column 'age'"},
        {"growth: type", "columns: {X: 1}", "'X' already has a meaning"},
        {"growth: type", "columns: {age: [1, 2]}", "'age' has 2 values, and there are 3 particles"},
        {"growth: type", "columns: {age: 1/id}", "age is not finite for particle 0"},
        {"growth: type", "columns: {a: b, b: 1}", "unknown name 'b'"},
    };
    for (size_t k = 0; k < COUNT_OF(WRONG); k++) {
        const bool has_type = strstr(WRONG[k][0], "type") || *WRONG[k][1];
        write_experiment(has_type ? LIST : "{list: [{x: 1, y: 1}, {x: 3, y: 1}]}", WRONG[k][0], WRONG[k][1]);
        assert_contains(assert_exit(2, VERIFY).err, WRONG[k][2]);
    }
    write_experiment("{list: [{x: 1, y: 1, type: 1}, {x: 3, y: 1}]}", CELLS, "");
    assert_contains(assert_exit(2, VERIFY).err, "the column 'type' is missing");
    write_experiment("{file: in.csv}", CELLS, "");
    scratch_file("in.csv", "x,y,type\n1,1,1\n3,1,stem\n");
    assert_contains(assert_exit(2, VERIFY).err, "in.csv:3: type");
    scratch_file("in.csv", "x,y,type\n1,1,1\n3,1,2\n");
    write_experiment("{file: in.csv}", "growth: radius*tpye", "");
    const char *typo = assert_exit(2, VERIFY).err;
    assert_contains(typo, "own.yaml:6: growth, 'radius*tpye', column 8: unknown name 'tpye'");
    assert_contains(typo, "(the particle file also has 'type')");
}

TEST(every_format_gives_each_particle_its_own_column)
{
    static const char *const FILES[] = {
        "id;x;y;Type (-);label\n7;5;1;2,5;a\n3;1;1;1;b\n",
        "2\nProperties=species:S:1:type:R:1:pos:R:2:id:I:1\nX 2.5 5 1 7\nX 1 1 1 3\n",
        "ITEM: NUMBER OF ATOMS\n2\nITEM: BOX BOUNDS\n0 8\n0 8\n0 0\nITEM: ATOMS id type x y\n7 2.5 5 1\n3 1 "
        "1 1\n"};
    write_experiment("{file: in.txt}", "field: [0, type + mass*radius]", "");
    for (size_t k = 0; k < COUNT_OF(FILES); k++) {
        scratch_file("in.txt", FILES[k]);
        assert_null(strstr(assert_exit(0, RUN "-o out.csv").err, "ype"));
        Snapshot last = last_frame_of("out.csv");
        assert_true(last.particles.x[0].e[1] == 2.5 && last.particles.x[1].e[1] == 4);
        assert_true(last.particles.columns[0].e[0] == 1 && last.particles.columns[1].e[0] == 2.5);
        particles_free(&last.particles);
    }
}

TEST(a_column_is_read_for_a_check_or_on_request_and_else_named_in_a_warning)
{
    scratch_file("in.csv", "x,y,type\n1,1,2\n5,1,3\n");
    write_experiment("{file: in.csv}", "force: [0, 1]", "");
    assert_contains(assert_exit(0, RUN "-o out.csv").err, "not read: 'type'");
    static const char *const ASKING[] = {"columns: [type]", "checks: [{observable: {formula: type*y}}]"};
    for (size_t k = 0; k < COUNT_OF(ASKING); k++) {
        write_experiment("{file: in.csv}", "force: [0, 1]", ASKING[k]);
        assert_string_equal(assert_exit(0, RUN "-o out.csv").err, "");
        assert_contains(read_whole(scratch_path("out.csv")), "\n16,1,1,5,2,0,0,1,0,3\n");
    }
}

TEST(a_constant_keeps_its_meaning_beside_a_variable_of_its_name)
{
    write_experiment(LIST, "constants: {radius: 2, r: 0, vx: 1}\n  field: [0, radius + r*type + vx - 1]", "");
    assert_string_equal(assert_exit(0, RUN "-o out.csv").err, "");
    assert_contains(read_whole(scratch_path("out.csv")), "\n16,1,0,7.5,6,0,0,2,0,");
    write_experiment(LIST, "constants: {r: 1}\n  pair_force: r*type_i\n  pair_range: 2", "");
    assert_contains(assert_exit(0, RUN "-o out.csv").err, "own.yaml:7: 'r' is your constant here");
}

TEST(output_shows_the_grown_radii_and_a_run_goes_on_from_it_to_the_bit)
{
    static const char *const NAMES[] = {"half.csv", "half.xyz", "half.dump"};
    write_experiment(LIST, CELLS, "");
    assert_exit(0, RUN "-o whole.csv");
    Snapshot whole = last_frame_of("whole.csv");
    for (size_t k = 0; k < COUNT_OF(NAMES); k++) {
        assert_exit(0, RUN "--set time.end=0.5 -o %s", NAMES[k]);
        assert_string_equal(
            assert_exit(0, RUN "--set 'particles={file: %s, frame: last}' -o rest.xyz", NAMES[k]).err, "");
        Snapshot rest = last_frame_of("rest.xyz");
        for (size_t i = 0; i < 3; i++) {
            assert_true(vec_is_zero(vec_sub(rest.particles.x[i], whole.particles.x[i])));
            assert_true(rest.particles.radius[i] == 0.5 * (1 + (double)(i + 1) / 8));
        }
        particles_free(&rest.particles);
    }
    particles_free(&whole.particles);
    assert_exit(0, RUN "-o last.vtk");
    assert_contains(read_whole(scratch_path("last.vtk")), "radius 1 3 double\n0.5625\n0.625\n0.6875\n");
    assert_contains(read_whole(scratch_path("last.vtk")), "type 1 3 double\n1\n2\n3\n");
}

static double finest_error(const char *folder)
{
    return metric_of(saved_result(folder, "convergence", "reference"), "finest_error");
}

TEST(a_repeat_file_keeps_the_columns_and_the_cache_tells_them_apart)
{
    static const char *const SOURCES[] = {"{file: in.csv}", LIST};
    scratch_file("in.csv", "x,y,type\n1,1,1\n2.5,1,2\n2,2.5,1\n");
    for (size_t k = 0; k < COUNT_OF(SOURCES); k++) {
        write_experiment(SOURCES[k], "pair_force: -(type_i + age_j)*(2 - r)/8\n  pair_range: 2",
                         "columns: {age: id*type}\nchecks: [convergence]");
        assert_exit(0, VERIFY "--out first");
        assert_exit(0, "pbdcheck verify first/repeat/own.yaml --no-figures --backend reference --out again");
        assert_true(finest_error("again") == finest_error("first"));
        if (k > 0)
            continue;
        scratch_file("in.csv", "x,y,type\n1,1,2\n2.5,1,1\n2,2.5,1\n");
        assert_exit(0, VERIFY "--out first");
        assert_true(finest_error("first") != finest_error("again"));
    }
}

TEST(a_solver_gets_what_it_supports_and_its_mistakes_are_replayed)
{
    static const char *const MISTAKES[][2] = {
        {"self.row(j, \"_j\")", "self.row(i, \"_j\")"},
        {"self.row(i) | self.names", "self.row(i) | self.names | {\"t\": time - self.h}"},
        {"(s.pair_force(i, j), w[i])", "(s.pair_force(i, j), 1)"}};
    write_experiment(LIST, CELLS, "checks: [agreement]");
    assert_exit(0, "cp \"$PROJECT/examples/solver.py\" right.py");
    assert_exit(0, VERIFY_SOLVER "'python3 right.py'");
    copy_with_edit("right.py", "modest.py", "\"growth\", \"columns\"", "\"growth\"");
    assert_contains(assert_exit(3, VERIFY_SOLVER "'python3 modest.py'").out, "'columns' under 'supports'");
    for (size_t k = 0; k < COUNT_OF(MISTAKES); k++) {
        copy_with_edit("right.py", "wrong.py", MISTAKES[k][0], MISTAKES[k][1]);
        assert_exit(1, VERIFY_SOLVER "'python3 wrong.py'");
    }
    const char *replay = "pbdcheck verify results/replay/own-agreement-external.yaml --no-figures --out "
                         "replayed --backend external --solver";
    assert_exit(1, "%s 'python3 wrong.py'", replay);
    assert_exit(0, "%s 'python3 right.py'", replay);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_input_names_the_line_and_the_cause),
        cmocka_unit_test(every_format_gives_each_particle_its_own_column),
        cmocka_unit_test(a_column_is_read_for_a_check_or_on_request_and_else_named_in_a_warning),
        cmocka_unit_test(a_constant_keeps_its_meaning_beside_a_variable_of_its_name),
        cmocka_unit_test(output_shows_the_grown_radii_and_a_run_goes_on_from_it_to_the_bit),
        cmocka_unit_test(a_repeat_file_keeps_the_columns_and_the_cache_tells_them_apart),
        cmocka_unit_test(a_solver_gets_what_it_supports_and_its_mistakes_are_replayed),
    };
    return cmocka_run_group_tests(tests, prepare_python, NULL);
}
