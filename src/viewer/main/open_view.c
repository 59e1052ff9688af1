#include "cli/cli.h"
#include "cli/terminal.h"
#include "study/inputs.h"
#include "util/files.h"
#include "util/temp_files.h"
#include "viewer/main/script.h"
#include "viewer/player/request.h"

#include <unistd.h>

// In seconds. Most bad input is found sooner, and then no window flashes up.
static const double WAIT_BEFORE_SHOWING = 0.3;

typedef struct {
    PlayerRequest request;
    Destination *destination;
    Offscreen *offscreen;
    Window *window;
    View view;
} Session;

static Status make_request(const Arguments *arguments, const ViewChoice *choice, PlayerRequest *request,
                           Error *error)
{
    const ViewWords *words = &arguments->view;
    const CompareMode unsaid = words->overlay ? COMPARE_STEP : COMPARE_OFF;
    *request = (PlayerRequest){
        .path = arguments->operands[0],
        .overrides = arguments->overrides,
        .backends = arguments->backends,
        .fault = words->fault,
        .step = words->step > 0 ? words->step : 0,
        .has_mark = words->mark >= 0,
        .mark = words->mark,
        .compare = choice->compare < 0    ? unsaid
                   : choice->compare == 0 ? COMPARE_STEP
                                          : COMPARE_RUN,
        .paused = words->step >= 0 || words->frames > 0,
    };
    return read_box_options(arguments, &request->box, error);
}

static Status prepare_screenshot(const Arguments *arguments, Destination **destination, Error *error)
{
    TRY(destination_open(destination, arguments->view.screenshot, DESTINATION_FILE, notice, error));
    TRY(destination_add_input(*destination, arguments->operands[0], error));
    TRY(inputs_protect(*destination, NULL, &arguments->backends, NULL, error));
    OutputFile trial = {0}; // a name that cannot be written must not cost a whole run
    const Status status = output_open(&trial, arguments->view.screenshot, error);
    output_close(&trial, STATUS_CANNOT_RUN, error);
    TRY(status);
    return output_check(arguments->view.screenshot, error);
}

static Status run_session(const Arguments *arguments, const ViewChoice *choice, Session *session,
                          Error *error)
{
    const ViewWords *words = &arguments->view;
    const PictureSize size = {choice->width, choice->height};
    View *view = &session->view;
    TRY(make_request(arguments, choice, &session->request, error));
    if (words->screenshot)
        TRY(prepare_screenshot(arguments, &session->destination, error));
    TRY(words->offscreen ? offscreen_open(&session->offscreen, size, error)
                         : window_open(&session->window, arguments->operands[0], size, error));
    TRY(renderer_create(&view->renderer, error));
    view->player = player_open(&session->request);
    if (!view->player)
        return FAIL(error, STATUS_CANNOT_RUN, "cannot start a thread");
    if (choice->color >= 0)
        view_send(view, (PlayerCommand){.action = PLAYER_COLOR, .number = choice->color});
    if (words->frames > 0) {
        const Status loaded = await_player(view, error);
        if (loaded != STATUS_OK && (loaded != STATUS_BLEW_UP || !view->snapshot->shot))
            return loaded;
        const Script script = {session->window, size, words->frames, words->step >= 0, words->screenshot,
                               arguments->every};
        return script_run(&script, view, error);
    }
    player_wait(view->player, 0, WAIT_BEFORE_SHOWING);
    view->snapshot = player_snapshot(view->player);
    if (view->snapshot->state != PLAYER_FAILED)
        TRY(window_run(session->window, view, error));
    const PlayerSnapshot *last = view->snapshot;
    return last->state == PLAYER_FAILED ? FAIL(error, last->status, "%s", last->message) : STATUS_OK;
}

int open_view(const Arguments *arguments, const ViewChoice *choice)
{
    Error error;
    Session session = {
        .view = {.overlays = arguments->view.overlay, .hides_panels = arguments->view.no_panels}};
    const int exit_status = conclude(run_session(arguments, choice, &session, &error), &error);
    if (session.view.renderer)
        renderer_destroy(session.view.renderer);
    const bool has_stopped = !session.view.player || player_close(session.view.player);
    destination_close(session.destination);
    if (!has_stopped) {
        fflush(stdout);
        temp_files_remove_all();
        _exit(exit_status);
    }
    if (session.offscreen)
        offscreen_close(session.offscreen);
    window_close(session.window);
    return exit_status;
}
