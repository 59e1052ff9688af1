// What the fuzz targets share. scripts/fuzz starts them in an empty folder, which is theirs to write in.
#pragma once

#include "util/error.h"

#include <stdbool.h>
#include <stddef.h>

// The fuzzer's bytes, which are also in the file INPUT_PATH.
typedef struct {
    const char *text; // NUL-terminated, and may hold more NULs
    size_t size;
} Input;

#define INPUT_PATH "input"

typedef void Target(Input input);
Target fuzz_particles, fuzz_tables, fuzz_experiment, fuzz_formula, fuzz_saved, fuzz_audit, fuzz_protocol,
    fuzz_mesh;

_Noreturn void broken(const char *promise, const char *detail);
#define REQUIRE(promise) ((promise) ? (void)0 : broken(#promise, ""))

void require_ok(Status status, const Error *error);

// True for STATUS_OK. Anything else must be bad input, at a line that the input has.
bool is_accepted(Input input, Status status, const Error *error);

void put_file(const char *path, const char *bytes, size_t size);
