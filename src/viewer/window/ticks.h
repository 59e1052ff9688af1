// Round numbers along an axis.
#pragma once

enum { MOST_TICKS = 12 };

typedef struct {
    int count;
    double value[MOST_TICKS];
    char text[MOST_TICKS][32]; // with enough digits to tell them apart
} Ticks;

// Multiples of 1, 2 or 5 times a power of ten, as many as fit into about `room`. An empty range has none.
Ticks ticks_between(double least, double most, int room);
