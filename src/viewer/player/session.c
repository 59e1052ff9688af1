#include "viewer/player/session.h"

#include "models/mac.h"
#include "models/own.h"
#include "tools/film/projections.h"
#include "util/memory.h"
#include "util/number.h"
#include "viewer/player/comparison.h"
#include "viewer/player/controls.h"
#include "viewer/player/save.h"

#include <inttypes.h>
#include <string.h>

enum { USUAL_PACE = 60, USUAL_LIVE_FROM = 50000, USUAL_MEMORY = 256 << 20 };

// A run that stays on its device spends this share of its time on copies to the host, for the plots and for
// seeking. They are at least FETCH_SECONDS apart.
#define FETCH_SHARE 0.01
#define FETCH_SECONDS 1.0
#define USUAL_FETCH_SECONDS_PER_PARTICLE 1e-7

const char WAITING_FOR_SOLVER[] = "waiting for the solver's program; Reset ends it";
static const char COMPILING[] = "compiling the kernels";

void session_announce(Session *session, const char *activity)
{
    session->activity.since = seconds_now();
    session->activity.what = activity;
}

void session_report(Session *session, Status status, const Error *error)
{
    if (status == STATUS_OK)
        return;
    session->status = status;
    session->message = *error;
}

static void tell(Session *s, const char *notice)
{
    s->status = STATUS_OK;
    error_set(&s->message, "%s", notice);
}

Solver *session_solver(Session *session)
{
    return session->is_recording ? NULL : backends_solver(&session->solvers.backends);
}

bool session_can_compare(const Session *session)
{
    return session->solvers.backends.other && !own_claim(&session->original->setup);
}

static Instant *now(const Session *s)
{
    return timeline_now(&s->timeline);
}

// ---- Stepping

static void put(Session *s, size_t place, Instant *instant)
{
    if (instant->variant->serial == 0)
        instant->variant->serial = ++s->variants;
    series_cut(&s->series, instant->step);
    timeline_put(&s->timeline, place, instant);
}

static Status compare(Session *s, Error *error)
{
    session_announce(s, "comparing with the reference");
    const Status status = compare_shown(&s->timeline, session_solver(s), s->compare, error);
    series_note(&s->series, now(s), reference_frame(now(s), s->compare));
    return status;
}

static void plan_fetch(Session *s, double cost)
{
    s->next_fetch = seconds_now() + fmax(FETCH_SECONDS, cost / FETCH_SHARE);
}

// Brings the state of a run that has stayed on its device to the host.
static Status settle(Session *s, Error *error)
{
    if (s->stepper.ahead == 0)
        return STATUS_OK;
    session_announce(s, "fetching the particles");
    const double started = seconds_now();
    Instant *fetched;
    const Status status = stepper_fetch(&s->stepper, &fetched, error);
    if (status != STATUS_OK) {
        stepper_close(&s->stepper);
        return status;
    }
    put(s, s->timeline.at + 1, fetched);
    series_note(&s->series, fetched, NULL);
    plan_fetch(s, seconds_now() - started);
    return STATUS_OK;
}

static Status open_stepper(Session *s, Instant *from, long steps, Error *error)
{
    Solver *solver = session_solver(s);
    stepper_close(&s->stepper);
    session_announce(s, solver->from_user ? WAITING_FOR_SOLVER : COMPILING);
    TRY(stepper_open(&s->stepper, solver, from, steps, error));
    plan_fetch(s, USUAL_FETCH_SECONDS_PER_PARTICLE * (double)from->frame.count);
    return STATUS_OK;
}

static bool has_other_cells(const Variant *a, const Variant *b)
{
    return variant_is_grid(a) && !vec_is_zero(vec_sub(((const MacParameters *)a->setup.parameters)->cells,
                                                      ((const MacParameters *)b->setup.parameters)->cells));
}

