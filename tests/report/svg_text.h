// Reads where an SVG of gnuplot's has its text, and finds what a reader could not read.
#pragma once

#include "report/character.h"
#include "util/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_LABELS = 1024 };

typedef struct {
    char text[256];
    double x, y, corners[4][2];
    bool at_tick, ends_at_x; // it follows a tick's mark; it is aligned to the right
} Label;

typedef struct {
    double width, height;
    Label labels[MOST_LABELS];
    size_t count;
} Picture;

// About those of DejaVu Sans, the widest typeface that is likely to stand in for Helvetica.
static inline double ems_of(uint32_t code)
{
    if (code >= 0x80)
        return code == 0x2026 || code > 0x2E7F ? 1 : 0.84;
    return strchr(" ijlI.,:;'", (int)code)  ? 0.3
           : strchr("ftr()[]-/", (int)code) ? 0.38
           : strchr("mwMW%=+", (int)code)   ? 0.9
           : strchr("cszk_", (int)code)     ? 0.53
                                            : 0.63;
}

static inline const char *within_tag(const char *tag, const char *part)
{
    const char *found = memmem(tag, strcspn(tag, ">"), part, strlen(part));
    return found ? found + strlen(part) : NULL;
}

static inline double number_in(const char *tag, const char *part, double otherwise)
{
    const char *found = within_tag(tag, part);
    return found ? strtod(found, NULL) : otherwise;
}

// `group` is the tag that places the element `text`.
static inline Label read_label(const char *group, const char *text)
{
    Label label = {.ends_at_x = within_tag(group, "anchor=\"end")};
    char *rest;
    label.x = strtod(within_tag(group, "translate("), &rest);
    label.y = strtod(rest + 1, NULL);
    const double usual = number_in(group, "font-size=\"", 0), weight = within_tag(group, "bold") ? 1.12 : 1;
    double size = usual, width = 0, drop = 0, top = 0, bottom = 0;
    for (const char *c = text; !starts_with(c, "</text>");) {
        if (*c == '<') {
            size = number_in(c, "font-size=\"", usual);
            drop += number_in(c, "dy=\"", 0);
            c = strchr(c, '>') + 1;
            continue;
        }
        const Character character = take_character(&c);
        c = character.code == '&' ? strchr(c, ';') + 1 : c;
        if (character.code < ' ')
            continue;
        if (strlen(label.text) + character.length < sizeof label.text)
            strncat(label.text, character.bytes, character.length);
        width += weight * size * ems_of(character.code);
        top = fmin(top, drop - 0.73 * size);
        bottom = fmax(
            bottom, drop + (character.code < 0x80 && strchr("gjpqy_", (int)character.code) ? 0.2 * size : 0));
    }
    const double start = label.ends_at_x ? -width : within_tag(group, "anchor=\"middle") ? -width / 2 : 0;
    const double angle = number_in(group, "rotate(", 0) * M_PI / 180;
    for (int k = 0; k < 4; k++) {
        const double along = start + (k == 1 || k == 2 ? width : 0), down = k < 2 ? top : bottom;
        label.corners[k][0] = label.x + along * cos(angle) - down * sin(angle);
        label.corners[k][1] = label.y + along * sin(angle) + down * cos(angle);
    }
    return label;
}

static inline void read_picture(const char *svg, Picture *picture)
{
    char *rest;
    picture->width = strtod(strstr(svg, "viewBox=\"0 0 ") + strlen("viewBox=\"0 0 "), &rest);
    picture->height = strtod(rest, NULL);
    picture->count = 0;
    const char *before = "", *group = "";
    for (const char *tag = strchr(svg, '<'); tag; before = group, group = tag, tag = strchr(tag + 1, '<')) {
        if (!starts_with(tag, "<text") || !within_tag(group, "translate(") || picture->count == MOST_LABELS)
            continue;
        Label label = read_label(group, tag);
        // A tick is a short line, with a second one on the other side if the axis is mirrored.
        const char *path = starts_with(before, "<path") ? within_tag(before, " d=\"M") : NULL;
        const char *line = path ? within_tag(path, " L") : NULL;
        label.at_tick =
            line && !within_tag(before, "Z") &&
            fabs(strtod(path, NULL) - strtod(line, NULL)) +
                    fabs(strtod(strchr(path, ',') + 1, NULL) - strtod(strchr(line, ',') + 1, NULL)) <
                5;
        if (label.text[strspn(label.text, " ")])
            picture->labels[picture->count++] = label;
    }
}

// Whether all of b lies beyond one of a's edges.
static inline bool is_beyond(const Label *a, const Label *b)
{
    for (int k = 0; k < 4; k++) {
        const double *from = a->corners[k], *to = a->corners[(k + 1) % 4];
        int outside = 0;
        for (int m = 0; m < 4; m++)
            outside += (to[0] - from[0]) * (b->corners[m][1] - from[1]) <=
                       (to[1] - from[1]) * (b->corners[m][0] - from[0]);
        if (outside == 4)
            return true;
    }
    return false;
}

static inline bool on_one_axis(const Label *a, const Label *b)
{
    return a->at_tick && b->at_tick && a->ends_at_x == b->ends_at_x && (a->x == b->x || a->y == b->y);
}

// Appends a line for each fault.
static inline void find_faults(const char *name, const Picture *picture, bool has_axes, Text *faults)
{
    bool has_x = false, has_y = false;
    const Label *end = picture->labels + picture->count;
    for (const Label *a = picture->labels; a < end; a++) {
        bool inside = true;
        for (int k = 0; k < 4; k++)
            inside = inside && a->corners[k][0] >= 0 && a->corners[k][0] <= picture->width &&
                     a->corners[k][1] >= 0 && a->corners[k][1] <= picture->height;
        if (!inside)
            text_printf(faults, "%s: '%s' leaves the picture\n", name, a->text);
        for (const Label *b = a + 1; b < end; b++)
            if (!is_beyond(a, b) && !is_beyond(b, a))
                text_printf(faults, "%s: '%s' and '%s' overlap\n", name, a->text, b->text);
        if (strstr(a->text, "e+0") || strstr(a->text, "e-0") || strstr(a->text, "e−0"))
            text_printf(faults, "%s: '%s' is not typeset\n", name, a->text);
        const bool follows = a > picture->labels && on_one_axis(a - 1, a);
        if (follows && strcmp(a[-1].text, a->text) == 0)
            text_printf(faults, "%s: two ticks are called '%s'\n", name, a->text);
        // A logarithmic axis of nothing but zeros has only their row.
        if (a->at_tick && !follows && !(a + 1 < end && on_one_axis(a, a + 1)) && strcmp(a->text, "0") != 0)
            text_printf(faults, "%s: '%s' is the only label of its axis\n", name, a->text);
        if (starts_with(a->text, "/home"))
            text_printf(faults, "%s: '%s' is a whole path\n", name, a->text);
        has_x = has_x || (follows && a[-1].y == a->y);
        has_y = has_y || (a->at_tick && a->ends_at_x);
    }
    if (has_axes && !(has_x && has_y))
        text_printf(faults, "%s: an axis has no labels\n", name);
}
