// One frame of the window: the scene and the panels around it. It needs a current OpenGL context, but no
// display.
#pragma once

#include "util/number.h"
#include "viewer/draw/draw.h"
#include "viewer/player/player.h"
#include "viewer/window/widgets.h"

typedef struct View {
    Player *player;
    const PlayerSnapshot *snapshot;
    unsigned long ticket; // of the last command
    Renderer *renderer;
    Picture picture;
    Drawn drawn;
    size_t worst;  // the picture's marked particle
    bool overlays; // else the reference is beside the solver
    bool hides_panels;
    bool is_framed; // the camera has been fitted to the scene, as it was in `framed_pane`
    bool is_moved;  // the user has moved it since
    PictureSize framed_pane;
} View;

// What a button or a key does.
typedef enum {
    ACTION_PLAY_OR_PAUSE,
    ACTION_STEP,
    ACTION_BACK,
    ACTION_PROJECT,
    ACTION_RESET,
    ACTION_SAVE,
    ACTION_FIT,
    ACTION_IMAGES,
    ACTION_CELLS,
    ACTION_PANELS,
    ACTION_UNPICK,
} ViewAction;

void view_send(View *view, PlayerCommand command);
void view_act(View *view, ViewAction action);

// Draws `view->snapshot` into the bound framebuffer, which has `density` pixels for each one of the window.
Status view_draw(View *view, PictureSize size, float density, Error *error);

// ---- The parts, each in its file

void choose_first_pace(View *view); // so that the experiment plays in some ten seconds
void draw_transport(View *view, Rect place);
void draw_settings(View *view, Rect place);
void draw_control(View *view, const PlayerControl *control, float label_width);
NumberText error_text(double ratio); // of an error to its bound
float picked_height(const View *view);
void draw_picked(View *view, Rect place);
void draw_plots(const View *view, Rect place);

// The titles above the scene, the color bar below it, and the messages on it.
void draw_titles(const View *view, Rect place);
void draw_color_bar(const View *view, Rect place);
void draw_messages(const View *view, Rect scene);
