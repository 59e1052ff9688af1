#include "viewer/draw/sketch.h"

#include <stdlib.h>

// Of a line, `shape` has the distance across it, its half width, and the place and length of a dash, in
// pixels and periods. Of a face it has the three barycentric coordinates, and -1. Of a field it has the place
// in the texture.
typedef struct SketchVertex {
    float clip[4], shape[4];
    Ink ink;
} SketchVertex;

// clang-format off
static const char VERTEX[] = GLSL(
    layout(location = 0) in vec4 clip;
    layout(location = 1) in vec4 given_shape;
    layout(location = 2) in vec4 given_ink;
    out vec4 shape, ink;
    void main()
    {
        gl_Position = clip;
        shape = given_shape;
        ink = vec4(mix(given_ink.rgb, background, fade), given_ink.a);
    }
);

static const char PLAIN_FRAGMENT[] = GLSL(
    in vec4 shape, ink;
    out vec4 color;
    void main()
    {
        vec3 per_pixel = max(fwidth(shape.xyz), 1e-12), pixels = shape.xyz / per_pixel;
        if (shape.w < 0.0) {
            float edge = 1.0 - clamp(min(pixels.x, min(pixels.y, pixels.z)), 0.0, 1.0);
            float height = 1.0 / max(per_pixel.x, max(per_pixel.y, per_pixel.z));
            color = vec4(ink.rgb * (1.0 - 0.45 * edge * smoothstep(2.0, 7.0, height)), ink.a);
        } else {
            float cover = clamp(shape.y + 0.5 - abs(shape.x), 0.0, 1.0);
            color = vec4(ink.rgb, fract(shape.z) <= shape.w ? ink.a * cover : 0.0);
        }
    }
);

static const char FIELD_FRAGMENT[] = GLSL(
    uniform sampler2D field;
    in vec4 shape, ink;
    out vec4 color;
    void main() { color = vec4(mix(mapped(texture(field, shape.xy).r), background, fade), 1.0); }
);
// clang-format on

Status sketch_create(Sketch *sketch, Error *error)
{
    *sketch = (Sketch){0};
    glGenVertexArrays(1, &sketch->array);
    glGenBuffers(1, &sketch->buffer);
    glBindVertexArray(sketch->array);
    glBindBuffer(GL_ARRAY_BUFFER, sketch->buffer);
    static const size_t OFFSETS[] = {offsetof(SketchVertex, clip), offsetof(SketchVertex, shape),
                                     offsetof(SketchVertex, ink)};
    for (GLuint k = 0; k < COUNT_OF(OFFSETS); k++) {
        glEnableVertexAttribArray(k);
        glVertexAttribPointer(k, 4, k < 2 ? GL_FLOAT : GL_UNSIGNED_BYTE, k == 2, sizeof(SketchVertex),
                              buffer_offset(OFFSETS[k]));
    }
    const char *const vertex[] = {VERTEX, NULL};
    TRY(shader_create(&sketch->plain_program, vertex, (const char *[]){PLAIN_FRAGMENT, NULL}, error));
    return shader_create(&sketch->field_program, vertex, (const char *[]){FIELD_FRAGMENT, NULL}, error);
}

void sketch_free(Sketch *sketch)
{
    glDeleteProgram(sketch->plain_program);
    glDeleteProgram(sketch->field_program);
    glDeleteVertexArrays(1, &sketch->array);
    glDeleteBuffers(1, &sketch->buffer);
    free(sketch->vertices);
}

// Homogeneous coordinates, and what goes with them. All of it is linear along an edge.
enum { X, Y, W, SHAPE, COLOR = SHAPE + 4, CORNER_ITEMS = COLOR + 4 };
typedef struct {
    double e[CORNER_ITEMS];
} Corner;

static Corner corner_at(const Pane *pane, Vec x, Ink ink)
{
    const Vec p = pane_seen(pane, x);
    const PictureSize size = pane->viewport.size;
    return (Corner){{p.e[0] * size.height / size.width, p.e[1],
                     1 - pane->perspective * p.e[2], [COLOR] = ink.red, ink.green, ink.blue, ink.alpha}};
}

static bool is_finite(const Corner *corner)
{
    return isfinite(corner->e[X] + corner->e[Y] + corner->e[W]);
}

// The near plane, and four sides that leave room for a line's width.
enum { CLIP_PLANES = 5, MOST_CORNERS = 3 + CLIP_PLANES };

static double inside_by(const Corner *corner, int plane)
{
    if (plane == 0)
        return corner->e[W] - 1.01 * NEAREST;
    return 1.25 * corner->e[W] + (plane % 2 ? 1 : -1) * corner->e[plane <= 2 ? X : Y];
}

