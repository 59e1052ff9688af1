// The figures of a page. Each is embedded once, with links to its files, and later only pointed to.
#pragma once

#include "util/error.h"

#include <jansson.h>
#include <stdio.h>

typedef struct {
    FILE *stream;
    const char *folder;
    json_t *shown; // an object whose keys are the stems of the figures so far
    size_t packed; // of the group that it is writing
} Gallery;

// Takes over `entries`, a list of a saved report's results and experiments.
Status gallery_show(Gallery *gallery, json_t *entries, Error *error);
Status gallery_show_stem(Gallery *gallery, const char *stem, Error *error);
