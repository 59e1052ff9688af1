#include "viewer/player/controls.h"

#include "experiment/definition.h"
#include "experiment/settings.h"
#include "models/boids.h"
#include "models/models.h"
#include "models/own.h"
#include "util/number.h"

#include <stdlib.h>
#include <string.h>

// A longer list is no use in a text field. Its sliders remain.
enum { MOST_CONSTRAINTS_TYPED = 32 };

enum { BOUNDARY_PERIODIC, BOUNDARY_WALLS, BOUNDARY_OPEN };
static const char *const BOUNDARIES[] = {"periodic", "walls", "open", NULL};
static const char *const GRID_BOUNDARIES[] = {"periodic", "walls", NULL};

enum { TARGET_NONE, TARGET_ATTRACTS, TARGET_REPELS };
static const char *const TARGETS[] = {"none", "attracts", "repels", NULL};

// One slider sets a number in all constraints of a kind.
static const struct {
    const char *key, *label;
    ConstraintKind kind;
    size_t offset;
} MATERIALS[] = {
#define MATERIAL(name, kind, field)                                                                       \
    {                                                                                                     \
        "constraints." #name "." #field, #name " " #field, CONSTRAINT_##kind, offsetof(Constraint, field) \
    }
    MATERIAL(distance, DISTANCE, compliance), MATERIAL(distance, DISTANCE, damping),
    MATERIAL(bend, BEND, compliance),         MATERIAL(bend, BEND, damping),
    MATERIAL(volume, VOLUME, compliance),     MATERIAL(volume, VOLUME, damping),
    MATERIAL(spring, SPRING, stiffness),
};

// ---- The list

typedef struct {
    Variant *variant;
    PlayerControl *items;
    size_t count, capacity;
} List;

static const PlayerControl *control_named(const Variant *variant, const char *key)
{
    for (size_t k = 0; k < variant->control_count; k++)
        if (strcmp(variant->controls[k].key, key) == 0)
            return &variant->controls[k];
    return NULL;
}

// A slider must not change its scale while it is dragged, so it keeps that of the experiment as loaded.
static void add(List *list, PlayerControl control)
{
    Pool *pool = &list->variant->pool;
    if (!control.key || !array_reserve(&list->items, &list->capacity, list->count + 1, sizeof control)) {
        pool->failed = true;
        return;
    }
    const PlayerControl *original = control_named(list->variant->original, control.key);
    if (original) {
        control.least = original->least;
        control.most = original->most;
        control.logarithmic = original->logarithmic;
    }
    control.size = control.size > 0 ? control.size : 1;
    if (!control.text)
        control.text = control.kind == CONTROL_CHOICE ? control.choices[(int)control.value[0]]
                       : control.kind == CONTROL_FLAG
                           ? (control.value[0] != 0 ? "true" : "false")
                           : pool_printf(pool, "%s", number_exact(control.value[0]).text);
    list->items[list->count++] = control;
}

static PlayerControl with_range(PlayerControl control, ParameterRange range)
{
    const double largest = vec_largest(vec(control.value[0], control.value[1], control.value[2]));
    const double usual = largest > 0 ? largest : 1;
    const bool is_whole = control.kind == CONTROL_INTEGER;
    control.logarithmic = range == POSITIVE && control.kind == CONTROL_NUMBER;
    control.most = range == FROM_0_TO_1  ? 1
                   : control.logarithmic ? 16 * usual
                   : is_whole            ? fmax(16, 4 * usual)
                                         : 4 * usual;
    control.least = range == ANY_VALUE ? -control.most : range != POSITIVE ? 0 : is_whole ? 1 : usual / 16;
    return control;
}

static PlayerControl number(const char *key, const char *group, const char *label, const char *meaning,
                            double value, ParameterRange range)
{
    return with_range(
        (PlayerControl){key, group, label, meaning, CONTROL_NUMBER, .is_set = true, .value = {value}}, range);
}

