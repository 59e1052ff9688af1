#include "study/unused_keys.h"

#include "core/oracle.h"
#include "experiment/settings.h"
#include "models/models.h"
#include "models/pbd.h"
#include "models/xpbd.h"
#include "study/members.h"
#include "util/text.h"

#include <string.h>

// A parameter that acts only if another is set, or has one choice, or if the case meets a condition.
typedef struct {
    const char *model, *name, *other;
    const char *choice; // NULL if the other must only differ from its default
    bool derived; // stored definitions spell out its default, so only --set and `vary` count as giving it
    bool (*holds)(const Case *setup); // if not NULL, it replaces `other`
    const char *condition;            // the same in words
} Dependence;

static bool pbd_takes_seed(const Case *setup)
{
    return ((const PbdParameters *)setup->parameters)->sweep == SWEEP_SHUFFLED || pbd_is_noisy(setup);
}

static const Dependence DEPENDENCES[] = {
    {"pbd", "relaxation", .other = "sweep", "jacobi"},
    {"pbd", "seed", .holds = pbd_takes_seed, .condition = "'sweep' is shuffled, or 'diffusion' is set"},
    {"pbd", "center", .other = "attraction"},
    {"pbd", "adhesion_range", .other = "adhesion"},
    {"pbf", "compliance", .other = "form", "compliant"},
    {"pbf", "epsilon", .other = "form", "textbook"},
    {"boids", "alignment", .other = "rules", "reynolds"},
    {"boids", "cohesion", .other = "rules", "reynolds"},
    {"boids", "separation", .other = "rules", "reynolds"},
    {"boids", "min_speed", .other = "rules", "reynolds", .derived = true},
    {"boids", "coupling", .other = "rules", "cucker-smale"},
    {"boids", "target_frequency", .other = "target_wander"},
    {"boids", "seed", .other = "target_wander"},
    {"xpbd", "relaxation", .other = "sweep", "jacobi"},
    {"xpbd", "stiffness", .other = "form", "classic"},
    {"xpbd", "friction", .holds = xpbd_has_contacts, .condition = "there are radii, walls or obstacles"},
    {"mac", "seed", .other = "flow", "random"},
    {"mac", "max_iterations", .other = "pressure_solver", "multigrid"},
};

static const Parameter *parameter_named(const Case *setup, const char *name)
{
    const Parameter *parameter = setup->model->parameters;
    while (strcmp(parameter->name, name) != 0)
        parameter++;
    return parameter;
}

static bool is_default(const Case *setup, const char *name)
{
    return case_parameter_is_default(setup, parameter_named(setup, name));
}

static bool is_used(const Dependence *dependence, const Case *setup)
{
    if (dependence->holds)
        return dependence->holds(setup);
    if (!dependence->choice)
        return !is_default(setup, dependence->other);
    const Parameter *other = parameter_named(setup, dependence->other);
    return strcmp(dependence->choice,
                  other->choices[*(const int *)parameter_address(other, setup->parameters)]) == 0;
}

// Members repeat the study's warnings, so that these are printed once.
static void warn(Study *study, const Node *node, const char *remark)
{
    warn_at(&study->experiment.warnings, node->file, node->line, "%s", remark);
    for (size_t k = 0; k < study->member_count; k++)
        warn_at(&study->members[k].experiment.warnings, node->file, node->line, "%s", remark);
}

static void note_unused_parameter(Study *study, const Dependence *dependence)
{
    const Node *given = NULL;
    for (size_t k = 0; k < member_count(study); k++) {
        const Experiment *member = &member_at(study, k)->experiment;
        if (strcmp(member->setup.model->name, dependence->model) != 0)
            continue;
        if (is_used(dependence, &member->setup))
            return;
        const Node *node = node_get(node_get(member->root, "parameters"), dependence->name);
        if (!given && node &&
            (node->overridden || !(dependence->derived || is_default(&member->setup, dependence->name))))
            given = node;
    }
    char remark[160];
    if (dependence->holds)
        FORMAT(remark, "'%s' is not used unless %s", dependence->name, dependence->condition);
    else
        FORMAT(remark, "'%s' is not used unless '%s' is %s", dependence->name, dependence->other,
               dependence->choice ? dependence->choice : "set");
    if (given)
        warn(study, given, remark);
}

typedef enum { COMPLIANCE, DAMPING } ConstraintValue;

// A member that gives this value to constraint k of xpbd, if none uses it. Else NULL.
static const Experiment *gives_in_vain(Study *study, size_t k, ConstraintValue value)
{
    const Experiment *giver = NULL;
    for (size_t m = 0; m < member_count(study); m++) {
        const Experiment *member = &member_at(study, m)->experiment;
        if (member->setup.model != &xpbd_model || k >= member->setup.constraints.count)
            continue;
        const Constraint *constraint = &member->setup.constraints.items[k];
        if (xpbd_is_compliant(&member->setup) && (value == COMPLIANCE || constraint->compliance > 0))
            return NULL;
        if (!giver && (value == COMPLIANCE ? constraint->compliance : constraint->damping) > 0)
            giver = member;
    }
    return giver;
}

