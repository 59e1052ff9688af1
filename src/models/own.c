#include "models/own.h"

#include "models/obstacles.h"

static Status complete(Case *setup, Completion *completion, Error *error)
{
    const World *world = &own_claim(setup)->world;
    for (size_t i = 0; i < setup->particles.count; i++)
        if (isnan(setup->particles.radius[i]))
            setup->particles.radius[i] = world->spacing / 2;
    if (world->count > 0 && setup->particles.count != (size_t)world->count)
        return REJECT(completion, "particles", error, "the solver takes %ld particles, and these are %zu",
                      world->count, setup->particles.count);
    if (own_obstacles(setup) &&
        obstacles_check(own_obstacles(setup), &setup->box, 0, completion, error) != STATUS_OK)
        return REJECT(completion, "", error, "the box does not suit the solver's world: %s", error->message);
    return STATUS_OK;
}

// All laws are measured. What the solver declares decides which of them count.
static Laws laws(const Case *setup)
{
    const Claim *claim = own_claim(setup);
    Laws laws = laws_declare(ALL_LAWS);
    if (claim->world.count > 0 || !claim->world.resizable)
        laws_revoke(&laws, LAW(TILING), "it needs a world that is resizable, and takes any count");
    const Obstacles *obstacles = own_obstacles(setup);
    if (obstacles && obstacles->sphere_count > 0)
        laws_revoke(&laws, LAW(TILING), "a larger box would need copies of the spheres");
    if (claim->stochastic)
        laws_revoke(&laws, ALL_LAWS & ~STOCHASTIC_LAWS, "random forces break this law");
    laws_respect_fixed(setup, &laws);
    return laws;
}

// A solver that does not wrap keeps coordinates as large as its particles go far.
static double unwrapped_extent(const Case *setup)
{
    if (!own_leaves_unwrapped(setup))
        return 0;
    double speed = 0;
    for (size_t i = 0; i < setup->particles.count; i++)
        for (int axis = 0; axis < 3; axis++)
            speed = fmax(speed, setup->box.periodic[axis] * fabs(setup->particles.v[i].e[axis]));
    return speed * case_duration(setup);
}

// Nothing is known of the scheme, so each trait is the one that allows a correct solver the most.
static Traits traits(const Case *setup)
{
    const Claim *claim = own_claim(setup);
    return (Traits){.range = claim->world.range,
                    .spacing = claim->world.spacing,
                    .extent = fmax(unwrapped_extent(setup),
                                   own_obstacles(setup) ? obstacles_extent(own_obstacles(setup)) : 0),
                    .obstacles = own_obstacles(setup),
                    .wall_range = claim->world.range,
                    .velocity_from_positions = true,
                    .keeps_setting = true,
                    .leaves_unwrapped = !claim->wraps,
                    .reports_energy = true,
                    .only_count = (size_t)claim->world.count};
}

static Vec outer_force(const Case *setup, size_t i, Vec x)
{
    (void)i, (void)x;
    Vec gravity = own_claim(setup)->world.gravity;
    if (setup->box.dimension == 2)
        gravity.e[2] = 0;
    return gravity;
}

static const Parameter NO_PARAMETERS[] = {{0}};

const Model own_model = {.name = "own",
                         .summary = "the physics of your own solver, judged by the laws that it declares",
                         .parameters = NO_PARAMETERS,
                         .parameters_size = sizeof(OwnParameters),
                         .complete = complete,
                         .laws = laws,
                         .traits = traits,
                         .outer_force = outer_force,
                         .uses = {.velocity = true, .radius = true, .mass = true, .fixed = true}};
