#include "viewer/player/save.h"

#include "experiment/case_writer.h"
#include "util/destination.h"
#include "util/files.h"

#include <string.h>
#include <sys/stat.h>

typedef struct {
    Path experiment, particles;
} Files;

// Returns the one that is in the way, or NULL. A link counts even if it leads nowhere.
static const char *name_files(Files *files, const char *stem, const char *extension, const Case *setup)
{
    struct stat ignored;
    FORMAT(files->experiment.text, "%s%s", stem, extension);
    FORMAT(files->particles.text, "%s.csv", stem);
    if (lstat(files->experiment.text, &ignored) == 0)
        return files->experiment.text;
    return setup->particles.count > MOST_PARTICLES_LISTED && lstat(files->particles.text, &ignored) == 0
               ? files->particles.text
               : NULL;
}

static Status choose_files(Files *files, const Instant *instant, const char *name, const char *wanted,
                           Error *error)
{
    const Case *setup = &instant->variant->setup;
    Path stem;
    if (*wanted) {
        const char *extension = ends_with(wanted, ".yml") ? ".yml" : ".yaml";
        FORMAT(stem.text, "%.*s",
               (int)(strlen(wanted) - (ends_with(wanted, extension) ? strlen(extension) : 0)), wanted);
        if (!*path_basename(stem.text))
            return FAIL_AT(error, wanted, 0, "the file needs a name");
        const char *taken = name_files(files, stem.text, extension, setup);
        return taken ? FAIL_AT(error, taken, 0, "this file exists; save under another name") : STATUS_OK;
    }
    FORMAT(stem.text, "%.100s-step-%ld", name, instant->step);
    for (int copy = 2; name_files(files, stem.text, ".yaml", setup); copy++)
        FORMAT(stem.text, "%.100s-step-%ld.%d", name, instant->step, copy);
    return STATUS_OK;
}

static Status write_files(Case *setup, const Files *files, Error *error)
{
    clear_unused_columns(&setup->particles, setup->model->uses);
    Destination *destination;
    Status status = destination_open(&destination, files->experiment.text, DESTINATION_FILE, NULL, error);
    if (status == STATUS_OK)
        status = case_write(setup, NULL, files->experiment.text, files->particles.text, error);
    destination_close(destination);
    return status;
}

Status instant_save(const Instant *instant, const char *name, const char *wanted, Path *saved, Error *error)
{
    const Variant *variant = instant->variant;
    if (variant->setup.constraints.count > MOST_CONSTRAINTS_LISTED)
        return FAIL(error, STATUS_BAD_INPUT, "an experiment can list %d constraints, and this body has %zu",
                    MOST_CONSTRAINTS_LISTED, variant->setup.constraints.count);
    Files files;
    TRY(choose_files(&files, instant, name, wanted, error));
    const Frame state =
        variant_is_grid(variant) ? case_first_frame(&variant->original->setup) : instant->frame;
    Settings settings;
    Variant *from_here = NULL;
    Status status = settings_of(&settings, variant, error);
    if (status == STATUS_OK)
        status = variant_revise(&from_here, variant, &settings, &state, instant->step, error);
    if (status == STATUS_OK)
        status = write_files(&from_here->setup, &files, error);
    if (status == STATUS_OK)
        *saved = files.experiment;
    variant_release(from_here);
    settings_free(&settings);
    return status;
}