// `from` is the state that it continues, or NULL if it starts the run.
static Status first_instant(Variant *variant, const Instant *from, Instant **first, Error *error)
{
    if (variant_is_grid(variant)) {
        Fields fields = from ? from->fields : (Fields){0};
        fields.grid.box = variant->setup.box;
        return grid_start(variant, from ? &fields : NULL, first, error);
    }
    const Frame frame = case_first_frame(&variant->setup);
    TRY(instant_create(first, variant, &frame, NULL, error));
    if (!from || !from->own_run.x)
        return STATUS_OK;
    TRY(frame_copy(&(*first)->own_run, &from->own_run, error));
    (*first)->own_run.step = 0;
    variant_wrap(from->variant, variant, &(*first)->own_run);
    return STATUS_OK;
}

// The solver has its say before anything is replaced: it may decline, or a formula may not compile. A user's
// program is not asked at a reset, which is the way out when it hangs.
static Status restart(Session *s, const Settings *settings, bool from_start, Error *error)
{
    const Instant *from = now(s);
    const Frame start = case_first_frame(&s->original->setup);
    Variant *variant = NULL;
    Instant *first = NULL;
    session_announce(s, "applying the change");
    Status status = variant_revise(&variant, from->variant, settings, from_start ? &start : &from->frame,
                                   from_start ? 0 : from->step, error);
    if (status == STATUS_OK && !from_start && has_other_cells(variant, from->variant)) {
        variant_release(variant);
        return restart(s, settings, true, error);
    }
    if (status == STATUS_OK)
        status = controls_list(variant, error);
    if (status == STATUS_OK)
        status = first_instant(variant, from_start ? NULL : from, &first, error);
    if (status == STATUS_OK && from_start)
        stepper_close(&s->stepper);
    else if (status == STATUS_OK)
        status = open_stepper(s, first, 0, error);
    if (status == STATUS_OK)
        put(s, from_start ? 0 : s->timeline.at, instant_hold(first));
    instant_release(first);
    variant_release(variant);
    return status;
}

// With no key, nothing changes but where the run starts.
static Status change(Session *s, const char *key, const char *text, bool from_start, Error *error)
{
    Settings settings;
    Status status = settings_of(&settings, now(s)->variant, error);
    if (status == STATUS_OK && key)
        status = controls_change(&settings, now(s)->variant, key, text, error);
    if (status == STATUS_OK)
        status = restart(s, &settings, from_start, error);
    settings_free(&settings);
    return status;
}

static Status read_next(Session *s, Error *error)
{
    session_announce(s, "reading");
    Instant *next;
    TRY(playback_next(&s->playback, &next, error));
    if (next) {
        put(s, s->timeline.count, next);
    } else {
        s->state = PLAYER_PAUSED;
        tell(s, "this is the last frame");
    }
    return STATUS_OK;
}

static bool stays_on_device(const Session *s)
{
    const size_t least = s->request->live_from > 0 ? s->request->live_from : USUAL_LIVE_FROM;
    return s->stepper.live && s->compare == COMPARE_OFF && s->color != COLOR_DENSITY &&
           now(s)->frame.count >= least && live_points_suffice(&now(s)->variant->setup);
}

static Status go_ahead(Session *s, bool always_shows, Error *error)
{
    if (s->stepper.ahead > 0 && seconds_now() > s->next_fetch)
        TRY(settle(s, error));
    session_announce(s, "taking a step");
    TRY(stepper_go_ahead(&s->stepper, error));
    if (always_shows || s->stepper.ahead == 1 || feed_is_empty(s->feed))
        TRY(live_publish(s->stepper.live, s->feed, s->color == COLOR_ID ? POINT_INDEX : POINT_SPEED, error));
    return STATUS_OK;
}

typedef enum { TO_HOST, AS_PLAYED, AS_PLAYED_AND_SHOWN } StepWay;

