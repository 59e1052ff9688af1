// The words for keys and their values on a figure of curves: the user's labels, or else short forms.
#pragma once

#include "report/curves/arrangement.h"
#include "util/text.h"

// `labels` maps KEY, VALUE or KEY=VALUE to text, and may be NULL.
typedef struct {
    const Arrangement *arrangement;
    const json_t *labels;
} Captions;

const char *caption_of_key(const Captions *captions, const char *key);

// Appends the ladder's value of this key. Returns whether it means something without the key's name.
bool caption_append_value(Text *text, const Captions *captions, const json_t *ladder, const char *key);

// Appends such as "jacobi, sweeps = 4", for the keys of a set. `terse` leaves out the keys' names.
void caption_append(Text *text, const Captions *captions, const json_t *ladder, json_t *keys, bool terse);
