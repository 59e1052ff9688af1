// The panel on the left: the comparison, the picture, and the experiment's controls.
#include "util/text.h"
#include "viewer/window/view.h"

#include <stdlib.h>
#include <string.h>

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

static float label_width(void)
{
    return 8.75F * ui_em();
}

static bool choice(const char *label, const char *tip, const char *const *words, int *index)
{
    ui_label(label, label_width());
    ui_tip(tip);
    return ui_choice(label, words, index, ui_width_left());
}

static bool slider(const char *label, const char *tip, double *fraction)
{
    ui_label(label, label_width());
    ui_tip(tip);
    return ui_slider(label, fraction, ui_width_left());
}

static void choose_fault(View *view)
{
    const PlayerSnapshot *now = view->snapshot;
    size_t count = 0;
    while (now->faults && now->faults[count])
        count++;
    const char **words = count > 0 || *now->fault ? calloc(count + 3, sizeof *words) : NULL;
    if (!words)
        return;
    words[0] = "none";
    for (size_t k = 0; k < count; k++)
        words[k + 1] = now->faults[k];
    int index = *now->fault ? word_index(now->fault, words) : 0;
    if (index < 0) { // a file of the user's
        index = (int)count + 1;
        words[index] = now->fault;
    }
    if (choice("fault", "Plant a known bug in the kernels, to see what it looks like", words, &index))
        view_send(view, (PlayerCommand){.action = PLAYER_FAULT, .text = index > 0 ? words[index] : ""});
    free(words);
}

static void show_worst_error(View *view)
{
    const PlayerSnapshot *now = view->snapshot;
    ui_label("largest error", label_width());
    ui_tip("Of the last step. The bound is what rounding can explain, so above 1, the step is wrong.");
    const float button_width = 3 * ui_em();
    const Rect place = ui_space(ui_width_left() - button_width - 0.375F * ui_em(), 1.375F * ui_em());
    ui_write_cut((Rect){place.x, place.y + 0.1875F * ui_em(), place.width, ui_em()},
                 error_text(now->worst_error).text,
                 isnan(now->worst_error) ? INK_DIM
                 : now->worst_error > 1  ? INK_BAD
                                         : INK_GOOD);
    ui_same_line();
    ui_begin_disabled(now->worst_index < 0);
    if (ui_button("pick worst", "Pick", button_width))
        view_send(view, (PlayerCommand){.action = PLAYER_PICK, .number = now->worst_index});
    ui_end_disabled();
    ui_tip("Pick the particle with this error");
}

static void draw_comparison(View *view)
{
    const PlayerSnapshot *now = view->snapshot;
    int mode = (int)now->compare, layout = view->overlays;
    ui_begin_disabled(!now->can_compare);
    if (choice("reference",
               now->can_compare ? "Each step: the reference takes one step from each state of the solver. "
                                  "Whole run: it runs on its own."
                                : "There is no other solver to compare with the reference",
               WORDS("not shown", "each step", "whole run"), &mode))
        view_send(view, (PlayerCommand){.action = PLAYER_COMPARE, .number = mode});
    ui_end_disabled();
    if (now->compare != COMPARE_OFF) {
        if (choice("layout", "Overlaid, the reference is drawn as outlines",
                   WORDS("side by side", "overlaid"), &layout))
            view->overlays = layout;
        show_worst_error(view);
        bool pauses = now->pauses_when_wrong;
        if (ui_checkbox("pause when wrong", "pause at a wrong step", &pauses))
            view_send(view, (PlayerCommand){.action = PLAYER_PAUSE_WHEN_WRONG, .number = pauses});
    }
    choose_fault(view);
}

static void draw_picture_options(View *view)
{
    const Shot *shot = view->snapshot->shot;
    Picture *picture = &view->picture;
    int color = (int)view->snapshot->color;
    if (choice("color", "What the colors stand for", WORDS("speed", "density", "id", "error"), &color))
        view_send(view, (PlayerCommand){.action = PLAYER_COLOR, .number = color});
    // From a quarter of the usual size to four times that.
    double size = picture->point_scale > 0 ? 0.5 + log2(picture->point_scale) / 4 : 0.5;
    if (!shot->fields && !shot->radius && slider("point size", "These particles have no radius", &size))
        picture->point_scale = exp2(4 * (size - 0.5));
    if (shot->fields && view->snapshot->dimension == 3) {
        double offset = picture->slice_offset + 0.5;
        choice("slice across", "The axis that the slice cuts", WORDS("z", "x", "y"), &picture->slice_axis);
        if (slider("slice at", "Where it cuts that axis", &offset))
            picture->slice_offset = offset - 0.5;
    }
    bool images = picture->shows_images, constraints = !picture->hides_constraints;
    if (ui_checkbox("images", "images", &images))
        view_act(view, ACTION_IMAGES);
    ui_tip("The periodic images of the box (I)");
    ui_same_line();
    ui_checkbox("cells", "cells", &picture->shows_cells);
    ui_tip("The cells of a neighbor search (G)");
    ui_same_line();
    if (shot->setup->constraints.count > 0) {
        if (ui_checkbox("constraints", "constraints", &constraints))
            picture->hides_constraints = !constraints;
        ui_same_line();
    }
    if (ui_button("fit", "Fit", ui_width_left()))
        view_act(view, ACTION_FIT);
    ui_tip("Show the whole scene (F). Drag to move it, scroll to zoom, and click to pick a particle.");
}

void draw_settings(View *view, Rect place)
{
    const PlayerSnapshot *now = view->snapshot;
    ui_begin_panel("settings", place, false);
    if (ui_section("Picture"))
        draw_picture_options(view);
    if (*now->model && ui_section("Comparison"))
        draw_comparison(view);
    bool is_open = false;
    for (size_t k = 0; k < now->control_count; k++) {
        const PlayerControl *control = &now->controls[k];
        if (k == 0 || strcmp(control->group, control[-1].group) != 0)
            is_open = ui_section(control->group);
        if (is_open)
            draw_control(view, control, label_width());
    }
    ui_end_panel();
}
