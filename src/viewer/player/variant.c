#include "viewer/player/variant.h"

#include "experiment/definition.h"
#include "experiment/own_settings.h"
#include "experiment/settings.h"
#include "models/own.h"

#include <stdlib.h>
#include <string.h>

Variant *variant_hold(Variant *variant)
{
    variant->references++;
    return variant;
}

void variant_release(Variant *variant)
{
    if (!variant || --variant->references > 0)
        return;
    if (variant->original != variant)
        variant->setup.mesh = (Mesh){0}; // the original's
    case_free(&variant->setup);
    mesh_free(&variant->mesh);
    json_decref(variant->parameters);
    pool_free(&variant->pool);
    free(variant);
}

size_t variant_bytes(const Variant *variant)
{
    const Case *setup = &variant->setup;
    const size_t each =
        3 * sizeof(Vec) + 4 * sizeof(double) + (setup->particles.columns ? sizeof(Columns) : 0);
    return setup->particles.count * each + setup->constraints.count * sizeof(Constraint) +
           variant->mesh.count * sizeof(Element) + (setup->model ? setup->model->parameters_size : 0);
}

static Status start(Variant **variant, Error *error)
{
    *variant = calloc(1, sizeof **variant);
    if (!*variant)
        return OUT_OF_MEMORY(error);
    (*variant)->references = 1;
    (*variant)->original = *variant;
    return STATUS_OK;
}

static Status finish(Variant **variant, Status status, Error *error)
{
    Variant *v = *variant;
    if (status == STATUS_OK && v->setup.model) {
        v->traits = v->setup.model->traits(&v->setup);
        v->has_energy = v->traits.reports_energy ||
                        (!variant_is_grid(v) && v->setup.model->laws(&v->setup).holds[LAW_ENERGY]);
        status = case_whole_mesh(&v->setup, &v->mesh, error);
    }
    if (status != STATUS_OK) {
        variant_release(v);
        *variant = NULL;
    }
    return status;
}

const Parameter *parameter_named(const Case *setup, const char *name)
{
    for (const Parameter *row = setup->model->parameters; row->name; row++)
        if (strcmp(row->name, name) == 0)
            return row;
    return NULL;
}

// Only what the experiment gives is kept, so that a default goes on following the values that it depends on.
// The texts come from the case, which has its vectors along the box's axes and its seed from --seed.
static Status note_given_parameters(Variant *v, const Node *given, Error *error)
{
    const Case *setup = &v->setup;
    json_t *all = settings_to_json(setup->model->parameters, setup->parameters, setup->box.dimension);
    v->parameters = json_object();
    bool failed = !all || !v->parameters;
    for (const Parameter *row = setup->model->parameters; row->name && !failed; row++) {
        const json_t *value = json_object_get(all, row->name);
        if ((node_get(given, row->name) || strcmp(row->name, "seed") == 0) && !json_is_null(value) &&
            row->type != PARAMETER_CONSTRAINTS)
            failed = json_object_set_new(v->parameters, row->name,
                                         json_string(definition_text(&v->pool, value))) != 0;
    }
    if (own_claim(setup) && !failed)
        failed = json_object_set_new(v->parameters, "",
                                     json_string(((OwnParameters *)setup->parameters)->written)) != 0;
    json_decref(all);
    return failed ? OUT_OF_MEMORY(error) : STATUS_OK;
}

Status variant_of_experiment(Variant **variant, Experiment *experiment, Error *error)
{
    TRY(start(variant, error));
    Variant *v = *variant;
    v->setup = experiment->setup;
    experiment->setup = (Case){0};
    v->lattice_spacing = experiment->lattice_spacing > 0 ? experiment->lattice_spacing : (double)NAN;
    return finish(variant, note_given_parameters(v, node_get(experiment->root, "parameters"), error), error);
}

Status variant_of_particles(Variant **variant, const Particles *particles, const Box *box, Error *error)
{
    TRY(start(variant, error));
    Variant *v = *variant;
    v->setup.box = *box;
    for (size_t i = 0; i < particles->count; i++)
        v->traits.diameter = fmax(v->traits.diameter, 2 * particles->radius[i]);
    return finish(variant, particles_copy(&v->setup.particles, particles, error), error);
}

Status settings_of(Settings *settings, const Variant *variant, Error *error)
{
    *settings = (Settings){json_copy(variant->parameters), variant->setup.box, variant->seam,
                           .step = variant->setup.step};
    return settings->parameters ? constraints_copy(&settings->constraints, &variant->setup.constraints, error)
                                : OUT_OF_MEMORY(error);
}

void settings_free(Settings *settings)
{
    json_decref(settings->parameters);
    constraints_free(&settings->constraints);
}

Status value_parse(Pool *pool, const char *key, const char *text, Node **node, Error *error)
{
    const char *name = pool_printf(pool, "%s", key);
    if (!name)
        return OUT_OF_MEMORY(error);
    TRY(override_parse(pool, name, text, node, error));
    (*node)->key = strrchr(name, '.') ? strrchr(name, '.') + 1 : name;
    return STATUS_OK;
}

static Status add_entry(Pool *pool, Node *map, const char *name, const char *text, Error *error)
{
    char key[80];
    FORMAT(key, "parameters.%s", name);
    Node *node;
    TRY(value_parse(pool, key, text, &node, error));
    node_append(map, node);
    return STATUS_OK;
}

