// Decides which ladders share a panel, and which share a curve's color and name.
#pragma once

#include "util/pool.h"

#include <jansson.h>

// More would not be legible. The tables still have the rest.
enum { MOST_CURVES = 24, MOST_PANELS = 16 };

// Both count from 1. They are 0 for a ladder that is not drawn.
typedef struct {
    size_t panel, curve;
} Place;

typedef struct {
    json_t *ladders;                 // those that the choice keeps
    json_t *keys;                    // in which they differ, as the keys of an object
    json_t *curve_keys, *panel_keys; // likewise
    json_t *coinciding;              // backends that are not drawn, since they would hide the first one
    Place *places;                   // by ladder
    size_t curves, panels, left_out; // the last counts the ladders for which there is no room
    size_t panels_in_a_row;          // what the keys suggest
    Pool pool;
} Arrangement;

// `choice` is like an experiment's `figure`, or NULL. An entry of its `only` that would leave no ladder is
// ignored. Free the arrangement even if this fails.
Status arrange_ladders(Arrangement *arrangement, const json_t *ladders, const json_t *choice, Error *error);
void arrangement_free(Arrangement *arrangement);

// Whether the ladder's value of `key` is `written`, or one of a list of such.
bool ladder_has_value(const json_t *ladder, const char *key, const json_t *written);
