#include "viewer/player/stepping.h"

#include "util/number.h"
#include "viewer/player/comparison.h"

#include <string.h>

enum { USUAL_LIVE_FROM = 50000 };

static Status read_next(ViewedRun *run, Error *error)
{
    viewed_announce(run, "reading");
    Instant *next;
    TRY(playback_next(&run->playback, &next, error));
    if (next) {
        viewed_put(run, run->timeline.count, next);
    } else {
        run->state = PLAYER_PAUSED;
        viewed_tell(run, "this is the last frame");
    }
    return STATUS_OK;
}

static bool stays_on_device(const ViewedRun *run)
{
    const size_t least = run->request->live_from > 0 ? run->request->live_from : USUAL_LIVE_FROM;
    const bool follows_pick = run->has_pick && run->state != PLAYER_LOADING;
    return run->stepper.live && !follows_pick && run->compare == COMPARE_OFF && run->color != COLOR_DENSITY &&
           viewed_now(run)->frame.count >= least && live_points_suffice(&viewed_now(run)->variant->setup);
}

static Status go_ahead(ViewedRun *run, bool always_shows, Error *error)
{
    if (run->stepper.ahead > 0 && seconds_now() > run->next_fetch)
        TRY(viewed_settle(run, error));
    viewed_announce(run, "taking a step");
    TRY(stepper_go_ahead(&run->stepper, error));
    if (always_shows || run->stepper.ahead == 1 || feed_is_empty(run->feed))
        TRY(live_publish(run->stepper.live, run->feed, run->color == COLOR_ID ? POINT_INDEX : POINT_SPEED,
                         error));
    return STATUS_OK;
}

static Status compute_next(ViewedRun *run, StepWay way, Error *error)
{
    const Case *setup = &viewed_now(run)->variant->setup;
    if (case_growth(setup) && viewed_now(run)->frame.step >= setup->steps)
        TRY(viewed_change(run, NULL, NULL, false, error));
    if (run->stepper.last != viewed_now(run))
        TRY(viewed_open_stepper(run, viewed_now(run), 0, error));
    timeline_cut(&run->timeline);
    series_cut(&run->series, viewed_now(run)->step + 1);
    if (way != TO_HOST && stays_on_device(run))
        return go_ahead(run, way == AS_PLAYED_AND_SHOWN, error);
    viewed_announce(run, run->stepper.solver->from_user ? WAITING_FOR_SOLVER : "taking a step");
    Instant *next;
    TRY(stepper_next(&run->stepper, timeline_before(&run->timeline, 1), &next, error));
    viewed_put(run, run->timeline.at + 1, next);
    return STATUS_OK;
}

// After a seek, the kept states are shown again. So the solver's own run goes on at their end, with all that
// it remembers.
Status viewed_step(ViewedRun *run, StepWay way, Error *error)
{
    Timeline *timeline = &run->timeline;
    const long step = viewed_now(run)->step + run->stepper.ahead + 1;
    sweep_steps_end(&run->sweep);
    if (timeline->at + 1 < timeline->count && timeline->items[timeline->at + 1]->step == step) {
        timeline->at++;
        return STATUS_OK;
    }
    const Status status = run->is_recording ? read_next(run, error) : compute_next(run, way, error);
    if (status != STATUS_OK)
        stepper_close(&run->stepper);
    // A solver counts its steps from where it was started.
    const char *count =
        status == STATUS_BLEW_UP && !run->is_recording ? strstr(error->message, " at step ") : NULL;
    if (count && strchr(count, '('))
        error_set(error, "%.*s at step %ld %s", (int)(count - error->message), error->message, step,
                  strchr(count, '('));
    return status;
}

static Status show_step(ViewedRun *run, StepWay way, Error *error)
{
    TRY(viewed_step(run, way, error));
    return run->stepper.ahead > 0 ? STATUS_OK : viewed_compare(run, error);
}

void viewed_play(ViewedRun *run)
{
    Error error;
    const Status status = show_step(run, AS_PLAYED, &error);
    viewed_report(run, status, &error);
    const Instant *shown = viewed_now(run);
    const long worst = run->pauses_when_wrong && run->compare != COMPARE_OFF ? worst_particle(shown) : -1;
    const bool is_wrong = worst >= 0 && !(shown->errors[worst] <= 1);
    if (is_wrong) {
        run->has_pick = true;
        run->picked_id = shown->variant->setup.particles.id[worst];
    }
    if (status != STATUS_OK || is_wrong)
        run->state = PLAYER_PAUSED;
}
