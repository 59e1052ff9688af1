// The readers of OBJ, Gmsh, Medit and TetGen.
#include "support/testing.h"

#include "core/random.h"
#include "formats/mesh/mesh_file.h"
#include "util/text.h"

#include <string.h>

static const Box SPACE = {.dimension = 3};
static MeshFile file;

static Status read_path(const char *path, Coincident coincident, Error *error)
{
    particles_free(&file.particles);
    mesh_free(&file.mesh);
    return mesh_file_read(path, coincident, &file, error);
}

static void read_text(const char *content, Coincident coincident)
{
    Error error;
    assert_ok(read_path(scratch_file("input", content), coincident, &error), &error);
}

// The elements of this size: how many there are, and their total length, area or volume.
static void assert_elements(int size, size_t count, double measure)
{
    size_t found = 0;
    double total = 0;
    for (size_t k = 0; k < file.mesh.count; k++) {
        if (file.mesh.items[k].size != size)
            continue;
        found++;
        total += fabs(element_measure(&file.mesh.items[k], &SPACE, file.particles.x));
    }
    assert_int_equal(found, count);
    assert_near(total, measure, 1e-12 * measure);
}

#define SQUARE "v 0 0 0\nv 2 0 0\nv 2 1 0\nv 0 1 0\n"

TEST(every_spelling_of_an_obj_gives_the_same_rectangle)
{
    static const char *const FILES[] = {
        SQUARE "f 1 2 3 4",
        SQUARE "f -4 -3 -2 -1\n",
        SQUARE "vt 0 0\nvn 0 0 1\nf 1/1 2/1 3/1\nf 1//1 3//1 4/1/1 # the rest\n",
        SQUARE "f 1 2 \\\n 3 4\n",
        SQUARE "f 1 2 3\nf 3 2 1\nf 1 3 4\nl 1 2 3\np 1\n",
        "\uFEFF# made\r\nmtllib C:\\maps\\\r\no a b\r\nv 0 0 0 1 0 0\r\nv\t2. -0.0 0 1\r\nv 2e0 1 0 1 1 1 "
        "1\r\n"
        "g\r\ns off\r\nusemtl #1\r\nf -3 -2 -1\r\nv 0 +1 0\r\nf 1 3 -1\r\n",
        "v 0,0 0 0\nv 2,000 0 0\nv 2 1,000 0\nv 0 1 0\nf 1 2 3 4\n",
    };
    for (size_t k = 0; k < COUNT_OF(FILES); k++) {
        read_text(FILES[k], COINCIDENT_WARN);
        assert_int_equal(file.mesh.count, 2);
        assert_elements(TRIANGLE, 2, 2);
        assert_int_equal(file.particles.id[3], 4);
        assert_string_equal(file.warnings.lines, "");
    }
}

TEST(every_format_gives_the_same_two_tetrahedra)
{
    const char *seeds = PROJECT_ROOT "/tests/fuzz/seeds/mesh",
               *both = read_whole(path_in(seeds, "two", ".tetgen").text);
    char *nodes = strndup(both, strcspn(both, "|"));
    scratch_file("two.ele", strchr(both, '|') + 1);
    const Path paths[] = {path_in(seeds, "two-22", ".msh"), path_in(seeds, "two-41", ".msh"),
                          path_in(seeds, "two", ".mesh")};
    const char *const names[] = {paths[0].text, paths[1].text, paths[2].text, scratch_file("two.node", nodes),
                                 scratch_path("two.ele")};
    free(nodes);
    static const int64_t LAST_IDS[] = {50, 50, 5, 4, 4};
    for (size_t k = 0; k < COUNT_OF(names); k++) {
        Error error;
        assert_ok(read_path(names[k], COINCIDENT_WARN, &error), &error);
        assert_int_equal(file.mesh.count, 2);
        assert_elements(TETRAHEDRON, 2, (1.5 + 2.875) / 6);
        assert_int_equal(file.particles.count, 5);
        assert_int_equal(file.particles.id[4], LAST_IDS[k]);
        assert_near(file.particles.x[4].e[2], 1.25, 0);
    }
    assert_string_equal(file.second_path.text, names[3]);
}

