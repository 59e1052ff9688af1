// Particle files: what is accepted is a valid frame, and comes back the same from our CSV and XYZ.
#include "fuzz.h"

#include "formats/input/particle_file.h"
#include "formats/output/frame_writers.h"
#include "util/files.h"

static const char *const WANTED[] = {"type", "cell_age", "error", NULL};

static void require_valid(const Snapshot *snapshot)
{
    const Particles *p = &snapshot->particles;
    const Box *box = &snapshot->box;
    REQUIRE(box->dimension == 2 || box->dimension == 3);
    REQUIRE(isfinite(snapshot->time) && snapshot->step >= 0);
    for (int axis = 0; axis < box->dimension; axis++) {
        REQUIRE(box->bounded || !box->periodic[axis]);
        REQUIRE(!box->bounded || isfinite(box_upper(box, axis)));
        REQUIRE(!box->bounded || box_upper(box, axis) > box->origin.e[axis]);
    }
    REQUIRE(vec_is_finite(box_tilt(box)) && isfinite(box_slide(box)));
    for (size_t i = 0; i < p->count; i++) {
        REQUIRE(vec_is_finite(to_box_axes(&snapshot->cell, p->x[i])));
        REQUIRE(p->id[i] > (i > 0 ? p->id[i - 1] : -1));
        REQUIRE(vec_is_finite(p->x[i]) && vec_is_finite(p->v[i]) && vec_is_finite(p->force[i]));
        REQUIRE(box->dimension == 3 || (p->x[i].e[2] == 0 && p->v[i].e[2] == 0 && p->force[i].e[2] == 0));
        REQUIRE(p->mass[i] >= 0 && isfinite(p->mass[i]));
        REQUIRE(isnan(p->radius[i]) || (p->radius[i] >= 0 && isfinite(p->radius[i])));
    }
}

static bool is_same(Vec a, Vec b)
{
    return vec_is_zero(vec_sub(a, b));
}

static void require_same_copy(const Snapshot *original, bool keeps_box, bool keeps_radii)
{
    Snapshot copy;
    Error error;
    require_ok(particle_file_read_columns("copy", (double)NAN, WANTED, &copy, &error), &error);
    const Particles *a = &original->particles, *b = &copy.particles;
    REQUIRE(a->count == b->count && original->box.dimension == copy.box.dimension);
    for (size_t i = 0; i < a->count; i++) {
        REQUIRE(a->id[i] == b->id[i] && a->mass[i] == b->mass[i] && a->fixed[i] == b->fixed[i]);
        REQUIRE(is_same(a->x[i], b->x[i]) && is_same(a->v[i], b->v[i]) && is_same(a->force[i], b->force[i]));
        for (size_t k = 0; k < a->column_names.count; k++) {
            const int place = column_index(&b->column_names, a->column_names.of[k]);
            REQUIRE(place >= 0 && isfinite(a->columns[i].e[k]) &&
                    a->columns[i].e[k] == b->columns[i].e[place]);
        }
        REQUIRE(keeps_radii && !isnan(a->radius[i]) ? a->radius[i] == b->radius[i] : isnan(b->radius[i]));
    }
    if (keeps_box) {
        REQUIRE(is_same(box_sides(&original->box), box_sides(&copy.box)) &&
                is_same(original->box.origin, copy.box.origin));
        REQUIRE(original->box.shear == copy.box.shear);
        const double size = box_longest_side(&copy.box) + vec_largest(box_tilt(&original->box));
        REQUIRE(is_same(without_rounding(vec_sub(box_tilt(&original->box), box_tilt(&copy.box)), size),
                        vec(0, 0, 0)));
        REQUIRE(original->step == copy.step && original->time == copy.time);
        for (int axis = 0; axis < 3; axis++)
            REQUIRE(original->box.periodic[axis] == copy.box.periodic[axis] &&
                    original->box.open[axis] == copy.box.open[axis]);
    }
    particles_free(&copy.particles);
}

static void require_round_trips(const Snapshot *snapshot)
{
    const Particles *p = &snapshot->particles;
    // A turned cell would round the particles, so the box is written along its own axes.
    const TrajectoryNeeds needs = {.radius = true, .box = true};
    Error error;
    require_ok(particle_file_write_csv("copy", p, snapshot->box.dimension, &error), &error);
    require_same_copy(snapshot, false, true);
    OutputFile file;
    require_ok(output_open(&file, "copy", &error), &error);
    const Frame frame = {
        .step = snapshot->step, .time = snapshot->time, .count = p->count, .x = p->x, .v = p->v};
    xyz_write_frame(file.stream, &snapshot->box, p, &frame, needs);
    require_ok(output_close(&file, STATUS_OK, &error), &error);
    require_same_copy(snapshot, true, all_have_radii(p));
    if (p->count == 0) // a CSV frame exists only through its rows
        return;
    require_ok(output_open(&file, "copy", &error), &error);
    const CsvColumns columns = csv_columns_needed(&snapshot->box, p, needs);
    csv_write_header(file.stream, &snapshot->box, columns);
    csv_write_frame(file.stream, &snapshot->box, p, &frame, columns);
    require_ok(output_close(&file, STATUS_OK, &error), &error);
    require_same_copy(snapshot, true, true);
}

void fuzz_particles(Input input)
{
    ParticleReader *reader;
    Snapshot snapshot = {0};
    Error error;
    bool found = is_accepted(input, particle_reader_open(INPUT_PATH, &reader, &error), &error);
    for (int frame = 0; found; frame++) {
        const Status status = particle_reader_next(reader, &snapshot, &found, &error);
        found = is_accepted(input, status, &error) && found;
        if (found)
            require_valid(&snapshot);
        if (found && frame == 0)
            require_round_trips(&snapshot);
    }
    particles_free(&snapshot.particles);
    particle_reader_close(reader);
    const Status status = particle_file_read_columns(INPUT_PATH, (double)NAN, WANTED, &snapshot, &error);
    if (is_accepted(input, status, &error) && snapshot.particles.column_names.count > 0)
        require_round_trips(&snapshot);
    particles_free(&snapshot.particles);
}
