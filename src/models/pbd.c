#include "models/pbd.h"

#include "models/models.h"
#include "models/obstacles.h"

static const char *const SWEEPS[] = {"lexicographic", "shuffled", "jacobi", NULL};

#define ROW(member, kind) PARAMETER(PbdParameters, member, kind)
static const Parameter PARAMETERS[] = {
    {ROW(sweep, CHOICE), "lexicographic", "the order of the projections", .choices = SWEEPS},
    {ROW(sweeps, INTEGER), "1", "sweeps per step", POSITIVE},
    {ROW(relaxation, NUMBER), "0.5", "the factor on a Jacobi sum", POSITIVE},
    {ROW(seed, INTEGER), NULL, "picks the shuffled order and the noise (1 if unset)", NOT_NEGATIVE,
     .extension = true},
    {ROW(radius, NUMBER), "0.5", "for particles that have none of their own", POSITIVE},
    {ROW(force, VECTOR), "0", "added to every particle's own force",
     .advice = "a formula goes under 'field'"},
    {ROW(attraction, NUMBER), "0", "the strength of the pull toward the center"},
    {ROW(center, POINT), "0", "the center of attraction"},
    {ROW(constants, CONSTANTS), NULL, "named numbers for the formulas, such as {omega: 3}"},
    {ROW(field, FORMULAS), NULL, "a further force: for each axis, a formula of x, y, z, t and the particle",
     .extension = true, .variables = POSITION_VARIABLES | PARTICLE_VARIABLES},
    {ROW(exact, FORMULAS), NULL,
     "the solution, if known: for each axis, a formula of x0, y0, z0, t0, t and the particle",
     .variables = START_VARIABLES | PARTICLE_VARIABLES},
    {ROW(adhesion, NUMBER), "0", "the pull between particles that touch; a push if negative",
     .extension = true},
    {ROW(adhesion_range, NUMBER), "0.25", "the gap at which the adhesion has faded to 0", POSITIVE},
    {ROW(pair_force, FORMULA), NULL, "the push between two particles, as a formula of r, ri, rj and more",
     .extension = true, .variables = PAIR_VARIABLES},
    {ROW(pair_range, NUMBER), NULL, "the distance between centers at which the pair force ends", POSITIVE},
    {ROW(diffusion, NUMBER), "0", "the diffusion coefficient of a particle of mass 1", NOT_NEGATIVE,
     .extension = true},
    {ROW(growth, FORMULA), NULL, "the radius at the time t, as a formula of t and the particle",
     .extension = true, .variables = PARTICLE_VARIABLES},
    {"links", PARAMETER_CONSTRAINTS, .meaning = "rods and springs between particles", .extension = true,
     .items = &PBD_LINKS, .from_constraint = pbd_link_of},
    OBSTACLE_PARAMETERS(PbdParameters),
    MOVING_WALLS_PARAMETER(PbdParameters),
    {0},
};

bool pbd_is_plain(const Case *setup)
{
    const PbdParameters *p = setup->parameters;
    return p->field.dimension == 0 && p->adhesion == 0 && setup->constraints.count == 0 &&
           p->pair_force.count == 0 && p->diffusion == 0 && p->growth.count == 0;
}

Vec pbd_outer_force(const Case *setup, size_t i, Vec x, double t)
{
    const PbdParameters *p = setup->parameters;
    const Vec force = pbd_plain_force(setup, i, x);
    if (p->field.dimension == 0)
        return force;
    const Bindings bindings = case_bindings(setup, i, x, vec(0, 0, 0), t);
    return vec_add(force, vector_formula_value(&p->field, &bindings));
}

double pbd_field_error_bound(const Case *setup, size_t i, Vec x, double t, double unit)
{
    const VectorFormula *field = &((const PbdParameters *)setup->parameters)->field;
    Vec slack, error_bound = vec(0, 0, 0);
    // A solver may count places from the box's origin, and time in rounded steps.
    for (int axis = 0; axis < 3; axis++)
        slack.e[axis] = unit * fabs(setup->box.origin.e[axis]);
    const Bindings bindings = case_bindings(setup, i, x, vec(0, 0, 0), t),
                   error_bounds = {{slack.e[0], slack.e[1], slack.e[2], [VARIABLE_T] = unit * t,
                                    [VARIABLE_RADIUS] = case_radius_error_bound(setup, i, t, unit)}};
    for (int axis = 0; axis < field->dimension; axis++)
        error_bound.e[axis] = formula_error_bound(&field->axes[axis], &bindings, &error_bounds, unit);
    return vec_norm(error_bound);
}

static Status complete(Case *setup, Completion *completion, Error *error)
{
    PbdParameters *p = setup->parameters;
    const Box *box = &setup->box;
    if ((p->sweep == SWEEP_SHUFFLED || p->diffusion > 0) && p->seed < 0)
        p->seed = 1;
    TRY(case_complete_radii(setup, p->radius, completion, error));
    completion->bad_parameter = "links";
    TRY(pbd_add_links(setup, &completion->constraints, error));
    TRY(pbd_complete_cells(setup, completion, error));
    const double diameter = case_largest_diameter(setup);
    TRY(obstacles_check(&p->obstacles, box, diameter / 2, completion, error));
    completion->bad_parameter = "adhesion";
    if (p->adhesion != 0)
        TRY(box_admits_range(box, diameter + p->adhesion_range, "the largest diameter plus adhesion_range",
                             error));
    return STATUS_OK;
}

