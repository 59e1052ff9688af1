#include "viewer/window/view.h"

#include "viewer/window/trace.h"

#include <epoxy/gl.h>

static const double ZOOM_PER_NOTCH = 1.15;

void view_send(View *view, PlayerCommand command)
{
    view->ticket = player_send(view->player, command);
}

static void send_number(View *view, PlayerAction action, long number)
{
    view_send(view, (PlayerCommand){.action = action, .number = number, .text = ""});
}

void view_act(View *view, ViewAction action)
{
    const PlayerSnapshot *now = view->snapshot;
    switch (action) {
    case ACTION_PLAY_OR_PAUSE:
        send_number(view, now->state == PLAYER_PLAYING ? PLAYER_PAUSE : PLAYER_PLAY, 0);
        break;
    case ACTION_STEP:
        send_number(view, PLAYER_STEP, 0);
        break;
    case ACTION_BACK:
        send_number(view, PLAYER_SEEK, now->step - 1);
        break;
    case ACTION_PROJECT:
        send_number(view, PLAYER_PROJECT, 0);
        break;
    case ACTION_RESET:
        send_number(view, PLAYER_RESET, 0);
        break;
    case ACTION_SAVE:
        send_number(view, PLAYER_SAVE, 0);
        break;
    case ACTION_UNPICK:
        send_number(view, PLAYER_PICK, -1);
        break;
    case ACTION_FIT:
        view->is_framed = false;
        break;
    case ACTION_IMAGES:
        view->picture.shows_images = !view->picture.shows_images;
        view->is_framed &= view->is_moved;
        break;
    case ACTION_CELLS:
        view->picture.shows_cells = !view->picture.shows_cells;
        break;
    case ACTION_PANELS:
        view->hides_panels = !view->hides_panels;
        break;
    }
}

static Indices neighbors_of(const PickedSide *side)
{
    const size_t count =
        side->neighbor_count < MOST_NEIGHBORS_SHOWN ? side->neighbor_count : MOST_NEIGHBORS_SHOWN;
    return (Indices){side->neighbor_index, side->has_neighbors ? count : 0};
}

static void update_picture(View *view, PictureSize size)
{
    const PlayerSnapshot *now = view->snapshot;
    Picture *picture = &view->picture;
    picture->shot = now->shot;
    picture->layout = !now->shot->reference ? LAYOUT_SINGLE
                      : view->overlays      ? LAYOUT_OVERLAID
                                            : LAYOUT_SIDE_BY_SIDE;
    picture->neighbors[0] = neighbors_of(&now->pick.solver);
    picture->neighbors[1] = neighbors_of(&now->pick.reference);
    view->worst = (size_t)now->worst_index;
    picture->marked = (Indices){&view->worst, now->worst_index >= 0 && now->worst_error > 1};
    const PictureSize pane = picture_pane(picture, size, NULL);
    const bool is_resized = pane.width != view->framed_pane.width || pane.height != view->framed_pane.height;
    if (!view->is_framed || (is_resized && !view->is_moved)) {
        picture->camera = picture_framing(picture, size);
        view->framed_pane = pane;
        view->is_framed = true;
        view->is_moved = false;
    }
}

static Status follow_pointer(View *view, Pointer pointer, PictureSize size, double density, Error *error)
{
    Camera *camera = &view->picture.camera;
    const Pixel at = {density * (double)pointer.at.x, density * (double)pointer.at.y};
    const Pixel drag = {density * (double)pointer.drag.x, density * (double)pointer.drag.y};
    Pixel within = at;
    const PictureSize pane = picture_pane(&view->picture, size, &within);
    if (drag.x != 0 || drag.y != 0) {
        (camera->dimension == 3 && !pointer.is_second ? camera_orbit : camera_pan)(camera, drag, pane);
        view->is_moved = true;
    }
    if (pointer.wheel != 0) {
        camera_zoom(camera, pow(ZOOM_PER_NOTCH, (double)pointer.wheel), within, pane);
        view->is_moved = true;
    }
    if (pointer.is_click) {
        long particle = -1;
        TRY(renderer_pick(view->renderer, &view->picture, size, at, &particle, error));
        send_number(view, PLAYER_PICK, particle);
    }
    return STATUS_OK;
}

static Status draw_scene(View *view, Rect place, float window_height, float density, Error *error)
{
    const Viewport viewport = {(int)(density * place.x),
                               (int)(density * (window_height - place.y - place.height)),
                               {(int)(density * place.width), (int)(density * place.height)}};
    if (viewport.size.width < 2 || viewport.size.height < 2)
        return STATUS_OK;
    Status status = STATUS_OK;
    ui_begin_panel("scene", place, true);
    if (view->snapshot->shot) {
        update_picture(view, viewport.size);
        status = follow_pointer(view, ui_pointer("scene", place), viewport.size, (double)density, error);
        if (status == STATUS_OK)
            status = renderer_draw(view->renderer, &view->picture, viewport, &view->drawn, error);
    }
    draw_messages(view, place);
    ui_end_panel();
    return status;
}

typedef enum { TOP, BOTTOM, LEFT } Side;

// Cuts a strip of whole pixels off the area.
static Rect cut(Rect *area, Side side, float size)
{
    Rect strip = *area;
    if (side == LEFT) {
        strip.width = floorf(fminf(size, area->width));
        area->x += strip.width;
        area->width -= strip.width;
        return strip;
    }
    strip.height = floorf(fminf(size, area->height));
    area->height -= strip.height;
    *(side == TOP ? &area->y : &strip.y) += side == TOP ? strip.height : area->height;
    return strip;
}

Status view_draw(View *view, PictureSize size, float density, Error *error)
{
    glDisable(GL_SCISSOR_TEST);
    glClearColor(0x15 / 255.0F, 0x17 / 255.0F, 0x1c / 255.0F, 1); // as in the scene
    glClear(GL_COLOR_BUFFER_BIT);
    trace_begin_frame();
    Rect rest = {0, 0, (float)size.width, (float)size.height};
    ui_begin_frame(rest.width, rest.height);
    const float em = ui_em();
    const bool has_room = rest.width >= 40 * em && rest.height >= 20 * em;
    if (!view->hides_panels && has_room && view->snapshot->shot) {
        draw_transport(view, cut(&rest, TOP, 2.4F * em));
        Rect side = cut(&rest, LEFT, 23 * em);
        if (view->snapshot->pick.index >= 0)
            draw_picked(view, cut(&side, BOTTOM, fminf(picked_height(view), side.height / 2)));
        draw_settings(view, side);
        draw_plots(view, cut(&rest, BOTTOM, fminf(fmaxf(9.5F * em, rest.height / 5), rest.height / 3)));
    }
    const Rect titles = cut(&rest, TOP, 2 * em), color_bar = cut(&rest, BOTTOM, 2.6F * em);
    const Status status = draw_scene(view, rest, (float)size.height, density, error);
    draw_titles(view, titles);
    draw_color_bar(view, color_bar);
    ui_draw_frame();
    trace_end_frame(view);
    return status;
}
