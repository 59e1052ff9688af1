#include "study/claims/own_experiments.h"

#include "study/claims/own_pairs.h"
#include "study/claims/own_places.h"
#include "util/number.h"
#include "util/text.h"

// A run's particles times its steps. It matters only to a solver that takes one large count.
#define MOST_STATES 1e6

// A crowded group has this share of the usual spacing, and takes steps this much shorter, since its forces
// may be vast.
#define CROWDED_SPACING 0.5
#define CROWDED_STEP 0x1p-6

// In ranges. Two groups that start this far apart are on no list of neighbors when they meet.
#define GAP 2

// In sides of the box. A sheared run starts after this much sliding, and so passes half a side, where codes
// flip their box.
#define LATE_SLIDE 1000.5

#define SEAM_CHECKS "continuity, translation, mirror, rotation, drift, relabeling, restart, momentum, energy"

typedef struct {
    const char *name, *summary, *place, *checks;
    double count, spacing, step;
    double travel, fewest_steps, most_steps; // in spacings, how far the run should take a particle
    bool ends_with_fall;                     // a fall counts as travel too
    bool tries_lattice;                      // where the box allows it
    Vec drift;
    Box box;
    Targets targets; // take the place of `place`
} Plan;

typedef struct {
    const Claim *claim;
    int dimension;
    AddExperiment *add;
    void *context;
} Writer;

static void write_vector(Text *text, const char *key, Vec value, int dimension)
{
    text_printf(text, "%s: [", key);
    for (int axis = 0; axis < dimension; axis++)
        text_printf(text, "%s%s", number_exact(value.e[axis]).text, axis + 1 < dimension ? ", " : "], ");
}

static void write_axes(Text *text, const char *key, const bool *chosen, int dimension)
{
    text_printf(text, "%s: [", key);
    for (int axis = 0; axis < dimension; axis++)
        text_printf(text, "%s%s", chosen[axis] ? "true" : "false", axis + 1 < dimension ? ", " : "]");
}

static void write_box(Text *text, const Box *box)
{
    text_printf(text, "box: {");
    write_vector(text, "size", box_sides(box), box->dimension);
    write_vector(text, "origin", box->origin, box->dimension);
    if (box_is_tilted(box))
        write_vector(text, "tilt", box_tilt(box), box->dimension == 2 ? 1 : 3);
    text_printf(text, "shear: %s, ", number_exact(box->shear).text);
    write_axes(text, "periodic", box->periodic, box->dimension);
    write_axes(text, ", open", box->open, box->dimension);
    text_printf(text, "}\n");
}

static void write_targets(Text *text, const Targets *targets, int dimension)
{
    text_printf(text, "groups: [");
    for (size_t k = 0; k < targets->count; k++) {
        text_printf(text, "%s{", k > 0 ? ", " : "");
        write_vector(text, "center", targets->items[k].center, dimension);
        write_vector(text, "heading", targets->items[k].heading, dimension);
        text_printf(text, "}");
    }
    text_printf(text, "], ");
}

static void write_time(Text *text, double start, double step, double duration)
{
    text_printf(text, "time: {start: %s, step: %s, end: %s}\n", number_exact(start).text,
                number_exact(step).text, number_exact(start + duration).text);
}

// Frees the text.
static Status add_experiment(const Writer *writer, const char *kind, Text *text, Error *error)
{
    char name[32];
    FORMAT(name, "own-%s-%dd", kind, writer->dimension);
    const Status status =
        text->failed ? OUT_OF_MEMORY(error) : writer->add(writer->context, name, text_string(text), error);
    text_free(text);
    return status;
}

static double count_of(const Claim *claim, double wanted)
{
    if (claim->world.count > 0)
        return (double)claim->world.count;
    return claim->limits.particles > 0 ? fmin(wanted, claim->limits.particles) : wanted;
}

