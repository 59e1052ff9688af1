#include "viewer/player/save.h"

#include "experiment/case_writer.h"
#include "experiment/definition.h"
#include "formats/input/particle_file.h"
#include "util/destination.h"
#include "util/files.h"

#include <string.h>
#include <sys/stat.h>

typedef struct {
    Path experiment, particles;
} Files;

// It is saved as its scene or mesh, with a state.
static bool is_large_body(const Case *setup)
{
    return setup->mesh_constraints > 0 && setup->constraints.count > MOST_CONSTRAINTS_LISTED;
}

// Returns the one that is in the way, or NULL. A link counts even if it leads nowhere.
static const char *name_files(Files *files, const char *stem, const char *extension, const Case *setup)
{
    struct stat ignored;
    FORMAT(files->experiment.text, "%s%s", stem, extension);
    FORMAT(files->particles.text, "%s.csv", stem);
    if (lstat(files->experiment.text, &ignored) == 0)
        return files->experiment.text;
    return (setup->particles.count > MOST_PARTICLES_LISTED || is_large_body(setup)) &&
                   lstat(files->particles.text, &ignored) == 0
               ? files->particles.text
               : NULL;
}

static Status choose_files(Files *files, const Case *setup, long step, const char *name, const char *wanted,
                           Error *error)
{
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
    FORMAT(stem.text, "%.100s-step-%ld", name, step);
    for (int copy = 2; name_files(files, stem.text, ".yaml", setup); copy++)
        FORMAT(stem.text, "%.100s-step-%ld.%d", name, step, copy);
    return STATUS_OK;
}

// The options that make the body again, with its present material. A region may hold other particles once the
// seam has slid, so the pins go by id.
static json_t *body_options(const Case *setup, const Experiment *loaded)
{
    static const char *const KEYS[][2] = {[CONSTRAINT_DISTANCE] = {"compliance", "damping"},
                                          [CONSTRAINT_BEND] = {"bend_compliance", "bend_damping"},
                                          [CONSTRAINT_VOLUME] = {"volume_compliance", "volume_damping"}};
    json_t *options = json_copy(loaded->particles), *pins = json_array();
    for (size_t i = 0; i < setup->particles.count; i++)
        if (setup->particles.fixed[i])
            json_array_append_new(pins, json_integer(setup->particles.id[i]));
    json_object_set_new(options, "pinned", pins);
    json_object_del(options, "state");
    for (size_t k = 0; k < setup->mesh_constraints; k++) {
        const Constraint *c = &setup->constraints.items[k];
        if (k > 0 && c->kind == c[-1].kind)
            continue;
        json_object_set_new(options, KEYS[c->kind][0], json_real(c->compliance));
        json_object_set_new(options, KEYS[c->kind][1], json_real(c->damping));
    }
    return options;
}

// A scene may depend on its box, and a mesh's file may have been edited. Lengths that are measured in another
// place differ by their rounding.
static Status require_same_body(const Case *setup, const json_t *definition, const char *path, Error *error)
{
    Pool pool = {0};
    Experiment again = {0};
    const char *text = definition_text(&pool, definition);
    const Status status =
        text ? experiment_load(&again, path, text, &(Overrides){0}, error) : OUT_OF_MEMORY(error);
    bool is_same = status == STATUS_OK && again.setup.constraints.count == setup->constraints.count &&
                   again.setup.particles.count == setup->particles.count;
    for (size_t k = 0; k < setup->constraints.count && is_same; k++) {
        const Constraint *a = &setup->constraints.items[k], *b = &again.setup.constraints.items[k];
        is_same = a->kind == b->kind &&
                  memcmp(a->particle, b->particle, (size_t)a->size * sizeof *a->particle) == 0 &&
                  fabs(a->rest - b->rest) <= 1e-9 * (a->kind == CONSTRAINT_BEND ? 1 : fabs(a->rest));
    }
    experiment_free(&again);
    pool_free(&pool);
    TRY(status);
    return is_same
               ? STATUS_OK
               : FAIL(error, STATUS_BAD_INPUT,
                      "this body is too large to list, and its scene or mesh now gives other constraints");
}

static Status write_body(const Case *setup, const Experiment *loaded, const Files *files, Error *error)
{
    Case own = *setup;
    own.constraints.items += setup->mesh_constraints;
    own.constraints.count -= setup->mesh_constraints;
    json_t *definition = definition_of(&own, body_options(setup, loaded), NULL);
    Status status = definition ? require_same_body(setup, definition, files->experiment.text, error)
                               : OUT_OF_MEMORY(error);
    if (status == STATUS_OK && json_object_set_new(json_object_get(definition, "particles"), "state",
                                                   json_string(path_basename(files->particles.text))) != 0)
        status = FAIL_AT(error, files->particles.text, 0, "an experiment cannot name this file");
    if (status == STATUS_OK)
        status = make_parent_folders(files->experiment.text, error);
    if (status == STATUS_OK)
        status =
            particle_file_write_csv(files->particles.text, &setup->particles, setup->box.dimension, error);
    if (status == STATUS_OK)
        status = definition_write(definition, files->experiment.text, error);
    json_decref(definition);
    return status;
}

static Status write_files(Case *setup, const Experiment *loaded, const Files *files, Error *error)
{
    clear_unused_columns(&setup->particles, setup->model->uses);
    Destination *destination;
    Status status = destination_open(&destination, files->experiment.text, DESTINATION_FILE, NULL, error);
    if (status == STATUS_OK)
        status = is_large_body(setup)
                     ? write_body(setup, loaded, files, error)
                     : case_write(setup, NULL, files->experiment.text, files->particles.text, error);
    destination_close(destination);
    return status;
}

Status instant_save(const Instant *instant, const Experiment *loaded, const char *wanted, Path *saved,
                    Error *error)
{
    const Variant *variant = instant->variant;
    const size_t listed = variant->setup.constraints.count -
                          (is_large_body(&variant->setup) ? variant->setup.mesh_constraints : 0);
    if (listed > MOST_CONSTRAINTS_LISTED)
        return FAIL(error, STATUS_BAD_INPUT,
                    "a saved experiment can list %d constraints, and this one lists %zu",
                    MOST_CONSTRAINTS_LISTED, listed);
    const bool is_grid = variant_is_grid(variant);
    Files files;
    TRY(choose_files(&files, &variant->setup, is_grid ? 0 : instant->step, loaded->name, wanted, error));
    const Frame state = is_grid ? case_first_frame(&variant->original->setup) : instant->frame;
    Settings settings;
    Variant *from_here = NULL;
    Status status = settings_of(&settings, variant, error);
    // An exact solution belongs to the start and the settings that it was written for.
    if (instant->step > 0 || variant != variant->original)
        json_object_del(settings.parameters, "exact");
    if (status == STATUS_OK)
        status = variant_revise(&from_here, variant, &settings, &state, instant->step, error);
    if (status == STATUS_OK)
        status = write_files(&from_here->setup, loaded, &files, error);
    if (status == STATUS_OK)
        *saved = files.experiment;
    variant_release(from_here);
    settings_free(&settings);
    return status;
}
