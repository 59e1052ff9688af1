// The constraints of a mesh: first the edges, then the bends, then the volumes.
#include "experiment/start/body.h"

#include "models/constraint_geometry.h"
#include "models/xpbd.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct {
    Case *setup;
    const BodyOptions *options;
} Builder;

static bool has_shape(const Case *setup, size_t index, int size)
{
    const Element *element = &setup->mesh.items[index];
    return element->size == size && !element_is_flat(element, &setup->box, setup->particles.x);
}

static Status add(const Builder *builder, Constraint constraint, Error *error)
{
    Case *setup = builder->setup;
    constraint.rest = constraint_state(&constraint, &setup->box, setup->particles.x, NULL).value /
                      pow(builder->options->stretch, constraint_length_power(&constraint));
    const Status status = xpbd_add_constraint(setup, constraint, error);
    if (status != STATUS_OK)
        error_prefix(error, "the %s constraint at particles %" PRId64 " and %" PRId64,
                     CONSTRAINT_KIND_NAMES[constraint.kind], setup->particles.id[constraint.particle[0]],
                     setup->particles.id[constraint.particle[1]]);
    return status;
}

static Status add_edges(const Builder *builder, const MeshParts *edges, Error *error)
{
    const BodyOptions *o = builder->options;
    for (size_t k = 0; k < edges->count; k = parts_next(edges, k)) {
        const uint32_t *ends = edges->items[k].vertex;
        TRY(add(builder,
                (Constraint){CONSTRAINT_DISTANCE,
                             2,
                             {ends[0], ends[1]},
                             .compliance = o->compliance,
                             .damping = o->damping},
                error));
    }
    return STATUS_OK;
}

// Segments turn about a common corner in 2D, and triangles about a common edge in 3D. Where more than two
// meet, each is tied to the next.
static Status add_bends(const Builder *builder, const MeshParts *pivots, Error *error)
{
    const BodyOptions *o = builder->options;
    const Element *elements = builder->setup->mesh.items;
    const int dimension = builder->setup->box.dimension;
    for (size_t first = 0, end; first < pivots->count; first = end) {
        end = parts_next(pivots, first);
        const MeshPart *before = NULL;
        for (const MeshPart *part = pivots->items + first; part < pivots->items + end; part++) {
            if (!has_shape(builder->setup, part->element, dimension))
                continue;
            if (before) {
                const uint32_t *pivot = part->vertex, a = part_opposite(before, &elements[before->element]),
                               b = part_opposite(part, &elements[part->element]);
                Constraint bend = dimension == 2 ? (Constraint){.particle = {a, pivot[0], b}}
                                                 : (Constraint){.particle = {pivot[0], pivot[1], a, b}};
                bend.kind = CONSTRAINT_BEND;
                bend.size = dimension + 1;
                bend.compliance = o->bend_compliance;
                bend.damping = o->bend_damping;
                TRY(add(builder, bend, error));
            }
            before = part;
        }
    }
    return STATUS_OK;
}

static Status add_volumes(const Builder *builder, Error *error)
{
    const BodyOptions *o = builder->options;
    const Case *setup = builder->setup;
    for (size_t k = 0; k < setup->mesh.count; k++) {
        const int size = setup->mesh.items[k].size;
        const uint32_t *v = setup->mesh.items[k].vertex;
        if (has_shape(setup, k, setup->box.dimension + 1))
            TRY(add(builder,
                    (Constraint){CONSTRAINT_VOLUME,
                                 size,
                                 {v[0], v[1], v[2], v[3]},
                                 .compliance = o->volume_compliance,
                                 .damping = o->volume_damping},
                    error));
    }
    return STATUS_OK;
}

static Status add_at_parts(const Builder *builder, int size,
                           Status (*add_all)(const Builder *, const MeshParts *, Error *), Error *error)
{
    MeshParts parts;
    TRY(mesh_parts(&builder->setup->mesh, size, builder->setup->particles.count, &parts, error));
    const Status status = add_all(builder, &parts, error);
    free(parts.items);
    return status;
}

Status body_add_constraints(Case *setup, const BodyOptions *options, Error *error)
{
    const Builder builder = {setup, options};
    TRY(add_at_parts(&builder, SEGMENT, add_edges, error));
    if (!isnan(options->bend_compliance))
        TRY(add_at_parts(&builder, setup->box.dimension - 1, add_bends, error));
    return options->volume ? add_volumes(&builder, error) : STATUS_OK;
}
