#include "opencl/precision.h"

#include "util/number.h"
#include "util/threads.h"

#include <float.h>
#include <math.h>
#include <string.h>

const char *const PRECISION_NAMES[] = {"single", "compensated", "double", NULL};

const RealType *real_type(Precision precision)
{
    static const RealType FLOAT = {"single", ROUNDOFF_SINGLE, (double)FLT_MIN, (double)FLT_MAX};
    static const RealType DOUBLE = {"double", ROUNDOFF_DOUBLE, DBL_MIN, DBL_MAX};
    return precision == PRECISION_DOUBLE ? &DOUBLE : &FLOAT;
}

static float to_float(double value)
{
    return fabs(value) > (double)FLT_MAX ? (float)copysign((double)INFINITY, value) : (float)value;
}

double to_real(Precision precision, double value)
{
    return precision == PRECISION_DOUBLE ? value : (double)to_float(value);
}

double real_below(Precision precision, double value)
{
    return precision == PRECISION_DOUBLE ? nextafter(value, 0) : (double)nextafterf(to_float(value), 0);
}

static void pack_item(TypeLayout layout, const double *from, float *to)
{
    memset(to, 0, layout.single_bytes);
    for (size_t r = 0; r < layout.reals; r++)
        to[r] = to_float(from[r]);
    if (layout.words > 0)
        memcpy(to + layout.reals, from + layout.reals, 4 * layout.words);
}

void pack_items(Precision precision, TypeLayout layout, const void *items, size_t count, void *packed)
{
    if (precision == PRECISION_DOUBLE || layout.reals == 0) {
        copy_items(packed, items, count, layout.double_bytes);
        return;
    }
    FOR_EACH_PARTICLE(k, count,
                      pack_item(layout, (const void *)((const char *)items + k * layout.double_bytes),
                                (void *)((char *)packed + k * layout.single_bytes)));
}
