#include "viewer/draw/canvas.h"
#include "viewer/draw/live_points.h"
#include "viewer/draw/particles.h"
#include "viewer/draw/scenery.h"
#include "viewer/draw/slice.h"

#include <stdlib.h>

enum { PICK_REACH = 6, PICK_SIDE = 2 * PICK_REACH + 1 };

#define IMAGE_FADE 0.62

struct Renderer {
    Sketch sketch;
    SpherePainter painter;
    KeptParticles particles[2]; // the solver's and the reference's
    SphereList others;
    LivePoints live;
    Ink map[MAP_COLORS];
    GLuint map_texture, field_texture;
    // These two are kept for as long as shots have this set-up.
    Body body;
    const struct Obstacles *obstacles;
    const Case *setup;
    unsigned long setup_serial;
};

const char *renderer_device(void)
{
    const GLubyte *name = glGetString(GL_RENDERER);
    return name ? (const char *)name : "";
}

Status renderer_create(Renderer **renderer, Error *error)
{
    if (epoxy_gl_version() < 33 || !epoxy_is_desktop_gl())
        return FAIL(error, STATUS_UNSUPPORTED, "drawing needs OpenGL 3.3, which %s does not have",
                    renderer_device());
    Renderer *self = calloc(1, sizeof *self);
    if (!self)
        return OUT_OF_MEMORY(error);
    for (int k = 0; k < MAP_COLORS; k++) {
        const Color color = color_map(k / (MAP_COLORS - 1.0));
        self->map[k] = (Ink){(uint8_t)lroundf(255 * color.red), (uint8_t)lroundf(255 * color.green),
                             (uint8_t)lroundf(255 * color.blue), 255};
    }
    self->map_texture = texture_create(UNIT_MAP, GL_TEXTURE_1D);
    glTexImage1D(GL_TEXTURE_1D, 0, GL_RGBA8, MAP_COLORS, 0, GL_RGBA, GL_UNSIGNED_BYTE, self->map);
    self->field_texture = texture_create(UNIT_FIELD, GL_TEXTURE_2D);
    sphere_set_create(&self->particles[0].list.set);
    sphere_set_create(&self->particles[1].list.set);
    sphere_set_create(&self->others.set);
    live_points_create(&self->live);
    Status status = sketch_create(&self->sketch, error);
    if (status == STATUS_OK)
        status = sphere_painter_create(&self->painter, error);
    glActiveTexture(GL_TEXTURE0);
    if (status == STATUS_OK)
        *renderer = self;
    else
        renderer_destroy(self);
    return status;
}

void renderer_destroy(Renderer *renderer)
{
    if (!renderer)
        return;
    sketch_free(&renderer->sketch);
    sphere_painter_free(&renderer->painter);
    sphere_list_free(&renderer->particles[0].list);
    sphere_list_free(&renderer->particles[1].list);
    sphere_list_free(&renderer->others);
    live_points_free(&renderer->live);
    body_free(&renderer->body);
    glDeleteTextures(2, (GLuint[]){renderer->map_texture, renderer->field_texture});
    free(renderer);
}

static Status begin(Renderer *self, const Shot *shot, Error *error)
{
    glEnable(GL_SCISSOR_TEST);
    glEnable(GL_PROGRAM_POINT_SIZE);
    glEnable(GL_BLEND);
    glDisable(GL_CULL_FACE);
    glBlendEquation(GL_FUNC_ADD);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    glDepthFunc(GL_LEQUAL);
    glActiveTexture(GL_TEXTURE0 + UNIT_FIELD);
    glBindTexture(GL_TEXTURE_2D, self->field_texture);
    glActiveTexture(GL_TEXTURE0 + UNIT_MAP);
    glBindTexture(GL_TEXTURE_1D, self->map_texture);
    if (!shot || (shot->setup == self->setup && shot->setup_serial == self->setup_serial))
        return STATUS_OK;
    body_free(&self->body);
    self->setup = NULL;
    const Status status = body_of(shot, &self->body, error);
    if (status != STATUS_OK) {
        body_free(&self->body);
        return status;
    }
    self->obstacles = shot_obstacles(shot);
    self->setup = shot->setup;
    self->setup_serial = shot->setup_serial;
    return STATUS_OK;
}

// Leaves OpenGL's state as it is by default, for whoever draws next.
static Status finish(Renderer *self, Status status, Error *error)
{
    glDisable(GL_SCISSOR_TEST);
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_BLEND);
    glDepthMask(GL_TRUE);
    glActiveTexture(GL_TEXTURE0);
    glBindVertexArray(0);
    glUseProgram(0);
    const bool failed = self->sketch.failed || self->others.failed || self->particles[0].list.failed ||
                        self->particles[1].list.failed;
    const GLenum code = glGetError();
    TRY(status);
    if (failed || code == GL_OUT_OF_MEMORY)
        return OUT_OF_MEMORY(error);
    return code == GL_NO_ERROR
               ? STATUS_OK
               : FAIL(error, STATUS_CANNOT_RUN, "drawing failed with OpenGL's error %#x", code);
}

