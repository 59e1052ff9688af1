#include "study/claims/own_experiments.h"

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

#define SEAM_CHECKS "continuity, translation, mirror, rotation, drift, relabeling, restart, momentum, energy"

typedef struct {
    const char *name, *summary, *place, *checks;
    double count, spacing, step;
    double travel, fewest_steps, most_steps; // in spacings, how far the run should take a particle
    bool ends_with_fall;                     // a fall counts as travel too
    Vec drift;
    Box box;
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

static Status write_plan(const Writer *writer, const Plan *plan, Error *error)
{
    const World *world = &writer->claim->world;
    const int dimension = writer->dimension;
    const double count = count_of(writer->claim, plan->count);
    Text text = {0};
    text_printf(&text, "summary: %s\nmodel: own\ndimension: %d\nskip_unsuited: true\nchecks: [%s]\n",
                plan->summary, dimension, plan->checks);
    if (plan->box.bounded) {
        text_printf(&text, "box: {");
        write_vector(&text, "size", box_sides(&plan->box), dimension);
        write_vector(&text, "origin", plan->box.origin, dimension);
        text_printf(&text, "periodic: [");
        for (int axis = 0; axis < dimension; axis++)
            text_printf(&text, "%s%s", plan->box.periodic[axis] ? "true" : "false",
                        axis + 1 < dimension ? ", " : "]}\n");
    }
    text_printf(&text, "particles: {scene: clusters, place: %s, count: %.0f, spacing: %s, ", plan->place,
                count, number_exact(plan->spacing).text);
    write_vector(&text, "drift", plan->drift, dimension);
    write_vector(&text, "gravity", world->gravity, dimension);
    text_printf(&text, "speed: %s, gap: %s, lead: %s}\n", number_exact(world->speed).text,
                number_exact(GAP * world->range).text, number_exact(4 * plan->step).text);
    text_printf(&text, "time: {step: %s, end: %s}\n", number_exact(plan->step).text,
                number_exact(steps_of(world, plan, count) * plan->step).text);
    char name[32];
    FORMAT(name, "own-%s-%dd", plan->name, dimension);
    const Status status =
        text.failed ? OUT_OF_MEMORY(error) : writer->add(writer->context, name, text_string(&text), error);
    text_free(&text);
    return status;
}

// How many particles fill the box at this spacing.
static double capacity_of(const Box *box, double spacing)
{
    double sites = box->bounded ? 1 : (double)INFINITY;
    for (int axis = 0; axis < box->dimension && box->bounded; axis++)
        sites *= fmax(1, floor(box_side(box, axis) / spacing) - box_has_walls(box, axis));
    return sites;
}

// Jitter can put a third more neighbors around a particle than the mean.
static double crowded_spacing(const Claim *claim, int dimension)
{
    const World *world = &claim->world;
    const double ball = dimension == 2 ? M_PI : 4 * M_PI / 3;
    const double least = claim->limits.neighbors > 0
                             ? world->range * pow(1.5 * ball / claim->limits.neighbors, 1.0 / dimension)
                             : 0;
    return fmin(world->spacing, fmax(CROWDED_SPACING * world->spacing, least));
}

// A few ranges along each periodic axis, so that every particle is near a seam.
static Box small_box(const World *world, Box box)
{
    for (int axis = 0; axis < box.dimension; axis++)
        if (box.periodic[axis])
            box_set_side(&box, axis,
                         world->spacing * (ceil(2.5 * world->range / world->spacing) + 0.25 + 0.125 * axis));
    return box;
}

static Status write_dimension(const Writer *writer, Error *error)
{
    const World *world = &writer->claim->world;
    const Box box = world_box(world, writer->dimension);
    const double capacity = capacity_of(&box, world->spacing);
    const Plan usual = {.place = "seams",
                        .count = fmin(capacity, fmax(8, fmin(64, floor(capacity / 4)))),
                        .spacing = world->spacing,
                        .step = world->step,
                        .travel = 0.5,
                        .fewest_steps = 16,
                        .most_steps = 128,
                        .box = box};
    bool has_walls = false;
    Plan center = usual, seams = usual, walls = usual, crowded = usual, lasting = usual, tiles = usual;
    for (int axis = 0; axis < box.dimension; axis++) {
        has_walls |= box_has_walls(&box, axis);
        lasting.drift.e[axis] = box.periodic[axis] ? world->speed * vec(0.5, -0.4, 0.3).e[axis] : 0;
    }

    center.ends_with_fall = seams.ends_with_fall = tiles.ends_with_fall = true;

    center.name = center.place = "center";
    center.summary = "a group in the middle of the solver's world";
    center.checks = "continuity, repeat, locality, translation: {seam: false}, mirror, rotation, drift, "
                    "relabeling, restart, momentum: {seam: false}, angular-momentum, energy, convergence";
    TRY(write_plan(writer, &center, error));

    seams.name = "seams";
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
    if (has_walls)
        TRY(write_plan(writer, &walls, error));

    tiles.name = "tiles";
    tiles.summary = "a group in a box only a few ranges wide";
    tiles.checks = "translation, tiling, momentum";
    tiles.box = small_box(world, box);
    tiles.count = fmin(capacity_of(&tiles.box, world->spacing), count_of(writer->claim, 1000) / 8);
    tiles.count = fmax(2, floor(fmin(64, tiles.count)));
    if (box_has_seam(&box) && world->resizable && world->count == 0)
        TRY(write_plan(writer, &tiles, error));

    crowded.name = "crowded";
    crowded.summary = "a group at up to twice the usual closeness, with a short step";
    crowded.checks = "repeat, translation, mirror, relabeling, momentum";
    crowded.spacing = crowded_spacing(writer->claim, writer->dimension);
    crowded.count = fmin(capacity_of(&box, crowded.spacing), writer->dimension == 2 ? 300 : 600);
    crowded.step *= CROWDED_STEP;
    crowded.fewest_steps = crowded.most_steps = 8;
    TRY(write_plan(writer, &crowded, error));

    lasting.name = "long";
    lasting.summary = "two groups that travel for many steps, and collide";
    lasting.place = "apart";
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
