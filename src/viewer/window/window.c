#include "viewer/window/window.h"

#include "cli/terminal.h"
#include "report/escape.h"
#include "util/number.h"

#include <epoxy/gl.h>
#include <stdlib.h>
#include <string.h>

#include <GLFW/glfw3.h>

// ImGui answers some input only in the frame after it, and lays out a popup in the one after that.
enum { FRAMES_AFTER_INPUT = 3, MOST_KEYS = 256 };

// In seconds: how often the player is asked for news, and the least time from one frame to the next.
static const double BUSY_WAIT = 0.004, IDLE_WAIT = 0.1, SHORTEST_FRAME = 1.0 / 144;

typedef struct {
    int key, scancode, action, modifiers;
    unsigned character; // if this is not 0, the rest is unused
} KeyEvent;

struct Window {
    GLFWwindow *handle;
    PictureSize size;
    GLuint copy, copy_buffers[2];
    int frames_due;
    KeyEvent keys[MOST_KEYS];
    size_t key_count;
    Error echoed;
};

static void wake(GLFWwindow *handle)
{
    ((Window *)glfwGetWindowUserPointer(handle))->frames_due = FRAMES_AFTER_INPUT;
}

static void on_motion(GLFWwindow *handle, double x, double y)
{
    (void)x;
    (void)y;
    wake(handle);
}

static void on_button(GLFWwindow *handle, int button, int action, int modifiers)
{
    (void)button;
    (void)action;
    (void)modifiers;
    wake(handle);
}

static void on_crossing(GLFWwindow *handle, int is_inside)
{
    (void)is_inside;
    wake(handle);
}

static void on_resize(GLFWwindow *handle, int width, int height)
{
    on_motion(handle, width, height);
}

static void queue_key(GLFWwindow *handle, KeyEvent event)
{
    Window *window = glfwGetWindowUserPointer(handle);
    // A held key must not get ahead of slow frames.
    if (window->key_count < MOST_KEYS && (event.action != GLFW_REPEAT || window->key_count == 0))
        window->keys[window->key_count++] = event;
}

static void on_key(GLFWwindow *handle, int key, int scancode, int action, int modifiers)
{
    queue_key(handle, (KeyEvent){key, scancode, action, modifiers, 0});
}

static void on_character(GLFWwindow *handle, unsigned character)
{
    queue_key(handle, (KeyEvent){.character = character});
}

static void take_shortcut(Window *window, View *view, KeyEvent event)
{
    static const struct {
        int key;
        bool with_control, repeats;
        ViewAction action;
    } SHORTCUTS[] = {
        {GLFW_KEY_SPACE, false, false, ACTION_PLAY_OR_PAUSE},
        {GLFW_KEY_RIGHT, false, true, ACTION_STEP},
        {GLFW_KEY_LEFT, false, true, ACTION_BACK},
        {'P', false, true, ACTION_PROJECT},
        {'R', false, false, ACTION_RESET},
        {'S', true, false, ACTION_SAVE},
        {'F', false, false, ACTION_FIT},
        {'I', false, false, ACTION_IMAGES},
        {'G', false, false, ACTION_CELLS},
        {'H', false, false, ACTION_PANELS},
        {GLFW_KEY_ESCAPE, false, false, ACTION_UNPICK},
    };
    // A key's code is its place on a US keyboard, and its name is the letter on it.
    const char *name = glfwGetKeyName(event.key, event.scancode);
    const int key = name && name[0] >= 'a' && name[0] <= 'z' ? name[0] - 'a' + 'A' : event.key;
    const bool with_control = event.modifiers & GLFW_MOD_CONTROL;
    if (key == 'Q' && with_control)
        glfwSetWindowShouldClose(window->handle, GLFW_TRUE);
    const bool may_repeat = view->snapshot->done >= view->ticket;
    for (size_t k = 0; k < COUNT_OF(SHORTCUTS) && view->snapshot->shot; k++)
        if (SHORTCUTS[k].key == key && SHORTCUTS[k].with_control == with_control &&
            (event.action == GLFW_PRESS || (SHORTCUTS[k].repeats && may_repeat)))
            view_act(view, SHORTCUTS[k].action);
}

// ImGui 1.86 sees only which keys are down at a frame, and would miss a short press between two slow frames.
// So a frame gets the events up to the first press that is no plain character.
static void take_keys(Window *window, View *view)
{
    size_t taken = 0;
    for (bool is_full = false; taken < window->key_count && !is_full; taken++) {
        const KeyEvent event = window->keys[taken];
        window->frames_due = FRAMES_AFTER_INPUT;
        if (event.character) {
            ui_character(window->handle, event.character);
            continue;
        }
        ui_key(window->handle, event.key, event.scancode, event.action, event.modifiers);
        if (event.action != GLFW_RELEASE && !ui_takes_keys())
            take_shortcut(window, view, event);
        is_full = event.action == GLFW_PRESS &&
                  (event.key >= GLFW_KEY_ESCAPE || event.modifiers & GLFW_MOD_CONTROL);
    }
    window->key_count -= taken;
    memmove(window->keys, window->keys + taken, window->key_count * sizeof *window->keys);
}

static Status fail_in_glfw(const char *what, Error *error)
{
    const char *cause = NULL;
    glfwGetError(&cause);
    return FAIL(error, STATUS_CANNOT_RUN,
                "%s (%s). `pbdcheck animate EXPERIMENT -o FILE.gif` films a run without one", what,
                cause ? cause : "no cause is given");
}