// Polygons about a center, with random radii and with corners on straight sides, in a tilted plane.
TEST(the_triangles_of_a_concave_polygon_cover_it_once)
{
    Random random = {.seed = 1};
    for (int trial = 0; trial < 200; trial++) {
        const int tips = 4 + trial % 9, steps = 1 + trial % 3, count = tips * steps;
        Vec tip[12];
        for (int k = 0; k < tips; k++)
            tip[k] = vec_scale(random_between(&random, 0.2, 2),
                               vec(cos(2 * M_PI * k / tips), sin(2 * M_PI * k / tips), 0));
        Text text = {0};
        double area = 0;
        for (int k = 0; k < count; k++) {
            const Vec from = tip[k / steps], to = tip[(k / steps + 1) % tips];
            const Vec x = vec_step(from, (double)(k % steps) / steps, vec_sub(to, from));
            text_printf(&text, "v %.17g %.17g %.17g\n", x.e[0], 0.6 * x.e[1], 0.8 * x.e[1]);
            area += vec_cross(from, to).e[2] / (2 * steps);
        }
        text_printf(&text, "f");
        for (int k = 0; k < count; k++)
            text_printf(&text, " %d", (trial + (trial % 2 ? k : count - k)) % count + 1);
        read_text(text_string(&text), COINCIDENT_WARN);
        text_free(&text);
        assert_elements(TRIANGLE, (size_t)count - 2, area);
        assert_string_equal(file.warnings.lines, "");
    }
}

TEST(flaws_that_leave_a_usable_mesh_get_a_warning_with_their_line)
{
    read_text("v 9 9 9\n" SQUARE "v 8 8 8\nf 2 3 4 5\n", COINCIDENT_WARN);
    assert_contains(file.warnings.lines, "input:1: vertex 1 is in no element, and is left out (2 in all)");
    assert_int_equal(file.particles.count, 4);
    assert_int_equal(file.particles.id[0], 2);
    read_text(SQUARE "v 1 0 0\nf 1 2 3 4\nf 1 5 2\nf 2 4 4\nf 1 1 1\n", COINCIDENT_WARN);
    assert_contains(file.warnings.lines, "input:7: this element has no length, area or volume (3 in all)");
    assert_elements(TRIANGLE, 3, 2);
    assert_elements(SEGMENT, 1, sqrt(5));
}

TEST(vertices_in_one_place_are_joined_only_on_request)
{
    static const char SPLIT[] = SQUARE "v -0 0 0\nv 2 1 0\nf 1 2 3\nf 5 6 4\n";
    read_text(SPLIT, COINCIDENT_WARN);
    assert_contains(file.warnings.lines, "input:5: vertex 5 lies on another (2 in all)");
    assert_int_equal(file.particles.count, 6);
    read_text(SPLIT, COINCIDENT_KEEP);
    assert_string_equal(file.warnings.lines, "");
    read_text(SPLIT, COINCIDENT_WELD);
    assert_string_equal(file.warnings.lines, "");
    assert_int_equal(file.particles.count, 4);
    assert_elements(TRIANGLE, 2, 2);
}

#define MSH "$MeshFormat\n2.2 0 8\n$EndMeshFormat\n"
#define NODES MSH "$Nodes\n2\n1 0 0 0\n3 1 0 0\n$EndNodes\n"
#define MEDIT "MeshVersionFormatted 1\nDimension 2\nVertices\n2\n0 0 0\n1 0 0\n"

