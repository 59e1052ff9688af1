// The bar along the top: what plays, steps and saves the run.
#include "util/text.h"
#include "viewer/window/view.h"

static void button(View *view, const char *id, const char *text, ViewAction action, bool is_enabled,
                   const char *tip)
{
    ui_begin_disabled(!is_enabled);
    if (ui_button(id, text, fmaxf(3.8F * ui_em(), ui_measure(text, 0).x + ui_em())))
        view_act(view, action);
    ui_end_disabled();
    ui_tip(tip);
    ui_same_line();
}

static void scrub_bar(View *view, float width)
{
    const PlayerSnapshot *now = view->snapshot;
    const double span = (double)(now->last_kept - now->first_kept);
    double fraction = span > 0 ? (double)(now->step - now->first_kept) / span : 1;
    if (ui_slider("scrub", &fraction, width))
        view_send(view, (PlayerCommand){.action = PLAYER_SEEK,
                                        .number = now->first_kept + lround(fraction * span)});
    char tip[96];
    FORMAT(tip, "Go back to a kept step, from %ld to %ld", now->first_kept, now->last_kept);
    ui_tip(tip);
    ui_same_line();
}

static void pace_choice(View *view, float width)
{
    static const long PACES[] = {2, 10, 30, 60, 240, 1000, 0};
    static const char *const WORDS[] = {"2 steps/s",   "10 steps/s",   "30 steps/s", "60 steps/s",
                                        "240 steps/s", "1000 steps/s", "no limit",   NULL};
    int index = -1;
    for (size_t k = 0; k < COUNT_OF(PACES); k++)
        if (PACES[k] == view->snapshot->pace)
            index = (int)k;
    if (ui_choice("pace", WORDS, &index, width))
        view_send(view, (PlayerCommand){.action = PLAYER_PACE, .number = PACES[index]});
    ui_tip("The most steps that are played in a second");
    ui_same_line();
}

void choose_first_pace(View *view)
{
    const Case *setup = view->snapshot->shot->setup;
    if (setup->model && setup->steps > 600)
        view_send(view, (PlayerCommand){.action = PLAYER_PACE, .number = setup->steps > 2400 ? 1000 : 240});
}

void draw_transport(View *view, Rect place)
{
    const PlayerSnapshot *now = view->snapshot;
    const float em = ui_em();
    ui_begin_panel("transport", place, true);
    ui_fill(place, INK_PANEL);
    ui_fill((Rect){place.x, place.y + place.height - 1, place.width, 1}, INK_RULE);
    button(view, "play", now->state == PLAYER_PLAYING ? "Pause" : "Play", ACTION_PLAY_OR_PAUSE, true,
           "Space");
    button(view, "step", "Step", ACTION_STEP, true, "One step (Right). Left goes back.");
    if (now->can_project)
        button(view, "project", "Project", ACTION_PROJECT, true,
               "One projection of the next step's sweep (P)");
    button(view, "reset", "Reset", ACTION_RESET, true, "Back to the start, with the present settings (R)");
    button(view, "save", "Save", ACTION_SAVE, now->can_save,
           "Write the present state as an experiment, in the current folder (Ctrl+S)");
    pace_choice(view, 8.5F * em);
    const float status_width = 21 * em;
    scrub_bar(view, fmaxf(6 * em, ui_width_left() - status_width));
    char status[128], rate[48] = "";
    if (now->state == PLAYER_PLAYING && now->steps_per_second > 0)
        FORMAT(rate, "    %.*f steps/s", now->steps_per_second < 10, now->steps_per_second);
    FORMAT(status, " step %ld    t = %.5g%s", now->step, now->time, rate);
    ui_label(status, ui_width_left());
    ui_end_panel();
}
