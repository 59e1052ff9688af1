#include "study/generated/generated_case.h"

#include "experiment/definition.h"
#include "experiment/settings.h"
#include "experiment/start/particle_list.h"
#include "models/own.h"
#include "models/pbd.h"
#include "models/pbf.h"
#include "study/generated/bowl.h"
#include "study/generated/box_shape.h"
#include "study/generated/obstacles.h"
#include "study/generated/parameters.h"
#include "study/generated/xpbd_constraints.h"
#include "study/generated/xpbd_variants.h"
#include "util/text.h"

#include <stdlib.h>

bool generated_case_plan(GeneratedCase *generated, const Recipe *recipe)
{
    *generated = (GeneratedCase){*recipe, .random = {.seed = recipe->seed}};
    return recipe_suits_its_variant(recipe) && layout_of(recipe, &generated->random, &generated->layout);
}

// Beside what is pushed, the range and the step are mostly no powers of two, as in real runs.
static Units units_of(const Recipe *recipe, Random *random)
{
    const double *pushed = recipe->pushed;
    Units units = {pushed[PUSH_LENGTH] > 0 ? pushed[PUSH_LENGTH] : 1,
                   pushed[PUSH_TIME] > 0 ? pushed[PUSH_TIME] : 1,
                   pushed[PUSH_MASS] > 0 ? pushed[PUSH_MASS] : 1};
    if (recipe->level == PARAMETERS_PLAIN || recipe->family->model == &own_model || pushed[PUSH_TIES] > 0)
        return units;
    units.length *= (double[]){1, 0.8125, 1.375}[random_bits(random) % 3];
    units.time *= random_bits(random) % 2 ? 1 : 0.32;
    return units;
}

static json_t *scene_of(const Recipe *recipe, const Layout *l, Units units)
{
    const Model *model = recipe->family->model;
    const double *pushed = recipe->pushed, speed = units.length / units.time;
    const bool has_ties = pushed[PUSH_TIES] > 0;
    // A hair under the spacing, so that rounding in other units loses no site.
    json_t *scene = json_pack(
        "{s:s, s:I, s:I, s:f, s:f, s:f, s:b, s:f, s:o, s:f, s:I}", "scene", "scatter", "count",
        (json_int_t)l->count, "seed", (json_int_t)recipe->seed, "spacing",
        (1 - 0x1p-40) * l->spacing * units.length, "jitter", l->jitter, "margin", l->margin * units.length,
        "corner", !l->in_one_cell, model == &pbd_model ? "drive" : "speed", l->speed * speed, "drift",
        vector_to_json(vec_scale(speed, l->drift), recipe->dimension), "fixed", 0.2 * pushed[PUSH_FIXED],
        "id_stride", (json_int_t)fmax(1, pushed[PUSH_IDS] / (double)l->count));
    if (l->group > 0)
        json_object_set_new(scene, "group", json_integer(l->group));
    if (has_ties)
        json_object_set_new(scene, "grid", json_real((l->by_laws ? 2 * l->spacing : 0.25) * units.length));
    const XpbdVariant *variant = xpbd_variant(recipe);
    const bool is_driven =
        variant ? variant->held != HELD_BY_SPRINGS && recipe->level > PARAMETERS_PLAIN : model == &pbf_model;
    if (is_driven && !has_ties && pushed[PUSH_STEPS] == 0)
        json_object_set_new(scene, "drive", json_real(l->speed * speed / units.time));
    if (model == &pbd_model || variant)
        json_object_update_new(scene, json_pack("{s:f, s:f, s:f}", "large", l->large, "mass", units.mass,
                                                "mass_ratio", l->mass_ratio));
    if (model == &pbd_model || (variant && variant->has_radii))
        json_object_update_new(
            scene, json_pack("{s:f, s:f}", "radius", 0.5 * units.length, "radius_ratio", l->radius_ratio));
    const Box region = box_scaled(&l->box, units.length);
    if (l->is_free)
        json_object_update_new(scene, json_pack("{s:o, s:o}", "size",
                                                vector_to_json(box_sides(&region), recipe->dimension),
                                                "origin", vector_to_json(region.origin, recipe->dimension)));
    return scene;
}

static json_t *checks_of_family(const Recipe *recipe)
{
    if (recipe->family->is_search)
        return json_pack("[{s:{s:b}}]", "neighbors", "start_only", true);
    // A bias shows only against independent errors. A late clock and equal or long velocities round alike,
    // and in a crowd one particle's rounding reaches all the others.
    const double *pushed = recipe->pushed;
    const bool is_random = pushed[PUSH_TIES] + pushed[PUSH_CLOCK] + pushed[PUSH_TRAVEL] +
                                   pushed[PUSH_NEIGHBORS] + pushed[PUSH_PER_CELL] +
                                   pushed[PUSH_CONSTRAINTS] ==
                               0 &&
                           pushed[PUSH_STRAIN] < 8;
    if (!family_is_judged_by_laws(recipe->family, recipe->claim))
        return json_pack("[{s:{s:b}}, s, {s:{s:b}}, {s:{s:i}}]", "agreement", "bias", is_random,
                         "containment", "momentum", "seam", false, "repeat", "steps", 5);
    json_t *laws = json_pack("[{s:{s:i}}, {s:{s:b, s:i}}, {s:{s:b}}, s, {s:{s:i}}, {s:{s:i}}]", "relabeling",
                             "steps", 32, "translation", "seam", false, "steps", 32, "momentum", "seam",
                             false, "containment", "restart", "steps", 8192, "repeat", "steps", 5);
    // A constraint that is lost keeps all the laws.
    if (xpbd_variant(recipe))
        json_array_insert_new(laws, 0, json_string("impulse"));
    if (claim_takes(recipe->claim, TAKES_TILT) || claim_takes(recipe->claim, TAKES_SHEAR))
        json_array_append_new(laws, json_pack("{s:{s:b, s:i}}", "lattice", "seam", false, "steps", 32));
    return laws;
}

