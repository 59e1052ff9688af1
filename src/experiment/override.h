#pragma once

#include "experiment/document.h"

// Applies "time.step=2^-12" to a tree. The value is YAML. Within a list, a name picks the item that has it.
Status override_apply(Pool *pool, Node *root, const char *assignment, Error *error);
