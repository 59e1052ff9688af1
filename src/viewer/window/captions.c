// What is written around the scene and on it.
#include "util/text.h"
#include "viewer/window/ticks.h"
#include "viewer/window/view.h"

static void write_centered(Rect place, const char *text, Ink ink)
{
    const float em = ui_em(), width = fminf(ui_measure(text, 0).x, place.width - em);
    ui_write_cut((Rect){place.x + (place.width - width) / 2, place.y + (place.height - em) / 2, width, em},
                 text, ink);
}

void draw_titles(const View *view, Rect place)
{
    const PlayerSnapshot *now = view->snapshot;
    if (!now->shot)
        return;
    ui_begin_panel("titles", place, true);
    char solver[512], title[1024];
    FORMAT(solver, "%s%s%s", now->solver, *now->fault ? " with the fault " : "", now->fault);
    const Ink ink = *now->fault ? INK_BAD : INK_TEXT;
    if (view->picture.layout == LAYOUT_SIDE_BY_SIDE) {
        place.width /= 2;
        write_centered(place, solver, ink);
        place.x += place.width;
        write_centered(place,
                       now->compare == COMPARE_RUN ? "reference" : "reference, from the solver's last state",
                       INK_TEXT);
    } else {
        char count[64] = "";
        if (!now->shot->fields)
            FORMAT(count, "  ·  %zu particle%s", now->count, now->count == 1 ? "" : "s");
        FORMAT(title, "%s%s  ·  %s%s", now->name, count, solver,
               view->picture.layout == LAYOUT_OVERLAID ? "  ·  reference in outline" : "");
        write_centered(place, title, ink);
    }
    ui_end_panel();
}

static Ink ink_of(Color color)
{
    return INK(lroundf(255 * color.red), lroundf(255 * color.green), lroundf(255 * color.blue));
}

void draw_color_bar(const View *view, Rect place)
{
    if (!view->snapshot->shot || !view->drawn.has_values)
        return;
    const char *label = view->snapshot->color_label;
    const ColorRange range = view->drawn.range;
    const float em = ui_em(), label_width = fminf(ui_measure(label, 0).x, place.width / 2);
    const float width = floorf(fminf(24 * em, place.width - label_width - 4 * em));
    const float left = floorf(place.x + (place.width - width - label_width - 2 * em) / 2);
    const Rect bar = {floorf(left + label_width + em), floorf(place.y + 0.45F * em), width,
                      floorf(0.7F * em)};
    ui_begin_panel("color bar", place, true);
    ui_write_cut((Rect){left, bar.y - 0.2F * em, label_width, em}, label, INK_TEXT);
    for (int k = 0; k < (int)width; k++)
        ui_fill((Rect){bar.x + (float)k, bar.y, 1, bar.height}, ink_of(color_map((k + 0.5) / (double)width)));
    Ticks ticks = ticks_between(range.least, range.most, (int)(width / (5 * em)));
    if (ticks.count == 0) { // all have one value
        ticks = (Ticks){.count = 1, .value = {range.least}};
        FORMAT(ticks.text[0], "%.6g", range.least);
    }
    for (int k = 0; k < ticks.count; k++) {
        const double fraction =
            range.most > range.least ? (ticks.value[k] - range.least) / (range.most - range.least) : 0;
        const float x = floorf(bar.x + (width - 1) * (float)fraction);
        ui_fill((Rect){x, bar.y + bar.height, 1, em / 4}, INK_DIM);
        ui_write((Spot){x - ui_measure(ticks.text[k], 0).x / 2, bar.y + bar.height + em / 4}, ticks.text[k],
                 INK_DIM, 0);
    }
    ui_end_panel();
}

// Writes a message at the top of the area, and takes that room from it.
static void draw_message(Rect *area, const char *text, Ink ink)
{
    if (!*text)
        return;
    const float em = ui_em(), wrap = fmaxf(area->width - 2.2F * em, em);
    const Spot size = ui_measure(text, wrap);
    const Rect box = {area->x + em / 2, area->y + em / 2, size.x + 1.2F * em, size.y + 0.75F * em};
    ui_fill(box, (INK_PANEL & 0xffffffU) | 0xf0000000U);
    ui_fill((Rect){box.x, box.y, em / 5, box.height}, ink);
    ui_write((Spot){box.x + 0.7F * em, box.y + 0.375F * em}, text, ink, wrap);
    area->y += box.height + em / 4;
}

void draw_messages(const View *view, Rect scene)
{
    const PlayerSnapshot *now = view->snapshot;
    char activity[256] = "";
    if (*now->activity || now->state == PLAYER_LOADING)
        FORMAT(activity, "%s…", *now->activity ? now->activity : "loading");
    draw_message(&scene, now->message, now->is_error ? INK_BAD : INK_TEXT);
    draw_message(&scene, now->caption, INK_TEXT);
    draw_message(&scene, activity, INK_DIM);
}
