#include "study/generated/xpbd_variants.h"

#include "models/models.h"

static const XpbdVariant VARIANTS[XPBD_VARIANTS / 2] = {
    {.has_radii = true},
    {.space = SPACE_FREE, .held = HELD_BY_SPRINGS},
    {.is_colored = true},
    {.has_radii = true, .is_classic = true},
    {.space = SPACE_SEAMS, .is_bdf2 = true},
    {.has_radii = true, .held = HELD_BY_NOTHING},
    {.space = SPACE_SEAMS, .held = HELD_BY_SPRINGS},
    {.has_radii = true, .is_colored = true},
    {.space = SPACE_WALLS},
};

const XpbdVariant *xpbd_variant(const Recipe *recipe)
{
    return recipe->family->model == &xpbd_model ? &VARIANTS[recipe->variant / 2] : NULL;
}

bool xpbd_variant_has(const XpbdVariant *variant, Property property)
{
    switch (property) {
    case PUSH_NEIGHBORS:
    case PUSH_PER_CELL:
    case PUSH_CELLS:
    case PUSH_ALL_CELLS:
    case PUSH_RADIUS_RATIO:
        return variant->has_radii;
    case PUSH_CONSTRAINTS:
        return !variant->has_radii;
    default:
        return true;
    }
}
