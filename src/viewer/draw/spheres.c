#include "viewer/draw/spheres.h"

#include "util/pool.h"
#include "viewer/draw/sphere_shaders.h"

#include <stdlib.h>
#include <string.h>

void sphere_set_create(SphereSet *set)
{
    *set = (SphereSet){0};
    glGenBuffers(1, &set->place_buffer);
    glGenBuffers(1, &set->detail_buffer);
    glGenBuffers(1, &set->order_buffer);
    set->place_texture = texture_create(UNIT_PLACES, GL_TEXTURE_BUFFER);
    set->detail_texture = texture_create(UNIT_DETAILS, GL_TEXTURE_BUFFER);
    set->z_order_texture = texture_create(UNIT_Z_ORDER, GL_TEXTURE_BUFFER);
}

void sphere_set_free(SphereSet *set)
{
    glDeleteTextures(3, (GLuint[]){set->place_texture, set->detail_texture, set->z_order_texture});
    glDeleteBuffers(3, (GLuint[]){set->place_buffer, set->detail_buffer, set->order_buffer});
}

void sphere_list_add(SphereList *list, const Pane *pane, Vec x, double radius, float fraction,
                     SphereDetail detail)
{
    if (!array_reserve(&list->places, &list->place_capacity, list->count + 1, sizeof *list->places) ||
        !array_reserve(&list->details, &list->detail_capacity, list->count + 1, sizeof detail)) {
        list->failed = true;
        return;
    }
    const Vec p = pane_relative(pane, x);
    memcpy(list->places[list->count], (float[]){(float)p.e[0], (float)p.e[1], (float)p.e[2], fraction},
           sizeof *list->places);
    detail.radius = (float)(radius / pane->picture->camera.half_height);
    list->details[list->count++] = detail;
}

typedef struct {
    float nearness;
    GLuint index;
} Rank;

static int nearer_first(const void *a, const void *b)
{
    const Rank *left = a, *right = b;
    if (left->nearness != right->nearness)
        return left->nearness > right->nearness ? -1 : 1;
    return left->index < right->index ? -1 : 1;
}

// Points go from near to far, so that hidden ones cost little. Rectangles go from far to near, so that a
// smooth edge blends with what is behind it. Without the memory for that, they stay unsorted.
static bool send_order(const SphereList *list, const Pane *pane)
{
    const size_t count = list->count;
    Pool pool = {0};
    Rank *ranks = POOL_NEW(&pool, Rank, count);
    GLuint *order = POOL_NEW(&pool, GLuint, 7 * count);
    const bool has_room = ranks && order;
    for (size_t k = 0; k < count && has_room; k++) {
        const float *p = list->places[k];
        const float nearness = (float)vec_dot(vec((double)p[0], (double)p[1], (double)p[2]), pane->axes[2]);
        ranks[k] = (Rank){isnan(nearness) ? 0 : nearness, (GLuint)k};
    }
    if (has_room) {
        qsort(ranks, count, sizeof *ranks, nearer_first);
        for (size_t k = 0; k < count; k++)
            order[6 * count + k] = ranks[k].index;
        for (size_t k = 0; k < 6 * count; k++)
            order[k] = 6 * ranks[count - 1 - k / 6].index + (GLuint)(k % 6);
        glBindBuffer(GL_COPY_WRITE_BUFFER, list->set.order_buffer);
        glBufferData(GL_COPY_WRITE_BUFFER, (GLsizeiptr)(7 * count * sizeof *order), order, GL_STREAM_DRAW);
    }
    pool_free(&pool);
    return has_room;
}