static Corner crossing(const Corner *inside, const Corner *outside, int plane)
{
    const double t = inside_by(inside, plane) / (inside_by(inside, plane) - inside_by(outside, plane));
    Corner result;
    for (int k = 0; k < CORNER_ITEMS; k++)
        result.e[k] = inside->e[k] + t * (outside->e[k] - inside->e[k]);
    return result;
}

static void add_vertex(Sketch *sketch, const Corner *corner, double depth)
{
    if (!array_reserve(&sketch->vertices, &sketch->capacity, sketch->count + 1, sizeof(SketchVertex))) {
        sketch->failed = true;
        return;
    }
    const double *e = corner->e, *shape = e + SHAPE, *color = e + COLOR;
    sketch->vertices[sketch->count++] =
        (SketchVertex){{(float)e[X], (float)e[Y], (float)((2 * depth - 1) * e[W]), (float)e[W]},
                       {(float)shape[0], (float)shape[1], (float)shape[2], (float)shape[3]},
                       {(uint8_t)color[0], (uint8_t)color[1], (uint8_t)color[2], (uint8_t)color[3]}};
}

// Sutherland and Hodgman's clipping.
static size_t clip_polygon(Corner corners[MOST_CORNERS], size_t count, int plane)
{
    size_t inside = 0, kept = 0;
    for (size_t k = 0; k < count; k++)
        inside += inside_by(&corners[k], plane) >= 0;
    if (inside == count || inside == 0)
        return inside;
    Corner result[2 * MOST_CORNERS];
    for (size_t k = 0; k < count; k++) {
        const Corner *a = &corners[k], *b = &corners[(k + 1) % count];
        const bool has_a = inside_by(a, plane) >= 0, has_b = inside_by(b, plane) >= 0;
        if (has_a)
            result[kept++] = *a;
        if (has_a != has_b)
            result[kept++] = crossing(has_a ? a : b, has_a ? b : a, plane);
    }
    kept = kept < MOST_CORNERS ? kept : MOST_CORNERS; // rounding can make it a little concave
    for (size_t k = 0; k < kept; k++)
        corners[k] = result[k];
    return kept;
}

static void add_triangle(Sketch *sketch, Corner a, Corner b, Corner c)
{
    Corner corners[MOST_CORNERS] = {a, b, c};
    size_t count = is_finite(&a) && is_finite(&b) && is_finite(&c) ? 3 : 0;
    for (int plane = 0; plane < CLIP_PLANES; plane++)
        count = clip_polygon(corners, count, plane);
    for (size_t k = 2; k < count; k++) {
        const Corner *fan[3] = {&corners[0], &corners[k - 1], &corners[k]};
        for (int m = 0; m < 3; m++)
            add_vertex(sketch, fan[m], 1 - NEAREST / fan[m]->e[W]);
    }
}

static bool clip_line(Corner ends[2])
{
    for (int plane = 0; plane < CLIP_PLANES; plane++) {
        const bool has[2] = {inside_by(&ends[0], plane) >= 0, inside_by(&ends[1], plane) >= 0};
        if (!has[0] && !has[1])
            return false;
        if (has[0] != has[1])
            ends[has[0]] = crossing(&ends[has[1]], &ends[has[0]], plane);
    }
    return is_finite(&ends[0]) && is_finite(&ends[1]);
}

// Core OpenGL has no wide or smooth lines, so a line is a rectangle on the screen.
void sketch_line(Sketch *sketch, const Pane *pane, Vec a, Vec b, Pen pen)
{
    Corner ends[2] = {corner_at(pane, a, pen.ink), corner_at(pane, b, pen.ink)};
    if (!clip_line(ends))
        return;
    const double half[2] = {pane->viewport.size.width / 2.0, pane->viewport.size.height / 2.0};
    double along[2];
    for (int axis = X; axis <= Y; axis++)
        along[axis] = half[axis] * (ends[1].e[axis] / ends[1].e[W] - ends[0].e[axis] / ends[0].e[W]);
    const double length = hypot(along[X], along[Y]), reach = pen.width / 2 + 0.5, period = pen.dash + pen.gap;
    static const int END[] = {0, 0, 1, 1, 0, 1}, SIDE[] = {-1, 1, -1, -1, 1, 1};
    for (int k = 0; k < 6 && length > 0; k++) {
        Corner corner = ends[END[k]];
        const double w = corner.e[W], across = SIDE[k] * reach;
        corner.e[X] = corner.e[X] / w - across * along[Y] / length / half[X];
        corner.e[Y] = corner.e[Y] / w + across * along[X] / length / half[Y];
        corner.e[W] = 1;
        corner.e[SHAPE] = across;
        corner.e[SHAPE + 1] = pen.width / 2;
        corner.e[SHAPE + 2] = pen.dash > 0 ? END[k] * length / period : 0;
        corner.e[SHAPE + 3] = pen.dash > 0 ? pen.dash / period : 1;
        // It comes a little nearer, so that it shows on a face that it lies in.
        add_vertex(sketch, &corner, 1 - NEAREST / (0.998 * w));
    }
}

