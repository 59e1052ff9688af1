#include "util/number.h"

#include "util/text.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

// strtod alone would also take hexadecimal, "inf" and "nan".
static const char *read_decimal(const char *text, double *value)
{
    text += strspn(text, " \t");
    char *end;
    *value = strtod(text, &end);
    if (end == text || (size_t)(end - text) > strspn(text, "0123456789+-.eE"))
        return NULL;
    return end + strspn(end, " \t");
}

bool number_parse(const char *text, double *value)
{
    const char *rest = read_decimal(text, value);
    if (rest && (*rest == '^' || *rest == '/')) {
        const char operation = *rest;
        double operand;
        rest = read_decimal(rest + 1, &operand);
        // -2^2 is -4, as in print.
        *value = operation == '^' ? copysign(pow(fabs(*value), operand), *value) : *value / operand;
    }
    return rest && *rest == '\0' && isfinite(*value);
}

NumberText number_exact(double value)
{
    NumberText number;
    for (int digits = 15; digits <= 17; digits++) {
        FORMAT(number.text, "%.*g", digits, value);
        if (strtod(number.text, NULL) == value)
            break;
    }
    return number;
}

NumberText number_step(double value)
{
    int exponent;
    NumberText number = number_exact(value);
    const double count = round(1 / value);
    if (frexp(value, &exponent) == 0.5 && exponent <= -1)
        FORMAT(number.text, "2^%d", exponent - 1);
    else if (strlen(number.text) > 16 && count >= 1 && count < 1e10 && 1 / count == value)
        FORMAT(number.text, "1/%.0f", count);
    return number;
}

long whole_ratio(double total, double part)
{
    const double ratio = total / part, nearest = round(ratio);
    // Two decimal inputs and one division are three roundings.
    const bool whole =
        nearest >= 1 && nearest < 0x1p53 && fabs(ratio - nearest) <= 8 * ROUNDOFF_DOUBLE * nearest;
    return whole ? (long)nearest : 0;
}

static double seconds_on(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

double seconds_now(void)
{
    return seconds_on(CLOCK_MONOTONIC);
}

double thread_seconds(void)
{
    return seconds_on(CLOCK_THREAD_CPUTIME_ID);
}