// A solver that mixes up a further column among particles shows that only if their values differ.
static void vary_columns(const GeneratedCase *generated, Case *setup)
{
    Random random = generated->random;
    for (size_t i = 0; i < setup->particles.count; i++)
        for (size_t k = 0; k < own_column_count(setup); k++)
            setup->particles.columns[i].e[k] *= random_between(&random, 1, 1.1);
}

static Status define(const GeneratedCase *generated, void *parameters, Units *units, json_t **definition,
                     Error *error)
{
    const Recipe *recipe = &generated->recipe;
    const Layout *l = &generated->layout;
    Random random = generated->random;
    Case setup = {recipe->family->model, l->is_free ? (Box){.dimension = recipe->dimension} : l->box,
                  .parameters = parameters, .step = l->step, .steps = l->steps};
    case_set_start(&setup, l->start);
    parameters_set_defaults(setup.model->parameters, parameters, recipe->dimension);
    if (setup.model == &own_model)
        *(OwnParameters *)parameters = (OwnParameters){*recipe->claim, "{}"};
    parameters_draw(recipe, l, &random, parameters);
    *units = units_of(recipe, &random);
    case_rescale(&setup, *units);
    TRY(generated_obstacles_add(generated, *units, &setup, error));
    json_t *particles = recipe_obstacles(recipe) > 0 ? generated_bowl_place(generated, *units, &setup)
                                                     : scene_of(recipe, l, *units);
    *definition = definition_of(&setup, particles, checks_of_family(recipe));
    json_object_set_new(*definition, "skip_unsuited", json_true());
    return STATUS_OK;
}

// What no scene does to the particles.
static Status finish(const GeneratedCase *generated, Units units, Experiment *experiment, Error *error)
{
    Case *setup = &experiment->setup;
    bool changed;
    TRY(generated_particles_fit(generated, units, setup, &changed, error));
    if (changed) {
        json_decref(experiment->particles);
        experiment->particles =
            json_pack("{s:o}", "list", particle_list_to_json(&setup->particles, setup->box.dimension));
    }
    if (generated->recipe.pushed[PUSH_COLUMNS] > 0)
        vary_columns(generated, setup);
    if (changed || xpbd_variant(&generated->recipe))
        experiment->warnings = (Warnings){0}; // the overlaps at the start are meant
    return xpbd_variant(&generated->recipe) && setup->particles.count > 0
               ? generated_constraints_add(generated, units.length, setup, error)
               : STATUS_OK;
}

Status generated_case_load(const GeneratedCase *generated, const Overrides *overrides, Study *study,
                           Error *error)
{
    const Family *family = generated->recipe.family;
    *study = (Study){0};
    void *parameters = calloc(1, family->model->parameters_size);
    Units units = {0};
    json_t *definition = NULL;
    Status status =
        parameters ? define(generated, parameters, &units, &definition, error) : OUT_OF_MEMORY(error);
    char *text = json_dumps(definition, JSON_REAL_PRECISION(17));
    json_decref(definition);
    free(parameters);
    Overrides unseeded = *overrides;
    unseeded.has_seed = false;
    if (status == STATUS_OK)
        status = text ? study_load(study, family->name, text, &unseeded, error) : OUT_OF_MEMORY(error);
    free(text);
    study_mark_built_in(study);
    return status == STATUS_OK ? finish(generated, units, &study->experiment, error) : status;
}

double generated_case_reach(const GeneratedCase *generated, Property property)
{
    const Layout *l = &generated->layout;
    const double pushed = generated->recipe.pushed[property];
    switch (property) {
    case PUSH_PARTICLES:
    case PUSH_NEIGHBORS:
    case PUSH_PER_CELL:
        return fmin(pushed, (double)l->count);
    case PUSH_CONSTRAINTS:
        return fmin(pushed, (double)l->count - 1);
    case PUSH_STEPS:
        return fmin(pushed, (double)l->steps);
    case PUSH_ALL_CELLS:
        return fmin(pushed, floor(box_volume(&l->box) / pow(l->range, l->box.dimension)));
    case PUSH_TILT:
        return fmin(pushed, tilt_in_sides(&l->box));
    case PUSH_STRAIN: // to within a step
        return fmin(pushed, fabs(l->box.shear) * (l->start + (double)(l->steps + 1) * l->step));
    case PUSH_OPEN:
        return l->beyond;
    case PUSH_MOVING_WALLS:
        return __builtin_popcount(l->moving_walls);
    default:
        return pushed;
    }
}
