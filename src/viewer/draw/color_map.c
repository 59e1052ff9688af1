#include "viewer/draw/color_map.h"

#include <math.h>

static float to_srgb(double linear)
{
    linear = fmax(0, fmin(linear, 1));
    return (float)(linear <= 0.0031308 ? 12.92 * linear : 1.055 * pow(linear, 1 / 2.4) - 0.055);
}

// A helix in Ottosson's color space Oklab, where distance is perceived difference. It is a little wider at
// its ends, where sRGB has room.
Color color_map(double fraction)
{
    if (isnan(fraction))
        return (Color){1, 0.15F, 0.15F, 1};
    const double t = fmax(0, fmin(fraction, 1));
    const double lightness = 0.48 + 0.44 * t, hue = (295 - 193 * t) * M_PI / 180;
    const double chroma = 0.112 + 0.22 * (t - 0.46) * (t - 0.46), a = chroma * cos(hue),
                 b = chroma * sin(hue);
    const double l = pow(lightness + 0.3963377774 * a + 0.2158037573 * b, 3);
    const double m = pow(lightness - 0.1055613458 * a - 0.0638541728 * b, 3);
    const double s = pow(lightness - 0.0894841775 * a - 1.2914855480 * b, 3);
    return (Color){to_srgb(4.0767416621 * l - 3.3077115913 * m + 0.2309699292 * s),
                   to_srgb(-1.2684380046 * l + 2.6097574011 * m - 0.3413193965 * s),
                   to_srgb(-0.0041960863 * l - 0.7034186147 * m + 1.7076147010 * s), 1};
}
