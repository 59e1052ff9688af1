#include "study/inputs.h"

#include "solvers/command_words.h"
#include "study/members.h"
#include "util/path.h"

#include <string.h>

static Status protect_study(Destination *destination, const Study *study, Error *error)
{
    const Experiment *experiment = &study->experiment;
    TRY(destination_add_input(destination, experiment->path, error));
    for (size_t k = 0; k < COUNT_OF(experiment->input_paths); k++)
        TRY(destination_add_input(destination, experiment->input_paths[k], error));
    return STATUS_OK;
}

// The files of a folder that replace the built-in ones under `built_in`, as `export` lays them out or without
// it.
static Status protect_overrides(Destination *destination, const char *folder, const char *built_in,
                                Error *error)
{
    for (const Asset *asset = ASSETS; folder && asset->path; asset++) {
        if (!starts_with(asset->path, built_in))
            continue;
        TRY(destination_add_input(destination, path_in(folder, asset->path, "").text, error));
        TRY(destination_add_input(destination, path_in(folder, asset->path + strlen(built_in), "").text,
                                  error));
    }
    return STATUS_OK;
}

// Any word of the command may name a file that the solver reads, also as in --table=FILE.
static Status protect_command(Destination *destination, const char *command, Error *error)
{
    Pool pool = {0};
    const char **words = NULL;
    size_t count = 0;
    Status status = command_split(command, &pool, &words, &count, error);
    for (size_t k = 0; status == STATUS_OK && k < count; k++) {
        const char *equals = strchr(words[k], '=');
        status = destination_add_input(destination, words[k], error);
        if (status == STATUS_OK && equals)
            status = destination_add_input(destination, equals + 1, error);
    }
    pool_free(&pool);
    return status;
}

Status inputs_protect(Destination *destination, Suite *suite, const BackendChoice *choice, const char *plots,
                      Error *error)
{
    for (size_t k = 0; suite && k < suite->count; k++) {
        Study *study = &suite->studies[k];
        TRY(protect_study(destination, study, error));
        for (size_t member = 0; member < study->member_count; member++)
            TRY(protect_study(destination, member_at(study, member), error));
    }
    if (choice && choice->solver_command)
        TRY(protect_command(destination, choice->solver_command, error));
    TRY(protect_overrides(destination, choice ? choice->kernels.folder : NULL, "kernels/", error));
    return protect_overrides(destination, plots, "plots/", error);
}