Status window_open(Window **window, const char *name, PictureSize size, Error *error)
{
    Window *made = *window = calloc(1, sizeof **window);
    if (!made)
        return OUT_OF_MEMORY(error);
    if (!glfwInit())
        return fail_in_glfw("view needs a display, and cannot open it", error);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
    char title[256];
    FORMAT(title, "pbdcheck view %s", name);
    utf8_repair(title);
    made->size = size;
    made->handle = glfwCreateWindow(size.width, size.height, title, NULL, NULL);
    if (!made->handle)
        return fail_in_glfw("view needs a display with OpenGL 3.3", error);
    glfwSetWindowUserPointer(made->handle, made);
    glfwMakeContextCurrent(made->handle);
    return STATUS_OK;
}

void window_close(Window *window)
{
    if (window)
        glfwTerminate();
    free(window);
}

// The framebuffer's pixels for each of the window's, or 0 if nothing can be seen.
static float measure(const Window *window, PictureSize *size)
{
    int width = 0, height = 0;
    glfwGetWindowSize(window->handle, &size->width, &size->height);
    glfwGetFramebufferSize(window->handle, &width, &height);
    const bool is_seen =
        size->width > 0 && height > 0 && !glfwGetWindowAttrib(window->handle, GLFW_ICONIFIED);
    return is_seen ? (float)width / (float)size->width : 0;
}

static Status start_input(Window *window, Error *error)
{
    GLFWwindow *handle = window->handle;
    // ImGui passes these events on to the callbacks that it finds.
    glfwSetCursorPosCallback(handle, on_motion);
    glfwSetScrollCallback(handle, on_motion);
    glfwSetMouseButtonCallback(handle, on_button);
    glfwSetCursorEnterCallback(handle, on_crossing);
    glfwSetWindowFocusCallback(handle, on_crossing);
    glfwSetFramebufferSizeCallback(handle, on_resize);
    glfwSetWindowRefreshCallback(handle, wake);
    float scale = 1;
    PictureSize size;
    glfwGetWindowContentScale(handle, &scale, NULL);
    if (!ui_open(handle, fmaxf(scale / fmaxf(measure(window, &size), 1), 1)))
        return FAIL(error, STATUS_CANNOT_RUN, "Dear ImGui cannot load libGL");
    glfwSetKeyCallback(handle, on_key);
    glfwSetCharCallback(handle, on_character);
    return STATUS_OK;
}

// The window may have too little room for a compiler's log, and nothing can be copied from it.
static void echo_long_error(Window *window, const PlayerSnapshot *now)
{
    const bool is_long = now->is_error && strchr(now->message, '\n');
    if (is_long && strncmp(now->message, window->echoed.message, sizeof window->echoed.message - 1) != 0)
        notice(now->message);
    FORMAT(window->echoed.message, "%s", is_long ? now->message : "");
}

Status window_run(Window *window, View *view, Error *error)
{
    TRY(start_input(window, error));
    glfwSwapInterval(1);
    glfwShowWindow(window->handle);
    window->frames_due = FRAMES_AFTER_INPUT;
    Status status = STATUS_OK;
    unsigned long drawn_serial = 0;
    double next_frame = 0;
    bool is_loaded = false;
    while (status == STATUS_OK && !glfwWindowShouldClose(window->handle)) {
        const PlayerSnapshot *now = view->snapshot = player_snapshot(view->player);
        if (now->state == PLAYER_FAILED)
            break;
        if (now->shot && !is_loaded)
            choose_first_pace(view);
        is_loaded = now->shot != NULL;
        PictureSize size;
        const float density = measure(window, &size);
        const bool is_due = density > 0 && (window->frames_due > 0 || window->key_count > 0 ||
                                            now->serial != drawn_serial || ui_lacks_glyphs());
        const double early = next_frame - seconds_now();
        if (!is_due || early > 0) {
            const bool is_busy = density > 0 && (now->state != PLAYER_PAUSED || now->done < view->ticket);
            glfwWaitEventsTimeout(is_due ? early : is_busy ? BUSY_WAIT : IDLE_WAIT);
            continue;
        }
        next_frame = seconds_now() + SHORTEST_FRAME;
        echo_long_error(window, now);
        take_keys(window, view);
        window->frames_due -= window->frames_due > 0;
        drawn_serial = now->serial;
        status = view_draw(view, size, density, error);
        glfwSwapBuffers(window->handle);
        glfwPollEvents();
    }
    ui_close();
    return status;
}

Status window_bind_copy(Window *window, Error *error)
{
    const GLenum formats[] = {GL_RGBA8, GL_DEPTH_COMPONENT24},
                 roles[] = {GL_COLOR_ATTACHMENT0, GL_DEPTH_ATTACHMENT};
    glGenFramebuffers(1, &window->copy);
    glBindFramebuffer(GL_FRAMEBUFFER, window->copy);
    glGenRenderbuffers(2, window->copy_buffers);
    for (int k = 0; k < 2; k++) {
        glBindRenderbuffer(GL_RENDERBUFFER, window->copy_buffers[k]);
        glRenderbufferStorage(GL_RENDERBUFFER, formats[k], window->size.width, window->size.height);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, roles[k], GL_RENDERBUFFER, window->copy_buffers[k]);
    }
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
        return FAIL(error, STATUS_CANNOT_RUN, "OpenGL has no room for a picture of %dx%d", window->size.width,
                    window->size.height);
    glfwSwapInterval(0);
    glfwShowWindow(window->handle);
    return STATUS_OK;
}

bool window_show_copy(Window *window)
{
    int width = 0, height = 0;
    glfwGetFramebufferSize(window->handle, &width, &height);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    glBlitFramebuffer(0, 0, window->size.width, window->size.height, 0, 0, width, height, GL_COLOR_BUFFER_BIT,
                      GL_NEAREST);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, window->copy);
    glfwSwapBuffers(window->handle);
    glfwPollEvents();
    return !glfwWindowShouldClose(window->handle);
}
