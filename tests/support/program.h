// Runs the program as a user would: from a shell, in the scratch folder.
#pragma once

#include "support/testing.h"

#include <jansson.h>

// The strings last until exit.
typedef struct {
    const char *out, *err;
} Printed;

// In the command, `pbdcheck` is the program under test, and $PROJECT the root of the sources.
Printed check_exit(const char *file, int line, int status, const char *format, ...) PRINTF_LIKE(4);
#define assert_exit(status, ...) check_exit(__FILE__, __LINE__, status, __VA_ARGS__)

// A group's setup. Makes `python3` start without a version manager's wrapper or site packages, which can
// take longer than the solver itself.
int prepare_python(void **state);

// Both last until exit. The result must be there; the first is taken if several experiments have one.
json_t *saved_report(const char *folder);
json_t *saved_result(const char *folder, const char *check, const char *backend);

const char *text_at(const json_t *object, const char *key);
double metric_of(const json_t *result, const char *name);

#define assert_verdict(folder, check, backend, verdict) \
    assert_string_equal(text_at(saved_result(folder, check, backend), "verdict"), verdict)

// Copies a file of the scratch folder, replacing the one place where it has `find`.
void copy_with_edit(const char *source, const char *target, const char *find, const char *replacement);

// Two discs that collide across a seam, as an experiment with no `checks` key.
#define COLLISION                                                                  \
    "model: pbd\n"                                                                 \
    "box: {size: [8, 8]}\n"                                                        \
    "particles: {list: [{x: 6.75, y: 4.3, fx: 1.5}, {x: 0.75, y: 4, fx: -0.5}]}\n" \
    "time: {end: 2, step: 2^-4}\n"
