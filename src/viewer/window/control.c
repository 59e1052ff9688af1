// The widgets for one of the player's controls.
#include "util/number.h"
#include "util/text.h"
#include "viewer/window/view.h"

#include <stdlib.h>
#include <string.h>

static void set(View *view, const PlayerControl *control, const char *text)
{
    if (strcmp(text, control->text) != 0)
        view_send(view, (PlayerCommand){.action = PLAYER_SET, .key = control->key, .text = text});
}

static double fraction_of(const PlayerControl *control, double value)
{
    const double fraction = control->logarithmic
                                ? log(value / control->least) / log(control->most / control->least)
                                : (value - control->least) / (control->most - control->least);
    return fmin(fmax(fraction, 0), 1); // 0 for NaN
}

// With no more digits than the mouse can choose.
static double value_at(const PlayerControl *control, double fraction)
{
    const double span = control->most - control->least;
    const double value = control->logarithmic ? control->least * pow(control->most / control->least, fraction)
                                              : control->least + fraction * span;
    if (control->kind == CONTROL_INTEGER)
        return round(value);
    const double unit = pow(10, floor(log10((control->logarithmic ? value : span) / 50)));
    char digits[32];
    FORMAT(digits, "%.15g", round(value / unit) * unit + 0.0);
    return fmin(fmax(strtod(digits, NULL), control->least), control->most);
}

static void slider(View *view, const PlayerControl *control, int axis, float width)
{
    char id[256];
    FORMAT(id, "%s slider %d", control->key, axis);
    double fraction = fraction_of(control, control->value[axis]);
    if (!ui_slider(id, &fraction, width))
        return;
    const double chosen = value_at(control, fraction);
    if (control->is_set && chosen == control->value[axis])
        return;
    const bool is_vector = control->kind == CONTROL_VECTOR;
    Text text = {0};
    for (int k = 0; k < control->size; k++) {
        const double value = k == axis ? chosen : isfinite(control->value[k]) ? control->value[k] : 0;
        text_printf(&text, "%s%s", k > 0 ? ", " : is_vector ? "[" : "", number_exact(value).text);
    }
    text_printf(&text, "%s", is_vector ? "]" : "");
    if (!text.failed)
        set(view, control, text_string(&text));
    text_free(&text);
}

// On one line. A number is shortened to fit, since one whose exponent is cut off would mislead.
static void append_field_text(Text *text, const PlayerControl *control, float width)
{
    const bool is_number = control->kind == CONTROL_NUMBER && control->is_set;
    if (is_number && ui_measure(control->text, 0).x > width) {
        NumberText number = number_step(control->value[0]);
        for (int digits = 6; digits > 0 && ui_measure(number.text, 0).x > width; digits--)
            FORMAT(number.text, "%.*g", digits, control->value[0]);
        text_printf(text, "%s", number.text);
        return;
    }
    for (const char *rest = control->text; *rest; rest += strspn(rest, "\n ")) {
        const size_t length = strcspn(rest, "\n");
        text_append(text, rest, length);
        rest += length;
        if (*rest && length > 0 && rest[-1] != '[')
            text_append(text, " ", 1);
    }
}

static void field(View *view, const PlayerControl *control)
{
    const float width = ui_width_left(), room = width - 0.6F * ui_em();
    Text text = {0};
    append_field_text(&text, control, room);
    const char *entered = ui_field(control->key, text_string(&text), width);
    if (entered && !text.failed)
        set(view, control, entered);
    if (ui_measure(control->text, 0).x > room)
        ui_tip(control->text);
    text_free(&text);
}

void draw_control(View *view, const PlayerControl *control, float label_width)
{
    char tip[1024];
    FORMAT(tip, "%s: %s", control->label, control->meaning ? control->meaning : "");
    ui_label(control->label, label_width);
    ui_tip(tip);
    const float width = ui_width_left(), gap = 0.375F * ui_em();
    bool flag = control->value[0] > 0;
    int index = control->kind == CONTROL_CHOICE ? (int)control->value[0] : -1;
    switch (control->kind) {
    case CONTROL_FLAG:
        if (ui_checkbox(control->key, "", &flag))
            set(view, control, flag ? "true" : "false");
        break;
    case CONTROL_CHOICE:
        if (ui_choice(control->key, control->choices, &index, width))
            set(view, control, control->choices[index]);
        break;
    case CONTROL_NUMBER:
    case CONTROL_INTEGER:
        slider(view, control, 0, floorf(0.54F * width));
        ui_same_line();
        field(view, control);
        break;
    case CONTROL_VECTOR:
        field(view, control);
        ui_label("", label_width);
        for (int axis = 0; axis < control->size; axis++) {
            if (axis > 0)
                ui_same_line();
            slider(view, control, axis, (width + gap) / (float)control->size - gap);
        }
        break;
    case CONTROL_TEXT:
        field(view, control);
        break;
    }
}
