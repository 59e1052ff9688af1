// With PBDCHECK_VIEW_TRACE set, each frame prints a line of JSON: where the widgets are, and what is shown.
// So a script can drive the window, and wait for what it does.
#pragma once

#include "viewer/window/widgets.h"

#ifdef __cplusplus
extern "C" {
#endif

struct View;

void trace_begin_frame(void);
void trace_widget(const char *id, Rect place, bool is_hovered, bool is_held);
void trace_end_frame(const struct View *view);

#ifdef __cplusplus
}
#endif