const SphereSet *sphere_list_send(SphereList *list, const Pane *pane)
{
    SphereSet *set = &list->set;
    set->count = list->count;
    set->origin = vec_sub(pane->picture->camera.target, pane->shift);
    set->unit = pane->picture->camera.half_height;
    set->value_scale = 1;
    set->has_details = true;
    set->largest_radius = 0;
    for (size_t k = 0; k < list->count; k++)
        set->largest_radius = fmax(set->largest_radius, (double)list->details[k].radius);
    glBindBuffer(GL_TEXTURE_BUFFER, set->place_buffer);
    glBufferData(GL_TEXTURE_BUFFER, (GLsizeiptr)(list->count * sizeof *list->places), list->places,
                 GL_STREAM_DRAW);
    glBindBuffer(GL_TEXTURE_BUFFER, set->detail_buffer);
    glBufferData(GL_TEXTURE_BUFFER, (GLsizeiptr)(list->count * sizeof *list->details), list->details,
                 GL_STREAM_DRAW);
    set->is_sorted =
        pane_is_3d(pane) && list->count > 1 && list->count <= MOST_SORTED && send_order(list, pane);
    list->count = 0;
    return set;
}

void sphere_list_free(SphereList *list)
{
    sphere_set_free(&list->set);
    free(list->places);
    free(list->details);
}

Status sphere_painter_create(SpherePainter *painter, Error *error)
{
    const bool is_slow = renderer_is_software();
    GLfloat point_sizes[2] = {1, 1};
    glGetFloatv(GL_POINT_SIZE_RANGE, point_sizes);
    *painter = (SpherePainter){.many = is_slow ? 1000 : 50000,
                               .small_radius = fmin(is_slow ? 24 : 12, (double)point_sizes[1] / 2 - 1)};
    glGenVertexArrays(1, &painter->array);
    TRY(shader_create(&painter->exact_program,
                      (const char *[]){SPHERE_COMMON, SPHERE_LOADING, EXACT_VERTEX, NULL},
                      (const char *[]){SPHERE_COMMON, EXACT_FRAGMENT, NULL}, error));
    return shader_create(&painter->small_program,
                         (const char *[]){SPHERE_COMMON, SPHERE_LOADING, SMALL_VERTEX, NULL},
                         (const char *[]){SPHERE_COMMON, SMALL_FRAGMENT, NULL}, error);
}

void sphere_painter_free(SpherePainter *painter)
{
    glDeleteProgram(painter->exact_program);
    glDeleteProgram(painter->small_program);
    glDeleteVertexArrays(1, &painter->array);
}

// The nearest and the farthest z of the framed region, along the camera's axes.
static void depth_span(const Pane *pane, double *nearest, double *farthest)
{
    const Camera *camera = &pane->picture->camera;
    const Vec sides = vec_scale(1 / camera->half_height, vec_sub(camera->upper, camera->lower));
    *nearest = *farthest = pane_seen(pane, camera->lower).e[2];
    for (int axis = 0; axis < 3; axis++) {
        *nearest += fmax(sides.e[axis] * pane->axes[2].e[axis], 0);
        *farthest += fmin(sides.e[axis] * pane->axes[2].e[axis], 0);
    }
}

static void bind_buffer(int unit, GLuint texture, GLenum format, GLuint buffer)
{
    glActiveTexture(GL_TEXTURE0 + (GLenum)unit);
    glBindTexture(GL_TEXTURE_BUFFER, texture);
    glTexBuffer(GL_TEXTURE_BUFFER, format, buffer);
}

