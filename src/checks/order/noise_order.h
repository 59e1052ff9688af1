// The order that a scheme promises, which noise lowers where particles touch.
#pragma once

#include "checks/order/ladder.h"

// A step misses the part of a Brownian path that dips into a contact and comes back, which is of the size
// sqrt(h). Means, too, converge no faster there.
#define ORDER_OF_NOISY_CONTACTS 0.5

// With noise, this runs the finest rung to see whether anything touches. The steps must be filled in.
Status promised_order_with_noise(const Trial *trial, const LadderOptions *ladder, double *order,
                                 Error *error);
