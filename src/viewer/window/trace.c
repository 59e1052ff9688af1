#include "viewer/window/trace.h"

#include "viewer/window/view.h"

#include <jansson.h>
#include <stdlib.h>

static json_t *line; // NULL unless tracing

void trace_begin_frame(void)
{
    if (getenv("PBDCHECK_VIEW_TRACE"))
        line = json_pack("{s{}snsn}", "widgets", "hovered", "held");
}

void trace_widget(const char *id, Rect place, bool is_hovered, bool is_held)
{
    if (!line)
        return;
    json_object_set_new(json_object_get(line, "widgets"), id,
                        json_pack("[iiii]", (int)place.x, (int)place.y, (int)place.width, (int)place.height));
    if (is_hovered)
        json_object_set_new(line, "hovered", json_string(id));
    if (is_held)
        json_object_set_new(line, "held", json_string(id));
}

void trace_end_frame(const View *view)
{
    if (!line)
        return;
    const PlayerSnapshot *now = view->snapshot;
    const Camera *camera = &view->picture.camera;
    json_t *controls = json_object();
    for (size_t k = 0; k < now->control_count; k++)
        json_object_set_new(controls, now->controls[k].key, json_string(now->controls[k].text));
    json_object_set_new(line, "controls", controls);
    json_object_set_new(line, "playing", json_boolean(now->state == PLAYER_PLAYING));
    json_object_set_new(line, "busy", json_boolean(now->state == PLAYER_LOADING || now->done < view->ticket));
    json_object_set_new(line, "shares_buffers", json_boolean(view->drawn.shares_buffers));
    json_object_set_new(line, "step", json_integer(now->step));
    json_object_set_new(line, "picked",
                        now->shot && now->pick.index >= 0 ? json_integer(now->pick.id) : json_null());
    json_object_set_new(line, "message", json_string(now->message));
    json_object_set_new(line, "saved", json_string(now->saved));
    json_object_set_new(line, "camera",
                        json_pack("{sfsfs[fff]}", "half_height", camera->half_height, "yaw", camera->yaw,
                                  "target", camera->target.e[0], camera->target.e[1], camera->target.e[2]));
    json_dumpf(line, stdout, JSON_COMPACT);
    putchar('\n');
    fflush(stdout);
    json_decref(line);
    line = NULL;
}
