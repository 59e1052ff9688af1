#include "study/generated/parameters.h"

#include "models/boids.h"
#include "models/bounce.h"
#include "models/models.h"
#include "models/pbd.h"
#include "models/pbf.h"
#include "models/xpbd.h"
#include "study/generated/xpbd_constraints.h"
#include "study/generated/xpbd_variants.h"

#define MOST_PAIRS_ITERATED 1e5

// `flip` is left out, since it breaks containment by design.
static const int RESPONSES[] = {RESPONSE_PUSH_OUT, RESPONSE_SETTLE, RESPONSE_REVERSE, RESPONSE_EXACT};

typedef struct {
    const Recipe *recipe;
    const Layout *layout;
    Random *random;
    bool is_rich, is_extended;
    bool is_long;
} Draw;

static double about(const Draw *d, double value)
{
    return value * random_between(d->random, 0.5, 1);
}

static bool by_chance(const Draw *d)
{
    return random_bits(d->random) % 2;
}

static long iterations_of(const Draw *d, long fallback)
{
    const double pushed = d->recipe->pushed[PUSH_ITERATIONS];
    const double most =
        d->recipe->claim->limits.iterations > 0 ? ceil(d->recipe->claim->limits.iterations) : 3;
    if (pushed == 0 && d->is_rich && (double)d->layout->count * d->layout->neighbors > MOST_PAIRS_ITERATED)
        return 1;
    return pushed > 0   ? (long)pushed
           : d->is_rich ? (long)fmin(most, (double)(1 + random_bits(d->random) % 3))
                        : fallback;
}

// Over a long run it acts only toward walls, so that speeds stay bounded. It would also break exact ties.
static Vec gravity_of(const Draw *d)
{
    const Layout *l = d->layout;
    const double size =
        d->recipe->pushed[PUSH_TIES] > 0 ? 0 : about(d, (l->by_laws ? 0.001 : 0.01) / (l->step * l->step));
    Vec gravity = vec_scale(size, random_direction(d->random, l->box.dimension));
    for (int axis = 0; axis < 3 && d->is_long; axis++)
        gravity.e[axis] *= box_has_walls(&l->box, axis);
    return by_chance(d) ? gravity : vec(0, 0, 0);
}

// A fast particle that loses little hits many walls in one step.
static double restitution_of(const Draw *d)
{
    return d->recipe->pushed[PUSH_TRAVEL] > 0 ? 1 - about(d, 0.03) : about(d, 1);
}

static void draw_pbd(const Draw *d, PbdParameters *p)
{
    const Layout *l = d->layout;
    p->sweep = d->recipe->variant % 2 ? SWEEP_JACOBI : SWEEP_LEXICOGRAPHIC;
    p->sweeps = iterations_of(d, p->sweeps);
    if (!d->is_rich)
        return;
    p->radius = 0.5 / l->radius_ratio;
    p->relaxation = about(d, fmin(0.7, 16 / l->neighbors));
    if (d->recipe->pushed[PUSH_TIES] == 0 && by_chance(d))
        p->force = vec_scale(0.2 * l->speed, random_direction(d->random, l->box.dimension));
    if (d->recipe->pushed[PUSH_TIES] == 0 && !d->is_long && random_bits(d->random) % 4 == 0) {
        p->attraction = about(d, fmin(0.5 * l->speed, 0.1 / l->step) / box_longest_side(&l->box));
        p->center = box_point(&l->box, vec(0.4, 0.7, 0.55));
    }
    if (!d->is_extended)
        return;
    if (by_chance(d))
        p->adhesion = about(d, 0.1 / l->step / l->mass_ratio / l->neighbors);
    // Its order follows the ranks, so that no part of a large system can be probed alone.
    if (p->sweep == SWEEP_LEXICOGRAPHIC && l->count < 4096)
        p->sweep = SWEEP_SHUFFLED;
    if (d->recipe->level == PARAMETERS_NOISY) {
        p->diffusion = about(d, 0.002 / l->step / l->mass_ratio);
        p->seed = (uint32_t)random_bits(d->random);
    }
}

static void draw_pbf(const Draw *d, PbfParameters *p)
{
    const Layout *l = d->layout;
    const double h = l->step;
    p->form = d->recipe->variant % 2 ? FORM_TEXTBOOK : FORM_COMPLIANT;
    p->kernel = d->recipe->variant / 2 ? KERNEL_POLY6_SPIKY : KERNEL_WENDLAND;
    p->support = 1;
    p->volume = fmin(pow(l->spacing, l->box.dimension), 0.25) * random_between(d->random, 1, 1.2);
    p->iterations = iterations_of(d, p->iterations);
    // An explicit scheme is stable only if the compliance outweighs the squared gradients.
    p->epsilon = about(d, l->by_laws ? 400 : 16);
    p->compliance = p->epsilon * h * h;
    if (!d->is_rich)
        return;
    const double per_step = p->form == FORM_COMPLIANT ? 1 / h : 1;
    p->gravity = gravity_of(d);
    p->one_sided = random_bits(d->random) % 4 == 0;
    p->viscosity = about(d, 0.1 * per_step);
    p->tensile = by_chance(d) ? about(d, (l->by_laws ? 0.0002 : 0.002) * per_step * per_step) : 0;
    // The curl has relative velocities of its own, which must feel the speed of an image.
    p->vorticity = (by_chance(d) || l->box.shear != 0) && !d->is_long ? about(d, 0.05 / h) : 0;
    p->max_speed =
        random_bits(d->random) % 4 == 0 ? about(d, 1.5) * (l->speed + vec_norm(l->drift)) : (double)NAN;
    p->walls = d->is_extended ? WALLS_MIRROR : WALLS_CLAMP;
}