static void add_box(List *list)
{
    Variant *v = list->variant;
    const Box *box = &v->setup.box;
    for (int axis = 0; axis < box->dimension && box->bounded; axis++) {
        const char *key = pool_printf(&v->pool, "boundary.%c", AXIS_NAMES[axis]);
        const int now = box->periodic[axis] ? BOUNDARY_PERIODIC
                        : box->open[axis]   ? BOUNDARY_OPEN
                                            : BOUNDARY_WALLS;
        add(list,
            (PlayerControl){key, "Boundaries", key ? strchr(key, '.') + 1 : "",
                            "what happens at the faces of this axis", CONTROL_CHOICE, .is_set = true,
                            .value = {now}, .choices = variant_is_grid(v) ? GRID_BOUNDARIES : BOUNDARIES});
    }
    // The flow of a sheared box is measured from its middle, so its sliding seam stays.
    for (int axis = 0; axis < box->dimension && !variant_is_grid(v); axis++)
        if (box->periodic[axis] && (axis != 1 || box->shear == 0))
            add(list,
                (PlayerControl){pool_printf(&v->pool, "seam.%c", AXIS_NAMES[axis]), "Boundaries",
                                pool_printf(&v->pool, "seam %c", AXIS_NAMES[axis]),
                                "slides the seam through the scene, in sides of the box", CONTROL_NUMBER,
                                .is_set = true, .value = {v->seam.e[axis]}, .least = -0.5, .most = 0.5});
}

static void add_target(List *list)
{
    const BoidsParameters *p = list->variant->setup.parameters;
    const int mode = !boids_have_target(p)  ? TARGET_NONE
                     : p->target_weight < 0 ? TARGET_REPELS
                                            : TARGET_ATTRACTS;
    add(list, (PlayerControl){"target", "Target", "target", "a point that steers the boids", CONTROL_CHOICE,
                              .is_set = true, .value = {mode}, .choices = TARGETS});
    add(list, (PlayerControl){"target.wanders", "Target", "wanders", "the target moves about", CONTROL_FLAG,
                              .is_set = true, .value = {p->target_wander != 0}});
}

static void take_value(PlayerControl *control, const Parameter *row, const Case *setup)
{
    const void *address = parameter_address(row, setup->parameters);
    switch (row->type) {
    case PARAMETER_NUMBER:
        control->kind = CONTROL_NUMBER;
        control->value[0] = control->is_set ? *(const double *)address : 0;
        break;
    case PARAMETER_INTEGER:
        control->kind = CONTROL_INTEGER;
        control->value[0] = control->is_set ? (double)*(const long *)address : 0;
        break;
    case PARAMETER_FLAG:
        control->kind = CONTROL_FLAG;
        control->value[0] = *(const bool *)address;
        break;
    case PARAMETER_CHOICE:
        control->kind = CONTROL_CHOICE;
        control->value[0] = *(const int *)address;
        break;
    case PARAMETER_VECTOR:
    case PARAMETER_POINT:
        control->kind = CONTROL_VECTOR;
        control->size = setup->box.dimension;
        if (control->is_set)
            memcpy(control->value, address, sizeof control->value);
        break;
    default:
        control->kind = CONTROL_TEXT;
    }
}

static void add_parameter(List *list, const Parameter *row, const json_t *value)
{
    Variant *v = list->variant;
    const Box *box = &v->setup.box;
    PlayerControl control = {pool_printf(&v->pool, "parameters.%s", row->name),
                             "Parameters",
                             row->name,
                             row->meaning,
                             .is_set = !json_is_null(value),
                             .choices = row->choices};
    take_value(&control, row, &v->setup);
    control.text = !control.is_set                  ? ""
                   : control.kind == CONTROL_CHOICE ? NULL
                                                    : definition_text(&v->pool, value);
    control = with_range(control, row->range);
    if (row->type == PARAMETER_POINT && box->bounded) {
        control.least = control.most = box->origin.e[0];
        for (int axis = 0; axis < box->dimension; axis++) {
            control.least = fmin(control.least, box->origin.e[axis]);
            control.most = fmax(control.most, box_upper(box, axis));
        }
    }
    add(list, control);
}

