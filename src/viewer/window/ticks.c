#include "viewer/window/ticks.h"

#include "util/text.h"

#include <math.h>

Ticks ticks_between(double least, double most, int room)
{
    Ticks ticks = {0};
    const double rough = (most - least) / fmin(fmax(room, 2), MOST_TICKS - 1);
    if (!(rough > 0) || !isfinite(rough))
        return ticks;
    const double power = pow(10, floor(log10(rough))), ratio = rough / power;
    const double step = power * (ratio <= 1.2 ? 1 : ratio <= 2.5 ? 2 : ratio <= 6 ? 5 : 10);
    const double first = ceil(least / step - 1e-6), largest = fmax(fabs(least), fabs(most));
    const double digits = fmin(floor(log10(largest)) - floor(log10(step)) + 1, 17);
    for (; ticks.count < MOST_TICKS && (first + ticks.count) * step <= most + 1e-6 * step; ticks.count++) {
        const double value = (first + ticks.count) * step + 0.0; // never -0
        ticks.value[ticks.count] = value;
        FORMAT(ticks.text[ticks.count], "%.*g", (int)fmax(digits, largest < 1e6 ? 6 : 1), value);
    }
    return ticks;
}
