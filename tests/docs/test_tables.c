// The manual's tables against the code's: the same names in the same order, with the same defaults and
// choices.
#include "checks/grid/grid_checks.h"
#include "experiment/start/body.h"
#include "experiment/start/initial_state.h"
#include "experiment/start/start_mesh.h"
#include "models/models.h"
#include "scenes/scene.h"
#include "support/testing.h"
#include "util/text.h"

#include <string.h>

enum { LONGEST_LINE = 1024 };

#define OPTIONS "| name | default |"

// A check's section names its shared options on one line, after a link to their table.
#define SHARED "[Shared options]("

static const char *read_page(const char *name)
{
    char path[LONGEST_LINE];
    FORMAT(path, "%s/docs/reference/%s.md", PROJECT_ROOT, name);
    return read_whole(path);
}

static const char *next_line(const char *line)
{
    line = strchrnul(line, '\n');
    return line + (*line != '\0');
}

// The first line that begins with `start`, under the heading that ends in `title`. Else "".
static const char *find_line(const char *page, const char *title, const char *start)
{
    char heading[LONGEST_LINE];
    FORMAT(heading, "# %s\n", title);
    const char *at = strstr(page, heading);
    for (const char *line = at ? next_line(at) : ""; *line && *line != '#'; line = next_line(line))
        if (starts_with(line, start))
            return line;
    return "";
}

// The first row of the table that begins with `header`.
static const char *find_rows(const char *page, const char *title, const char *header)
{
    return next_line(next_line(find_line(page, title, header)));
}

static bool row_mentions(const char *row, const char *word, const char *mark)
{
    char marked[LONGEST_LINE];
    FORMAT(marked, "%s%s%s", mark, word, mark);
    const char *at = strstr(row, marked);
    return at && at < next_line(row);
}

static Status require_start(const char *row, const char *start, Error *error)
{
    return starts_with(row, start) ? STATUS_OK
                                   : FAIL(error, STATUS_BAD_INPUT, "expected a row '%s', found '%.*s'", start,
                                          (int)strcspn(row, "\n"), row);
}

static Status require_end(const char *row, Error *error)
{
    return *row != '|' ? STATUS_OK
                       : FAIL(error, STATUS_BAD_INPUT, "the code lacks '%.*s'", (int)strcspn(row, "\n"), row);
}

static Status compare_row(const char *row, const Parameter *p, Error *error)
{
    char start[LONGEST_LINE];
    if (p->fallback)
        FORMAT(start, "| `%s` | `%s` |", p->name, p->fallback);
    else
        FORMAT(start, "| `%s` | %s |", p->name, p->required ? "required" : "unset");
    TRY(require_start(row, start, error));
    for (size_t k = 0; p->choices && p->choices[k]; k++)
        if (!row_mentions(row + strlen(start), p->choices[k], "`"))
            return FAIL(error, STATUS_BAD_INPUT, "'%s' lacks the choice '%s'", p->name, p->choices[k]);
    if (row_mentions(row, "extension", "*") != p->extension)
        return FAIL(error, STATUS_BAD_INPUT, "'%s' has the wrong *extension* mark", p->name);
    return STATUS_OK;
}

static const char *shared_rows(const char *page)
{
    return find_rows(page, "Shared options", OPTIONS);
}

static const char *row_named(const char *row, const char *name)
{
    char start[LONGEST_LINE];
    FORMAT(start, "| `%s` |", name);
    while (*row == '|' && !starts_with(row, start))
        row = next_line(row);
    return row;
}

// Every check takes `expect`, so no section names it.
static Status compare_section(const char *page, const char *title, const Parameter *table, Error *error)
{
    const char *row = find_rows(page, title, OPTIONS), *named = find_line(page, title, SHARED);
    const char *common = shared_rows(read_page("checks"));
    const char *shared = starts_with(named, SHARED "#") ? shared_rows(page) : common;
    int marks = 0;
    for (const char *c = named; c < next_line(named); c++)
        marks += *c == '`';
    for (const Parameter *p = table; p->name; p++) {
        if (strcmp(p->name, "expect") == 0) {
            TRY(compare_row(row_named(common, p->name), p, error));
        } else if (row_mentions(named, p->name, "`")) {
            TRY(compare_row(row_named(shared, p->name), p, error));
            marks -= 2;
        } else {
            TRY(compare_row(row, p, error));
            row = next_line(row);
        }
    }
    return marks ? FAIL(error, STATUS_BAD_INPUT, "the code lacks a shared option that the section names")
                 : require_end(row, error);
}

static void assert_documented(const char *page, const char *title, const Parameter *table);

static void assert_entry_documented(const char *page, const char *name, const Parameter *table)
{
    char title[LONGEST_LINE];
    FORMAT(title, "`%s`", name);
    assert_documented(page, title, table);
}

static void assert_documented(const char *page, const char *title, const Parameter *table)
{
    Error error;
    if (compare_section(read_page(page), title, table, &error) != STATUS_OK)
        fail_msg("docs/reference/%s.md, under %s: %s", page, title, error.message);
    for (const Parameter *p = table; p->name; p++)
        if (p->items)
            assert_entry_documented(p->type == PARAMETER_LIST && p->extension ? "models/boundaries" : page,
                                    p->name, p->items->fields);
}

static size_t count_lines(const char *page, const char *start)
{
    size_t count = 0;
    for (const char *line = read_page(page); *line; line = next_line(line))
        count += starts_with(line, start);
    return count;
}

