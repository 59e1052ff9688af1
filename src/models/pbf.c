#include "models/pbf.h"

#include "models/models.h"
#include "models/obstacles.h"

static const char *const FORMS[] = {"compliant", "textbook", NULL};
static const char *const KERNELS[] = {"wendland", "poly6-spiky", NULL};
static const char *const WALLS[] = {"clamp", "mirror", NULL};

#define ROW(member, kind) PARAMETER(PbfParameters, member, kind)
static const Parameter PARAMETERS[] = {
    {ROW(form, CHOICE), "compliant", "how the multiplier is regularized", .choices = FORMS},
    {ROW(kernel, CHOICE), "wendland", "the smoothing kernel", .choices = KERNELS},
    {ROW(support, NUMBER), NULL, "the kernel's radius H", POSITIVE, .required = true},
    {ROW(volume, NUMBER), NULL, "of one particle; a lattice scene gives the default", POSITIVE},
    {ROW(iterations, INTEGER), "2", "Jacobi iterations per step", POSITIVE},
    {ROW(compliance, NUMBER), NULL, "the inverse stiffness; the compliant form needs it", POSITIVE},
    {ROW(epsilon, NUMBER), NULL, "added to the denominator; the textbook form needs it", POSITIVE},
    {ROW(one_sided, FLAG), "false", "resist compression only"},
    {ROW(gravity, VECTOR), "0", "added to every particle's own force"},
    {ROW(viscosity, NUMBER), "0", "the XSPH coefficient", NOT_NEGATIVE},
    {ROW(tensile, NUMBER), "0", "the strength of the tensile correction", NOT_NEGATIVE},
    {ROW(vorticity, NUMBER), "0", "the strength of vorticity confinement", NOT_NEGATIVE},
    {ROW(max_speed, NUMBER), NULL, "the speed limit", POSITIVE},
    {ROW(walls, CHOICE), "clamp", "whether walls add density, by mirror particles", .choices = WALLS,
     .extension = true},
    OBSTACLE_PARAMETERS(PbfParameters),
    {0},
};

// In lattice spacings. Beyond it each particle has over a million neighbors.
#define WIDEST_SUPPORT 100

const PbfParameters *pbf_parameters(const Case *setup)
{
    return setup->model == &pbf_model ? setup->parameters : NULL;
}

double pbf_lattice_volume(const PbfParameters *p, int dimension, double spacing)
{
    const int reach = (int)(p->support / spacing), depth = dimension == 3 ? reach : 0;
    double sum = 0;
    for (int c = -depth; c <= depth; c++)
        for (int b = -reach; b <= reach; b++)
            for (int a = -reach; a <= reach; a++)
                sum += pbf_weight(p, dimension, spacing * vec_norm(vec(a, b, c)));
    return 1 / sum;
}

double pbf_kinematic_viscosity(const Case *setup, double spacing)
{
    // The mean of r^2 under W, in units of H^2, in 2D and 3D.
    static const double SECOND_MOMENT[][2] = {
        [KERNEL_WENDLAND] = {5.0 / 36, 1.0 / 5}, [KERNEL_POLY6_SPIKY] = {1.0 / 5, 3.0 / 11}};
    const PbfParameters *p = setup->parameters;
    const int dimension = setup->box.dimension;
    const double rate = p->form == FORM_COMPLIANT ? p->viscosity : p->viscosity / setup->step;
    return rate * p->volume / pow(spacing, dimension) * SECOND_MOMENT[p->kernel][dimension - 2] * p->support *
           p->support / (2 * dimension);
}