// A multiple of 8, so that a ladder can compare 8 frames.
static double steps_of(const World *world, const Plan *plan, double count)
{
    const double g = plan->ends_with_fall ? vec_norm(world->gravity) : 0,
                 distance = plan->travel * world->spacing;
    const double time = 2 * distance / (world->speed + sqrt(world->speed * world->speed + 2 * g * distance));
    const double steps = fmax(plan->fewest_steps, fmin(plan->most_steps, time / plan->step));
    return 8 * ceil(fmin(steps, MOST_STATES / count) / 8);
}

// It is no round number, which a float would hold exactly. A very slow shear starts earlier, so that the
// clock still tells the steps apart.
static double start_of(const Box *box, double step, double duration)
{
    const double late = LATE_SLIDE * box_side(box, 0) / fabs(box->shear * box_side(box, 1));
    return box->shear == 0 ? 0 : fmax(0, fmin(late, 0x1p30 * step) - (sqrt(2) - 1) * duration);
}

static Status write_plan(const Writer *writer, const Plan *plan, Error *error)
{
    const World *world = &writer->claim->world;
    const int dimension = writer->dimension;
    const double count = count_of(writer->claim, plan->count);
    Text text = {0};
    const bool has_lattice =
        plan->tries_lattice && (plan->box.shear != 0 || (box_is_tilted(&plan->box) && world->resizable));
    text_printf(&text, "summary: %s\nmodel: own\ndimension: %d\nskip_unsuited: true\nchecks: [%s%s]\n",
                plan->summary, dimension, plan->checks, has_lattice ? ", lattice" : "");
    if (plan->box.bounded)
        write_box(&text, &plan->box);
    text_printf(&text, "particles: {scene: clusters, place: %s, count: %.0f, spacing: %s, ", plan->place,
                count, number_exact(plan->spacing).text);
    if (plan->targets.count > 0)
        write_targets(&text, &plan->targets, dimension);
    write_vector(&text, "drift", plan->drift, dimension);
    write_vector(&text, "gravity", world->gravity, dimension);
    text_printf(&text, "speed: %s, gap: %s, lead: %s}\n", number_exact(world->speed).text,
                number_exact(GAP * world->range).text, number_exact(4 * plan->step).text);
    const Obstacles *obstacles = world->obstacles[dimension];
    const double duration = plan->step * steps_before_walls_close(&plan->box, obstacles, plan->step,
                                                                  steps_of(world, plan, count));
    const double start =
        obstacles && obstacles->moving_wall_count > 0 ? 0 : start_of(&plan->box, plan->step, duration);
    write_time(&text, start, plan->step, duration);
    return add_experiment(writer, plan->name, &text, error);
}

// Its twin moves the pairs off the seams.
static Status write_pairs(const Writer *writer, const char *name, const char *summary, const Box *box,
                          Pairs pairs, Error *error)
{
    const Claim *claim = writer->claim;
    const size_t count = (size_t)count_of(claim, (double)pairs.count) / 2 * 2;
    if (count == 0 || claim->world.count > 0)
        return STATUS_OK;
    Text text = {0};
    text_printf(&text,
                "summary: %s\nmodel: own\ndimension: %d\nskip_unsuited: true\n"
                "checks: [translation: {seam: false, steps: %.0f}]\n",
                summary, box->dimension, pairs.steps);
    write_box(&text, box);
    text_printf(&text, "particles:\n  list:\n");
    for (size_t i = 0; i < count; i++)
        for (int axis = 0; axis < box->dimension; axis++)
            text_printf(&text, "%s%c: %s, v%c: %s%s", axis == 0 ? "    - {" : ", ", AXIS_NAMES[axis],
                        number_exact(pairs.x[i].e[axis]).text, AXIS_NAMES[axis],
                        number_exact(pairs.v[i].e[axis]).text, axis + 1 == box->dimension ? "}\n" : "");
    write_time(&text, pairs.start, claim->world.step, pairs.steps * claim->world.step);
    return add_experiment(writer, name, &text, error);
}

