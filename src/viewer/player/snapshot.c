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

static void take_shot(OwnedSnapshot *owned, const Session *s)
{
    const Instant *instant = owned->instant;
    const Variant *variant = instant->variant;
    const Case *setup = &variant->setup;
    const bool is_live = s->stepper.ahead > 0, in_sweep = s->sweep.instant != NULL;
    const double time =
        is_live ? case_time(setup, instant->frame.step + s->stepper.ahead) : instant->frame.time;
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
                   .reference = reference_frame(instant, s->compare),
                   .fields = variant_is_grid(variant) ? &instant->fields : NULL,
                   .has_target = setup->model == &boids_model && boids_have_target(setup->parameters),
                   .picked = -1,
                   .moved = {in_sweep ? s->sweep.pair[0] : -1, in_sweep ? s->sweep.pair[1] : -1},
                   .is_live = is_live,
                   .feed = s->feed};
    if (shot->has_target)
        shot->target = box_wrap(&shot->box, boids_target_at(setup, time), NULL);
    owned->shown.shot = shot;
}

// A live run brings its own values, so nothing here may touch every particle.
static void add_colors(OwnedSnapshot *owned, Session *s)
{
    static const float COLORED = 0;
    Coloring coloring = s->coloring;
    Error error;
    session_announce(s, "coloring");
    if (owned->shot.is_live)
        coloring.values = &COLORED;
    else
        session_report(
            s, coloring_of(owned->instant, s->color, &s->coloring, &owned->pool, &coloring, &error), &error);
    owned->shot.values = coloring.values;
    owned->shot.least = (float)coloring.least;
    owned->shot.most = (float)coloring.most;
    owned->shown.color_label = coloring.label ? coloring.label : "";
    owned->shown.color_least = coloring.least;
    owned->shown.color_most = coloring.most;
    coloring.values = NULL;
    s->coloring = coloring;
}

static void add_pick(OwnedSnapshot *owned, Session *s)
{
    const Particles *particles = &owned->instant->variant->setup.particles;
    const size_t index = s->has_pick ? particles_find(particles, s->picked_id) : particles->count;
    if (index == particles->count || owned->shot.is_live)
        return;
    Solver *solver = session_solver(s);
    const bool is_program = solver && solver->from_user;
    // A program takes long to start, and one that hangs in its search would hold up every command.
    const bool searches =
        s->state != PLAYER_LOADING && (!is_program || (s->state == PLAYER_PAUSED && !s->search_has_failed));
    Error error;
    session_announce(s, is_program ? WAITING_FOR_SOLVER : "finding the neighbors");
    const Status status =
        pick_describe(owned->instant, index, searches ? solver : NULL, &owned->shown.pick, &error);
    s->search_has_failed |= status != STATUS_OK;
    if (s->status == STATUS_OK)
        session_report(s, status, &error);
    owned->shot.picked = (long)index;
}

static void describe_run(OwnedSnapshot *owned, Session *s)
{
    PlayerSnapshot *shown = &owned->shown;
    const Timeline *timeline = &s->timeline;
    const Variant *variant = owned->instant->variant;
    shown->name = s->name;
    shown->model = s->is_recording ? "" : variant->setup.model->name;
    shown->solver = pool_printf(&owned->pool, "%s", s->is_recording ? "recording" : session_solver(s)->name);
    shown->caption =
        pool_printf(&owned->pool, "%s%s",
                    s->sweep.instant && s->solvers.backends.other ? "the reference: " : "", s->sweep.caption);
    shown->saved = pool_printf(&owned->pool, "%s", s->saved.text);
    shown->dimension = variant->setup.box.dimension;
    shown->count = owned->instant->frame.count;
    shown->step = owned->instant->step + s->stepper.ahead;
    shown->first_kept = timeline->items[0]->step;
    shown->last_kept = timeline->items[timeline->count - 1]->step + s->stepper.ahead;
    shown->time = owned->shot.time;
    shown->pace = s->pace;
    shown->compare = s->compare;
    shown->color = s->color;
    shown->pauses_when_wrong = s->pauses_when_wrong;
    shown->can_compare = session_can_compare(s);
    shown->can_project = sweep_steps_suit(variant);
    shown->can_save = !s->is_recording;
    shown->controls = variant->controls;
    shown->control_count = variant->control_count;
    shown->faults = s->is_recording ? NO_FAULTS : s->solvers.fault_names;
    shown->fault = s->solvers.fault ? s->solvers.fault->name : "";
    shown->samples = pool_copy(&owned->pool, s->series.samples, s->series.count, sizeof(PlayerSample));
    shown->sample_count = s->series.count;
}

OwnedSnapshot *snapshot_take(Session *session, unsigned long serial)
{
    OwnedSnapshot *owned = calloc(1, sizeof *owned);
    if (!owned)
        return NULL;
    PlayerSnapshot *shown = &owned->shown;
    *shown = EMPTY_SNAPSHOT;
    shown->serial = serial;
    shown->state = session->state;
    if (session->state != PLAYER_FAILED) {
        owned->instant =
            instant_hold(session->sweep.instant ? session->sweep.instant : timeline_now(&session->timeline));
        take_shot(owned, session);
        add_colors(owned, session);
        shown->worst_index = session->compare != COMPARE_OFF ? worst_particle(owned->instant) : -1;
        if (shown->worst_index >= 0)
            shown->worst_error = owned->instant->errors[shown->worst_index];
        add_pick(owned, session);
        describe_run(owned, session);
    }
    shown->status = (int)session->status;
    shown->is_error = session->status != STATUS_OK;
    shown->message = pool_printf(&owned->pool, "%s", session->message.message);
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
