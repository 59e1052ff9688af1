#include "core/mesh.h"

#include "util/pool.h"

#include <stdlib.h>
#include <string.h>

Status mesh_add(Mesh *mesh, Element element, Error *error)
{
    if (mesh->count == UINT32_MAX ||
        !array_reserve(&mesh->items, &mesh->capacity, mesh->count + 1, sizeof element))
        return OUT_OF_MEMORY(error);
    mesh->items[mesh->count++] = element;
    return STATUS_OK;
}

void mesh_free(Mesh *mesh)
{
    free(mesh->items);
    *mesh = (Mesh){0};
}

static void drop_points(Mesh *mesh)
{
    size_t kept = 0;
    for (size_t k = 0; k < mesh->count; k++)
        if (mesh->items[k].size >= SEGMENT)
            mesh->items[kept++] = mesh->items[k];
    mesh->count = kept;
}

Status mesh_drop_repeats(Mesh *mesh, size_t vertex_count, Error *error)
{
    bool present[TETRAHEDRON + 1] = {0};
    for (size_t k = 0; k < mesh->count; k++)
        present[mesh->items[k].size] = true;
    for (int size = SEGMENT; size <= TETRAHEDRON; size++) {
        MeshParts parts = {0};
        if (present[size])
            TRY(mesh_parts(mesh, size, vertex_count, &parts, error));
        for (size_t first = 0, end; first < parts.count; first = end) {
            end = parts_next(&parts, first);
            bool is_held = false;
            for (size_t k = first; k < end; k++)
                is_held |= mesh->items[parts.items[k].element].size > size;
            for (size_t k = is_held ? first : first + 1; k < end; k++)
                if (mesh->items[parts.items[k].element].size == size)
                    mesh->items[parts.items[k].element].size = 0;
        }
        free(parts.items);
    }
    drop_points(mesh);
    return STATUS_OK;
}

void mesh_renumber(Mesh *mesh, const uint32_t *new_index)
{
    for (Element *element = mesh->items; mesh->count > 0 && element < mesh->items + mesh->count; element++) {
        Element renumbered = {0};
        for (int m = 0; m < element->size; m++) {
            const uint32_t vertex = new_index[element->vertex[m]];
            bool is_new = true;
            for (int n = 0; n < renumbered.size; n++)
                is_new &= renumbered.vertex[n] != vertex;
            if (is_new)
                renumbered.vertex[renumbered.size++] = vertex;
        }
        *element = renumbered;
    }
    drop_points(mesh);
}

double element_measure(const Element *element, const Box *box, const Vec *x)
{
    Vec e[TETRAHEDRON] = {0};
    for (int m = 1; m < element->size; m++)
        e[m] = box_separation(box, x[element->vertex[m]], x[element->vertex[0]]);
    const Vec normal = vec_cross(e[1], e[2]);
    return element->size == SEGMENT    ? vec_norm(e[1])
           : element->size == TRIANGLE ? vec_norm(normal) / 2
                                       : vec_dot(normal, e[3]) / 6;
}

bool element_is_flat(const Element *element, const Box *box, const Vec *x)
{
    double size = 0, least = FLAT_ELEMENT;
    for (int m = 1; m < element->size; m++)
        size = fmax(size, box_distance(box, x[element->vertex[m]], x[element->vertex[0]]));
    for (int m = 1; m < element->size; m++)
        least *= size;
    return fabs(element_measure(element, box, x)) <= least;
}

enum { MOST_PARTS = 6 }; // the edges of a tetrahedron

static int parts_of(const Mesh *mesh, size_t index, int size, MeshPart parts[MOST_PARTS])
{
    const Element *element = &mesh->items[index];
    uint32_t sorted[TETRAHEDRON] = {0};
    for (int m = 0; m < element->size; m++) {
        int place = m;
        for (; place > 0 && sorted[place - 1] > element->vertex[m]; place--)
            sorted[place] = sorted[place - 1];
        sorted[place] = element->vertex[m];
    }
    int count = 0;
    for (unsigned subset = 1; subset < 1U << element->size; subset++) {
        MeshPart part = {.element = (uint32_t)index};
        int taken = 0;
        for (int m = 0; m < element->size; m++)
            if (subset >> m & 1)
                part.vertex[taken++] = sorted[m];
        if (taken == size)
            parts[count++] = part;
    }
    return count;
}

static int by_vertices(const void *a, const void *b)
{
    const MeshPart *left = a, *right = b;
    for (int m = 0; m < TETRAHEDRON; m++)
        if (left->vertex[m] != right->vertex[m])
            return left->vertex[m] < right->vertex[m] ? -1 : 1;
    return (left->element > right->element) - (left->element < right->element);
}

// A counting sort by the first vertex leaves only short runs to qsort.
Status mesh_parts(const Mesh *mesh, int size, size_t vertex_count, MeshParts *parts, Error *error)
{
    *parts = (MeshParts){0};
    size_t *next = calloc(vertex_count + 1, sizeof *next);
    if (!next)
        return OUT_OF_MEMORY(error);
    MeshPart own[MOST_PARTS];
    for (size_t k = 0; k < mesh->count; k++)
        for (int n = parts_of(mesh, k, size, own); n-- > 0;)
            next[own[n].vertex[0] + 1]++;
    for (size_t i = 0; i < vertex_count; i++)
        next[i + 1] += next[i];
    MeshPart *items = calloc(next[vertex_count] + 1, sizeof *items);
    if (items) {
        *parts = (MeshParts){next[vertex_count], items};
        for (size_t k = 0; k < mesh->count; k++)
            for (int n = parts_of(mesh, k, size, own); n-- > 0;)
                items[next[own[n].vertex[0]]++] = own[n];
        for (size_t i = 0, first = 0; i < vertex_count; first = next[i++])
            qsort(items + first, next[i] - first, sizeof *items, by_vertices);
    }
    free(next);
    return items ? STATUS_OK : OUT_OF_MEMORY(error);
}

size_t parts_next(const MeshParts *parts, size_t first)
{
    const MeshPart *part = &parts->items[first];
    size_t end = first + 1;
    while (end < parts->count && memcmp(parts->items[end].vertex, part->vertex, sizeof part->vertex) == 0)
        end++;
    return end;
}

uint32_t part_opposite(const MeshPart *part, const Element *element)
{
    uint32_t odd = 0;
    for (int m = 0; m < element->size; m++)
        odd ^= part->vertex[m] ^ element->vertex[m];
    return odd;
}
