#include "checks/grid/grid_checks.h"
#include "cli/cli.h"
#include "cli/terminal.h"
#include "experiment/start/body.h"
#include "experiment/start/start_mesh.h"
#include "models/models.h"
#include "scenes/scene.h"
#include "study/generated/recipe.h"
#include "study/suite.h"
#include "tools/fault_files.h"

#include <string.h>

static void print_parameters(const Parameter *table, int indent)
{
    for (const Parameter *parameter = table; parameter->name; parameter++) {
        printf("%*s%-*s %s", indent, "", 22 - indent, parameter->name, parameter->meaning);
        for (size_t k = 0; parameter->choices && parameter->choices[k]; k++)
            printf("%s%s", k ? ", " : ": ", parameter->choices[k]);
        if (parameter->fallback || parameter->required)
            printf(" [%s]", parameter->required ? "required" : parameter->fallback);
        printf("%s\n", parameter->extension ? " (extension)" : "");
        if (parameter->items)
            print_parameters(parameter->items->fields, indent + 2);
    }
}

static void print_entry(const char *name, const char *summary, const Parameter *table)
{
    printf("  %s: %s\n", name, summary);
    print_parameters(table, 4);
}

static Status list_experiments(Error *error)
{
    Status status = STATUS_OK;
    for (const Asset *asset = ASSETS; asset->path && status == STATUS_OK; asset++) {
        Experiment experiment = {0};
        if (is_experiment_asset(asset) && (status = experiment_load(&experiment, asset->path, asset->text,
                                                                    &(Overrides){0}, error)) == STATUS_OK)
            printf("  %-26s %-6s %s\n", experiment.name, experiment.quick ? "quick" : "", experiment.summary);
        experiment_free(&experiment);
    }
    for (const Family *family = FAMILIES; family->name; family++)
        printf("  %-26s %-6s cases that each push one property far\n", family->name, "quick");
    return status;
}

static Status list_faults(Error *error)
{
    FaultList list;
    const Status status = faults_load(&list, NULL, 0, error);
    for (size_t k = 0; k < list.count; k++)
        printf("  %-33s %s\n", list.faults[k].name, list.faults[k].summary);
    faults_free(&list);
    return status;
}

enum { EXPERIMENTS, MODEL_TOPIC, SCENE_TOPIC, CHECK_TOPIC, ORACLE_TOPIC, FAULTS };
static const char *const TOPICS[] = {"experiments", "parameters", "scenes", "checks",
                                     "oracles",     "faults",     NULL};

static Status list_topic(int topic, Error *error)
{
    for (size_t k = 0; topic == MODEL_TOPIC && MODELS[k]; k++)
        print_entry(MODELS[k]->name, MODELS[k]->summary, MODELS[k]->parameters);
    for (size_t k = 0; topic == SCENE_TOPIC && SCENES[k]; k++)
        print_entry(SCENES[k]->name, SCENES[k]->summary, SCENES[k]->options);
    if (topic == SCENE_TOPIC)
        print_entry("mesh: FILE", "a body from a file, in place of a scene", MESH_OPTIONS);
    if (topic == SCENE_TOPIC)
        print_entry("chain, cloth, block and meshes", "also `pinned`, a list of ids and regions, and these",
                    BODY_OPTIONS);
    for (size_t k = 0; topic == CHECK_TOPIC && CHECKS[k]; k++)
        print_entry(CHECKS[k]->name, CHECKS[k]->summary, CHECKS[k]->options);
    for (size_t k = 0; topic == CHECK_TOPIC && GRID_CHECKS[k]; k++) {
        printf("  %s (mac): %s\n", GRID_CHECKS[k]->name, GRID_CHECKS[k]->summary);
        print_parameters(GRID_CHECKS[k]->options, 4);
    }
    for (size_t k = 0; topic == ORACLE_TOPIC && ORACLES[k]; k++)
        printf("  %-12s %-7s %s\n", ORACLE_NAMES[k], ORACLES[k]->model, ORACLES[k]->summary);
    return topic == EXPERIMENTS ? list_experiments(error) : topic == FAULTS ? list_faults(error) : STATUS_OK;
}

static int list(const Arguments *arguments)
{
    Error error;
    const char *wanted = arguments->operand_count > 0 ? arguments->operands[0] : NULL;
    if (wanted && word_index(wanted, TOPICS) < 0) {
        describe_unknown(&error, "topic", wanted, TOPICS);
        return conclude(STATUS_BAD_INPUT, &error);
    }
    Status status = STATUS_OK;
    for (int topic = 0; TOPICS[topic] && status == STATUS_OK; topic++) {
        if (wanted && strcmp(wanted, TOPICS[topic]) != 0)
            continue;
        printf("%s%s\n", topic > 0 && !wanted ? "\n" : "", TOPICS[topic]);
        status = list_topic(topic, &error);
    }
    return conclude(status, &error);
}

const Command list_command = {
    .name = "list",
    .operands = "[TOPIC]",
    .summary = "Lists the built-in experiments, parameters, scenes, checks, oracles and faults.",
    .most_operands = 1,
    .run = list,
};
