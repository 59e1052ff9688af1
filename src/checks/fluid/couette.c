// A sheared fluid keeps its linear profile, with no kink at the sliding seam.
#include "checks/fluid/fluid_levels.h"
#include "checks/fluid/layer_profile.h"
#include "checks/limit.h"
#include "models/boids.h"
#include "models/models.h"
#include "models/pbf.h"
#include "search/cell_list.h"

#include <string.h>

typedef struct {
    CommonOptions common;
    double tolerance;
} Options;

// A layer's mean may also be off by this many of its standard errors.
#define STANDARD_ERRORS 5

// A pass needs a run in which each fault of the seam would have come to this many times the limit.
#define LEAST_EVIDENCE 2

// What can bend the profile. In the two faults, the speed of the images is left out when a particle crosses,
// or when a pair lies across. The third is no fault: uneven neighbors drag a particle more to one side.
enum { OF_CROSSINGS, OF_PAIRS, FAULTS, OF_NEIGHBORS = FAULTS, CAUSES };

typedef struct {
    const Trial *trial;
    Result *result;
    Vec *x;                // wrapped
    double *values;        // scratch, by particle
    double *bends[CAUSES]; // what each would have added to vx by now, over the speed of the images
    double evidence[FAULTS];
    LayerProfile profile, uneven; // the second is of the neighbors' bend
    Neighbors neighbors;
    LimitTest test;
    double worst_height;
} Couette;

static double image_speed(const Box *box)
{
    return box->shear * box_side(box, 1);
}

// The share of a pair's relative velocity that each of the two gives up in one step.
static double blend(const Case *setup, double r)
{
    const PbfParameters *fluid = pbf_parameters(setup);
    if (fluid)
        return fluid->viscosity * (fluid->form == FORM_COMPLIANT ? setup->step : 1) * fluid->volume *
               pbf_weight(fluid, setup->box.dimension, r);
    const BoidsParameters *flock = setup->parameters;
    return setup->step * flock->coupling * pow(1 - pow(r / flock->range, 2), 2);
}

// Carries each bend along the solver's own paths, where the viscosity spreads it.
static Status follow_bends(Couette *c, const Box *box, const Frame *before, Error *error)
{
    const Case *setup = c->trial->setup;
    const double U = image_speed(box);
    TRY(neighbors_find(&c->neighbors, box, c->x, before->count, c->trial->traits.range, error));
    const Box earlier = box_at(box, before->time);
    for (size_t i = 0; i < before->count; i++) {
        const Vec flown = vec_step(box_wrap(&earlier, before->x[i], NULL), setup->step, before->v[i]);
        c->bends[OF_CROSSINGS][i] += box_image_velocity(box, flown, c->x[i]).e[0] / U;
    }
    for (int cause = 0; cause < CAUSES; cause++) {
        memcpy(c->values, c->bends[cause], before->count * sizeof *c->values);
        for (size_t i = 0; i < before->count; i++) {
            FOR_EACH_NEIGHBOR (j, c->neighbors.of[i]) {
                const Vec r = box_separation(box, c->x[j], c->x[i]);
                const double drag = cause == OF_PAIRS ? box_image_velocity(box, c->x[j], c->x[i]).e[0] / U
                                    : cause == OF_NEIGHBORS ? r.e[1] / box_side(box, 1)
                                                            : 0;
                c->bends[cause][i] += blend(setup, vec_norm(r)) * (c->values[j] - c->values[i] + drag);
            }
        }
    }
    layer_profile_fill(&c->uneven, box, c->x, c->bends[OF_NEIGHBORS], before->count);
    return STATUS_OK;
}

static double limit_of(const Couette *c, size_t layer, double scatter)
{
    return ((const Options *)c->trial->options)->tolerance + fabs(c->uneven.layers[layer].mean) +
           STANDARD_ERRORS * scatter / sqrt(c->profile.layers[layer].count);
}

// The layer that is nearest to its limit. The reading's `particle` is the layer.
static Reading worst_layer(const Couette *c, double scatter)
{
    Reading worst = {0};
    for (size_t k = 0; k < c->profile.count; k++)
        if (c->profile.layers[k].count > 0)
            worst = worse_reading(worst,
                                  (Reading){fabs(c->profile.layers[k].mean), limit_of(c, k, scatter), 0, k});
    return worst;
}

static void tabulate(const Couette *c, const Box *box, double scatter)
{
    static const char *const COLUMNS[] = {"height", "velocity", "departure", "limit", NULL};
    Table *table = &c->result->series;
    table_free(table);
    table_start(table, "couette", COLUMNS);
    for (size_t k = 0; k < c->profile.count; k++) {
        const Layer *layer = &c->profile.layers[k];
        const double height = layer->height / box_side(box, 1);
        if (layer->count > 0)
            table_add_row(
                table, (double[]){height, height - 0.5 + layer->mean, layer->mean, limit_of(c, k, scatter)});
    }
}