static void clear(Viewport area, Ink ink)
{
    glViewport(area.left, area.bottom, area.size.width, area.size.height);
    glScissor(area.left, area.bottom, area.size.width, area.size.height);
    glClearColor((float)ink.red / 255, (float)ink.green / 255, (float)ink.blue / 255, (float)ink.alpha / 255);
    glDepthMask(GL_TRUE);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

// A pane, with what is ready on the device for it.
typedef struct {
    Pane pane;
    const SphereSet *particles; // may be NULL, as may the body
    const Body *body;
    Vec images[27]; // the box itself comes last
    size_t image_count;
} Stage;

static Status prepare(Renderer *self, Pane pane, Stage *stage, Error *error)
{
    *stage = (Stage){0};
    pane.map = self->map;
    pane.obstacles = self->obstacles;
    if (pane.frame && self->body.mesh.count > 0 && !pane.picture->hides_constraints) {
        stage->body = &self->body;
        pane.face_edge = self->body.covered && pane_is_3d(&pane) ? self->body.edge : 0;
        if (self->body.edge > 0)
            pane.point_radius =
                fmin(pane.point_radius, 0.25 * self->body.edge * fmax(pane.picture->point_scale, 1));
    }
    if (pane.shot->is_live) {
        TRY(live_points_update(&self->live, &pane, error));
        stage->particles = self->live.points ? &self->live.set : NULL;
    } else if (pane.frame) {
        stage->particles = particles_send(&self->particles[pane.frame == pane.shot->reference], &pane,
                                          stage->body, LOOK_SOLID);
    } else if (pane.shot->fields) {
        TRY(slice_load(&pane, error));
    }
    stage->pane = pane;
    stage->image_count = pane_images(&pane, stage->images) + 1;
    return STATUS_OK;
}

static Pane image_of(const Stage *stage, size_t index)
{
    Pane pane = stage->pane;
    pane.shift = stage->images[index];
    pane.fade = index + 1 < stage->image_count ? IMAGE_FADE : 0;
    return pane;
}

static void draw_image(Renderer *self, const Stage *stage, const Pane *pane)
{
    Sketch *sketch = &self->sketch;
    if (pane->shot->fields)
        slice_draw(sketch, pane);
    if (stage->body)
        sketch_faces(sketch, pane, stage->body);
    sketch_draw(sketch, pane, LAYER_SOLID);
    // In 2D the particles go over the obstacles, so that one inside is seen.
    add_obstacles(sketch, &self->others, pane);
    spheres_draw(&self->painter, sphere_list_send(&self->others, pane), pane, LAYER_SOLID);
    if (stage->particles)
        spheres_draw(&self->painter, stage->particles, pane, LAYER_SOLID);
    if (stage->body)
        sketch_links(sketch, pane, stage->body);
    if (pane->picture->shows_cells && pane->fade == 0)
        sketch_cells(sketch, pane);
    // In 2D the dashes of two images would fill each other's gaps, so the box itself is enough unless they
    // slide.
    if (pane->fade == 0 || pane->box.shear != 0 || !(pane->box.periodic[0] && pane->box.periodic[1]))
        sketch_box(sketch, pane);
    sketch_draw(sketch, pane, LAYER_TRANSLUCENT);
}

static void draw_overlay(Renderer *self, const Stage *stage)
{
    Pane pane = stage->pane;
    pane.frame = pane.shot->reference;
    spheres_draw(&self->painter, particles_send(&self->particles[1], &pane, stage->body, LOOK_OUTLINE), &pane,
                 LAYER_TRANSLUCENT);
    if (stage->body)
        sketch_wires(&self->sketch, &pane, stage->body);
    sketch_draw(&self->sketch, &pane, LAYER_TRANSLUCENT);
}

static Status draw_pane(Renderer *self, Pane given, Drawn *drawn, Error *error)
{
    Stage stage;
    TRY(prepare(self, given, &stage, error));
    const Pane *pane = &stage.pane;
    clear(pane->viewport, INK(BACKGROUND, 1));
    sketch_backdrop(&self->sketch, pane);
    sketch_draw(&self->sketch, pane, LAYER_FLAT);
    for (size_t k = 0; k < stage.image_count; k++) {
        const Pane image = image_of(&stage, k);
        draw_image(self, &stage, &image);
    }
    if (picture_layout(pane->picture) == LAYOUT_OVERLAID)
        draw_overlay(self, &stage);
    sketch_target(&self->sketch, pane);
    sketch_draw(&self->sketch, pane, LAYER_FLAT);
    if (stage.particles)
        draw_marks(&self->painter, &self->sketch, stage.particles, pane);
    const Points *points = pane->shot->is_live ? self->live.points : NULL;
    *drawn = (Drawn){points ? points->has_values : pane->shot->values != NULL, pane->range,
                     points && self->live.is_shared};
    return STATUS_OK;
}

Status renderer_draw(Renderer *renderer, const Picture *picture, Viewport viewport, Drawn *drawn,
                     Error *error)
{
    Drawn result = {0};
    const PictureSize size = picture_pane(picture, viewport.size, NULL);
    const bool is_empty = size.width <= 0 || size.height <= 0;
    Status status = begin(renderer, picture->shot, error);
    if (!is_empty && !picture->shot)
        clear(viewport, INK(BACKGROUND, 1));
    const int panes = is_empty || !picture->shot ? 0 : picture_layout(picture) == LAYOUT_SIDE_BY_SIDE ? 2 : 1;
    for (int side = 0; side < panes && status == STATUS_OK; side++) {
        const Viewport own = {viewport.left + side * (viewport.size.width - size.width), viewport.bottom,
                              size};
        status = draw_pane(renderer, pane_of(picture, side, own), &result, error);
    }
    if (panes == 2)
        clear((Viewport){viewport.left + size.width, viewport.bottom, {1, size.height}}, INK(OBSTACLE, 1));
    glViewport(viewport.left, viewport.bottom, is_empty ? 0 : viewport.size.width,
               is_empty ? 0 : size.height);
    if (drawn)
        *drawn = result;
    return finish(renderer, status, error);
}

// Draws the particles' numbers in place of their colors. Faces and obstacles hide what is behind them.
static Status draw_numbers(Renderer *self, Pane given, Error *error)
{
    Stage stage;
    TRY(prepare(self, given, &stage, error));
    clear((Viewport){0, 0, {PICK_SIDE, PICK_SIDE}}, INK(0, 0));
    const Viewport *at = &given.viewport;
    glViewport(at->left, at->bottom, at->size.width, at->size.height);
    glDisable(GL_BLEND);
    self->painter.is_picking = true;
    for (size_t k = 0; k < stage.image_count && stage.particles; k++) {
        const Pane image = image_of(&stage, k);
        glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
        add_obstacles(&self->sketch, &self->others, &image);
        sketch_draw(&self->sketch, &image, LAYER_TRANSLUCENT);
        if (stage.body)
            sketch_faces(&self->sketch, &image, stage.body);
        sketch_draw(&self->sketch, &image, LAYER_SOLID);
        glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
        spheres_draw(&self->painter, sphere_list_send(&self->others, &image), &image, LAYER_SOLID);
        spheres_draw(&self->painter, stage.particles, &image, LAYER_SOLID);
    }
    self->painter.is_picking = false;
    return STATUS_OK;
}

static long nearest_number(void)
{
    uint8_t bytes[PICK_SIDE][PICK_SIDE][4] = {0};
    glReadPixels(0, 0, PICK_SIDE, PICK_SIDE, GL_RGBA, GL_UNSIGNED_BYTE, bytes);
    long found = 0;
    int nearest = PICK_REACH * PICK_REACH + 1;
    for (int row = 0; row < PICK_SIDE; row++) {
        for (int column = 0; column < PICK_SIDE; column++) {
            const uint8_t *b = bytes[row][column];
            const long number = b[0] | b[1] << 8 | b[2] << 16 | (long)b[3] << 24;
            const int squared =
                (row - PICK_REACH) * (row - PICK_REACH) + (column - PICK_REACH) * (column - PICK_REACH);
            if (number > 0 && squared < nearest) {
                found = number;
                nearest = squared;
            }
        }
    }
    return found - 1;
}

Status renderer_pick(Renderer *renderer, const Picture *picture, PictureSize size, Pixel pixel,
                     long *particle, Error *error)
{
    *particle = -1;
    if (!picture->shot || !(pixel.x >= 0 && pixel.x < size.width && pixel.y >= 0 && pixel.y < size.height))
        return STATUS_OK;
    Pixel own = pixel;
    const PictureSize pane = picture_pane(picture, size, &own);
    if (pane.width == 0)
        return STATUS_OK;
    // The viewport is placed so that the pixel falls on the middle of a small framebuffer.
    const Viewport viewport = {PICK_REACH - (int)own.x, PICK_REACH - (pane.height - 1 - (int)own.y), pane};
    GLint before = 0, viewport_before[4];
    glGetIntegerv(GL_FRAMEBUFFER_BINDING, &before);
    glGetIntegerv(GL_VIEWPORT, viewport_before);
    Canvas canvas;
    Status status = canvas_create(&canvas, (PictureSize){PICK_SIDE, PICK_SIDE}, error);
    if (status == STATUS_OK)
        status = begin(renderer, picture->shot, error);
    if (status == STATUS_OK)
        status = draw_numbers(renderer, pane_of(picture, own.x != pixel.x, viewport), error);
    if (status == STATUS_OK)
        *particle = nearest_number();
    canvas_free(&canvas);
    glBindFramebuffer(GL_FRAMEBUFFER, (GLuint)before);
    glViewport(viewport_before[0], viewport_before[1], viewport_before[2], viewport_before[3]);
    return finish(renderer, status, error);
}
