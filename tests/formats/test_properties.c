// Seeded random round trips and damaged files.
#include "formats/reading.h"

#include "core/random.h"
#include "formats/output/trajectory_writer.h"
#include "formats/output/value_writer.h"
#include "formats/table/value_reader.h"

#include <string.h>
#include <zlib.h>

// Any finite bit pattern, everyday sizes, short decimals, and the neighbors of powers of 2 and 10.
static double any_real(Random *random)
{
    const uint64_t bits = random_bits(random);
    const double sign = bits & 1 ? 1 : -1, decade = pow(10, floor(random_between(random, -7, 17)));
    double value;
    switch (random_bits(random) % 5) {
    case 0:
        memcpy(&value, &bits, sizeof value);
        return isfinite(value) ? value : sign * 0;
    case 1:
        return random_between(random, -1, 1) * decade;
    case 2:
        return sign * floor(random_between(random, 0, 1000)) / 100;
    case 3:
        return sign * nextafter(decade, decade * (double)(bits % 3));
    default:
        value = exp2(floor(log2(decade)));
        return sign * nextafter(value, value * (double)(bits % 3));
    }
}

static double any_positive(Random *random)
{
    const double value = fabs(any_real(random));
    return value > 0 ? value : 1;
}

static Vec any_vec(Random *random, int dimension, double (*component)(Random *))
{
    Vec result = {{0}};
    for (int axis = 0; axis < dimension; axis++)
        result.e[axis] = component(random);
    return result;
}

static Particles any_particles(Random *random, int dimension, bool has_radii)
{
    Particles p = {0};
    Error error;
    assert_ok(particles_resize(&p, random_bits(random) % 20, &error), &error);
    for (size_t i = 0; i < p.count; i++) {
        p.id[i] = (i ? p.id[i - 1] + 1 : 0) + (int64_t)(random_bits(random) >> 6);
        p.x[i] = any_vec(random, dimension, any_real);
        p.v[i] = any_vec(random, dimension, any_real);
        p.force[i] = any_vec(random, dimension, any_real);
        p.mass[i] = any_positive(random);
        p.fixed[i] = random_bits(random) & 1;
        if (has_radii)
            p.radius[i] = any_positive(random);
    }
    return p;
}

#define assert_same_column(a, b, column) \
    assert_memory_equal((a)->column, (b)->column, (b)->count * sizeof *(b)->column)

static void assert_same_bits(const Particles *read, const Particles *written)
{
    assert_int_equal(read->count, written->count);
    assert_same_column(read, written, id);
    assert_same_column(read, written, x);
    assert_same_column(read, written, v);
    assert_same_column(read, written, force);
    assert_same_column(read, written, radius);
    assert_same_column(read, written, mass);
    assert_same_column(read, written, fixed);
}

TEST(the_c_library_restores_every_written_real)
{
    Random random = {.seed = 1};
    char text[64];
    FILE *stream = fmemopen(text, sizeof text, "w");
    assert_non_null(stream);
    for (int trial = 0; trial < 200000; trial++) {
        const double value = any_real(&random);
        rewind(stream);
        write_real(stream, "", value);
        fputc('\0', stream);
        fflush(stream);
        assert_same(strtod(text, NULL), value);
    }
    fclose(stream);
}

TEST(a_typed_number_is_written_as_it_was_typed)
{
    Random random = {.seed = 7};
    char typed[64], text[64];
    FILE *stream = fmemopen(text, sizeof text, "w");
    assert_non_null(stream);
    for (int trial = 0; trial < 50000; trial++) {
        const double given = random_between(&random, -1, 1) * pow(10, random_between(&random, -25, 12));
        FORMAT(typed, "%.*g", 1 + trial % 12, given);
        FORMAT(typed, "%.15g", strtod(typed, NULL));
        rewind(stream);
        write_real(stream, "", strtod(typed, NULL));
        fputc('\0', stream);
        fflush(stream);
        assert_string_equal(text, typed);
    }
    fclose(stream);
}

TEST(every_decimal_is_read_as_the_c_library_reads_it)
{
    Random random = {.seed = 2};
    const LineReader lines = {.number = 1};
    for (int trial = 0; trial < 50000; trial++) {
        char text[64];
        const double given = random_between(&random, -1, 1) * pow(10, random_between(&random, -25, 25));
        const int digits = (int)(random_bits(&random) % 19);
        FORMAT(text, trial % 2 ? "%.*e" : "%.*f", digits, given);
        double value, expected = strtod(text, NULL);
        Error error;
        assert_ok(value_read_real(&(ValueReader){.lines = &lines}, "x", text, &value, &error), &error);
        assert_memory_equal(&value, &expected, sizeof value);
    }
}

