#include "core/laws.h"

const char *const LAW_NAMES[LAW_COUNT + 1] = {[LAW_TRANSLATION] = "translation",
                                              [LAW_LOCALITY] = "locality",
                                              [LAW_CONTINUITY] = "continuity",
                                              [LAW_MIRROR] = "mirror",
                                              [LAW_ROTATION] = "rotation",
                                              [LAW_DRIFT] = "drift",
                                              [LAW_RELABELING] = "relabeling",
                                              [LAW_TILING] = "tiling",
                                              [LAW_LATTICE] = "lattice",
                                              [LAW_MOMENTUM] = "momentum",
                                              [LAW_ANGULAR_MOMENTUM] = "angular-momentum",
                                              [LAW_ENERGY] = "energy",
                                              [LAW_CONTAINMENT] = "containment",
                                              [LAW_CONVERGENCE] = "convergence",
                                              [LAW_RESTART] = "restart",
                                              [LAW_REPEAT] = "repeat"};

Laws laws_declare(unsigned set)
{
    Laws laws = {0};
    for (int law = 0; law < LAW_COUNT; law++)
        laws.holds[law] = set >> law & 1;
    return laws;
}

void laws_revoke(Laws *laws, unsigned set, const char *why)
{
    for (int law = 0; law < LAW_COUNT; law++) {
        if (set >> law & 1) {
            laws->holds[law] = false;
            laws->why_not[law] = why;
        }
    }
}