static void draw_boids(const Draw *d, BoidsParameters *p)
{
    const Layout *l = d->layout;
    p->rules = d->recipe->variant % 2 ? RULES_CUCKER_SMALE : RULES_REYNOLDS;
    p->response = RESPONSES[d->recipe->variant / 2];
    p->speed = 0.9 * l->speed + vec_norm(l->drift);
    p->min_speed = 0.2 * p->speed;
    // A long run must not align the flock, after which no boid would steer.
    p->coupling = about(d, fmin(0.25, 16 / (double)l->steps) / l->step / l->neighbors);
    if (!d->is_rich)
        return;
    p->min_speed = about(d, 0.7 * p->speed);
    p->alignment = about(d, 3);
    p->cohesion = about(d, 3);
    p->separation = about(d, 4);
    p->restitution = restitution_of(d);
    if (d->is_extended) {
        p->target = box_point(&l->box, vec(0.9, 0.2, 0.55));
        p->target_weight = about(d, by_chance(d) ? 1 : -1);
        p->target_wander = about(d, 2);
        p->target_frequency = about(d, fmin(0x1p-4 / l->step, 0x1p22 / l->start)); // its path has an end
    }
}

static void draw_bounce(const Draw *d, BounceParameters *p)
{
    const Layout *l = d->layout;
    const int variant = d->recipe->variant;
    p->response = variant % 2 ? RESPONSE_EXACT : RESPONSES[variant / 2 % 3];
    p->integrator = variant / 6;
    p->gravity = gravity_of(d);
    if (!d->is_rich)
        return;
    p->restitution = restitution_of(d);
    if (d->is_extended && !l->by_laws) {
        p->obstacles.sphere_count = 1;
        p->obstacles.spheres[0] = (Sphere){box_point(&l->box, vec(0.45, 0.5, 0.55)), about(d, 0.75), false};
    }
}

// A plane cuts off the box's first corner, if the seams allow one.
static void draw_obstacles(const Draw *d, Obstacles *obstacles)
{
    const Box *box = &d->layout->box;
    Vec normal = vec(0, 0, 0);
    for (int axis = 0; axis < box->dimension; axis++)
        normal.e[axis] = box->periodic[axis] && !d->layout->is_free ? 0 : about(d, 2);
    obstacles->planes[0] = (Plane){vec_step(box->origin, 0.75, vec_unit(normal)), normal};
    obstacles->plane_count =
        !vec_is_zero(normal) && by_chance(d) && !(box_is_tilted(box) && box_has_open_axis(box));
    const double largest = box_is_upright(box) ? 0.75 : fmin(0.75, box_longest_range(box) - 0.5);
    obstacles->spheres[0] = (Sphere){box_point(box, vec(0.45, 0.5, 0.55)), about(d, largest), false};
    obstacles->sphere_count = obstacles->plane_count == 0 || by_chance(d);
}

static void draw_xpbd(const Draw *d, XpbdParameters *p)
{
    const XpbdVariant *variant = xpbd_variant(d->recipe);
    p->sweep = d->recipe->variant % 2 ? XPBD_JACOBI : variant->is_colored ? XPBD_COLORED : XPBD_LISTED;
    p->form = variant->is_classic ? XPBD_CLASSIC : XPBD_COMPLIANT;
    p->integrator = variant->is_bdf2 ? XPBD_BDF2 : XPBD_EULER;
    p->iterations = iterations_of(d, p->iterations);
    if (!d->is_rich)
        return;
    p->gravity = d->is_long && d->layout->is_free ? vec(0, 0, 0) : gravity_of(d);
    if (p->sweep == XPBD_JACOBI)
        p->relaxation = about(d, 1.0 / MOST_GENERATED_CONSTRAINTS);
    if (variant->is_classic)
        p->stiffness = about(d, 1);
    if (variant->held == HELD_BY_SPRINGS || variant->is_bdf2)
        return;
    // Only friction feels the speed of an image or of a wall.
    const bool needs_friction = d->layout->box.shear != 0 || d->layout->moving_walls != 0;
    p->friction = random_bits(d->random) % 3 || needs_friction ? about(d, 0.8) : 0;
    if (d->is_extended && !d->layout->by_laws)
        draw_obstacles(d, &p->obstacles);
}

void parameters_draw(const Recipe *recipe, const Layout *layout, Random *random, void *parameters)
{
    const Draw draw = {recipe,
                       layout,
                       random,
                       recipe->level >= PARAMETERS_RICH,
                       recipe->level >= PARAMETERS_EXTENDED,
                       recipe->pushed[PUSH_STEPS] > 0};
    const Model *model = recipe->family->model;
    if (model == &pbd_model)
        draw_pbd(&draw, parameters);
    else if (model == &pbf_model)
        draw_pbf(&draw, parameters);
    else if (model == &boids_model)
        draw_boids(&draw, parameters);
    else if (model == &bounce_model)
        draw_bounce(&draw, parameters);
    else if (model == &xpbd_model)
        draw_xpbd(&draw, parameters);
}