static void prepare(const SpherePainter *painter, GLuint program, const SphereSet *set, const Pane *pane,
                    double small_limit, Ink ring)
{
    shader_use(program, pane);
    glBindVertexArray(painter->array);
    bind_buffer(UNIT_PLACES, set->place_texture, GL_RGBA32F, set->place_buffer);
    bind_buffer(UNIT_DETAILS, set->detail_texture, GL_RGBA32UI, set->has_details ? set->detail_buffer : 0);
    // From the end that is nearer to the eye, so that the depth test spares most pixels their shader.
    const bool follows_z = set->has_z_order && pane_is_3d(pane), falls = pane->axes[2].e[2] > 0;
    bind_buffer(UNIT_Z_ORDER, set->z_order_texture, GL_R32UI, follows_z ? set->place_buffer : 0);
    shader_set_int(program, "z_order_first", (int)(falls ? 5 * set->count - 1 : 4 * set->count));
    shader_set_int(program, "z_order_step", !follows_z ? 0 : falls ? -1 : 1);
    float rotation[9];
    for (int k = 0; k < 9; k++)
        rotation[k] = (float)pane->axes[k % 3].e[k / 3];
    glUniformMatrix3fv(glGetUniformLocation(program, "rotation"), 1, GL_FALSE, rotation);
    GLuint usual[4], ring_ink;
    memcpy(usual, &set->usual, sizeof usual);
    memcpy(&ring_ink, &ring, sizeof ring_ink);
    glUniform4uiv(glGetUniformLocation(program, "usual"), 1, usual);
    glUniform1ui(glGetUniformLocation(program, "ring_ink"), ring_ink);
    // Far spheres fade a little, which tells depth where there are too many for perspective to.
    double nearest, farthest;
    depth_span(pane, &nearest, &farthest);
    shader_set_vec(program, "haze",
                   nearest > farthest ? vec(nearest, 1 / (nearest - farthest), 0.3) : vec(0, 0, 0));
    shader_set_vec(program, "offset", pane_relative(pane, set->origin));
    shader_set_float(program, "scale", set->unit / pane->picture->camera.half_height);
    shader_set_float(program, "value_scale", set->value_scale);
    shader_set_float(program, "small_limit", small_limit);
    shader_set_int(program, "has_details", set->has_details);
    shader_set_int(program, "is_picking", painter->is_picking);
}

static void draw_vertices(const SphereSet *set, GLenum kind)
{
    const GLsizei count = (GLsizei)(kind == GL_POINTS ? set->count : 6 * set->count);
    const size_t offset = kind == GL_POINTS ? 6 * set->count * sizeof(GLuint) : 0;
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, set->order_buffer);
    if (set->is_sorted)
        glDrawElements(kind, count, GL_UNSIGNED_INT, buffer_offset(offset));
    else
        glDrawArrays(kind, 0, count);
}

void spheres_draw(const SpherePainter *painter, const SphereSet *set, const Pane *pane, Layer layer)
{
    if (set->count == 0)
        return;
    use_layer(pane, layer);
    const bool has_points = set->count > painter->many && layer == LAYER_SOLID;
    double nearest, farthest;
    depth_span(pane, &nearest, &farthest);
    const double small = painter->small_radius * pane_pixel(pane) * (1 - pane->perspective * nearest);
    // Then the few that have left the framed region toward the eye are points too.
    const bool only_points = has_points && set->largest_radius * set->unit <= small;
    // Small spheres are the far ones in 3D, and in 2D they must not go under large ones.
    for (int pass = 0; pass < 2; pass++) {
        const bool of_points = (pass == 0) == pane_is_3d(pane);
        if (of_points ? !has_points : only_points)
            continue;
        const double limit = only_points ? 1e30 : has_points ? painter->small_radius : 0;
        prepare(painter, of_points ? painter->small_program : painter->exact_program, set, pane, limit,
                INK(0, 0));
        const bool spares_blending = of_points && pane_is_3d(pane) && glIsEnabled(GL_BLEND);
        if (spares_blending)
            glDisable(GL_BLEND);
        draw_vertices(set, of_points ? GL_POINTS : GL_TRIANGLES);
        if (spares_blending)
            glEnable(GL_BLEND);
    }
}

void spheres_ring(const SpherePainter *painter, const SphereSet *set, const Pane *pane, size_t index, Ink ink)
{
    if (index >= set->count)
        return;
    use_layer(pane, LAYER_FLAT);
    prepare(painter, painter->exact_program, set, pane, 0, ink);
    glDrawArrays(GL_TRIANGLES, (GLint)(6 * index), 6);
}
