// Which ladders share a panel or a curve, and what they are called.
#include "core/random.h"
#include "report/curves/captions.h"
#include "report/curves/ladders.h"
#include "support/testing.h"

#include <string.h>

static json_t *parsed(const char *text)
{
    char copy[512];
    FORMAT(copy, "%s", text);
    for (char *quote = copy; (quote = strchr(quote, '\''));)
        *quote = '"';
    json_t *json = json_loads(copy, 0, NULL);
    assert_non_null(json);
    return json;
}

// Takes over the keys. An error of 0 stands for a point that gave no ladder.
static void add(json_t *ladders, json_t *keys, const char *backend, double error)
{
    json_object_set_new(keys, "experiment", json_string("e"));
    json_object_set_new(keys, "backend", json_string(backend));
    json_array_append_new(
        ladders, json_pack("{s:o, s:{s:s}, s:o}", "keys", keys, "result", "verdict", "pass", "rungs",
                           error > 0 ? json_pack("[{s:f, s:f}]", "h", 0.5, "error", error) : json_array()));
}

static json_t *grid(const char *other_backend, double other_error)
{
    json_t *ladders = json_array();
    for (int k = 0; k < 4; k++) {
        json_t *keys = json_pack("{s:s, s:i}", "p.sweep", k / 2 ? "jacobi" : "listed", "p.n", 1 + k % 2);
        add(ladders, json_copy(keys), "reference", 1);
        if (other_backend)
            add(ladders, json_copy(keys), other_backend, k == 3 ? other_error : 1);
        json_decref(keys);
    }
    return ladders;
}

// Such as "n = 1/listed; ...", for each ladder that is drawn. Frees the ladders.
static const char *drawn(json_t *ladders, const char *choice_text)
{
    static char found[1024];
    json_t *choice = parsed(choice_text), *ladder;
    Arrangement a;
    Error error;
    assert_ok(arrange_ladders(&a, ladders, choice, &error), &error);
    const Captions captions = {&a, json_object_get(choice, "labels")};
    Text text = {0};
    size_t k;
    json_array_foreach (a.ladders, k, ladder) {
        if (a.places[k].panel == 0)
            continue;
        text_printf(&text, "%s", text.length ? "; " : "");
        caption_append(&text, &captions, ladder, a.panel_keys, false);
        text_printf(&text, "/");
        caption_append(&text, &captions, ladder, a.curve_keys, false);
    }
    FORMAT(found, "%s", text_string(&text));
    text_free(&text);
    arrangement_free(&a);
    json_decref(choice);
    json_decref(ladders);
    return found;
}

#define TWO_PANELS "n = 1/listed; n = 2/listed; n = 1/jacobi; n = 2/jacobi"

TEST(the_first_key_gives_curves_and_the_second_panels_unless_chosen)
{
    assert_string_equal(drawn(grid(NULL, 0), "{}"), TWO_PANELS);
    const char *swapped = "listed/n = 1; listed/n = 2; jacobi/n = 1; jacobi/n = 2";
    assert_string_equal(drawn(grid(NULL, 0), "{'curves': 'p.n'}"), swapped);
    assert_string_equal(drawn(grid(NULL, 0), "{'panels': 'p.sweep'}"), swapped);
    assert_contains(drawn(grid(NULL, 0), "{'panels': 'none'}"),
                    "/listed, n = 1; /listed, n = 2; /jacobi, n = 1");
    assert_string_equal(drawn(grid(NULL, 0), "{'only': {'p.n': '2^1'}}"), "/listed; /jacobi");
    assert_string_equal(drawn(grid(NULL, 0), "{'only': {'backend': 'opencl'}}"), TWO_PANELS);
    assert_string_equal(
        drawn(grid(NULL, 0), "{'labels': {'p.n': 'N', 'jacobi': 'J', '1': 'any', 'p.n=1.0': 'one'}}"),
        "one/listed; N = 2/listed; one/J; N = 2/J");
}