TEST(a_bad_mesh_gets_its_file_line_and_cause)
{
    static const char *const CASES[][3] = {
        {"input", "# nothing\n", "input:1: the file is empty"},
        {"input", SQUARE, "input:4: the file has 4 vertices, but no line, face or tetrahedron"},
        {"input", "v 0 0\n", "input:1: a vertex has x, y and z"},
        {"input", "v 0 nan 0\n", "input:1: y is 'nan', which is not a finite number"},
        {"input", SQUARE "f 0 1 2\n", "input:5: there is no vertex 0: OBJ counts from 1"},
        {"input", SQUARE "f 1 2 5\n", "input:5: there is no vertex 5; the 4 so far go from 1 to 4"},
        {"input", SQUARE "f 1 2 -5\n", "input:5: there is no vertex -5"},
        {"input", SQUARE "f 1 2\n", "input:5: a face has 3 to 1024 vertices, not 2"},
        {"input", SQUARE "f 1 2 2.5\n", "input:5: a vertex's number"},
        {"input", SQUARE "cstype bspline\n", "input:5: free-form"},
        {"input", "x,y\n1,2\n", "input:1: 'x,y' starts no line of an OBJ file; a mesh must be OBJ"},
        {"a.STL", "solid\n", "a.STL:1: a mesh must be OBJ"},
        {"input", "$MeshFormat\n4.1 1 8\n\x01", "input:2: a binary Gmsh file"},
        {"input", "$MeshFormat\n4 0 8\n", "input:2: version 4 of Gmsh's format"},
        {"input", MSH "$Nodes\n2\n1 0 0 0\n$EndNodes\n", "input:7: '$EndNodes' comes where a node should"},
        {"input", MSH "$Nodes\n1\n1 0 0 0\n2 1 0 0\n", "input:7: $EndNodes should come here"},
        {"input", MSH "$Nodes\n2\n1 0 0 0\n1 1 0 0\n", "input:7: vertex 1 is also on line 6"},
        {"input", NODES "$Elements\n2\n1 1 0 1 3\n",
         "input:11: the file ends where an element should follow"},
        {"input", NODES "$Elements\n1\n1 1 0 1 2\n", "input:11: there is no vertex 2"},
        {"input", NODES "$Elements\n1\n1 2 1 1 1 3\n",
         "input:11: a triangle has 3 vertices, but this line has 2"},
        {"input", NODES "$Elements\n1\n1 5 0 1 3\n", "input:11: this element has the type 5, a hexahedron"},
        {"input", MEDIT "2 0 0\n", "input:7: a keyword should come here"},
        {"input", MEDIT "Prisms\n1\n", "input:8: the file has Prisms"},
        {"lone.node", "1 3 0 0\n1 0 0 0\n2 1 0 0\n", "lone.node:3: the first line counts 1 rows"},
        {"lone.node", "1 3 0 0\n1 0 0 0\n", "lone.ele: cannot open"},
        {"lone.ele", "1 10 0\n", "lone.ele:1: the elements have 10 nodes"},
    };
    for (size_t k = 0; k < COUNT_OF(CASES); k++) {
        Error error = {{0}};
        const Status status = read_path(scratch_file(CASES[k][0], CASES[k][1]), COINCIDENT_WARN, &error);
        assert_contains(error.message, CASES[k][2]);
        assert_status(status, STATUS_BAD_INPUT, &error);
    }
}

TEST(a_gmsh_file_that_is_cut_anywhere_is_refused)
{
    for (int version = 0; version < 2; version++) {
        char *text = strdup(read_whole(version ? PROJECT_ROOT "/tests/fuzz/seeds/mesh/two-41.msh"
                                               : PROJECT_ROOT "/tests/fuzz/seeds/mesh/two-22.msh"));
        for (size_t length = strlen(text) - 1; length-- > 0;) {
            Error error;
            text[length] = '\0';
            assert_status(read_path(scratch_file("input", text), COINCIDENT_WARN, &error), STATUS_BAD_INPUT,
                          &error);
        }
        free(text);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_spelling_of_an_obj_gives_the_same_rectangle),
        cmocka_unit_test(every_format_gives_the_same_two_tetrahedra),
        cmocka_unit_test(the_triangles_of_a_concave_polygon_cover_it_once),
        cmocka_unit_test(flaws_that_leave_a_usable_mesh_get_a_warning_with_their_line),
        cmocka_unit_test(vertices_in_one_place_are_joined_only_on_request),
        cmocka_unit_test(a_bad_mesh_gets_its_file_line_and_cause),
        cmocka_unit_test(a_gmsh_file_that_is_cut_anywhere_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