static Status compute_next(Session *s, StepWay way, Error *error)
{
    const Case *setup = &now(s)->variant->setup;
    if (case_growth(setup) && now(s)->frame.step >= setup->steps)
        TRY(change(s, NULL, NULL, false, error));
    if (s->stepper.last != now(s))
        TRY(open_stepper(s, now(s), 0, error));
    timeline_cut(&s->timeline);
    series_cut(&s->series, now(s)->step + 1);
    if (way != TO_HOST && stays_on_device(s))
        return go_ahead(s, way == AS_PLAYED_AND_SHOWN, error);
    session_announce(s, s->stepper.solver->from_user ? WAITING_FOR_SOLVER : "taking a step");
    Instant *next;
    TRY(stepper_next(&s->stepper, timeline_before(&s->timeline, 1), &next, error));
    put(s, s->timeline.at + 1, next);
    return STATUS_OK;
}

// After a seek, the kept states are shown again. So the solver's own run goes on at their end, with all that
// it remembers.
static Status take_step(Session *s, StepWay way, Error *error)
{
    Timeline *timeline = &s->timeline;
    const long step = now(s)->step + s->stepper.ahead + 1;
    sweep_steps_end(&s->sweep);
    if (timeline->at + 1 < timeline->count && timeline->items[timeline->at + 1]->step == step) {
        timeline->at++;
        return STATUS_OK;
    }
    const Status status = s->is_recording ? read_next(s, error) : compute_next(s, way, error);
    if (status != STATUS_OK)
        stepper_close(&s->stepper);
    // A solver counts its steps from where it was started.
    const char *count =
        status == STATUS_BLEW_UP && !s->is_recording ? strstr(error->message, " at step ") : NULL;
    if (count && strchr(count, '('))
        error_set(error, "%.*s at step %ld %s", (int)(count - error->message), error->message, step,
                  strchr(count, '('));
    return status;
}

static Status show_step(Session *s, StepWay way, Error *error)
{
    TRY(take_step(s, way, error));
    return s->stepper.ahead > 0 ? STATUS_OK : compare(s, error);
}

void session_play(Session *session)
{
    Error error;
    const Status status = show_step(session, AS_PLAYED, &error);
    session_report(session, status, &error);
    const Instant *shown = now(session);
    const long worst =
        session->pauses_when_wrong && session->compare != COMPARE_OFF ? worst_particle(shown) : -1;
    const bool is_wrong = worst >= 0 && !(shown->errors[worst] <= 1);
    if (is_wrong) {
        session->has_pick = true;
        session->picked_id = shown->variant->setup.particles.id[worst];
    }
    if (status != STATUS_OK || is_wrong)
        session->state = PLAYER_PAUSED;
}

// ---- Commands

// While a paused run is compared, a new seam or new kernels take the last step again, so that the errors on
// show are theirs.
static bool step_back(Session *s)
{
    const bool retakes =
        s->state == PLAYER_PAUSED && s->compare != COMPARE_OFF && timeline_before(&s->timeline, 1);
    s->timeline.at -= retakes;
    return retakes;
}

static Status set_control(Session *s, const char *key, const char *text, Error *error)
{
    const bool is_seam = starts_with(key, "seam."), retakes = is_seam && step_back(s);
    const Status status = change(s, key, text, false, error);
    s->timeline.at += retakes && status != STATUS_OK;
    TRY(status);
    const Case *setup = &now(s)->variant->setup;
    const char *why = is_seam ? setup->model->laws(setup).why_not[LAW_TRANSLATION] : NULL;
    if (why)
        error_set(&s->message, "here the seam's place may matter: %s", why);
    return retakes ? take_step(s, TO_HOST, error) : STATUS_OK;
}

