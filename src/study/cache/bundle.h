// Many small entries of the cache in one file, which is an archive like any other.
#pragma once

#include "study/cache/archive.h"

// All zero, it is empty.
typedef struct {
    Text bytes;     // of each entry in turn: its name, its size, and its file
    json_t *places; // by name, the start and the size of the file within `bytes`
} Bundle;

// It stays empty if the file cannot be read.
void bundle_load(Bundle *bundle, const char *path, Digest key);
Status bundle_save(const Bundle *bundle, const char *path, Digest key, Error *error);
void bundle_free(Bundle *bundle);

// As archive_load, for the entry that was the file named by `key`. Threads may call it at once.
bool bundle_find(const Bundle *bundle, Digest key, Archive *archive);

// Adds a file under its base name. Returns whether the bundle now has it.
bool bundle_add(Bundle *bundle, const char *path, size_t size_limit);
