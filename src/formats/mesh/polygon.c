// Cuts a polygon into triangles by clipping ears: corners whose triangle holds no other corner.
#include "formats/mesh/mesh_reader.h"

#include <string.h>

typedef struct {
    const MeshVertex *vertices;
    const uint32_t *corners;
    size_t count;
    Vec normal;
} Polygon;

static Vec corner_at(const Polygon *polygon, size_t place)
{
    return polygon->vertices[polygon->corners[place % polygon->count]].x;
}

// Positive if c is on the inner side of the line from a to b.
static double side_of(const Polygon *polygon, Vec a, Vec b, Vec c)
{
    return vec_dot(polygon->normal, vec_cross(vec_sub(b, a), vec_sub(c, a)));
}

static bool is_ear(const Polygon *polygon, size_t before)
{
    const Vec a = corner_at(polygon, before), b = corner_at(polygon, before + 1),
              c = corner_at(polygon, before + 2);
    // A corner on a straight side is seldom exactly on it, once its coordinates are rounded.
    const Vec diagonal = vec_sub(c, a);
    const double slack = FLAT_ELEMENT * vec_dot(diagonal, diagonal);
    if (!(side_of(polygon, a, b, c) > slack))
        return false;
    for (size_t k = 3; k < polygon->count; k++) {
        const Vec x = corner_at(polygon, before + k);
        const bool is_end = vec_is_zero(vec_sub(x, a)) || vec_is_zero(vec_sub(x, c));
        if (!is_end && side_of(polygon, a, b, x) > 0 && side_of(polygon, b, c, x) > 0 &&
            side_of(polygon, c, a, x) >= -slack)
            return false;
    }
    return true;
}

Status mesh_add_polygon(MeshReader *reader, uint32_t *corners, size_t count, Error *error)
{
    Polygon polygon = {reader->vertices, corners, .count = count};
    for (size_t k = 1; k + 1 < count; k++)
        polygon.normal =
            vec_add(polygon.normal, vec_cross(vec_sub(corner_at(&polygon, k), corner_at(&polygon, 0)),
                                              vec_sub(corner_at(&polygon, k + 1), corner_at(&polygon, 0))));
    polygon.normal = vec_unit(polygon.normal);
    // A polygon that crosses itself may have no ear. After a round without one, any corner serves.
    for (size_t before = 0, misses = 0; polygon.count >= 3; before %= polygon.count) {
        const size_t left = polygon.count, tip = (before + 1) % left;
        if (left > 3 && misses < left && !is_ear(&polygon, before)) {
            before++, misses++;
            continue;
        }
        misses = misses < left ? 0 : misses;
        TRY(mesh_add_element(
            reader, (Element){TRIANGLE, {corners[before], corners[tip], corners[(tip + 1) % left]}}, error));
        memmove(corners + tip, corners + tip + 1, (--polygon.count - tip) * sizeof *corners);
    }
    return STATUS_OK;
}