static Status replace_kernels(Session *s, const Fault *fault, Error *error)
{
    Solver *built;
    session_announce(s, COMPILING);
    TRY(solver_choice_build(&s->solvers, fault, &now(s)->variant->setup, &built, error));
    stepper_close(&s->stepper);
    solver_choice_adopt(&s->solvers, fault, built);
    sweep_steps_end(&s->sweep);
    const bool retakes = step_back(s);
    timeline_cut(&s->timeline);
    series_cut(&s->series, now(s)->step + 1);
    return retakes ? take_step(s, TO_HOST, error) : STATUS_OK;
}

static Status plant_fault(Session *s, const char *name, Error *error)
{
    const Fault *fault;
    TRY(solver_choice_find_fault(&s->solvers, name, &fault, error));
    tell(s, fault ? fault->summary : "");
    return replace_kernels(s, fault, error);
}

static Status reset(Session *s, Error *error)
{
    if (!s->is_recording)
        return change(s, NULL, NULL, true, error);
    Instant *first;
    TRY(playback_rewind(&s->playback, error));
    TRY(playback_next(&s->playback, &first, error));
    if (!first)
        return FAIL_AT(error, s->request->path, 0, "the file has no frame");
    put(s, 0, first);
    return STATUS_OK;
}

static Status project(Session *s, Error *error)
{
    if (!sweep_steps_suit(now(s)->variant))
        return FAIL(error, STATUS_BAD_INPUT, "single projections are shown for pbd, with up to %d particles",
                    MOST_PARTICLES_STEPPED);
    session_announce(s, "projecting");
    TRY(sweep_steps_next(&s->sweep, now(s), error));
    return s->sweep.instant ? STATUS_OK : take_step(s, TO_HOST, error);
}

static Status set_compare(Session *s, long mode, Error *error)
{
    if (mode < COMPARE_OFF || mode > COMPARE_RUN)
        return FAIL(error, STATUS_BAD_INPUT, "there is no way of comparing numbered %ld", mode);
    if (mode != COMPARE_OFF && !session_can_compare(s))
        return FAIL(error, STATUS_BAD_INPUT, "there is nothing to compare: %s",
                    s->is_recording                  ? "a recording does not say what its steps should be"
                    : own_claim(&s->original->setup) ? "a solver's own physics has no reference"
                                                     : "the reference itself is running");
    s->compare = (CompareMode)mode;
    s->color = mode == COMPARE_OFF && s->color == COLOR_ERROR ? COLOR_SPEED : s->color;
    return STATUS_OK;
}

static Status set_color(Session *s, long color, Error *error)
{
    if (color < COLOR_SPEED || color > COLOR_ERROR)
        return FAIL(error, STATUS_BAD_INPUT, "there is no color numbered %ld", color);
    if (color == COLOR_ERROR && s->compare == COMPARE_OFF)
        TRY(set_compare(s, COMPARE_STEP, error));
    s->color = (ColorBy)color;
    return STATUS_OK;
}

static Status save(Session *s, const char *wanted, Error *error)
{
    session_announce(s, "saving");
    TRY(instant_save(now(s), s->name, wanted, &s->saved, error));
    error_set(&s->message, "saved %s%s", s->saved.text,
              variant_is_grid(s->original) ? ", which starts from its 'flow' again" : "");
    return STATUS_OK;
}

