// Changes to an experiment's tree.
#pragma once

#include "core/claim.h"
#include "experiment/document.h"

typedef struct {
    const char *const *assignments; // as --set gives them
    size_t assignment_count;
    bool has_seed; // replaces the seed of every scene that has one
    long seed;
    ClaimSource solver; // supplies the world of `model: own`
} Overrides;

// A value that is in no file. Its errors name `origin`, and no line.
Status override_parse(Pool *pool, const char *origin, const char *text, Node **value, Error *error);

// Applies "time.step=2^-12" to a tree. The value is YAML. Within a list, a name picks the item that has it.
Status override_apply(Pool *pool, Node *root, const char *assignment, Error *error);

// The same for a copy of `change`, whose key is the path.
Status override_with_node(Pool *pool, Node *root, const Node *change, Error *error);

// The copy shares the source's texts. NULL if memory runs out.
Node *node_clone(Pool *pool, const Node *source);
