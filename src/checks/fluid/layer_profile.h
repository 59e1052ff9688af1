// A quantity of the particles, averaged over the layers of a box that is periodic in y.
#pragma once

#include "core/box.h"
#include "util/pool.h"

typedef struct {
    double count;
    double height; // the mean of y, from the box's lower face
    double mean;   // of the quantity, less its mean over all layers
} Layer;

typedef struct {
    size_t count;
    Layer *layers;   // from the lower face up; some may be empty
    double *squares; // scratch, by layer
    double scatter;  // of one particle about its layer's mean, in the median layer
} LayerProfile;

// The layers are about `thickness` thick. The pool may fail.
LayerProfile layer_profile_create(const Box *box, double thickness, Pool *pool);

// x is wrapped.
void layer_profile_fill(LayerProfile *profile, const Box *box, const Vec *x, const double *values,
                        size_t count);
