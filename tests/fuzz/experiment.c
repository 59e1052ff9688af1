// Experiment and fault files, --set and --solver. A line that starts with '#=' is also taken as a --set, and
// as a solver's command.
#include "fuzz.h"

#include "experiment/definition.h"
#include "solvers/command_words.h"
#include "study/members.h"
#include "tools/fault_files.h"
#include "util/text.h"

#include <string.h>

enum { MOST_ASSIGNMENTS = 4 };

static void require_words_survive_quoting(const char *command, Pool *pool)
{
    const char **words, **again;
    size_t count, count_again;
    Error error;
    if (command_split(command, pool, &words, &count, &error) != STATUS_OK)
        return;
    Text quoted = {0};
    text_printf(&quoted, "name: "); // or a first word with a colon would be taken as the name
    for (size_t k = 0; k < count; k++) {
        text_append_shell_word(&quoted, words[k]);
        text_printf(&quoted, " ");
    }
    require_ok(command_split(text_string(&quoted), pool, &again, &count_again, &error), &error);
    REQUIRE(count == count_again);
    for (size_t k = 0; k < count; k++)
        REQUIRE(strcmp(words[k], again[k]) == 0);
    text_free(&quoted);
}

// Reports and replays hold this definition, so it must load, and mean the same.
static void require_definition_loads_again(const Study *study)
{
    Study again;
    Error error;
    json_t *definition = study_definition(study);
    REQUIRE(definition);
    require_ok(definition_write(definition, "stored", &error), &error);
    require_ok(study_load(&again, "stored", NULL, &(Overrides){0}, &error), &error);
    json_t *second = study_definition(&again);
    if (!json_equal(definition, second))
        broken(json_dumps(definition, 0), json_dumps(second, 0));
    json_decref(definition);
    json_decref(second);
    study_free(&again);
}

static void load_experiment(Input input, const Overrides *overrides)
{
    static const char PARTICLES[] = "2\nLattice=\"8 0 0 0 8 0 0 0 8\"\nX 1 1 0\nX 7 2 0\n";
    put_file("two.xyz", PARTICLES, strlen(PARTICLES));
    static const char MESH[] = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 1 1 1\nf 1 2 4 3\n";
    put_file("two.obj", MESH, strlen(MESH));
    Study study;
    Error error;
    const Status status = study_load(&study, INPUT_PATH, NULL, overrides, &error);
    // The fault may lie in a --set, or in whatever is named as the particle file or the mesh.
    const bool elsewhere = status == STATUS_BAD_INPUT && (!starts_with(error.message, INPUT_PATH ":"));
    if (elsewhere)
        REQUIRE(starts_with(error.message, "--set ") || strstr(input.text, "file") ||
                strstr(input.text, "mesh") || strstr(input.text, "state") || strlen(input.text) < input.size);
    else if (is_accepted(input, status, &error))
        require_definition_loads_again(member_at(&study, 0));
    study_free(&study);
}

static void load_fault(Input input)
{
    FaultList list;
    Error error;
    if (is_accepted(input, faults_load(&list, (const char *[]){INPUT_PATH}, 1, &error), &error))
        REQUIRE(list.count == 1 && list.faults->edit_count > 0 && list.faults->models[0]);
    faults_free(&list);
}

void fuzz_experiment(Input input)
{
    Pool pool = {0};
    const char *assignments[MOST_ASSIGNMENTS];
    size_t count = 0;
    for (const char *at = input.text; count < MOST_ASSIGNMENTS && (at = strstr(at, "\n#="));) {
        at += strlen("\n#=");
        assignments[count] = pool_printf(&pool, "%.*s", (int)strcspn(at, "\n"), at);
        require_words_survive_quoting(assignments[count++], &pool);
    }
    load_experiment(input, &(Overrides){.assignments = assignments, .assignment_count = count});
    if (strstr(input.text, "edits"))
        load_fault(input);
    pool_free(&pool);
}