TEST(shuffled_particles_come_back_from_csv_in_id_order)
{
    for (uint64_t seed = 0; seed < 60; seed++) {
        Random random = {.seed = seed};
        const int dimension = 2 + (int)(seed % 2);
        Particles p = any_particles(&random, dimension, seed % 3 > 0), shuffled;
        if (p.count > 0)
            p.radius[0] = (double)NAN;
        Error error;
        assert_ok(particles_copy(&shuffled, &p, &error), &error);
        for (size_t i = 0; i < p.count; i++) {
            const size_t j = random_bits(&random) % (i + 1);
            particles_assign(&shuffled, i, &shuffled, j);
            particles_assign(&shuffled, j, &p, i);
        }
        const char *path = scratch_path("particles.csv");
        Snapshot s;
        assert_ok(particle_file_write_csv(path, &shuffled, dimension, &error), &error);
        assert_ok(particle_file_read(path, &s, &error), &error);
        assert_int_equal(s.box.dimension, dimension);
        assert_same_bits(&s.particles, &p);
        particles_free(&s.particles);
        particles_free(&shuffled);
        particles_free(&p);
    }
}

static void check_round_trip(const char *name, const Box *box, const Particles *p, double time)
{
    const char *path = scratch_path(name);
    TrajectoryWriter *writer;
    Error error;
    assert_ok(trajectory_writer_open(path, box, p, (TrajectoryNeeds){true, true, .lattice_spacing = 0.1},
                                     &writer, &error),
              &error);
    for (long step = 0; step < 2; step++)
        assert_ok(trajectory_writer_add(writer, &(Frame){step, time, p->count, .x = p->x, .v = p->v}, &error),
                  &error);
    assert_ok(trajectory_writer_close(writer, STATUS_OK, &error), &error);
    ParticleReader *reader = open_path(path);
    Snapshot s = {0};
    for (long step = 0; step < 2; step++) {
        assert_true(next_frame(reader, &s) && s.step == step && s.time == time && s.has_velocity);
        assert_same_bits(&s.particles, p);
        assert_true(s.lattice_spacing == 0.1 && s.is_run_output && !s.forces_are_results);
        assert_string_equal(s.warnings.lines, "");
        assert_true(s.box.dimension == box->dimension && s.box.bounded == box->bounded);
        assert_vec(box_sides(&s.box), box_side(box, 0), box_side(box, 1), box_side(box, 2));
        assert_vec(s.box.origin, box->origin.e[0], box->origin.e[1], box->origin.e[2]);
        assert_memory_equal(s.box.periodic, box->periodic, sizeof box->periodic);
    }
    assert_false(next_frame(reader, &s));
    particle_reader_close(reader);
    particles_free(&s.particles);
}

TEST(trajectories_come_back_bit_for_bit)
{
    for (uint64_t seed = 0; seed < 60; seed++) {
        Random random = {.seed = seed};
        Box box = {.dimension = 2 + (int)(seed % 2), .bounded = seed % 5 > 0};
        for (int axis = 0; box.bounded && axis < box.dimension; axis++) {
            do {
                box_set_side(&box, axis, any_positive(&random));
                box.origin.e[axis] = any_real(&random);
            } while (isinf(box_upper(&box, axis)) || box_upper(&box, axis) == box.origin.e[axis]);
            box.periodic[axis] = random_bits(&random) & 1;
        }
        // Some 3D runs lie in the plane z = 0.
        Particles p = any_particles(&random, seed % 7 < 2 ? 2 : box.dimension, seed % 3 > 0);
        check_round_trip("run.xyz", &box, &p, any_positive(&random));
        if (p.count > 0) // a CSV frame exists only through its rows
            check_round_trip("run.csv", &box, &p, any_positive(&random));
        particles_free(&p);
    }
}

