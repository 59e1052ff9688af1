#include "viewer/player/snapshot.h"

#include "models/boids.h"
#include "models/models.h"
#include "reference/boids.h"
#include "viewer/player/comparison.h"
#include "viewer/player/pick.h"

#include <stdlib.h>

static const char *const NO_FAULTS[] = {NULL};

const PlayerSnapshot EMPTY_SNAPSHOT = {.state = PLAYER_LOADING,
                                       .message = "",
                                       .activity = "",
                                       .name = "",
                                       .model = "",
                                       .solver = "",
                                       .caption = "",
                                       .saved = "",
                                       .worst_error = (double)NAN,
                                       .worst_index = -1,
                                       .color_label = "",
                                       .faults = NO_FAULTS,
                                       .fault = "",
                                       .pick.index = -1};

static const double *radii_of(const Variant *variant, double time, Pool *pool)
{
    const Case *setup = &variant->setup;
    if (!(variant->traits.diameter > 0))
        return NULL;
    if (!setup->model || !case_growth(setup))
        return setup->particles.radius;
    double *radii = POOL_NEW(pool, double, setup->particles.count);
    for (size_t i = 0; radii && i < setup->particles.count; i++)
        radii[i] = case_radius_at(setup, i, time);
    return radii;
}

static void take_shot(OwnedSnapshot *owned, const ViewedRun *run)
{
    const Instant *instant = owned->instant;
    const Variant *variant = instant->variant;
    const Case *setup = &variant->setup;
    const bool is_live = run->stepper.ahead > 0, in_sweep = run->sweep.instant != NULL;
    const double time =
        is_live ? case_time(setup, instant->frame.step + run->stepper.ahead) : instant->frame.time;
    Shot *shot = &owned->shot;
    *shot = (Shot){.setup = setup,
                   .mesh = &variant->mesh,
                   .setup_serial = variant->serial,
                   .frame_serial = owned->shown.serial,
                   .time = time,
                   .box = box_at(&setup->box, time),
                   .range = variant->traits.range,
                   .radius = radii_of(variant, time, &owned->pool),
                   .frame = variant_is_grid(variant) ? NULL : &instant->frame,
                   .reference = reference_frame(instant, run->compare),
                   .fields = variant_is_grid(variant) ? &instant->fields : NULL,
                   .has_target = setup->model == &boids_model && boids_have_target(setup->parameters),
                   .picked = -1,
                   .moved = {in_sweep ? run->sweep.pair[0] : -1, in_sweep ? run->sweep.pair[1] : -1},
                   .is_live = is_live,
                   .feed = run->feed};
    if (shot->has_target)
        shot->target = box_wrap(&shot->box, boids_target_at(setup, time), NULL);
    owned->shown.shot = shot;
}

// A live run brings its own values, so nothing here may touch every particle.
static void add_colors(OwnedSnapshot *owned, ViewedRun *run)
{
    static const double COLORED = 0;
    Coloring coloring = run->coloring;
    Error error;
    viewed_announce(run, "coloring");
    if (owned->shot.is_live)
        coloring.values = &COLORED;
    else
        viewed_report(
            run, coloring_of(owned->instant, run->color, &run->coloring, &owned->pool, &coloring, &error),
            &error);
    owned->shot.values = coloring.values;
    owned->shot.least = coloring.least;
    owned->shot.most = coloring.most;
    owned->shown.color_label = coloring.label ? coloring.label : "";
    owned->shown.color_least = coloring.least;
    owned->shown.color_most = coloring.most;
    coloring.values = NULL;
    run->coloring = coloring;
}

