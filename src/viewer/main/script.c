#include "viewer/main/script.h"

#include "util/number.h"
#include "util/path.h"

#include <epoxy/gl.h>
#include <stdio.h>
#include <string.h>

// Scroll bars appear a frame after the panel that needs them.
enum { FRAMES_TO_SETTLE = 2 };

Status await_player(View *view, Error *error)
{
    while (!player_wait(view->player, view->ticket, 60))
        continue;
    const PlayerSnapshot *now = view->snapshot = player_snapshot(view->player);
    return now->is_error || now->state == PLAYER_FAILED ? FAIL(error, now->status, "%s", now->message)
                                                        : STATUS_OK;
}

static Status draw(const Script *script, View *view, int times, Error *error)
{
    for (int k = 0; k < times || ui_lacks_glyphs(); k++)
        TRY(view_draw(view, script->size, 1, error));
    glFinish();
    return STATUS_OK;
}

static Status save_numbered(const Script *script, long frame, Error *error)
{
    Path path;
    FORMAT(path.text, "%.*s-%06ld.png", (int)(strlen(script->screenshot) - strlen(".png")),
           script->screenshot, frame);
    return screenshot_save((Viewport){.size = script->size}, path.text, error);
}

static void print_rates(const Script *script, const View *view, long frames, long steps, double seconds)
{
    printf("%ld frame%s of %dx%d in %.3g s: %.1f frames/s, %.1f steps/s, ", frames, frames == 1 ? "" : "s",
           script->size.width, script->size.height, seconds, (double)frames / seconds,
           (double)steps / seconds);
    if (!view->snapshot->shot->fields)
        printf("%zu particles, ", view->snapshot->count);
    printf("%s, drawn by %s, buffers %s\n", view->snapshot->solver, renderer_device(),
           view->drawn.shares_buffers ? "shared" : "copied");
}

static Status play(const Script *script, View *view, Error *error)
{
    Error run_error;
    Status run = await_player(view, &run_error);
    long frames = 0, untimed_frames = 0, first_step = view->snapshot->step;
    double start = seconds_now();
    bool is_stepping = false;
    for (bool is_open = true; is_open && frames < script->frames && (run == STATUS_OK || frames == 0);) {
        if (!script->stays && run == STATUS_OK) {
            if (!is_stepping)
                view_send(view, (PlayerCommand){.action = PLAYER_ADVANCE});
            run = await_player(view, &run_error);
        }
        const bool is_saved = ++frames == script->frames || (script->every && frames % script->every == 0);
        // As in the window, a run on the device goes on while a frame is drawn. A saved frame must show its
        // own step.
        is_stepping = !script->stays && run == STATUS_OK && frames > 1 && !is_saved && !script->window &&
                      view->snapshot->shot->is_live;
        if (is_stepping)
            view_send(view, (PlayerCommand){.action = PLAYER_ADVANCE});
        TRY(draw(script, view, frames == 1 ? FRAMES_TO_SETTLE + 1 : 1, error));
        if (script->every && frames % script->every == 0)
            TRY(save_numbered(script, frames, error));
        is_open = !script->window || window_show_copy(script->window);
        if (frames == 1 && script->frames > 1 && run == STATUS_OK) { // it has compiled kernels and shaders
            untimed_frames = 1;
            first_step = view->snapshot->step;
            start = seconds_now();
        }
    }
    if (!script->window)
        print_rates(script, view, frames - untimed_frames, view->snapshot->step - first_step,
                    seconds_now() - start);
    if (script->screenshot)
        TRY(screenshot_save((Viewport){.size = script->size}, script->screenshot, error));
    if (run != STATUS_OK)
        *error = run_error;
    return run;
}

Status script_run(const Script *script, View *view, Error *error)
{
    if (script->window)
        TRY(window_bind_copy(script->window, error));
    if (!ui_open(NULL, 1))
        return FAIL(error, STATUS_CANNOT_RUN, "Dear ImGui cannot load libGL");
    const Status status = play(script, view, error);
    ui_close();
    return status;
}
