#include "tools/film/projections.h"

#include "reference/reference.h"
#include "reference/sweep_order.h"
#include "util/number.h"
#include "util/text.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

// The reference tells only where each sweep begins. This repeats the sweep's projections from there, one
// frame for each that moves a particle.
typedef struct {
    ProjectionSink sink;
    Box box; // at the time that is shown
    const Case *setup;
    Case grown;       // a view with the radii of the time that is shown
    long step, sweep; // the step to show, and its sweeps so far
    bool in_step;
    Vec *shown;  // the positions in the last frame
    Vec *x, *dx; // the next frame has x + dx
    Vec *moves;
    Rods rods;
    PairOrder all_pairs; // of a sequential sweep
    Neighbors neighbors; // of a Jacobi sweep
    Status status;       // an observer cannot end the run, so its first failure is kept here
    Error error;
} Stepping;

// Since the last frame. Wrapping rounds a position by a few units in the last place, which is no move.
static Vec move_of(const Stepping *f, size_t i)
{
    const Box *box = &f->box;
    const Vec now = vec_add(f->x[i], f->dx[i]), move = box_separation(box, now, f->shown[i]);
    const double rounding = 0x1p-50 * (vec_largest(now) + box_longest_side(box));
    return vec_largest(move) > rounding ? move : vec(0, 0, 0);
}

static bool any_moved(const Stepping *f)
{
    for (size_t i = 0; i < f->setup->particles.count; i++)
        if (!vec_is_zero(move_of(f, i)))
            return true;
    return false;
}

static bool pair_moved(const Stepping *f, size_t i, size_t j)
{
    return !vec_is_zero(move_of(f, i)) || !vec_is_zero(move_of(f, j));
}

static void set_positions(Stepping *f, const Vec *x)
{
    memcpy(f->x, x, f->setup->particles.count * sizeof *x);
    memset(f->dx, 0, f->setup->particles.count * sizeof *x);
}

static void set_time(Stepping *f, double t)
{
    f->box.time = t;
    for (size_t i = 0; i < f->setup->particles.count; i++)
        f->grown.particles.radius[i] = case_radius_at(f->setup, i, t);
}

// With three digits.
static NumberText typeset(const Stepping *f, double value)
{
    NumberText plain, number;
    FORMAT(plain.text, "%.3g", value);
    const char *mark = strchr(plain.text, 'e');
    if (!mark || !f->sink.typesets)
        return plain;
    FORMAT(number.text, "%.*s×10^{%s%ld}", (int)(mark - plain.text), plain.text, mark[1] == '-' ? "−" : "",
           strtol(mark + 2, NULL, 10));
    return number;
}

typedef struct {
    char text[160];
} Caption;

static Status add_frame(Stepping *f, ProjectionKind kind, const char *caption, const size_t *pair,
                        Error *error)
{
    for (size_t i = 0; i < f->setup->particles.count; i++) {
        f->moves[i] = move_of(f, i);
        f->shown[i] = vec_add(f->x[i], f->dx[i]);
    }
    const Projection projection = {kind, caption, f->box.time, f->shown, f->moves, f->grown.particles.radius,
                                   pair};
    return f->sink.receive(f->sink.context, &projection, error);
}

static Status add_sweep_frame(Stepping *f, const char *action, const size_t *pair, Error *error)
{
    const PbdParameters *p = f->setup->parameters;
    Caption caption;
    FORMAT(caption.text, "sweep %ld: %s", f->sweep, action);
    return add_frame(f, WITHIN_STEP, p->sweeps == 1 ? action : caption.text, pair, error);
}

// Between particles i and j in the last frame; negative for a gap.
static double overlap_of(const Stepping *f, size_t i, size_t j)
{
    const double *radius = f->grown.particles.radius;
    return radius[i] + radius[j] - box_distance(&f->box, f->shown[i], f->shown[j]);
}

static Status show_rods(Stepping *f, Error *error)
{
    const PbdParameters *p = f->setup->parameters;
    const int64_t *id = f->setup->particles.id;
    for (size_t k = 0; k < f->rods.count; k++) {
        const Rod *rod = &f->rods.items[k];
        project_rod(f->setup, &f->box, f->x, f->dx, rod);
        if (!pair_moved(f, rod->i, rod->j))
            continue;
        char action[120];
        FORMAT(action, "%s the rod from %" PRId64 " to %" PRId64,
               p->sweep == SWEEP_JACOBI ? "add the share of" : "project", id[rod->i], id[rod->j]);
        TRY(add_sweep_frame(f, action, (size_t[]){rod->i, rod->j}, error));
    }
    for (size_t i = 0; i < f->setup->particles.count; i++) {
        f->x[i] = box_wrap(&f->box, vec_add(f->x[i], f->dx[i]), NULL);
        f->dx[i] = vec(0, 0, 0);
    }
    return STATUS_OK;
}

static Status show_pairs_at_once(Stepping *f, Error *error)
{
    const size_t count = f->setup->particles.count;
    TRY(neighbors_find(&f->neighbors, &f->box, f->x, count,
                       case_largest_diameter_among(f->setup, f->setup->steps), error));
    for (size_t i = 0; i < count; i++)
        f->dx[i] = jacobi_move(&f->grown, &f->box, f->x, &f->neighbors, i);
    return any_moved(f) ? add_sweep_frame(f, "project all pairs at once (Jacobi)", NULL, error) : STATUS_OK;
}

