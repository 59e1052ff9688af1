// The colors of values.
#pragma once

// In sRGB, from 0 to 1.
typedef struct {
    float red, green, blue, alpha;
} Color;

// From violet at 0 to yellow at 1. Lightness rises evenly, so equal steps look equally large. A value that is
// NaN is drawn in red.
Color color_map(double fraction);