TEST(a_backend_is_left_out_only_if_it_is_ours_and_differs_nowhere)
{
    assert_string_equal(drawn(grid("opencl", 1.01), "{}"), TWO_PANELS);
    assert_contains(drawn(grid("opencl", 1.1), "{}"), "n = 2/jacobi, OpenCL");
    assert_contains(drawn(grid("opencl", 0), "{}"), "n = 2/jacobi, OpenCL");
    assert_contains(drawn(grid("opencl", 1), "{'panels': 'backend'}"), "OpenCL");
    assert_contains(drawn(grid("mine", 1), "{}"), "n = 2/jacobi, mine");
    assert_string_equal(drawn(grid("mine", 1), "{'only': {'p.sweep': 'listed'}}"),
                        "n = 1/reference; n = 1/mine; n = 2/reference; n = 2/mine");
}

TEST(listed_points_share_a_panel_and_files_lose_their_folder)
{
    json_t *ladders = json_array();
    add(ladders, parsed("{'n': 1, 'file': '/home/a/x.csv'}"), "reference", 1);
    add(ladders, parsed("{'n': 1, 'file': '/home/b/x.csv'}"), "reference", 1);
    add(ladders, parsed("{'n': 4, 'file': '/home/b/x.csv'}"), "reference", 0);
    assert_string_equal(drawn(ladders, "{}"), "/n = 1, a/x.csv; /n = 1, b/x.csv; /n = 4, b/x.csv");
}

// Whatever the points and the choice, no two ladders get one place or one name, and none is lost unsaid.
TEST(every_ladder_has_a_place_and_a_name_of_its_own)
{
    static const char *const CHOICES[] = {"{}", "{'curves': 'c'}", "{'panels': ['a', 'c']}",
                                          "{'panels': 'none'}", "{'curves': 'b', 'panels': 'backend'}"};
    Random random = {.seed = 19};
    for (size_t trial = 0; trial < 300; trial++) {
        json_t *ladders = json_array(), *names = json_object(),
               *choice = parsed(CHOICES[trial % COUNT_OF(CHOICES)]);
        for (int k = 0; k < 60; k++)
            if (k == 0 || random_bits(&random) % 7 <= trial % 7)
                add(ladders, json_pack("{s:i, s:i, s:i}", "a", k % 2, "b", k / 2 % 3, "c", k / 6 % 5),
                    k < 30 ? "reference" : "mine", 1);
        Arrangement a;
        Error error;
        assert_ok(arrange_ladders(&a, ladders, choice, &error), &error);
        size_t placed = 0;
        for (size_t k = 0; k < json_array_size(ladders); k++) {
            Text name = {0};
            caption_append(&name, &(Captions){&a, NULL}, json_array_get(ladders, k), a.panel_keys, false);
            text_printf(&name, "/");
            caption_append(&name, &(Captions){&a, NULL}, json_array_get(ladders, k), a.curve_keys, false);
            assert_null(json_object_get(names, name.data));
            json_object_set_new(names, name.data, json_null());
            text_free(&name);
            assert_true(a.places[k].panel <= a.panels && a.places[k].curve <= a.curves);
            placed += a.places[k].panel > 0;
        }
        assert_int_equal(placed + a.left_out, json_array_size(ladders));
        assert_true(a.left_out == 0 || a.curves == MOST_CURVES || a.panels == MOST_PANELS);
        arrangement_free(&a);
        json_decref(json_pack("[ooo]", ladders, names, choice));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_first_key_gives_curves_and_the_second_panels_unless_chosen),
        cmocka_unit_test(a_backend_is_left_out_only_if_it_is_ours_and_differs_nowhere),
        cmocka_unit_test(listed_points_share_a_panel_and_files_lose_their_folder),
        cmocka_unit_test(every_ladder_has_a_place_and_a_name_of_its_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