static Status read_own_parameters(Variant *v, Pool *scratch, Error *error)
{
    const char *text = json_string_value(json_object_get(v->parameters, ""));
    Node *map;
    TRY(value_parse(scratch, "parameters", text ? text : "{}", &map, error));
    return own_read_written(map, &v->pool, v->setup.parameters, error);
}

static Status read_parameters(Variant *v, Pool *scratch, Error *error)
{
    Case *setup = &v->setup;
    if (own_claim(setup))
        return read_own_parameters(v, scratch, error);
    Node map = {NODE_MAP, .file = "parameters"};
    const char *name;
    json_t *text;
    json_object_foreach (v->parameters, name, text)
        TRY(add_entry(scratch, &map, name, json_string_value(text), error));
    memset(setup->parameters, 0, setup->model->parameters_size);
    const SettingsForm form = {setup->model->parameters, setup->box.dimension, "parameter", NULL};
    return settings_read_for(setup, &form, &map, setup->parameters, error);
}

// The constraints go to the model as a user would write them, so that it checks them against the new box and
// radii.
static Status write_constraints(const Case *setup, const Settings *settings, Pool *scratch, ItemList *written,
                                Error *error)
{
    const Parameter *list = setup->model->parameters;
    while (list->name && list->type != PARAMETER_CONSTRAINTS)
        list++;
    if (!list->name)
        return STATUS_OK;
    if (settings->new_constraints) {
        Node map = {NODE_MAP, .file = "parameters"};
        TRY(add_entry(scratch, &map, list->name, settings->new_constraints, error));
        const SettingsForm form = {setup->model->parameters, setup->box.dimension, "parameter", NULL};
        return settings_read_constraints(&form, &map, scratch, written, error);
    }
    *written = (ItemList){pool_alloc(scratch, settings->constraints.count, list->items->size),
                          settings->constraints.count};
    if (!written->items)
        return OUT_OF_MEMORY(error);
    for (size_t k = 0; k < written->count; k++)
        list->from_constraint(&settings->constraints.items[k], &setup->particles,
                              (char *)written->items + k * list->items->size);
    return STATUS_OK;
}

// An axis that stops being periodic takes its seam back first, or particles would be left beyond the wall.
void variant_wrap(const Variant *from, const Variant *to, Frame *frame)
{
    Box before = box_at(&from->setup.box, frame->time);
    before.origin = to->setup.box.origin;
    for (size_t i = 0; i < frame->count; i++) {
        box_wrap_particle(&before, &frame->x[i], &frame->v[i], NULL);
        box_wrap_particle(&to->setup.box, &frame->x[i], &frame->v[i], NULL);
    }
}

// Particles with the usual radius follow that parameter.
static void unset_usual_radii(Case *setup, const Case *from)
{
    const Parameter *row = parameter_named(from, "radius");
    const double usual = row ? *(const double *)parameter_address(row, from->parameters) : (double)NAN;
    for (size_t i = 0; i < setup->particles.count; i++)
        if (setup->particles.radius[i] == usual)
            setup->particles.radius[i] = (double)NAN;
}

// Growth is checked over the whole run. If that refuses, the run is made shorter, and its user goes on from
// its end for as long as the particles fit.
static Status complete(Variant *v, const ItemList *written, Error *error)
{
    Case *setup = &v->setup;
    for (;; setup->steps /= 2) {
        Completion completion = {v->lattice_spacing, "", .constraints = *written};
        setup->constraints.count = 0;
        const Status status = case_complete(setup, &completion, error);
        if (status == STATUS_OK || !case_growth(setup) || setup->steps == 1)
            return status;
    }
}

static Status revise(Variant *v, const Variant *from, const Settings *settings, const Frame *state,
                     Pool *scratch, Error *error)
{
    Case view = from->setup;
    view.constraints = (Constraints){0};
    Case *setup = &v->setup;
    TRY(case_copy(setup, &view, error));
    if (!settings->new_constraints) {
        setup->mesh = from->setup.mesh;
        setup->mesh_constraints = from->setup.mesh_constraints;
    }
    setup->box = settings->box;
    setup->step = settings->step;
    setup->steps = v->original->setup.steps;
    case_set_start(setup, state->time);
    TRY(box_check(&setup->box, error));
    if (!isfinite(case_time(setup, setup->steps)) || case_time(setup, 1) == setup->start)
        return FAIL(error, STATUS_BAD_INPUT, "at t = %g, the clock cannot count steps of %g", setup->start,
                    setup->step);
    Frame first = case_first_frame(setup);
    if (first.count > 0)
        frame_assign(&first, state);
    variant_wrap(from, v, &first);
    unset_usual_radii(setup, &from->setup);
    TRY(read_parameters(v, scratch, error));
    ItemList written = {0};
    TRY(write_constraints(setup, settings, scratch, &written, error));
    return complete(v, &written, error);
}

Status variant_revise(Variant **revised, const Variant *from, const Settings *settings, const Frame *state,
                      long step, Error *error)
{
    TRY(start(revised, error));
    Variant *v = *revised;
    v->original = from->original;
    v->first_step = step;
    v->parameters = json_incref(settings->parameters);
    v->seam = settings->seam;
    v->lattice_spacing = from->lattice_spacing;
    Pool scratch = {0};
    const Status status = revise(v, from, settings, state, &scratch, error);
    pool_free(&scratch);
    return finish(revised, status, error);
}