static void add_pick(OwnedSnapshot *owned, ViewedRun *run)
{
    const Particles *particles = &owned->instant->variant->setup.particles;
    const size_t index = run->has_pick ? particles_find(particles, run->picked_id) : particles->count;
    if (index == particles->count || owned->shot.is_live)
        return;
    Solver *solver = viewed_solver(run);
    const bool is_program = solver && solver->from_user;
    // A program takes long to start, and one that hangs in its search would hold up every command.
    const bool searches = run->state != PLAYER_LOADING &&
                          (!is_program || (run->state == PLAYER_PAUSED && !run->search_has_failed));
    Error error;
    viewed_announce(run, is_program ? WAITING_FOR_SOLVER : "finding the neighbors");
    const Status status =
        pick_describe(owned->instant, index, searches ? solver : NULL, &owned->shown.pick, &error);
    run->search_has_failed |= status != STATUS_OK;
    if (run->status == STATUS_OK)
        viewed_report(run, status, &error);
    owned->shot.picked = (long)index;
}

static void describe_run(OwnedSnapshot *owned, ViewedRun *run)
{
    PlayerSnapshot *shown = &owned->shown;
    const Timeline *timeline = &run->timeline;
    const Variant *variant = owned->instant->variant;
    shown->name = run->name;
    shown->model = run->is_recording ? "" : variant->setup.model->name;
    shown->solver =
        pool_printf(&owned->pool, "%s%s", run->is_recording ? "recording" : viewed_solver(run)->name,
                    run->solvers.lacks_edit ? " without your last edit" : "");
    shown->caption = pool_printf(&owned->pool, "%s%s",
                                 run->sweep.instant && run->solvers.backends.other ? "the reference: " : "",
                                 run->sweep.caption);
    shown->saved = pool_printf(&owned->pool, "%s", run->saved.text);
    shown->dimension = variant->setup.box.dimension;
    shown->count = owned->instant->frame.count;
    shown->step = owned->instant->step + run->stepper.ahead;
    shown->first_kept = timeline->items[0]->step;
    shown->last_kept = timeline->items[timeline->count - 1]->step + run->stepper.ahead;
    shown->time = owned->shot.time;
    shown->pace = run->pace;
    shown->compare = run->compare;
    shown->color = run->color;
    shown->pauses_when_wrong = run->pauses_when_wrong;
    shown->can_compare = viewed_can_compare(run);
    shown->can_project = sweep_steps_suit(variant);
    shown->can_save = !run->is_recording;
    shown->controls = variant->controls;
    shown->control_count = variant->control_count;
    shown->faults = run->is_recording ? NO_FAULTS : run->solvers.fault_names;
    shown->fault = run->solvers.fault ? run->solvers.fault->name : "";
    shown->samples = pool_copy(&owned->pool, run->series.samples, run->series.count, sizeof(PlayerSample));
    shown->sample_count = run->series.count;
}

OwnedSnapshot *snapshot_take(ViewedRun *run, unsigned long serial)
{
    OwnedSnapshot *owned = calloc(1, sizeof *owned);
    if (!owned)
        return NULL;
    PlayerSnapshot *shown = &owned->shown;
    *shown = EMPTY_SNAPSHOT;
    shown->serial = serial;
    shown->state = run->state;
    if (run->state != PLAYER_FAILED) {
        owned->instant = instant_hold(run->sweep.instant ? run->sweep.instant : timeline_now(&run->timeline));
        take_shot(owned, run);
        add_colors(owned, run);
        shown->worst_index = run->compare != COMPARE_OFF ? worst_particle(owned->instant) : -1;
        if (shown->worst_index >= 0)
            shown->worst_error = owned->instant->errors[shown->worst_index];
        add_pick(owned, run);
        describe_run(owned, run);
    }
    shown->status = (int)run->status;
    shown->is_error = run->status != STATUS_OK;
    shown->message = pool_printf(&owned->pool, "%s", run->message.message);
    if (!owned->pool.failed)
        return owned;
    snapshot_free(owned);
    return NULL;
}

void snapshot_free(OwnedSnapshot *snapshot)
{
    for (OwnedSnapshot *next; snapshot; snapshot = next) {
        next = snapshot->next;
        instant_release(snapshot->instant);
        pool_free(&snapshot->pool);
        free(snapshot);
    }
}
