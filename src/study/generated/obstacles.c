#include "study/generated/obstacles.h"

#include "models/models.h"
#include "models/own.h"
#include "util/text.h"

// In ranges. Two walls that swing toward each other still leave room for a particle.
#define AMPLITUDE 0.4
#define PISTON_STROKE 0.6

#define DEEPEST_START 0.3 // in ranges, within an obstacle

// The sphere lies across every seam. In odd forms it is hollow, and nearly as large as it may be.
static void add_seam_sphere(const GeneratedCase *generated, double range, Random *random, Case *setup)
{
    const Recipe *recipe = &generated->recipe;
    const Box *box = &setup->box;
    Obstacles *all = obstacles_of(setup);
    // A ball that slides around a sphere many times in a step is beyond the `exact` response.
    const bool hollow =
        recipe->form % 2 && !(setup->model == &bounce_model && recipe->pushed[PUSH_TRAVEL] > 0);
    Vec fractions = vec(0, 0, 0), normal = vec(0, 0, 0);
    for (int axis = 0; axis < box->dimension; axis++) {
        fractions.e[axis] = box->periodic[axis] ? 0 : 0.5;
        normal.e[axis] = box->periodic[axis] ? 0 : random_between(random, 1, 2);
    }
    const Vec center =
        vec_step(box_point(box, fractions), 0.3 * range, random_in_cube(random, box->dimension));
    const double largest = box_longest_range(box) - (hollow ? 0 : range / 2);
    all->spheres[0] = (Sphere){center, largest * random_between(random, hollow ? 0.9 : 0.5, 0.999), hollow};
    all->sphere_count = 1;
    all->planes[0] = (Plane){vec_step(box->origin, 0.5 * range, vec_unit(normal)), normal};
    all->plane_count = recipe->variant % 2 && !vec_is_zero(normal) &&
                       claim_takes(recipe->claim, TAKES_PLANES) &&
                       !(box_is_tilted(box) && box_has_open_axis(box));
}

// The first wall is a piston, and the others swing. All of them also move along themselves.
static Status add_moving_wall(const Layout *l, Units units, int wall, Random *random, Case *setup,
                              Error *error)
{
    Obstacles *all = obstacles_of(setup);
    const bool is_piston = all->moving_wall_count == 0;
    MovingWall *moving = &all->moving_walls[all->moving_wall_count++];
    moving->wall = wall;
    moving->displacement.dimension = setup->box.dimension;
    const double fastest = fmin(l->speed, 0.125 / l->step) * units.length / units.time;
    for (int axis = 0; axis < setup->box.dimension; axis++) {
        const bool is_normal = axis == wall / 2,
                   is_backward = is_normal ? wall % 2 == 1 : random_bits(random) % 2 == 1;
        const double amplitude = AMPLITUDE * units.length, sign = is_backward ? -1 : 1,
                     speed = fastest * random_between(random, 0.5, 1),
                     steady =
                         is_normal ? fmin(speed, PISTON_STROKE * units.length / case_duration(setup)) : speed;
        char clock[48] = "t", text[128];
        if (setup->start > 0)
            FORMAT(clock, "(t - %.17g)", setup->start);
        if (is_piston)
            FORMAT(text, "%.4g*%s", sign * steady, clock);
        else
            FORMAT(text, "%.4g*sin(%.4g*%s)", sign * amplitude, speed / amplitude, clock);
        TRY(formula_parse(&moving->displacement.axes[axis], text, ONLY(VARIABLE_T), NULL, error));
    }
    return STATUS_OK;
}

Status generated_obstacles_add(const GeneratedCase *generated, Units units, Case *setup, Error *error)
{
    Random random = {.seed = generated->recipe.seed + UINT64_C(1)};
    if (generated->recipe.pushed[PUSH_SEAM_SPHERE] > 0)
        add_seam_sphere(generated, units.length, &random, setup);
    for (int wall = 0; wall < MAX_WALLS; wall++)
        if (generated->layout.moving_walls >> wall & 1)
            TRY(add_moving_wall(&generated->layout, units, wall, &random, setup, error));
    return STATUS_OK;
}

// The particles come to lie across a face, and the outer third of them goes on far beyond it. Groups stay
// whole.
static void move_out(const GeneratedCase *generated, Units units, int axis, Case *setup)
{
    const Layout *l = &generated->layout;
    const Box *box = &setup->box;
    const Obstacles *obstacles = obstacles_of(setup);
    // A plane closes the lower side.
    const bool is_down = (generated->recipe.seed >> axis & 1) && !(obstacles && obstacles->plane_count > 0);
    const double side = box_side(box, axis), far = l->beyond * l->range * units.length;
    Particles *p = &setup->particles;
    for (size_t i = 0; i < p->count; i++) {
        const double fraction = box_fractions(box, p->x[i]).e[axis];
        const bool goes_far = l->group > 0 || (is_down ? 1 - fraction : fraction) > 2.0 / 3;
        p->x[i] = vec_step(p->x[i], (is_down ? -1 : 1) * (0.5 + goes_far * far / side), box_edge(box, axis));
        box_wrap_particle(box, &p->x[i], &p->v[i], NULL);
    }
}

static Status drop_buried(const GeneratedCase *generated, Units units, Case *setup, Error *error)
{
    const Layout *l = &generated->layout;
    const Traits traits = setup->model->traits(setup);
    const Particles *p = &setup->particles;
    const double margin = setup->model == &own_model ? l->spacing / 2
                          : l->by_laws               ? 0
                                                     : -DEEPEST_START * units.length;
    Pool pool = {0};
    bool *keep = POOL_NEW(&pool, bool, p->count);
    if (!keep)
        return OUT_OF_MEMORY(error);
    Boundaries all;
    boundaries_list(&all, &setup->box, traits.obstacles);
    size_t nearest;
    for (size_t i = 0; i < p->count; i++)
        keep[i] = boundaries_clearance(&all, p->x[i], &nearest) >=
                  margin + (traits.hard_spheres && setup->model != &own_model ? p->radius[i] : 0);
    const Status status = case_keep_particles(setup, keep, error);
    pool_free(&pool);
    return status;
}

Status generated_particles_fit(const GeneratedCase *generated, Units units, Case *setup, bool *changed,
                               Error *error)
{
    const Recipe *recipe = &generated->recipe;
    const bool is_open = recipe->pushed[PUSH_OPEN] > 0;
    const bool has_obstacles = recipe->pushed[PUSH_SEAM_SPHERE] > 0 ||
                               (setup->model == &own_model && world_has_obstacles(&recipe->claim->world));
    *changed = is_open || has_obstacles;
    for (int axis = 0; axis < setup->box.dimension && is_open; axis++)
        if (setup->box.open[axis])
            move_out(generated, units, axis, setup);
    return has_obstacles ? drop_buried(generated, units, setup, error) : STATUS_OK;
}