static Status visit_step(void *context, const Frame *before, const Frame *frame, Error *error)
{
    Couette *c = context;
    const Box box = box_at(&c->trial->setup->box, frame->time);
    for (size_t i = 0; i < frame->count; i++)
        c->x[i] = box_wrap(&box, frame->x[i], NULL);
    if (before)
        TRY(follow_bends(c, &box, before, error));
    for (size_t i = 0; i < frame->count; i++)
        c->values[i] = (frame->v[i].e[0] - box_flow(&box, frame->x[i]).e[0]) / image_speed(&box);
    layer_profile_fill(&c->profile, &box, c->x, c->values, frame->count);
    const double scatter = c->profile.scatter;
    Reading reading = worst_layer(c, scatter);
    if (!before)
        return reading_ratio(reading) <= 0.5
                   ? STATUS_OK
                   : FAIL(error, STATUS_UNSUPPORTED,
                          "the particles must start with the profile of 'flow: couette'");
    if (!c->result->series.kind || reading_ratio(reading) > reading_ratio(c->test.worst)) {
        tabulate(c, &box, scatter);
        c->worst_height = c->profile.layers[reading.particle].height;
        result_set_metric(c->result, "time", frame->time);
    }
    reading.step = frame->step;
    reading.particle = NO_PARTICLE;
    limit_observe(&c->test, reading);
    for (int fault = 0; fault < FAULTS; fault++) {
        layer_profile_fill(&c->profile, &box, c->x, c->bends[fault], frame->count);
        c->evidence[fault] =
            fmax(c->evidence[fault], reading_ratio(worst_layer(c, hypot(scatter, c->profile.scatter))));
    }
    return STATUS_OK;
}

static void conclude(const Couette *c, Result *result)
{
    const Trial *trial = c->trial;
    const Box *box = &trial->setup->box;
    limit_report(&c->test, trial,
                 "a layer's departure from the linear profile, over the speed of the images,", result);
    result_set_metric(result, "crossing_evidence", c->evidence[OF_CROSSINGS]);
    result_set_metric(result, "pair_evidence", c->evidence[OF_PAIRS]);
    const double from_seam = fmin(c->worst_height, box_side(box, 1) - c->worst_height);
    if (c->test.failed)
        result_add_reason(result, ". It is largest at y = %.3g, %s", box->origin.e[1] + c->worst_height,
                          from_seam < trial->traits.range ? "in a kink at the sliding seam"
                                                          : "away from the seam");
    trial_conclude(trial, result, !c->test.failed);
    if (c->test.failed || trial_expects_fault(trial))
        return;
    if (!(c->evidence[OF_CROSSINGS] >= LEAST_EVIDENCE))
        trial_withhold(trial, result,
                       "a wrong crossing of the seam would not have shown; give the fluid a faster 'drift' "
                       "along y, or a longer run");
    else if (!(c->evidence[OF_PAIRS] >= LEAST_EVIDENCE) && blend(trial->setup, 0) != 0)
        trial_withhold(trial, result,
                       "a wrong relative velocity across the seam would not have shown; give the fluid more "
                       "viscosity, or a slower 'drift'");
}

static Status judge(const Trial *trial, Result *result, Error *error)
{
    const Case *setup = trial->setup;
    const size_t count = setup->particles.count;
    Pool pool = {0};
    const double spacing = block_spacing(setup, box_sides(&setup->box));
    Couette c = {trial,
                 result,
                 POOL_NEW(&pool, Vec, count),
                 POOL_NEW(&pool, double, count),
                 .profile = layer_profile_create(&setup->box, spacing, &pool),
                 .uneven = layer_profile_create(&setup->box, spacing, &pool)};
    for (int cause = 0; cause < CAUSES; cause++)
        c.bends[cause] = POOL_NEW(&pool, double, count);
    const Status status =
        pool.failed ? OUT_OF_MEMORY(error)
                    : limit_failure_outranks(&c.test, trial, trial_visit_steps(trial, visit_step, &c, error));
    if (status == STATUS_OK)
        conclude(&c, result);
    neighbors_free(&c.neighbors);
    pool_free(&pool);
    return status;
}

static const char *why_unsuited(const Trial *trial)
{
    const Case *setup = trial->setup;
    const Box *box = &setup->box;
    const PbfParameters *fluid = pbf_parameters(setup);
    if (box->shear == 0 || !(fluid || setup->model == &boids_model) || setup->particles.count == 0)
        return "it needs pbf or Cucker-Smale boids in a sheared box";
    if (fluid ? fluid->obstacles.plane_count + fluid->obstacles.sphere_count > 0 || !isnan(fluid->max_speed)
              : boids_have_target(setup->parameters))
        return "obstacles, a speed limit or a target would bend the profile";
    if (fluid && !block_is_filled(setup, box_sides(box)))
        return "the fluid must fill the box";
    const Particles *p = &setup->particles;
    for (size_t i = 0; i < p->count; i++)
        if (p->fixed[i] || (fluid && !vec_is_zero(vec_sub(p->force[i], p->force[0]))))
            return "fixed particles or unequal forces would bend the profile";
    return NULL;
}

static const Parameter OPTIONS[] = {
    EXPECT_OPTION,
    {PARAMETER(Options, tolerance, NUMBER), "0.03",
     "on a layer's mean velocity, as a share of the speed of the images", POSITIVE},
    {0},
};

const Check couette_check = {
    .name = "couette",
    .summary = "a sheared fluid keeps its linear profile, with no kink at the seam",
    .options = OPTIONS,
    .options_size = sizeof(Options),
    .metrics = METRICS(LIMIT_METRICS, "time", "crossing_evidence", "pair_evidence"),
    .judge = judge,
    .needs = CAN_STEP,
    .why_unsuited = why_unsuited,
};
