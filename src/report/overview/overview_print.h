// The overview as a terminal shows it.
#pragma once

#include "report/overview/overview.h"

#include <stdio.h>

// The table and its notes, with an empty line after each. Nothing if there are no results.
void overview_print(FILE *stream, const Overview *overview, bool color);

// The text in the color of a verdict, if `color` is set.
void print_in_tone(FILE *stream, const char *text, Verdict tone, bool color);
