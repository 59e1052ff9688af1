#include "search/size_classes.h"

#include "util/pool.h"

#include <math.h>
#include <string.h>

// Sizes are counted in bins of a quarter octave, from the cutoff down. The last holds all that is smaller.
enum { BINS = 80 };

// What one more class costs, in searches of one particle among its equals: for itself, for each smaller
// particle, and for each that is likely to meet one of the other class.
#define COST_OF_A_CLASS 4096
#define COST_OF_A_LOOK 0.5
#define COST_OF_A_MEETING 4

typedef struct {
    size_t count;
    double radius; // the largest
} Bin;

// The exponent and the first two bits of the fraction.
static inline int64_t quarter_octaves(double size)
{
    int64_t bits;
    memcpy(&bits, &size, sizeof bits);
    return bits >> 50;
}

static inline size_t bin_of(Reach reach, size_t i)
{
    const int64_t below = quarter_octaves(reach.cutoff) - quarter_octaves(2 * reach.radius[i] + reach.gap);
    return below < 0 ? 0 : below < BINS ? (size_t)below : BINS - 1;
}

// Points have no size, but their cells need one.
static double range_of(Reach reach, double radius)
{
    return fmax(reach_between(reach, radius, radius), 0x1p-20 * reach.cutoff);
}

// Packed closely, the balls of an octave would each find as many others as fit into the range of the class
// above.
static bool is_worth_a_class(const SizeClass *above, double range, const Bin *octave, size_t left,
                             int dimension)
{
    const double count = (double)(octave[0].count + octave[1].count + octave[2].count + octave[3].count);
    const double found = fmin((double)left, pow(above->range / range, dimension));
    return count * (found - 1) > COST_OF_A_CLASS + COST_OF_A_LOOK * (double)left +
                                     COST_OF_A_MEETING * fmin((double)above->count, count);
}

static void group_bins(SizeClasses *classes, const Bin *bins, Reach reach, size_t left, int dimension,
                       uint8_t *class_of_bin)
{
    classes->count = 0;
    for (size_t b = 0; b < BINS; left -= bins[b++].count) {
        if (bins[b].count == 0)
            continue;
        const double range = range_of(reach, bins[b].radius);
        if (classes->count == 0 ||
            (classes->count < MOST_SIZE_CLASSES &&
             is_worth_a_class(&classes->of[classes->count - 1], range, &bins[b], left, dimension)))
            classes->of[classes->count++] = (SizeClass){.radius = bins[b].radius, .range = range};
        classes->of[classes->count - 1].count += bins[b].count;
        class_of_bin[b] = (uint8_t)(classes->count - 1);
    }
}

bool size_classes_find(SizeClasses *classes, Reach reach, size_t count, int dimension)
{
    uint8_t class_of_bin[BINS] = {0};
    classes->count = 1;
    if (reach.radius && (double)count * (double)count > COST_OF_A_CLASS) {
        Bin bins[BINS + 3] = {0};
        for (size_t i = 0; i < count; i++) {
            Bin *bin = &bins[bin_of(reach, i)];
            bin->count++;
            if (reach.radius[i] > bin->radius)
                bin->radius = reach.radius[i];
        }
        group_bins(classes, bins, reach, count, dimension, class_of_bin);
    }
    if (classes->count == 1) {
        classes->of[0] = (SizeClass){.range = reach.cutoff, .count = count};
        return true;
    }
    if (!array_reserve(&classes->members, &classes->capacity, count, sizeof *classes->members))
        return false;
    uint32_t *next[MOST_SIZE_CLASSES] = {0};
    for (size_t k = 0, first = 0; k < classes->count; first += classes->of[k++].count)
        classes->of[k].members = next[k] = classes->members + first;
    for (size_t i = 0; i < count; i++)
        *next[class_of_bin[bin_of(reach, i)]]++ = (uint32_t)i;
    return true;
}

const double *radii_if_unequal(const double *radius, size_t count)
{
    for (size_t i = 1; i < count; i++)
        if (radius[i] != radius[0])
            return radius;
    return NULL;
}

double usual_diameter(const double *radius, size_t count)
{
    double sum = 0, largest = 0, balls = 0;
    for (size_t i = 0; i < count; i++) {
        sum += radius[i];
        balls += radius[i] > 0;
        largest = radius[i] > largest ? radius[i] : largest;
    }
    return 2 * (largest * balls > 4 * sum ? sum / balls : largest);
}
