#include "formats/mesh/mesh_file.h"

#include "formats/mesh/mesh_reader.h"
#include "util/pool.h"

#include <fnmatch.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static bool is_named(const char *path, const char *pattern)
{
    return fnmatch(pattern, path, FNM_EXTMATCH | FNM_CASEFOLD) == 0;
}

// TetGen's files do not say what they are, so they go by their names. The others go by their content.
static Status read_any(MeshReader *reader, const char *path, Path *vertex_path, Path *second_path,
                       Error *error)
{
    FORMAT(vertex_path->text, "%s", path);
    if (is_named(path, "*.@(ply|stl|off|vtk|vtu|inp|xdmf|meshb|gltf|glb|fbx|blend|usd?([acz]))"))
        return FAIL_AT(error, path, 1,
                       MESH_FORMATS "; export it as OBJ, or try 'meshio convert FILE out.mesh'");
    if (ends_with(path, ".node") || ends_with(path, ".ele")) {
        const int stem = (int)(strrchr(path, '.') - path);
        Path elements;
        FORMAT(vertex_path->text, "%.*s.node", stem, path);
        FORMAT(elements.text, "%.*s.ele", stem, path);
        *second_path = ends_with(path, ".ele") ? *vertex_path : elements;
        TRY(mesh_reader_open(reader, vertex_path->text, error));
        return tetgen_read(reader, elements.text, error);
    }
    TRY(mesh_reader_open(reader, path, error));
    const char *word = reader->row.items[0];
    if (*word == '(')
        return FAIL_ON_LINE(
            error, &reader->lines,
            "an Ansys mesh is not read; in meshio, write with file_format='gmsh22', binary=False");
    return *word == '$'                                ? gmsh_read(reader, error)
           : strcmp(word, "MeshVersionFormatted") == 0 ? medit_read(reader, error)
                                                       : obj_read(reader, error);
}

// Some of the vertices, for a warning.
typedef struct {
    size_t count;
    const MeshVertex *first;
} Tally;

static void tally_add(Tally *tally, const MeshVertex *vertex)
{
    tally->first = tally->count++ == 0 || vertex->line < tally->first->line ? vertex : tally->first;
}

static int by_place(const void *a, const void *b)
{
    const MeshVertex *left = *(const MeshVertex *const *)a, *right = *(const MeshVertex *const *)b;
    for (int axis = 0; axis < 3; axis++)
        if (left->x.e[axis] != right->x.e[axis])
            return left->x.e[axis] < right->x.e[axis] ? -1 : 1;
    return (left > right) - (left < right);
}

static void mark_used(const Mesh *mesh, bool *used)
{
    for (size_t k = 0; k < mesh->count; k++)
        for (int m = 0; m < mesh->items[k].size; m++)
            used[mesh->items[k].vertex[m]] = true;
}

// Finds the used vertices that lie on an earlier one. `target` gets the vertex that each one then stands for.
static Tally find_coincident(const MeshReader *reader, const bool *used, bool welds, const MeshVertex **order,
                             uint32_t *target)
{
    size_t count = 0;
    for (size_t i = 0; i < reader->vertex_count; i++)
        if (used[i])
            order[count++] = &reader->vertices[i];
    qsort((void *)order, count, sizeof(const MeshVertex *), by_place);
    Tally later = {0};
    for (size_t k = 0, first = 0; k < count; k++) {
        if (!vec_is_zero(vec_sub(order[k]->x, order[first]->x)))
            first = k;
        if (k > first)
            tally_add(&later, order[k]);
        target[order[k] - reader->vertices] = (uint32_t)(order[welds ? first : k] - reader->vertices);
    }
    return later;
}

static Status make_particles(MeshReader *reader, const char *path, Coincident coincident, MeshFile *file,
                             Pool *pool, Error *error)
{
    const size_t count = reader->vertex_count;
    bool *used = POOL_NEW(pool, bool, count), *kept = POOL_NEW(pool, bool, count);
    uint32_t *index = POOL_NEW(pool, uint32_t, count);
    const MeshVertex **order = POOL_NEW(pool, const MeshVertex *, count);
    if (!used || !kept || !index || !order)
        return OUT_OF_MEMORY(error);
    mark_used(&reader->mesh, used);
    const Tally later = find_coincident(reader, used, coincident == COINCIDENT_WELD, order, index);
    mesh_renumber(&reader->mesh, index);
    if (reader->mesh.count == 0)
        return FAIL_ON_LINE(error, &reader->lines,
                            "the file has %zu vertices, but no line, face or tetrahedron", count);
    mark_used(&reader->mesh, kept);
    Tally unused = {0};
    Particles *particles = &file->particles;
    for (size_t i = 0; i < count; i++) {
        if (!used[i])
            tally_add(&unused, &reader->vertices[i]);
        if (!kept[i])
            continue;
        index[i] = (uint32_t)particles->count;
        TRY(particles_resize(particles, particles->count + 1, error));
        particles->id[index[i]] = reader->vertices[i].number;
        particles->x[index[i]] = reader->vertices[i].x;
    }
    mesh_renumber(&reader->mesh, index);
    if (unused.count > 0)
        warn_at(&file->warnings, path, unused.first->line,
                "vertex %" PRId64 " is in no element, and is left out (%zu in all)", unused.first->number,
                unused.count);
    if (later.count > 0 && coincident == COINCIDENT_WARN)
        warn_at(&file->warnings, path, later.first->line,
                "vertex %" PRId64
                " lies on another (%zu in all), so the body may come apart there. Beside 'mesh', "
                "'weld: true' joins them, and 'weld: false' ends this warning",
                later.first->number, later.count);
    return mesh_drop_repeats(&reader->mesh, particles->count, error);
}

Status mesh_file_read(const char *path, Coincident coincident, MeshFile *file, Error *error)
{
    *file = (MeshFile){0};
    MeshReader reader = {0};
    Pool pool = {0};
    Path vertex_path;
    Status status = read_any(&reader, path, &vertex_path, &file->second_path, error);
    if (status == STATUS_OK)
        status = make_particles(&reader, vertex_path.text, coincident, file, &pool, error);
    if (status == STATUS_OK && reader.flat_count > 0)
        warn_at(
            &file->warnings, reader.lines.path, reader.first_flat_line,
            "this element has no length, area or volume (%zu in all), so only its edges become constraints",
            reader.flat_count);
    file->mesh = reader.mesh;
    reader.mesh = (Mesh){0};
    mesh_reader_free(&reader);
    pool_free(&pool);
    return status;
}