void sketch_arrow(Sketch *sketch, const Pane *pane, Vec from, Vec span, Pen pen)
{
    const double unit = pane->picture->camera.half_height;
    const Vec tip = vec_add(from, span), direction = vec_unit(vec_scale(1 / unit, span));
    const Vec side = vec_unit(vec_cross(direction, pane_sight(pane, tip)));
    const double head = fmin(0.35 * unit * vec_norm(vec_scale(1 / unit, span)), 9 * pane_pixel(pane));
    sketch_line(sketch, pane, from, tip, pen);
    for (int sign = -1; sign <= 1; sign += 2)
        sketch_line(sketch, pane, tip, vec_step(vec_step(tip, -head, direction), 0.45 * sign * head, side),
                    pen);
}

void sketch_face(Sketch *sketch, const Pane *pane, const Vec corners[3], const Ink inks[3])
{
    double light = 1;
    if (pane_is_3d(pane)) {
        const Vec a = pane_seen(pane, corners[0]);
        const Vec normal = vec_unit(
            vec_cross(vec_sub(pane_seen(pane, corners[1]), a), vec_sub(pane_seen(pane, corners[2]), a)));
        light = fmin(1, 0.5 + 0.5 * fabs(vec_dot(normal, vec(-0.36, 0.6, 0.71))));
    }
    Corner own[3];
    for (int m = 0; m < 3; m++) {
        own[m] = corner_at(pane, corners[m], inks[m]);
        own[m].e[SHAPE + m] = 1;
        own[m].e[SHAPE + 3] = -1;
        for (int channel = 0; channel < 3; channel++)
            own[m].e[COLOR + channel] *= light;
    }
    add_triangle(sketch, own[0], own[1], own[2]);
}

void sketch_polygon(Sketch *sketch, const Pane *pane, const Vec *corners, size_t count, Ink ink)
{
    for (size_t k = 2; k < count; k++) {
        Corner own[3] = {corner_at(pane, corners[0], ink), corner_at(pane, corners[k - 1], ink),
                         corner_at(pane, corners[k], ink)};
        for (int m = 0; m < 3; m++) // as the middle of a wide line
            own[m].e[SHAPE + 1] = own[m].e[SHAPE + 3] = 1;
        add_triangle(sketch, own[0], own[1], own[2]);
    }
}

void use_layer(const Pane *pane, Layer layer)
{
    if (pane_is_3d(pane) && layer != LAYER_FLAT)
        glEnable(GL_DEPTH_TEST);
    else
        glDisable(GL_DEPTH_TEST);
    glDepthMask(layer == LAYER_SOLID);
}

static void draw_with(Sketch *sketch, GLuint program, const Pane *pane, Layer layer)
{
    if (sketch->count == 0)
        return;
    use_layer(pane, layer);
    shader_use(program, pane);
    glBindVertexArray(sketch->array);
    glBindBuffer(GL_ARRAY_BUFFER, sketch->buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(sketch->count * sizeof(SketchVertex)), sketch->vertices,
                 GL_STREAM_DRAW);
    glDrawArrays(GL_TRIANGLES, 0, (GLsizei)sketch->count);
    sketch->count = 0;
}

void sketch_draw(Sketch *sketch, const Pane *pane, Layer layer)
{
    draw_with(sketch, sketch->plain_program, pane, layer);
}

void sketch_field(Sketch *sketch, const Pane *pane, Vec corner, Vec across, Vec up)
{
    Corner own[4];
    for (int k = 0; k < 4; k++) {
        own[k] = corner_at(pane, vec_step(vec_step(corner, k & 1, across), k >> 1, up), INK(0, 1));
        own[k].e[SHAPE] = k & 1;
        own[k].e[SHAPE + 1] = k >> 1;
    }
    add_triangle(sketch, own[0], own[1], own[2]);
    add_triangle(sketch, own[1], own[3], own[2]);
    draw_with(sketch, sketch->field_program, pane, LAYER_SOLID);
}