static Status order_all_pairs(Stepping *f, Error *error)
{
    const size_t count = f->setup->particles.count;
    uint32_t all[MOST_PARTICLES_STEPPED];
    Neighborhood later[MOST_PARTICLES_STEPPED];
    for (uint32_t i = 0; i < count; i++) {
        all[i] = i;
        later[i] = (Neighborhood){all + i + 1, count - i - 1};
    }
    return pair_order_build(&f->all_pairs, &(Neighbors){.of = later}, count, f->setup->parameters, error);
}

static Status show_pairs_in_order(Stepping *f, Error *error)
{
    const int64_t *id = f->setup->particles.id;
    if (f->sweep == 1)
        TRY(order_all_pairs(f, error));
    for (size_t k = 0; k < f->all_pairs.count; k++) {
        const size_t i = f->all_pairs.pairs[k].i, j = f->all_pairs.pairs[k].j;
        project_pair(&f->grown, &f->box, f->x, f->dx, i, j);
        if (!pair_moved(f, i, j))
            continue;
        char action[120];
        FORMAT(action, "project %" PRId64 " and %" PRId64 ", which overlap by %s", id[i], id[j],
               typeset(f, overlap_of(f, i, j)).text);
        TRY(add_sweep_frame(f, action, (size_t[]){i, j}, error));
    }
    return STATUS_OK;
}

// The reference ended the sweep at x. Only the boundaries can have made that differ from the last frame.
static Status show_walls(Stepping *f, const Vec *x, Error *error)
{
    const Obstacles *all = &((const PbdParameters *)f->setup->parameters)->obstacles;
    const bool obstacles = all->plane_count + all->sphere_count > 0;
    set_positions(f, x);
    return any_moved(f)
               ? add_sweep_frame(f,
                                 obstacles ? "push out of the walls and obstacles" : "push out of the walls",
                                 NULL, error)
               : STATUS_OK;
}

static Status show_euler_step(Stepping *f, const Vec *x, Error *error)
{
    Caption caption;
    FORMAT(caption.text, "Euler step, %s = %s", f->sink.typesets ? "{/:Italic h}" : "h",
           typeset(f, f->setup->step).text);
    set_time(f, case_time(f->setup, f->step));
    set_positions(f, x);
    return add_frame(f, WITHIN_STEP, caption.text, NULL, error);
}

static Status show_sweep(Stepping *f, const Vec *x, Error *error)
{
    const PbdParameters *p = f->setup->parameters;
    TRY(f->sweep == 0 ? show_euler_step(f, x, error) : show_walls(f, x, error));
    f->sweep++;
    TRY(show_rods(f, error));
    return p->sweep == SWEEP_JACOBI ? show_pairs_at_once(f, error) : show_pairs_in_order(f, error);
}

static void begin_sweep(void *context, const Vec *x)
{
    Stepping *f = context;
    if (f->in_step && f->status == STATUS_OK)
        f->status = show_sweep(f, x, &f->error);
}

static double largest_overlap(const Stepping *f)
{
    double largest = 0;
    for (size_t i = 0; i < f->setup->particles.count; i++)
        for (size_t j = 0; j < i; j++)
            largest = fmax(largest, overlap_of(f, i, j));
    return largest;
}

static Status receive(void *context, const Frame *frame, Error *error)
{
    Stepping *f = context;
    if (frame->step < f->step - 1)
        return STATUS_OK;
    if (f->in_step && f->status == STATUS_OK)
        f->status = show_walls(f, frame->x, &f->error);
    if (f->status != STATUS_OK)
        return FAIL(error, f->status, "step %ld: %s", f->step, f->error.message);
    f->in_step = true;
    set_time(f, frame->time);
    set_positions(f, frame->x);
    memcpy(f->shown, frame->x, frame->count * sizeof(Vec));
    Caption caption;
    FORMAT(caption.text, "%s step %ld: the largest overlap is %s", frame->step < f->step ? "before" : "after",
           f->step, typeset(f, largest_overlap(f)).text);
    return add_frame(f, frame->step < f->step ? BEFORE_STEP : AFTER_STEP, caption.text, NULL, error);
}

Status projections_show(const Case *setup, long step, ProjectionSink sink, const Progress *progress,
                        Error *error)
{
    const size_t count = setup->particles.count;
    Pool pool = {0};
    Stepping f = {sink, setup->box, setup, .grown = *setup, .step = step, .rods = rods_create(setup, &pool)};
    f.grown.particles.radius = POOL_NEW(&pool, double, count);
    f.shown = POOL_NEW(&pool, Vec, count);
    f.x = POOL_NEW(&pool, Vec, count);
    f.dx = POOL_NEW(&pool, Vec, count);
    f.moves = POOL_NEW(&pool, Vec, count);
    Run run = {*setup, step - 1, {receive, &f}, progress};
    run.setup.steps = step;
    const Status status = pool.failed
                              ? OUT_OF_MEMORY(error)
                              : reference_run_observed(&run, &(IterationObserver){begin_sweep, &f}, error);
    neighbors_free(&f.neighbors);
    free(f.all_pairs.pairs);
    pool_free(&pool);
    return status;
}
