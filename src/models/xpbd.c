#include "models/xpbd.h"

#include "models/constraint_geometry.h"
#include "models/models.h"
#include "models/obstacles.h"

static const char *const INTEGRATORS[] = {"euler", "bdf2", NULL};
static const char *const FORMS[] = {"compliant", "classic", NULL};
const char *const XPBD_SWEEPS[] = {"listed", "colored", "jacobi", NULL};

#define ROW(member, kind) PARAMETER(XpbdParameters, member, kind)
static const Parameter PARAMETERS[] = {
    {ROW(integrator, CHOICE), "euler", "the implicit scheme that a step approximates",
     .choices = INTEGRATORS},
    {ROW(form, CHOICE), "compliant", "how a constraint is projected", .choices = FORMS},
    {ROW(sweep, CHOICE), "listed", "the order of the projections", .choices = XPBD_SWEEPS},
    {ROW(iterations, INTEGER), "1", "sweeps per step", POSITIVE},
    {ROW(relaxation, NUMBER), "0.5", "the share of a projection that a Jacobi sweep takes", POSITIVE},
    {ROW(stiffness, NUMBER), "1", "the share of its error that a classic projection removes", FROM_0_TO_1},
    {ROW(gravity, VECTOR), "0", "the acceleration of every particle"},
    {ROW(radius, NUMBER), "0", "for particles that have none of their own", NOT_NEGATIVE},
    {ROW(friction, NUMBER), "0", "Coulomb's coefficient, for every contact", NOT_NEGATIVE},
    OBSTACLE_PARAMETERS(XpbdParameters),
    {ROW(constants, CONSTANTS), NULL, "named numbers for the formulas, such as {omega: 3}"},
    MOVING_WALLS_PARAMETER(XpbdParameters),
    {"constraints", PARAMETER_CONSTRAINTS, .meaning = "distances, angles and volumes to hold",
     .items = &XPBD_CONSTRAINTS, .from_constraint = xpbd_constraint_of},
    {0},
};

bool xpbd_has_contacts(const Case *setup)
{
    Boundaries all;
    boundaries_list(&all, &setup->box, &((const XpbdParameters *)setup->parameters)->obstacles);
    return all.count > 0 || case_largest_diameter(setup) > 0;
}

static Status complete(Case *setup, Completion *completion, Error *error)
{
    const XpbdParameters *p = setup->parameters;
    TRY(case_complete_radii(setup, p->radius, completion, error));
    TRY(obstacles_check(&p->obstacles, &setup->box, case_largest_diameter(setup) / 2, completion, error));
    if (p->integrator == XPBD_BDF2 && xpbd_has_contacts(setup))
        return REJECT(
            completion, "integrator", error,
            "bdf2 would rebound from a contact, so it takes no radii, walls or obstacles; use euler");
    return xpbd_add_written_constraints(setup, completion, error);
}

static Vec outer_force(const Case *setup, size_t i, Vec x)
{
    (void)x;
    return vec_add(((const XpbdParameters *)setup->parameters)->gravity, setup->particles.force[i]);
}

static void change_method(void *parameters)
{
    XpbdParameters *p = parameters;
    p->sweep = p->sweep == XPBD_JACOBI ? XPBD_LISTED : XPBD_JACOBI;
}

static bool rescale(Case *setup, Units units)
{
    XpbdParameters *p = setup->parameters;
    if (!obstacles_rescale(&p->obstacles, units.length))
        return false;
    p->gravity = vec_scale(units.length / (units.time * units.time), p->gravity);
    p->radius *= units.length;
    const double energy = units.mass * pow(units.length / units.time, 2);
    for (size_t k = 0; k < setup->constraints.count; k++) {
        Constraint *constraint = &setup->constraints.items[k];
        const double unit = pow(units.length, constraint_length_power(constraint));
        constraint->rest *= unit;
        constraint->compliance *= unit * unit / energy;
        constraint->damping *= energy * units.time / (unit * unit);
    }
    return true;
}

const Model xpbd_model = {
    .name = "xpbd",
    .summary = "position-based dynamics with inertia: ropes, cloth, soft bodies and grains",
    .parameters = PARAMETERS,
    .parameters_size = sizeof(XpbdParameters),
    .complete = complete,
    .laws = xpbd_laws,
    .traits = xpbd_traits,
    .outer_force = outer_force,
    .change_method = change_method,
    .rescale = rescale,
    .takes_points = true,
    .uses = {.velocity = true, .force = true, .radius = true, .mass = true, .fixed = true}};
