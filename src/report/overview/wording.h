// Puts a census into the few words of a cell of the overview.
#pragma once

#include "report/overview/census.h"

enum { MOST_DETAILS = 16 };

typedef struct {
    Verdict tone;    // its color; that of a pass only for a plain yes
    char word[48];   // such as "yes", or "fails in 2 of 7"
    char number[48]; // the orders or the worst margin, or ""
    char details[MOST_DETAILS][sizeof((Result){0}).measured];
    size_t detail_count;
} Wording;

Wording wording_of(const Census *census, Question question);
