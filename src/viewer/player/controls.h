// The controls of a variant, which come from its model's table of parameters, and what each one changes.
#pragma once

#include "viewer/player/variant.h"

Status controls_list(Variant *variant, Error *error);

// Changes settings that were taken from the variant. What only the model can judge is left to it.
Status controls_change(Settings *settings, const Variant *variant, const char *key, const char *text,
                       Error *error);
