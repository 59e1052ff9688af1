#include "checks/check.h"

const char *const EXPECTATIONS[] = {"pass", "fail", NULL};

// clang-format off
#define ALL_CHECKS(CHECK) \
    CHECK(convergence) \
    CHECK(overlap) \
    CHECK(momentum) \
    CHECK(agreement) \
    CHECK(neighbors) \
    CHECK(translation) \
    CHECK(tiling) \
    CHECK(symmetry) \
    CHECK(containment) \
    CHECK(energy)
// clang-format on

#define ADDRESS_OF(name) &name##_check,
#define NAME_OF(name) #name,

const Check *const CHECKS[] = {ALL_CHECKS(ADDRESS_OF) NULL};
const char *const CHECK_NAMES[] = {ALL_CHECKS(NAME_OF) NULL};
