#include "study/snapshots.h"

#include "core/grid/grid_run.h"
#include "models/boundaries.h"
#include "study/surface.h"

#include <stdlib.h>

enum { MOST_PARTICLES_DRAWN = 5000, MOST_PARTICLES_TRAILED = 16, TRAIL_POINTS = 96, PANELS = 4 };

typedef struct {
    Shape shape;
    double id, fixed, driven, type; // of a particle
} Row;

typedef struct {
    Table *table;
    const Case *setup;
    ParticleStyles styles;
    Surface surface;
    bool walls_move;
    long panels_taken;
    Row *rows; // of the frame at hand
    size_t count, capacity;
} Snapshots;

static void add_row(Snapshots *snapshots, Row row)
{
    if (array_reserve(&snapshots->rows, &snapshots->capacity, snapshots->count + 1, sizeof row))
        snapshots->rows[snapshots->count++] = row;
    else
        snapshots->table->failed = true;
}

static void add_shape(void *snapshots, const Shape *shape)
{
    add_row(snapshots, (Row){*shape, .id = (double)NAN, .type = (double)NAN});
}

static int farther_first(const void *a, const void *b)
{
    const Shape *left = &((const Row *)a)->shape, *right = &((const Row *)b)->shape;
    const double difference = view_depth(left->x, left->span) - view_depth(right->x, right->span);
    return (difference > 0) - (difference < 0);
}

static void add_rows(Snapshots *snapshots, const Frame *frame, bool is_panel)
{
    const Case *setup = snapshots->setup;
    const Particles *particles = &setup->particles;
    const Surface *surface = &snapshots->surface;
    snapshots->count = 0;
    if (is_panel)
        surface_shapes(surface, setup, frame->time, frame->x, frame->v, 0, add_shape, snapshots);
    if (is_panel && snapshots->walls_move)
        add_row(snapshots, (Row){walls_shape(setup, frame->time), .id = (double)NAN, .type = (double)NAN});
    const size_t stride = surface_stride(surface, particles, MOST_PARTICLES_DRAWN);
    for (size_t i = 0, shown = 0; i < frame->count; i++) {
        if ((is_panel && surface_hides(surface, particles, i)) || shown++ % stride > 0)
            continue;
        const ParticleStyle style = style_of_particle(&snapshots->styles, setup, i, frame->time);
        add_row(snapshots,
                (Row){{SHAPE_DISC, .x = frame->x[i], .radius = style.radius, .speed = vec_norm(frame->v[i])},
                      (double)particles->id[i],
                      style.fixed,
                      style.driven,
                      style.type});
    }
    if (is_panel && surface->covered && setup->box.dimension == 3 && snapshots->count > 0)
        qsort(snapshots->rows, snapshots->count, sizeof *snapshots->rows, farther_first);
    for (size_t k = 0; k < snapshots->count; k++) {
        const Row *row = &snapshots->rows[k];
        const double *x = row->shape.x.e, *d = row->shape.span[0].e, *e = row->shape.span[1].e;
        table_add_row(snapshots->table,
                      (double[]){frame->time, row->id, x[0], x[1], x[2], row->shape.radius, row->shape.speed,
                                 row->fixed, row->driven, is_panel, row->shape.kind, d[0], d[1], d[2], e[0],
                                 e[1], e[2], surface->is_coarsened, row->type});
    }
}

static Status receive(void *context, const Frame *frame, Error *error)
{
    (void)error;
    Snapshots *snapshots = context;
    if (frame->count <= MOST_PARTICLES_TRAILED)
        add_rows(snapshots, frame, false);
    if (frame->step * (PANELS - 1) >= snapshots->panels_taken * snapshots->setup->steps) {
        add_rows(snapshots, frame, true);
        snapshots->panels_taken++;
    }
    return STATUS_OK;
}

// Particles with a force are marked if they are a minority, as in a buoyant plume.
static bool few_are_driven(const Particles *particles)
{
    size_t driven = 0;
    for (size_t i = 0; i < particles->count; i++)
        driven += !vec_is_zero(particles->force[i]);
    return 2 * driven < particles->count;
}

ParticleStyles particle_styles(const Case *setup)
{
    const Traits traits = setup->model->traits(setup);
    // Points have no radius of their own, so they get one that suits the picture.
    const double extent = fmax(box_longest_side(&setup->box), traits.extent);
    double spread = 0, least, greatest;
    for (int axis = 0; axis < 3; axis++) {
        particles_span(&setup->particles, axis, &least, &greatest);
        spread = fmax(spread, greatest - least);
    }
    const double point = traits.range > 0
                             ? fmin(0.18 * traits.range, extent > 0 ? extent / 40 : traits.range / 20)
                             : fmax(extent, fmin(spread, 1)) / 70;
    return (ParticleStyles){traits.hard_spheres ? (double)NAN : point,
                            !traits.hard_spheres && few_are_driven(&setup->particles),
                            traits.is_elastic ? -1 : column_index(&setup->particles.column_names, "type")};
}