static Status complete(Case *setup, Completion *completion, Error *error)
{
    PbfParameters *p = setup->parameters;
    const Box *box = &setup->box;
    if (p->form == FORM_COMPLIANT && isnan(p->compliance))
        return REJECT(completion, "form", error, "the compliant form needs 'compliance'");
    if (p->form == FORM_TEXTBOOK && isnan(p->epsilon))
        return REJECT(completion, "form", error, "the textbook form needs 'epsilon'");
    TRY(obstacles_check(&p->obstacles, box, 0, completion, error));
    completion->bad_parameter = "support";
    TRY(box_admits_range(box, p->support, "the support", error));
    for (int axis = 0; axis < 3; axis++)
        if (p->walls == WALLS_MIRROR && box_has_walls(box, axis) && box_width(box, axis) < 2 * p->support)
            return REJECT(completion, "walls", error,
                          "mirror walls must be two supports apart, not %g (along %c)", box_width(box, axis),
                          AXIS_NAMES[axis]);
    if (!isnan(p->volume))
        return STATUS_OK;
    if (isnan(completion->lattice_spacing))
        return REJECT(completion, "volume", error,
                      "'volume' is needed unless the particles are a lattice scene");
    if (p->support > WIDEST_SUPPORT * completion->lattice_spacing)
        return REJECT(completion, "support", error, "the support is more than %d lattice spacings",
                      WIDEST_SUPPORT);
    p->volume = pbf_lattice_volume(p, box->dimension, completion->lattice_spacing);
    return STATUS_OK;
}

static Laws laws(const Case *setup)
{
    const PbfParameters *p = setup->parameters;
    Laws laws = laws_declare(PARTICLE_LAWS | LAW(ANGULAR_MOMENTUM));
    if (p->viscosity != 0)
        laws_revoke(&laws, LAW(ANGULAR_MOMENTUM),
                    "XSPH viscosity does not act along the line between particles");
    if (p->form == FORM_TEXTBOOK)
        laws_revoke(&laws, LAW(CONVERGENCE) | LAW(ANGULAR_MOMENTUM),
                    "textbook PBF has no useful limit as h -> 0");
    if (p->vorticity != 0)
        laws_revoke(&laws, LAW(MOMENTUM) | LAW(ANGULAR_MOMENTUM),
                    "vorticity confinement does not conserve momentum");
    if (!isnan(p->max_speed))
        laws_revoke(&laws, LAW(MOMENTUM) | LAW(ANGULAR_MOMENTUM) | LAW(DRIFT),
                    "the speed limit singles out a frame of rest");
    laws_respect_boundaries(&p->obstacles, &setup->box, &laws);
    laws_respect_fixed(setup, &laws);
    return laws;
}

static Traits traits(const Case *setup)
{
    const PbfParameters *p = setup->parameters;
    // A mirror wall acts through the particle's image, which is twice as far away.
    return (Traits){.range = p->support,
                    .wall_range = p->walls == WALLS_MIRROR ? p->support / 2 : 0,
                    .velocity_from_positions = true,
                    .has_frame_of_rest = !isnan(p->max_speed),
                    .meets_boundaries_in_turn = true,
                    .freezes_pairs = true,
                    .extent = obstacles_extent(&p->obstacles),
                    .obstacles = &p->obstacles};
}

static Vec outer_force(const Case *setup, size_t i, Vec x)
{
    (void)x;
    const PbfParameters *p = setup->parameters;
    return vec_add(p->gravity, setup->particles.force[i]);
}

static void change_method(void *parameters)
{
    PbfParameters *p = parameters;
    p->iterations++;
}

static bool rescale(Case *setup, Units units)
{
    PbfParameters *p = setup->parameters;
    const double speed = units.length / units.time;
    const bool is_compliant = p->form == FORM_COMPLIANT;
    p->support *= units.length;
    p->volume *= pow(units.length, setup->box.dimension);
    p->compliance /= speed * speed;
    p->epsilon /= units.length * units.length;
    p->gravity = vec_scale(speed / units.time, p->gravity);
    p->viscosity /= is_compliant ? units.time : 1;
    p->tensile *= is_compliant ? speed * speed : units.length * units.length;
    p->vorticity *= speed;
    p->max_speed *= speed;
    return obstacles_rescale(&p->obstacles, units.length);
}

const Model pbf_model = {.name = "pbf",
                         .summary = "position based fluids",
                         .parameters = PARAMETERS,
                         .parameters_size = sizeof(PbfParameters),
                         .complete = complete,
                         .laws = laws,
                         .traits = traits,
                         .outer_force = outer_force,
                         .change_method = change_method,
                         .rescale = rescale,
                         .uses = {.velocity = true, .force = true, .fixed = true}};