static Laws laws(const Case *setup)
{
    const PbdParameters *p = setup->parameters;
    const unsigned placeless = LAW(TRANSLATION) | LAW(LOCALITY) | LAW(TILING) | LAW(LATTICE) | LAW(DRIFT),
                   idless = LAW(TILING) | LAW(RELABELING), momenta = LAW(MOMENTUM) | LAW(ANGULAR_MOMENTUM);
    Laws laws = laws_declare(PARTICLE_LAWS | LAW(ANGULAR_MOMENTUM));
    if (setup->constraints.count > 0)
        laws_revoke(&laws, LAW(LOCALITY), "links act at any distance");
    laws_respect_boundaries(&p->obstacles, &setup->box, &laws);
    laws_respect_fixed(setup, &laws);
    if (p->attraction != 0)
        laws_revoke(&laws, placeless, "the attraction is tied to one place");
    if (p->sweep != SWEEP_JACOBI)
        laws_revoke(&laws, idless, "a sequential sweep's order follows the ids");
    if (p->field.dimension > 0)
        laws_revoke(&laws, LAW(MIRROR) | LAW(ROTATION), "the field is tied to the axes");
    if (vector_formula_uses(&p->field, POSITION_VARIABLES))
        laws_revoke(&laws, placeless, "the field depends on the place");
    if (setup->box.shear != 0 && vector_formula_uses(&p->field, ONLY(VARIABLE_T)))
        laws_revoke(&laws, LAW(LATTICE), "the field reads the clock");
    if (vector_formula_uses(&p->field, ONLY(VARIABLE_ID)))
        laws_revoke(&laws, idless | LAW(LOCALITY), "the field depends on the ids");
    if (p->growth.variables & ONLY(VARIABLE_ID))
        laws_revoke(&laws, idless | LAW(LOCALITY), "the growth depends on the ids");
    if (setup->box.shear != 0 && (p->growth.variables | p->pair_force.variables) & ONLY(VARIABLE_T))
        laws_revoke(&laws, LAW(LATTICE), "the growth or the pair force reads the clock");
    if (p->is_nonreciprocal)
        laws_revoke(&laws, momenta, "the pair force is not reciprocal: it changes if i and j are swapped");
    if (p->diffusion > 0)
        laws_revoke(&laws,
                    momenta | idless | LAW(MIRROR) | LAW(ROTATION) | LAW(LOCALITY) |
                        (setup->box.shear != 0 ? LAW(LATTICE) : 0),
                    "each particle has noise of its own");
    return laws;
}

static Traits traits(const Case *setup)
{
    const PbdParameters *p = setup->parameters;
    const double diameter = case_largest_diameter(setup);
    return (Traits){
        .range = fmax(diameter + (p->adhesion != 0 ? p->adhesion_range : 0),
                      p->pair_force.count > 0 ? p->pair_range : 0),
        .diameter = diameter,
        .gap = fmax(p->adhesion != 0 ? p->adhesion_range : 0, p->pair_force.count > 0 ? p->pair_range : 0),
        .extent = fmax(obstacles_extent(&p->obstacles), p->attraction != 0 ? vec_largest(p->center) : 0),
        .obstacles = &p->obstacles,
        .meets_boundaries_in_turn = true,
        .first_order = true,
        .hard_spheres = true,
        .velocity_from_positions = true,
        .has_noise = p->diffusion > 0,
        .usual_oracle = p->diffusion > 0 ? "brownian" : NULL,
        .oracle = p->exact.dimension > 0 ? "exact" : NULL,
        .force_error_bound = p->field.dimension > 0 ? pbd_field_error_bound : NULL,
        .pair_error_bound = p->pair_force.count > 0 ? pbd_pair_error_bound : NULL,
        .order = p->diffusion > 0 ? 0.5 : 0};
}

static Vec outer_force(const Case *setup, size_t i, Vec x)
{
    return pbd_outer_force(setup, i, x, setup->start);
}

static void change_method(void *parameters)
{
    PbdParameters *p = parameters;
    p->sweep = p->sweep == SWEEP_JACOBI ? SWEEP_LEXICOGRAPHIC : SWEEP_JACOBI;
}

static bool rescale(Case *setup, Units units)
{
    PbdParameters *p = setup->parameters;
    if (p->field.dimension > 0 || p->exact.dimension > 0 || p->pair_force.count > 0 || p->growth.count > 0 ||
        setup->constraints.count > 0 || !obstacles_rescale(&p->obstacles, units.length))
        return false;
    p->radius *= units.length;
    p->force = vec_scale(units.length / units.time, p->force);
    p->attraction /= units.time;
    p->center = vec_scale(units.length, p->center);
    p->adhesion *= units.mass * units.length / units.time;
    p->diffusion *= units.mass * units.length * units.length / units.time; // the noise follows another path
    p->adhesion_range *= p->adhesion != 0 ? units.length : 1; // a solver may take only its default
    return true;
}

static const Formula *growth(const Case *setup)
{
    const PbdParameters *p = setup->parameters;
    return p->growth.count > 0 ? &p->growth : NULL;
}

const Model pbd_model = {.name = "pbd",
                         .summary = "first-order position-based dynamics of hard discs or spheres",
                         .parameters = PARAMETERS,
                         .parameters_size = sizeof(PbdParameters),
                         .complete = complete,
                         .laws = laws,
                         .traits = traits,
                         .outer_force = outer_force,
                         .change_method = change_method,
                         .rescale = rescale,
                         .growth = growth,
                         .uses = {.force = true, .radius = true, .mass = true, .fixed = true}};
