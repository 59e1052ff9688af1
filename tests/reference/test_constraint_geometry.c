// What constraints measure, on shapes with known values and on random ones.
#include "core/random.h"
#include "models/constraint_geometry.h"
#include "support/testing.h"

static Constraint constraint_of(ConstraintKind kind, int dimension)
{
    return (Constraint){.kind = kind, .size = constraint_size(kind, dimension), .particle = {0, 1, 2, 3}};
}

static double measure(ConstraintKind kind, int dimension, const Vec *x, double rest)
{
    Constraint constraint = constraint_of(kind, dimension);
    constraint.rest = rest;
    return constraint_state(&constraint, &(Box){.dimension = dimension}, x, NULL).value;
}

TEST(simple_shapes_have_their_signed_measures)
{
    const Vec left_turn[] = {vec(0, 0, 0), vec(2, 0, 0), vec(2, 3, 0)},
              corner[] = {vec(0, 0, 0), vec(1, 0, 0), vec(0, 2, 0), vec(0, 0, 3)},
              flat[] = {vec(0, 0, 0), vec(1, 0, 0), vec(0, 2, 0), vec(1, -1, 0)};
    assert_near(measure(CONSTRAINT_DISTANCE, 2, left_turn, 0.5), 1.5, 1e-15);
    assert_near(measure(CONSTRAINT_BEND, 2, left_turn, 0), M_PI / 2, 1e-15);
    assert_near(measure(CONSTRAINT_BEND, 2, left_turn, -M_PI), -M_PI / 2, 1e-15);
    assert_near(measure(CONSTRAINT_VOLUME, 2, left_turn, 0), 3, 1e-15);
    assert_near(measure(CONSTRAINT_VOLUME, 3, corner, 0), 1, 1e-15);
    assert_near(measure(CONSTRAINT_BEND, 3, corner, 0), -M_PI / 2, 1e-15);
    assert_near(measure(CONSTRAINT_BEND, 3, flat, 0), 0, 1e-15);
}

TEST(gradients_match_differences_also_across_seams)
{
    const double nudge = 1e-6;
    for (uint64_t seed = 0; seed < 300; seed++) {
        Random random = {seed, 0};
        const int dimension = 2 + (int)(seed % 2);
        const Constraint constraint = constraint_of((ConstraintKind)(seed / 2 % 3), dimension);
        const Box box = box_upright(dimension, vec(0, 0, 0), vec(8, 9, dimension == 3 ? 7 : 0), "all");
        Vec x[4], forward[4], backward[4];
        for (int m = 0; m < 4; m++) {
            x[m] = box_wrap(&box, random_in_cube(&random, dimension), NULL);
            forward[m] = vec_scale(nudge, random_in_cube(&random, dimension));
            backward[m] = vec_scale(-1, forward[m]);
        }
        const ConstraintState at = constraint_state(&constraint, &box, x, NULL);
        double change = 0, size = 0;
        for (int m = 0; m < constraint.size; m++) {
            change += 2 * vec_dot(at.gradient[m], forward[m]);
            size += nudge * vec_norm(at.gradient[m]);
        }
        assert_near(constraint_state(&constraint, &box, x, forward).value -
                        constraint_state(&constraint, &box, x, backward).value,
                    change, 1e-5 * size);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(simple_shapes_have_their_signed_measures),
                                       cmocka_unit_test(gradients_match_differences_also_across_seams)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
