// libFuzzer's entry points, and the fences that keep a target quick and within its folder.
#include "fuzz.h"

#include "core/particles.h"
#include "util/text.h"

#include <errno.h>
#include <fcntl.h>
#include <gsl/gsl_errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <zlib.h>

int LLVMFuzzerInitialize(const int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);
FILE *fenced_fopen(const char *path, const char *mode);
gzFile fenced_gzopen(const char *path, const char *mode);
// NOLINTBEGIN(bugprone-reserved-identifier): the linker's names
Status __real_particles_resize(Particles *, size_t, Error *);
Status __wrap_particles_resize(Particles *, size_t, Error *);
// NOLINTEND(bugprone-reserved-identifier)

// Targets that share a function differ in their seeds and words.
static const struct {
    const char *option;
    Target *run;
} TARGETS[] = {{"--csv", fuzz_particles},         {"--xyz", fuzz_particles},
               {"--lammps", fuzz_particles},      {"--formula", fuzz_formula},
               {"--saved", fuzz_saved},           {"--tables", fuzz_tables},
               {"--experiment", fuzz_experiment}, {"--audit", fuzz_audit},
               {"--protocol", fuzz_protocol},     {"--mesh", fuzz_mesh}};

static Target *target;
static char folder[PATH_MAX];

void broken(const char *promise, const char *detail)
{
    fprintf(stderr, "broken promise: %s\n%s\n", promise, detail);
    abort();
}

void require_ok(Status status, const Error *error)
{
    if (status != STATUS_OK)
        broken("this cannot fail", error->message);
}

bool is_accepted(Input input, Status status, const Error *error)
{
    if (status == STATUS_OK)
        return true;
    long last = 2;                          // a parser may stop just after the last line
    for (size_t k = 0; k < input.size; k++) // YAML also ends lines at U+0085, U+2028 and U+2029
        last += input.text[k] && strchr("\n\r\x85\xA8\xA9\x28\x29", input.text[k]);
    const bool named = starts_with(error->message, INPUT_PATH ":");
    const long line = named ? strtol(error->message + sizeof INPUT_PATH, NULL, 10) : 0;
    const bool gzipped = starts_with(input.text, "\x1F\x8B"); // its lines are not those of its bytes
    if (status != STATUS_BAD_INPUT || line < 1 || (line > last && !gzipped))
        broken("a refusal names the file and one of its lines", error->message);
    return false;
}

void put_file(const char *path, const char *bytes, size_t size)
{
    const int file = open(path, O_WRONLY | O_CREAT | O_TRUNC, 0600);
    REQUIRE(file >= 0 && write(file, bytes, size) == (ssize_t)size && close(file) == 0);
}

// An experiment can name any file, so the parsers are built to open files through the next two functions.
static bool is_within_fence(const char *path)
{
    char absolute[PATH_MAX];
    if (!strchr(path, '/') || (realpath(path, absolute) && starts_with(absolute, folder)))
        return true;
    errno = ENOENT;
    return false;
}

FILE *fenced_fopen(const char *path, const char *mode)
{
    return is_within_fence(path) ? fopen(path, mode) : NULL;
}

gzFile fenced_gzopen(const char *path, const char *mode)
{
    return is_within_fence(path) ? gzopen(path, mode) : NULL;
}

// A scene of millions is valid, and only slow.
// NOLINTNEXTLINE(bugprone-reserved-identifier)
Status __wrap_particles_resize(Particles *particles, size_t count, Error *error)
{
    return count > 2048 && count > particles->count + 1
               ? FAIL(error, STATUS_BAD_INPUT, "too many particles to fuzz")
               : __real_particles_resize(particles, count, error);
}

int LLVMFuzzerInitialize(const int *argc, char ***argv)
{
    gsl_set_error_handler_off();
    for (size_t k = 0; k < COUNT_OF(TARGETS); k++)
        if (*argc > 1 && strcmp((*argv)[1], TARGETS[k].option) == 0)
            target = TARGETS[k].run;
    REQUIRE(target && getcwd(folder, sizeof folder - 1));
    folder[strlen(folder)] = '/';
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    char *text = calloc(size + 1, 1); // no larger, so that a read past the end shows
    REQUIRE(text);
    memcpy(text, bytes, size);
    put_file(INPUT_PATH, text, size);
    target((Input){text, size});
    free(text);
    return 0;
}
