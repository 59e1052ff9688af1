// The key `relax`.
#include "experiment/start/initial_state.h"

#include "experiment/settings.h"
#include "experiment/start/relaxation.h"
#include "models/models.h"
#include "models/xpbd.h"

typedef struct {
    double radius;
    bool repack;
    long seed;
} Options;

const Parameter RELAX_OPTIONS[] = {
    {PARAMETER(Options, radius, NUMBER), NULL, "the least radius that a particle counts with", POSITIVE},
    {PARAMETER(Options, repack, FLAG), "false", "first gives the free particles new places at random"},
    {PARAMETER(Options, seed, INTEGER), NULL, "picks those places (1 if unset)", NOT_NEGATIVE},
    {0},
};

// Without a box, the ball that holds the particles as they are.
static Packing packing_of(const Relaxation *relaxation, long seed)
{
    const Particles *p = relaxation->particles;
    Packing packing = {.seed = (uint64_t)seed};
    if (relaxation->boundaries->box.bounded)
        return packing;
    for (size_t i = 0; i < p->count; i++)
        packing.center = vec_step(packing.center, 1 / (double)p->count, p->x[i]);
    for (size_t i = 0; i < p->count; i++)
        packing.ball_radius =
            fmax(packing.ball_radius, vec_norm(vec_sub(p->x[i], packing.center)) + relaxation->radius[i]);
    return packing;
}

static Status apply(Experiment *experiment, const Options *o, Error *error)
{
    Case *setup = &experiment->setup;
    Particles *p = &setup->particles;
    double *radius = POOL_NEW(&experiment->pool, double, p->count);
    if (!radius)
        return OUT_OF_MEMORY(error);
    for (size_t i = 0; i < p->count; i++) {
        radius[i] = fmax(case_radius_at(setup, i, setup->start), o->radius);
        if (isnan(radius[i]))
            return FAIL(error, STATUS_BAD_INPUT,
                        "the particles of %s have no radius: give one, as in 'relax: {radius: 0.5}'",
                        setup->model->name);
    }
    if (o->repack && setup->constraints.count > 0)
        return FAIL(error, STATUS_BAD_INPUT,
                    "'repack' would tear apart the particles that are tied together");
    Boundaries all;
    boundaries_list(&all, &setup->box, setup->model->traits(setup).obstacles);
    const Relaxation relaxation = {&all, p, radius, &setup->constraints,
                                   setup->model == &xpbd_model && !xpbd_is_compliant(setup)};
    const Packing packing = packing_of(&relaxation, o->seed);
    return o->repack ? pack(&relaxation, &packing, error) : relax(&relaxation, error);
}

Status relax_apply(Experiment *experiment, const Overrides *overrides, Error *error)
{
    const Node *node = node_get(experiment->root, "relax");
    bool is_wanted = node != NULL;
    Options options;
    parameters_set_defaults(RELAX_OPTIONS, &options, 0);
    if (node)
        TRY(node->kind == NODE_TEXT ? node_read_flag(node, &is_wanted, error)
                                    : settings_read(&(SettingsForm){RELAX_OPTIONS, 0, "key of relax", NULL},
                                                    node, &options, error));
    if (!is_wanted)
        return STATUS_OK;
    if (!options.repack && options.seed >= 0)
        return FAIL_NODE(error, node, "the seed is for 'repack: true'");
    if (options.repack)
        options.seed = overrides->has_seed ? overrides->seed : options.seed >= 0 ? options.seed : 1;
    TRY(node_locate(node, apply(experiment, &options, error), error));
    experiment->relax = settings_to_json(RELAX_OPTIONS, &options, 0);
    return experiment->relax ? STATUS_OK : OUT_OF_MEMORY(error);
}