static void add_parameters(List *list)
{
    Variant *v = list->variant;
    Case view = v->setup;
    const bool is_long = view.constraints.count > MOST_CONSTRAINTS_TYPED || view.mesh_constraints > 0;
    view.constraints.count = is_long ? 0 : view.constraints.count;
    json_t *values = case_parameters_to_json(&view);
    v->pool.failed |= !values;
    for (const Parameter *row = view.model->parameters; row->name && values; row++)
        if (row->type != PARAMETER_CONSTRAINTS || !is_long)
            add_parameter(list, row, json_object_get(values, row->name));
    json_decref(values);
    if (own_claim(&view))
        add(list, (PlayerControl){"parameters", "Parameters", "parameters", "they reach the solver unread",
                                  CONTROL_TEXT, .is_set = true,
                                  .text = ((const OwnParameters *)view.parameters)->written});
    const Constants *constants = case_scope(&view).constants;
    for (size_t k = 0; constants && k < constants->count; k++)
        add(list, number(pool_printf(&v->pool, "constants.%s", constants->names[k]), "Constants",
                         constants->names[k], "a constant of the formulas", constants->values[k], ANY_VALUE));
}

static double *material_of(Constraint *constraint, size_t material)
{
    return (double *)(void *)((char *)constraint + MATERIALS[material].offset);
}

static void add_materials(List *list)
{
    const Variant *v = list->variant;
    const Constraints *all = &v->setup.constraints;
    for (size_t m = 0; m < COUNT_OF(MATERIALS); m++) {
        size_t k = 0;
        while (k < all->count && all->items[k].kind != MATERIALS[m].kind)
            k++;
        if (k < all->count && (v->traits.is_elastic || MATERIALS[m].kind == CONSTRAINT_SPRING))
            add(list, number(MATERIALS[m].key, "Constraints", MATERIALS[m].label,
                             "shows the first constraint of this kind, and sets all of them",
                             *material_of(&all->items[k], m), NOT_NEGATIVE));
    }
}

Status controls_list(Variant *variant, Error *error)
{
    List list = {.variant = variant};
    add(&list, number("time.step", "Time", "step", "the time step h", variant->setup.step, POSITIVE));
    add_box(&list);
    if (variant->setup.model == &boids_model)
        add_target(&list);
    add_parameters(&list);
    add_materials(&list);
    variant->controls = pool_copy(&variant->pool, list.items, list.count, sizeof *list.items);
    variant->control_count = variant->pool.failed ? 0 : list.count;
    free(list.items);
    return variant->pool.failed ? OUT_OF_MEMORY(error) : STATUS_OK;
}

// ---- Changes

// An empty text unsets it.
static Status set_parameter(Settings *settings, const char *name, const char *text, Error *error)
{
    if (!*text)
        json_object_del(settings->parameters, name);
    else if (json_object_set_new(settings->parameters, name, text_to_json(text)) != 0)
        return OUT_OF_MEMORY(error);
    return STATUS_OK;
}

static Status set_json(Settings *settings, Pool *pool, const char *name, json_t *value, Error *error)
{
    const char *text = value ? definition_text(pool, value) : NULL;
    json_decref(value);
    return text ? set_parameter(settings, name, text, error) : OUT_OF_MEMORY(error);
}

// A new target stands in the middle of the box, or of the boids, and wanders over a third of that.
static Status change_target(Settings *settings, const Case *setup, Pool *pool, int mode, bool wanders,
                            Error *error)
{
    static const char *const NAMES[] = {"target", "target_weight", "target_radius", "target_wander"};
    const BoidsParameters *p = setup->parameters;
    if (mode == TARGET_NONE) {
        for (size_t k = 0; k < COUNT_OF(NAMES); k++)
            json_object_del(settings->parameters, NAMES[k]);
        return STATUS_OK;
    }
    Vec least = setup->box.origin, most = box_upper_corner(&setup->box);
    for (int axis = 0; axis < 3 && !setup->box.bounded; axis++)
        particles_span(&setup->particles, axis, &least.e[axis], &most.e[axis]);
    if (!boids_have_target(p))
        TRY(set_json(settings, pool, "target",
                     vector_to_json(vec_scale(0.5, vec_add(least, most)), setup->box.dimension), error));
    if (wanders != (p->target_wander != 0)) {
        const double wander = fmax(p->range, vec_largest(vec_sub(most, least)) / 3);
        TRY(set_json(settings, pool, "target_wander", json_real(wanders ? wander : 0), error));
        if (wanders &&
            !json_object_get(settings->parameters, "target_frequency")) // so that the boids can follow
            TRY(set_json(settings, pool, "target_frequency", json_real(p->speed / (2 * wander)), error));
    }
    const double weight = p->target_weight != 0 ? fabs(p->target_weight) : 1;
    return set_json(settings, pool, "target_weight", json_real(mode == TARGET_REPELS ? -weight : weight),
                    error);
}

