// A start that violates a contact or a rigid constraint is named, and so is a constraint's value without
// effect.
#include "support/program.h"

#include "util/text.h"

#include <string.h>

#define XPBD "model: xpbd\ntime: {end: 2^-4, step: 2^-4}\n"
#define THREE \
    "particles: {list: [{id: 4, x: 0, y: 0, fixed: true}, {id: 7, x: 1, y: 0}, {id: 9, x: 1, y: 1}]}\n"
// The second constraint is on line 8.
#define TIED(form, second)                                                                                 \
    THREE "parameters:\n  form: " form "\n  constraints:\n  - {kind: distance, ids: [7, 9]}\n  - {" second \
          "}\n"
#define ROD "kind: distance, ids: [4, 7]"
#define BLOCK "particles: {scene: block, side: 2, "
#define CHAIN "particles: {scene: chain, count: 3, "

typedef struct {
    const char *experiment, *warning; // the warning is NULL if there must be none
} Expected;

static void assert_warnings(const Expected *cases, size_t count)
{
    for (const Expected *c = cases; c < cases + count; c++) {
        char text[1024];
        FORMAT(text, XPBD "%s\n", c->experiment);
        scratch_file("a.yaml", text);
        const char *printed = assert_exit(0, "pbdcheck run a.yaml --backend reference -o a.csv").err;
        if (c->warning)
            assert_contains(printed, c->warning);
        else
            assert_string_equal(printed, "");
    }
}

TEST(an_overlap_at_the_start_is_named_and_a_touch_is_not)
{
    static const Expected CASES[] = {
        {THREE "parameters: {radius: 0.625}", "a.yaml:3: particle 7 starts with an overlap of 0.25, which "
                                              "the first step turns into a speed of up to 4;"},
        {THREE "parameters: {planes: [{point: [0, 0.5], normal: [0, -1]}]}",
         "particle 9 starts with an overlap of 0.5"},
        {THREE "parameters: {radius: 0.50000001}", NULL},
    };
    assert_warnings(CASES, COUNT_OF(CASES));
}

TEST(a_rigid_constraint_that_the_start_misses_is_named_with_its_key)
{
    static const Expected CASES[] = {
        {TIED("compliant", ROD ", rest: 0.75"), "a.yaml:8: the rigid distance constraint on particles 4, 7 "
                                                "is off by 0.25 at the start, which the first "
                                                "step turns into a speed of order 4;"},
        {TIED("compliant", "kind: bend, ids: [4, 7, 9], rest: 0"),
         "bend constraint on particles 4, 7, 9 is off by 1.57"},
        {TIED("classic", ROD ", rest: 0.75, compliance: 1"), "with a 'compliance' and 'form: compliant'"},
        {TIED("compliant", ROD ", rest: 0.75, compliance: 1"), NULL},
        {TIED("compliant", ROD ", rest: 1.00000001"), NULL},
        {BLOCK "stretch: 1.2, compliance: 1}", "with a 'volume_compliance' above 0"},
        {BLOCK "stretch: 1.2, volume_compliance: 1}", "with a 'compliance' above 0"},
        {BLOCK "stretch: 1.2, compliance: 1, volume_compliance: 1}", NULL},
        {BLOCK "stretch: 1.2, pinned: [0, 1, 2, 3]}", NULL},
        {BLOCK "spacing: 0.1, first: [999.9, 0.3]}\nbox: {size: [1000, 1]}", NULL},
    };
    assert_warnings(CASES, COUNT_OF(CASES));
}

TEST(a_compliance_or_a_damping_is_named_if_no_member_uses_it)
{
    static const Expected CASES[] = {
        {TIED("compliant", ROD ", damping: 3"),
         "a.yaml:8: 'damping' is not used unless 'compliance' is above 0"},
        {TIED("compliant", ROD ", damping: 3, compliance: 1"), NULL},
        {TIED("classic", ROD ", compliance: 1"),
         "a.yaml:8: 'compliance' counts as 0 unless 'form' is compliant"},
        {TIED("classic", ROD ", damping: 3, compliance: 1"), "'damping' counts as 0"},
        {TIED("classic", ROD ", damping: 0, compliance: 0"), NULL},
        {CHAIN "damping: 1}", "a.yaml:3: 'damping' is not used"},
        {CHAIN "compliance: 1, bend_compliance: 0, bend_damping: 1}",
         "'bend_damping' is not used unless 'bend_compliance'"},
        {BLOCK "compliance: 1, volume_damping: 1}",
         "'volume_damping' is not used unless 'volume_compliance'"},
        {CHAIN "}\nparameters: {constraints: [{kind: distance, ids: [0, 2], damping: 1}]}",
         "a.yaml:4: 'damping'"},
        {CHAIN "damping: 1}\nvary: {particles.compliance: [0, 1]}", NULL},
        {CHAIN "compliance: 1}\nvary: {parameters.form: [classic, compliant]}", NULL},
    };
    assert_warnings(CASES, COUNT_OF(CASES));
}

TEST(an_angle_in_degrees_is_refused)
{
    scratch_file("a.yaml", XPBD TIED("compliant", "kind: bend, ids: [4, 7, 9], rest: -90"));
    const char *printed = assert_exit(2, "pbdcheck run a.yaml -o a.csv").err;
    assert_contains(printed, "a.yaml:8: constraint 2: a bend's 'rest' is in radians");
    assert_contains(printed, "-90 degrees are -1.570796");
    assert_warnings(
        &(Expected){TIED("compliant", "kind: bend, ids: [4, 7, 9], rest: 4.7, compliance: 1"), NULL}, 1);
}

TEST(a_replay_gets_these_warnings_only_once_it_is_edited)
{
#define REPLAY "results/replay/a-momentum-reference.yaml"
    scratch_file("a.yaml", XPBD "particles: {scene: chain, count: 2, stretch: 2, damping: 1, pinned: []}\n"
                                "checks: [{momentum: {expect: fail}}]\n");
    assert_exit(1, "pbdcheck verify a.yaml --backend reference --no-figures");
    assert_string_equal(assert_exit(0, "pbdcheck run " REPLAY " -o a.csv").err, "");
    const char *printed = assert_exit(0, "echo >>" REPLAY " && pbdcheck run " REPLAY " -o a.csv").err;
    assert_contains(printed, "the rigid distance constraint");
    assert_contains(printed, "'damping' is not used");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_overlap_at_the_start_is_named_and_a_touch_is_not),
        cmocka_unit_test(a_rigid_constraint_that_the_start_misses_is_named_with_its_key),
        cmocka_unit_test(a_compliance_or_a_damping_is_named_if_no_member_uses_it),
        cmocka_unit_test(an_angle_in_degrees_is_refused),
        cmocka_unit_test(a_replay_gets_these_warnings_only_once_it_is_edited),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