// Only the first is named, since a list may have thousands.
static void note_unused_constraint_value(Study *study, ConstraintValue value)
{
    for (size_t k = 0; k < study->experiment.setup.constraints.count; k++) {
        const Experiment *giver = gives_in_vain(study, k, value);
        if (!giver)
            continue;
        const ConstraintSource source = constraint_source(giver, k);
        const char *key = value == COMPLIANCE ? source.compliance : source.damping;
        char remark[160];
        if (xpbd_is_compliant(&giver->setup))
            FORMAT(remark, "'%s' is not used unless '%s' is above 0", key, source.compliance);
        else // a body's bends still need their compliance to be given
            FORMAT(remark, "'%s' counts as 0 unless 'form' is compliant", key);
        warn(study, node_get(source.map, key), remark);
        return;
    }
}

// A stored definition has the first seed there.
static void note_replaced_seed(Study *study, const char *part)
{
    const Experiment *experiment = &study->experiment;
    const Node *seed = node_get(node_get(experiment->root, part), "seed");
    long value;
    Error ignored;
    if (seed && experiment->variation.seed_count > 0 &&
        node_read_integer(seed, NOT_NEGATIVE, UINT32_MAX, &value, &ignored) == STATUS_OK &&
        value != experiment->variation.seeds[0])
        warn(study, seed, "this seed is not used: each member of the ensemble has its own");
}

// The value of a check's option, or NULL if the check has none of that name.
static const void *option_of(const PlannedCheck *planned, const char *name)
{
    for (const Parameter *option = planned->check->options; option->name; option++)
        if (strcmp(option->name, name) == 0)
            return parameter_address(option, planned->options);
    return NULL;
}

static void note_unused_resolution(Study *study, const Check *check)
{
    const PlannedCheck *given = NULL;
    for (size_t k = 0; k < member_count(study); k++) {
        const Study *member = member_at(study, k);
        for (const PlannedCheck *planned = member->checks; planned < member->checks + member->check_count;
             planned++) {
            const double *resolution = option_of(planned, "resolution");
            const int *oracle = option_of(planned, "oracle");
            if (planned->check != check || !resolution || !oracle || isnan(*resolution))
                continue;
            if (*oracle >= 0 && ORACLES[*oracle]->numerical && !ORACLES[*oracle]->adaptive)
                return;
            given = given ? given : planned;
        }
    }
    char remark[160];
    FORMAT(remark, "'resolution' is not used unless the oracle of '%s' is a numerical one with a fixed step",
           check->name);
    if (given)
        warn(study, &(Node){.file = given->file, .line = given->line}, remark);
}

// A constant called r, say, would silently make a pair force the same at every distance.
static void note_hidden_variables(Study *study, const Parameter *row)
{
    const Case *setup = &study->experiment.setup;
    const FormulaScope scope = case_scope(setup);
    const Formula *formula = parameter_address(row, setup->parameters);
    for (const FormulaNode *node = formula->nodes; node < formula->nodes + formula->count; node++) {
        Formula alone;
        Error ignored;
        const char *name = node->operation == OP_CONSTANT ? scope.constants->names[node->index] : "";
        if (formula_parse_in(&alone, name, row->variables, (FormulaScope){NULL, scope.columns}, &ignored) !=
            STATUS_OK)
            continue;
        char remark[160];
        FORMAT(remark, "'%s' is your constant here, which hides the variable of that name", name);
        warn(study, node_get(node_get(study->experiment.root, "parameters"), row->name), remark);
        return;
    }
}

void note_unused_keys(Study *study)
{
    if (study->experiment.is_replay)
        return;
    for (size_t k = 0; k < COUNT_OF(DEPENDENCES); k++)
        note_unused_parameter(study, &DEPENDENCES[k]);
    for (const Parameter *row = study->experiment.setup.model->parameters; row->name; row++)
        if (row->type == PARAMETER_FORMULA)
            note_hidden_variables(study, row);
    note_unused_constraint_value(study, COMPLIANCE);
    note_unused_constraint_value(study, DAMPING);
    for (const Check *const *check = CHECKS; *check; check++)
        note_unused_resolution(study, *check);
    note_replaced_seed(study, "particles");
    note_replaced_seed(study, "nudge");
    note_replaced_seed(study, "relax");
    if (pbd_is_noisy(&study->experiment.setup))
        note_replaced_seed(study, "parameters");
    const Node *source = study->experiment.source, *measure = node_get(source, "measure");
    if (measure && !node_get(source, "vary") && !node_get(source, "seeds") &&
        study->experiment.variation.file_count == 0)
        warn(study, measure, "'measure' is not used: it is for a sweep or an ensemble");
}

static bool takes_seed(Study *study)
{
    bool takes = study->experiment.variation.file_count > 0;
    for (size_t k = 0; k < member_count(study); k++) {
        const Experiment *member = &member_at(study, k)->experiment;
        takes = takes || member->nudge || experiment_repacks(member) ||
                json_object_get(member->particles, "seed") || case_is_random(&member->setup);
    }
    return takes;
}

void note_unused_seed(Study *studies, size_t count, const Overrides *overrides)
{
    bool used = !overrides->has_seed || count == 0;
    for (size_t k = 0; k < count && !used; k++)
        used = takes_seed(&studies[k]);
    if (!used)
        warn(studies, &(Node){.file = "--seed"}, "it is not used: there is no random scene, flow or nudge");
}