TEST(every_model_has_its_parameters)
{
    for (size_t k = 0; MODELS[k] != &own_model; k++) {
        char page[LONGEST_LINE];
        FORMAT(page, "models/%s", MODELS[k]->name);
        assert_documented(page, "Parameters", MODELS[k]->parameters);
    }
}

TEST(the_scenes_match)
{
    size_t tables = 0;
    for (const Scene *const *scene = SCENES; *scene; scene++, tables++) {
        assert_entry_documented("experiments", (*scene)->name, (*scene)->options);
        for (const Parameter *option = (*scene)->options; option->name; option++)
            tables += option->items != NULL;
    }
    assert_documented("experiments", "Relaxing a start", RELAX_OPTIONS);
    assert_int_equal(count_lines("experiments", OPTIONS), tables + 1);
    assert_documented("bodies", "Options", BODY_OPTIONS);
    assert_documented("bodies", "Mesh files", MESH_OPTIONS);
}

// The table of all checks links to each one's section, which may be on another page.
TEST(the_checks_match)
{
    Error error;
    const char *row = find_rows(read_page("checks"), "Checks", "| check |");
    for (const Check *const *check = CHECKS; *check; check++, row = next_line(row)) {
        char start[LONGEST_LINE], page[LONGEST_LINE];
        FORMAT(start, "| [`%s`](", (*check)->name);
        if (require_start(row, start, &error) != STATUS_OK)
            fail_msg("docs/reference/checks.md: %s", error.message);
        const char *link = row + strlen(start);
        FORMAT(page, "%.*s", (int)strcspn(link, ".#"), link);
        assert_entry_documented(*page ? page : "checks", (*check)->name, (*check)->options);
    }
    assert_ok(require_end(row, &error), &error);
}

TEST(every_shared_option_is_in_use)
{
    for (const char *const *name = (const char *[]){"checks", "rivals", NULL}; *name; name++) {
        const char *page = read_page(*name), *row = shared_rows(page);
        assert_int_equal(*row, '|');
        for (; *row == '|'; row = next_line(row)) {
            char option[LONGEST_LINE];
            FORMAT(option, "%.*s", (int)strcspn(row + 3, "`"), row + 3);
            bool used = strcmp(option, "expect") == 0;
            for (const char *line = strstr(page, SHARED); line; line = strstr(line + 1, SHARED))
                used |= row_mentions(line, option, "`");
            if (!used)
                fail_msg("docs/reference/%s.md: no check takes the shared option '%s'", *name, option);
        }
    }
}

TEST(the_checks_of_a_grid_match)
{
    size_t count = 0;
    for (; GRID_CHECKS[count]; count++)
        assert_entry_documented("grid-checks", GRID_CHECKS[count]->name, GRID_CHECKS[count]->options);
    assert_int_equal(count_lines("grid-checks", "## `"), count);
}

TEST(the_oracles_match)
{
    Error error;
    const char *row = find_rows(read_page("convergence"), "Oracles", "| oracle |");
    for (size_t k = 0; ORACLES[k]; k++, row = next_line(row)) {
        char start[LONGEST_LINE];
        FORMAT(start, "| `%s` | `%s` |", ORACLE_NAMES[k], ORACLES[k]->model);
        assert_ok(require_start(row, start, &error), &error);
    }
    assert_ok(require_end(row, &error), &error);
}

TEST(every_kind_of_difference_is_noticed)
{
    static const char *const SIDES[] = {"left", "right", NULL};
    static const Parameter TABLE[] = {{.name = "side", .fallback = "left", .choices = SIDES}, {0}};
#define TABLE_OF(rows) OPTIONS "\n|---|---|\n" rows
#define OWN(rows) "# a\n" TABLE_OF(rows)
#define BORROWED(names, rows) "# a\n" SHARED "#shared-options): " names "\n# Shared options\n" TABLE_OF(rows)
#define ROW "| `side` | `left` | `left`, `right` |\n"
    static const char *const WRONG[] = {
        OWN(""),
        OWN("| `hand` | `left` | `left`, `right` |\n"),
        OWN("| `side` | `right` | `left`, `right` |\n"),
        OWN("| `side` | `left` | `left` |\n\n`right`"),
        OWN("| `side` | `left` | `left`, `right`; *extension* |\n"),
        OWN(ROW "| `more` | unset | |\n"),
        BORROWED("", ROW),
        BORROWED("`side`", ""),
        BORROWED("`side`, `more`", ROW),
        BORROWED("`side`", "| `side` | `right` | `left`, `right` |\n"),
    };
    Error error;
    assert_ok(compare_section(OWN(ROW), "a", TABLE, &error), &error);
    assert_ok(compare_section(BORROWED("`side`", ROW), "a", TABLE, &error), &error);
    for (size_t k = 0; k < COUNT_OF(WRONG); k++)
        assert_status(compare_section(WRONG[k], "a", TABLE, &error), STATUS_BAD_INPUT, &error);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_model_has_its_parameters),
        cmocka_unit_test(the_scenes_match),
        cmocka_unit_test(the_checks_match),
        cmocka_unit_test(every_shared_option_is_in_use),
        cmocka_unit_test(the_checks_of_a_grid_match),
        cmocka_unit_test(the_oracles_match),
        cmocka_unit_test(every_kind_of_difference_is_noticed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
