// The picked particle, as the solver and the reference have it.
#include "util/text.h"
#include "viewer/window/view.h"

NumberText error_text(double ratio)
{
    NumberText made = {"not judged"};
    if (ratio >= 10 && ratio < 1e6)
        FORMAT(made.text, "%.0f × bound", ratio);
    else if (!isnan(ratio))
        FORMAT(made.text, "%.*g × bound", ratio > 0.9 && ratio < 10 ? 3 : 2, ratio);
    return made;
}

static size_t listed_count(const PickedSide *side)
{
    return side->neighbor_count < MOST_NEIGHBORS_SHOWN ? side->neighbor_count : MOST_NEIGHBORS_SHOWN;
}

static void draw_row(const char *name, const char *solver, const char *reference, Ink ink)
{
    const float em = ui_em(), name_width = 5.2F * em;
    const Rect row = ui_space(ui_width_left(), em);
    const float width = (row.width - name_width) / (reference ? 2.0F : 1.0F);
    ui_write_cut((Rect){row.x, row.y, name_width, em}, name, INK_DIM);
    ui_write_cut((Rect){row.x + name_width, row.y, width, em}, solver, ink);
    if (reference)
        ui_write_cut((Rect){row.x + name_width + width, row.y, width, em}, reference, ink);
}

static void draw_vectors(const PlayerSnapshot *now, const char *prefix, const double *solver,
                         const double *reference)
{
    for (int axis = 0; axis < now->dimension; axis++) {
        char name[8], texts[2][32];
        FORMAT(name, "%s%c", prefix, "xyz"[axis]);
        FORMAT(texts[0], "%.8g", solver[axis]);
        FORMAT(texts[1], "%.8g", reference[axis]);
        draw_row(name, texts[0], now->pick.reference.is_known ? texts[1] : NULL, INK_TEXT);
    }
}

// Lists the neighbors of `side`, but for those that `other` has too, unless that is NULL.
static void list_neighbors(const char *title, const PickedSide *side, const PickedSide *other, Ink ink)
{
    Text ids = {0};
    for (size_t k = 0; k < listed_count(side); k++) {
        bool is_shared = false;
        for (size_t j = 0; other && j < listed_count(other); j++)
            is_shared |= other->neighbor_id[j] == side->neighbor_id[k];
        if (!is_shared)
            text_printf(&ids, "%s %lld", ids.length > 0 ? "," : title, (long long)side->neighbor_id[k]);
    }
    if (ids.length > 0) {
        text_printf(&ids, "%s", side->neighbor_count > listed_count(side) ? ", …" : "");
        ui_text(text_string(&ids), ink);
    }
    text_free(&ids);
}

static bool shows_reference(const PlayerSnapshot *now)
{
    return now->can_compare && (now->pick.reference.is_known || now->pick.reference.has_neighbors);
}

static void draw_neighbors(const PlayerSnapshot *now)
{
    const PlayerPick *pick = &now->pick;
    const PickedSide *solver = &pick->solver, *reference = &pick->reference;
    if (!solver->has_neighbors && !reference->has_neighbors)
        return;
    char counts[2][32] = {"unknown", "unknown"};
    if (solver->has_neighbors)
        FORMAT(counts[0], "%zu", solver->neighbor_count);
    if (reference->has_neighbors)
        FORMAT(counts[1], "%zu", reference->neighbor_count);
    const bool has_both = solver->has_neighbors && reference->has_neighbors;
    draw_row("neighbors", counts[!solver->has_neighbors && !shows_reference(now)],
             shows_reference(now) ? counts[1] : NULL,
             has_both && solver->neighbor_count != reference->neighbor_count ? INK_BAD : INK_TEXT);
    // A list that was cut short does not tell which ids it lacks.
    if (has_both && solver->neighbor_count <= MOST_NEIGHBORS_SHOWN)
        list_neighbors("Ids that the solver misses:", reference, solver, INK_BAD);
    if (has_both && reference->neighbor_count <= MOST_NEIGHBORS_SHOWN)
        list_neighbors("Ids that only it has:", solver, reference, INK_BAD);
    list_neighbors("Their ids:", solver->has_neighbors ? solver : reference, NULL, INK_DIM);
}

float picked_height(const View *view)
{
    return (float)(2 * view->snapshot->dimension + 8) * 1.25F * ui_em();
}

void draw_picked(View *view, Rect place)
{
    const PlayerSnapshot *now = view->snapshot;
    const PlayerPick *pick = &now->pick;
    ui_begin_panel("picked", place, false);
    ui_fill((Rect){place.x, place.y, place.width, 2}, INK_RULE);
    char text[160];
    FORMAT(text, "Particle %lld", (long long)pick->id);
    ui_label(text, ui_width_left() - 4.2F * ui_em());
    if (ui_button("unpick", "Close", ui_width_left()))
        view_act(view, ACTION_UNPICK);
    if (shows_reference(now))
        draw_row("", "solver", "reference", INK_DIM);
    if (pick->solver.is_known) {
        draw_vectors(now, "", pick->solver.x, pick->reference.x);
        draw_vectors(now, "v", pick->solver.v, pick->reference.v);
    }
    if (!isnan(pick->error))
        draw_row("error", error_text(pick->error).text, NULL, pick->error > 1 ? INK_BAD : INK_GOOD);
    draw_neighbors(now);
    const char *names[] = {"radius", "mass"};
    const double values[] = {pick->radius, pick->mass};
    for (size_t k = 0; k < COUNT_OF(names); k++) {
        FORMAT(text, "%.6g", values[k]);
        if (values[k] > 0)
            draw_row(names[k], text, NULL, INK_TEXT);
    }
    ui_end_panel();
}