ParticleStyle style_of_particle(const ParticleStyles *styles, const Case *setup, size_t i, double t)
{
    const Particles *particles = &setup->particles;
    const bool hard = isnan(styles->radius);
    return (ParticleStyle){hard ? case_radius_at(setup, i, t) : styles->radius, particles->fixed[i],
                           styles->marks_driven && !vec_is_zero(particles->force[i]),
                           styles->type_column >= 0 ? particles->columns[i].e[styles->type_column]
                                                    : (double)NAN};
}

typedef struct {
    FrameSink sink;
    Trajectory first_step;
} PictureSink;

static Status receive_with_speeds(void *context, const Frame *frame, Error *error)
{
    const PictureSink *self = context;
    Frame shown = *frame;
    if (frame->step == 0 && self->first_step.count == 2)
        shown.v = self->first_step.frames[1].v;
    return self->sink.receive(self->sink.context, &shown, error);
}

Status run_for_picture(Solver *solver, const Run *run, Error *error)
{
    PictureSink sink = {.sink = run->sink};
    Run first = {run->setup, 1, trajectory_sink(&sink.first_step), NULL}, whole = *run;
    first.setup.steps = 1;
    whole.sink = (FrameSink){receive_with_speeds, &sink};
    // If this step fails, so does the whole run, which reports it.
    if (run->setup.steps > 0 && run->setup.model->traits(&run->setup).first_order)
        solver->run(solver, &first, error);
    const Status status = solver->run(solver, &whole, error);
    trajectory_free(&sink.first_step);
    return status;
}

enum { MOST_PIXELS_ALONG = 64 };

static Status add_grid_frame(void *table, const GridFrame *frame, Error *error)
{
    (void)error;
    const Fields *fields = frame->fields;
    const Box *box = &fields->grid.box;
    const int *cells = fields->grid.cells;
    const int columns = cells[0] < MOST_PIXELS_ALONG ? cells[0] : MOST_PIXELS_ALONG;
    const int rows = cells[1] < MOST_PIXELS_ALONG ? cells[1] : MOST_PIXELS_ALONG;
    for (int j = 0; j < rows; j++) {
        for (int i = 0; i < columns; i++) {
            const Vec point =
                vec_add(box->origin, vec(box_side(box, 0) * (i + 0.5) / columns,
                                         box_side(box, 1) * (j + 0.5) / rows, box_side(box, 2) / 2));
            const Vec v = fields_velocity_at(fields, point);
            table_add_row(table, (double[]){frame->time, point.e[0], point.e[1], v.e[0], v.e[1], vec_norm(v),
                                            fields_value_at(fields, FIELD_DYE, point)});
        }
    }
    return STATUS_OK;
}

// A few frames of a grid, thinned for a figure. In 3D they are the slice halfway along z.
static void take_grid_snapshots(Table *table, Solver *solver, const Case *setup)
{
    static const char *const COLUMNS[] = {"time", "x", "y", "vx", "vy", "speed", "dye", NULL};
    const long every = (setup->steps + PANELS - 2) / (PANELS - 1);
    table_start(table, "fields", COLUMNS);
    Error ignored;
    grid_run(solver, &(GridRun){*setup, NULL, every, {add_grid_frame, table}, NULL}, &ignored);
}

void snapshots_take(Table *table, Solver *solver, const Case *setup)
{
#define OF_DISCS "time", "id", "x", "y", "z", "radius", "speed", "fixed", "driven", "snapshot"
#define OF_SHAPES "shape:disc,sphere,line,face,walls", "dx", "dy", "dz", "ex", "ey", "ez", "coarsened"
    static const char *const COLUMNS[] = {OF_DISCS, NULL};
    static const char *const WITH_SHAPES[] = {OF_DISCS, OF_SHAPES, NULL};
    static const char *const WITH_TYPES[] = {OF_DISCS, OF_SHAPES, "type", NULL};
    if (setup->model->on_grid)
        take_grid_snapshots(table, solver, setup);
    if (setup->particles.count == 0)
        return;
    const Obstacles *obstacles = setup->model->traits(setup).obstacles;
    Snapshots snapshots = {table, setup, .styles = particle_styles(setup),
                           .walls_move = obstacles && obstacles->moving_wall_count > 0};
    const long parts = setup->particles.count <= MOST_PARTICLES_TRAILED ? TRAIL_POINTS : PANELS - 1;
    table_start(table, "scene",
                snapshots.styles.type_column >= 0                      ? WITH_TYPES
                : setup->constraints.count > 0 || snapshots.walls_move ? WITH_SHAPES
                                                                       : COLUMNS);
    Error ignored;
    if (surface_of(setup, &snapshots.surface, &ignored) == STATUS_OK)
        run_for_picture(solver,
                        &(Run){*setup, (setup->steps + parts - 1) / parts, {receive, &snapshots}, NULL},
                        &ignored);
    surface_free(&snapshots.surface);
    free(snapshots.rows);
}
