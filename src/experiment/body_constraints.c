// The constraints of a mesh: first the edges, then the bends, then the volumes.
#include "experiment/body.h"

#include "models/constraint_geometry.h"
#include "models/xpbd.h"

#include <inttypes.h>
#include <stdlib.h>

// Mesh files often have six digits. A thinner element than this is flat but for their rounding.
#define FLAT 1e-6

typedef struct {
    Case *setup;
    const BodyOptions *options;
    bool *is_flat; // by element
} Builder;

static bool is_flat(const Element *element, const Box *box, const Vec *x)
{
    double size = 0;
    for (int m = 1; m < element->size; m++)
        size = fmax(size, box_distance(box, x[element->vertex[m]], x[element->vertex[0]]));
    return fabs(element_measure(element, box, x)) <= FLAT * pow(size, element->size - 1);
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
            if (elements[part->element].size != dimension || builder->is_flat[part->element])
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
        if (size == setup->box.dimension + 1 && !builder->is_flat[k])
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

Status body_add_constraints(Case *setup, const BodyOptions *options, size_t *flat_elements, Error *error)
{
    const Builder builder = {setup, options, calloc(setup->mesh.count + 1, sizeof(bool))};
    if (!builder.is_flat)
        return OUT_OF_MEMORY(error);
    *flat_elements = 0;
    for (size_t k = 0; k < setup->mesh.count; k++) {
        builder.is_flat[k] = is_flat(&setup->mesh.items[k], &setup->box, setup->particles.x);
        *flat_elements += builder.is_flat[k];
    }
    Status status = add_at_parts(&builder, SEGMENT, add_edges, error);
    if (status == STATUS_OK && !isnan(options->bend_compliance))
        status = add_at_parts(&builder, setup->box.dimension - 1, add_bends, error);
    if (status == STATUS_OK && options->volume)
        status = add_volumes(&builder, error);
    free(builder.is_flat);
    return status;
}
