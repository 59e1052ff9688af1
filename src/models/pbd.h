// First-order position-based dynamics: the parameters. docs/reference/models/pbd.md has the equations.
#pragma once

#include "core/case.h"
#include "models/boundaries.h"

enum { SWEEP_LEXICOGRAPHIC, SWEEP_SHUFFLED, SWEEP_JACOBI };

typedef struct {
    int sweep;
    long sweeps, seed;
    double radius, relaxation, attraction;
    Vec force, center;
    double adhesion, adhesion_range;
    double pair_range, diffusion;
    Constants constants;
    VectorFormula field, exact;
    Formula pair_force, growth;
    bool is_nonreciprocal; // the pair force is, as was found when the case was completed
    Obstacles obstacles;
} PbdParameters;

// A link is a constraint of the case: a rod is a CONSTRAINT_DISTANCE, and a spring a CONSTRAINT_SPRING.
extern const ParameterItems PBD_LINKS;
void pbd_link_of(const Constraint *constraint, const Particles *particles, void *link);

// Fills in the lengths, and rejects links that make no sense.
Status pbd_add_links(Case *setup, const ItemList *written, Error *error);

// Whether there is no field, adhesion, link, pair force, noise or growth.
bool pbd_is_plain(const Case *setup);

static inline Vec pbd_plain_force(const Case *setup, size_t i, Vec x)
{
    const PbdParameters *p = setup->parameters;
    const Vec force =
        vec_step(vec_add(setup->particles.force[i], p->force), -p->attraction, vec_sub(x, p->center));
    return setup->box.shear == 0 ? force : vec_add(force, box_flow(&setup->box, x));
}

// All that drives particle i from outside, at the wrapped position x and the time t.
Vec pbd_outer_force(const Case *setup, size_t i, Vec x, double t);

// How far off a solver's value of the field may be there, if each of its operations rounds by `unit`.
double pbd_field_error_bound(const Case *setup, size_t i, Vec x, double t, double unit);

// These two take a case of any model. The second tells if a step reads a column, or its field a radius or a
// mass.
bool pbd_is_noisy(const Case *setup);
bool pbd_reads_columns(const Case *setup);

// Rejects a pair force or a growth that makes no sense, and finds out whether that force is reciprocal.
Status pbd_complete_cells(Case *setup, Completion *completion, Error *error);

// The variables of the pair force on i from j, which have these radii.
Bindings pbd_pair_bindings(const Case *setup, size_t i, size_t j, double r, double radius_i, double radius_j,
                           double t);

// How far off a solver's pair force may be, if its distance is off by `slack` and each operation by `unit`.
double pbd_pair_error_bound(const Case *setup, size_t i, size_t j, double r, double t, double slack,
                            double unit);