static Status obey(Session *s, const PlayerCommand *command, Error *error)
{
    const Particles *particles = &now(s)->variant->setup.particles;
    if (s->is_recording && (command->action == PLAYER_SET || command->action == PLAYER_SAVE))
        return FAIL(error, STATUS_BAD_INPUT, "a recording has no settings to change or save");
    switch (command->action) {
    case PLAYER_PLAY:
        s->state = PLAYER_PLAYING;
        break;
    case PLAYER_PAUSE:
        break;
    case PLAYER_STEP:
        return take_step(s, TO_HOST, error);
    case PLAYER_ADVANCE:
        return take_step(s, AS_PLAYED_AND_SHOWN, error);
    case PLAYER_PROJECT:
        return project(s, error);
    case PLAYER_RESET:
        return reset(s, error);
    case PLAYER_SEEK:
        timeline_seek(&s->timeline, command->number);
        break;
    case PLAYER_PACE:
        s->pace = command->number > 0 ? command->number : 0;
        break;
    case PLAYER_SET:
        return set_control(s, command->key, command->text, error);
    case PLAYER_COMPARE:
        return set_compare(s, command->number, error);
    case PLAYER_COLOR:
        return set_color(s, command->number, error);
    case PLAYER_PICK:
        s->has_pick = command->number >= 0 && (size_t)command->number < particles->count;
        s->picked_id = s->has_pick ? particles->id[command->number] : 0;
        break;
    case PLAYER_FAULT:
        return plant_fault(s, command->text, error);
    case PLAYER_PAUSE_WHEN_WRONG:
        s->pauses_when_wrong = command->number != 0;
        break;
    case PLAYER_SAVE:
        return save(s, command->text, error);
    }
    return STATUS_OK;
}

#define ACTION(name) (1U << PLAYER_##name)
enum {
    PAUSING = ACTION(PAUSE) | ACTION(STEP) | ACTION(ADVANCE) | ACTION(PROJECT) | ACTION(SEEK),
    LEAVING_ON_DEVICE = ACTION(PLAY) | ACTION(ADVANCE) | ACTION(PACE),
    ONLY_LOOKING = ACTION(PAUSE) | ACTION(PACE) | ACTION(COMPARE) | ACTION(COLOR) | ACTION(PAUSE_WHEN_WRONG) |
                   ACTION(PICK), // messages stay
    STAYING_IN_SWEEP = ONLY_LOOKING | ACTION(PROJECT) | ACTION(SAVE),
};

void session_do(Session *session, const PlayerCommand *command)
{
    if (session->state == PLAYER_FAILED)
        return;
    const unsigned action = 1U << command->action;
    if (action & PAUSING)
        session->state = PLAYER_PAUSED;
    if (!(action & ONLY_LOOKING))
        tell(session, "");
    if (!(action & STAYING_IN_SWEEP))
        sweep_steps_end(&session->sweep);
    Error error;
    if (!(action & LEAVING_ON_DEVICE))
        session_report(session, settle(session, &error), &error);
    session_report(session, obey(session, command, &error), &error);
    if (session->stepper.ahead == 0)
        session_report(session, compare(session, &error), &error);
}

bool session_watch(Session *session)
{
    if (session->state == PLAYER_FAILED || !kernels_were_edited(&session->solvers))
        return false;
    Error error;
    tell(session, "the kernels were reloaded");
    session_report(session, settle(session, &error), &error);
    session_report(session, replace_kernels(session, session->solvers.fault, &error), &error);
    session_report(session, compare(session, &error), &error);
    return true;
}

// ---- Opening

static Status load_experiment(Session *s, Error *error)
{
    const PlayerRequest *request = s->request;
    Overrides overrides = request->overrides;
    overrides.solver = choice_claim_source(&s->solvers.choice);
    TRY(suite_load(&s->suite, &request->path, 1, &overrides, error));
    if (s->suite.count != 1 || s->suite.studies->generation.family)
        return FAIL_AT(error, request->path, 0, "view takes one experiment, and this stands for many");
    Experiment *experiment = &s->suite.studies->experiment;
    s->name = experiment->name;
    tell(s, experiment->warnings.lines);
    TRY(variant_of_experiment(&s->original, experiment, error));
    TRY(controls_list(s->original, error));
    TRY(solver_choice_open(&s->solvers, s->original->setup.model, request->fault, error));
    Instant *first = NULL;
    TRY(first_instant(s->original, NULL, &first, error));
    put(s, 0, first);
    if (variant_is_grid(s->original) && field_largest(&first->fields, FIELD_DYE) > 0)
        s->color = COLOR_DENSITY;
    return STATUS_OK;
}

