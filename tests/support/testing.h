// CMocka, and the assertions and scratch files that every test shares.
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "util/error.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

// CMocka's own float assertion is single precision and passes NaN.
bool is_near(double actual, double expected, double tolerance);
void check_near(double actual, double expected, double tolerance, const char *file, int line);
void check_contains(const char *text, const char *part, const char *file, int line);
_Noreturn void fail_status(Status actual, Status expected, const Error *error, const char *file, int line);

static inline void check_status(Status actual, Status expected, const Error *error, const char *file,
                                int line)
{
    if (actual != expected)
        fail_status(actual, expected, error, file, line);
}

#define assert_near(actual, expected, tolerance) check_near(actual, expected, tolerance, __FILE__, __LINE__)
#define assert_contains(text, part) check_contains(text, part, __FILE__, __LINE__)
#define assert_status(call, expected, error) check_status(call, expected, error, __FILE__, __LINE__)
#define assert_ok(call, error) assert_status(call, STATUS_OK, error)

#define TEST(name) static void name(__attribute__((unused)) void **state)

// Paths in a folder that is removed at exit. The strings last until then.
const char *scratch_path(const char *name);
const char *scratch_file(const char *name, const char *content);
const char *read_whole(const char *path);

static inline size_t count_of(const char *text, const char *part)
{
    size_t count = 0;
    for (const char *at = text; (at = strstr(at, part)); at++)
        count++;
    return count;
}
