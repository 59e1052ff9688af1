// Tilted, rotated, left-handed, sheared and open boxes, in every format that we read and write.
#include "formats/reading.h"

#include "core/random.h"
#include "formats/output/trajectory_writer.h"

enum { COUNT = 6 };

static void assert_close(Vec a, Vec b)
{
    assert_near(vec_norm(vec_sub(a, b)), 0, 1e-12);
}

#define DUMP(box, columns) \
    "ITEM: TIMESTEP\n0\nITEM: NUMBER OF ATOMS\n1\nITEM: BOX BOUNDS " box "ITEM: ATOMS " columns

TEST(a_dump_gives_the_cell_within_its_bounds)
{
    static const char *const FORMS[] = {
        DUMP("xy xz yz pp pp pp\n-2 11 2\n1 8 -3\n3 7 -1\n", "x y z\n4.75 3.25 4\n"),
        DUMP("xy xz yz pp pp pp\n-2 11 2\n1 8 -3\n3 7 -1\n", "zs xs ys\n0.25 0.5 0.25\n"),
        DUMP("abc origin pp pp pp\n8 0 0 1\n2 6 0 2\n-3 -1 4 3\n", "xsu ysu zsu\n0.5 0.25 0.25\n"),
    };
    for (size_t k = 0; k < COUNT_OF(FORMS); k++) {
        Snapshot s = read_first(FORMS[k]);
        assert_vec(s.box.origin, 1, 2, 3);
        assert_vec(box_sides(&s.box), 8, 6, 4);
        assert_vec(box_tilt(&s.box), 2, -3, -1);
        assert_vec(s.particles.x[0], 4.75, 3.25, 4);
        assert_false(cell_is_general(&s.cell));
        particles_free(&s.particles);
    }
}

// Near to a cube, so that the nearest image is at most two edges away; then mirrored and turned at random.
static Snapshot random_file(Random *random, int dimension, bool is_turned, const bool periodic[3],
                            Vec edges[3])
{
    const Vec mirrors[] = {random_direction(random, dimension), random_direction(random, dimension)};
    Text text = {0};
    text_printf(&text, "%d\nLattice=\"", COUNT);
    for (int axis = 0; axis < 3; axis++) {
        edges[axis] = vec_scale(1.5, random_in_cube(random, is_turned ? dimension : axis));
        edges[axis].e[axis] = random_bits(random) % 3 ? 7 : -6;
        for (size_t k = 0; k < COUNT_OF(mirrors) && is_turned; k++)
            edges[axis] = vec_step(edges[axis], -2 * vec_dot(edges[axis], mirrors[k]), mirrors[k]);
        if (axis >= dimension ||
            (!periodic[axis] && periodic[(axis + 1) % dimension] && random_bits(random) % 2))
            edges[axis] = vec(0, 0, 0);
        text_printf(&text, "%.17g %.17g %.17g ", edges[axis].e[0], edges[axis].e[1], edges[axis].e[2]);
    }
    text_printf(&text, "\" Origin=\"1 -2 %d\" pbc=\"%d %d %d\" dimension=%d Properties=pos:R:3:velo:R:3\n",
                dimension - 2, periodic[0], periodic[1], periodic[2], dimension);
    for (int k = 0; k < 2 * COUNT; k++) {
        const Vec a = vec_scale(3, random_in_cube(random, dimension));
        text_printf(&text, "%.17g %.17g %.17g%c", a.e[0], a.e[1], a.e[2], k % 2 ? '\n' : ' ');
    }
    const Snapshot snapshot = read_first(text.data);
    text_free(&text);
    return snapshot;
}

static double distance_by_trial(Vec r, const Vec edges[3], const bool periodic[3])
{
    double least = (double)INFINITY;
    for (int k = 0; k < 125; k++) {
        Vec image = r;
        for (int axis = 0, rest = k; axis < 3; axis++, rest /= 5)
            image = vec_step(image, periodic[axis] * (rest % 5 - 2), edges[axis]);
        least = fmin(least, vec_norm(image));
    }
    return least;
}