static Status load_recording(Session *s, Error *error)
{
    const PlayerRequest *request = s->request;
    if (request->fault || request->backends.backend || choice_implies_other(&request->backends) ||
        request->overrides.assignment_count > 0 || request->overrides.has_seed)
        return FAIL_AT(error, request->path, 0,
                       "this is a recorded run, so it takes no solver, fault, --set or --seed");
    TRY(playback_open(&s->playback, request->path, &request->box, error));
    s->name = s->playback.run.name;
    Instant *first;
    TRY(playback_next(&s->playback, &first, error));
    if (!first)
        return FAIL_AT(error, request->path, 0, "the file has no frame");
    put(s, 0, first);
    tell(s, s->playback.warnings.lines);
    return STATUS_OK;
}

static Status load(Session *s, Error *error)
{
    const PlayerRequest *request = s->request;
    const BoxAmendment *box = &request->box;
    s->is_recording = names_recording(request->path);
    if (!s->is_recording && (box->sized.bounded || box->periodic || box->open || box->tilt_count > 0 ||
                             box->has_origin || box->has_shear))
        return FAIL(error, STATUS_BAD_INPUT,
                    "the options of the box are for a recorded run; for an experiment use --set, as in --set "
                    "box.periodic=x");
    TRY(feed_create(&s->feed, error));
    TRY(s->is_recording ? load_recording(s, error) : load_experiment(s, error));
    const Particles *particles = &now(s)->variant->setup.particles;
    if (request->has_mark && !s->is_recording && particles_find(particles, request->mark) == particles->count)
        return FAIL(error, STATUS_BAD_INPUT, "--mark: no particle has the id %" PRId64, request->mark);
    s->has_pick = request->has_mark;
    s->picked_id = request->mark;
    TRY(set_compare(s, request->compare, error));
    s->color = s->compare != COMPARE_OFF ? COLOR_ERROR : s->color;
    return compare(s, error);
}

void session_open(Session *session)
{
    const PlayerRequest *request = session->request;
    session->pace = USUAL_PACE;
    session->timeline.memory =
        request->memory > 0 ? request->memory : (size_t)fmin(USUAL_MEMORY, memory_limit() / 8);
    solver_choice_start(&session->solvers, &request->backends);
    session_announce(session, "loading");
    Error error;
    const Status status = load(session, &error);
    session_report(session, status, &error);
    session->state = status == STATUS_OK ? PLAYER_LOADING : PLAYER_FAILED;
}

// A user's program takes these steps in one run, as it did for `verify`. Only the last step is judged.
static Status go_to_step(Session *s, long step, Error *error)
{
    if (is_opencl(session_solver(s)) || (step > 0 && !s->is_recording))
        TRY(open_stepper(s, now(s), step, error));
    for (long k = 1; k <= step && s->state == PLAYER_LOADING && !s->activity.must_end; k++) {
        if (k + 2 > step)
            TRY(settle(s, error));
        TRY(take_step(s, k + 2 > step ? TO_HOST : AS_PLAYED, error));
        if (s->compare == COMPARE_RUN)
            TRY(compare(s, error));
        else if (s->stepper.ahead == 0)
            series_note(&s->series, now(s), NULL);
    }
    return compare(s, error);
}

void session_begin(Session *session)
{
    if (session->state == PLAYER_FAILED)
        return;
    const PlayerRequest *request = session->request;
    Error error;
    const Status status = go_to_step(session, request->step, &error);
    session_report(session, status, &error);
    session->state = status != STATUS_OK || request->paused || request->step > 0 || request->has_mark
                         ? PLAYER_PAUSED
                         : PLAYER_PLAYING;
}

void session_close(Session *session)
{
    stepper_close(&session->stepper);
    sweep_steps_end(&session->sweep);
    timeline_free(&session->timeline);
    playback_close(&session->playback);
    variant_release(session->original);
    suite_free(&session->suite);
    if (session->feed)
        feed_destroy(session->feed);
    solver_choice_close(&session->solvers);
}
