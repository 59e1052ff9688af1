// Every option of every command, and how its value gets into the Arguments.
#pragma once

#include "util/error.h"

#include <stddef.h>

typedef struct Option Option;
struct Option {
    const char *name, *value, *meaning; // value is NULL for a flag
    Status (*read)(const Option *option, const char *text, void *target, Error *error);
    size_t offset; // of that target
};

enum { MOST_OPTIONS = 96 };

// In the order of the help.
extern const Option OPTIONS[];
extern const size_t OPTION_COUNT;
