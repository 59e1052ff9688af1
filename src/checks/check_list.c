// Apart from check.c, so that a program can link some checks without all the others.
#include "checks/check.h"

#define ADDRESS(name) &name##_check,

const Check *const CHECKS[MOST_CHECKS + 1] = {DEFAULT_CHECKS(ADDRESS) LISTED_CHECKS(ADDRESS) NULL};
const Check *const OWN_CHECKS[MOST_CHECKS + 1] = {LAW_CHECKS(ADDRESS) ADDRESS(observable) NULL};
const size_t DEFAULT_CHECK_COUNT = COUNT_OF(((const Check *[]){DEFAULT_CHECKS(ADDRESS)}));

CheckNames check_names(const Check *const *checks)
{
    CheckNames list = {0};
    for (; checks[list.count]; list.count++)
        list.names[list.count] = checks[list.count]->name;
    return list;
}
