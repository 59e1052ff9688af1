// The parameters of a generated case.
#pragma once

#include "study/generated/layout.h"

// Changes `parameters`, which have their defaults, to random ones that keep a run of this layout stable.
void parameters_draw(const Recipe *recipe, const Layout *layout, Random *random, void *parameters);
