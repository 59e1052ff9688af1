#include "viewer/draw/live_points.h"

#include "opencl/live/sharing.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

// Asks EGL or GLX, if it is loaded. Either may be missing, and GLX's header has a Status of its own.
static void *ask(const char *library, const char *name)
{
    void *loaded = dlopen(library, RTLD_LAZY | RTLD_NOLOAD), *(*function)(void) = NULL;
    if (!loaded)
        return NULL;
    void *symbol = dlsym(loaded, name);
    memcpy(&function, &symbol, sizeof function);
    void *answer = function ? function() : NULL;
    dlclose(loaded);
    return answer;
}

void live_points_create(LivePoints *live)
{
    *live = (LivePoints){0};
    sphere_set_create(&live->set);
    live->set.has_z_order = true;
    // No GPU shares with a software renderer, and loading the OpenCL drivers takes time.
    const char *copies = getenv("PBDCHECK_COPY_BUFFERS");
    if (renderer_is_software() || (copies && strcmp(copies, "1") == 0))
        return;
    const GlHandles choices[] = {
        {ask("libEGL.so.1", "eglGetCurrentContext"), ask("libEGL.so.1", "eglGetCurrentDisplay"), true},
        {ask("libGLX.so.0", "glXGetCurrentContext"), ask("libGLX.so.0", "glXGetCurrentDisplay"), false}};
    for (size_t k = 0; k < COUNT_OF(choices); k++)
        if (choices[k].context)
            sharing_start(choices[k]);
}

static void drop_view(LivePoints *live)
{
    if (live->view)
        clReleaseMemObject(live->view);
    live->view = NULL;
}

void live_points_free(LivePoints *live)
{
    drop_view(live);
    sharing_stop();
    sphere_set_free(&live->set);
}

static bool share_places(LivePoints *live, const Points *points)
{
    const size_t bytes = points->count * POINT_BYTES;
    glFinish(); // the only way that cl_khr_gl_sharing promises for all drivers
    if (!live->view)
        live->view = sharing_view(live->set.place_buffer);
    return sharing_copy(points->buffer, live->view, bytes);
}

static Status load_places(LivePoints *live, const Points *points, Error *error)
{
    const size_t bytes = points->count * POINT_BYTES;
    glBindBuffer(GL_TEXTURE_BUFFER, live->set.place_buffer);
    if (points->count != live->set.count) {
        drop_view(live);
        glBufferData(GL_TEXTURE_BUFFER, (GLsizeiptr)bytes, NULL, GL_DYNAMIC_DRAW);
    }
    live->is_shared = !points->is_on_host && share_places(live, points);
    if (live->is_shared)
        return STATUS_OK;
    drop_view(live);
    float *read = points->is_on_host ? NULL : malloc(bytes);
    const bool has_data = points->is_on_host || (read && sharing_read(points->buffer, read, bytes));
    if (has_data)
        glBufferSubData(GL_TEXTURE_BUFFER, 0, (GLsizeiptr)bytes, read ? read : points->on_host);
    free(read);
    return has_data ? STATUS_OK : FAIL(error, STATUS_CANNOT_RUN, "cannot read the points from the device");
}

// Most large runs have equal particles, which need no details.
static Status load_details(LivePoints *live, const Pane *pane, Error *error)
{
    SphereSet *set = &live->set;
    const bool *fixed = pane->shot->setup->particles.fixed;
    set->usual = (SphereDetail){(float)(pane_radius(pane, 0) / set->unit), set->usual.ink, 1, LOOK_SOLID};
    set->has_details = false;
    set->largest_radius = 0;
    for (size_t i = 0; i < set->count; i++) {
        set->has_details |= fixed[i] || pane_radius(pane, i) != pane_radius(pane, 0);
        set->largest_radius = fmax(set->largest_radius, pane_radius(pane, i) / set->unit);
    }
    if (!set->has_details)
        return STATUS_OK;
    SphereDetail *details = malloc(set->count * sizeof *details);
    if (!details)
        return OUT_OF_MEMORY(error);
    for (size_t i = 0; i < set->count; i++)
        details[i] = (SphereDetail){(float)(pane_radius(pane, i) / set->unit),
                                    fixed[i] ? INK(FIXED, 1) : set->usual.ink, (uint32_t)i + 1, LOOK_SOLID};
    glBindBuffer(GL_TEXTURE_BUFFER, set->detail_buffer);
    glBufferData(GL_TEXTURE_BUFFER, (GLsizeiptr)(set->count * sizeof *details), details, GL_STATIC_DRAW);
    free(details);
    return STATUS_OK;
}

Status live_points_update(LivePoints *live, Pane *pane, Error *error)
{
    const Shot *shot = pane->shot;
    const Points *points = feed_take(shot->feed);
    SphereSet *set = &live->set;
    // The points may be of a run that the shot has not caught up with.
    live->points = points && points->count == shot->setup->particles.count ? points : NULL;
    if (!live->points)
        return STATUS_OK;
    if (points->serial != live->serial)
        TRY(load_places(live, points, error));
    const Ink ink = INK(PLAIN, !points->has_values);
    const bool has_changed = live->setup_serial != shot->setup_serial ||
                             live->point_radius != pane->point_radius || set->unit != points->unit ||
                             set->count != points->count || set->usual.ink.alpha != ink.alpha;
    live->serial = points->serial;
    live->setup_serial = shot->setup_serial;
    live->point_radius = pane->point_radius;
    set->count = points->count;
    set->origin = points->origin;
    set->unit = points->unit;
    set->usual.ink = ink;
    set->value_scale = points->most > 0 ? 1 / points->most : 0;
    pane->range = (ColorRange){0, points->most};
    pane->box = box_at(&pane->box, points->time);
    return has_changed ? load_details(live, pane, error) : STATUS_OK;
}
