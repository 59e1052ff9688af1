#include "study/surface.h"

#include <stdlib.h>

// gnuplot draws this many faces in about half a second. A line costs far less.
enum { MOST_FACES = 2500, LINES_PER_FACE = 8 };

Status mesh_keep_outer_faces(Mesh *mesh, size_t vertex_count, Error *error)
{
    MeshParts faces;
    TRY(mesh_parts(mesh, TRIANGLE, vertex_count, &faces, error));
    size_t lines = 0;
    for (size_t k = 0; k < mesh->count; k++)
        if (mesh->items[k].size == SEGMENT)
            mesh->items[lines++] = mesh->items[k];
    mesh->count = lines;
    Status status = STATUS_OK;
    for (size_t k = 0, next; k < faces.count && status == STATUS_OK; k = next) {
        const uint32_t *v = faces.items[k].vertex;
        next = parts_next(&faces, k);
        if (next == k + 1)
            status = mesh_add(mesh, (Element){TRIANGLE, {v[0], v[1], v[2]}}, error);
    }
    free(faces.items);
    return status;
}

static double drawing_cost(const Mesh *mesh)
{
    double cost = 0;
    for (size_t k = 0; k < mesh->count; k++)
        cost += mesh->items[k].size == TRIANGLE ? 1 : 1.0 / LINES_PER_FACE;
    return cost / MOST_FACES;
}

typedef struct {
    double key[4]; // its cell, and then its rank within the cell
    uint32_t vertex;
} Member;

static int by_key(const void *a, const void *b)
{
    const Member *left = a, *right = b;
    for (int k = 0; k < 4; k++)
        if (left->key[k] != right->key[k])
            return left->key[k] < right->key[k] ? -1 : 1;
    return (left->vertex > right->vertex) - (left->vertex < right->vertex);
}

// Vertex clustering, after Rossignac and Borrel: all vertices in a cell of a grid become one. The outermost
// stands for them, which keeps the body's corners.
static void merge_by_cells(Mesh *mesh, const Particles *p, double cell, Member *members, uint32_t *target)
{
    Vec least, greatest;
    for (int axis = 0; axis < 3; axis++)
        particles_span(p, axis, &least.e[axis], &greatest.e[axis]);
    const Vec middle = vec_step(vec_scale(0.5, least), 0.5, greatest);
    for (size_t i = 0; i < p->count; i++)
        target[i] = REMOVED_PARTICLE;
    size_t count = 0;
    for (size_t k = 0; k < mesh->count; k++) {
        for (int m = 0; m < mesh->items[k].size; m++) {
            const uint32_t i = mesh->items[k].vertex[m];
            if (target[i] != REMOVED_PARTICLE)
                continue;
            const Vec place = vec_scale(1 / cell, vec_sub(p->x[i], least));
            members[count++] = (Member){{round(place.e[0]), round(place.e[1]), round(place.e[2]),
                                         -vec_norm(vec_sub(p->x[i], middle))},
                                        i};
            target[i] = i;
        }
    }
    qsort(members, count, sizeof *members, by_key);
    for (size_t k = 1; k < count; k++) {
        const double *key = members[k].key, *before = members[k - 1].key;
        if (key[0] == before[0] && key[1] == before[1] && key[2] == before[2])
            target[members[k].vertex] = target[members[k - 1].vertex];
    }
    mesh_renumber(mesh, target);
}

static Status coarsen(const Case *setup, Mesh *mesh, Error *error)
{
    const Particles *p = &setup->particles;
    double cell = 0;
    for (size_t k = 0; k < mesh->count; k++)
        cell += box_distance(&setup->box, p->x[mesh->items[k].vertex[0]], p->x[mesh->items[k].vertex[1]]) /
                (double)mesh->count;
    cell = fmax(cell, 1e-150);
    Pool pool = {0};
    Member *members = POOL_NEW(&pool, Member, p->count);
    uint32_t *target = POOL_NEW(&pool, uint32_t, p->count);
    Status status = members && target ? STATUS_OK : OUT_OF_MEMORY(error);
    for (double cost; status == STATUS_OK && isfinite(cell) && (cost = drawing_cost(mesh)) > 1;) {
        cell *= fmax(1.25, sqrt(cost));
        merge_by_cells(mesh, p, cell, members, target);
        status = mesh_drop_repeats(mesh, p->count, error);
    }
    pool_free(&pool);
    return status;
}

Status surface_of(const Case *setup, Surface *surface, Error *error)
{
    const size_t count = setup->particles.count;
    *surface = (Surface){0};
    Mesh *mesh = &surface->mesh;
    TRY(case_whole_mesh(setup, mesh, error));
    if (mesh->count == 0)
        return STATUS_OK;
    for (size_t k = 0; k < mesh->count; k++) {
        const Element *element = &mesh->items[k];
        if (element->size > SEGMENT && !surface->covered && !(surface->covered = calloc(count, sizeof(bool))))
            return OUT_OF_MEMORY(error);
        for (int m = 0; m < element->size && element->size > SEGMENT; m++)
            surface->covered[element->vertex[m]] = true;
    }
    TRY(mesh_keep_outer_faces(mesh, count, error));
    surface->is_coarsened = drawing_cost(mesh) > 1;
    return surface->is_coarsened ? coarsen(setup, mesh, error) : STATUS_OK;
}

size_t surface_stride(const Surface *surface, const Particles *particles, size_t most)
{
    size_t shown = 0;
    for (size_t i = 0; i < particles->count; i++)
        shown += !surface_hides(surface, particles, i);
    return shown > most ? (size_t)ceil((double)shown / (double)most) : 1;
}

void surface_free(Surface *surface)
{
    mesh_free(&surface->mesh);
    free(surface->covered);
    *surface = (Surface){0};
}
