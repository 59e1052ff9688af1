// What a plot script knows besides its CSV file, as gnuplot assignments.
#pragma once

#include "report/layout.h"
#include "util/text.h"

void plot_values_append(Text *values, const Figure *figure);

// The model, the box and the obstacles of an experiment's definition.
void plot_values_append_space(Text *values, const json_t *definition);

// `name = 'text'`
void plot_values_append_string(Text *values, const char *name, const char *text);

// An array of strings, indexed from 1.
void plot_values_append_strings(Text *values, const char *name, const char *const *texts, size_t count);

// A value of a sweep as a figure shows it. A path keeps only as many folders as tell it from the others that
// the array `points` has under `key`. The result points into `text`.
const char *label_of_setting(const char *text, const json_t *points, const char *key);