// Each side is twice the next, so that the faces lean far although no tilt reaches half a side. Cells that
// are sized without one of the tilts are then much too thin. The usual box stays if the solver may not take
// this one.
static Box steep_box(const Writer *writer, Box usual)
{
    const Claim *claim = writer->claim;
    const SolverLimits *limits = &claim->limits;
    const bool is_2d = usual.dimension == 2;
    const double range = claim->world.range, share = limits->tilt > 0 ? fmin(0.45, limits->tilt) : 0.45,
                 height = (is_2d ? 6.25 : 12.5) * range, extent = 2 * height * (1 + 2 * share);
    if (!claim->world.resizable ||
        !(usual.periodic[0] && usual.periodic[1] && (is_2d || usual.periodic[2])) ||
        (limits->cells > 0 && extent > limits->cells * range) ||
        (limits->distance > 0 && vec_largest(usual.origin) + extent > limits->distance * range))
        return usual;
    Box box = box_upright(usual.dimension, usual.origin, vec(2 * height, height, height / 2), "all");
    box_set_tilt(&box, vec_scale(share * height, is_2d ? vec(2, 0, 0) : vec(2, -2, 1)));
    return box;
}

static Status write_pairs_in_tilt(const Writer *writer, const Box *usual, Error *error)
{
    const Box box = steep_box(writer, *usual);
    return write_pairs(writer, "faces", "pairs nearly a range apart, across each face of a tilted box", &box,
                       pairs_across_faces(&box, &writer->claim->world), error);
}

static Status write_pairs_in_shear(const Writer *writer, const Box *box, Error *error)
{
    const World *world = &writer->claim->world;
    TRY(write_pairs(writer, "lap", "a pair on the corner, as the images complete a side of slide", box,
                    pair_at_lap(box, world), error));
    return write_pairs(writer, "resting", "a pair at rest, which the sliding seam brings together", box,
                       pair_at_rest(box, world), error);
}

// Jitter can put a third more neighbors around a particle than the mean.
static double crowded_spacing(const Claim *claim, int dimension)
{
    const World *world = &claim->world;
    const double ball = unit_ball_volume(dimension);
    const double least = claim->limits.neighbors > 0
                             ? world->range * pow(1.5 * ball / claim->limits.neighbors, 1.0 / dimension)
                             : 0;
    return fmin(world->spacing, fmax(CROWDED_SPACING * world->spacing, least));
}

// A few ranges along each periodic axis, so that every particle is near a seam.
static Box small_box(const World *world, Box box)
{
    const Box usual = box;
    Vec tilt = box_tilt(&usual);
    for (int axis = 0; axis < box.dimension; axis++)
        if (box.periodic[axis])
            box_set_side(&box, axis,
                         world->spacing * (ceil(2.5 * world->range / world->spacing) + 0.25 + 0.125 * axis));
    // A tilt of this share leaves every width above two ranges.
    for (int k = 0; k < 3; k++)
        tilt.e[k] = tilt.e[k] == 0 ? 0 : copysign(0.3 * box_side(&box, k == 0 ? 1 : 2), tilt.e[k]);
    if (!world->obstacles[box.dimension])
        box_set_tilt(&box, tilt);
    return box_longest_range(&box) > world->range ? box : usual;
}

// Periodic along every axis, and wide enough for several cells and for the particles.
static Box upright_box(const Writer *writer)
{
    const World *world = &writer->claim->world;
    const Box usual = world_box(world, writer->dimension);
    const double least =
        fmax(6.25 * world->range,
             world->spacing * (1.25 + ceil(pow(count_of(writer->claim, 64), 1.0 / usual.dimension))));
    Vec sides = box_sides(&usual);
    for (int axis = 0; axis < usual.dimension; axis++)
        sides.e[axis] = fmax(sides.e[axis], least);
    return box_upright(usual.dimension, usual.origin, sides, "all");
}

