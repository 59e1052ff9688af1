#include "checks/fluid/layer_profile.h"

#include <gsl/gsl_statistics_double.h>
#include <string.h>

LayerProfile layer_profile_create(const Box *box, double thickness, Pool *pool)
{
    const size_t count = (size_t)fmax(1, round(box_side(box, 1) / thickness));
    return (LayerProfile){count, POOL_NEW(pool, Layer, count), POOL_NEW(pool, double, count), 0};
}

void layer_profile_fill(LayerProfile *profile, const Box *box, const Vec *x, const double *values,
                        size_t count)
{
    memset(profile->layers, 0, profile->count * sizeof *profile->layers);
    memset(profile->squares, 0, profile->count * sizeof *profile->squares);
    const double mean = gsl_stats_mean(values, 1, count), layers = (double)profile->count;
    for (size_t i = 0; i < count; i++) {
        const double height = box_face_gap(box, 1, false, x[i]);
        const size_t k = (size_t)fmin(layers - 1, height / box_side(box, 1) * layers);
        Layer *layer = &profile->layers[k];
        const double miss = values[i] - mean - layer->mean;
        layer->count++;
        layer->height += (height - layer->height) / layer->count;
        layer->mean += miss / layer->count;
        profile->squares[k] += miss * miss * (1 - 1 / layer->count);
    }
    // A fault at the seam scatters the layers there, and the median keeps that from widening its own limit.
    size_t filled = 0;
    for (size_t k = 0; k < profile->count; k++)
        if (profile->layers[k].count > 1)
            profile->squares[filled++] = profile->squares[k] / (profile->layers[k].count - 1);
    profile->scatter = filled > 0 ? sqrt(gsl_stats_median(profile->squares, 1, filled)) : 0;
}
