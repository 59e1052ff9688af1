// The kinds of generated case that xpbd has. A solver that declines one is offered the next.
#pragma once

#include "study/generated/recipe.h"

typedef enum { SPACE_ANY, SPACE_FREE, SPACE_SEAMS, SPACE_WALLS } Space;

// Springs are distance constraints with some compliance and no damping, which every solver has.
typedef enum { HELD_BY_ALL_KINDS, HELD_BY_SPRINGS, HELD_BY_NOTHING } Held;

typedef struct {
    Space space;
    Held held;
    bool has_radii, is_colored, is_classic, is_bdf2;
} XpbdVariant;

// Each kind comes with a sequential sweep and with a Jacobi sweep.
enum { XPBD_VARIANTS = 20, XPBD_SWEEP_COUNT = 3 };

// NULL for another model.
const XpbdVariant *xpbd_variant(const Recipe *recipe);

// The variant of a case of the fixed set. Its first draws have one sweep each, and the next have the other
// form and the other integrator, so that no seed leaves one of these out. Later draws keep their random
// variant.
int xpbd_variant_of_draw(const Recipe *recipe, Property property, int draw);

// Whether a case of this kind has the property at all.
bool xpbd_variant_has(const XpbdVariant *variant, Property property);
