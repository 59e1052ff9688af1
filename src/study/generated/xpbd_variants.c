#include "study/generated/xpbd_variants.h"

#include "models/models.h"

// The colored kinds are in a row, so that a solver that declines one keeps its sweep in the next.
enum { LISTED_GRAINS, COLORED_GRAINS = 3, COLORED_POINTS, CLASSIC = 6, BDF2 };

static const XpbdVariant VARIANTS[XPBD_VARIANTS / 2] = {
    [LISTED_GRAINS] = {.has_radii = true},
    {.space = SPACE_WALLS},
    {.space = SPACE_FREE, .held = HELD_BY_SPRINGS},
    [COLORED_GRAINS] = {.has_radii = true, .is_colored = true},
    [COLORED_POINTS] = {.is_colored = true},
    {.space = SPACE_FREE, .held = HELD_BY_SPRINGS, .is_colored = true},
    [CLASSIC] = {.has_radii = true, .is_classic = true},
    [BDF2] = {.space = SPACE_SEAMS, .is_bdf2 = true},
    {.has_radii = true, .held = HELD_BY_NOTHING},
    {.space = SPACE_SEAMS, .held = HELD_BY_SPRINGS},
};

const XpbdVariant *xpbd_variant(const Recipe *recipe)
{
    return recipe->family->model == &xpbd_model ? &VARIANTS[recipe->variant / 2] : NULL;
}

int xpbd_variant_of_draw(const Recipe *recipe, Property property, int draw)
{
    // Contacts hide the constraints' forces from `impulse`.
    const bool prefers_points =
        family_is_judged_by_laws(recipe->family, recipe->claim) && recipe_obstacles(recipe) == 0;
    const int colored = prefers_points && xpbd_variant_has(&VARIANTS[COLORED_POINTS], property)
                            ? COLORED_POINTS
                            : COLORED_GRAINS;
    const int variants[] = {2 * colored, 2 * colored + 1, 2 * LISTED_GRAINS, 2 * CLASSIC + 1, 2 * BDF2};
    return draw < (int)COUNT_OF(variants) ? variants[draw] : recipe->variant;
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
    case PUSH_PLANES:
    case PUSH_SPHERES:
        return variant->space == SPACE_ANY || variant->space == SPACE_FREE;
    case PUSH_TILT:
    case PUSH_STRAIN:
        return variant->space == SPACE_ANY || variant->space == SPACE_SEAMS;
    case PUSH_SEAM_SPHERE:
        return variant->space == SPACE_ANY || (variant->space == SPACE_SEAMS && !variant->is_bdf2);
    case PUSH_OPEN:
    case PUSH_MOVING_WALLS:
        return variant->space == SPACE_ANY || variant->space == SPACE_WALLS;
    default:
        return true;
    }
}
