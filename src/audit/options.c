#include "audit/options.h"

#include "util/number.h"
#include "util/text.h"

#include <float.h>
#include <string.h>

const char *const AUDIT_CHECK_NAMES[] = {"count", "jumps",       "containment", "momentum",
                                         "seam",  "convergence", NULL};

typedef struct {
    char **items;
    size_t count;
} List;

static Status split(const char *text, Pool *pool, List *list, Error *error)
{
    *list = (List){0};
    if (!text)
        return STATUS_OK;
    char *rest = pool_printf(pool, "%s", text);
    list->items = POOL_NEW(pool, char *, strlen(text) + 1);
    if (!rest || !list->items)
        return OUT_OF_MEMORY(error);
    while (rest) {
        rest += strspn(rest, " ");
        list->items[list->count++] = strsep(&rest, ",");
    }
    return STATUS_OK;
}

static Status read_checks(const char *text, Pool *pool, bool *named, Error *error)
{
    List list;
    TRY(split(text, pool, &list, error));
    for (size_t k = 0; k < list.count; k++) {
        const int index = word_index(list.items[k], AUDIT_CHECK_NAMES);
        if (index < 0) {
            describe_unknown(error, "check", list.items[k], AUDIT_CHECK_NAMES);
            return STATUS_BAD_INPUT;
        }
        named[index] = true;
    }
    return STATUS_OK;
}

static Status read_vector(const char *option, const char *text, Pool *pool, Vec *vector, Error *error)
{
    List list;
    TRY(split(text, pool, &list, error));
    bool valid = !text || list.count == 2 || list.count == 3;
    for (size_t k = 0; valid && k < list.count; k++)
        valid = number_parse(list.items[k], &vector->e[k]);
    return valid ? STATUS_OK
                 : FAIL(error, STATUS_BAD_INPUT, "--%s takes two or three numbers, such as 0,0,-5, not '%s'",
                        option, text);
}

static Status read_time_steps(const char *text, Pool *pool, AuditOptions *options, Error *error)
{
    List list;
    TRY(split(text, pool, &list, error));
    options->time_steps = POOL_NEW(pool, double, list.count);
    options->time_step_count = list.count;
    if (!options->time_steps)
        return OUT_OF_MEMORY(error);
    for (size_t k = 0; k < list.count; k++)
        if (!number_parse(list.items[k], &options->time_steps[k]) || options->time_steps[k] <= 0)
            return FAIL(error, STATUS_BAD_INPUT, "--time-step takes positive numbers, not '%s'",
                        list.items[k]);
    return STATUS_OK;
}

static Status read_masses(const char *text, Pool *pool, AuditOptions *options, Error *error)
{
    List list;
    TRY(split(text, pool, &list, error));
    TypeMass *masses = options->masses = POOL_NEW(pool, TypeMass, list.count);
    options->mass_count = list.count;
    if (!masses)
        return OUT_OF_MEMORY(error);
    for (size_t k = 0; k < list.count; k++) {
        char *number = list.items[k];
        masses[k].type = strchr(number, '=') ? strsep(&number, "=") : NULL;
        if (!number_parse(number, &masses[k].mass) || masses[k].mass <= 0 ||
            (!masses[k].type && list.count > 1))
            return FAIL(error, STATUS_BAD_INPUT,
                        "--masses takes one positive mass for all, or one for each type, as in 1=16,2=1.008, "
                        "not '%s'",
                        text);
        for (size_t earlier = 0; earlier < k; earlier++)
            if (strcmp(masses[earlier].type, masses[k].type) == 0)
                return FAIL(error, STATUS_BAD_INPUT, "--masses names the type '%s' twice", masses[k].type);
    }
    return STATUS_OK;
}

Status audit_options_parse(const AuditWords *words, Pool *pool, AuditOptions *options, Error *error)
{
    if (words->digits > DBL_DECIMAL_DIG)
        return FAIL(error, STATUS_BAD_INPUT, "--digits must be at most %d", DBL_DECIMAL_DIG);
    options->digits = (int)words->digits;
    options->skin = words->skin;
    options->order = words->order;
    options->space.has_origin = words->origin != NULL;
    TRY(read_checks(words->require, pool, options->required, error));
    TRY(read_checks(words->without, pool, options->waived, error));
    options->required[AUDIT_CONVERGENCE] |= words->order > 0;
    for (int check = 0; check < AUDIT_CHECKS; check++)
        if (options->required[check] && options->waived[check])
            return FAIL(error, STATUS_BAD_INPUT, "%s is both asked for and named by --without",
                        AUDIT_CHECK_NAMES[check]);
    TRY(read_vector("gravity", words->gravity, pool, &options->gravity, error));
    TRY(read_vector("origin", words->origin, pool, &options->space.origin, error));
    TRY(read_time_steps(words->time_steps, pool, options, error));
    return read_masses(words->masses, pool, options, error);
}
