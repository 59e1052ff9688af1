#pragma once

#include "base/pool.h"

typedef struct {
    const char **paths;
    size_t count, capacity;
    Pool pool;
} PathList;

// Adds the .yaml and .yml files in and under a folder, sorted. Hidden entries and folders of results are
// passed over. It is bad input if there are none.
Status yaml_files_find(const char *folder, PathList *files, Error *error);
void path_list_free(PathList *files);
