// The built-in kinds of figure, and the columns of their tables.
#pragma once

#include "support/testing.h"

#include "util/assets.h"
#include "util/files.h"

#include <string.h>

enum { MOST_KINDS = 64, MOST_COLUMNS = 32 };

typedef struct {
    char kind[64], line[512];
    const char *columns[MOST_COLUMNS + 1];
} Kind;

static Kind kinds[MOST_KINDS];
static size_t kind_count;

static bool is_drawn_elsewhere(const char *path)
{
    return strchr(path + strlen("plots/"), '/') ||
           word_index(path, (const char *[]){"plots/faults.gp", "plots/curves.gp", NULL}) >= 0;
}

// Each script names its table's columns in a comment, so a new kind is tested without an edit here.
static int read_kinds(__attribute__((unused)) void **state)
{
    for (const Asset *asset = ASSETS; asset->path; asset++) {
        if (!starts_with(asset->path, "plots/") || is_drawn_elsewhere(asset->path))
            continue;
        const char *line = strstr(asset->text, "# Columns: "), *name = path_basename(asset->path);
        if (!line || kind_count == MOST_KINDS) {
            print_error("%s needs a line '# Columns: NAME NAME...'\n", asset->path);
            return -1;
        }
        Kind *kind = &kinds[kind_count++];
        FORMAT(kind->kind, "%.*s", (int)strcspn(name, "."), name);
        FORMAT(kind->line, "%.*s", (int)strcspn(line, "\n"), line);
        char *rest = kind->line + strlen("# Columns: ");
        for (size_t k = 0; k < MOST_COLUMNS; k++)
            kind->columns[k] = strsep(&rest, " ");
    }
    return 0;
}
