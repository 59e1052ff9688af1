#include "opencl/models/plans.h"

const Driver xpbd_driver = {.program = "xpbd/stages.cl"};
