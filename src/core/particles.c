#include "core/particles.h"

#include "util/pool.h"
#include "util/text.h"
#include "util/threads.h"

#include <stdlib.h>
#include <string.h>

static bool reserve(Particles *p, size_t count)
{
    if (count <= p->capacity)
        return true;
    const struct {
        void *address;
        size_t item_size;
    } columns[] = {{&p->id, sizeof *p->id},         {&p->x, sizeof *p->x},
                   {&p->v, sizeof *p->v},           {&p->force, sizeof *p->force},
                   {&p->radius, sizeof *p->radius}, {&p->mass, sizeof *p->mass},
                   {&p->fixed, sizeof *p->fixed},   {&p->columns, sizeof *p->columns}};
    size_t capacity = 0;
    for (size_t k = 0; k < COUNT_OF(columns) - !p->columns; k++) {
        capacity = p->capacity;
        if (!array_reserve(columns[k].address, &capacity, count, columns[k].item_size))
            return false;
    }
    p->capacity = capacity;
    return true;
}

static void set_defaults(Particles *particles, size_t i)
{
    particles->id[i] = (int64_t)i;
    particles->x[i] = particles->v[i] = particles->force[i] = vec(0, 0, 0);
    particles->radius[i] = (double)NAN;
    particles->mass[i] = 1;
    particles->fixed[i] = false;
    if (particles->columns)
        particles->columns[i] = (Columns){{0}};
}

Status particles_resize(Particles *particles, size_t count, Error *error)
{
    if (count > MAX_PARTICLES)
        return FAIL(error, STATUS_BAD_INPUT, "%zu particles are more than the limit of %d", count,
                    MAX_PARTICLES);
    if (!reserve(particles, count > 0 ? count : 1))
        return OUT_OF_MEMORY(error);
    const size_t first = particles->count;
    FOR_EACH_PARTICLE(k, count > first ? count - first : 0, set_defaults(particles, first + k));
    particles->count = count;
    return STATUS_OK;
}

Status particles_add_columns(Particles *particles, Columns values, Error *error)
{
    particles->columns = calloc(particles->capacity + 1, sizeof values);
    for (size_t i = 0; i < particles->count && particles->columns; i++)
        particles->columns[i] = values;
    return particles->columns ? STATUS_OK : OUT_OF_MEMORY(error);
}

Status particles_add_column(Particles *particles, const char *name, Error *error)
{
    ColumnNames *names = &particles->column_names;
    if (names->count == MAX_COLUMNS)
        return FAIL(error, STATUS_BAD_INPUT, "more than the limit of %d further columns", MAX_COLUMNS);
    if (!particles->columns)
        TRY(particles_add_columns(particles, (Columns){{0}}, error));
    FORMAT(names->of[names->count], "%s", name);
    names->count++;
    return STATUS_OK;
}

int column_index(const ColumnNames *names, const char *name)
{
    for (size_t k = 0; k < names->count; k++)
        if (strcmp(names->of[k], name) == 0)
            return (int)k;
    return -1;
}

void particles_assign(Particles *target, size_t to, const Particles *source, size_t from)
{
    target->id[to] = source->id[from];
    target->x[to] = source->x[from];
    target->v[to] = source->v[from];
    target->force[to] = source->force[from];
    target->radius[to] = source->radius[from];
    target->mass[to] = source->mass[from];
    target->fixed[to] = source->fixed[from];
    if (target->columns && source->columns)
        target->columns[to] = source->columns[from];
}

Status particles_copy(Particles *copy, const Particles *source, Error *error)
{
    *copy = (Particles){.column_names = source->column_names};
    Status status = particles_resize(copy, source->count, error);
    if (status == STATUS_OK && source->columns)
        status = particles_add_columns(copy, (Columns){{0}}, error);
    if (status != STATUS_OK) {
        particles_free(copy);
        return status;
    }
    FOR_EACH_PARTICLE(i, copy->count, particles_assign(copy, i, source, i));
    return status;
}

void particles_free(Particles *particles)
{
    free(particles->id);
    free(particles->x);
    free(particles->v);
    free(particles->force);
    free(particles->radius);
    free(particles->mass);
    free(particles->fixed);
    free(particles->columns);
    *particles = (Particles){0};
}

size_t particles_find(const Particles *particles, int64_t id)
{
    size_t low = 0, high = particles->count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (particles->id[middle] < id)
            low = middle + 1;
        else
            high = middle;
    }
    return low < particles->count && particles->id[low] == id ? low : particles->count;
}

bool particles_are_flat(const Particles *particles)
{
    for (size_t i = 0; i < particles->count; i++)
        if (particles->x[i].e[2] != 0 || particles->v[i].e[2] != 0 || particles->force[i].e[2] != 0)
            return false;
    return true;
}

void particles_span(const Particles *particles, int axis, double *least, double *greatest)
{
    *least = *greatest = particles->count > 0 ? particles->x[0].e[axis] : 0;
    for (size_t i = 1; i < particles->count; i++) {
        *least = fmin(*least, particles->x[i].e[axis]);
        *greatest = fmax(*greatest, particles->x[i].e[axis]);
    }
}
