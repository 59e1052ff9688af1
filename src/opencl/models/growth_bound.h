// How large particles get. The device plans its searches once for a whole run.
#pragma once

#include "core/case.h"

// The largest diameter that the box admits; infinite in free space.
double widest_particle(const Box *box);

// No diameter exceeds this in any step before a blow-up. Without growth it is the largest one.
double diameter_bound(const Case *setup);