static Status change_constant(Settings *settings, const Case *setup, Pool *pool, const char *name,
                              double value, Error *error)
{
    const Constants *constants = case_scope(setup).constants;
    json_t *all = json_object();
    for (size_t k = 0; k < constants->count; k++)
        json_object_set_new(all, constants->names[k],
                            json_real(strcmp(constants->names[k], name) == 0 ? value : constants->values[k]));
    return set_json(settings, pool, "constants", all, error);
}

static void slide_seam(Settings *settings, const Variant *variant, int axis, double fraction)
{
    settings->seam.e[axis] = fraction;
    settings->box.origin = box_point(&variant->original->setup.box, settings->seam);
}

static Status change_value(Settings *settings, const Variant *variant, const PlayerControl *control,
                           const Node *node, Pool *pool, Error *error)
{
    const Case *setup = &variant->setup;
    const char *key = control->key;
    const int axis = key[strlen(key) - 1] - 'x';
    int choice = 0;
    if (control->kind == CONTROL_CHOICE)
        TRY(node_read_choice(node, starts_with(key, "boundary.") ? "boundary" : key, control->choices,
                             &choice, error));
    if (strcmp(key, "time.step") == 0)
        return node_read_number(node, POSITIVE, &settings->step, error);
    if (strcmp(key, "target") == 0)
        return change_target(settings, setup, pool, choice,
                             control_named(variant, "target.wanders")->value[0] != 0, error);
    if (strcmp(key, "target.wanders") == 0) {
        bool wanders;
        TRY(node_read_flag(node, &wanders, error));
        const int mode = (int)control_named(variant, "target")->value[0];
        return change_target(settings, setup, pool, mode == TARGET_NONE && wanders ? TARGET_ATTRACTS : mode,
                             wanders, error);
    }
    if (starts_with(key, "boundary.")) {
        settings->box.periodic[axis] = choice == BOUNDARY_PERIODIC;
        settings->box.open[axis] = choice == BOUNDARY_OPEN;
        slide_seam(settings, variant, axis, choice == BOUNDARY_PERIODIC ? settings->seam.e[axis] : 0);
        return STATUS_OK;
    }
    double value;
    TRY(node_read_number(node, starts_with(key, "constraints.") ? NOT_NEGATIVE : ANY_VALUE, &value, error));
    if (starts_with(key, "constants."))
        return change_constant(settings, setup, pool, control->label, value, error);
    if (starts_with(key, "seam.") && fabs(value) > 1)
        return FAIL_NODE(error, node, "the seam slides by at most one side, not %g", value);
    if (starts_with(key, "seam."))
        slide_seam(settings, variant, axis, value);
    for (size_t m = 0; m < COUNT_OF(MATERIALS); m++)
        for (size_t k = 0; strcmp(key, MATERIALS[m].key) == 0 && k < settings->constraints.count; k++)
            if (settings->constraints.items[k].kind == MATERIALS[m].kind)
                *material_of(&settings->constraints.items[k], m) = value;
    return STATUS_OK;
}

Status controls_change(Settings *settings, const Variant *variant, const char *key, const char *text,
                       Error *error)
{
    const PlayerControl *control = control_named(variant, key);
    if (!control)
        return FAIL(error, STATUS_BAD_INPUT, "this run has no control '%.80s'", key);
    if (strcmp(key, "parameters") == 0)
        return set_parameter(settings, "", text, error);
    if (starts_with(key, "parameters.")) {
        if (parameter_named(&variant->setup, control->label)->type != PARAMETER_CONSTRAINTS)
            return set_parameter(settings, control->label, text, error);
        settings->new_constraints = *text ? text : "[]";
        return STATUS_OK;
    }
    const PlayerControl *original = control_named(variant->original, key);
    Pool pool = {0};
    Node *node;
    Status status = value_parse(&pool, key, *text ? text : original ? original->text : "0", &node, error);
    if (status == STATUS_OK)
        status = change_value(settings, variant, control, node, &pool, error);
    pool_free(&pool);
    return status;
}