static Status write_open(const Writer *writer, Plan plan, Error *error)
{
    plan.name = "open";
    plan.summary = "groups thrown out through each open face";
    plan.checks = "locality, translation: {seam: false}, mirror, drift, relabeling, momentum: {seam: false}";
    plan.targets = targets_at_open_faces(&plan.box, writer->claim->world.spacing);
    plan.count = fmin(plan.count, 32);
    plan.travel = 2.5;
    plan.most_steps = 1024;
    return write_plan(writer, &plan, error);
}

// The boundaries that a resizable world lists under `supports`, and that its own box does not have.
static Status write_other_boxes(const Writer *writer, const Plan *seams, Error *error)
{
    const Claim *claim = writer->claim;
    const unsigned wanted = ~(claim->lacks | box_extensions(&seams->box));
    Plan tilted = *seams;
    tilted.box = upright_box(writer);
    tilted.count = 64;
    Plan sheared = tilted, open = tilted;
    const Vec sides = box_sides(&tilted.box);

    tilted.name = "tilted";
    tilted.summary = "a group on the corner of a tilted box";
    box_set_tilt(&tilted.box, vec(0.45 * fmin(sides.e[0], sides.e[1]), -0.35 * fmin(sides.e[0], sides.e[2]),
                                  0.4 * fmin(sides.e[1], sides.e[2])));
    if (wanted & TAKES_TILT) {
        TRY(write_plan(writer, &tilted, error));
        TRY(write_pairs_in_tilt(writer, &tilted.box, error));
    }

    sheared.name = "sheared";
    sheared.summary = "a group on the sliding seam, after a long shear";
    sheared.box.shear = claim->world.speed / sides.e[1];
    if (wanted & TAKES_SHEAR) {
        TRY(write_plan(writer, &sheared, error));
        TRY(write_pairs_in_shear(writer, &sheared.box, error));
    }

    open.ends_with_fall = false;
    open.box.periodic[1] = false;
    open.box.open[1] = true;
    return wanted & TAKES_OPEN ? write_open(writer, open, error) : STATUS_OK;
}

// For what the world's own box is, and for what it may become.
static Status write_kinds_of_box(const Writer *writer, const Plan *usual, const Plan *seams, Error *error)
{
    const Box *box = &usual->box;
    if (box_has_open_axis(box))
        TRY(write_open(writer, *usual, error));
    if (box->shear != 0)
        TRY(write_pairs_in_shear(writer, box, error));
    if (box_is_tilted(box))
        TRY(write_pairs_in_tilt(writer, box, error));
    return writer->claim->world.resizable ? write_other_boxes(writer, seams, error) : STATUS_OK;
}

static Status write_tiles(const Writer *writer, Plan tiles, Error *error)
{
    const World *world = &writer->claim->world;
    const Obstacles *obstacles = world->obstacles[writer->dimension];
    tiles.ends_with_fall = true;
    tiles.name = "tiles";
    tiles.summary = "a group in a box only a few ranges wide";
    tiles.checks = "translation, tiling, momentum";
    tiles.box = small_box(world, tiles.box);
    tiles.count = fmin(capacity_of(&tiles.box, obstacles, world->spacing), count_of(writer->claim, 1000) / 8);
    tiles.count = fmax(2, floor(fmin(64, tiles.count)));
    tiles.targets = target_among_obstacles(&tiles.box, obstacles, world->spacing, false);
    if (box_has_seam(&tiles.box) && world->resizable && world->count == 0 &&
        !(obstacles && obstacles->sphere_count > 0))
        TRY(write_plan(writer, &tiles, error));
    return STATUS_OK;
}

