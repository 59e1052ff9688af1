#include "study/cache/fingerprint.h"

#include "opencl/overrides.h"
#include "solvers/command_words.h"
#include "util/assets.h"

#include <link.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

_Static_assert(sizeof(Particles) <= 80 + sizeof(ColumnNames),
               "add the new column of Particles to fingerprint_particles");

void fingerprint_particles(Digest *digest, const Particles *particles)
{
    const size_t count = particles->count;
    digest_add(digest, particles->id, count * sizeof *particles->id);
    digest_add(digest, particles->x, count * sizeof *particles->x);
    digest_add(digest, particles->v, count * sizeof *particles->v);
    digest_add(digest, particles->force, count * sizeof *particles->force);
    digest_add(digest, particles->radius, count * sizeof *particles->radius);
    digest_add(digest, particles->mass, count * sizeof *particles->mass);
    digest_add(digest, particles->fixed, count * sizeof *particles->fixed);
    for (size_t k = 0; k < particles->column_names.count; k++)
        digest_add_text(digest, particles->column_names.of[k]);
    if (particles->columns)
        digest_add(digest, particles->columns, count * sizeof *particles->columns);
}

// Takes over the value. Jansson prints 17 digits, which tell any two doubles apart.
static bool add_json(Digest *digest, json_t *value)
{
    char *text = json_dumps(value, JSON_COMPACT);
    const bool printed = text != NULL;
    digest_add_text(digest, printed ? text : "");
    free(text);
    json_decref(value);
    return printed;
}

bool fingerprint_case(Digest *digest, const Study *study)
{
    json_t *definition = study_definition(study);
    json_object_del(definition, "checks");
    json_object_del(definition, "skip_unsuited");
    if (json_object_get(study->experiment.particles, "file"))
        json_object_del(definition, "particles");
    const Case *setup = &study->experiment.setup;
    fingerprint_particles(digest, &setup->particles);
    // The definition leaves out a body's constraints, and only names its mesh file.
    digest_add(digest, setup->constraints.items, setup->constraints.count * sizeof(Constraint));
    digest_add(digest, setup->mesh.items, setup->mesh.count * sizeof(Element));
    return add_json(digest, definition);
}

bool fingerprint_check(Digest *digest, const Study *study, const PlannedCheck *planned)
{
    digest_add_text(digest, planned->listed ? "listed" : "by default");
    digest_add(digest, &planned->asked, sizeof planned->asked);
    digest_add_text(digest, planned->in_ensemble && planned->check->judge_ensemble ? "sample" : "verdict");
    return add_json(digest,
                    check_to_json(planned->check, planned->options, study->experiment.setup.box.dimension));
}

bool fingerprint_program(Digest *digest)
{
    return digest_add_file(digest, "/proc/self/exe");
}

static int add_library(struct dl_phdr_info *library, size_t size, void *digest)
{
    (void)size;
    struct stat entry;
    if (stat(library->dlpi_name, &entry) != 0)
        return 0;
    const int64_t marks[] = {entry.st_size, entry.st_mtim.tv_sec, entry.st_mtim.tv_nsec};
    digest_add_text(digest, library->dlpi_name);
    digest_add(digest, marks, sizeof marks);
    return 0;
}

void fingerprint_environment(Digest *digest)
{
    dl_iterate_phdr(add_library, digest);
    for (char **variable = environ; *variable; variable++)
        if (starts_with(*variable, "POCL_") || starts_with(*variable, "OCLGRIND_") ||
            starts_with(*variable, "AMD_OCL_"))
            digest_add_text(digest, *variable);
}

static void add_program_on_path(Digest *digest, const char *name, Pool *pool)
{
    const char *path = getenv("PATH");
    for (char *rest = pool_printf(pool, "%s", path ? path : ""); rest;) {
        const char *file = pool_printf(pool, "%s/%s", strsep(&rest, ":"), name);
        if (file && access(file, X_OK) == 0 && digest_add_file(digest, file))
            return;
    }
}

// A word that names no file adds nothing here; the command's text is in the description.
static bool add_command_files(Digest *digest, const char *command)
{
    Pool pool = {0};
    const char **words;
    size_t count;
    Error error;
    const bool split = command_split(command, &pool, &words, &count, &error) == STATUS_OK;
    for (size_t k = 0; split && k < count; k++)
        digest_add_file(digest, words[k]);
    if (split && !strchr(words[0], '/'))
        add_program_on_path(digest, words[0], &pool);
    const bool whole = split && !pool.failed;
    pool_free(&pool);
    return whole;
}

bool fingerprint_other_solver(Digest *digest, const Backends *backends, const BackendChoice *choice)
{
    json_t *description = json_object();
    Error error;
    const bool described = backends_describe(backends, choice, description, &error) == STATUS_OK;
    if (backends->other) {
        digest_add_text(digest, backends->other->name);
        digest_add(digest, &backends->other->roundoff, sizeof backends->other->roundoff);
    }
    return add_json(digest, description) && described &&
           (!choice->solver_command || add_command_files(digest, choice->solver_command));
}

static bool is_include(const char *line)
{
    line += strspn(line, " \t");
    return *line == '#' && starts_with(line + 1 + strspn(line + 1, " \t"), "include");
}

// Such an include is for the host or for another compiler, under a condition that never holds on a device.
static bool is_built_in(const char *line)
{
    for (const Asset *asset = ASSETS; asset->path; asset++)
        if (ends_with(asset->path, ".h") &&
            memmem(asset->text, strlen(asset->text), line, strcspn(line, "\r\n")))
            return true;
    return false;
}

// Each line of an assembled program has its end.
static bool leaves_an_include(const char *program)
{
    for (const char *line = program; *line; line += strcspn(line, "\n") + 1)
        if (is_include(line) && !is_built_in(line))
            return true;
    return false;
}

bool kernels_are_self_contained(const KernelSource *source)
{
    bool contained = true;
    for (const Asset *asset = ASSETS; asset->path && source->folder && contained; asset++) {
        if (!kernel_file_name(asset) || !ends_with(asset->path, ".cl"))
            continue;
        Text program = {0};
        Error error;
        contained = source_assemble(source, kernel_file_name(asset), &program, &error) == STATUS_OK &&
                    !leaves_an_include(text_string(&program));
        text_free(&program);
    }
    return contained;
}
