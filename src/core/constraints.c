#include "core/constraints.h"

#include <stdlib.h>

Status constraints_append(Constraints *constraints, Constraint constraint, Error *error)
{
    if (!array_reserve(&constraints->items, &constraints->capacity, constraints->count + 1,
                       sizeof constraint))
        return OUT_OF_MEMORY(error);
    constraints->items[constraints->count++] = constraint;
    return STATUS_OK;
}

Status constraints_copy(Constraints *copy, const Constraints *source, Error *error)
{
    *copy = (Constraints){0};
    if (source->count > 0 && !array_reserve(&copy->items, &copy->capacity, source->count, sizeof(Constraint)))
        return OUT_OF_MEMORY(error);
    for (; copy->count < source->count; copy->count++)
        copy->items[copy->count] = source->items[copy->count];
    return STATUS_OK;
}

void constraints_free(Constraints *constraints)
{
    free(constraints->items);
    *constraints = (Constraints){0};
}

bool constraints_include(const Constraints *constraints, ConstraintKind kind)
{
    for (size_t k = 0; k < constraints->count; k++)
        if (constraints->items[k].kind == kind)
            return true;
    return false;
}

void constraints_mirror(Constraints *constraints)
{
    for (size_t k = 0; k < constraints->count; k++)
        if (constraints->items[k].size > 2)
            constraints->items[k].rest *= -1;
}

void constraints_renumber(Constraints *constraints, const uint32_t *new_index)
{
    size_t kept = 0;
    for (size_t k = 0; k < constraints->count; k++) {
        Constraint constraint = constraints->items[k];
        bool whole = true;
        for (int m = 0; m < constraint.size; m++) {
            constraint.particle[m] = new_index[constraint.particle[m]];
            whole = whole && constraint.particle[m] != REMOVED_PARTICLE;
        }
        if (whole)
            constraints->items[kept++] = constraint;
    }
    constraints->count = kept;
}

ConstraintTable constraint_table(const Constraints *constraints, ConstraintKind kind, size_t particle_count,
                                 Pool *pool)
{
    size_t *first =
        constraints_include(constraints, kind) ? POOL_NEW(pool, size_t, particle_count + 1) : NULL;
    if (!first)
        return (ConstraintTable){0};
    // A counting sort. first[i] is raised to the end of i's entries, which are then filled in backward.
    const Constraint *items = constraints->items;
    for (size_t k = 0; k < constraints->count; k++)
        for (int m = 0; m < items[k].size && items[k].kind == kind; m++)
            first[items[k].particle[m]]++;
    for (size_t i = 1; i <= particle_count; i++)
        first[i] += first[i - 1];
    const Constraint **entries = POOL_NEW(pool, const Constraint *, first[particle_count]);
    if (!entries)
        return (ConstraintTable){0};
    for (size_t k = constraints->count; k-- > 0;)
        for (int m = 0; m < items[k].size && items[k].kind == kind; m++)
            entries[--first[items[k].particle[m]]] = &items[k];
    return (ConstraintTable){first, entries};
}
