// Random constraints for a case of xpbd.
#pragma once

#include "core/case.h"

// Adds `count` of all kinds between particles that are near each other: rigid, compliant and damped, and a
// little off their rest. No bend or volume is nearly flat.
void tie_at_random(Case *setup, size_t count, uint64_t seed);