static Status write_dimension(const Writer *writer, Error *error)
{
    const World *world = &writer->claim->world;
    const Box box = world_box(world, writer->dimension);
    const Obstacles *obstacles = world->obstacles[writer->dimension];
    const double capacity = capacity_of(&box, obstacles, world->spacing);
    const Plan usual = {.place = "seams",
                        .count = fmin(capacity, fmax(8, fmin(64, floor(capacity / 4)))),
                        .spacing = world->spacing,
                        .step = world->step,
                        .travel = 0.5,
                        .fewest_steps = 16,
                        .most_steps = 128,
                        .box = box,
                        .targets = target_among_obstacles(&box, obstacles, world->spacing, false)};
    bool has_walls = false;
    Plan center = usual, seams = usual, walls = usual, crowded = usual, lasting = usual;
    for (int axis = 0; axis < box.dimension; axis++) {
        has_walls |= box_has_walls(&box, axis);
        lasting.drift.e[axis] = box.periodic[axis] ? world->speed * vec(0.5, -0.4, 0.3).e[axis] : 0;
    }

    center.ends_with_fall = seams.ends_with_fall = true;

    center.name = center.place = "center";
    center.targets = target_among_obstacles(&box, obstacles, world->spacing, true);
    if (obstacles)
        center.count =
            fmin(center.count, count_out_of_reach(&box, obstacles, world, center.targets.items[0].center));
    center.summary = "a group in the middle of the solver's world";
    center.checks = "continuity, repeat, locality, translation: {seam: false}, mirror, rotation, drift, "
                    "relabeling, restart, momentum: {seam: false}, angular-momentum, energy, convergence";
    TRY(write_plan(writer, &center, error));

    seams.name = "seams";
    seams.tries_lattice = true;
    seams.summary = "a group on the corner of all seams";
    seams.checks = writer->claim->wraps ? SEAM_CHECKS ", containment" : SEAM_CHECKS;
    if (box_has_seam(&box))
        TRY(write_plan(writer, &seams, error));

    walls.name = walls.place = "walls";
    walls.summary = "groups thrown at each wall and at two corners";
    walls.checks = "mirror, rotation, relabeling, containment";
    walls.count = fmin(capacity, 32);
    walls.travel = 2.5;
    walls.most_steps = 4096;
    walls.targets.count = 0;
    if (has_walls && walls_are_exposed(&box, obstacles))
        TRY(write_plan(writer, &walls, error));

    Plan thrown = walls;
    thrown.name = "obstacles";
    thrown.summary = "particles thrown at each plane, sphere and moving wall";
    thrown.checks = "relabeling, containment";
    thrown.targets = targets_at_obstacles(&box, obstacles, world->spacing);
    thrown.count = fmin(capacity, fmax(32, 2 * (double)thrown.targets.count));
    thrown.travel = 4;
    if (thrown.targets.count > 0)
        TRY(write_plan(writer, &thrown, error));

    if (!obstacles)
        TRY(write_kinds_of_box(writer, &usual, &seams, error));

    TRY(write_tiles(writer, usual, error));

    crowded.name = "crowded";
    crowded.summary = "a group at up to twice the usual closeness, with a short step";
    crowded.checks = "repeat, translation, mirror, relabeling, momentum";
    crowded.spacing = crowded_spacing(writer->claim, writer->dimension);
    crowded.count = fmin(capacity_of(&box, obstacles, crowded.spacing), writer->dimension == 2 ? 300 : 600);
    crowded.step *= CROWDED_STEP;
    crowded.fewest_steps = crowded.most_steps = 8;
    TRY(write_plan(writer, &crowded, error));

    lasting.name = "long";
    lasting.summary = "two groups that travel for many steps, and collide";
    lasting.place = "apart";
    lasting.targets = targets_apart(&box, obstacles, world);
    lasting.checks =
        "translation: {steps: 1024}, drift: {steps: 1024}, restart: {steps: 1024}, momentum, containment";
    lasting.travel = 3 + 1.5 * GAP * world->range / world->spacing;
    lasting.fewest_steps = 256;
    lasting.most_steps = 1024;
    return write_plan(writer, &lasting, error);
}

Status own_experiments_list(const Claim *claim, AddExperiment *add, void *context, Error *error)
{
    for (int dimension = 2; dimension <= 3; dimension++)
        if (claim->takes_dimension[dimension])
            TRY(write_dimension(&(Writer){claim, dimension, add, context}, error));
    return STATUS_OK;
}