// Characters of every length fall on the ends of blocks, in a cell with delimiters, quotes and line breaks.
static void write_noted_rows(Random *random, const Particles *p, Text *text)
{
    static const char *const PIECES[] = {"a",    "\u00E9", "\u6E29", "\U0001F600", ",", ";",
                                         "\"\"", " ",      "\n",     "1",          "#"};
    const char delimiter = ",;\t| "[random_bits(random) % 5];
    text_printf(text, "\uFEFF\"other\nnote\"%cx%cy\n", delimiter, delimiter);
    for (size_t i = 0; i < p->count; i++) {
        text_printf(text, "\"");
        for (uint64_t length = random_bits(random) % 40; length > 0; length--)
            text_printf(text, "%s", PIECES[random_bits(random) % COUNT_OF(PIECES)]);
        text_printf(text, "\"%c\u2212%.17g%c%.17g\r\n", delimiter, -p->x[i].e[0], delimiter, p->x[i].e[1]);
    }
}

static const char *save_as(const Text *text, const char *encoding, bool gzipped)
{
    const size_t size = 2 * text->length;
    size_t room = size;
    char *bytes = malloc(size);
    iconv_t encoder = iconv_open(encoding, "UTF-8");
    assert_int_equal(iconv(encoder, &(char *){text->data}, &(size_t){text->length}, &(char *){bytes}, &room),
                     0);
    iconv_close(encoder);
    const char *path = scratch_path("saved");
    gzFile file = gzopen(path, gzipped ? "wb1" : "wbT");
    assert_true(gzwrite(file, bytes, (unsigned)(size - room)) > 0 && gzclose(file) == Z_OK);
    free(bytes);
    return path;
}

TEST(encoding_gzip_and_quoted_text_change_no_number)
{
    static const char *const ENCODINGS[] = {"UTF-8", "UTF-16LE", "UTF-16BE"};
    for (uint64_t seed = 0; seed < 24; seed++) {
        Random random = {.seed = seed};
        Particles p = {0};
        Error error;
        assert_ok(particles_resize(&p, 2000, &error), &error);
        for (size_t i = 0; i < p.count; i++)
            p.x[i] = vec(-any_positive(&random), any_real(&random), 0);
        Text text = {0};
        write_noted_rows(&random, &p, &text);
        Snapshot s;
        assert_ok(particle_file_read(save_as(&text, ENCODINGS[seed % 3], seed % 2), &s, &error), &error);
        assert_same_bits(&s.particles, &p);
        particles_free(&s.particles);
        particles_free(&p);
        text_free(&text);
    }
}

TEST(a_damaged_file_is_read_or_refused_with_its_line)
{
    static const char *const SAMPLES[] = {
        "title\nstep,id,x,y,\"note\",fixed\n0,1,0.5,2,\"a\",0\n0,0,1e3,4,b,1\n1,0,3,4,c,0\n",
        "2\nLattice=\"8 0 0 0 8 0 0 0 8\" pbc=[T, F, T] Properties=s:S:1:pos:R:3 time=1\nH 1 2 3\nH 4 5 "
        "6\n1\n\nH 1 2 3\n",
        "ITEM: TIMESTEP\n0\nITEM: NUMBER OF ATOMS\n1\nITEM: BOX BOUNDS pp pp ff\n0 1\n0 1\n0 1\nITEM: ATOMS "
        "id xs ys zs\n1 0 0 0\n"};
    static const char DAMAGE[] = "\n\r\t ,;\"'#=:[]\\.-e09x\x01\x1A\xE2"; // the final NUL cuts the file short
    Random random = {.seed = 2};
    for (size_t trial = 0; trial < 3000; trial++) {
        char text[200];
        FORMAT(text, "%s", SAMPLES[trial % COUNT_OF(SAMPLES)]);
        const size_t length = strlen(text);
        for (size_t change = 0; change <= trial % 4; change++) {
            const size_t place = random_bits(&random) % length;
            text[place] = DAMAGE[random_bits(&random) % sizeof DAMAGE];
        }
        Error error;
        const Status status = read_every_frame(scratch_file("input", text), &error);
        if (status == STATUS_OK)
            continue;
        assert_status(status, STATUS_BAD_INPUT, &error);
        const char *place = strstr(error.message, "/input:");
        assert_true(place && strtol(place + strlen("/input:"), NULL, 10) > 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_c_library_restores_every_written_real),
        cmocka_unit_test(a_typed_number_is_written_as_it_was_typed),
        cmocka_unit_test(every_decimal_is_read_as_the_c_library_reads_it),
        cmocka_unit_test(shuffled_particles_come_back_from_csv_in_id_order),
        cmocka_unit_test(trajectories_come_back_bit_for_bit),
        cmocka_unit_test(encoding_gzip_and_quoted_text_change_no_number),
        cmocka_unit_test(a_damaged_file_is_read_or_refused_with_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
