#include "experiment/start_overlap.h"

#include "models/boundaries.h"
#include "search/cell_list.h"
#include "util/number.h"

#include <inttypes.h>

// The files of float codes place touching particles no better than this, as a share of their coordinates.
#define HARMLESS_OVERLAP (4 * ROUNDOFF_SINGLE)

Status note_start_overlap(Experiment *experiment, Error *error)
{
    const Case *setup = &experiment->setup;
    const Traits traits = setup->model->traits(setup);
    if (!traits.hard_spheres || traits.first_order)
        return STATUS_OK;
    const Particles *p = &setup->particles;
    const double range = traits.diameter;
    Neighbors neighbors = {0};
    const Status status =
        range > 0 ? neighbors_find(&neighbors, &setup->box, p->x, p->count, range, error) : STATUS_OK;
    Boundaries all;
    boundaries_list(&all, &setup->box, traits.obstacles);
    double deepest = 0;
    size_t worst = 0, nearest;
    for (size_t i = 0; i < p->count && status == STATUS_OK; i++) {
        if (p->fixed[i])
            continue;
        double depth = p->radius[i] - boundaries_clearance(&all, p->x[i], &nearest);
        if (range > 0)
            FOR_EACH_NEIGHBOR (j, neighbors.of[i])
                depth =
                    fmax(depth, p->radius[i] + p->radius[j] - box_distance(&setup->box, p->x[i], p->x[j]));
        if (depth > fmax(deepest, HARMLESS_OVERLAP * (range + vec_largest(p->x[i])))) {
            deepest = depth;
            worst = i;
        }
    }
    neighbors_free(&neighbors);
    const Node *map = node_get(experiment->root, "particles");
    if (deepest > 0)
        warn_at(&experiment->warnings, map->file, map->line,
                "particle %" PRId64 " starts with an overlap of %g, which the first step turns "
                "into a speed of up to %g; such runs have no limit as h falls",
                p->id[worst], deepest, deepest / setup->step);
    return status;
}
