// The widgets of Dear ImGui, for C. Text is always shown as it is: no call reads a format or a "##" in it. An
// `id` tells a widget from the others of its panel, and is not shown. Lengths are in pixels of the window.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

struct GLFWwindow;

typedef struct {
    float x, y;
} Spot;

typedef struct {
    float x, y, width, height;
} Rect;

typedef uint32_t Ink; // 0xAABBGGRR
#define INK(red, green, blue) (0xff000000U | (Ink)(blue) << 16 | (Ink)(green) << 8 | (Ink)(red))
#define INK_TEXT INK(228, 231, 236)
#define INK_DIM INK(152, 160, 173)
#define INK_BAD INK(255, 128, 116)
#define INK_GOOD INK(126, 211, 150)
#define INK_PANEL INK(34, 38, 46)
#define INK_WELL INK(22, 25, 31)
#define INK_RULE INK(58, 64, 76)

// ---- The toolkit. It needs a current OpenGL context.

// Without a window it takes no input.
bool ui_open(struct GLFWwindow *window, float scale);
void ui_close(void);
void ui_begin_frame(float width, float height);
void ui_draw_frame(void);

// Whether the last frame had characters that only the next can show.
bool ui_lacks_glyphs(void);

bool ui_takes_keys(void);
void ui_key(struct GLFWwindow *window, int key, int scancode, int action, int modifiers);
void ui_character(struct GLFWwindow *window, unsigned character);

// ---- Layout. Widgets follow each other down a panel.

float ui_em(void); // the height of a line of text
void ui_begin_panel(const char *id, Rect place, bool is_clear);
void ui_end_panel(void);
void ui_same_line(void);
float ui_width_left(void);
Rect ui_space(float width, float height);
void ui_begin_disabled(bool is_disabled);
void ui_end_disabled(void);

// ---- Widgets. Those that return a bool say whether the user changed them.

void ui_text(const char *text, Ink ink);      // wrapped
void ui_label(const char *text, float width); // cut to the width; the next widget goes beside it
void ui_tip(const char *text);                // shown while the mouse is over the last widget
bool ui_section(const char *title);           // whether it is open
bool ui_button(const char *id, const char *text, float width);
bool ui_checkbox(const char *id, const char *text, bool *value);
bool ui_slider(const char *id, double *fraction, float width);
bool ui_choice(const char *id, const char *const *words, int *index, float width);

// The text that the user has just entered, or NULL. It lasts until the next call.
const char *ui_field(const char *id, const char *text, float width);

typedef struct {
    Spot at, drag; // `at` is from the corner of the area
    float wheel;
    bool is_click;  // the left button came up where it went down
    bool is_second; // the drag is with another button, or with Shift
} Pointer;

// What the mouse does in this area.
Pointer ui_pointer(const char *id, Rect area);

// ---- Drawing in the present panel

void ui_fill(Rect area, Ink ink);
void ui_line(const Spot *points, int count, Ink ink, float thickness);

// Text is wrapped at `width`, unless that is 0.
Spot ui_measure(const char *text, float width);
void ui_write(Spot corner, const char *text, Ink ink, float width);
void ui_write_cut(Rect area, const char *text, Ink ink);

#ifdef __cplusplus
}
#endif
