#include "experiment/start/start_violations.h"

#include "models/boundaries.h"
#include "models/constraint_geometry.h"
#include "models/models.h"
#include "models/xpbd.h"
#include "search/cell_list.h"
#include "util/number.h"
#include "util/text.h"

#include <inttypes.h>
#include <string.h>

// The files of float codes place particles no better than this, as a share of their coordinates.
#define HARMLESS_MOVE (4 * ROUNDOFF_SINGLE)

static Status note_overlap(Experiment *experiment, Error *error)
{
    const Case *setup = &experiment->setup;
    const Traits traits = setup->model->traits(setup);
    if (!traits.hard_spheres || traits.first_order)
        return STATUS_OK;
    const Particles *p = &setup->particles;
    const double range = traits.diameter;
    Neighbors neighbors = {0};
    const Status status = range > 0 ? neighbors_find_sized(&neighbors, &setup->box, p->x, p->count,
                                                           (Reach){p->radius, 0, range}, error)
                                    : STATUS_OK;
    Boundaries all;
    boundaries_list(&all, &setup->box, traits.obstacles);
    double deepest = 0;
    size_t worst = 0, nearest;
    for (size_t i = 0; i < p->count && status == STATUS_OK; i++) {
        if (p->fixed[i])
            continue;
        double depth = p->radius[i] - boundaries_clearance(&all, p->x[i], &nearest);
        if (neighbors.of)
            FOR_EACH_NEIGHBOR (j, neighbors.of[i])
                depth =
                    fmax(depth, p->radius[i] + p->radius[j] - box_distance(&setup->box, p->x[i], p->x[j]));
        if (depth > fmax(deepest, HARMLESS_MOVE * (range + vec_largest(p->x[i])))) {
            deepest = depth;
            worst = i;
        }
    }
    neighbors_free(&neighbors);
    const Node *map = node_get(experiment->root, "particles");
    if (deepest > 0)
        warn_at(&experiment->warnings, map->file, map->line,
                "particle %" PRId64 " starts with an overlap of %g, which the first step turns "
                "into a speed of up to %g; such runs have no limit as h falls. 'relax: true' removes it",
                p->id[worst], deepest, deepest / setup->step);
    return status;
}

// How far one projection of a rigid constraint moves a particle at most, or 0 if that is harmless.
static double first_move(const Case *setup, const Constraint *constraint)
{
    const Particles *p = &setup->particles;
    const ConstraintState C = constraint_state(constraint, &setup->box, p->x, NULL);
    const double S = constraint_mobility(constraint, &C, p);
    double move = 0, coordinate = 0;
    for (int m = 0; m < constraint->size && S > 0; m++) {
        const size_t i = constraint->particle[m];
        move = fmax(move, particles_mobility(p, i) * vec_norm(C.gradient[m]) * fabs(C.value) / S);
        coordinate = fmax(coordinate, vec_largest(p->x[i]));
    }
    return move > HARMLESS_MOVE * coordinate ? move : 0;
}

static void note_missed_constraint(Experiment *experiment)
{
    const Case *setup = &experiment->setup;
    const bool is_classic = !xpbd_is_compliant(setup);
    double farthest = 0;
    size_t worst = 0;
    for (size_t k = 0; k < setup->constraints.count; k++) {
        const Constraint *constraint = &setup->constraints.items[k];
        const double move = is_classic || constraint->compliance == 0 ? first_move(setup, constraint) : 0;
        if (move > farthest) {
            farthest = move;
            worst = k;
        }
    }
    if (farthest == 0)
        return;
    const Constraint *constraint = &setup->constraints.items[worst];
    const ConstraintSource source = constraint_source(experiment, worst);
    char ids[128] = "";
    for (int m = 0; m < constraint->size; m++)
        format_into(strchr(ids, '\0'), sizeof ids - strlen(ids), "%s%" PRId64, m ? ", " : "",
                    setup->particles.id[constraint->particle[m]]);
    warn_at(&experiment->warnings, source.map->file, source.map->line,
            "the rigid %s constraint on particles %s is off by %.3g at the start, which the first step turns "
            "into a speed of order %.2g; such runs have no limit as h falls. It would yield with a '%s'%s",
            CONSTRAINT_KIND_NAMES[constraint->kind], ids,
            fabs(constraint_state(constraint, &setup->box, setup->particles.x, NULL).value),
            farthest / setup->step, source.compliance, is_classic ? " and 'form: compliant'" : " above 0");
}

Status note_start_violations(Experiment *experiment, Error *error)
{
    if (experiment->setup.model == &xpbd_model)
        note_missed_constraint(experiment);
    return note_overlap(experiment, error);
}
