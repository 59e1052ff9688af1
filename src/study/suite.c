#include "study/suite.h"

#include "models/own.h"
#include "report/escape.h"
#include "solvers/supports.h"
#include "study/claims/own_experiments.h"
#include "study/claims/own_scheme.h"
#include "study/generated/generated_case.h"
#include "study/members.h"
#include "study/unused_keys.h"
#include "study/yaml_files.h"
#include "util/files.h"

#include <stdlib.h>
#include <string.h>

#define BUILT_IN_FOLDER "experiments/"

bool is_experiment_asset(const Asset *asset)
{
    return starts_with(asset->path, BUILT_IN_FOLDER) && ends_with(asset->path, ".yaml");
}

static bool is_name_taken(const Suite *suite, const Study *study)
{
    for (const Study *other = suite->studies; other < study; other++)
        if (strcmp(other->name, study->name) == 0)
            return true;
    return false;
}

static void name_apart(const Suite *suite, Study *study)
{
    for (int copy = 2; is_name_taken(suite, study); copy++)
        FORMAT(study->name, "%.100s-%d", study->experiment.name, copy);
}

// A sweep of which the solver takes no member becomes a plain study, so that it is one skip too.
static void pass_over_lacking_boundaries(Study *study, const Claim *claim)
{
    size_t passed_over = 0;
    for (size_t k = 0; k < member_count(study); k++) {
        Study *member = member_at(study, k);
        Error why;
        if (supports_boundaries(claim, &member->experiment.setup, &why) != STATUS_OK)
            member->why_passed_over = pool_printf(&study->experiment.pool, "%s", why.message);
        passed_over += member->why_passed_over != NULL;
    }
    if (passed_over != study->member_count || !study->members)
        return;
    study->why_passed_over = study->members[0].why_passed_over;
    for (; study->member_count > 0; study->member_count--)
        study_free(&study->members[study->member_count - 1]);
    study->members = NULL;
}

static Status add_study(Suite *suite, const char *path, const char *text, const Overrides *overrides,
                        Error *error)
{
    if (!array_reserve(&suite->studies, &suite->capacity, suite->count + 1, sizeof(Study)))
        return OUT_OF_MEMORY(error);
    Study *study = &suite->studies[suite->count++];
    TRY(study_load(study, path, text, overrides, error));
    TRY(members_load(study, overrides, error));
    const Claim *claim = NULL;
    if (study->built_in)
        TRY(claim_ask(&overrides->solver, &claim, error));
    if (claim)
        pass_over_lacking_boundaries(study, claim);
    if (claim && claim->own_scheme)
        own_scheme_adapt(study);
    name_apart(suite, study);
    members_name(study);
    return STATUS_OK;
}

// "slide", "pbd", "experiments/pbd" and "experiments/pbd/slide.yaml" all name experiments/pbd/slide.yaml.
static bool names_asset(const char *name, const char *path)
{
    size_t length = strlen(name);
    length -= length > 0 && name[length - 1] == '/';
    const char *starts[] = {path, path + strlen(BUILT_IN_FOLDER), path_basename(path)};
    for (size_t k = 0; k < COUNT_OF(starts); k++) {
        if (strncmp(starts[k], name, length) != 0)
            continue;
        const char *rest = starts[k] + length;
        // "slide.yaml" names only a file, so that a mistyped path does not run a built-in experiment.
        if (*rest == '/' || strcmp(rest, ".yaml") == 0 || (*rest == '\0' && k == 0))
            return true;
    }
    return false;
}

// A NULL name stands for the quick suite.
static Status add_built_in(Suite *suite, const char *name, const Overrides *overrides, Error *error)
{
    const size_t before = suite->count;
    for (const Asset *asset = ASSETS; asset->path; asset++) {
        if (!is_experiment_asset(asset))
            continue;
        bool wanted = name && names_asset(name, asset->path);
        if (!name)
            TRY(experiment_is_quick(asset->path, asset->text, &wanted, error));
        if (wanted)
            TRY(add_study(suite, asset->path, asset->text, overrides, error));
    }
    if (name && suite->count == before)
        return FAIL_AT(
            error, name, 0,
            "no such file, folder or built-in experiment; `pbdcheck list experiments` names those");
    return STATUS_OK;
}

static bool is_built_in(const char *name)
{
    for (const Asset *asset = ASSETS; asset->path; asset++)
        if (is_experiment_asset(asset) && names_asset(name, asset->path))
            return true;
    return false;
}

// A folder with no experiment, such as one of results, does not hide the built-in of its name.
static Status add_folder(Suite *suite, const char *folder, const Overrides *overrides, Error *error)
{
    PathList files = {0};
    Status status = (is_built_in(folder) ? yaml_files_search : yaml_files_find)(folder, &files, error);
    if (status == STATUS_OK && files.count == 0)
        status = add_built_in(suite, folder, overrides, error);
    for (size_t k = 0; k < files.count && status == STATUS_OK; k++)
        status = add_study(suite, files.paths[k], NULL, overrides, error);
    path_list_free(&files);
    return status;
}

typedef struct {
    Suite *suite;
    const Overrides *overrides;
} OwnSuite;

static Status add_own_experiment(void *context, const char *name, const char *text, Error *error)
{
    const OwnSuite *own = context;
    TRY(add_study(own->suite, name, text, own->overrides, error));
    study_mark_built_in(&own->suite->studies[own->suite->count - 1]);
    return STATUS_OK;
}

static bool names_family(const char *name, const Family *family)
{
    return strcmp(name, GENERATED) == 0 || strcmp(name, family->name) == 0;
}

static bool is_generated(const char *name)
{
    for (const Family *family = FAMILIES; family->name; family++)
        if (names_family(name, family))
            return true;
    return false;
}

