#include "experiment/particle_list.h"

#include "experiment/settings.h"

#include <stdlib.h>

typedef struct {
    double id, x, y, z, vx, vy, vz, fx, fy, fz, radius, mass;
    bool fixed;
    const Node *node;
} Row;

#define COLUMN(member, ...)                         \
    {                                               \
        PARAMETER(Row, member, NUMBER), __VA_ARGS__ \
    }
static const Parameter COLUMNS[] = {
    COLUMN(id, NULL, "", NOT_NEGATIVE),
    COLUMN(x, NULL, "every particle has x and y", .required = true),
    COLUMN(y, NULL, "every particle has x and y", .required = true),
    COLUMN(z, "0", ""),
    COLUMN(vx, "0", ""),
    COLUMN(vy, "0", ""),
    COLUMN(vz, "0", ""),
    COLUMN(fx, "0", ""),
    COLUMN(fy, "0", ""),
    COLUMN(fz, "0", ""),
    COLUMN(radius, NULL, "", ANY_VALUE),
    COLUMN(mass, "1", "", POSITIVE),
    {PARAMETER(Row, fixed, FLAG), "false", ""},
    {0},
};

static int by_id(const void *a, const void *b)
{
    const Row *left = a, *right = b;
    return left->id != right->id
               ? (left->id > right->id) - (left->id < right->id)
               : (left->node->line > right->node->line) - (left->node->line < right->node->line);
}

static Status read_rows(const Node *list, bool takes_points, Row *rows, Particles *particles, int *dimension,
                        Error *error)
{
    size_t count = 0;
    FOR_EACH_CHILD (item, list) {
        Row *row = &rows[count];
        TRY(settings_read(&(SettingsForm){COLUMNS, 0, "column", NULL}, item, row, error));
        if (node_get(item, "radius"))
            TRY(node_read_number(node_get(item, "radius"), takes_points ? NOT_NEGATIVE : POSITIVE,
                                 &row->radius, error));
        long id = (long)count++;
        if (node_get(item, "id"))
            TRY(node_read_integer(node_get(item, "id"), NOT_NEGATIVE, 0x1p53 - 1, &id, error));
        row->id = (double)id;
        row->node = item;
        *dimension = node_get(item, "z") ? 3 : *dimension;
    }
    qsort(rows, count, sizeof *rows, by_id);
    TRY(particles_resize(particles, count, error));
    for (size_t i = 0; i < count; i++) {
        const Row *row = &rows[i];
        if (i > 0 && row->id == row[-1].id)
            return FAIL_NODE(error, row->node, "id %.0f is repeated from line %ld", row->id,
                             row[-1].node->line);
        particles->id[i] = (int64_t)row->id;
        particles->x[i] = vec(row->x, row->y, row->z);
        particles->v[i] = vec(row->vx, row->vy, row->vz);
        particles->force[i] = vec(row->fx, row->fy, row->fz);
        particles->radius[i] = row->radius;
        particles->mass[i] = row->mass;
        particles->fixed[i] = row->fixed;
    }
    return STATUS_OK;
}

Status particle_list_read(const Node *list, bool takes_points, Particles *particles, int *dimension,
                          Error *error)
{
    if (list->kind != NODE_LIST)
        return FAIL_NODE(error, list, "list must be a list of particles such as {x: 0, y: 1}");
    Pool pool = {0};
    Row *rows = POOL_NEW(&pool, Row, list->count);
    const Status status =
        rows ? read_rows(list, takes_points, rows, particles, dimension, error) : OUT_OF_MEMORY(error);
    pool_free(&pool);
    return status;
}

json_t *particle_list_to_json(const Particles *particles, int dimension)
{
    json_t *list = json_array();
    for (size_t i = 0; i < particles->count; i++) {
        const double *x = particles->x[i].e, *v = particles->v[i].e, *f = particles->force[i].e;
        const Row row = {0,
                         x[0],
                         x[1],
                         x[2],
                         v[0],
                         v[1],
                         v[2],
                         f[0],
                         f[1],
                         f[2],
                         particles->radius[i],
                         particles->mass[i],
                         particles->fixed[i],
                         NULL};
        json_t *item = settings_to_json(COLUMNS, &row, dimension);
        for (const Parameter *column = COLUMNS; column->name; column++)
            if (parameter_is_default(column, &row, dimension))
                json_object_del(item, column->name);
        json_object_set_new(item, "id", json_integer(particles->id[i]));
        json_array_append_new(list, item);
    }
    return list;
}
