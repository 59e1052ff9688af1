// The colors of values.
#pragma once

#include "viewer/draw/picture.h"

// In sRGB, from 0 to 1.
typedef struct {
    float red, green, blue, alpha;
} Color;

// From violet at 0 to yellow at 1. Equal steps look equally large, and lightness rises evenly.
Color color_map(double fraction);

// Where a value lies in the range, from 0 to 1. NaN stays, and is drawn in red.
double color_fraction(ColorRange range, double value);