static Snapshot written_and_read(const char *name, const Box *box, const UnitCell *cell, const Particles *p,
                                 double time)
{
    TrajectoryWriter *writer;
    Snapshot copy;
    Error error;
    const char *path = scratch_file(name, "");
    remove(path);
    assert_ok(
        trajectory_writer_open(path, box, p, (TrajectoryNeeds){.box = true, .cell = *cell}, &writer, &error),
        &error);
    const Status status = trajectory_writer_add(
        writer, &(Frame){.time = time, .count = p->count, .x = p->x, .v = p->v}, &error);
    assert_ok(trajectory_writer_close(writer, status, &error), &error);
    assert_ok(particle_file_read(path, &copy, &error), &error);
    assert_string_equal(copy.warnings.lines, "");
    assert_true(copy.is_run_output && copy.box.dimension == box->dimension && copy.box.shear == box->shear);
    assert_close(copy.box.origin, box->origin);
    for (int axis = 0; axis < 3; axis++) {
        assert_close(box_edge(&copy.box, axis), box_edge(box, axis));
        assert_true(copy.box.periodic[axis] == box->periodic[axis] && copy.box.open[axis] == box->open[axis]);
    }
    return copy;
}

static const char *const OUTPUTS[] = {"copy.csv", "copy.xyz", "copy.dump"};

TEST(any_cell_keeps_its_distances_and_comes_back_from_every_format)
{
    Random random = {.seed = 1};
    size_t pairs_across_seams = 0;
    for (int trial = 0; trial < 96; trial++) {
        const int dimension = 2 + trial % 2, flags = trial / 4 % 3 ? (int)(random_bits(&random) % 8) : 7;
        const bool periodic[3] = {flags & 1, flags & 2, (flags & 4) && dimension == 3};
        Vec edges[3];
        Snapshot s = random_file(&random, dimension, trial / 2 % 2, periodic, edges);
        Particles turned = {0};
        Error error;
        assert_ok(particles_copy(&turned, &s.particles, &error), &error);
        snapshot_turn(&s, &turned);
        for (size_t k = 0; k < (size_t)COUNT * COUNT; k++) {
            const Vec r = vec_sub(s.particles.x[k / COUNT], s.particles.x[k % COUNT]);
            const double distance = distance_by_trial(r, edges, periodic);
            if (distance < box_longest_range(&s.box))
                assert_near(box_distance(&s.box, turned.x[k / COUNT], turned.x[k % COUNT]), distance, 1e-12);
            pairs_across_seams += distance < fmin(box_longest_range(&s.box), vec_norm(r));
        }
        for (size_t k = 0; k < COUNT_OF(OUTPUTS); k++) {
            Snapshot copy = written_and_read(OUTPUTS[k], &s.box, &s.cell, &turned, 0);
            for (int axis = 0; axis < dimension; axis++)
                if (!s.lacks_length[axis])
                    assert_close(copy.cell.edge[axis], edges[axis]);
            for (size_t i = 0; i < COUNT; i++) {
                assert_close(copy.particles.x[i], s.particles.x[i]);
                assert_close(copy.particles.v[i], s.particles.v[i]);
            }
            particles_free(&copy.particles);
        }
        particles_free(&turned);
        particles_free(&s.particles);
    }
    assert_true(pairs_across_seams > 50);
}

TEST(shear_comes_back_with_its_time_and_shows_as_a_tilt)
{
    Snapshot s = read_first("x,y,box_size_x,box_size_y,box_shear\n1,2,8,6,0.5\n");
    for (size_t k = 0; k < COUNT_OF(OUTPUTS); k++) {
        Snapshot copy = written_and_read(OUTPUTS[k], &s.box, &s.cell, &s.particles, 1002);
        assert_same(box_slide(&copy.box), -2);
        assert_same(copy.cell.edge[1].e[0], k == 0 ? 0 : -2);
        particles_free(&copy.particles);
    }
    particles_free(&s.particles);
}

TEST(a_table_gives_its_box_in_one_way)
{
    static const Refusal REFUSALS[] = {
        {"x,y,box_size_x,box_edge_a_x\n0,0,1,1\n",
         "input:1: give the box by box_edge columns or by box_size"},
        {"x,y,box_size_x,box_size_y,box_tilt_xy\n0,0,4,4,1\n1,1,4,4,2\n", "input:3: the box differs"},
        {"x,y,box_size_x,box_size_y,box_tilt_xz\n0,0,4,4,1\n",
         "input:2: box_tilt_xz is not 0, but the box is 2D"},
        {"x,y,box_size_x,box_size_y,box_open_y,box_shear\n0,0,4,4,1,1\n",
         "input:2: shear needs a box that is periodic in x and y"},
    };
    assert_refusals(REFUSALS, COUNT_OF(REFUSALS));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_dump_gives_the_cell_within_its_bounds),
        cmocka_unit_test(any_cell_keeps_its_distances_and_comes_back_from_every_format),
        cmocka_unit_test(shear_comes_back_with_its_time_and_shows_as_a_tilt),
        cmocka_unit_test(a_table_gives_its_box_in_one_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
