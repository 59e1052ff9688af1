// Moves the particles a little at random, so that any initial state can have seeds.
#include "experiment/start/initial_state.h"

#include "core/random.h"
#include "experiment/settings.h"

typedef struct {
    double by;
    long seed;
} Nudge;

static const Parameter NUDGE[] = {
    {PARAMETER(Nudge, by, NUMBER), NULL, "each coordinate moves by up to this", NOT_NEGATIVE,
     .required = true},
    {PARAMETER(Nudge, seed, INTEGER), "1", "picks the moves", NOT_NEGATIVE},
    {0},
};

// Seeds are under 2^32. Adding this keeps the random numbers apart from those of a scene with the same seed.
#define OWN_STREAM (UINT64_C(1) << 32)

Status nudge_apply(Experiment *experiment, const Overrides *overrides, Error *error)
{
    const Node *node = node_get(experiment->root, "nudge");
    if (!node)
        return STATUS_OK;
    Nudge nudge;
    TRY(settings_read(&(SettingsForm){NUDGE, 0, "key of the nudge", NULL}, node, &nudge, error));
    if (overrides->has_seed)
        nudge.seed = overrides->seed;
    const Box *box = &experiment->setup.box;
    const Particles *particles = &experiment->setup.particles;
    digest_add(&experiment->packing, particles->x, particles->count * sizeof *particles->x);
    Random random = {.seed = OWN_STREAM + (uint64_t)nudge.seed};
    for (size_t i = 0; i < particles->count; i++) {
        const Vec moved = vec_step(particles->x[i], nudge.by, random_in_cube(&random, box->dimension));
        if (!vec_is_finite(moved))
            return FAIL_NODE(error, node, "particle %zu is beyond the range of a double", i);
        if (particles->fixed[i])
            continue;
        particles->x[i] = moved;
        box_wrap_particle(box, &particles->x[i], &particles->v[i], NULL);
    }
    experiment->nudge = settings_to_json(NUDGE, &nudge, 0);
    return experiment->nudge ? STATUS_OK : OUT_OF_MEMORY(error);
}