static Status add_generated(Suite *suite, const GeneratedCase *generated, const Overrides *overrides,
                            Error *error)
{
    if (!array_reserve(&suite->studies, &suite->capacity, suite->count + 1, sizeof(Study)))
        return OUT_OF_MEMORY(error);
    return generated_case_load(generated, overrides, &suite->studies[suite->count++], error);
}

static Status add_families(Suite *suite, const char *name, Generation generation, Error *error)
{
    const Claim *claim;
    TRY(claim_ask(&generation.overrides.solver, &claim, error));
    generation.seed = generation.overrides.has_seed ? (uint32_t)generation.overrides.seed : 1;
    for (const Family *family = FAMILIES; family->name; family++) {
        const bool is_claimed =
            family->model == &own_model ? claim->own_physics : claim->takes_others || !claim->own_physics;
        const Recipe usual = recipe_usual(family, claim, generation.seed);
        GeneratedCase generated;
        if (!names_family(name, family) || !is_claimed || !generated_case_plan(&generated, &usual))
            continue;
        TRY(add_generated(suite, &generated, &generation.overrides, error));
        Study *study = &suite->studies[suite->count - 1];
        study->generation = generation;
        study->generation.family = family;
        name_apart(suite, study);
    }
    return STATUS_OK;
}

// These part the features that a user's solver may lack. Our kernels lack none, and would compile for each.
#define FEATURE_EXPERIMENTS "features"

static Status add_default(Suite *suite, const Overrides *overrides, Error *error)
{
    const Claim *claim;
    TRY(claim_ask(&overrides->solver, &claim, error));
    suite->tries_all_laws = claim->own_physics;
    if (claim->own_physics)
        TRY(own_experiments_list(claim, add_own_experiment, &(OwnSuite){suite, overrides}, error));
    if (!claim->own_physics || claim->takes_others) {
        TRY(add_built_in(suite, NULL, overrides, error));
        if (overrides->solver.ask)
            TRY(add_built_in(suite, FEATURE_EXPERIMENTS, overrides, error));
        suite->measures_own_scheme = claim->own_scheme;
    }
    if (suite->measures_own_scheme)
        TRY(add_built_in(suite, SCHEME_EXPERIMENTS, overrides, error));
    return add_families(suite, GENERATED, (Generation){.overrides = *overrides, .is_paced = true}, error);
}

// A user's own file or folder of that name comes first.
static bool has_experiments(const char *path)
{
    PathList files = {0};
    Error ignored;
    const bool has = is_folder(path)
                         ? yaml_files_search(path, &files, &ignored) != STATUS_OK || files.count > 0
                         : file_exists(path);
    path_list_free(&files);
    return has;
}

Status suite_load_generated_cases(Suite *suite, const char *const *models, Error *error)
{
    static const Claim NO_CLAIM = {0};
    *suite = (Suite){0};
    for (const Family *family = FAMILIES; family->name; family++) {
        Recipe recipes[MOST_FIXED_RECIPES];
        GeneratedCase generated;
        const size_t count = word_index(family->model->name, models) >= 0
                                 ? recipes_fixed(family, &NO_CLAIM, 1, 2, recipes)
                                 : 0;
        for (size_t k = 0; k < count; k++)
            if (generated_case_plan(&generated, &recipes[k]))
                TRY(add_generated(suite, &generated, &(Overrides){0}, error));
    }
    return STATUS_OK;
}

Status suite_load_hunt(Suite *suite, const Overrides *overrides, double seconds, Error *error)
{
    const Claim *claim;
    *suite = (Suite){0};
    TRY(claim_ask(&overrides->solver, &claim, error));
    TRY(add_families(suite, GENERATED, (Generation){.overrides = *overrides}, error));
    // A family that the solver does not list takes no time.
    for (size_t k = 0; k < suite->count; k++)
        suite->studies[k].generation.hunt_seconds =
            seconds / (double)(claim->model_count > 0 ? claim->model_count : suite->count);
    return STATUS_OK;
}

Status suite_load(Suite *suite, const char *const *paths, size_t path_count, const Overrides *overrides,
                  Error *error)
{
    *suite = (Suite){0};
    if (path_count == 0)
        TRY(add_default(suite, overrides, error));
    for (size_t k = 0; k < path_count; k++) {
        if (is_generated(paths[k]) && !has_experiments(paths[k]))
            TRY(add_families(suite, paths[k], (Generation){.overrides = *overrides}, error));
        else if (is_folder(paths[k]))
            TRY(add_folder(suite, paths[k], overrides, error));
        else if (file_exists(paths[k]))
            TRY(add_study(suite, paths[k], NULL, overrides, error));
        else
            TRY(add_built_in(suite, paths[k], overrides, error));
    }
    note_unused_seed(suite->studies, suite->count, overrides);
    return STATUS_OK;
}

void suite_write_warnings(FILE *stream, const Suite *suite)
{
    for (const Study *study = suite->studies; study < suite->studies + suite->count; study++) {
        const Warnings *last = &study->experiment.warnings;
        write_warnings(stream, last);
        if (study->check_count == 0) {
            Warnings idle = {{0}};
            warn_at(&idle, study->experiment.path, study->experiment.checks->line,
                    "the list of checks is empty, so this experiment is not judged");
            write_warnings(stream, &idle);
        }
        for (size_t k = 0; k < study->member_count; k++) {
            const Warnings *own = &study->members[k].experiment.warnings;
            if (strcmp(own->lines, last->lines) != 0)
                write_warnings(stream, own);
            last = own;
        }
    }
}

void suite_free(Suite *suite)
{
    for (size_t k = 0; k < suite->count; k++)
        study_free(&suite->studies[k]);
    free(suite->studies);
    *suite = (Suite){0};
}
